//! Which two things touch next, and when.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Contact, Contacts, InexactTicks, Kind, Path, Role,
    crowd::Crowd,
    entries::InsideSensors,
    memory::Memory,
    queries::{Mover, Paths},
    queue::Queue,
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
        turn_disturbed(contacts, bodies.p0());
        space.sweep_disturbed(&bodies.p1(), contacts);
    } else {
        let count = start_paths(bodies.p0());
        let crowd = Crowd::of(count, &bodies.p1());
        contacts.begin_tick(crowd, space.memory.jammed);
    }

    let mut paths = bodies.p1();
    while !contacts.take_next(|contact| space.still_holds(contact, &paths))
        && contacts.look_further()
    {
        space.sweep_all(&paths, contacts);
    }

    if let Some(contact) = &mut contacts.current {
        contacts.disturbed.extend(contact.pair);
        contacts.queue.budget.hold_if_jammed(contact, &mut paths);
        if contact.kind == Kind::Entry
            && let Ok([(_, sensor), (_, body)]) = paths.get_many(contact.pair)
        {
            space.memory.inside.note(sensor, body, contact.time);
        }
    } else {
        space.end_tick(contacts);
    }
}

/// Returns how many of them can be in a contact.
fn start_paths(mut movers: Query<Mover>) -> usize {
    let mut bodies = 0;
    movers.iter_mut().for_each(|mut body| {
        let shape = body.shape();
        body.path.start(body.position.0, body.velocity.0, shape, *body.order);
        bodies += usize::from(shape.role != Role::Ghost);
    });
    bodies
}

/// Starts a new path for each body that has left its old one, and forgets those that have not.
fn turn_disturbed(contacts: &mut Contacts, mut movers: Query<Mover>) {
    let now = contacts.queue.now;
    contacts.disturbed.retain(|&entity| {
        let turned = movers.get_mut(entity).is_ok_and(|mut body| {
            let role = body.shape().role;
            body.path.turn(&mut body.position, body.velocity.0, role, now)
        });
        if turned {
            contacts.swept.remove(entity);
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
    queue: &mut Queue,
) {
    let now = queue.now;
    queue.offer(paths.get(other).ok().and_then(|other| {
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
    memory: ResMut<'w, Memory>,
    inexact_ticks: ResMut<'w, InexactTicks>,
}

impl Space<'_, '_> {
    fn sweep_all(&mut self, paths: &Paths, contacts: &mut Contacts) {
        contacts.swept.reset(contacts.crowd.bodies, contacts.crowd.swept_size);
        // The boxes looked at are not charged for, because here their number depends on query order.
        for body in paths {
            self.sweep(body, paths, contacts);
        }
    }

    fn sweep_disturbed(&mut self, paths: &Paths, contacts: &mut Contacts) {
        while let Some(entity) = contacts.disturbed.pop() {
            let looked_at = paths.get(entity).map_or(0, |body| self.sweep(body, paths, contacts));
            contacts.queue.budget.spend(looked_at);
        }
    }

    /// Queues a body's contacts and then adds it to the broad phase. Returns the number of boxes looked at.
    #[inline(always)]
    fn sweep(&mut self, body: (Entity, &Path), paths: &Paths, contacts: &mut Contacts) -> usize {
        if contacts.queue.budget.is_exhausted() {
            return 0;
        }
        let (now, bounds) =
            (contacts.queue.now, body.1.bounds(contacts.queue.now, contacts.queue.horizon));
        if bounds.max.max(-bounds.min).cmpgt(self.arena.half()).any() && body.1.shape.is_solid() {
            for wall in &self.walls {
                contacts.queue.offer(Contact::with_wall(body, wall, *self.arena, now));
            }
        }
        let (memory, queue) = (&mut self.memory, &mut contacts.queue);
        contacts
            .swept
            .add(body.0, bounds, |other| try_pair(body, other, paths, &mut memory.inside, queue))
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
        self.memory.inside.end_tick(contacts.queue.now);
        self.memory.jammed = contacts.queue.budget.inexact;
        if contacts.queue.budget.inexact {
            self.inexact_ticks.0 += 1;
        }
    }
}
