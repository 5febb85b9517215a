//! `pong simulate`

use std::{
    io::{self, Write},
    num::{NonZeroU32, NonZeroU64},
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::{Error, options::MatchOptions, progress_bar};
use crate::{
    controls::MatchPlan, physics::TICKS_PER_SECOND, prelude::*, testing::TestApp, text::name_of,
};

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
    Level::from_str(name, false).map_err(|_| match name {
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

impl Simulate {
    pub(super) fn run(self) -> Result<(), Error> {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, PongPlugin, TwistsPlugin))
            // As many as fit in the quarter of a second to which Bevy limits a frame.
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(TICKS_PER_SECOND / 4));

        let mut out = io::stdout().lock();
        let mut summary = Summary::default();
        let progress = progress_bar(self.matches.get());
        for seed in (0..self.matches.get()).map(|index| self.seed.wrapping_add(index)) {
            let plan = self.options.plan(Some(self.points), Seed(seed));
            let (score, stats) = play(
                &mut app,
                &MatchPlan { left: Some(self.left), right: Some(self.right), ..plan },
            );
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

fn play(app: &mut App, plan: &MatchPlan) -> ([u32; 2], MatchStats) {
    plan.prepare(app.start(), [Keys::W_S, Keys::ARROWS]);
    start_match(app.world_mut());
    while *app.world().resource::<Phase>() == Phase::Playing {
        app.update();
    }
    let score = app.score();
    ([score[Side::Left], score[Side::Right]], *app.world().resource())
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
                (name_of(levels[index]), self.wins[index], self.points[index]);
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
