#![doc = include_str!("../docs/testing.md")]

use bevy::{
    app::PluginsState,
    ecs::{message::MessageCursor, system::RunSystemOnce},
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput, NativeKey},
    },
    prelude::*,
    time::TimeUpdateStrategy,
};

use crate::{
    game::{Ball, Paddle, Score, Scored},
    physics::{Impact, PhysicsPlugin, Position, Side, SpawnOrder, Velocity},
    plugin::PongPlugin,
};

/// The whole game with a keyboard and no window. Add your own plugins and resources, then use it.
pub fn pong_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, InputPlugin, PongPlugin));
    app
}

/// The physics alone, in an arena with no walls.
pub fn physics_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, PhysicsPlugin));
    app
}

/// Drives and reads an `App` that has [`PhysicsPlugin`] or [`PongPlugin`].
///
/// The first call to any of these starts the app, and so its first match. As in a test, whatever
/// is asked for and missing is a panic that says what it was.
pub trait TestApp {
    /// Runs the startup schedules if they have not run, and no tick.
    fn start(&mut self) -> &mut World;

    /// Runs exactly this many ticks, one to a frame, as fast as it can.
    fn run_ticks(&mut self, ticks: u32);

    /// Runs one system, once, and nothing else.
    #[track_caller]
    fn run_system<M>(&mut self, system: impl IntoSystem<(), (), M>) {
        if let Err(error) = self.start().run_system_once(system) {
            panic!("the system could not run: {error}");
        }
    }

    /// Presses a key from the next tick on.
    fn hold_key(&mut self, key: KeyCode) {
        send_key(self.start(), key, ButtonState::Pressed);
    }

    /// Lets a key go from the next tick on.
    fn release_key(&mut self, key: KeyCode) {
        send_key(self.start(), key, ButtonState::Released);
    }

    /// The impacts since the last call, in order.
    fn take_impacts(&mut self) -> Vec<Impact> {
        std::mem::take(&mut Log::catch_up(self.start()).into_inner().messages)
    }

    /// The points since the last call, in order.
    fn take_points(&mut self) -> Vec<Scored> {
        std::mem::take(&mut Log::catch_up(self.start()).into_inner().messages)
    }

    /// Spawns an entity.
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.start().spawn(bundle).id()
    }

    /// Adds components to an entity, or replaces them.
    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.start().entity_mut(entity).insert(bundle);
    }

    /// An entity's component.
    #[track_caller]
    fn get<C: Component>(&mut self, entity: Entity) -> &C {
        match self.start().get(entity) {
            Some(component) => component,
            None => panic!("{entity} has no {}", std::any::type_name::<C>()),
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
    fn score(&mut self) -> Score {
        *self.start().resource()
    }

    /// Every entity that has a component. Bodies come in the order that they were spawned.
    fn entities_with<C: Component>(&mut self) -> Vec<Entity> {
        let world = self.start();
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
        let found = paddles.find(|&paddle| self.get::<Paddle>(paddle).side == side);
        found.expect("there is no paddle on that side")
    }
}

impl TestApp for App {
    fn start(&mut self) -> &mut World {
        if self.plugins_state() != PluginsState::Cleaned {
            self.finish();
            self.cleanup();
        }
        // An app's first update starts its clock and so has no time to spend on ticks.
        if self.world().resource::<Time<Real>>().first_update().is_none() {
            self.update();
        }
        self.world_mut()
    }

    fn run_ticks(&mut self, ticks: u32) {
        self.start().insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        for _ in 0..ticks {
            self.update();
            Log::<Impact>::catch_up(self.world_mut());
            Log::<Scored>::catch_up(self.world_mut());
        }
    }
}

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

/// Keeps messages for longer than the two frames that Bevy does.
#[derive(Resource)]
struct Log<M: Message> {
    cursor: MessageCursor<M>,
    messages: Vec<M>,
}

impl<M: Message + Clone> Log<M> {
    fn catch_up(world: &mut World) -> Mut<'_, Self> {
        let log =
            world.get_resource_or_insert_with(|| Self { cursor: default(), messages: Vec::new() });
        let mut cursor = log.cursor.clone();
        let written = world.get_resource::<Messages<M>>();
        let new: Vec<M> = written.map_or(Vec::new(), |all| cursor.read(all).cloned().collect());
        let mut log = world.resource_mut::<Self>();
        log.cursor = cursor;
        log.messages.extend(new);
        log
    }
}
