//! The command line.

#[cfg(feature = "online")]
mod announce;
#[cfg(feature = "online")]
mod headless_seat;
mod lab;
mod line;
#[cfg(feature = "online")]
mod online;
mod options;
mod play;
#[cfg(feature = "online")]
mod relay;
mod replay;
mod simulate;
mod summary;
#[cfg_attr(not(feature = "desktop"), path = "no_window.rs")]
mod window;

use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
    process::{ExitCode, Termination},
};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{definition::Game, text::printable};

/// The exit code that a shell expects after Ctrl+C, and that Bevy gives.
#[cfg(feature = "desktop")]
const CTRL_C: u8 = 130;

#[derive(Debug, Parser)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Start a match at once
    Play(play::Play),
    /// Open a match to a friend on another machine
    #[cfg(feature = "online")]
    Host(online::Host),
    /// Play at a link that a friend has sent
    #[cfg(feature = "online")]
    Join(online::Join),
    /// Pair players who cannot reach each other, and forward their messages
    #[cfg(feature = "online")]
    Relay(relay::Relay),
    /// Play matches between computers with no display, as fast as possible
    Simulate(simulate::Simulate),
    /// Watch a replay, or check it with no display
    Replay(replay::Watch),
    /// Open the collision lab, or run one of its scenes with no display
    Lab(lab::Lab),
    /// Print the licence notices of the fonts that are built in
    #[cfg(feature = "desktop")]
    #[command(alias = "licenses")]
    Licences,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("{name}: {source}")]
    File { name: String, source: Box<dyn std::error::Error + Send + Sync> },
    #[error(
        "the match with seed {seed} went {minutes} minutes of game time without a point, so it may never end"
    )]
    Endless { seed: u64, minutes: u32 },
    #[error(transparent)]
    Usage(clap::Error),
    #[error("could not write the output: {0}")]
    Output(#[from] io::Error),
    #[cfg(feature = "online")]
    #[error(transparent)]
    Online(#[from] crate::net::NetError),
    #[cfg(feature = "online")]
    #[error("interrupted")]
    Interrupted,
    #[cfg(feature = "online")]
    #[error("{cause}. The replay is {replay}")]
    CutShort { cause: Box<Error>, replay: String },
    #[cfg(feature = "desktop")]
    #[error("the window closed because of the error above")]
    Window,
    #[cfg(feature = "desktop")]
    #[error("interrupted")]
    CtrlC,
    #[cfg(not(feature = "desktop"))]
    #[error(
        "this build has no window; build with the `desktop` feature, or use `simulate` or `--headless`"
    )]
    NoDesktop,
}

impl Error {
    fn in_file(path: &Path, source: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::File { name: printable(&path.to_string_lossy()), source: source.into() }
    }
}

impl Game {
    /// Does what the command line asks or, in a browser, starts the page's game. Return it from `main`.
    ///
    /// A window needs the Cargo feature `desktop`, and `host`, `join` and `relay` need `online`.
    pub fn run(self) -> impl Termination {
        let (game, catalog) = (&self, self.catalog());
        let about = format!(
            "{}, with exact collisions. With no command, opens the title screen",
            self.title()
        );
        let command = Cli::command().name(self.name).version(self.version).about(about);
        let command = command.mut_subcommands(|command| options::offer(command, &catalog));
        let cli =
            command.try_get_matches_from(arguments()).and_then(|it| Cli::from_arg_matches(&it));
        let outcome = cli.map_err(Error::Usage).and_then(|cli| match cli.command {
            None => window::title(game),
            Some(Command::Play(play)) => play.run(game),
            #[cfg(feature = "online")]
            Some(Command::Host(host)) => host.run(game),
            #[cfg(feature = "online")]
            Some(Command::Join(join)) => join.run(game),
            #[cfg(feature = "online")]
            Some(Command::Relay(relay)) => relay.run(),
            Some(Command::Simulate(simulate)) => simulate.run(game),
            Some(Command::Replay(watch)) => watch.run(game),
            Some(Command::Lab(lab)) => lab.run(game),
            #[cfg(feature = "desktop")]
            Some(Command::Licences) => {
                write!(io::stdout(), "{}", include_str!("../../../assets/font-licences.txt"))
                    .map_err(Error::from)
            }
        });
        match outcome {
            Ok(()) => ExitCode::SUCCESS,
            Err(Error::Usage(error)) => {
                #[cfg(feature = "desktop")]
                if error.use_stderr() {
                    crate::desktop::no_console::tell_if_no_console(&error.to_string());
                }
                error.exit()
            }
            // Whoever was reading has all that they want.
            Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                ExitCode::SUCCESS
            }
            #[cfg(feature = "desktop")]
            Err(Error::CtrlC) => ExitCode::from(CTRL_C),
            Err(error) => {
                // With standard error closed, the exit code still tells.
                _ = writeln!(io::stderr(), "{}: {error}", self.name);
                #[cfg(feature = "desktop")]
                crate::desktop::no_console::tell_if_no_console(&error.to_string());
                ExitCode::FAILURE
            }
        }
    }
}

/// A file manager gives a replay's path alone, for Open with or when one is dropped on the program.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if matches!(&arguments[..], [_, file] if Path::new(file).extension() == Some("pong".as_ref())) {
        arguments.insert(1, "replay".into());
    }
    arguments
}

/// A bar on standard error that shows only in a terminal, and goes when it is dropped.
fn progress_bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
    ProgressBar::new(steps).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
