//! The list of the components and resources that are the simulation's state.

use std::{any::TypeId, ops::RangeInclusive};

use bevy::{
    ecs::component::{ComponentId, RequiredComponentsError},
    prelude::*,
};

use super::{
    SpawnOrder,
    limits::{Breach, Limit},
    part::{Codec, Part, Saved},
    spawn_order::Identity,
};

/// Puts your own components and resources into every [`Snapshot`](super::Snapshot).
///
/// They have to be `Clone`, `Serialize` and `Deserialize`. Mark a field that names another entity
/// of the simulation with Bevy's `#[entities]`; a resource also needs `#[derive(MapEntities)]` and
/// `#[component(map_entities)]` for that. A `name` stands for the type in every app and every build,
/// and no two types may share one.
///
/// ```
/// use bevy::prelude::*;
/// use pong::{prelude::*, testing::*};
///
/// #[derive(Component, Clone, serde::Serialize, serde::Deserialize)]
/// struct Health(u8);
///
/// let mut app = pong_app();
/// app.save_component::<Health>("health");
///
/// let brick = app.spawn(Health(3));
/// let before = app.snapshot();
/// app.insert(brick, Health(2));
/// app.restore(&before);
/// assert_eq!(app.get::<Health>(brick).0, 3);
/// ```
pub trait SaveApp {
    /// Saves a component, and every entity that has it. Call this before any is spawned.
    fn save_component<C: Saved>(&mut self, name: &'static str) -> &mut Self;

    /// Saves a resource.
    fn save_resource<R: Saved + Resource>(&mut self, name: &'static str) -> &mut Self;

    /// Says that a component or resource is not state, so that [`unsaved`] does not list it.
    fn leave_unsaved<T: Component>(&mut self) -> &mut Self;

    /// Refuses a replay in which there are ever more or fewer of a saved type than `count`, or one that is
    /// not sane. A replay may come from anyone, so use this for what would make your systems panic or crawl.
    fn limit_saved<T: Saved>(
        &mut self,
        count: RangeInclusive<usize>,
        is_sane: fn(&T) -> bool,
    ) -> &mut Self;
}

impl SaveApp for App {
    #[track_caller]
    fn save_component<C: Saved>(&mut self, name: &'static str) -> &mut Self {
        let required = self.try_register_required_components::<C, SpawnOrder>();
        assert!(
            !matches!(required, Err(RequiredComponentsError::ArchetypeExists(_))),
            "call `save_component` for `{name}` before any entity has it",
        );
        let id = self.world_mut().register_component::<C>();
        let registry = Registry::of(self);
        registry.add(Codec { turn: registry.codecs.len() + 1, ..Codec::component::<C>(name, id) });
        self
    }

    #[track_caller]
    fn save_resource<R: Saved + Resource>(&mut self, name: &'static str) -> &mut Self {
        let id = self.world_mut().register_component::<R>();
        Registry::of(self).add(Codec::resource::<R>(name, id));
        self
    }

    fn leave_unsaved<T: Component>(&mut self) -> &mut Self {
        Registry::of(self).left_out.push(TypeId::of::<T>());
        self
    }

    fn limit_saved<T: Saved>(
        &mut self,
        count: RangeInclusive<usize>,
        is_sane: fn(&T) -> bool,
    ) -> &mut Self {
        Registry::of(self).limits.push(Limit::new(count, is_sane));
        self
    }
}

/// Saves a component on the entities that are saved anyway, and brings no others in.
#[track_caller]
pub(crate) fn save_where_found<C: Saved>(app: &mut App, name: &'static str) {
    let id = app.world_mut().register_component::<C>();
    Registry::of(app).add(Codec::component::<C>(name, id));
}

/// Keeps a saved type out of replays, and out of what two sides compare online. That is for who steers,
/// so that a replay outlives any computer player, and for what is no part of a match.
pub(crate) fn leave_unrecorded<T: Component>(app: &mut App) {
    let id = app.world_mut().register_component::<T>();
    Registry::of(app).unrecorded.push(id);
}

/// Each limit that a world's plugins have set, with the name that its type is saved as.
pub(crate) fn limits(
    world: &World,
) -> impl Iterator<Item = (&'static str, &dyn Fn(&Part) -> Result<(), Breach>)> {
    let all = world.resource::<Registry>().limits.iter();
    all.filter_map(|limit| Some((name_of(world, limit.of)?, &limit.check as _)))
}

/// The name that a type is saved as, if it is saved.
pub(crate) fn saved_name<T: Saved>(world: &World) -> Option<&'static str> {
    name_of(world, TypeId::of::<T>())
}

fn name_of(world: &World, of: TypeId) -> Option<&'static str> {
    let id = world.components().get_id(of)?;
    let codecs = &world.resource::<Registry>().codecs;
    codecs.iter().find(|codec| codec.id == id).map(|codec| codec.name)
}

