//! One player's visit to a room, from the lobby through each match. It reads no clock and no socket.

use std::time::Duration;

use super::{
    duel::Duel,
    offer::{self, Offer},
    report::Report,
    round_trip::RoundTrip,
    trouble::Trouble,
    wire::{Event, News, Role},
};
use crate::{controls::MatchPlan, game::Seed};

/// Just under two frames at 60 Hz.
const BETWEEN_REPORTS: Duration = Duration::from_millis(31);

/// One player's side of a room. In each frame, let it [`hear`](Self::hear) what has arrived, advance
/// its [`duel`](Self::duel), and send what it has to [`tell`](Self::tell).
///
/// ```
/// use std::time::Duration;
/// use pong::net::{Event, News, Session};
///
/// let (mut host, mut guest) = (Session::host(Default::default())?, Session::guest());
/// host.hear(Event::News(News::Together));
/// guest.hear(Event::News(News::Together));
/// guest.hear(Event::Report(host.tell(Duration::from_secs(1)).unwrap()));
/// assert_eq!(guest.plan(), host.plan());
/// # Ok::<(), pong::net::Trouble>(())
/// ```
pub struct Session {
    role: Role,
    standing: Standing,
    offer: Offer,
    /// How many bytes of it the other player has.
    others_offer: u32,
    last_guest: Option<Trouble>,
    /// Each is the number of a match, counting from 1 for each guest.
    started: u32,
    ready: u32,
    other_is_ready: u32,
    duel: Option<Duel>,
    time: Duration,
    standing_since: Duration,
    last_told: Duration,
    round_trip: RoundTrip,
}

/// Who is in the room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// This player has no seat yet.
    Connecting,
    /// The host is waiting for a guest.
    Alone,
    /// Both are there.
    Together,
    /// This player's connection has dropped, and is being made again.
    Away,
    /// The other's has.
    OtherAway,
    /// The visit is over.
    Closed(Trouble),
}

impl Session {
    /// The player on the left. The plan is the first match's, and each rematch adds 1 to its seed.
    pub fn host(plan: MatchPlan) -> Result<Self, Trouble> {
        offer::for_two(plan).map(Self::offering)
    }

    fn offering(plan: MatchPlan) -> Self {
        Self { role: Role::Host, offer: Offer::of(plan), ..Self::guest() }
    }

    /// The player on the right.
    pub fn guest() -> Self {
        Self {
            role: Role::Guest,
            standing: Standing::Connecting,
            offer: Offer::default(),
            others_offer: 0,
            last_guest: None,
            started: 0,
            ready: 0,
            other_is_ready: 0,
            duel: None,
            time: Duration::ZERO,
            standing_since: Duration::ZERO,
            last_told: Duration::ZERO,
            round_trip: RoundTrip::default(),
        }
    }

    /// Host or guest.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Who is in the room.
    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// For how long that has been so.
    pub fn standing_for(&self) -> Duration {
        self.time - self.standing_since
    }

    /// What became of the host's last guest, until a match starts with another.
    pub fn last_guest(&self) -> Option<&Trouble> {
        self.last_guest.as_ref()
    }

    /// What the host offers to play, once that is known.
    pub fn plan(&self) -> Option<&MatchPlan> {
        self.offer.plan()
    }

    fn next_plan(&self) -> Option<MatchPlan> {
        let plan = self.plan()?;
        Some(MatchPlan {
            seed: Seed(plan.seed.0.wrapping_add(self.started.into())),
            ..plan.clone()
        })
    }

