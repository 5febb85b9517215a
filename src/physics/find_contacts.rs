//! The detecting half of collision: which two things touch next, and when.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    Arena, Collider, Contacts, Ghost, Grid, InexactTicks, Mass, Pass, PassSystems, Path, Position,
    SpawnOrder, TICK_END, Velocity, Wall,
    aabb::sweep,
    contacts::{Contact, Kind},
    jam::Budget,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Grid>().add_systems(Pass, find_contacts.in_set(PassSystems::FindContacts));
}

/// What [`find_contacts`] needs of a body.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Body {
    entity: Entity,
    position: &'static mut Position,
    path: &'static mut Path,
    velocity: &'static Velocity,
    collider: &'static Collider,
    mass: Option<&'static Mass>,
    order: &'static SpawnOrder,
}

type Bodies<'w, 's> = Query<'w, 's, Body, Without<Ghost>>;
type Walls<'w, 's> = Query<'w, 's, (Entity, &'static Wall, &'static SpawnOrder)>;

/// Sweeps boxes against boxes and walls, and leaves the earliest contact in [`Contacts`].
///
/// A tick's first pass sweeps every body. A later one sweeps only those that have just turned.
pub fn find_contacts(
    mut contacts: ResMut<Contacts>,
    mut grid: ResMut<Grid>,
    mut inexact_ticks: ResMut<InexactTicks>,
    mut bodies: Bodies,
    walls: Walls,
    arena: Res<Arena>,
) {
    let contacts = &mut *contacts;
    let now = contacts.current.map_or(0.0, |last| last.time);
    let mut sweeper = Sweeper { contacts, grid: &mut grid, walls: &walls, arena: *arena, now };
    if sweeper.contacts.mid_tick() {
        sweeper.sweep_disturbed(&mut bodies);
    } else {
        sweeper.sweep_all(&mut bodies);
    }

    if contacts.budget.is_exhausted() {
        contacts.budget.inexact = true;
        contacts.end = now;
        contacts.ahead.clear();
    }
    contacts.current = std::iter::from_fn(|| contacts.ahead.pop())
        .find(|contact| still_holds(contact, &bodies, &walls));

    if let Some(contact) = &mut contacts.current {
        contacts.disturbed.extend(contact.pair);
        hold_if_jammed(contact, &mut contacts.budget, &mut bodies);
    } else if contacts.budget.inexact {
        inexact_ticks.0 += 1;
    }
}

struct Sweeper<'a, 'w, 's> {
    contacts: &'a mut Contacts,
    grid: &'a mut Grid,
    walls: &'a Walls<'w, 's>,
    arena: Arena,
    now: f64,
}

impl Sweeper<'_, '_, '_> {
    fn sweep_all(&mut self, bodies: &mut Bodies) {
        let mut count = 0;
        bodies.iter_mut().for_each(|mut body| {
            body.path.start(*body.position, body.velocity.0);
            count += 1;
        });
        self.grid.reset(count);
        self.contacts.budget.renew(count);
        self.contacts.end = TICK_END;
        bodies.iter().for_each(|body| {
            if !self.contacts.budget.is_exhausted() {
                // The boxes looked at are not charged for: here their number depends on query order.
                self.sweep(&body, bodies);
            }
        });
    }

    fn sweep_disturbed(&mut self, bodies: &mut Bodies) {
        // All turn before any is swept, or a body would be swept against another's old path.
        let mut turned = std::mem::take(&mut self.contacts.disturbed);
        turned.retain(|&entity| {
            bodies
                .get_mut(entity)
                .is_ok_and(|mut body| body.path.turn(&mut body.position, body.velocity.0, self.now))
        });
        for &entity in &turned {
            self.grid.remove(entity);
        }
        for body in bodies.iter_many(&turned) {
            if !self.contacts.budget.is_exhausted() {
                let looked_at = self.sweep(&body, bodies);
                self.contacts.budget.spend(looked_at);
            }
        }
        turned.clear();
        self.contacts.disturbed = turned;
    }

    /// Queues the body's contacts with walls and with whatever is in the grid, then adds it to the
    /// grid, so that each pair is tried once. Returns the number of boxes looked at.
    fn sweep<'w, 's>(
        &mut self,
        body: &BodyReadOnlyItem<'w, 's>,
        bodies: &'w Bodies<'_, 's>,
    ) -> usize {
        let bounds = body.path.bounds(*body.collider);
        let mut queue = |contact: Option<Contact>| {
            self.contacts.budget.spend(1);
            if let Some(contact) = contact.filter(|contact| contact.time < TICK_END) {
                self.contacts.budget.spend(Budget::CONTACT);
                self.contacts.ahead.push(contact);
            }
        };
        if bounds.max.max(-bounds.min).cmpgt(self.arena.half()).any() {
            for wall in self.walls {
                queue(meets_wall(body, wall, self.arena, self.now));
            }
        }
        let looked_at = self.grid.search(bounds, |other| {
            queue(bodies.get(other).ok().and_then(|other| meets_body(body, &other, self.now)));
        });
        self.grid.insert(body.entity, bounds);
        looked_at
    }
}

