//! Putting a world back as a snapshot has it.

use std::collections::BTreeSet;

use bevy::{ecs::entity::EntityHashSet, prelude::*};

use super::{
    Snapshot, SpawnOrder,
    part::{Part, Targets, Values},
    registry::Registry,
    step::clear_tick_messages,
};

/// Triggered once a snapshot has been restored.
#[derive(Event, Clone, Copy, Debug)]
pub struct Restored;

/// Why a snapshot could not be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    /// The app lacks a plugin, or a call to [`SaveApp`](super::SaveApp). Nothing was changed.
    #[error("the snapshot holds {0:?}, which this app does not save; add the plugin that does")]
    Unknown(String),
    /// A serialised snapshot is not as this version would write it. Nothing was changed.
    #[error(
        "the snapshot's {0:?} is damaged, is from another version, or uses `serde` in a way that needs field names"
    )]
    Damaged(String),
    /// The world is left part restored.
    #[error("a hook or an observer keeps undoing what the restore spawns, inserts or removes")]
    Contested,
}

/// Hooks and observers may answer a restore with changes of their own, which the next round undoes.
const MAX_ROUNDS: usize = 8;

impl Snapshot {
    /// Puts the simulation back, so that it goes on bit for bit as it did from here.
    ///
    /// Whatever still exists keeps its `Entity` and its other components. What has gone is spawned
    /// again, with its saved components and those that they require.
    pub fn restore(&self, world: &mut World) -> Result<(), RestoreError> {
        let (present, rows) = Self::take_with_entities(world);
        let is_home = self.source.world == present.source.world;
        let outsiders = if is_home { self.source.outsiders.clone() } else { Vec::new() };
        let mut targets = Targets { rows, outsiders };

        let registry = world.resource::<Registry>();
        let values = if self.has_the_shape_of(&present) {
            // What has not changed is not touched, and so does not look changed.
            let changed = self.parts.iter().zip(&present.parts).filter(|(then, now)| then != now);
            self.decode(changed.map(|(then, _)| then), registry)?
        } else {
            let values = self.decode(self.parts.iter(), registry)?;
            targets.rows = self.survivors(&present, &targets.rows, registry);
            let settled = (0..MAX_ROUNDS).any(|_| !self.reshape(world, &mut targets, &values));
            settled.then_some(values).ok_or(RestoreError::Contested)?
        };
        values.into_iter().for_each(|values| values.write(world, &targets));

        clear_tick_messages(world);
        world.trigger(Restored);
        world.flush();
        Ok(())
    }

    /// Whether both have the same entities with the same components.
    fn has_the_shape_of(&self, other: &Self) -> bool {
        let same = |(a, b): (&Part, &Part)| a.name == b.name && a.rows == b.rows;
        self.orders == other.orders
            && self.source.identities == other.source.identities
            && self.source.outsiders == other.source.outsiders
            && self.parts.len() == other.parts.len()
            && self.parts.iter().zip(&other.parts).all(same)
    }

    fn decode<'a>(
        &self,
        parts: impl Iterator<Item = &'a Part>,
        registry: &Registry,
    ) -> Result<Vec<Box<dyn Values>>, RestoreError> {
        if !self.orders.is_sorted_by(|a, b| a < b) {
            return Err(RestoreError::Damaged("spawn_order".into()));
        }
        let mut decoded = Vec::new();
        for part in parts {
            let codec = match registry.find(&part.name) {
                Ok(place) => &registry.codecs[place],
                Err(_) if part.rows.is_empty() => continue,
                Err(_) => return Err(RestoreError::Unknown(part.name.to_string())),
            };
            let rows = if codec.is_resource { 1 } else { self.orders.len() };
            let rows_are_sound = part.rows.is_sorted_by(|a, b| a < b)
                && part.rows.last().is_none_or(|&last| (last as usize) < rows);
            let values = (codec.decode)(part).ok().filter(|_| rows_are_sound);
            let values = values.ok_or_else(|| RestoreError::Damaged(part.name.to_string()))?;
            decoded.push((codec.turn, values));
        }
        decoded.sort_by_key(|&(turn, _)| turn);
        Ok(decoded.into_iter().map(|(_, values)| values).collect())
    }

    /// For each row, the entity that is still the same thing, or else a placeholder.
    ///
    /// Between worlds with a common past, that is known. Otherwise it is one with the same number
    /// that has only gained components or only lost them, so that a fresh app keeps its own pieces.
    fn survivors(&self, present: &Self, entities: &[Entity], registry: &Registry) -> Vec<Entity> {
        let namesakes: Vec<_> =
            self.orders.iter().map(|order| present.orders.binary_search(order).ok()).collect();
        let is_identical = |row: usize, now: usize| {
            self.source.identities.get(row) == Some(&present.source.identities[now])
        };
        let is_related = self.source.world == present.source.world
            || namesakes
                .iter()
                .enumerate()
                .any(|(row, now)| now.is_some_and(|now| is_identical(row, now)));
        let components = (!is_related)
            .then(|| [self, present].map(|snapshot| snapshot.components(registry, self)));

        let survivor = |(row, now): (usize, Option<usize>)| {
            now.filter(|&now| match &components {
                None => is_identical(row, now),
                Some([a, b]) => a[row].is_subset(&b[now]) || a[row].is_superset(&b[now]),
            })
        };
        let rows = namesakes.into_iter().enumerate().map(survivor);
        rows.map(|now| now.map_or(Entity::PLACEHOLDER, |now| entities[now])).collect()
    }

    /// Each row's components, as places in the registry. Only the types that `known` has a part for
    /// count, since a replay's snapshots leave some out.
    fn components(&self, registry: &Registry, known: &Self) -> Vec<BTreeSet<usize>> {
        let mut rows = vec![BTreeSet::new(); self.orders.len()];
        for part in &self.parts {
            if let Ok(place) = registry.find(&part.name)
                && !registry.codecs[place].is_resource
                && known.parts.iter().any(|other| other.name == part.name)
            {
                part.rows.iter().for_each(|&row| _ = rows[row as usize].insert(place));
            }
        }
        rows
    }

    /// Despawns, spawns, inserts and removes. Says whether any of that was needed.
    fn reshape(&self, world: &mut World, targets: &mut Targets, all: &[Box<dyn Values>]) -> bool {
        let wanted: EntityHashSet = targets.rows.iter().copied().collect();
        let strays: Vec<Entity> = world.resource_scope(|world, mut registry: Mut<Registry>| {
            let present = registry.entities.iter(world).map(|(.., entity)| entity.id());
            present.filter(|entity| !wanted.contains(entity)).collect()
        });
        let mut changed = !strays.is_empty();
        // A child may have gone with its parent.
        strays.into_iter().for_each(|stray| _ = world.try_despawn(stray));

        for (target, &order) in targets.rows.iter_mut().zip(&self.orders) {
            if world.get::<SpawnOrder>(*target).is_none() {
                // On spawn, a hook gives the `SpawnOrder` a new number. The `insert` puts the saved one back.
                (*target, changed) = (world.spawn(order).insert(order).id(), true);
            }
        }
        for (&target, &identity) in targets.rows.iter().zip(&self.source.identities) {
            world.get_mut(target).into_iter().for_each(|mut own| *own = identity);
        }
        all.iter().fold(changed, |changed, values| values.reshape(world, targets) | changed)
    }
}
