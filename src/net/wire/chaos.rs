//! Whole matches through a relay's rooms, with no socket, while everything that can be lost is lost.

use std::{
    collections::VecDeque,
    net::Ipv4Addr,
    ops::Range,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use tokio::sync::mpsc::{Receiver, channel, error::TryRecvError};
use tokio_tungstenite::tungstenite::Message;

use super::{
    Audience, Hello, Link, Pass, PlayerId, Role, Visit,
    handshake::to_json,
    limits::{MAX_BYTES, MAX_QUEUED},
    rooms::{Place, Rooms},
    visit::Answer,
};
use crate::{
    controls::{Computer, Level, MatchPlan},
    definition::Game,
    game::{Random, Rules, Seed, Twist, Twists},
    net::{
        ConnectionState, Outcome, Session,
        report::Packet,
        transfer::{Download, Handover},
    },
    physics::Side,
    replay::{Playback, Recorder},
    state::run_startup,
};

const FRAME: Duration = Duration::from_millis(33);

/// One run of a player's or a watcher's program.
struct Client {
    app: App,
    session: Session,
    visit: Visit,
    /// It decides when the visit tries again, so it follows from the seed.
    run: u64,
    computer: Computer,
    socket: Option<Socket>,
    /// These are in frames.
    next_try: Option<u32>,
    stalled_until: u32,
    /// What it has stored: its pass and, if it is the host, its offer and its guest.
    ticket: Option<(Pass, Option<(MatchPlan, Option<PlayerId>)>)>,
}

struct Socket {
    place: Place,
    queue: Receiver<Message>,
    answer: Answer,
    /// On their way to the relay, and from it, each with the frame in which it arrives.
    up: VecDeque<(u32, Message)>,
    down: VecDeque<(u32, Message)>,
}

struct Evening {
    rooms: Rooms,
    link: Link,
    /// The host, the guest and, once they are playing, a watcher.
    clients: Vec<Client>,
    /// Connections that have been cut, and that the relay has not noticed.
    ghosts: Vec<Place>,
    random: Random,
    frame: u32,
    start: Instant,
    /// Each way, in frames.
    delay: u32,
    /// The chance that a message is garbled, and how many have been.
    garbling: (f32, usize),
}

impl Client {
    fn new(link: &Link, session: Session, mut hello: Hello, run: u64) -> Self {
        hello.run = PlayerId(run);
        let mut app = Game::default().app();
        run_startup(app.init_resource::<Recorder>());
        let visit = Visit::new(link.clone(), hello, default());
        let computer = Computer::new(Level::Easy, Seed(1), Side::Left);
        Self {
            app,
            session,
            visit,
            run,
            computer,
            socket: None,
            next_try: Some(0),
            stalled_until: 0,
            ticket: None,
        }
    }

    fn restarted(&self) -> Self {
        let stored = self.ticket.iter().map(|(pass, _)| *pass).collect();
        let mut hello = Hello::new("1".into(), Pass::random().unwrap(), stored);
        let session = match self.ticket.clone().and_then(|(_, host)| host) {
            Some((plan, guest)) => {
                hello.guest = guest;
                Session::returning(plan, guest).unwrap()
            }
            None => Session::guest(),
        };
        Self {
            ticket: self.ticket.clone(),
            ..Self::new(&self.visit.link, session, hello, self.run + 37)
        }
    }

    fn play(&mut self) -> Vec<Message> {
        let (session, world) = (&mut self.session, self.app.world_mut());
        self.visit.events().into_iter().for_each(|event| session.receive(event));
        if self.visit.has_had_a_place() && session.role() != Role::Watcher {
            let offer = session.plan_to_store().filter(|_| session.role() == Role::Host);
            self.ticket =
                Some((self.visit.pass(), offer.map(|plan| (plan.clone(), session.room().guest))));
        }
        match session.rollback() {
            Some(rollback) => {
                rollback.take_plan().into_iter().for_each(|plan| plan.start(world));
                rollback.advance(world, FRAME, &mut self.computer);
            }
            None => session.be_ready(),
        }
        let reports =
            session.send(FRAME).into_iter().inspect(|report| assert!(report.len() <= MAX_BYTES));
        let requests =
            session.requests().into_iter().map(|request| Message::text(to_json(&request)));
        reports.map(Message::binary).chain(requests).collect()
    }

    fn hang_up(&mut self, answer: Answer, frame: u32) {
        self.socket = None;
        self.next_try =
            self.visit.wait_after(answer).map(|wait| frame + wait.div_duration_f32(FRAME) as u32);
    }

    fn outcome(&mut self) -> Option<Outcome> {
        self.session.rollback()?.outcome().cloned()
    }
}

impl Evening {
    fn new(seed: u64) -> Self {
        let (mut random, pass) = (Random::new(Seed(seed), 40), Pass::random().unwrap());
        let twists = [Twist::Multiball, Twist::PowerUps, Twist::Curve, Twist::Smash];
        let twists =
            Twists(twists.into_iter().filter(|_| random.between(0.0, 1.0) < 0.3).collect());
        let rules = Rules { points: 3.try_into().ok(), lead: 1, ..default() };
        let plan = MatchPlan { rules, twists, seed: Seed(seed), ..default() };

        let link = Link { site: "relay".parse().unwrap(), code: pass.code() };
        let host = Client::new(
            &link,
            Session::host(plan).unwrap(),
            Hello::new("1".into(), pass, vec![]),
            seed,
        );
        let (delay, start) = (random.between(0.0, 4.0) as u32, Instant::now());
        let mut evening = Self {
            rooms: default(),
            link,
            clients: vec![host],
            ghosts: vec![],
            random,
            frame: 0,
            start,
            delay,
            garbling: (0.0, 0),
        };
        evening.invite();
        while evening.clients.iter().any(|client| client.ticket.is_none()) {
            evening.step();
        }
        evening
    }

    fn invite(&mut self) {
        let hello = Hello::new("1".into(), Pass::random().unwrap(), vec![]);
        self.clients.push(Client::new(&self.link, Session::guest(), hello, self.frame.into()));
    }

    fn now(&self) -> Instant {
        self.start + FRAME * self.frame
    }

    fn step(&mut self) {
        self.frame += 1;
        if self.clients.len() == 2 && self.clients[0].session.rollback().is_some() {
            self.invite();
        }
        if self.frame.is_multiple_of(15) {
            self.rooms.sweep(self.now(), Duration::from_secs(3600));
        }
        (0..self.clients.len()).for_each(|who| self.run(who));
    }

    fn run(&mut self, who: usize) {
        let (now, Self { rooms, clients, frame, delay, random, garbling, link, .. }) =
            (self.now(), self);
        let (client, frame) = (&mut clients[who], *frame);
        if client.next_try.take_if(|time| *time <= frame).is_some() {
            let ((outbox, queue), hello) =
                (channel(MAX_QUEUED), serde_json::from_str(&client.visit.hello()).unwrap());
            match rooms.enter(link.code, &hello, Ipv4Addr::LOCALHOST.into(), outbox, now) {
                Ok(place) => {
                    client.socket = Some(Socket {
                        place,
                        queue,
                        answer: default(),
                        up: default(),
                        down: default(),
                    })
                }
                Err(refusal) => {
                    client.hang_up(client.visit.take_text(&to_json(&refusal), default()), frame)
                }
            }
        }
        let messages = client.play();
        let Some(socket) = &mut client.socket else { return };
        let mut post = |message| {
            let is_garbled = random.between(0.0, 1.0) < garbling.0;
            garbling.1 += usize::from(is_garbled);
            (frame + *delay, if is_garbled { garbled(message, random) } else { message })
        };
        socket.up.extend(messages.into_iter().map(&mut post));
        if frame < client.stalled_until {
            return;
        }
        while let Some((_, message)) = socket.up.pop_front_if(|(due, _)| *due <= frame) {
            rooms.take(socket.place, message, now);
        }
        let is_closed = loop {
            match socket.queue.try_recv() {
                Ok(message) => socket.down.push_back(post(message)),
                Err(error) => break error == TryRecvError::Disconnected,
            }
        };
        while let Some((_, message)) = socket.down.pop_front_if(|(due, _)| *due <= frame) {
            socket.answer = match message {
                Message::Text(text) => client.visit.take_text(&text, socket.answer),
                report => client.visit.take_report(report.into_data().to_vec(), socket.answer),
            };
        }
        if is_closed && socket.down.is_empty() {
            let answer = socket.answer;
            client.hang_up(answer, frame);
        }
    }

    /// Says whether it was a reload.
    fn have_an_accident(&mut self) -> bool {
        let who = self.random.between(0.0, self.clients.len() as f32) as usize % self.clients.len();
        let has_the_match = self
            .clients
            .iter_mut()
            .map(|client| client.session.rollback().is_some())
            .collect::<Vec<_>>();
        let (client, kind) = (&mut self.clients[who], self.random.between(0.0, 4.0) as u8);
        match kind {
            0 => client.stalled_until = self.frame + self.random.between(0.0, 120.0) as u32,
            1 => {
                if let Some(Socket { place, answer, .. }) = client.socket.take() {
                    self.ghosts.push(place);
                    client.hang_up(answer, self.frame);
                }
            }
            2 => self.rooms = Rooms::default(),
            // A match lives in its players, so one of them has to have it.
            _ if who < 2 && has_the_match[who] && !has_the_match[1 - who] => {}
            _ => {
                self.ghosts.extend(client.socket.take().map(|socket| socket.place));
                *client = client.restarted();
                let now = self.now();
                self.ghosts.drain(..).for_each(|ghost| self.rooms.note_drop(ghost, now));
                return true;
            }
        }
        if kind == 2 {
            // A new relay numbers its connections afresh.
            self.ghosts.clear();
            for client in self.clients.iter_mut().filter(|client| client.socket.is_some()) {
                client.hang_up(Answer::Given, self.frame);
            }
        }
        false
    }
}

/// A history is garbled inside its packing too, or it would never be read.
fn garbled(message: Message, random: &mut Random) -> Message {
    let mut garble = |bytes: &mut Vec<u8>| {
        let mut below = |limit: usize| random.between(0.0, limit as f32) as usize;
        let (place, byte) = (below(bytes.len()).min(bytes.len() - 1), below(256) as u8);
        match below(4) {
            0 => bytes[place] = byte,
            1 => bytes[place] = bytes[place].wrapping_add(byte % 5).wrapping_sub(2),
            2 => _ = bytes.splice(place..=place, [0xff, 0xff, 0xff, 0xff, 0x0f]),
            _ => bytes.truncate(place),
        }
    };
    let (is_text, mut bytes) = (message.is_text(), message.into_data().to_vec());
    if let Ok(Packet::Piece(piece)) = Packet::from_bytes(&bytes)
        && let (number, Ok(Some(handover))) = (piece.number, Download::default().take_in(piece))
    {
        let mut inside = postcard::to_vec(&handover).unwrap();
        garble(&mut inside);
        if let Ok(handover) = postcard::from_bytes::<Handover>(&inside) {
            let piece = handover.into_pieces(number).pop_front().unwrap();
            return Message::binary(Packet::Piece(piece).to_bytes(Audience::Everyone));
        }
    }
    if !bytes.is_empty() {
        garble(&mut bytes);
    }
    if is_text {
        Message::text(String::from_utf8_lossy(&bytes).into_owned())
    } else {
        Message::binary(bytes)
    }
}

fn survive_accidents(seeds: Range<u64>) {
    let mut reloads = 0;
    for seed in seeds.clone() {
        let mut evening = Evening::new(seed);
        let mut outcomes = vec![None];
        while outcomes.len() < 3 || outcomes.contains(&None) {
            // About one every five seconds, for the first minute.
            if evening.frame < 1800 && evening.random.between(0.0, 150.0) < 1.0 {
                reloads += u64::from(evening.have_an_accident());
            }
            evening.step();
            // A watcher who has only just opened the link, and finds no room, opens it again.
            if let Some(watcher) = evening
                .clients
                .get_mut(2)
                .filter(|watcher| watcher.next_try.is_none() && watcher.socket.is_none())
            {
                *watcher = watcher.restarted();
            }
            outcomes = evening.clients.iter_mut().map(Client::outcome).collect();
            if evening.frame > 20_000 {
                let sessions = evening.clients.iter_mut().map(|client| &mut client.session);
                let last =
                    sessions.map(|it| (it.state().clone(), Packet::from_bytes(&it.report())));
                panic!("seed {seed} does not end: {:?}", Vec::from_iter(last));
            }
        }
        let Some(Outcome::Won { hash }) = outcomes[0] else { panic!("seed {seed}: {outcomes:?}") };
        assert_eq!(outcomes, vec![Some(Outcome::Won { hash }); 3], "seed {seed}");

        let mut viewer = Game::default().app();
        let viewer = run_startup(&mut viewer);
        for (client, role) in
            evening.clients.iter_mut().zip([Role::Host, Role::Guest, Role::Watcher])
        {
            assert_eq!(
                (client.session.role(), client.session.tally().iter().sum()),
                (role, 1_u32),
                "seed {seed}"
            );
            let replay = Recorder::replay(client.app.world_mut()).unwrap();
            assert_eq!(*replay.ticks().start(), 0);
            Playback::start(viewer, replay)
                .and_then(|()| Playback::run_to(viewer, u32::MAX))
                .unwrap();
            assert_eq!(viewer.resource::<Playback>().first_difference(), None, "seed {seed}");
            assert_eq!(Playback::moment(viewer).hash(), hash, "seed {seed}");
        }
    }
    println!("{reloads} reloads");
    assert!(reloads >= seeds.end - seeds.start);
}

#[test]
fn ten_matches_end_alike_for_both_players_and_a_watcher_through_cuts_stalls_reloads_and_restarts() {
    survive_accidents(0..10);
}

#[test]
#[ignore = "run in release"]
fn so_do_1_000() {
    std::thread::scope(|scope| {
        scope.spawn(|| survive_accidents(0..500));
        survive_accidents(500..1000);
    });
}

/// Of every kind: reports, feeds, histories, requests and a server's messages.
fn survive_garbling(count: usize) {
    let mut garbled = 0;
    for seed in 0.. {
        let mut evening = Evening::new(seed);
        (0..seed % 4 * 40).for_each(|_| evening.step());
        evening.garbling.0 = [0.02, 0.3][seed as usize % 2];
        let is_open =
            |client: &Client| !matches!(client.session.state(), ConnectionState::Closed(_));
        while evening.frame < 400
            && evening.clients.iter().filter(|client| is_open(client)).count() > 1
        {
            if evening.random.between(0.0, 20.0) < 1.0 {
                evening.have_an_accident();
            }
            evening.step();
        }
        garbled += evening.garbling.1;
        if garbled >= count {
            return assert!(seed > 10);
        }
    }
}

#[test]
fn garbled_messages_end_a_visit_and_never_the_program() {
    survive_garbling(1000);
}

#[test]
#[ignore = "run in release"]
fn no_panic_in_100_000_garbled_messages() {
    survive_garbling(100_000);
}
