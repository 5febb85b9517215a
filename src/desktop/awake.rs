//! Keeping the screen on in a match. A gamepad does not count as use to most screen savers.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::ArenaUse;
use crate::controls::Keyboard;

/// Whether a person is playing.
#[derive(SystemParam)]
pub(crate) struct InPlay<'w, 's> {
    time: Res<'w, Time<Virtual>>,
    arena_use: Res<'w, ArenaUse>,
    people: Query<'w, 's, (), With<Keyboard>>,
}

impl InPlay<'_, '_> {
    pub fn holds(&self) -> bool {
        !self.time.is_paused() && *self.arena_use == ArenaUse::Play && !self.people.is_empty()
    }
}

#[cfg(any(windows, target_os = "macos"))]
pub(super) fn plugin(app: &mut App) {
    /// A refusal is kept too, so that it asks once in each spell of play.
    struct Lock(Option<keepawake::Result<keepawake::KeepAwake>>);

    app.insert_non_send(Lock(None)).add_systems(
        Update,
        |play: InPlay, mut lock: NonSendMut<Lock>| {
            if play.holds() != lock.0.is_some() {
                let keep =
                    || keepawake::Builder::default().display(true).reason("A match").create();
                lock.0 = play.holds().then(keep);
            }
        },
    );
}

/// The library that serves the others would bring all of D-Bus with it here.
#[cfg(not(any(windows, target_os = "macos", target_family = "wasm")))]
pub(super) fn plugin(app: &mut App) {
    use std::{process::Command, time::Duration};

    use bevy::time::common_conditions::on_real_timer;

    let reset = |play: InPlay| {
        if play.holds() {
            std::thread::spawn(|| Command::new("xdg-screensaver").arg("reset").output());
        }
    };
    let is_due = on_real_timer(Duration::from_secs(30)).and_then(any_with_component::<Gamepad>);
    app.add_systems(Update, reset.run_if(is_due));
}
