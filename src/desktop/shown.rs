//! Sound and effects follow the ticks that are shown, and never those that are only computed.

use bevy::prelude::*;

use crate::{game::Scored, physics::Impact, state::TickSystems};

pub(super) fn plugin(app: &mut App) {
    // A frame's ticks run between these two schedules. Those of `step` do not.
    app.init_resource::<Showing>()
        .add_systems(FixedFirst, |mut showing: ResMut<Showing>| *showing = Showing::Frame)
        .add_systems(FixedLast, |mut showing: ResMut<Showing>| *showing = Showing::Nothing)
        .add_shown::<Scored>();
    show_in::<Impact>(app, &[Showing::Frame]);
}

/// A message from a tick that was shown. Read these for your own sound and effects. There is one for
/// each `Impact` and `Scored`, and [`add_shown`](ShownApp::add_shown) adds other kinds.
#[derive(Message, Clone, Copy, Debug, Deref)]
pub struct Shown<M: Message>(pub M);

/// Lets sound and effects follow a message of your own.
pub trait ShownApp {
    /// Passes on each `M` of a tick as a [`Shown<M>`]: once, even online, and not while a replay seeks.
    fn add_shown<M: Message + Clone>(&mut self) -> &mut Self;
}

impl ShownApp for App {
    fn add_shown<M: Message + Clone>(&mut self) -> &mut Self {
        if !self.world().contains_resource::<Messages<Shown<M>>>() {
            show_in::<M>(self, &[Showing::Frame, Showing::Online]);
        }
        self
    }
}

/// Whose ticks are running.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Showing {
    #[default]
    Nothing,
    Frame,
    /// Those of an online match, once they are certain. Its impacts are shown earlier, as they are drawn.
    Online,
}

fn show_in<M: Message + Clone>(app: &mut App, ticks: &'static [Showing]) {
    let pass_on = move |mut written: If<MessageReader<M>>,
                        showing: Res<Showing>,
                        mut shown: MessageWriter<Shown<M>>| {
        if ticks.contains(&showing) {
            shown.write_batch(written.read().cloned().map(Shown));
        }
        written.clear();
    };
    app.add_message::<Shown<M>>().add_systems(FixedUpdate, pass_on.after(TickSystems));
}
