//! A ball on its way to a paddle, and where it will arrive.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{Rally, Serving, twists::Curve},
    physics::{Arena, Collider, Position, Side, Velocity, Wall},
    state::SpawnOrder,
};

pub(super) struct Threat {
    pub ball: SpawnOrder,
    pub seconds: f32,
    pub velocity: Vec2,
    pub returns: u32,
    pub curve: Option<Curve>,
    /// The distance that it still has to come.
    gap: f32,
    position: Vec2,
    collider: Collider,
}

/// The balls in play and the walls. A computer player sees nothing else that is in the arena.
#[derive(SystemParam)]
pub(crate) struct Threats<'w, 's> {
    arena: Res<'w, Arena>,
    balls: Query<
        'w,
        's,
        (
            &'static SpawnOrder,
            (&'static Position, &'static Velocity, &'static Collider),
            (&'static Rally, Option<&'static Curve>),
        ),
        Without<Serving>,
    >,
    walls: Query<'w, 's, &'static Wall>,
}

impl Threats<'_, '_> {
    /// The ball that will reach the face of a paddle first.
    pub(super) fn most_urgent(&self, side: Side, centre: Vec2, own: Collider) -> Option<Threat> {
        let outward = side.outward();
        let threats = self.balls.iter().filter_map(|(&ball, body, (rally, curve))| {
            let (&Position(position), &Velocity(velocity), &collider) = body;
            let gap = (centre - position).dot(outward)
                - (own.half() + collider.half()).dot(outward.abs());
            (gap > 0.0 && velocity.dot(outward) > 0.0).then(|| Threat {
                ball,
                seconds: gap / velocity.dot(outward),
                velocity,
                returns: rally.returns,
                gap,
                position,
                collider,
                curve: curve.copied(),
            })
        });
        threats.min_by(|a, b| a.seconds.total_cmp(&b.seconds).then(a.ball.cmp(&b.ball)))
    }

    /// Where a ball will meet the line of a paddle's face, and after how many bounces.
    pub(super) fn arrival(&self, threat: &Threat, side: Side, reads_curve: bool) -> (Vec2, f32) {
        let (along, straight_on) =
            (side.along(), threat.position + threat.velocity * threat.seconds);
        let far = match threat.curve.filter(|curve| reads_curve && curve.0.dot(along) != 0.0) {
            Some(curve) => threat.position + curve.sideways(threat.velocity, threat.gap),
            None => straight_on,
        };
        let (place, bounces) = if self.walls.iter().any(|wall| wall.0.axis() != side.axis()) {
            fold(far.dot(along), (self.arena.half() - threat.collider.half()).dot(along))
        } else {
            (far.dot(along), 0.0)
        };
        (straight_on * side.outward().abs() + along * place, bounces)
    }
}

/// Where a path to `far` ends if it is reflected at `±limit`, and after how many bounces.
fn fold(far: f32, limit: f32) -> (f32, f32) {
    let bounces = (far / (2.0 * limit)).round();
    let rest = far - bounces * 2.0 * limit;
    (if bounces % 2.0 == 0.0 { rest } else { -rest }, bounces.abs())
}

#[cfg(test)]
mod tests {
    use super::fold;

    #[test]
    fn a_path_is_folded_back_at_each_wall() {
        assert_eq!(fold(80.0, 100.0), (80.0, 0.0));
        assert_eq!(fold(130.0, 100.0), (70.0, 1.0));
        assert_eq!(fold(-330.0, 100.0), (70.0, 2.0));
    }
}
