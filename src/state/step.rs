//! Running ticks with no frame around them.

use bevy::{app::PluginsState, prelude::*};

use super::tick::TIMESTEP;

const TICKS_TO_A_ROTATION: u32 = 8;

/// Runs one tick, which is `FixedUpdate`, and nothing else: no device is read and nothing is drawn
/// or heard. Each paddle keeps the `Steering` that it has unless a system in the tick changes it.
///
/// It cannot be called from inside the same world's `FixedUpdate`.
///
/// ```
/// use bevy::prelude::*;
/// use pong::prelude::*;
///
/// let mut app = App::new();
/// let world = run_startup(app.add_plugins((MinimalPlugins, PhysicsPlugin)));
/// let body = world.spawn(Velocity(vec2(120.0, 0.0))).id();
/// step(world);
/// assert_eq!(world.get(body), Some(&Position(vec2(1.0, 0.0))));
/// ```
pub fn step(world: &mut World) {
    let mut first = true;
    step_while(world, |_| std::mem::take(&mut first));
}

/// Asks `go_on` before each tick, and [`step`]s until it says no. This is quicker than a loop.
pub fn step_while(world: &mut World, mut go_on: impl FnMut(&mut World) -> bool) {
    let messages = world.resource::<TickMessages>().clone();
    // As in a frame, a system that asks `Time` is told the length of a tick.
    let (frame_time, fixed_time) = (*world.resource::<Time>(), *world.resource::<Time<Fixed>>());
    world.resource_mut::<Time<Fixed>>().advance_by(TIMESTEP);
    *world.resource_mut::<Time>() = world.resource::<Time<Fixed>>().as_generic();

    world.schedule_scope(FixedUpdate, |world, tick| {
        // A frame too may have many ticks to one rotation.
        for turn in (0..TICKS_TO_A_ROTATION).cycle() {
            if !go_on(world) {
                break;
            }
            if turn == 0 {
                messages.0.iter().for_each(|kind| (kind.rotate)(world));
            }
            tick.run(world);
        }
    });
    *world.resource_mut::<Time>() = frame_time;
    *world.resource_mut::<Time<Fixed>>() = fixed_time;
}

/// Finishes building an app that has no window and runs its startup schedules, if that has not
/// been done. It runs no tick.
pub fn run_startup(app: &mut App) -> &mut World {
    // An app's first update starts its clock and so has no time to spend on ticks.
    if app.world().resource::<Time<Real>>().first_update().is_none() {
        if app.plugins_state() != PluginsState::Cleaned {
            app.finish();
            app.cleanup();
        }
        app.update();
    }
    app.world_mut()
}

/// Adds messages that are written inside a tick.
pub trait TickMessageApp {
    /// As `add_message`, but [`step`] also drops the old ones, as a frame does, and a restore drops
    /// those of the ticks that it undoes.
    fn add_tick_message<M: Message>(&mut self) -> &mut Self;
}

impl TickMessageApp for App {
    fn add_tick_message<M: Message>(&mut self) -> &mut Self {
        self.world_mut().get_resource_or_init::<TickMessages>().0.push(MessageKind {
            rotate: |world| world.resource_mut::<Messages<M>>().update(),
            clear: |world| world.resource_mut::<Messages<M>>().clear(),
        });
        self.add_message::<M>()
    }
}

/// Bevy's own list has the keyboard's and the window's too, which a step must leave for the frame.
#[derive(Resource, Clone, Default)]
pub(super) struct TickMessages(Vec<MessageKind>);

#[derive(Clone, Copy)]
struct MessageKind {
    rotate: fn(&mut World),
    clear: fn(&mut World),
}

pub(super) fn clear_tick_messages(world: &mut World) {
    for kind in world.resource::<TickMessages>().clone().0 {
        (kind.clear)(world);
    }
}
