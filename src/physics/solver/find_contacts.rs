//! Which two things touch next, and when.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Contact, Contacts, Grid, InexactTicks, Kind, Path, Role,
    crowd::Crowd,
    entries::InsideSensors,
    jam::Jammed,
    queries::{Mover, Paths},
};
use crate::{
    physics::{Arena, Wall},
    state::SpawnOrder,
};

/// Sweeps boxes against boxes and walls, and leaves the earliest contact in [`Contacts`].
///
/// As a tick starts it sweeps every body. After a contact it sweeps only those that have turned.
pub fn find_contacts(
    mut contacts: ResMut<Contacts>,
    mut bodies: ParamSet<(Query<Mover>, Paths)>,
    mut space: Space,
) {
    let contacts = &mut *contacts;
    if contacts.current.is_some() {
        turn_disturbed(contacts, &mut space.grid, bodies.p0());
        space.sweep_disturbed(&bodies.p1(), contacts);
    } else {
        contacts.begin_tick(start_paths(bodies.p0()), *space.jammed);
    }

    let mut paths = bodies.p1();
    while !contacts.take_next(|contact| space.still_holds(contact, &paths))
        && contacts.look_further()
    {
        space.sweep_all(&paths, contacts);
    }

    if let Some(contact) = &mut contacts.current {
        contacts.disturbed.extend(contact.pair);
        contacts.budget.hold_if_jammed(contact, &mut paths);
        if contact.kind == Kind::Entry
            && let Ok([(_, sensor), (_, body)]) = paths.get_many(contact.pair)
        {
            space.inside.note(sensor, body, contact.time);
        }
    } else {
        space.end_tick(contacts);
    }
}

fn start_paths(mut movers: Query<Mover>) -> Crowd {
    let mut crowd = Crowd::default();
    movers.iter_mut().for_each(|mut body| {
        let shape = body.shape();
        body.path.start(body.position.0, body.velocity.0, shape, *body.order);
        if let Some(&collider) = body.collider.filter(|_| shape.role != Role::Ghost) {
            crowd.add(collider, *body.velocity);
        }
    });
    crowd
}

/// Starts a new path for each body that has left its old one, and forgets those that have not.
fn turn_disturbed(contacts: &mut Contacts, grid: &mut Grid, mut movers: Query<Mover>) {
    let now = contacts.now;
    contacts.disturbed.retain(|&entity| {
        let turned = movers.get_mut(entity).is_ok_and(|mut body| {
            let role = body.shape().role;
            body.path.turn(&mut body.position, body.velocity.0, role, now)
        });
        if turned {
            grid.remove(entity);
        }
        turned
    });
}

/// Few of the boxes looked at get this far, and the search is quicker with it out of the way.
#[cold]
#[inline(never)]
fn try_pair(
    body: (Entity, &Path),
    other: Entity,
    paths: &Paths,
    inside: &mut InsideSensors,
    contacts: &mut Contacts,
) {
    let now = contacts.now;
    contacts.queue(paths.get(other).ok().and_then(|other| {
        if body.1.shape.senses(other.1.shape) {
            inside.entry(body, other, now)
        } else if other.1.shape.senses(body.1.shape) {
            inside.entry(other, body, now)
        } else {
            Contact::between(body, other, now)
        }
    }));
}

/// What a body can run into: the walls, and the bodies that have been swept before it.
#[derive(SystemParam)]
pub struct Space<'w, 's> {
    arena: Res<'w, Arena>,
    walls: Query<'w, 's, (Entity, &'static Wall, &'static SpawnOrder)>,
    grid: ResMut<'w, Grid>,
    inside: ResMut<'w, InsideSensors>,
    jammed: ResMut<'w, Jammed>,
    inexact_ticks: ResMut<'w, InexactTicks>,
}

impl Space<'_, '_> {
    fn sweep_all(&mut self, paths: &Paths, contacts: &mut Contacts) {
        self.grid.reset(contacts.crowd.bodies(), contacts.crowd.swept_size());
        // The boxes looked at are not charged for, because here their number depends on query order.
        paths.iter().for_each(|body| _ = self.sweep(body, paths, contacts));
    }

    fn sweep_disturbed(&mut self, paths: &Paths, contacts: &mut Contacts) {
        while let Some(entity) = contacts.disturbed.pop() {
            let looked_at = paths.get(entity).map_or(0, |body| self.sweep(body, paths, contacts));
            contacts.budget.spend(looked_at);
        }
    }

    /// Queues a body's contacts and then adds it to the grid, so that each pair is tried once.
    /// Returns the number of boxes looked at.
    #[inline(always)]
    fn sweep(&mut self, body: (Entity, &Path), paths: &Paths, contacts: &mut Contacts) -> usize {
        if contacts.budget.is_exhausted() {
            return 0;
        }
        let (now, bounds) = (contacts.now, body.1.bounds(contacts.now, contacts.horizon));
        if bounds.max.max(-bounds.min).cmpgt(self.arena.half()).any() && body.1.shape.is_solid() {
            for wall in &self.walls {
                contacts.queue(Contact::with_wall(body, wall, *self.arena, now));
            }
        }
        let inside = &mut self.inside;
        let looked_at =
            self.grid.search(bounds, |other| try_pair(body, other, paths, inside, contacts));
        self.grid.insert(body.0, bounds);
        looked_at
    }

    /// Whether both still exist and are on the paths that the contact was found for.
    fn still_holds(&self, contact: &Contact, paths: &Paths) -> bool {
        let on_course = |which: usize| {
            paths.get(contact.pair[which]).is_ok_and(|(_, path)| path.turns == contact.turns[which])
        };
        match contact.kind {
            Kind::Wall => on_course(0) && self.walls.contains(contact.pair[1]),
            _ => on_course(0) & on_course(1),
        }
    }

    fn end_tick(&mut self, contacts: &Contacts) {
        self.inside.end_tick(contacts.now);
        self.jammed.0 = contacts.budget.inexact;
        if contacts.budget.inexact {
            self.inexact_ticks.0 += 1;
        }
    }
}
