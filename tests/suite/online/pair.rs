//! Two players, each with a world and a clock of their own, on a simulated link.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;
use pong::{
    net::{
        ConnectionEvent, InputSource, Outcome, Role, RollbackSession, RoomStatus, Session, View,
    },
    prelude::*,
    replay::Recorder,
};

/// 0 points is endless.
pub fn first_to(points: u32, set: RuleSet) -> MatchPlan {
    MatchPlan { rules: Rules { points: points.try_into().ok(), ..set.into() }, ..default() }
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// In milliseconds.
    pub round_trip: f32,
    /// Each message's delay varies by up to this many milliseconds either way. None overtakes another.
    pub jitter: f32,
    /// How often, each second, one direction stops for up to three seconds.
    pub stalls: f32,
    /// How fast the guest's clock runs.
    pub guests_clock: f64,
    /// The host's frames a second, and the guest's.
    pub frame_rates: [f64; 2],
}

impl Line {
    pub const fn of(round_trip: f32) -> Self {
        Self { round_trip, jitter: 20.0, stalls: 0.0, guests_clock: 1.0, frame_rates: [60.0; 2] }
    }
}

/// Steers as a person on keys does: all or nothing, with four twitches a second.
pub struct Fidget {
    computer: Computer,
    random: Random,
    twitch: (u32, f32),
    /// Steering to use in place of all that.
    pub held: Option<f32>,
    /// Whether it also holds the button, whenever it twitches.
    pub presses: bool,
}

impl Fidget {
    fn new(level: Level, seed: Seed, side: Side) -> Self {
        let (computer, random) =
            (Computer::new(level, seed, side), Random::new(seed, 9 + side as u64));
        Self { computer, random, twitch: (0, 0.0), held: None, presses: false }
    }
}

impl InputSource for Fidget {
    fn steer(&mut self, world: &mut World, paddle: Entity) -> Steering {
        let wanted = self.computer.steer(world, paddle).0.round();
        self.twitch.0 = self.twitch.0.saturating_sub(1);
        if self.random.between(0.0, 30.0) < 1.0 {
            self.twitch =
                (self.random.between(3.0, 9.0) as u32, self.random.between(-1.0, 1.0).signum());
        }
        Steering(self.held.unwrap_or(if self.twitch.0 > 0 { self.twitch.1 } else { wanted }))
    }

    fn action(&mut self) -> Action {
        Action(self.presses && self.twitch.0 > 0 || self.computer.action().0)
    }
}

pub struct Gamer {
    pub app: App,
    pub session: Session,
    pub input_source: Fidget,
    /// What the last frame showed.
    pub view: View,
    /// The size of each report sent.
    pub sent: Vec<usize>,
    /// What is on its way here, and when it arrives, in seconds.
    pub inbox: VecDeque<(f64, ConnectionEvent)>,
    next_frame: f64,
}

impl Gamer {
    fn of(
        game: &Game,
        mut session: Session,
        role: Role,
        level: Level,
        seed: Seed,
        first_frame: f64,
    ) -> Self {
        let mut app = game.app();
        run_startup(app.init_resource::<Recorder>());
        session.receive(RoomStatus::together(role).into());
        let input_source = Fidget::new(level, seed, role.side().unwrap());
        Self {
            app,
            session,
            input_source,
            view: default(),
            sent: vec![],
            inbox: default(),
            next_frame: first_frame,
        }
    }

    pub fn rollback(&mut self) -> &mut RollbackSession {
        self.session.rollback().expect("a match has started")
    }

    pub fn outcome(&mut self) -> Option<Outcome> {
        self.session.rollback()?.outcome().cloned()
    }

    pub fn tick(&self) -> u64 {
        self.app.world().resource::<TickCount>().0
    }

