//! Bodies that meet with a restitution of 0 stick together.
//!
//! They stay separate entities, with their own boxes and masses. What they share is a velocity:
//! [`collision`](super::collision) gives the one that is hit the mass of them all, and the systems
//! here hand its new velocity to the rest.

use std::sync::Arc;

use bevy::{math::DVec2, prelude::*};

use super::{
    Contacts, Ghost, Mass, Pass, PassSystems, Path, PhysicsSystems, Restitution, Velocity,
    contacts::Kind,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        share_forces.after(PhysicsSystems::Forces).before(PhysicsSystems::Passes),
    )
    .add_systems(Pass, share_impacts.in_set(PassSystems::Joining));
}

/// On each body of a group that moves as one.
#[derive(Component, Clone, Debug)]
pub struct Joined {
    members: Arc<[Entity]>,
    mass: f32,
}

impl Joined {
    /// The bodies in the group, this one included.
    pub fn members(&self) -> &[Entity] {
        &self.members
    }

    /// The mass of them all.
    pub fn mass(&self) -> f32 {
        self.mass
    }
}

/// A body that stays its own even after an impact with a restitution of 0.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct NeverJoins;

type Members<'w, 's> =
    Query<'w, 's, (&'static mut Velocity, &'static Mass, &'static mut Path), Without<Ghost>>;

/// A force on one member moves them all. This also catches members that have changed or gone.
fn share_forces(mut groups: Query<(Entity, &mut Joined)>, mut bodies: Members) {
    let leaders = groups.iter().filter(|(entity, group)| {
        group.members.iter().find(|&&member| groups.contains(member)) == Some(entity)
    });
    let all: Vec<_> = leaders.map(|(_, group)| group.members.clone()).collect();
    for members in all {
        let mass = move_as_one(&members, &mut bodies);
        let mut each = groups.iter_many_mut(members.iter());
        while let Some((_, mut group)) = each.fetch_next() {
            group.mass = mass;
        }
    }
}

fn share_impacts(
    mut commands: Commands,
    mut contacts: ResMut<Contacts>,
    mut bodies: Members,
    groups: Query<&Joined>,
    joiners: Query<(&Restitution, &Mass), (Without<NeverJoins>, Without<Ghost>)>,
) {
    let Some(contact) = contacts.current else {
        return;
    };
    for hit in contact.pair {
        if let Ok(group) = groups.get(hit) {
            follow(hit, &group.members, &mut bodies);
            contacts.disturbed.extend_from_slice(&group.members);
        }
    }

    if contact.kind == Kind::Bodies
        && let Ok([a, b]) = joiners.get_many(contact.pair)
        && a.0.0 * b.0.0 == 0.0
        && Mass::pushable(Some(a.1)).and(Mass::pushable(Some(b.1))).is_some()
    {
        let [a, b] = contact
            .pair
            .map(|hit| groups.get(hit).map_or(Arc::from([hit]), |group| group.members.clone()));
        let members: Arc<[Entity]> = a.iter().chain(b.iter()).copied().collect();
        let mass = move_as_one(&members, &mut bodies);
        contact.pair.into_iter().for_each(|hit| follow(hit, &members, &mut bodies));
        for &member in members.iter() {
            commands.entity(member).try_insert(Joined { members: members.clone(), mass });
        }
    }
}

/// Gives the members the velocity of the one that was hit, and hems them in as it is.
fn follow(hit: Entity, members: &[Entity], bodies: &mut Members) {
    let Ok((&velocity, _, &Path { strain, .. })) = bodies.get(hit) else {
        return;
    };
    let mut each = bodies.iter_many_mut(members);
    while let Some((mut own, _, mut path)) = each.fetch_next() {
        *own = velocity;
        path.strain.take_on(strain);
    }
}

/// Gives the members the velocity of their centre of mass, and returns their mass.
fn move_as_one(members: &[Entity], bodies: &mut Members) -> f32 {
    let (mut momentum, mut total) = (DVec2::ZERO, 0.0);
    for (velocity, mass, _) in bodies.iter_many(members) {
        momentum += velocity.as_dvec2() * f64::from(mass.0);
        total += f64::from(mass.0);
    }
    let mut each = bodies.iter_many_mut(members);
    while let Some((mut velocity, ..)) = each.fetch_next() {
        velocity.0 = (momentum / total).as_vec2();
    }
    total as f32
}
