//! Which two things touch next, and when. This is where the solver meets the entities.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Contacts, InexactTicks, Kind, Role, Solid,
    budget::{self, Spent},
    contacts::Contact,
    entries::InsideSensors,
    join, lasting,
    pool::is_stuck,
    queries::{ContactBodies, Mover},
    queue::Meeting,
    solid::Slot,
    sweep::leave,
};
use crate::{
    physics::{Arena, Restitution, SharedRestitution, SpeedLimit, Wall},
    state::{SpawnOrder, TickCount},
};

/// Sweeps every body as a tick starts, and leaves the earliest contact in [`Contacts`].
///
/// If the tick is under way, it goes on to the next contact.
pub fn find_contacts(
    mut contacts: ResMut<Contacts>,
    (arena, tick, shared): (Res<Arena>, Res<TickCount>, Option<Res<SharedRestitution>>),
    mut bodies: ParamSet<(Query<Mover>, ContactBodies)>,
    orders: Orders,
    mut rest: Surroundings,
) {
    if contacts.current.is_none() {
        contacts.bodies.shared_restitution = shared.map(|shared| shared.0);
        contacts.begin_tick(*arena, *tick, &rest.walls, bodies.p0(), &orders);
    }
    contacts.go_on(&mut bodies.p1(), &mut rest);
}

/// Follows what a pass has changed, and finds the next contact from there.
pub(crate) fn find_next_contact(
    mut contacts: ResMut<Contacts>,
    mut bodies: ContactBodies,
    mut rest: Surroundings,
) {
    contacts.go_on(&mut bodies, &mut rest);
}