fn meets_body<'w, 's>(
    a: &BodyReadOnlyItem<'w, 's>,
    b: &BodyReadOnlyItem<'w, 's>,
    now: f64,
) -> Option<Contact> {
    Mass::pushable(a.mass).or(Mass::pushable(b.mass))?;
    let (a, b) = if a.order < b.order { (a, b) } else { (b, a) };
    let (wait, side) = sweep(
        a.path.at(now) - b.path.at(now),
        a.path.velocity() - b.path.velocity(),
        a.collider.half().as_dvec2() + b.collider.half().as_dvec2(),
    )?;
    Some(Contact {
        time: now + wait,
        pair: [a.entity, b.entity],
        kind: Kind::Bodies,
        side,
        turns: [a.path.turns, b.path.turns],
        order: [*a.order, *b.order],
    })
}

fn meets_wall(
    body: &BodyReadOnlyItem,
    (wall, &Wall(side), &order): (Entity, &Wall, &SpawnOrder),
    arena: Arena,
    now: f64,
) -> Option<Contact> {
    let outward = side.outward().as_dvec2();
    let speed = body.path.velocity().dot(outward);
    let furthest = (arena.half().as_dvec2() - body.collider.half().as_dvec2()).dot(outward.abs());
    let gap = furthest - body.path.at(now).dot(outward);
    (speed > 0.0).then(|| Contact {
        time: now + gap.max(0.0) / speed,
        pair: [body.entity, wall],
        kind: Kind::Wall,
        side,
        turns: [body.path.turns, 0],
        order: [*body.order, order],
    })
}

/// Whether both parties still exist and are on the paths that the contact was found for.
fn still_holds(contact: &Contact, bodies: &Bodies, walls: &Walls) -> bool {
    let on_course = |party: usize| {
        bodies.get(contact.pair[party]).is_ok_and(|body| body.path.turns == contact.turns[party])
    };
    on_course(0)
        && if contact.kind == Kind::Wall { walls.contains(contact.pair[1]) } else { on_course(1) }
}

fn hold_if_jammed(contact: &mut Contact, budget: &mut Budget, bodies: &mut Bodies) {
    let axis = contact.side.axis();
    let meets_a_jam =
        budget.inexact && bodies.iter_many(contact.pair).any(|body| body.path.strain.is_held(axis));
    if meets_a_jam || contact.turns.into_iter().any(|turns| budget.is_jam(turns)) {
        contact.kind = Kind::Jam;
        budget.inexact = true;
        let mut pair = bodies.iter_many_mut(contact.pair);
        while let Some(mut body) = pair.fetch_next() {
            if body.velocity[axis as usize] != 0.0 {
                body.path.strain.hold(axis);
            }
        }
    }
}
