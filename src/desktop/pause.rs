//! Why the game stops: because someone asks, or because they can no longer play.

use bevy::{
    ecs::relationship::RelationshipTarget,
    prelude::*,
    window::{HasWindows, OnMonitor, WindowFocused},
};

use super::{ArenaUse, devices::UsesTouch};
use crate::{
    controls::Keyboard,
    game::{Phase, Seed, start_match},
    physics::Side,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Paused>()
        .init_resource::<HasLostFocus>()
        .add_observer(outlive_the_monitor)
        .add_systems(PreUpdate, (pause_on_losing_focus, pause_on_turning));
}

/// Why the game is paused, if it is.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource)]
pub struct Paused(Option<PauseCause>);

impl Paused {
    /// Why, or `None` while the game runs.
    pub fn cause(self) -> Option<PauseCause> {
        self.0
    }

    /// Stops the game's clock. A lost pad is worth saying even in a pause; otherwise the first
    /// cause stands.
    pub fn pause(&mut self, cause: PauseCause) {
        if self.0.is_none() || matches!(cause, PauseCause::PadLost(_)) {
            self.0 = Some(cause);
        }
    }

    /// Starts it again.
    pub fn resume(&mut self) {
        self.0 = None;
    }

    /// Does whichever of the two a person who asks must want.
    pub fn toggle(&mut self) {
        self.0 = self.0.is_none().then_some(PauseCause::Asked);
    }
}

/// A reason to pause.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseCause {
    /// Someone asked.
    Asked,
    /// The window lost the keyboard.
    FocusLost,
    /// The window's monitor was unplugged or switched off.
    MonitorLost,
    /// This player's gamepad was unplugged.
    PadLost(Side),
}

impl PauseCause {
    pub(crate) fn explanation(self) -> String {
        match self {
            Self::Asked => String::new(),
            Self::FocusLost => "The window lost focus".into(),
            Self::MonitorLost => "The monitor went away".into(),
            Self::PadLost(side) => format!("{side} player's gamepad was unplugged"),
        }
    }
}

/// Starts the same match again with the next seed, and ends any pause.
pub fn rematch(world: &mut World) {
    let seed = world.resource_mut::<Seed>().into_inner();
    seed.0 = seed.0.wrapping_add(1);
    world.resource_mut::<Paused>().resume();
    start_match(world);
}

/// The window had the keyboard, and has it no longer.
#[derive(Resource, Default)]
pub(crate) struct HasLostFocus(pub bool);

/// Pauses a match that a person is playing.
fn interrupt(
    In(cause): In<PauseCause>,
    phase: Option<Res<Phase>>,
    (people, arena_use): (Query<(), With<Keyboard>>, Res<ArenaUse>),
    mut paused: ResMut<Paused>,
) {
    if phase.as_deref() == Some(&Phase::Playing)
        && !people.is_empty()
        && *arena_use == ArenaUse::Play
    {
        paused.pause(cause);
    }
}

fn pause_on_losing_focus(
    mut commands: Commands,
    mut changes: MessageReader<WindowFocused>,
    (mut had_focus, mut has_lost): (Local<bool>, ResMut<HasLostFocus>),
) {
    for change in changes.read() {
        has_lost.0 &= !change.focused;
        if std::mem::replace(&mut *had_focus, change.focused) && !change.focused {
            has_lost.0 = true;
            commands.run_system_cached_with(interrupt, PauseCause::FocusLost);
        }
    }
}

/// Whoever turns a phone round has taken their thumbs off it.
fn pause_on_turning(
    mut commands: Commands,
    (window, touch): (Single<&Window>, Res<UsesTouch>),
    mut was_upright: Local<Option<bool>>,
) {
    let is_upright = window.height() > window.width();
    if was_upright.replace(is_upright) == Some(!is_upright) && touch.0 {
        commands.run_system_cached_with(interrupt, PauseCause::Asked);
    }
}

/// Bevy despawns a monitor that is unplugged, and with it every window that it lists, which would end
/// the program. An observer runs before that list is read.
fn outlive_the_monitor(
    lost: On<Despawn<HasWindows>>,
    mut commands: Commands,
    mut monitors: Query<&mut HasWindows>,
) {
    let Ok(mut windows) = monitors.get_mut(lost.entity) else { return };
    for window in std::mem::take(windows.collection_mut_risky()) {
        commands.entity(window).try_remove::<OnMonitor>();
        commands.run_system_cached_with(interrupt, PauseCause::MonitorLost);
    }
}
