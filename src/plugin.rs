//! Every system of a tick, by name, in order. The five in capitals are the game.
//!
//! ```text
//! FixedUpdate  count_tick
//!              steer_by_computer         and your controllers
//!              serve
//!              INPUT                     game/input.rs
//!              apply_gravity             and your forces
//!              find_contacts
//!              run_passes                one for each contact, in the order that they happen
//!     Pass         MOVEMENT              physics/movement.rs: of those two bodies
//!                  COLLISION             physics/collision.rs
//!                  WALL_BOUNCE           physics/wall_bounce.rs
//!                  return_balls          the paddle's aim and speed-up
//!                  note_obstacles        so that breaking bricks is not taken for a stall
//!                  trigger_observers     and then your responses
//!                  find_next_contact
//!              MOVEMENT                  of every body, to the end of the tick
//!              carry_waiting_balls       for a serve off a paddle
//!              keep_stats
//!              SCORING                   game/scoring.rs
//!              serve_stalled_balls
//! ```
//!
//! [`TwistsPlugin`] and [`StagesPlugin`], further down, add forces, responses and a few systems after
//! scoring. Replays and the lab add their own, from their folders.
//!
//! Bevy stops to apply commands between two systems that are in order. Where the second does not need
//! the first's, `ignore_deferred` saves that stop.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

use crate::{
    controls::{self, steer_by_computer},
    game::{
        self, MatchStarted, PongSystems, any_ball_is_out, carry_waiting_balls, input, keep_stats,
        note_obstacles,
        props::{self, Stage, apply_drag, apply_wind, chip_bricks, deliver_cargo, pull_into_wells},
        return_balls, scoring, serve, serve_stalled_balls,
        twists::{
            self, Twist, TwistList, Twists, add_extra_balls, bend_flights, collect_pickups,
            expire_effects, offer_pickups, put_curve_on, resize_paddles, spend_shields,
        },
    },
    physics::{
        self, Pass, PassSystems, PhysicsSystems, apply_gravity, collision, find_contacts,
        find_next_contact, has_contact, movement, run_passes, trigger_observers, wall_bounce,
    },
    state::{self, SaveApp, TickCount, TickSystems, Warnings, count_tick},
};

/// A plain match, with no window. It includes [`PhysicsPlugin`].
///
/// Keys steer if the app also has Bevy's `InputPlugin`, which this never adds.
///
/// ```
/// use bevy::prelude::*;
/// use pong::prelude::*;
///
/// let mut app = App::new();
/// app.add_plugins((MinimalPlugins, PongPlugin)).update();
/// assert_eq!(app.world_mut().query::<&Paddle>().iter(app.world()).count(), 2);
/// ```
pub struct PongPlugin;

impl Plugin for PongPlugin {
    fn build(&self, app: &mut App) {
        use PongSystems::*;

        if !app.is_plugin_added::<PhysicsPlugin>() {
            app.add_plugins(PhysicsPlugin);
        }
        app.add_plugins((game::plugin, controls::plugin))
            .configure_sets(
                FixedUpdate,
                (Controls, Serve, Input, PhysicsSystems::Forces, PhysicsSystems::Passes, Scoring)
                    .chain()
                    .after(count_tick)
                    .in_set(TickSystems),
            )
            .configure_sets(
                FixedUpdate,
                (Input.before(apply_gravity), Seldom.run_if(is_an_eighth_tick)),
            )
            .add_systems(
                FixedUpdate,
                (
                    // It has other paddles than any controller of yours, so their order does not matter.
                    steer_by_computer.in_set(Controls).ambiguous_with(Controls),
                    serve.in_set(Serve),
                    input.in_set(Input),
                    carry_waiting_balls.after(movement).in_set(PhysicsSystems::Passes),
                    (
                        keep_stats,
                        scoring.run_if(any_ball_is_out),
                        serve_stalled_balls.in_set(Seldom),
                    )
                        .chain_ignore_deferred()
                        .in_set(Scoring),
                ),
            )
            .add_systems(Pass, (return_balls, note_obstacles).chain().in_set(PassSystems::Rules))
            .leave_unsaved::<PlaysStages>()
            .add_observer(warn_of_missing_plugins);
    }
}

