//! `pong replay`

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
};

use clap::Args;

use super::{Error, line::Line, progress_bar, window};
use crate::{
    definition::Game,
    replay::{Difference, Playback, Replay, ReplayError},
    state::{TICKS_PER_SECOND, clock, run_startup},
    text::printable,
};

#[derive(Debug, Args)]
pub struct Watch {
    /// A .pong file
    file: PathBuf,
    /// Open no window: run the match again from its steering, and say whether that is exact
    #[arg(long)]
    headless: bool,
    /// Print one line of JSON
    #[arg(long, requires = "headless")]
    json: bool,
}

impl Watch {
    pub(super) fn run(self, game: &Game) -> Result<(), Error> {
        let in_file = |source: ReplayError| Error::in_file(&self.file, source);
        let replay = Arc::new(Replay::open(&self.file).map_err(in_file)?);
        let mut app = game.app();
        let world = run_startup(&mut app);
        Playback::start(world, replay.clone()).map_err(in_file)?;
        if !self.headless {
            return window::replay(
                game,
                replay,
                std::path::absolute(&self.file).unwrap_or(self.file),
            );
        }

        let (span, stride) = (replay.ticks(), 10 * TICKS_PER_SECOND);
        let stops = (*span.start()..span.end() + stride).step_by(stride as usize);
        for tick in progress_bar(stops.len() as u64).wrap_iter(stops) {
            Playback::run_to(world, tick).map_err(in_file)?;
        }
        let (mut line, difference) =
            (Line::of(world), world.resource::<Playback>().first_difference());
        line.exact = Some(difference.is_none());
        let words = if self.json { line.json() } else { verdict(&replay, line.score, difference) };
        Ok(writeln!(io::stdout(), "{words}")?)
    }
}

fn verdict(replay: &Replay, [left, right]: [u32; 2], difference: Option<&Difference>) -> String {
    let end = *replay.ticks().end();
    let early = if replay.summary().is_unfinished() {
        ", where it stops before anyone has won"
    } else {
        ""
    };
    let result = format!("{left}-{right} at tick {end} ({}){early}", clock(end));
    match difference {
        None => format!("{result}\nExact: the steering alone led to every snapshot"),
        Some(Difference { tick, parts }) => format!(
            "{result}\nNot exact: the snapshot at tick {tick} ({}) is the first to differ, in {}",
            clock(*tick),
            printable(&parts.join(", "))
        ),
    }
}
