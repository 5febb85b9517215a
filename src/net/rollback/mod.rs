//! One match between two machines.
//!
//! The caller's world runs only the ticks for which both players' steering is known, so it is never
//! rolled back: its score, its messages and its recording are final. In each frame a second world is
//! put back to that state and run on to the present, on a guess at the other's steering. That
//! prediction decides only where things are drawn.

mod clock;
mod history;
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
use super::{error::NetError, offer::Offer, report::MatchReport, wire::Role};
use crate::{
    controls::MatchPlan,
    game::Phase,
    physics::{Impact, Side},
    replay::{MAX_IMPACTS, MAX_TICKS},
    state::{Snapshot, TICKS_PER_SECOND, step},
};

/// As in local play, a longer frame loses time.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
/// The ticks of a history that one frame runs. Each impact counts as a tick too.
const CATCH_UP: usize = 30_000;

/// One player's side of a match, or a watcher's.
pub struct RollbackSession {
    pub(super) offer: Offer,
    has_given_plan: bool,
    role: Role,
    /// A watcher sees it as the host does.
    side: Side,
    input_log: InputLog,
    /// The ticks that the caller's world has run. It lags the log only while a history is being run.
    ticks_run: u32,
    /// The ticks that watchers have been sent.
    fed: u32,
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
    pub(super) winner: Option<Side>,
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
    pub(super) fn new(offer: Offer, role: Role) -> Self {
        let side = role.side().unwrap_or(Side::Left);
        Self {
            viewer: Viewer::new(&offer.plan.rules, side),
            offer,
            has_given_plan: false,
            role,
            side,
            input_log: default(),
            ticks_run: 0,
            fed: 0,
            clock: default(),
            hold: Hold::counting_down(0),
            prediction: None,
            impacts: 0,
            abandoned: None,
            outcome: None,
            winner: None,
        }
    }

    /// Gives the match's plan, once. Start it in the world that [`advance`](Self::advance) is given,
    /// with [`Game::start_afresh`](crate::Game::start_afresh). Nothing else may run that world's ticks.
    pub fn take_plan(&mut self) -> Option<MatchPlan> {
        (!std::mem::replace(&mut self.has_given_plan, true)).then(|| self.offer.plan.clone())
    }

    /// Whether it is still running the ticks from before this game came. Show nothing of those.
    pub fn is_catching_up(&self) -> bool {
        self.ticks_run < self.input_log.played() && self.outcome.is_none()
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
        if self.outcome.is_some() || !self.has_given_plan {
            return view;
        } else if self.is_catching_up() {
            self.catch_up(world);
            return view;
        } else if let Some(error) = self.abandoned.clone() {
            // The other player may have left because the match is won.
            self.confirm(world, self.input_log.known());
            self.outcome.get_or_insert(Outcome::Ended(error));
            return view;
        }

        let frame = time.min(LONGEST_FRAME).as_secs_f32();
        let seconds = self.hold.let_pass(frame, self.input_log.lead());
        let is_watching = self.role == Role::Watcher;
        let ticks =
            f64::from(if is_watching { frame } else { seconds }) * f64::from(TICKS_PER_SECOND);
        if is_watching {
            self.clock.follow(ticks, self.input_log.known());
            // What has been skipped needs no prediction.
            self.confirm(world, (self.clock.far - 2.0 * ticks).max(0.0) as u32);
        } else {
            self.clock.run(ticks, self.input_log.known());
        }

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

    /// These ticks have been checked by the two who played them, and so are not hashed.
    fn catch_up(&mut self, world: &mut World) {
        let mut work = 0;
        while self.is_catching_up() && work < CATCH_UP {
            work += 1 + self.run_tick(world);
        }
    }

    /// Runs the caller's world on to a tick for which both players' input is known.
    fn confirm(&mut self, world: &mut World, until: u32) {
        while self.input_log.played() < until && self.outcome.is_none() {
            self.run_tick(world);
            self.input_log.note_state(Snapshot::recordable(world).hash());
            self.end_if_different();
        }
    }

    /// Gives the number of its impacts.
    fn run_tick(&mut self, world: &mut World) -> usize {
        if self.ticks_run.is_multiple_of(TICKS_PER_SECOND) {
            self.impacts = 0;
        }
        self.ticks_run += 1;
        // In every tick, since the two sides' frames end at different ones.
        let paddles = input_source::paddles(world);
        input_source::steer(world, paddles, self.side, self.input_log.inputs(self.ticks_run));
        let unread = world.resource::<Messages<Impact>>().get_cursor_current();
        step(world);
        let impacts = unread.len(world.resource());
        self.impacts += impacts;

        let unplayable = |cause| Some(Outcome::Ended(NetError::Unplayable(cause)));
        if self.impacts > MAX_IMPACTS {
            self.outcome =
                unplayable(format!("it has more than {MAX_IMPACTS} impacts in a second"));
        } else if let Phase::Won(winner) = *world.resource() {
            let hash = Snapshot::recordable(world).hash();
            (self.outcome, self.winner) = (Some(Outcome::Won { hash }), Some(winner));
        } else if self.ticks_run >= MAX_TICKS {
            self.outcome = unplayable("it has gone on for six hours".into());
        }
        impacts
    }

    /// Whether ticks are being played, so that the link has little to spare.
    pub(super) fn is_in_play(&self) -> bool {
        self.outcome.is_none() && !self.hold.is_held()
    }

    pub(super) fn report(&mut self) -> MatchReport {
        self.clock.note_own_lead(self.input_log.lead());
        let is_holding = self.hold.is_holding() && self.outcome.is_none();
        self.input_log.report(self.hold.pauses(), is_holding)
    }

    pub(super) fn read(&mut self, play: MatchReport) -> Result<(), NetError> {
        if self.abandoned.is_none() && !self.is_catching_up() {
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
