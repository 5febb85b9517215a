//! Choosing a body with the pointer, and dragging it or its arrow.

use bevy::{math::DVec2, prelude::*};

use super::{
    actions::{Action, Asked, Edit},
    editor::Editor,
    overlay::{RING, ring},
    scale::snap,
};
use crate::{
    app::screens::widgets::SLIP,
    desktop::view::{ArenaFrame, View},
    lab::LabBody,
    physics::{Collider, Position},
    state::TickCount,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(grab).add_observer(drag).add_observer(choose_under_the_ring);
}

/// A press this near to something is on it, in the UI's pixels: by a mouse, and by a finger.
const REACH: [f32; 2] = [10.0, 22.0];
/// A hand that means to stay on a line strays by this many pixels.
const WOBBLE: f32 = 4.0;

/// On the arena's frame: what the last press there took hold of.
#[derive(Component)]
struct Grip {
    /// From the pointer to the body's centre, or `None` for the arrow.
    offset: Option<Vec2>,
    /// The body that the ring lies on, which a tap chooses.
    under_the_ring: Option<usize>,
    has_moved: bool,
}

fn grab(
    press: On<PointerPress>,
    mut commands: Commands,
    (editor, view, ui, now): (Res<Editor>, Res<View>, Res<UiScale>, Res<TickCount>),
    frames: Query<(), With<ArenaFrame>>,
    bodies: Query<(&LabBody, &Position, &Collider)>,
    mut asked: ResMut<Asked>,
) {
    if !frames.contains(press.entity) {
        return;
    }
    let (pointer, pixel) = (view.to_arena(press.pointer.position), ui.0 / view.scale);
    let distance = |at: &Position, collider: &Collider| {
        ((pointer - at.0).abs() - collider.half()).max_element()
    };
    let near = bodies.iter().map(|(body, at, collider)| (body, at, distance(at, collider)));
    let reach = REACH[usize::from(press.pointer.id.is_touch())] * pixel;
    let nearest = near.filter(|candidate| candidate.2 < reach).min_by(|a, b| a.2.total_cmp(&b.2));

    let mut frame = commands.entity(press.entity);
    // A finger's reach takes in much of a small body that the ring is beside.
    let is_in_the_chosen =
        nearest.is_some_and(|(body, _, gap)| body.0 == editor.draft.chosen && gap < 0.0);
    let reach = if is_in_the_chosen { 0.0 } else { reach }.max((RING + 3.0) * pixel);
    if now.0 == 0 && ring(&editor, pixel).is_some_and(|ring| ring.distance(pointer) < reach) {
        frame.insert(Grip {
            offset: None,
            under_the_ring: nearest.map(|(body, ..)| body.0),
            has_moved: false,
        });
    } else if let Some((body, at, _)) = nearest {
        asked.push(Action::Choose(body.0));
        frame.insert(Grip { offset: Some(at.0 - pointer), under_the_ring: None, has_moved: false });
    } else {
        frame.remove::<Grip>();
    }
}

fn choose_under_the_ring(tap: On<PointerClick>, grips: Query<&Grip>, mut asked: ResMut<Asked>) {
    if let Ok(&Grip { under_the_ring: Some(body), has_moved: false, .. }) = grips.get(tap.entity) {
        asked.push(Action::Choose(body));
    }
}

fn drag(
    drag: On<PointerDrag>,
    mut grips: Query<&mut Grip>,
    (editor, view): (Res<Editor>, Res<View>),
    mut asked: ResMut<Asked>,
) {
    let Ok(mut grip) = grips.get_mut(drag.entity) else { return };
    grip.has_moved |= drag.distance.length() > SLIP;
    let Some(body) = editor.scene().bodies.get(editor.draft.chosen).filter(|_| grip.has_moved)
    else {
        return;
    };
    let (pointer, scale) = (view.to_arena(drag.pointer.position), editor.scale);
    let steadied = |vector: DVec2| {
        vector.map(|part| if part.abs() < (WOBBLE / view.scale).into() { 0.0 } else { part })
    };
    asked.push(Action::Edit(match grip.offset {
        Some(offset) => Edit::Move(
            steadied((pointer + offset).as_dvec2()).map(|part| snap(part, scale.length_step)),
        ),
        None => {
            let velocity = steadied(pointer.as_dvec2() - body.position) / scale.arrow_seconds;
            Edit::Aim(velocity.map(|part| snap(part, scale.speed_step())))
        }
    }));
}
