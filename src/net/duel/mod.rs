//! One match between two machines.
//!
//! The caller's world runs only the ticks for which both players' steering is known, so it is never
//! rolled back: its score, its messages and its recording are final. In each frame a second world is
//! put back to that state and run on to the present, on a guess at the other's steering. That
//! forecast decides only where things are drawn.

mod clock;
mod forecast;
mod hold;
mod ledger;
mod pilot;
mod tape;
mod view;

use std::time::Duration;

use bevy::prelude::*;

#[cfg(feature = "desktop")]
pub(crate) use self::pilot::first_paddle;
use self::{clock::Clock, forecast::Forecast, hold::Hold, ledger::Ledger, view::Viewer};
pub use self::{
    pilot::{BotPilot, Pilot},
    view::{Place, View},
};
use super::{report::Play, trouble::Trouble};
use crate::{
    controls::MatchPlan,
    game::Phase,
    physics::{Impact, Side},
    replay::MOST_IMPACTS,
    state::{Snapshot, TICKS_PER_SECOND, step},
};

/// As in local play, a longer frame loses time.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// One player's side of a match.
pub struct Duel {
    side: Side,
    plan: Option<MatchPlan>,
    ledger: Ledger,
    clock: Clock,
    hold: Hold,
    /// From the first frame, when the caller's world says which game it is.
    forecast: Option<Forecast>,
    viewer: Viewer,
    /// In this second of the match.
    impacts: usize,
    /// Why no more will be heard from the other player.
    abandoned: Option<Trouble>,
    outcome: Option<Outcome>,
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Somebody won.
    Won {
        /// Of the state after the winning tick, less who was steering.
        hash: u64,
    },
    /// It could not go on.
    Ended(Trouble),
}

impl Duel {
    pub(super) fn new(plan: MatchPlan, side: Side) -> Self {
        Self {
            side,
            viewer: Viewer::new(&plan.rules, side),
            // Other rules count down to their first serve.
            hold: if plan.rules.serve_delay == 0.0 { Hold::counting_down() } else { default() },
            plan: Some(plan),
            ledger: default(),
            clock: default(),
            forecast: None,
            impacts: 0,
            abandoned: None,
            outcome: None,
        }
    }

    /// Gives the match's plan, once. Start it in the world that [`advance`](Self::advance) is given,
    /// with [`Game::start_afresh`](crate::Game::start_afresh). Nothing else may run that world's ticks.
    pub fn take_plan(&mut self) -> Option<MatchPlan> {
        self.plan.take()
    }

    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether there is nothing more to learn: the other game has agreed to every tick, or has gone.
    pub fn is_settled(&self) -> bool {
        self.abandoned.is_some() || self.ledger.is_agreed()
    }

    /// Whether either player has paused.
    pub fn is_paused(&self) -> bool {
        self.hold.is_paused()
    }

    /// Pauses or resumes for both. Either player can end the other's pause.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.hold.set_paused(is_paused);
    }

    /// Says whether this player cannot see the match, which then waits for them.
    pub fn set_away(&mut self, is_away: bool) {
        self.hold.is_away = is_away;
    }

    /// Whether the match is frozen because the other player is away, or nothing is heard from them.
    pub fn is_waiting(&self) -> bool {
        self.hold.is_waiting()
    }

    /// How much is left, from 1 down to 0, of the countdown that follows a pause or a wait.
    pub fn countdown(&self) -> Option<f32> {
        self.hold.countdown()
    }

    /// Where the forecast has a ball or a paddle in the present, which is where plain rollback would
    /// draw it.
    pub fn guess(&self, body: Entity) -> Option<Place> {
        self.forecast.as_ref()?.paths().iter().find(|path| path.entity == body).map(|path| Place {
            entity: body,
            tick: self.clock.now,
            position: path.at(self.clock.now),
        })
    }

    /// Plays one frame. The pilot steers this player's paddle in each new tick.
    pub fn advance(&mut self, world: &mut World, time: Duration, pilot: &mut impl Pilot) -> View {
        let mut view = View::default();
        if self.outcome.is_some() {
            return view;
        }
        if let Some(trouble) = self.abandoned.clone() {
            // The other player may have left because the match is won.
            self.confirm(world, self.ledger.known());
            self.outcome.get_or_insert(Outcome::Ended(trouble));
            return view;
        }

        let seconds = self.hold.let_pass(time.min(LONGEST_FRAME).as_secs_f32(), self.ledger.lead());
        let ticks = f64::from(seconds) * f64::from(TICKS_PER_SECOND);
        self.clock.run(ticks, self.ledger.known());

        let (ledger, side) = (&mut self.ledger, self.side);
        let forecast = self.forecast.get_or_insert_with(|| Forecast::new(world));
        forecast.run(world, ledger.played(), self.clock.now.ceil() as u32, |tick, guessed| {
            ledger.decide(tick, || guessed.ask(side, pilot));
            guessed.steer(side, ledger.inputs(tick));
        });
        self.viewer.draw(world, forecast.paths(), &self.clock, ticks, ledger.known(), &mut view);
        self.confirm(world, self.clock.far as u32);
        view
    }

    /// Runs the caller's world on to a tick for which both players' steering is known.
    fn confirm(&mut self, world: &mut World, until: u32) {
        while self.ledger.played() < until && self.outcome.is_none() {
            // In every tick, since the two sides' frames end at different ones.
            let paddles = pilot::paddles(world);
            let inputs = self.ledger.inputs(self.ledger.played() + 1);
            pilot::steer(world, paddles, self.side, inputs);
            if self.ledger.played().is_multiple_of(TICKS_PER_SECOND) {
                self.impacts = 0;
            }
            let unread = world.resource::<Messages<Impact>>().get_cursor_current();
            step(world);
            self.impacts += unread.len(world.resource());

            let hash = Snapshot::recordable(world).hash();
            self.ledger.note_state(hash);
            if *world.resource::<Phase>() != Phase::Playing {
                self.outcome = Some(Outcome::Won { hash });
            }
            if self.impacts > MOST_IMPACTS {
                let cause = format!("it has more than {MOST_IMPACTS} impacts in a second");
                self.outcome = Some(Outcome::Ended(Trouble::Unplayable(cause)));
            }
            self.end_if_different();
        }
    }

    pub(super) fn report(&mut self) -> Play {
        self.clock.note_own_lead(self.ledger.lead());
        let is_holding = self.hold.is_holding() && self.outcome.is_none();
        self.ledger.report(self.hold.pauses(), is_holding)
    }

    pub(super) fn read(&mut self, play: Play) -> Result<(), Trouble> {
        if self.abandoned.is_none() {
            let others_lead = self.ledger.read(&play)?;
            self.clock.note_others_lead(others_lead);
            self.hold.read(&play);
            self.end_if_different();
        }
        Ok(())
    }

    pub(super) fn abandon(&mut self, trouble: Trouble) {
        self.abandoned.get_or_insert(trouble);
    }

    pub(super) fn difference(&self) -> Option<Trouble> {
        self.ledger.differs().map(Trouble::Differs)
    }

    fn end_if_different(&mut self) {
        if let Some(trouble) = self.difference() {
            self.outcome = Some(Outcome::Ended(trouble));
        }
    }
}
