//! F3 shows what the systems see.

mod describe;

use bevy::{prelude::*, window::PrimaryWindow};

use super::{
    ArenaUse, Palette, Shown, Tint,
    clock::{Frozen, show_one_tick},
    theme::{ACCENT, WARM, label, set_text},
    view::View,
};
use crate::{
    controls::Computer,
    game::Paddle,
    physics::{Collider, Impact, InexactTicks, Position, Velocity},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            toggle,
            (freeze_and_step, outline, mark_contacts, write_panel)
                .run_if(any_with_component::<Inspector>),
        )
            .chain(),
    );
}

/// An arrow is as long as this many seconds of travel.
const ARROW_SECONDS: f32 = 0.15;
const CONTACT_SECONDS: f32 = 0.6;
const MAX_CONTACTS: usize = 500;

/// The panel, which exists while the inspector is open.
#[derive(Component, Default)]
struct Inspector {
    /// Recent impacts, and the game time of each.
    contacts: Vec<(Impact, f32)>,
}

#[derive(Component)]
struct InspectorText;

fn toggle(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    open: Option<Single<Entity, With<Inspector>>>,
    arena_use: Res<ArenaUse>,
) {
    if !keys.just_pressed(KeyCode::F3) {
        return;
    }
    match open {
        Some(panel) => commands.entity(*panel).despawn(),
        None => {
            // A replay has its controls at the bottom.
            let (left, bottom) =
                (px(52), px(if *arena_use == ArenaUse::Replay { 150 } else { 12 }));
            commands.spawn((
                Inspector::default(),
                Node {
                    position_type: PositionType::Absolute,
                    left,
                    bottom,
                    max_width: px(330),
                    padding: px(10).all(),
                    ..default()
                },
                Tint::Veil,
                GlobalZIndex(3),
                Pickable::IGNORE,
                children![(InspectorText, label("", 13.0, Tint::Ink))],
            ));
        }
    }
}

fn freeze_and_step(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    panel: Single<(Entity, Has<Frozen>), With<Inspector>>,
    mut time: ResMut<Time<Fixed>>,
) {
    match (*panel, keys.just_pressed(KeyCode::F4), keys.just_pressed(KeyCode::F5)) {
        ((_, true), _, true) => show_one_tick(&mut time),
        ((panel, true), true, _) => _ = commands.entity(panel).remove::<Frozen>(),
        ((panel, _), true, _) | ((panel, _), _, true) => _ = commands.entity(panel).insert(Frozen),
        _ => {}
    }
}

fn outline(
    mut gizmos: Gizmos,
    palette: Res<Palette>,
    bodies: Query<(&Position, &Velocity, &Collider)>,
    computers: Query<(&Computer, &Paddle)>,
) {
    for (position, velocity, collider) in &bodies {
        gizmos.rect_2d(position.0, collider.size, palette.color(Tint::Good));
        if velocity.0 != Vec2::ZERO {
            gizmos.arrow_2d(
                position.0,
                position.0 + velocity.0 * ARROW_SECONDS,
                palette.color(ACCENT),
            );
        }
    }
    for (computer, paddle) in &computers {
        if let Some(spot) = computer.prediction() {
            let color = palette.color(Tint::Side(paddle.side));
            gizmos.circle_2d(spot, 10.0, color);
            gizmos.cross_2d(spot, 15.0, color);
        }
    }
}

fn mark_contacts(
    mut gizmos: Gizmos,
    mut impacts: MessageReader<Shown<Impact>>,
    mut inspector: Single<&mut Inspector>,
    (palette, time): (Res<Palette>, Res<Time<Fixed>>),
) {
    let now = time.elapsed_secs();
    inspector.contacts.extend(impacts.read().map(|&Shown(impact)| (impact, now)));
    inspector.contacts.retain(|&(_, when)| now - when < CONTACT_SECONDS);
    for (impact, _) in inspector.contacts.iter().rev().take(MAX_CONTACTS) {
        gizmos.circle_2d(impact.point, 4.0, palette.color(WARM));
        gizmos.line_2d(impact.point, impact.point + impact.normal * 16.0, palette.color(WARM));
    }
}

fn write_panel(world: &mut World) {
    let freeze = if world.query::<(&Frozen, &Inspector)>().iter(world).len() > 0 {
        "runs"
    } else {
        "freezes"
    };
    let inexact = world.resource::<InexactTicks>().0;
    let about = under_pointer(world)
        .map_or("Point at a body to list its components".into(), |entity| {
            describe::components(world, entity)
        });
    let words =
        format!("{about}\n\nF3 closes · F4 {freeze} · F5 steps one tick\nInexact ticks: {inexact}");
    for mut text in world.query_filtered::<&mut Text, With<InspectorText>>().iter_mut(world) {
        set_text(&mut text, &words);
    }
}

/// The smallest body that the pointer is on or near.
fn under_pointer(world: &mut World) -> Option<Entity> {
    let window = world.query_filtered::<&Window, With<PrimaryWindow>>().single(world).ok()?;
    let pointer = world.resource::<View>().to_arena(window.cursor_position()?);
    let mut bodies = world.query::<(Entity, &Position, &Collider)>();
    let near = bodies
        .iter(world)
        .filter(|(_, at, collider)| collider.at(at.0).inflate(6.0).contains(pointer));
    let smallest =
        near.min_by(|a, b| a.2.size.element_product().total_cmp(&b.2.size.element_product()));
    smallest.map(|(entity, ..)| entity)
}
