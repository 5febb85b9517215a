//! One match between two machines.
//!
//! The caller's world runs only the ticks for which both players' steering is known, so it is never
//! rolled back: its score, its messages and its recording are final. In each frame a second world is
//! put back to that state and run on to the present, on a guess at the other's steering. That
//! prediction decides only where things are drawn.

mod clock;
mod hold;
mod input_log;
mod input_source;
mod prediction;
mod ring_buffer;
mod view;

use std::time::Duration;

use bevy::prelude::*;

#[cfg(feature = "desktop")]
pub(crate) use self::input_source::first_paddle;
use self::{
    clock::Clock, hold::Hold, input_log::InputLog, prediction::PredictedWorld, view::Viewer,
};
pub use self::{
    input_source::{BotInput, InputSource},
    view::{Place, View},
};
use super::{error::NetError, report::MatchReport};
use crate::{
    controls::MatchPlan,
    game::Phase,
    physics::{Impact, Side},
    replay::MAX_IMPACTS,
    state::{Snapshot, TICKS_PER_SECOND, step},
};

/// As in local play, a longer frame loses time.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// One player's side of a match.
pub struct RollbackSession {
    side: Side,
    plan: Option<MatchPlan>,
    input_log: InputLog,
    clock: Clock,
    hold: Hold,
    /// From the first frame, when the caller's world says which game it is.
    prediction: Option<PredictedWorld>,
    viewer: Viewer,
    /// Impacts in this second of the match, for `MAX_IMPACTS`.
    impacts: usize,
    /// Why no more will be heard from the other player.
    abandoned: Option<NetError>,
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
    Ended(NetError),
}

impl RollbackSession {
    pub(super) fn new(plan: MatchPlan, side: Side) -> Self {
        Self {
            side,
            viewer: Viewer::new(&plan.rules, side),
            hold: Hold::counting_down(),
            plan: Some(plan),
            input_log: default(),
            clock: default(),
            prediction: None,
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
        self.abandoned.is_some() || self.input_log.is_agreed()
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

    /// Where the prediction has a ball or a paddle in the present, which is where plain rollback would
    /// draw it.
    pub fn guess(&self, body: Entity) -> Option<Place> {
        self.prediction.as_ref()?.paths().iter().find(|path| path.entity == body).map(|path| {
            Place { entity: body, tick: self.clock.now, position: path.at(self.clock.now) }
        })
    }

    /// Plays one frame. The input source steers this player's paddle in each new tick.
    pub fn advance(
        &mut self,
        world: &mut World,
        time: Duration,
        input_source: &mut impl InputSource,
    ) -> View {
        let mut view = View::default();
        if self.outcome.is_some() {
            return view;
        }
        if let Some(error) = self.abandoned.clone() {
            // The other player may have left because the match is won.
            self.confirm(world, self.input_log.known());
            self.outcome.get_or_insert(Outcome::Ended(error));
            return view;
        }

        let seconds =
            self.hold.let_pass(time.min(LONGEST_FRAME).as_secs_f32(), self.input_log.lead());
        let ticks = f64::from(seconds) * f64::from(TICKS_PER_SECOND);
        self.clock.run(ticks, self.input_log.known());

        let (input_log, side) = (&mut self.input_log, self.side);
        let prediction = self.prediction.get_or_insert_with(|| PredictedWorld::new(world));
        prediction.run(world, input_log.played(), self.clock.now.ceil() as u32, |tick, guessed| {
            input_log.decide(tick, || guessed.ask(side, input_source));
            guessed.steer(side, input_log.inputs(tick));
        });
        self.viewer.draw(
            world,
            prediction.paths(),
            &self.clock,
            ticks,
            input_log.known(),
            &mut view,
        );
        self.confirm(world, self.clock.far as u32);
        view
    }

    /// Runs the caller's world on to a tick for which both players' steering is known.
    fn confirm(&mut self, world: &mut World, until: u32) {
        while self.input_log.played() < until && self.outcome.is_none() {
            // In every tick, since the two sides' frames end at different ones.
            let paddles = input_source::paddles(world);
            let inputs = self.input_log.inputs(self.input_log.played() + 1);
            input_source::steer(world, paddles, self.side, inputs);
            if self.input_log.played().is_multiple_of(TICKS_PER_SECOND) {
                self.impacts = 0;
            }
            let unread = world.resource::<Messages<Impact>>().get_cursor_current();
            step(world);
            self.impacts += unread.len(world.resource());

            let hash = Snapshot::recordable(world).hash();
            self.input_log.note_state(hash);
            if *world.resource::<Phase>() != Phase::Playing {
                self.outcome = Some(Outcome::Won { hash });
            }
            if self.impacts > MAX_IMPACTS {
                let cause = format!("it has more than {MAX_IMPACTS} impacts in a second");
                self.outcome = Some(Outcome::Ended(NetError::Unplayable(cause)));
            }
            self.end_if_different();
        }
    }

    pub(super) fn report(&mut self) -> MatchReport {
        self.clock.note_own_lead(self.input_log.lead());
        let is_holding = self.hold.is_holding() && self.outcome.is_none();
        self.input_log.report(self.hold.pauses(), is_holding)
    }

    pub(super) fn read(&mut self, play: MatchReport) -> Result<(), NetError> {
        if self.abandoned.is_none() {
            let others_lead = self.input_log.read(&play)?;
            self.clock.note_others_lead(others_lead);
            self.hold.read(&play);
            self.end_if_different();
        }
        Ok(())
    }

    pub(super) fn abandon(&mut self, error: NetError) {
        self.abandoned.get_or_insert(error);
    }

    pub(super) fn difference(&self) -> Option<NetError> {
        self.input_log.differs().map(NetError::Desync)
    }

    fn end_if_different(&mut self) {
        if let Some(error) = self.difference() {
            self.outcome = Some(Outcome::Ended(error));
        }
    }
}
