//! The second half of a double click must not choose whatever the first half has put under the pointer.

use std::time::Duration;

use bevy::prelude::*;

use crate::{app::screens::states::Menu, desktop::Animated};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (cover_the_spot, uncover));
}

/// The longest time between its two halves.
pub(crate) const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// An unseen node that takes clicks until this time.
#[derive(Component)]
#[require(Animated, GlobalZIndex(9))]
struct Cover(Duration);

fn cover_the_spot(
    mut commands: Commands,
    mut clicks: MessageReader<PointerClick>,
    (menu, time, scale): (Res<State<Menu>>, Res<Time<Real>>, Res<UiScale>),
) {
    const SIZE: f32 = 32.0;
    // Picking comes before the change of state, in the same frame.
    if let Some(click) = clicks.read().last().filter(|_| menu.is_changed()) {
        let corner = click.pointer.position / scale.0 - SIZE / 2.0;
        let (left, top, size) = (px(corner.x), px(corner.y), px(SIZE));
        let node = Node {
            position_type: PositionType::Absolute,
            left,
            top,
            width: size,
            height: size,
            ..default()
        };
        commands.spawn((Cover(time.elapsed() + DOUBLE_CLICK), node));
    }
}

fn uncover(mut commands: Commands, time: Res<Time<Real>>, covers: Query<(Entity, &Cover)>) {
    for (entity, _) in covers.iter().filter(|(_, cover)| cover.0 <= time.elapsed()) {
        commands.entity(entity).despawn();
    }
}
