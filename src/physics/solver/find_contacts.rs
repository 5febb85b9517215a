//! Which two things touch next, and when. This is where the solver meets the entities.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Contacts, InexactTicks, Kind, Role, Solid,
    budget::{self, Spent},
    contacts::Contact,
    entries::InsideSensors,
    lasting,
    pool::is_stuck,
    queries::{ContactBodies, Mover, Walls},
    queue::TimeOfImpact,
    solid::{Slot, TICK_END},
    sweep::leave,
};
use crate::{
    physics::{Arena, Gravity, Impact, Settled, SharedRestitution, SpeedLimit, Wall},
    state::{SpawnOrder, TickCount},
};

/// Sweeps every body as a tick starts, and leaves the earliest contact in [`Contacts`]. The test for
/// each pair that is near is [`SweptAabb`](crate::physics::SweptAabb).
///
/// If the tick is under way, it goes on to the next contact.
pub fn find_contacts(
    mut contacts: ResMut<Contacts>,
    (arena, tick, shared): (Res<Arena>, Res<TickCount>, Option<Res<SharedRestitution>>),
    (gravity, limit): (Res<Gravity>, Res<SpeedLimit>),
    mut bodies: ParamSet<(Query<Mover>, ContactBodies)>,
    orders: Orders,
    mut rest: Surroundings,
) {
    if contacts.current.is_none() {
        contacts.bodies.shared_restitution = shared.map(|shared| shared.0);
        (contacts.gravity, contacts.limit) = (*gravity, *limit);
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

/// What the solver needs besides the bodies.
#[derive(SystemParam)]
pub struct Surroundings<'w, 's> {
    walls: Walls<'w, 's>,
    inside: ResMut<'w, InsideSensors>,
    inexact_ticks: ResMut<'w, InexactTicks>,
    settled: MessageWriter<'w, Settled>,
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
        (self.bodies.has_forces, self.bodies.has_groups) = (false, false);
        if !self.copy(arena, walls, &mut movers) {
            let bodies = movers
                .iter()
                .filter_map(|body| Some((*orders.get(body.entity).ok()?, body.entity)));
            let count =
                self.slot_map.renew(walls.iter().map(|(wall, &order, ..)| (order, wall)), bodies);
            self.bodies.resize(self.slot_map.len(), count);
            self.copy(arena, walls, &mut movers);
        }
        self.is_exact = self.timeline.begin(&mut self.bodies, arena.half(), tick.0);
        (self.swept_until, self.headroom) = (TICK_END, default());
    }

    /// Fills each slot from its entity, and says whether the slot map was up to date.
    fn copy(&mut self, arena: Arena, walls: &Walls, movers: &mut Query<Mover>) -> bool {
        let Self { slot_map, bodies, gravity, .. } = self;
        let (mut seen, mut found) = (0, 0);
        for (entity, _, &Wall(side), restitution) in walls {
            seen += 1;
            if let Some(slot) = slot_map.slot(entity).filter(|&slot| slot < bodies.walls) {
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
                let slot = slot_map.slot(body.entity).filter(|&slot| slot >= bodies.walls);
                let Some(slot) = slot else { return };
                found += 1;
                if body.path.has_left(body.position.0) {
                    body.path.position = body.position.as_dvec2();
                }
                bodies.set(slot, body.solid());
                let pull = body.pull(*gravity);
                bodies.take_forces(slot, &body.path, pull);
            },
        );
        seen == found && found == bodies.solids.len()
    }

    fn go_on(&mut self, named: &mut ContactBodies, rest: &mut Surroundings) {
        if let Some(contact) = self.current.take() {
            self.follow(&contact, named, &rest.walls);
        }
        while let Some(toi) = self.timeline.next(&mut self.bodies) {
            self.current = self.judge(toi, named, rest);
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
        toi: TimeOfImpact,
        named: &mut ContactBodies,
        rest: &mut Surroundings,
    ) -> Option<Contact> {
        let (pair, axis) = (toi.pair(), toi.side.axis());
        let [a, b] = pair.map(|slot| &self.bodies.solids[slot]);
        let kind = match (a.role, b.role) {
            (Role::Sensor, _) => Kind::Entry,
            (_, Role::Wall(_)) => Kind::Wall,
            _ => Kind::Bodies,
        };

        if kind == Kind::Entry {
            let orders = pair.map(|slot| self.slot_map.order(slot));
            rest.inside.note(orders, self.bodies.now, leave(a, b)).then_some(())?;
        } else if !self.settle_unless_impact(&toi, &mut rest.settled) {
            return None;
        }
        if kind != Kind::Entry {
            self.bodies.wake(toi.low_and_high(), axis);
        }
        if !self.is_still_there(pair[0], named, &rest.walls) {
            return None;
        }
        if !self.is_still_there(pair[1], named, &rest.walls) {
            // The first body was given its true velocity for the pass. Mark it to get its swept one back.
            self.bodies.solids[pair[0]].has_news = true;
            return None;
        }
        let bodies = &self.bodies;
        let closing = bodies.closing(toi.low_and_high(), axis);
        Some(Contact {
            kind,
            pair: pair.map(|slot| self.slot_map.entity(slot)),
            side: toi.side,
            inverse_masses: pair.map(|slot| bodies.inverse_mass(slot)),
            max_restitution: self.headroom.allow(bodies, pair, closing, self.limit),
            toi,
            closing,
        })
    }

    /// Gives a body its true `Velocity` for a pass, unless a response has taken the body away.
    #[inline(always)]
    fn is_still_there(&mut self, slot: Slot, named: &mut ContactBodies, walls: &Walls) -> bool {
        let (entity, lead) = (self.slot_map.entity(slot), self.bodies.lead(slot));
        if slot < self.bodies.walls {
            return walls.contains(entity);
        }
        let Ok((_, mut velocity, _, is_ghost)) = named.get_mut(entity) else {
            return false;
        };
        let solid = &mut self.bodies.solids[slot];
        let is_there = !is_ghost || solid.role == Role::Sensor;
        if is_there && std::mem::take(&mut solid.has_news) {
            velocity.0 = solid.velocity;
        }
        if is_there && lead != Vec2::ZERO {
            velocity.0 += lead;
        }
        is_there
    }

    /// Says whether a meeting is an impact, and settles it if it is not.
    #[inline]
    fn settle_unless_impact(
        &mut self,
        toi: &TimeOfImpact,
        settled: &mut MessageWriter<Settled>,
    ) -> bool {
        let (pair, axis, bodies) = (toi.pair(), toi.side.axis(), &mut self.bodies);
        let spent = budget::spend(bodies, pair);
        self.is_exact &= spent < Spent::All;

        let is_block_at_wall = pair.iter().all(|&slot| !bodies.solids[slot].is_pushable());
        let must_stop = spent == Spent::Twice
            || is_block_at_wall && (spent == Spent::All || is_stuck(bodies, pair[0], axis));
        let lasting =
            if must_stop || is_block_at_wall { None } else { lasting::lasts(bodies, toi, spent) };
        if lasting.is_none() && !must_stop {
            return true;
        }

        let before = pair.map(|slot| bodies.true_velocity(slot));
        let energy_lost = match lasting {
            Some(why) => self.pool.settle(bodies, toi, why),
            None => self.pool.stop(bodies, pair, axis),
        };
        if energy_lost > 0.0 {
            let (entities, side) = (pair.map(|slot| self.slot_map.entity(slot)), toi.side);
            let after = pair.map(|slot| bodies.true_velocity(slot));
            let boxes = pair.map(|slot| bodies.solids[slot].space(bodies.now));
            let contact = Impact::between(entities, side, boxes, before, after);
            settled.write(Settled { contact, seconds: bodies.now, energy_lost });
        }
        false
    }
}
