//! Every system of a tick, by name, in order.
//!
//! ```text
//! FixedUpdate   count_tick
//!               steer_by_computer            and your controllers
//!               serve
//!               INPUT
//!               share_forces                 after your forces
//!               find_contacts
//!               run_passes, for each contact:
//!                   Pass    MOVEMENT         of those two bodies
//!                           turn_crushing_blocks
//!                           COLLISION, WALL_BOUNCE or report_entry
//!                           return_balls, note_obstacles, collect_pickups
//!                           notify_observers, spend_shields and your responses
//!                           share_impacts
//!                           find_contacts
//!               MOVEMENT                     of every body
//!               carry_waiting_balls
//!               keep_stats
//!               SCORING
//!               serve_stalled_balls
//!               add_extra_balls, offer_pickups, expire_effects, resize_paddles
//! ```
//!
//! Bevy stops to apply commands between two systems that are in order. Where the second does not need
//! the first's, `ignore_deferred` saves that stop.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

use crate::{
    controls::{self, steer_by_computer},
    game::{
        self, MatchStarted, PongSystems, carry_waiting_balls, input, keep_stats, note_obstacles,
        return_balls, scoring, serve, serve_stalled_balls,
        twists::{
            self, Twist, Twists, add_extra_balls, any_power_at_work, collect_pickups,
            expire_effects, offer_pickups, resize_paddles, spend_shields,
        },
    },
    physics::{
        self, Pass, PassSystems, PhysicsSystems, collision, find_contacts, has_contact, movement,
        notify_observers, report_entry, run_passes, share_forces, share_impacts,
        turn_crushing_blocks, wall_bounce,
    },
    state::{self, SaveApp, TickSystems, Warnings, count_tick},
};

/// The whole game, with no window. It includes [`PhysicsPlugin`].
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
            .add_systems(
                FixedUpdate,
                (
                    steer_by_computer.in_set(Controls),
                    serve.in_set(Serve),
                    input.in_set(Input),
                    carry_waiting_balls.after(movement).in_set(PhysicsSystems::Passes),
                    (keep_stats, scoring, serve_stalled_balls)
                        .chain_ignore_deferred()
                        .in_set(Scoring),
                ),
            )
            .add_systems(Pass, (return_balls, note_obstacles).chain().in_set(PassSystems::Rules))
            .leave_unsaved::<PlaysTwists>()
            .add_observer(miss_the_twists_plugin);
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
                    share_forces.after(Forces).before(Passes).in_set(TickSystems),
                    (find_contacts, run_passes.run_if(has_contact), movement)
                        .chain()
                        .in_set(Passes),
                ));
        });
        app.edit_schedule(Pass, |pass| {
            pass.set_executor(SingleThreadedExecutor::new())
                .configure_sets((Resolve, Rules, Responses, FindContacts).chain())
                .add_systems((
                    (movement, turn_crushing_blocks, collision, wall_bounce, report_entry)
                        .chain()
                        .in_set(Resolve),
                    notify_observers.after(Rules).before_ignore_deferred(Responses),
                    (share_impacts, find_contacts).chain().in_set(FindContacts),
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
        use Twist::{Multiball, PowerUps};

        app.add_plugins(twists::plugin)
            .init_resource::<PlaysTwists>()
            .configure_sets(
                FixedUpdate,
                (Multiball, PowerUps)
                    .chain_ignore_deferred()
                    .after(PongSystems::Scoring)
                    .in_set(TickSystems),
            )
            .add_systems(
                FixedUpdate,
                (
                    add_extra_balls.run_if(Multiball.every(6.0)).in_set(Multiball),
                    (
                        offer_pickups.run_if(PowerUps.every(5.0)),
                        (expire_effects, resize_paddles)
                            .chain_ignore_deferred()
                            .run_if(any_power_at_work),
                    )
                        .chain_ignore_deferred()
                        .in_set(PowerUps),
                ),
            )
            .add_systems(
                Pass,
                (
                    collect_pickups.after(note_obstacles).in_set(PassSystems::Rules),
                    spend_shields.in_set(PassSystems::Responses),
                ),
            );
    }
}

#[derive(Resource, Default)]
struct PlaysTwists;

fn miss_the_twists_plugin(
    _: On<MatchStarted>,
    (twists, plugin): (Res<Twists>, Option<Res<PlaysTwists>>),
    mut warnings: ResMut<Warnings>,
) {
    if !twists.is_empty() && plugin.is_none() {
        warnings.once("Twists", "has twists in it, but they need TwistsPlugin. Add that");
    }
}
