//! The whole of the simulation at one moment.

use std::hash::Hasher;

use bevy::{ecs::world::WorldId, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    SpawnOrder,
    part::{Codec, Part, Rows},
    registry::Registry,
    spawn_order::Identity,
};

/// All of the simulation between two ticks, and none of the presentation.
///
/// It holds each entity that has a [`SpawnOrder`], with the components and resources given to
/// [`SaveApp`](super::SaveApp). Its state names no `Entity`, so it can be restored in another app, and
/// serialised for another process that runs the same version of the game.
///
/// ```
/// use pong::{prelude::*, testing::*};
///
/// let mut app = pong_app();
/// let start = Snapshot::take(app.start());
/// app.run_ticks(200);
/// let first_time = Snapshot::take(app.start());
///
/// start.restore(app.start())?;
/// app.run_ticks(200);
/// assert_eq!(Snapshot::take(app.start()), first_time);
/// # Ok::<(), pong::state::RestoreError>(())
/// ```
#[derive(Serialize, Deserialize, Clone)]
pub struct Snapshot {
    /// Each row's entity, in rising order.
    pub(crate) orders: Vec<SpawnOrder>,
    /// By name.
    pub(crate) parts: Vec<Part>,
    #[serde(skip)]
    pub(super) source: Source,
}

/// What a snapshot knows of the world that it was taken in. It is not state.
#[derive(Clone, Default)]
pub(super) struct Source {
    pub world: Option<WorldId>,
    /// By row.
    pub identities: Vec<Identity>,
    pub outsiders: Vec<Entity>,
}

impl Snapshot {
    /// Copies the state of a world that has `PhysicsPlugin` or `PongPlugin`.
    pub fn take(world: &mut World) -> Self {
        Self::take_with_entities(world).0
    }

    /// As much of a world's state as a replay holds.
    pub(crate) fn recordable(world: &mut World) -> Self {
        let (Self { orders, parts, .. }, _) =
            Self::take_only(world, |registry, codec| !registry.unrecorded.contains(&codec.id));
        Self::from_parts(orders, parts)
    }

    /// One that is from no world in particular.
    pub(crate) fn from_parts(orders: Vec<SpawnOrder>, parts: Vec<Part>) -> Self {
        Self { orders, parts, source: default() }
    }

    /// Also gives each row's entity.
    pub(crate) fn take_with_entities(world: &mut World) -> (Self, Vec<Entity>) {
        Self::take_only(world, |_, _| true)
    }

    fn take_only(world: &mut World, wants: fn(&Registry, &Codec) -> bool) -> (Self, Vec<Entity>) {
        world.resource_scope(|world, mut registry: Mut<Registry>| {
            let mut found: Vec<_> = registry.entities.iter(world).collect();
            found.sort_unstable_by_key(|&(order, ..)| order);
            let (orders, identities, entities): (Vec<SpawnOrder>, Vec<Identity>, Vec<EntityRef>) =
                found
                    .into_iter()
                    .map(|(&order, &identity, entity)| (order, identity, entity))
                    .collect();

            let mut rows = Rows::new(&entities);
            let codecs = registry.codecs.iter().filter(|codec| wants(&registry, codec));
            let mut parts = Vec::with_capacity(registry.codecs.len());
            parts.extend(codecs.map(|codec| (codec.encode)(codec, world, &mut rows)));
            let source = Source { world: Some(world.id()), identities, outsiders: rows.outsiders };
            (Self { orders, parts, source }, entities.iter().map(EntityRef::id).collect())
        })
    }

    /// The same number for equal snapshots, on every platform.
    pub fn hash(&self) -> u64 {
        let parts: Vec<_> = self.filled_parts().collect();
        let bytes = postcard::to_vec(&(&self.orders, parts)).expect("lists always encode");
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&bytes);
        hasher.finish()
    }

    /// The names of the components and resources in which two snapshots differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        let only_in = |one: &'a Self, other: &'a Self| {
            one.filled_parts().filter(|part| !other.parts.contains(part)).map(|part| &*part.name)
        };
        let entities = (self.orders != other.orders).then_some("spawn_order");
        let mut names: Vec<_> =
            only_in(self, other).chain(only_in(other, self)).chain(entities).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// A type that is registered and not in use makes no difference to the state.
    fn filled_parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(|part| !part.rows.is_empty())
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.orders == other.orders && self.filled_parts().eq(other.filled_parts())
    }
}

impl Eq for Snapshot {}

/// The bytes would tell nobody anything. For that there is [`Snapshot::differences`].
impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Snapshot({} entities, hash {:016x})", self.orders.len(), self.hash())
    }
}
