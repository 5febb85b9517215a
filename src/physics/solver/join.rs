//! Bodies that meet with a restitution of 0 stick together.
//!
//! They stay separate entities, with their own boxes and masses. What they share is a velocity:
//! [`collision`](crate::physics::collision) gives the one that is hit the mass of them all, and the systems
//! here hand its new velocity to the rest.

use std::sync::Arc;

use bevy::{ecs::entity::MapEntities, math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Contacts, Kind, Path};
use crate::physics::{Ghost, Mass, Restitution, Velocity};

/// On each body of a group that moves as one.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Debug)]
#[reflect(opaque, Component, Debug)]
#[component(map_entities, clone_behavior = Ignore)]
#[serde(from = "(Vec<Entity>, f32)", into = "(Vec<Entity>, f32)")]
pub struct Joined {
    members: Arc<[Entity]>,
    mass: f32,
}

impl From<(Vec<Entity>, f32)> for Joined {
    fn from((members, mass): (Vec<Entity>, f32)) -> Self {
        Self { members: members.into(), mass }
    }
}

impl From<Joined> for (Vec<Entity>, f32) {
    fn from(group: Joined) -> Self {
        (group.members.to_vec(), group.mass)
    }
}

impl MapEntities for Joined {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        self.members = self.members.iter().map(|&member| mapper.get_mapped(member)).collect();
    }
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
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug, Default)]
#[reflect(Component)]
pub struct NeverJoins;

type Members<'w, 's> =
    Query<'w, 's, (&'static mut Velocity, &'static Mass, &'static mut Path), Without<Ghost>>;

/// A force on one member moves them all. This also catches members that have changed or gone.
pub(crate) fn share_forces(mut groups: Populated<(Entity, &mut Joined)>, mut bodies: Members) {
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

pub(crate) fn share_impacts(
    mut commands: Commands,
    mut contacts: ResMut<Contacts>,
    mut bodies: Members,
    groups: Query<&Joined>,
    joiners: Query<(&Restitution, &Mass), (Without<NeverJoins>, Without<Ghost>)>,
) {
    let Some(contact) = contacts.current().copied() else {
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
