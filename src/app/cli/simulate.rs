//! `pong simulate`

use std::{
    fs,
    io::{self, Write},
    num::{NonZeroU32, NonZeroU64, NonZeroUsize},
    path::{Path, PathBuf},
    sync::mpsc::{SyncSender, sync_channel},
    thread,
};

use bevy::prelude::*;
use clap::Args;

use super::{
    Error,
    line::Line,
    options::{MatchOptions, Teams},
    progress_bar,
    summary::Summary,
};
use crate::{
    controls::{Level, MatchPlan, Opponent},
    definition::Game,
    game::{MatchStats, Phase, Score, Seed},
    replay::Recorder,
    state::{TICKS_PER_SECOND, run_startup, step_while},
    text::printable,
};

/// How many finished matches a thread may be ahead of the output.
const BACKLOG: usize = 64;

/// A stage can shut the ball in for ever.
const MAX_MINUTES_TO_A_POINT: u32 = 10;

#[derive(Debug, Args)]
pub struct Simulate {
    /// Who plays on the left; two, as in easy,hard, play doubles [default: normal]
    #[arg(long, value_name = "PLAYER", value_delimiter = ',')]
    left: Vec<Opponent>,
    /// Who plays on the right [default: normal, or a stage's own opponent]
    #[arg(long, value_name = "PLAYER", value_delimiter = ',')]
    right: Vec<Opponent>,
    #[command(flatten)]
    options: MatchOptions,
    /// The points that win [default: 11]
    #[arg(long, value_name = "N", value_parser = points)]
    points: Option<NonZeroU32>,
    /// The first match's seed; each match after it adds 1
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value = "1")]
    matches: NonZeroU64,
    /// Print a line of JSON for each match, in place of the summary
    #[arg(long)]
    json: bool,
    /// Write each match's replay to DIR/SEED.pong
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
}

fn points(text: &str) -> Result<NonZeroU32, String> {
    let points = text.parse::<u32>().map_err(|error| error.to_string())?;
    NonZeroU32::new(points).ok_or("an endless match would never finish; give 1 or more".into())
}

type Outcome = Result<(Line, MatchStats), Error>;

impl Simulate {
    /// Of n threads, each plays every nth match, so taking from each in turn keeps the order.
    pub(super) fn run(self, game: &Game) -> Result<(), Error> {
        let teams = Teams { left: &self.left, right: &self.right, usual: Level::Normal.into() };
        let plan = &self.options.plan(game, teams, self.points.map(NonZeroU32::get))?;
        let folder = self.record.as_deref();
        if let Some(folder) = folder {
            fs::create_dir_all(folder).map_err(|source| Error::in_file(folder, source))?;
        }
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.matches.get().min(cores as u64);
        thread::scope(|scope| {
            let start = |first| {
                let (outcomes, receiver) = sync_channel(BACKLOG);
                let share = (first..self.matches.get()).step_by(threads as usize);
                let seeds = share.map(move |index| self.seed.wrapping_add(index));
                scope.spawn(move || play_each(game, plan, seeds, folder, &outcomes));
                receiver
            };
            let receivers: Vec<_> = (0..threads).map(start).collect();
            self.report(plan, receivers.iter().cycle().map_while(|receiver| receiver.recv().ok()))
        })
    }

    fn report(
        &self,
        plan: &MatchPlan,
        outcomes: impl Iterator<Item = Outcome>,
    ) -> Result<(), Error> {
        let mut out = io::stdout().lock();
        let mut summary = Summary::default();
        let progress = progress_bar(self.matches.get());
        for outcome in outcomes {
            let (line, stats) = outcome?;
            summary.add(line.score, stats);
            progress.inc(1);
            if self.json {
                progress.suspend(|| writeln!(out, "{}", line.json()))?;
            }
        }
        drop(progress);
        if !self.json {
            summary.write(&mut out, plan)?;
        }
        Ok(())
    }
}

fn play_each(
    game: &Game,
    plan: &MatchPlan,
    seeds: impl Iterator<Item = u64>,
    folder: Option<&Path>,
    outcomes: &SyncSender<Outcome>,
) {
    let mut app = game.app_for(plan, folder.is_some());
    let world = run_startup(&mut app);
    for seed in seeds {
        MatchPlan { seed: Seed(seed), ..plan.clone() }.start(world);
        let outcome = play_out(world, seed);
        // A match that does not end is worth watching too.
        let saved =
            folder.map_or(Ok(()), |folder| save(world, &folder.join(format!("{seed}.pong"))));
        if outcomes.send(saved.and(outcome)).is_err() {
            return;
        }
    }
}

fn play_out(world: &mut World, seed: u64) -> Outcome {
    let (mut score, mut seconds_without_a_point) = (Score::default(), 0);
    // A won match's figures no longer change, so there is no need to look after every tick.
    while *world.resource::<Phase>() == Phase::Playing {
        let mut ticks = 0..TICKS_PER_SECOND;
        step_while(world, |_| ticks.next().is_some());
        let has_changed = std::mem::replace(&mut score, *world.resource()) != score;
        seconds_without_a_point = if has_changed { 0 } else { seconds_without_a_point + 1 };
        if seconds_without_a_point >= 60 * MAX_MINUTES_TO_A_POINT {
            return Err(Error::Endless { seed, minutes: MAX_MINUTES_TO_A_POINT });
        }
    }
    Ok((Line::of(world), *world.resource()))
}

fn save(world: &mut World, path: &Path) -> Result<(), Error> {
    let replay = Recorder::replay(world).expect("a match has been played");
    if u64::from(*replay.ticks().end()) < world.resource::<MatchStats>().ticks {
        let name = printable(&path.to_string_lossy());
        _ = writeln!(io::stderr(), "{name} stops early, since the match is past a replay's limits");
    }
    // If this fails part of the way, a file that was there is still whole.
    let part = path.with_added_extension("part");
    let written = fs::write(&part, replay.to_bytes()).and_then(|()| fs::rename(&part, path));
    written
        .inspect_err(|_| _ = fs::remove_file(&part))
        .map_err(|source| Error::in_file(path, source))
}