/// Moves and collides every entity that has a `Collider`, 120 times a second.
///
/// ```
/// use bevy::prelude::*;
/// use pong::{prelude::*, testing::*};
///
/// let mut app = physics_app();
/// let block = (Collider::new(20.0, 20.0), Mass(1.0));
/// let struck = app.spawn(block);
/// app.spawn((block, Position(vec2(-100.0, 0.0)), Velocity(vec2(500.0, 0.0))));
/// app.run_ticks(30);
/// assert_eq!(app.velocity(struck), vec2(500.0, 0.0));
/// ```
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        use {PassSystems::*, PhysicsSystems::*};

        app.add_plugins((state::plugin, physics::plugin));
        app.edit_schedule(FixedUpdate, |tick| {
            tick.set_executor(SingleThreadedExecutor::new())
                .configure_sets((Forces, Passes).chain().after(count_tick).in_set(TickSystems))
                .add_systems((
                    count_tick.in_set(TickSystems),
                    apply_gravity.before(Forces).in_set(TickSystems),
                    (find_contacts, run_passes.run_if(has_contact), movement)
                        .chain()
                        .in_set(Passes),
                ));
        });
        app.edit_schedule(Pass, |pass| {
            pass.set_executor(SingleThreadedExecutor::new())
                .configure_sets((Resolve, Rules, Responses, FindContacts).chain())
                .add_systems((
                    (movement, collision, wall_bounce).chain().in_set(Resolve),
                    trigger_observers.after(Rules).before(Responses),
                    find_next_contact.in_set(FindContacts),
                ));
        });
    }
}

/// Plays the [`Twists`] that are chosen. Add it after [`PongPlugin`].
///
/// ```
/// use pong::{prelude::*, testing::*, twists::Bumper};
///
/// let mut app = pong_app();
/// app.add_plugins(TwistsPlugin).insert_resource(Twists([Twist::Bumpers].into()));
/// assert_eq!(app.entities_with::<Bumper>().len(), 4);
/// ```
pub struct TwistsPlugin;

impl Plugin for TwistsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(twists::plugin)
            .add_systems(
                FixedUpdate,
                bend_flights
                    .after(apply_gravity)
                    .before(PhysicsSystems::Forces)
                    .in_set(TickSystems),
            )
            .add_systems(
                FixedUpdate,
                (
                    (
                        add_extra_balls.run_if(Twist::Multiball.every(6)),
                        offer_pickups.run_if(Twist::PowerUps.every(5)),
                    )
                        .chain_ignore_deferred()
                        .in_set(Seldom),
                    expire_effects,
                    resize_paddles,
                )
                    .chain_ignore_deferred()
                    .after_ignore_deferred(serve_stalled_balls)
                    .in_set(PongSystems::Scoring),
            )
            .add_systems(
                Pass,
                (
                    put_curve_on.after(note_obstacles).in_set(PassSystems::Rules),
                    collect_pickups.after(trigger_observers).before(PassSystems::Responses),
                    spend_shields.in_set(PassSystems::Responses),
                ),
            );
    }
}

/// Spawns the [`Stage`] as each match starts, and plays its props. Add it after [`TwistsPlugin`].
///
/// ```
/// use pong::{prelude::*, props::Brick, testing::*};
///
/// let mut app = pong_app();
/// app.add_plugins((TwistsPlugin, StagesPlugin));
/// let text = "[[body]]\nposition = [200, 0]\nbrick = 1\ncopies = [2, 3]";
/// pong::stages::parse(text).unwrap().start(app.start());
/// assert_eq!(app.entities_with::<Brick>().len(), 6);
/// ```
pub struct StagesPlugin;

impl Plugin for StagesPlugin {
    fn build(&self, app: &mut App) {
        let forces = (pull_into_wells, apply_wind, apply_drag).chain().in_set(TickSystems);
        app.add_plugins(props::plugin)
            .init_resource::<PlaysStages>()
            .add_systems(
                FixedUpdate,
                (
                    forces.after(apply_gravity).after(bend_flights).before(PhysicsSystems::Forces),
                    deliver_cargo
                        .after_ignore_deferred(serve_stalled_balls)
                        .after_ignore_deferred(resize_paddles)
                        .in_set(PongSystems::Scoring),
                ),
            )
            .add_systems(
                Pass,
                chip_bricks
                    .after(trigger_observers)
                    .after(collect_pickups)
                    .before(PassSystems::Responses),
            );
    }
}

/// The systems that only wait for seconds to go by, and so need not look in every tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Seldom;

fn is_an_eighth_tick(now: Res<TickCount>) -> bool {
    now.0.is_multiple_of(8)
}

#[derive(Resource, Default)]
struct PlaysStages;

fn warn_of_missing_plugins(
    _: On<MatchStarted>,
    (twists, known): (Res<Twists>, Res<TwistList>),
    (stage, plays_stages): (Res<Stage>, Option<Res<PlaysStages>>),
    mut warnings: ResMut<Warnings>,
) {
    if let Some(twist) = known.first_missing(&twists) {
        warnings.once(
            twist.name(),
            "is in Twists, but no plugin has added it. The built-in ones need TwistsPlugin",
        );
    }
    if !stage.props.is_empty() && plays_stages.is_none() {
        warnings.once("Stage", "has props in it, but they need StagesPlugin. Add that");
    }
}
