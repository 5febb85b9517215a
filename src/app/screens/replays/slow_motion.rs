//! The winning point, again, in slow motion.

use bevy::prelude::*;

use super::saving::{Recording, save};
use crate::{
    app::screens::states::{GoTo, Menu},
    app::storage::Settings,
    desktop::{
        Paused, Tint,
        clock::ClockSpeed,
        devices::{PadPress, UsesTouch},
        theme::label,
        view::Pin,
    },
    replay::Playback,
    state::ticks,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::SlowMotion), start_slow_motion)
        .add_systems(Update, end.run_if(in_state(Menu::SlowMotion)));
}

const SECONDS: f32 = 1.1;
const SPEED: f32 = 0.35;

/// A match between computers has not been recorded, and goes straight to its result.
fn start_slow_motion(world: &mut World) {
    // A plugin may have ended the match with no point, which is when it is usually saved.
    save(world);
    let Some(replay) = Recording::latest(world) else {
        return;
    };
    let from = replay.ticks().end().saturating_sub(ticks(SECONDS));
    if Playback::start_in_place(world, replay, from).is_ok() {
        world.resource_mut::<Paused>().resume();
        let skip = if world.resource::<UsesTouch>().0 { "a tap skips" } else { "Enter skips" };
        let words = label(format!("REPLAY  ·  {skip}"), 20.0, Tint::Good);
        world.spawn((
            Pin { at: vec2(0.0, -150.0), ..default() },
            words,
            ClockSpeed(SPEED),
            DespawnOnExit(Menu::SlowMotion),
        ));
    }
}

fn end(
    mut commands: Commands,
    (playback, settings): (Option<Res<Playback>>, Res<Settings>),
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    (mut pads, touches): (MessageReader<PadPress>, Res<Touches>),
) {
    use GamepadButton::*;

    // Whatever steers may still be in use from the match.
    let steers =
        |press: &&PadPress| matches!(press.button, DPadUp | DPadDown | DPadLeft | DPadRight);
    let presses = keys.get_just_pressed().filter(|&&key| !settings.is_bound(key)).count()
        + pads.read().filter(|press| !steers(press)).count()
        + mouse.get_just_pressed().count();
    if presses > 0
        || touches.any_just_released()
        || playback.is_none_or(|playback| playback.is_at_the_end())
    {
        commands.trigger(GoTo::Menu(Menu::Result));
    }
}
