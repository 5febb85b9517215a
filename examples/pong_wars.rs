//! Day and night each have a ball, which turns every tile of the other's that it hits. There are
//! no paddles and no goals.
//!
//! Try a second ball for one side, and watch the frontier find a new balance.

use bevy::prelude::*;
use pong::prelude::*;

#[cfg(not(test))]
fn main() -> AppExit {
    App::new().add_plugins((DesktopPlugin, PongPlugin, plugin)).run()
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Rules {
        walls: Side::ALL.into(),
        goals: vec![],
        paddles: vec![],
        balls: 0,
        stall_after: None,
        ..default()
    })
    .add_systems(Startup, spawn_armies)
    .add_systems(Pass, capture.in_set(PassSystems::Responses));
}

const TILES: IVec2 = ivec2(32, 24);
const TILE: f32 = 25.0;

/// Whose a ball or a tile is.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Team {
    Day,
    Night,
}

impl Team {
    fn color(self) -> Color {
        match self {
            Self::Day => Color::srgb(0.96, 0.80, 0.52),
            Self::Night => Color::srgb(0.10, 0.16, 0.36),
        }
    }

    /// A tile is on the layer of the other team's ball, so its own team's flies over it.
    fn tile(self) -> impl Bundle {
        (self, self.rival().layer(), Sprite { color: self.color(), ..default() })
    }

    fn layer(self) -> Layers {
        Layers(1 << self as u8)
    }

    fn rival(self) -> Self {
        if self == Self::Day { Self::Night } else { Self::Day }
    }
}

fn spawn_armies(mut commands: Commands) {
    for (column, row) in (0..TILES.x).flat_map(|column| (0..TILES.y).map(move |row| (column, row)))
    {
        let spot = (ivec2(column, row).as_vec2() + 0.5 - TILES.as_vec2() / 2.0) * TILE;
        let team = if spot.x < 0.0 { Team::Day } else { Team::Night };
        let under_the_balls = Transform::from_xyz(0.0, 0.0, -2.0);
        commands.spawn((team.tile(), Position(spot), Collider::new(TILE, TILE), under_the_balls));
    }
    for (team, x, velocity) in
        [(Team::Day, -200.0, vec2(610.0, 470.0)), (Team::Night, 200.0, vec2(-530.0, -560.0))]
    {
        let sprite = Sprite { color: team.rival().color(), ..default() };
        commands.spawn((
            Ball,
            team,
            team.layer(),
            sprite,
            Position(vec2(x, 0.0)),
            Velocity(velocity),
        ));
    }
}

fn capture(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    balls: Query<&Team, With<Ball>>,
    tiles: Query<(), (With<Team>, Without<Ball>)>,
) {
    for hit in impacts.read().flat_map(Impact::both_ways) {
        if let Ok(team) = balls.get(hit.entity)
            && tiles.contains(hit.other)
        {
            commands.entity(hit.other).insert(team.tile());
        }
    }
}
