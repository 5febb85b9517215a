#![doc = include_str!("../../docs/testing.md")]

mod check;
#[cfg(feature = "online")]
mod check_online;
mod fidget;
mod frame;
mod log;
mod near;
mod setup;

use std::{any::type_name, path::Path};

use bevy::{
    ecs::system::RunSystemOnce,
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput, NativeKey},
    },
    prelude::*,
};

pub use self::{
    check::check,
    near::{Near, assert_near},
};
use crate::{
    game::{Ball, Paddle, Score, Scored},
    physics::{Entered, Impact, Position, Side, Velocity},
    plugin::{PhysicsPlugin, PongPlugin},
    props::StagesPlugin,
    replay::{Playback, Replay, ReplayPlugin},
    state::{SaveApp, Snapshot, SpawnOrder, run_startup},
    twists::TwistsPlugin,
};

/// `PongPlugin` with a keyboard and no window, twists or stages. Add your own plugins and resources, then use it.
pub fn pong_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, InputPlugin, PongPlugin));
    keep_logs(&mut app);
    app
}

/// A [`pong_app`] with the twists, the stages and replays: all that the game's own files need.
pub fn replay_app() -> App {
    let mut app = pong_app();
    app.add_plugins((TwistsPlugin, StagesPlugin, ReplayPlugin));
    app
}

/// The physics alone, in an arena with no walls.
pub fn physics_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, PhysicsPlugin));
    keep_logs(&mut app);
    app
}

fn keep_logs(app: &mut App) {
    log::keep::<Impact>(app);
    log::keep::<Entered>(app);
    log::keep::<Scored>(app);
}

/// Drives and reads an `App` that has [`PhysicsPlugin`] or [`PongPlugin`].
///
/// The first call to any of these starts the app, and so its first match. Whatever is asked for and
/// missing is a panic that points at your test and says what happened.
pub trait TestApp {
    /// Runs the startup schedules if they have not run, and no tick.
    fn start(&mut self) -> &mut World;

    /// Runs exactly this many ticks, one to a frame, as fast as it can, whatever the game's speed.
    #[track_caller]
    fn run_ticks(&mut self, ticks: u32);

    /// Runs a tick at a time until `done` says so, and returns how many that took. It panics if
    /// `most_ticks` are not enough.
    #[track_caller]
    fn run_until(&mut self, most_ticks: u32, mut done: impl FnMut(&mut Self) -> bool) -> u32 {
        for taken in 1..=most_ticks {
            self.run_ticks(1);
            if done(self) {
                return taken;
            }
        }
        panic!("it had still not happened after {most_ticks} ticks")
    }

    /// Runs one system, once, and nothing else.
    #[track_caller]
    fn run_system<M>(&mut self, system: impl IntoSystem<(), (), M>) {
        if let Err(error) = as_described(self.start()).run_system_once(system) {
            panic!("the system could not run: {error}");
        }
    }

    /// Presses a key from the next tick on.
    #[track_caller]
    fn hold_key(&mut self, key: KeyCode) {
        send_key(self.start(), key, ButtonState::Pressed);
    }

    /// Lets a key go from the next tick on.
    #[track_caller]
    fn release_key(&mut self, key: KeyCode) {
        send_key(self.start(), key, ButtonState::Released);
    }

    /// The impacts since the last call, in order.
    #[track_caller]
    fn take_impacts(&mut self) -> Vec<Impact> {
        log::take(self.start())
    }

    /// The entries into sensors since the last call, in order.
    #[track_caller]
    fn take_entries(&mut self) -> Vec<Entered> {
        log::take(self.start())
    }

    /// The points since the last call, in order.
    #[track_caller]
    fn take_points(&mut self) -> Vec<Scored> {
        log::take(self.start())
    }

    /// The whole state of the simulation.
    fn snapshot(&mut self) -> Snapshot {
        Snapshot::take(self.start())
    }

    /// Goes back, or forward, to a snapshot from this app or another.
    #[track_caller]
    fn restore(&mut self, snapshot: &Snapshot) {
        let world = self.start();
        log::flush::<Impact>(world);
        log::flush::<Entered>(world);
        log::flush::<Scored>(world);
        if let Err(error) = snapshot.restore(world) {
            panic!("{error}");
        }
    }

    /// Opens a replay and goes to the moment after a tick. From there the paddles steer as they were
    /// recorded, and all else is up to the game as it is now.
    #[track_caller]
    fn replay_to(&mut self, path: impl AsRef<Path>, tick: u32);