    /// Plays a frame, and gives what there is to send.
    pub fn frame(&mut self, elapsed: Duration) -> Vec<Vec<u8>> {
        if let Some(rollback) = self.session.rollback() {
            rollback.take_plan().into_iter().for_each(|plan| plan.start(self.app.world_mut()));
            self.view = rollback.advance(self.app.world_mut(), elapsed, &mut self.input_source);
        } else {
            self.session.be_ready();
        }
        let reports = self.session.send(elapsed);
        self.sent.extend(reports.iter().map(Vec::len));
        reports
    }
}

pub struct Pair {
    /// The host and the guest. Each is ready for the first match at once.
    pub gamers: [Gamer; 2],
    pub line: Line,
    /// Seconds.
    pub now: f64,
    /// Until when nothing reaches the host, and the guest.
    pub stalled_until: [f64; 2],
    /// All that is sent is lost.
    pub is_cut: bool,
    random: Random,
}

impl Pair {
    pub fn new(plan: MatchPlan, level: Level, line: Line) -> Self {
        Self::of(&default(), plan, level, line)
    }

    pub fn of(game: &Game, plan: MatchPlan, level: Level, line: Line) -> Self {
        let seed = plan.seed;
        let gamers = [
            Gamer::of(game, Session::host(plan).unwrap(), Role::Host, level, seed, 0.0),
            Gamer::of(game, Session::guest(), Role::Guest, level, seed, 0.007),
        ];
        Self {
            gamers,
            line,
            now: 0.0,
            stalled_until: [0.0; 2],
            is_cut: false,
            random: Random::new(seed, 20),
        }
    }

    /// Runs the frame that is due first, and says whose that was.
    pub fn frame(&mut self) -> usize {
        let who = usize::from(self.gamers[1].next_frame < self.gamers[0].next_frame);
        let (gamer, length) = (&mut self.gamers[who], self.line.frame_rates[who].recip());
        self.now = gamer.next_frame;
        gamer.next_frame += length / [1.0, self.line.guests_clock][who];
        if self.random.between(0.0, 2.0) < self.line.stalls * length as f32 {
            self.stalled_until[who] = self.now + f64::from(self.random.between(0.0, 3.0));
        }
        let now = self.now;
        while now >= self.stalled_until[who]
            && let Some((_, event)) = gamer.inbox.pop_front_if(|(due, _)| *due <= now)
        {
            gamer.session.receive(event);
        }
        for report in
            gamer.frame(Duration::from_secs_f64(length)).into_iter().filter(|_| !self.is_cut)
        {
            let Line { round_trip, jitter, .. } = self.line;
            let delay = (round_trip / 2.0 + self.random.between(-jitter, jitter)).max(0.0);
            self.gamers[1 - who]
                .inbox
                .push_back((now + f64::from(delay) / 1000.0, ConnectionEvent::Report(report)));
        }
        who
    }

    /// A player's program starts again, with only what it had stored.
    pub fn restart(&mut self, who: usize) {
        let (old, role) = (&self.gamers[who].session, self.gamers[who].session.role());
        let session = Session::returning(old.plan().unwrap().clone(), old.room().guest).unwrap();
        self.gamers[who] = Gamer::of(&default(), session, role, Level::Easy, Seed(9), self.now);
    }

    pub fn run_for(&mut self, seconds: f64) {
        let end = self.now + seconds;
        while self.now < end {
            self.frame();
        }
    }

    /// Until both have an outcome and nothing more to learn. `watch` sees each frame.
    pub fn play_out(&mut self, mut watch: impl FnMut(usize, &mut Gamer)) -> [Outcome; 2] {
        let is_done = |gamer: &mut Gamer| match gamer.outcome() {
            Some(Outcome::Won { .. }) => gamer.rollback().is_settled(),
            other => other.is_some(),
        };
        while !self.gamers.iter_mut().all(is_done) {
            let who = self.frame();
            watch(who, &mut self.gamers[who]);
            assert!(self.now < 7200.0, "the match does not end");
        }
        self.gamers.each_mut().map(|gamer| gamer.outcome().unwrap())
    }
}
