//! A paddle that is moving as it strikes bends the ball's flight its own way.
//!
//! The flight is an arc of a circle whose radius depends only on the paddle's speed. So the same
//! stroke gives the same line, however fast the ball is.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

/// As `--twist` spells it.
pub const NAME: &str = "curve";
const TWIST: Twist = Twist::named(NAME);

/// Adds the twist.
pub fn plugin(app: &mut App) {
    app.register_type::<Curve>()
        .save_component::<Curve>("curve")
        .add_twist(NAME, "Keep moving as you strike, and the ball bends that way")
        .add_response(put_curve_on)
        .add_force(bend_flights)
        .add_prediction(teach_the_computer)
        .add_observer(serve_straight);
    #[cfg(feature = "desktop")]
    app.add_presentation(draw::plugin);
}

/// In pixels, off a paddle at full speed. A straight return then lands 160 px wide.
const RADIUS: f32 = 1680.0;

/// The sine of 65°, past which a ball bends no further.
const STEEPEST: f32 = 0.906;

/// A ball whose flight is bending. It points along the paddle, the way that the ball turns, and its
/// length is 1 over the radius of the turn.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Curve(pub Vec2);

impl Curve {
    /// From 0 to 1, which is the curve of a paddle at full speed.
    pub fn strength(self) -> f32 {
        self.0.length() * RADIUS
    }

    /// How far a ball goes sideways while it goes a distance forward, if nothing is in its way.
    pub fn sideways(self, velocity: Vec2, forward: f32) -> Vec2 {
        let (towards, turn) = self.0.normalize_and_length();
        let cosine = |sine: f32| (1.0 - sine * sine).max(f32::EPSILON).sqrt();
        // On a circle, the sine of the heading grows evenly with the distance forward.
        let from = velocity.normalize_or_zero().dot(towards);
        let arc = ((STEEPEST - from) / turn).max(0.0).min(forward);
        let to = from + turn * arc;
        let on_the_arc = arc * (from + to) / (cosine(from) + cosine(to));
        towards * (on_the_arc + (forward - arc) * to / cosine(to))
    }

    /// The velocity a tick later, at the same speed.
    fn bend(self, velocity: Vec2) -> Vec2 {
        let (towards, turn) = self.0.normalize_and_length();
        let (speed, across) = (velocity.length(), velocity.dot(towards));
        let (ahead, forward) = (velocity - towards * across).normalize_and_length();
        if across >= speed * STEEPEST || forward == 0.0 {
            return velocity;
        }
        let across = (across + speed * turn * forward * TICK).min(speed * STEEPEST);
        towards * across + ahead * (speed * speed - across * across).max(0.0).sqrt()
    }
}

fn bend_flights(mut balls: Populated<(&Curve, &mut Velocity)>) {
    for (curve, mut velocity) in balls.iter_mut() {
        velocity.0 = curve.bend(velocity.0);
    }
}

/// A bounce to the side mirrors a curve. One that sends the ball back ends it, or starts another.
fn put_curve_on(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    twists: Res<Twists>,
    mut balls: Query<Option<&mut Curve>, (With<Ball>, Without<Serving>)>,
    paddles: Query<&Paddle>,
) {
    for hit in impacts.read().flat_map(Impact::both_ways) {
        let Ok(curve) = balls.get_mut(hit.entity) else { continue };
        let face =
            paddles.get(hit.other).ok().filter(|paddle| hit.normal == -paddle.side.outward());
        let stroke = face.filter(|_| twists.contains(&TWIST)).and_then(|paddle| {
            let share = hit.before[1].dot(paddle.side.along()) / paddle.speed;
            share.is_normal().then(|| paddle.side.along() * share.clamp(-1.0, 1.0))
        });
        if let Some(stroke) = stroke {
            commands.entity(hit.entity).try_insert(Curve(stroke / RADIUS));
        } else if let Some(mut curve) = curve {
            if curve.0.dot(hit.normal) == 0.0 {
                commands.entity(hit.entity).try_remove::<Curve>();
            } else {
                curve.0 = -curve.0;
            }
        }
    }
}

fn serve_straight(serve: On<Insert<Serving>>, mut commands: Commands) {
    commands.entity(serve.entity).try_remove::<Curve>();
}

/// From `hard` up, the computer allows for a curve, and puts one on its own returns.
fn teach_the_computer(
    twists: Res<Twists>,
    balls: Query<(&Curve, &Position, &Velocity)>,
    mut computers: Query<(&Computer, &Paddle, &mut Prediction)>,
) {
    /// The seconds for which a paddle is moving before it strikes.
    const SWING: f32 = 0.05;

    for (computer, paddle, mut prediction) in &mut computers {
        let Some(approach) = &mut prediction.0 else { continue };
        let (along, is_skilled) = (paddle.side.along(), computer.level() >= Level::Hard);
        if is_skilled && twists.contains(&TWIST) {
            approach.swing = SWING;
        }
        let Ok((curve, position, velocity)) = balls.get(approach.ball) else { continue };
        approach.difficulty += if is_skilled { 1.0 } else { 3.0 } * curve.strength();
        if is_skilled && curve.0.dot(along) != 0.0 {
            approach.arrival =
                (position.0 + curve.sideways(velocity.0, approach.distance)).dot(along);
        }
    }
}

/// A curve needs a long trail to be seen, and is told by its colour.
#[cfg(feature = "desktop")]
mod draw {
    use pong::desktop::draw::TrailAccent;

    use super::*;

    pub(super) fn plugin(app: &mut App) {
        app.add_systems(Update, accent_trails).add_observer(end_accent);
    }

    fn accent_trails(mut commands: Commands, balls: Query<(Entity, &Curve), Changed<Curve>>) {
        for (ball, curve) in &balls {
            commands.entity(ball).try_insert(TrailAccent(curve.strength().min(1.0)));
        }
    }

    fn end_accent(straightened: On<Remove<Curve>>, mut commands: Commands) {
        commands.entity(straightened.entity).try_remove::<TrailAccent>();
    }
}
