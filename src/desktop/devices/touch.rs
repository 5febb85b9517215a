//! Steering by finger.

use bevy::{
    picking::{hover::HoverMap, pointer::PointerId},
    platform::collections::HashMap,
    prelude::*,
};

use super::OwnDevice;
use crate::{
    controls::{DeviceSystems, Intent},
    desktop::{ArenaUse, view::View},
    game::Paddle,
    physics::{Arena, Position},
    state::SpawnOrder,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UsesTouch>()
        .add_systems(RunFixedMainLoop, (notice_touch, read_fingers).chain().in_set(DeviceSystems));
}

/// Whether the screen has been touched since a key was last pressed. On a phone it starts true.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct UsesTouch(pub bool);

/// A finger that comes down on this node does not steer.
#[derive(Component)]
pub(crate) struct TakesFingers;

fn notice_touch(
    touches: Res<Touches>,
    keys: Res<ButtonInput<KeyCode>>,
    mut uses: ResMut<UsesTouch>,
) {
    // A page turns a phone's Back into Esc.
    let has_pressed = keys.get_just_pressed().any(|&key| key != KeyCode::Escape);
    uses.set_if_neq(UsesTouch(touches.any_just_pressed() || uses.0 && !has_pressed));
}

/// A finger belongs to the person whose edge it came down nearest to, or whose part of it, wherever it goes
/// after that. Their paddle follows it, and finishes its way after the finger has been lifted. As it comes
/// down, it presses their button. One that comes down beyond the paddle's reach, as a thumb does below an
/// upright phone's court, moves it from where it is.
fn read_fingers(
    (touches, view, arena): (Res<Touches>, Res<View>, Res<Arena>),
    (time, arena_use): (Res<Time<Virtual>>, Res<ArenaUse>),
    (hovered, buttons): (Res<HoverMap>, Query<(), With<TakesFingers>>),
    mut people: Query<(&SpawnOrder, &Paddle, Option<&OwnDevice>, (&mut Intent, &Position))>,
    // From each finger to where it sends its paddle, if it steers.
    mut reaches: Local<HashMap<u64, Option<Vec2>>>,
) {
    reaches.retain(|&id, _| touches.get_pressed(id).is_some() || touches.just_released(id));
    for finger in touches.iter_just_pressed() {
        let under = hovered.get(&PointerId::Touch(finger.id())).into_iter().flatten();
        reaches.remove(&finger.id());
        if under.into_iter().any(|(&node, _)| buttons.contains(node)) {
            reaches.insert(finger.id(), None);
        }
    }
    // The tap that starts a match, or pauses it, does not also steer.
    if time.is_paused()
        || *arena_use == ArenaUse::Replay
        || people.iter_mut().any(|(.., (intent, _))| intent.is_added())
    {
        return people.iter_mut().for_each(|(.., (mut intent, _))| intent.stop_pointing());
    }
    let mut fingers: Vec<_> = touches.iter_just_released().chain(touches.iter()).collect();
    // Of two on one side, the later wins.
    fingers.sort_by_key(|finger| finger.id());
    for finger in fingers {
        let start = view.to_arena(finger.start_position());
        let mut team: Vec<_> = people.iter_mut().sort::<&SpawnOrder>().collect();
        team.retain(|(_, _, own, _)| own.is_none_or(|&own| own == OwnDevice::Finger));
        let sides = team.iter().map(|(_, paddle, ..)| paddle.side);
        let Some(side) =
            sides.max_by(|a, b| start.dot(a.outward()).total_cmp(&start.dot(b.outward())))
        else {
            return;
        };
        team.retain(|(_, paddle, ..)| paddle.side == side);
        let share = start.dot(side.along()) / arena.size.dot(side.along()) + 0.5;
        let place = ((share * team.len() as f32) as usize).min(team.len() - 1);
        let (intent, paddle) = &mut team[place].3;
        let reach = if (0.0..=1.0).contains(&share) { Vec2::ZERO } else { paddle.0 - start };
        let Some(reach) = *reaches.entry(finger.id()).or_insert(Some(reach)) else { continue };
        intent.point_at(view.to_arena(finger.position()) + reach);
        if touches.just_pressed(finger.id()) {
            intent.press();
        }
    }
}
