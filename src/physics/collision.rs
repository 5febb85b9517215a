//! The resolving half of collision: two bodies in contact exchange momentum.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    Collider, Contacts, Impact, Joined, Mass, Pass, PassSystems, Path, Position, Restitution, Side,
    SpeedLimit, Velocity,
    contacts::Kind,
    impulse::{Party, rebound},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, collision.in_set(PassSystems::Collision));
}

/// A body that rattles this often in one tick, with its back to something solid, is being crushed.
const CRUSHED_TURNS: u32 = 32;

/// What [`collision`] needs of a body.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Body {
    velocity: &'static mut Velocity,
    path: &'static mut Path,
    position: &'static Position,
    collider: &'static Collider,
    restitution: &'static Restitution,
    mass: Option<&'static Mass>,
    joined: Option<&'static Joined>,
}

/// Applies the impulse to the two bodies in contact, and writes an [`Impact`].
pub fn collision(
    contacts: Res<Contacts>,
    limit: Res<SpeedLimit>,
    mut bodies: Query<Body>,
    mut impacts: MessageWriter<Impact>,
) {
    let Some(contact) = contacts.of_kind(Kind::Bodies) else {
        return;
    };
    let Ok([mut a, mut b]) = bodies.get_many_mut(contact.pair) else {
        return;
    };
    let side = contact.side;
    let before = [a.velocity.0, b.velocity.0];
    a.lean_on(&b, side);
    b.lean_on(&a, side.opposite());

    let (turn_a, turn_b) = (a.crushes(&b, side), b.crushes(&a, side.opposite()));
    let restitution = a.restitution.0 * b.restitution.0;
    let speeds = rebound(a.party(side, turn_a), b.party(side, turn_b), restitution, *limit);
    if let Some([speed_a, speed_b]) = speeds {
        a.velocity.set_towards(side, speed_a);
        b.velocity.set_towards(side, speed_b);
    }
    if turn_a {
        a.velocity.set_towards(side, -before[0].dot(side.outward()));
    }
    if turn_b {
        b.velocity.set_towards(side, -before[1].dot(side.outward()));
    }

    let (box_a, box_b) = (a.collider.at(a.position.0), b.collider.at(b.position.0));
    impacts.write(Impact {
        entity: contact.pair[0],
        other: contact.pair[1],
        point: box_a.min.max(box_b.min).midpoint(box_a.max.min(box_b.max)),
        normal: side.opposite().outward(),
        before,
        after: [a.velocity.0, b.velocity.0],
    });
}

impl BodyItem<'_, '_> {
    fn mass(&self) -> Option<f32> {
        self.joined.map(Joined::mass).or(Mass::pushable(self.mass))
    }

    /// A block that is turning round is met at the moment that it stands still.
    fn party(&self, towards: Side, turning: bool) -> Party {
        Party::new(self.mass(), if turning { 0.0 } else { self.velocity.dot(towards.outward()) })
    }

    /// Notes whether the neighbour on this side is solid, or has its own back to something solid.
    fn lean_on(&mut self, neighbour: &Self, side: Side) {
        if neighbour.mass().is_none() || neighbour.path.strain.is_braced(side) {
            self.path.strain.brace(side);
        }
    }

    /// Whether this is an unpushable block driving into a body that has nowhere left to go.
    fn crushes(&self, body: &Self, side: Side) -> bool {
        body.path.turns >= CRUSHED_TURNS
            && body.path.strain.is_braced(side)
            && self.mass().is_none()
            && self.velocity.dot(side.outward()) > 0.0
    }
}
