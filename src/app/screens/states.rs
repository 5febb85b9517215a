//! What the program is doing. Systems are gated on these states, and `DespawnOnExit` clears up after them.

use bevy::{prelude::*, state::state::EnterSchedules};

pub(super) fn plugin(app: &mut App) {
    app.add_computed_state::<InMatch>()
        .add_sub_state::<Menu>()
        .add_observer(go_to)
        // A menu describes the match that it is over.
        .configure_sets(
            StateTransition,
            EnterSchedules::<Menu>::default().after(EnterSchedules::<InMatch>::default()),
        );
}

/// Trigger this to go somewhere. Bevy keeps a sub-state as it is when its parent changes, so a new mode
/// always comes with its menu.
#[derive(Event, Clone, Copy)]
pub(super) enum GoTo {
    /// A menu of the present mode. If it is open already, it is spawned again.
    Menu(Menu),
    /// A mode, which goes on undisturbed if it is the present one.
    Mode(Mode, Menu),
    /// A mode, which is left and entered again if it is the present one.
    Afresh(Mode, Menu),
}

fn go_to(target: On<GoTo>, mut mode: ResMut<NextState<Mode>>, mut menu: ResMut<NextState<Menu>>) {
    let (GoTo::Menu(next) | GoTo::Mode(_, next) | GoTo::Afresh(_, next)) = *target;
    menu.set(next);
    match *target {
        GoTo::Menu(_) => {}
        GoTo::Mode(next, _) => *mode = NextState::PendingIfDifferent(next),
        GoTo::Afresh(next, _) => mode.set(next),
    }
}

/// What the arena is being used for.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mode {
    /// A preview, beside the menus.
    Menus,
    /// A match at this machine.
    Match,
    /// A match that was taken over from a replay. It leaves no records.
    Practice,
    /// A match against a player on another machine.
    Online,
    /// A replay from a file.
    Replay,
    Lab,
}

impl Mode {
    pub fn is_a_match(self) -> bool {
        matches!(self, Self::Match | Self::Practice | Self::Online)
    }
}

/// Any of the three kinds of match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct InMatch;

impl ComputedStates for InMatch {
    type SourceStates = Mode;

    fn compute(mode: Mode) -> Option<Self> {
        mode.is_a_match().then_some(Self)
    }
}

/// The menu in front of the arena. Every mode can have one, if only to ask a question.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Mode = _)]
#[cfg_attr(not(feature = "online"), expect(dead_code))]
pub(super) enum Menu {
    #[default]
    None,
    Title,
    /// All that the title screen leaves out.
    More,
    Options,
    /// The options of a match for up to four.
    Doubles,
    /// Each of them takes a seat.
    Seats,
    Online,
    /// The options of a match to host.
    Hosting,
    Join,
    Relay,
    Lobby,
    Stages,
    /// What comes before a stage.
    Briefing,
    Records,
    Replays,
    Settings,
    Keys,
    Pause,
    /// The winning point, again.
    SlowMotion,
    Result,
    /// The controls of a replay.
    Viewer,
    /// A question, before something is lost.
    Confirmation,
    /// Choosing a file to open or to save.
    FileDialog,
}