type Orders<'w, 's> = Query<'w, 's, &'static SpawnOrder>;
type Walls<'w, 's> =
    Query<'w, 's, (Entity, &'static SpawnOrder, &'static Wall, &'static Restitution)>;

/// What the solver needs besides the bodies.
#[derive(SystemParam)]
pub struct Surroundings<'w, 's> {
    walls: Walls<'w, 's>,
    limit: Res<'w, SpeedLimit>,
    inside: ResMut<'w, InsideSensors>,
    inexact_ticks: ResMut<'w, InexactTicks>,
}

impl Contacts {
    fn begin_tick(
        &mut self,
        arena: Arena,
        tick: TickCount,
        walls: &Walls,
        mut movers: Query<Mover>,
        orders: &Orders,
    ) {
        if !self.copy(arena, walls, &mut movers) {
            let bodies = movers
                .iter()
                .filter_map(|body| Some((*orders.get(body.entity).ok()?, body.entity)));
            let count =
                self.roster.renew(walls.iter().map(|(wall, &order, ..)| (order, wall)), bodies);
            self.bodies.resize(self.roster.len(), count);
            self.copy(arena, walls, &mut movers);
        }
        self.is_exact = self.timeline.begin(&mut self.bodies, arena.half(), tick.0);
        (self.is_swept, self.headroom) = (true, default());
    }

    /// Fills each slot from its entity, and says whether the roster was up to date.
    fn copy(&mut self, arena: Arena, walls: &Walls, movers: &mut Query<Mover>) -> bool {
        let Self { roster, bodies, .. } = self;
        let (mut seen, mut found) = (0, 0);
        for (entity, _, &Wall(side), restitution) in walls {
            seen += 1;
            if let Some(slot) = roster.slot(entity).filter(|&it| it < bodies.walls) {
                bodies.set(slot, Solid::wall(side, arena.half(), restitution.0));
                found += 1;
            }
        }
        // Bevy's `fold` is a tighter loop than `for`, but only with the closure inlined.
        movers.iter_mut().fold(
            (),
            #[inline(always)]
            |(), mut body| {
                seen += 1;
                let slot = roster.slot(body.entity).filter(|&it| it >= bodies.walls);
                let Some(slot) = slot else { return };
                found += 1;
                if body.path.has_left(body.position.0) {
                    body.path.position = body.position.as_dvec2();
                }
                let solid = body.solid();
                bodies.set(slot, solid);

                let kick = body.path.unforced.map_or(Vec2::ZERO, |before| solid.velocity - before);
                if solid.is_pushable() && (kick != Vec2::ZERO || body.path.group.is_some()) {
                    let notes = bodies.note(slot);
                    (notes.own_kick, notes.kick, notes.push) = (kick, kick, kick);
                    notes.is_sudden = (kick - body.path.kick)
                        .map(f32::abs)
                        .cmpgt(kick.map(f32::abs) / 4.0)
                        .into();
                    notes.label = body.path.group.filter(|_| solid.joins);
                }
            },
        );
        seen == found && found == bodies.solids.len()
    }

    fn go_on(&mut self, named: &mut ContactBodies, rest: &mut Surroundings) {
        if let Some(contact) = self.current.take() {
            self.follow(&contact, named, &rest.walls);
        }
        while let Some(meeting) = self.timeline.next(&mut self.bodies) {
            self.current = self.judge(meeting, named, rest);
            if self.current.is_some() {
                return;
            }
        }
        rest.inside.end_tick();
        if !self.is_exact {
            rest.inexact_ticks.0 += 1;
        }
    }

    /// The contact for a pass, unless the meeting needs none.
    fn judge(
        &mut self,
        meeting: Meeting,
        named: &mut ContactBodies,
        rest: &mut Surroundings,
    ) -> Option<Contact> {
        let (pair, axis, bodies) = (meeting.pair(), meeting.side.axis(), &mut self.bodies);
        let [a, b] = pair.map(|slot| &bodies.solids[slot]);
        let closing = (a.speed(axis) - b.speed(axis)).abs();
        let kind = match (a.role, b.role) {
            (Role::Sensor, _) => Kind::Entry,
            (_, Role::Wall(_)) => Kind::Wall,
            _ => Kind::Bodies,
        };

        if kind == Kind::Entry {
            let orders = pair.map(|slot| self.roster.order(slot));
            rest.inside.note(orders, bodies.now, leave(a, b)).then_some(())?;
        } else if !self.settle_unless_impact(&meeting) {
            return None;
        }

        let [a, b] = pair.map(|slot| self.is_still_there(slot, named, &rest.walls));
        (a && b).then(|| Contact {
            kind,
            pair: pair.map(|slot| self.roster.entity(slot)),
            side: meeting.side,
            inverse_masses: pair.map(|slot| self.bodies.inverse_mass(slot)),
            most_restitution: self.headroom.allow(&self.bodies, pair, closing, *rest.limit),
            meeting,
            closing,
        })
    }

    /// Says whether a meeting is an impact, and settles it if it is not.
    #[inline]
    fn settle_unless_impact(&mut self, meeting: &Meeting) -> bool {
        let (pair, axis, bodies) = (meeting.pair(), meeting.side.axis(), &mut self.bodies);
        let spent = budget::spend(bodies, pair);
        self.is_exact &= spent < Spent::All;

        let is_block_at_wall = pair.iter().all(|&slot| !bodies.solids[slot].is_pushable());
        if spent == Spent::Twice
            || is_block_at_wall && (spent == Spent::All || is_stuck(bodies, pair[0], axis))
        {
            pair.into_iter().for_each(|slot| bodies.set_speed(slot, axis, 0.0));
            return false;
        }
        let lasting = if is_block_at_wall { None } else { lasting::lasts(bodies, meeting, spent) };
        lasting.inspect(|&why| self.pool.settle(bodies, meeting, why)).is_none()
    }

    /// Brings a body's `Velocity` up to date for a pass, unless a response has taken the body away.
    #[inline]
    fn is_still_there(&mut self, slot: Slot, named: &mut ContactBodies, walls: &Walls) -> bool {
        let (entity, solid) = (self.roster.entity(slot), &mut self.bodies.solids[slot]);
        if slot < self.bodies.walls {
            return walls.contains(entity);
        }
        let Ok((_, mut velocity, _, is_ghost)) = named.get_mut(entity) else {
            return false;
        };
        let is_there = !is_ghost || solid.role == Role::Sensor;
        if is_there && std::mem::take(&mut solid.has_news) {
            velocity.0 = solid.velocity;
        }
        is_there
    }

    /// Takes in what `collision`, `wall_bounce` and the responses have done to a contact's bodies.
    fn follow(&mut self, contact: &Contact, named: &mut ContactBodies, walls: &Walls) {
        let (bodies, meeting) = (&mut self.bodies, &contact.meeting);
        let mut both_remain = true;
        for (slot, entity) in meeting.pair().into_iter().zip(contact.pair) {
            if slot < bodies.walls {
                if !walls.contains(entity) {
                    bodies.solids[slot].role = Role::Ghost;
                    bodies.solids[slot].turns += 1;
                }
                continue;
            }
            let Ok((position, velocity, mut path, is_ghost)) = named.get_mut(entity) else {
                join::leave(bodies, slot);
                (bodies.turn(slot).role, both_remain) = (Role::Ghost, false);
                continue;
            };
            if contact.kind != Kind::Entry && bodies.solids[slot].is_pushable() {
                // Even one so heavy that its velocity shows no change has been hit.
                bodies.turn(bodies.leader(slot));
            }
            bodies.set_velocity(slot, velocity.0);
            bodies.solids[slot].has_news = false;
            if path.has_left(position.0) {
                path.position = position.as_dvec2();
                join::leave(bodies, slot);
                bodies.turn(slot).origin = path.position;
            }
            let is_sound = (position.0 + velocity.0).is_finite();
            if is_ghost && bodies.solids[slot].is_solid() || !is_sound {
                join::leave(bodies, slot);
                (bodies.turn(slot).role, both_remain) = (Role::Ghost, false);
            }
        }

        if both_remain && contact.kind != Kind::Entry {
            let (pair, axis) = (meeting.low_and_high(), meeting.side.axis());
            let parting = bodies.solids[pair[1]].speed(axis) - bodies.solids[pair[0]].speed(axis);
            self.headroom.take(bodies, pair, contact.closing, parting);
            lasting::allow_for_forces(bodies, meeting, contact.closing);
            join::stick(bodies, pair);
        }
    }
}
