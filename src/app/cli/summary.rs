//! What `pong simulate` says of its matches together.

use std::io::{self, Write};

use crate::{controls::MatchPlan, game::MatchStats, physics::Side, state::clock, text::printable};

#[derive(Default)]
pub struct Summary {
    wins: [u64; 2],
    points: [u64; 2],
    returns: u64,
    longest_rally: u32,
    ticks: u64,
    longest_match: u64,
}

impl Summary {
    pub fn add(&mut self, [left, right]: [u32; 2], stats: MatchStats) {
        self.wins[usize::from(right > left)] += 1;
        self.points[0] += u64::from(left);
        self.points[1] += u64::from(right);
        self.returns += u64::from(stats.returns);
        self.longest_rally = self.longest_rally.max(stats.longest_rally);
        self.ticks += stats.ticks;
        self.longest_match = self.longest_match.max(stats.ticks);
    }

    pub fn write(&self, out: &mut impl Write, plan: &MatchPlan) -> io::Result<()> {
        let matches = self.wins[0] + self.wins[1];
        if !plan.stage.is_plain() {
            writeln!(out, "Stage    {}", printable(&plan.stage.title))?;
        }
        writeln!(out, "Matches  {matches}")?;
        for (index, side) in [Side::Left, Side::Right].into_iter().enumerate() {
            let (level, wins, points) = (levels(plan, side), self.wins[index], self.points[index]);
            let side = side.to_string();
            let share = 100.0 * wins as f64 / matches as f64;
            writeln!(out, "{side:<8} {level}: wins {wins} ({share:.1}%), points {points}")?;
        }
        let mean_rally = self.returns as f64 / (self.points[0] + self.points[1]) as f64;
        writeln!(out, "Rallies  mean {mean_rally:.1} returns, longest {}", self.longest_rally)?;
        let [mean, longest] = [self.ticks / matches, self.longest_match].map(clock);
        writeln!(out, "Length   mean {mean}, longest {longest} of game time")
    }
}

fn levels(plan: &MatchPlan, side: Side) -> String {
    let opponents = plan.players.on(side).filter_map(|player| player.opponent());
    let names: Vec<_> = opponents.map(|opponent| opponent.name().to_owned()).collect();
    if names.is_empty() { "a wall".into() } else { names.join(" and ") }
}