    /// From this game to the other and back, which includes waiting for a frame in each.
    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip.mean
    }

    /// Whether this player, and the other, are ready for the next match.
    pub fn are_ready(&self) -> [bool; 2] {
        [self.ready, self.other_is_ready].map(|number| number > self.started)
    }

    /// Whether there is someone to play, the offer is known, and no match is going on.
    pub fn can_be_ready(&self) -> bool {
        self.standing == Standing::Together
            && self.plan().is_some()
            && self.duel.as_ref().is_none_or(|duel| duel.outcome().is_some())
    }

    /// Asks for the next match, if this player [can](Self::can_be_ready). It starts once both have.
    pub fn be_ready(&mut self) {
        if self.can_be_ready() {
            self.ready = self.started + 1;
            self.start_if_ready();
        }
    }

    /// The latest match.
    pub fn duel(&mut self) -> Option<&mut Duel> {
        self.duel.as_mut()
    }

    /// Takes in whatever the connection has brought.
    pub fn hear(&mut self, event: Event) {
        let trouble = match event {
            _ if matches!(self.standing, Standing::Closed(_)) => return,
            Event::Report(bytes) => match Report::from_bytes(&bytes).and_then(|it| self.read(it)) {
                Ok(()) => return,
                Err(trouble) => trouble,
            },
            Event::Dropped => return self.stand(Standing::Away),
            Event::Failed(trouble) => trouble,
            Event::News(News::Together) => return self.stand(Standing::Together),
            Event::News(News::OtherAway) => return self.stand(Standing::OtherAway),
            Event::News(News::Alone) if !self.round_trip.has_heard() => {
                return self.stand(Standing::Alone);
            }
            // The guest went while the host was away.
            Event::News(News::Alone | News::OtherLeft) => Trouble::OtherLeft,
            Event::News(News::OtherLost) => Trouble::OtherLost,
            Event::News(News::NobodyCame) => Trouble::NobodyCame,
            Event::News(News::Refused(refusal)) => refusal.into(),
        };
        self.end(trouble);
    }

    /// Lets time pass, and gives the report to send if one is due.
    pub fn tell(&mut self, elapsed: Duration) -> Option<Vec<u8>> {
        self.time += elapsed;
        self.round_trip.set_time(self.time);
        if let Some(trouble) = self.duel.as_ref().and_then(Duel::difference) {
            self.stand(Standing::Closed(trouble));
        }
        let is_due = self.time - self.last_told >= BETWEEN_REPORTS;
        (is_due && self.standing == Standing::Together).then(|| self.report())
    }

    /// A report now, due or not, as the last thing before leaving.
    pub fn report(&mut self) -> Vec<u8> {
        self.last_told = self.time;
        let number = self.started;
        let offers = self.role == Role::Host && number == 0;
        let report = Report {
            stamps: self.round_trip.stamps(),
            piece: offers.then(|| self.offer.next_piece(self.others_offer)).flatten(),
            offer_known: self.offer.known(),
            ready: self.ready,
            play: self.duel.as_mut().filter(|_| number > 0).map(|duel| (number, duel.report())),
        };
        report.to_bytes()
    }

    fn read(&mut self, report: Report) -> Result<(), Trouble> {
        self.round_trip.hear(report.stamps);
        report.piece.map_or(Ok(()), |piece| self.offer.take_in(piece))?;
        self.others_offer = report.offer_known;
        self.other_is_ready = report.ready;
        self.start_if_ready();
        match (&mut self.duel, report.play) {
            (Some(duel), Some((number, play))) if number == self.started => duel.read(play),
            _ => Ok(()),
        }
    }

    fn start_if_ready(&mut self) {
        if self.are_ready() == [true; 2]
            && let Some(plan) = self.next_plan()
        {
            self.duel = Some(Duel::new(plan, self.role.side()));
            (self.started, self.last_guest) = (self.started + 1, None);
        }
    }

    /// A host whose guest has gone waits for another.
    fn end(&mut self, trouble: Trouble) {
        if let Some(duel) = &mut self.duel {
            duel.abandon(trouble.clone());
        }
        match (self.role, self.next_plan(), trouble) {
            (Role::Host, Some(plan), gone @ (Trouble::OtherLeft | Trouble::OtherLost)) => {
                let (duel, last_guest) = (self.duel.take(), Some(gone));
                *self = Self { duel, last_guest, ..Self::offering(plan) };
                self.stand(Standing::Alone);
            }
            (.., trouble) => self.stand(Standing::Closed(trouble)),
        }
    }

    fn stand(&mut self, standing: Standing) {
        if standing != self.standing {
            (self.standing, self.standing_since) = (standing, self.time);
        }
    }
}
