//! The detecting half of collision: which two things touch next, and when.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::{
    Arena, Collider, Contacts, Ghost, Grid, InexactTicks, Layers, Mass, Pass, PassSystems, Path,
    Position, SpawnOrder, Velocity, Wall,
    census::Census,
    contacts::{Contact, Kind},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Grid>().add_systems(Pass, find_contacts.in_set(PassSystems::FindContacts));
}

/// Sweeps boxes against boxes and walls, and leaves the earliest contact in [`Contacts`].
///
/// A tick's first pass sweeps every body. A later one sweeps only those that have just turned.
pub fn find_contacts(
    mut contacts: ResMut<Contacts>,
    mut inexact_ticks: ResMut<InexactTicks>,
    // Most look-ups need only a path, and a narrow query is much quicker at them.
    mut bodies: ParamSet<(Query<Body, Without<Ghost>>, Paths)>,
    mut space: Space,
) {
    let contacts = &mut *contacts;
    if contacts.mid_tick() {
        turn_disturbed(contacts, &mut space.grid, bodies.p0());
        space.sweep_disturbed(&bodies.p1(), contacts);
    } else {
        contacts.begin_tick(start_paths(bodies.p0()));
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
    } else if contacts.budget.inexact {
        inexact_ticks.0 += 1;
    }
}

/// What [`find_contacts`] needs of a body.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Body {
    position: &'static mut Position,
    path: &'static mut Path,
    velocity: &'static Velocity,
    collider: &'static Collider,
    mass: Option<&'static Mass>,
    layers: Option<&'static Layers>,
    order: &'static SpawnOrder,
}

pub type Paths<'w, 's> =
    Query<'w, 's, (Entity, &'static mut Path), (With<Collider>, Without<Ghost>)>;

fn start_paths(mut bodies: Query<Body, Without<Ghost>>) -> Census {
    let mut census = Census::default();
    bodies.iter_mut().for_each(|mut body| {
        let path = &mut *body.path;
        path.start(*body.position, body.velocity.0);
        (path.half, path.order) = (body.collider.half(), *body.order);
        path.pushable = Mass::pushable(body.mass).is_some();
        path.layers = body.layers.copied().unwrap_or_default();
        census.add(*body.collider, *body.velocity);
    });
    census
}

/// Starts a new path for each body that has left its old one, and forgets those that have not.
fn turn_disturbed(
    contacts: &mut Contacts,
    grid: &mut Grid,
    mut bodies: Query<Body, Without<Ghost>>,
) {
    let now = contacts.now;
    contacts.disturbed.retain(|&entity| {
        let turned = bodies
            .get_mut(entity)
            .is_ok_and(|mut body| body.path.turn(&mut body.position, body.velocity.0, now));
        if turned {
            grid.remove(entity);
        }
        turned
    });
}

/// Few of the boxes looked at get this far, and the search is quicker with it out of the way.
#[cold]
#[inline(never)]
fn try_pair(body: (Entity, &Path), other: Entity, paths: &Paths, contacts: &mut Contacts) {
    let now = contacts.now;
    contacts.queue(paths.get(other).ok().and_then(|other| Contact::between(body, other, now)));
}

/// What a body can run into: the walls, and the bodies that have been swept before it.
#[derive(SystemParam)]
pub struct Space<'w, 's> {
    arena: Res<'w, Arena>,
    walls: Query<'w, 's, (Entity, &'static Wall, &'static SpawnOrder)>,
    grid: ResMut<'w, Grid>,
}

impl Space<'_, '_> {
    fn sweep_all(&mut self, paths: &Paths, contacts: &mut Contacts) {
        self.grid.reset(contacts.census.bodies(), contacts.census.swept_size());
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
        if bounds.max.max(-bounds.min).cmpgt(self.arena.half()).any() {
            for wall in &self.walls {
                contacts.queue(Contact::with_wall(body, wall, *self.arena, now));
            }
        }
        let looked_at = self.grid.search(bounds, |other| try_pair(body, other, paths, contacts));
        self.grid.insert(body.0, bounds);
        looked_at
    }

    /// Whether both parties still exist and are on the paths that the contact was found for.
    fn still_holds(&self, contact: &Contact, paths: &Paths) -> bool {
        let on_course = |party: usize| {
            paths.get(contact.pair[party]).is_ok_and(|(_, path)| path.turns == contact.turns[party])
        };
        match contact.kind {
            Kind::Wall => on_course(0) && self.walls.contains(contact.pair[1]),
            _ => on_course(0) & on_course(1),
        }
    }
}