    /// Spawns an entity.
    #[track_caller]
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.start().spawn(bundle).id()
    }

    /// Despawns an entity.
    #[track_caller]
    fn despawn(&mut self, entity: Entity) {
        living(self.start(), entity).despawn();
    }

    /// Adds components to an entity, or replaces them.
    #[track_caller]
    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        living(self.start(), entity).insert(bundle);
    }

    /// Takes components off an entity.
    #[track_caller]
    fn remove<B: Bundle>(&mut self, entity: Entity) {
        living(self.start(), entity).remove::<B>();
    }

    /// An entity's component.
    #[track_caller]
    fn get<C: Component>(&mut self, entity: Entity) -> &C {
        match living(self.start(), entity).into_borrow() {
            Some(component) => component,
            None => panic!("{entity} has no {}", type_name::<C>()),
        }
    }

    /// A resource.
    #[track_caller]
    fn resource<R: Resource>(&mut self) -> &R {
        match self.start().get_resource() {
            Some(resource) => resource,
            None => panic!("the app has no {}; is its plugin missing?", type_name::<R>()),
        }
    }

    /// An entity's [`Position`].
    #[track_caller]
    fn position(&mut self, entity: Entity) -> Vec2 {
        self.get::<Position>(entity).0
    }

    /// An entity's [`Velocity`].
    #[track_caller]
    fn velocity(&mut self, entity: Entity) -> Vec2 {
        self.get::<Velocity>(entity).0
    }

    /// The [`Score`].
    #[track_caller]
    fn score(&mut self) -> Score {
        *self.resource()
    }

    /// Every entity that has a component. Bodies come in the order that they were spawned.
    #[track_caller]
    fn entities_with<C: Component>(&mut self) -> Vec<Entity> {
        let world = as_described(self.start());
        let mut query = world.query_filtered::<(Option<&SpawnOrder>, Entity), With<C>>();
        let mut found: Vec<_> = query.iter(world).collect();
        found.sort();
        found.into_iter().map(|(_, entity)| entity).collect()
    }

    /// The oldest ball.
    #[track_caller]
    fn ball(&mut self) -> Entity {
        *self.entities_with::<Ball>().first().expect("there is no ball")
    }

    /// The oldest paddle on a side.
    #[track_caller]
    fn paddle(&mut self, side: Side) -> Entity {
        let mut paddles = self.entities_with::<Paddle>().into_iter();
        match paddles.find(|&paddle| self.get::<Paddle>(paddle).side == side) {
            Some(paddle) => paddle,
            None => panic!("there is no paddle on the side {side}"),
        }
    }
}

#[derive(Resource)]
struct Started;

impl TestApp for App {
    fn start(&mut self) -> &mut World {
        if !self.world().contains_resource::<Started>() {
            self.insert_resource(Started).leave_unsaved::<Started>();
            keep_logs(self);
            setup::watch(self);
            frame::plugin(self);
            run_startup(self);
        }
        self.world_mut()
    }

    fn run_ticks(&mut self, ticks: u32) {
        as_described(self.start());
        frame::run_frames(self, ticks);
    }

    fn replay_to(&mut self, path: impl AsRef<Path>, tick: u32) {
        assert!(
            self.is_plugin_added::<ReplayPlugin>(),
            "replays need ReplayPlugin, which `replay_app` adds"
        );
        let (world, name) = (self.start(), path.as_ref().display());
        let span = Replay::open(&path).and_then(|replay| {
            let span = replay.ticks();
            Playback::start(world, replay)?;
            Playback::seek(world, tick).map(|()| span)
        });
        match span {
            Ok(span) => {
                assert!(span.contains(&tick), "{name} has the ticks {span:?}, and not {tick}")
            }
            Err(error) => panic!("{name}: {error}"),
        }
        world.resource_mut::<Playback>().follows_snapshots = false;
        // Those on the way there are not the test's.
        _ = (self.take_impacts(), self.take_entries(), self.take_points());
    }
}

/// The world, once it is known that its match is the one that the test has described.
#[track_caller]
fn as_described(world: &mut World) -> &mut World {
    setup::assert_applied(world);
    world
}

#[track_caller]
fn living(world: &mut World, entity: Entity) -> EntityWorldMut<'_> {
    match world.get_entity_mut(entity) {
        Ok(entity) => entity,
        Err(_) => panic!(
            "{entity} has been despawned, or is from another app. A new match despawns the last \
             one's paddles and balls"
        ),
    }
}

#[track_caller]
fn send_key(world: &mut World, key_code: KeyCode, state: ButtonState) {
    let sent = world.write_message(KeyboardInput {
        key_code,
        logical_key: Key::Unidentified(NativeKey::Unidentified),
        state,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    });
    assert!(sent.is_some(), "keys need Bevy's InputPlugin, which `pong_app` adds");
}
