//! `pong simulate`

use std::{
    io::{self, Write},
    num::{NonZeroU32, NonZeroU64, NonZeroUsize},
    sync::mpsc::{SyncSender, sync_channel},
    thread,
};

use bevy::prelude::*;
use clap::Args;
use serde::Serialize;

use super::{Error, options::MatchOptions, progress_bar};
use crate::{
    controls::{Level, Players},
    game::{MatchStats, Phase, Score, Seed},
    physics::Side,
    plugin::{PongPlugin, TwistsPlugin},
    state::{TICKS_PER_SECOND, run_startup, step_while},
    text::Named,
};

/// How many finished matches a thread may be ahead of the output.
const BACKLOG: usize = 64;

#[derive(Debug, Args)]
pub struct Simulate {
    /// The level on the left: easy, normal, hard or expert
    #[arg(long, value_name = "LEVEL", default_value = "normal", value_parser = level)]
    left: Level,
    /// The level on the right
    #[arg(long, value_name = "LEVEL", default_value = "normal", value_parser = level)]
    right: Level,
    #[command(flatten)]
    options: MatchOptions,
    /// The points that win
    #[arg(long, value_name = "N", default_value = "11", value_parser = points)]
    points: NonZeroU32,
    /// The first match's seed; each match after it adds 1
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value = "1")]
    matches: NonZeroU64,
    /// Print a line of JSON for each match, in place of the summary
    #[arg(long)]
    json: bool,
}

fn level(name: &str) -> Result<Level, &'static str> {
    Level::from_name(name).ok_or(match name {
        "human" => "a human needs a window; use `pong play`, or give a level",
        _ => "the levels are easy, normal, hard and expert",
    })
}

fn points(text: &str) -> Result<NonZeroU32, String> {
    let points = text.parse::<u32>().map_err(|error| error.to_string())?;
    NonZeroU32::new(points).ok_or("an endless match would never finish; give 1 or more".into())
}

#[derive(Serialize)]
struct Line {
    seed: u64,
    score: [u32; 2],
    ticks: u64,
    longest_rally: u32,
}

#[derive(Default)]
struct Summary {
    wins: [u64; 2],
    points: [u64; 2],
    returns: u64,
    longest_rally: u32,
    ticks: u64,
    longest_match: u64,
}

/// A match's seed, its score from left to right, and its figures.
type Outcome = (u64, [u32; 2], MatchStats);

impl Simulate {
    /// Of n threads, each plays every nth match, so taking from each in turn keeps the order.
    pub(super) fn run(self) -> Result<(), Error> {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.matches.get().min(cores as u64);
        thread::scope(|scope| {
            let this = &self;
            let start = |first| {
                let (outcomes, receiver) = sync_channel(BACKLOG);
                let share = (first..this.matches.get()).step_by(threads as usize);
                scope.spawn(move || this.play(share, &outcomes));
                receiver
            };
            let receivers: Vec<_> = (0..threads).map(start).collect();
            this.report(receivers.iter().cycle().map_while(|receiver| receiver.recv().ok()))
        })
    }

    fn play(&self, matches: impl Iterator<Item = u64>, outcomes: &SyncSender<Outcome>) {
        let mut app = App::new();
        let world = run_startup(app.add_plugins((MinimalPlugins, PongPlugin, TwistsPlugin)));
        for seed in matches.map(|index| self.seed.wrapping_add(index)) {
            let players = Players::computers(self.left, self.right);
            self.options.plan(players, Some(self.points), Seed(seed)).start(world);
            // A won match's figures no longer change, so there is no need to look after every tick.
            while *world.resource::<Phase>() == Phase::Playing {
                let mut ticks = 0..TICKS_PER_SECOND;
                step_while(world, |_| ticks.next().is_some());
            }

            let score = [Side::Left, Side::Right].map(|side| world.resource::<Score>()[side]);
            if outcomes.send((seed, score, *world.resource())).is_err() {
                return;
            }
        }
    }

    fn report(&self, outcomes: impl Iterator<Item = Outcome>) -> Result<(), Error> {
        let mut out = io::stdout().lock();
        let mut summary = Summary::default();
        let progress = progress_bar(self.matches.get());
        for (seed, score, stats) in outcomes {
            summary.add(score, stats);
            progress.inc(1);
            if self.json {
                let line =
                    Line { seed, score, ticks: stats.ticks, longest_rally: stats.longest_rally };
                let line = serde_json::to_string(&line).map_err(io::Error::from)?;
                progress.suspend(|| writeln!(out, "{line}"))?;
            }
        }
        drop(progress);
        if !self.json {
            summary.write(&mut out, [self.left, self.right])?;
        }
        Ok(())
    }
}

impl Summary {
    fn add(&mut self, [left, right]: [u32; 2], stats: MatchStats) {
        self.wins[usize::from(right > left)] += 1;
        self.points[0] += u64::from(left);
        self.points[1] += u64::from(right);
        self.returns += u64::from(stats.returns);
        self.longest_rally = self.longest_rally.max(stats.longest_rally);
        self.ticks += stats.ticks;
        self.longest_match = self.longest_match.max(stats.ticks);
    }

    fn write(&self, out: &mut impl Write, levels: [Level; 2]) -> io::Result<()> {
        let matches = self.wins[0] + self.wins[1];
        writeln!(out, "Matches  {matches}")?;
        for (index, side) in ["Left", "Right"].into_iter().enumerate() {
            let (level, wins, points) =
                (levels[index].name(), self.wins[index], self.points[index]);
            let share = 100.0 * wins as f64 / matches as f64;
            writeln!(out, "{side:<8} {level}: wins {wins} ({share:.1}%), points {points}")?;
        }
        let mean_rally = self.returns as f64 / (self.points[0] + self.points[1]) as f64;
        writeln!(out, "Rallies  mean {mean_rally:.1} returns, longest {}", self.longest_rally)?;
        let (mean, longest) = (clock(self.ticks / matches), clock(self.longest_match));
        writeln!(out, "Length   mean {mean}, longest {longest} of game time")
    }
}

fn clock(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
