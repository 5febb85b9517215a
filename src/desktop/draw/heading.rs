//! While players count down to a rally that is under way, an arrow shows where each ball is going.

use bevy::prelude::*;

use super::{SPARKS, stroke};
use crate::{
    desktop::{Paused, Tint, clock::GameClock},
    game::{Ball, Serving},
    physics::Velocity,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_headings);
}

/// One of an arrow's three lines.
#[derive(Component)]
struct Heading;

fn show_headings(
    mut commands: Commands,
    (clock, paused): (Res<GameClock>, Res<Paused>),
    balls: Query<(&Transform, &Velocity), (With<Ball>, Without<Serving>)>,
    old: Query<Entity, With<Heading>>,
) {
    old.iter().for_each(|line| commands.entity(line).despawn());
    if clock.countdown(*paused).is_none() {
        return;
    }
    for (transform, velocity) in &balls {
        let Ok(way) = Dir2::new(velocity.0) else { continue };
        let [tail, tip] = [14.0, 80.0].map(|distance| transform.translation.xy() + way * distance);
        let barb = |angle| tip - Rot2::degrees(angle) * way * 16.0;
        for from in [tail, barb(30.0), barb(-30.0)] {
            commands.spawn((
                Heading,
                Name::new("Heading"),
                stroke([from, tip], 3.0, SPARKS, Tint::Good),
            ));
        }
    }
}
