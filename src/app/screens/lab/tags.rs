//! The labels that follow each body: its name and mass above, and its velocity below.

use bevy::prelude::*;

use super::{
    editor::Editor,
    figure, figures,
    overlay::{FEW, colour},
    time::SceneSpawned,
    words,
};
use crate::{
    app::screens::states::Mode,
    desktop::{
        Tint,
        draw::place_sprites,
        theme::set_text,
        view::{Pin, View, ViewSystems},
    },
    lab::{LabBody, PartOfScene},
    physics::{Arena, Collider, Velocity, overlaps},
    scene::{Quantity, Unit},
    text::{printable, shortened_to},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn_tags).add_systems(
        PostUpdate,
        follow_bodies.after(place_sprites).before(ViewSystems).run_if(in_state(Mode::Lab)),
    );
}

/// No less than a letter takes, in the UI's pixels. A tag's true size is known only after its layout.
const LETTER: Vec2 = vec2(8.6, 17.0);

/// In the order in which they are given room.
#[derive(Component, PartialEq, Eq, PartialOrd, Ord)]
struct Tag {
    is_velocity: bool,
    place: LabBody,
    body: Entity,
}

fn spawn_tags(
    _: On<SceneSpawned>,
    mut commands: Commands,
    editor: Res<Editor>,
    bodies: Query<(Entity, &LabBody)>,
) {
    let scene = editor.scene();
    for (body, &place) in bodies.iter().filter(|_| scene.bodies.len() <= FEW) {
        let mass = scene.unit.after(figure(scene.bodies[place.0].mass), Quantity::Mass);
        let mass = if scene.unit == Unit::Any { format!("m {mass}") } else { mass };
        let name = format!("{}\n{mass}", printable(&shortened_to(&scene.label(place.0), 14)));
        let tint =
            if scene.bodies[place.0].mass.is_finite() { colour(place.0) } else { Tint::Quiet };
        for (text, is_velocity) in [(name, false), (String::new(), true)] {
            commands.spawn((
                Tag { is_velocity, place, body },
                Pin::default(),
                words(text, tint),
                PartOfScene,
            ));
        }
    }
}

/// Each takes the nearest place that is in the arena and clear of all else, or else is hidden.
fn follow_bodies(
    (editor, arena, view, ui): (Res<Editor>, Res<Arena>, Res<View>, Res<UiScale>),
    bodies: Query<(&Transform, &Velocity, &Collider)>,
    mut tags: Query<(&Tag, &mut Pin, &mut Text, &mut Visibility)>,
) {
    let pixel = ui.0 / view.scale;
    let boxes = bodies.iter().map(|(at, _, collider)| collider.at(at.translation.xy()));
    let mut taken: Vec<_> = boxes.take(FEW).collect();
    for (tag, mut pin, mut text, mut visibility) in tags.iter_mut().sort::<&Tag>() {
        let Ok((transform, velocity, collider)) = bodies.get(tag.body) else { continue };
        if tag.is_velocity {
            set_text(
                &mut text,
                editor.scene().unit.after(figures(velocity.as_dvec2()), Quantity::Speed),
            );
        }
        let letters = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let size = vec2(letters as f32, text.lines().count() as f32) * LETTER * pixel;
        let (centre, room) =
            (transform.translation.xy(), (arena.half() - size / 2.0).max(Vec2::ZERO));

        let ways = if tag.is_velocity { [-1.0, 1.0] } else { [1.0, -1.0] };
        let steps = |way| {
            (0..5).map(move |step| {
                way * (collider.half().y
                    + size.y / 2.0
                    + (3.0 + step as f32 * (LETTER.y + 0.1)) * pixel)
            })
        };
        // It is centred on its body, or else lined up with one of its sides.
        let aside = size.x / 2.0 - collider.half().x + 2.0 * pixel;
        let row = |up| {
            [0.0, -aside, aside]
                .map(|across| vec2((centre.x + across).clamp(-room.x, room.x), centre.y + up))
        };
        let places = ways.into_iter().flat_map(steps).flat_map(row);
        let free = places
            .filter(|place| place.y.abs() <= room.y && centre.x.abs() <= arena.half().x)
            .map(|place| Rect::from_center_size(place, size))
            .find(|&space| !taken.iter().any(|&other| overlaps(space, other)));
        visibility.set_if_neq(if free.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        if let Some(space) = free {
            pin.at = space.center();
            taken.push(space);
        }
    }
}