/// Bevy's crates whose components and resources a world with no window may know of. A crate of your own
/// may have a name that begins alike.
const BEVY: [&str; 16] = [
    "app",
    "asset",
    "camera",
    "color",
    "diagnostic",
    "ecs",
    "image",
    "input",
    "math",
    "mesh",
    "sprite",
    "state",
    "text",
    "time",
    "transform",
    "window",
];

fn is_bevys(path: &str) -> bool {
    let library = path.split("::").next().and_then(|library| library.strip_prefix("bevy_"));
    library.is_some_and(|library| BEVY.contains(&library))
}

/// The components and resources that a world knows of and a snapshot would miss, by name.
///
/// Bevy's own are not listed, and nor are those given to [`SaveApp::leave_unsaved`]. A world knows
/// of a type once it has been spawned, or a system that uses it has run.
pub fn unsaved(world: &World) -> Vec<String> {
    let registry = world.resource::<Registry>();
    let missed = world.components().iter_registered().filter(|(id, info)| {
        registry.codecs.iter().all(|codec| codec.id != *id)
            && info.type_id().is_none_or(|id| !registry.left_out.contains(&id))
            && !is_bevys(&info.name())
    });
    let mut names: Vec<_> = missed.map(|(_, info)| info.name().shortname().to_string()).collect();
    names.sort();
    names
}

#[derive(Resource)]
pub(super) struct Registry {
    /// By name, so that a snapshot does not depend on the order of plugins.
    pub codecs: Vec<Codec>,
    left_out: Vec<TypeId>,
    pub unrecorded: Vec<ComponentId>,
    limits: Vec<Limit>,
    pub entities: QueryState<(&'static SpawnOrder, &'static Identity, EntityRef<'static>)>,
}

impl FromWorld for Registry {
    fn from_world(world: &mut World) -> Self {
        let left_out =
            vec![TypeId::of::<Self>(), TypeId::of::<SpawnOrder>(), TypeId::of::<Identity>()];
        Self {
            codecs: Vec::new(),
            left_out,
            unrecorded: Vec::new(),
            limits: Vec::new(),
            entities: world.query(),
        }
    }
}

impl Registry {
    fn of(app: &mut App) -> &mut Self {
        app.world_mut().get_resource_or_init::<Self>().into_inner()
    }

    pub fn find(&self, name: &str) -> Result<usize, usize> {
        self.codecs.binary_search_by(|codec| codec.name.cmp(name))
    }

    #[track_caller]
    fn add(&mut self, codec: Codec) {
        match self.find(codec.name) {
            Ok(place) => assert!(
                self.codecs[place].id == codec.id,
                "another type is already saved as `{}`; choose another name",
                codec.name
            ),
            Err(place) => self.codecs.insert(place, codec),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_crate_whose_name_only_begins_like_bevys_is_not_bevys() {
        assert!(super::is_bevys("bevy_time::time::Time<()>"));
        assert!(
            !super::is_bevys("bevy_timer_pong::Fuse") && !super::is_bevys("pong::bevy_app::Ball")
        );
    }
}
