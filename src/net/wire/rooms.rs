//! Who has which seat. This reads no clock and no socket.

use std::{
    collections::HashMap,
    net::IpAddr,
    time::{Duration, Instant},
};

use tokio::sync::mpsc::Sender;
use tokio_tungstenite::tungstenite::Message;

use super::{
    code::Code,
    handshake::{Hello, Refusal, Role, ServerMessage, to_json},
    limits::{MAX_ROOMS, MAX_ROOMS_EACH, TIME_ALONE},
};

/// Places in an outbox that reports may not take.
const KEPT_FOR_SERVER_MESSAGES: usize = 8;

#[derive(Default)]
pub(super) struct Rooms {
    all: HashMap<Code, Room>,
    /// In a game's own server, the pass of the one player who may host.
    only_host: Option<u128>,
    connections: u64,
}

struct Room {
    version: String,
    opened_from: Option<u64>,
    /// By [`Role`].
    seats: [Option<Seat>; 2],
    /// When it was opened, or its last guest went.
    alone_since: Instant,
}

struct Seat {
    pass: u128,
    connection: u64,
    /// The player's outbox, or when their connection dropped.
    line: Result<Sender<Message>, Instant>,
}

/// One connection's right to a seat. A later connection of the same player's takes its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ticket {
    code: Code,
    role: Role,
    connection: u64,
}

impl Room {
    fn seat(&self, role: Role) -> Option<&Seat> {
        self.seats[role as usize].as_ref()
    }

    fn outbox(&self, role: Role) -> Option<&Sender<Message>> {
        self.seat(role)?.line.as_ref().ok()
    }

    fn send(&self, role: Role, message: ServerMessage) {
        _ = self.outbox(role).map(|outbox| outbox.try_send(Message::text(to_json(&message))));
    }
}

impl Rooms {
    pub fn only_for(host: u128) -> Self {
        Self { only_host: Some(host), ..Self::default() }
    }

    pub fn enter(
        &mut self,
        code: Code,
        hello: Hello,
        from: IpAddr,
        outbox: Sender<Message>,
        now: Instant,
    ) -> Result<Ticket, Refusal> {
        let opened_from = public_origin(from);
        self.admit(code, &hello, opened_from)?;
        let Hello { version, role, pass, .. } = hello;
        let empty = Room { version, opened_from, seats: [None, None], alone_since: now };
        let room = self.all.entry(code).or_insert(empty);
        self.connections += 1;
        let connection = self.connections;
        room.seats[role as usize] = Some(Seat { pass, connection, line: Ok(outbox) });

        room.send(role.other(), ServerMessage::Together);
        let company =
            room.seat(role.other()).map_or(ServerMessage::Alone, |other| match other.line {
                Ok(_) => ServerMessage::Together,
                Err(_) => ServerMessage::OtherAway,
            });
        room.send(role, company);
        Ok(Ticket { code, role, connection })
    }

    fn admit(&self, code: Code, hello: &Hello, from: Option<u64>) -> Result<(), Refusal> {
        let has_enough = || {
            from.is_some()
                && self.all.values().filter(|room| room.opened_from == from).count()
                    >= MAX_ROOMS_EACH
        };
        let room = self.all.get(&code);
        let seat = room.and_then(|room| room.seat(hello.role));
        Err(match (hello.role, room) {
            _ if seat.is_some_and(|seat| seat.pass == hello.pass) => return Ok(()),
            _ if hello.is_back => Refusal::SeatGone,
            (Role::Host, _) if self.only_host.is_some_and(|host| host != hello.pass) => {
                Refusal::NotARelay
            }
            (Role::Host, _) if self.all.len() >= MAX_ROOMS || has_enough() => Refusal::NoRooms,
            (Role::Host, None) => return Ok(()),
            (Role::Guest, None) => Refusal::WrongCode,
            _ if seat.is_some() => Refusal::Full,
            (_, Some(room)) if room.version != hello.version => {
                Refusal::OtherVersion(room.version.clone())
            }
            (_, Some(room)) if room.outbox(Role::Host).is_none() => Refusal::HostAway,
            (_, Some(_)) => return Ok(()),
        })
    }

    /// Passes a report to the other player, if they are there and are reading.
    pub fn forward(&mut self, from: Ticket, report: &[u8]) {
        let outbox = self.room(from).and_then(|room| room.outbox(from.role.other()));
        if let Some(outbox) = outbox.filter(|outbox| outbox.capacity() > KEPT_FOR_SERVER_MESSAGES) {
            _ = outbox.try_send(Message::binary(report.to_vec()));
        }
    }

    pub fn note_drop(&mut self, ticket: Ticket, now: Instant) {
        if let Some(room) = self.room(ticket) {
            room.seats[ticket.role as usize].iter_mut().for_each(|seat| seat.line = Err(now));
            room.send(ticket.role.other(), ServerMessage::OtherAway);
        }
    }

    pub fn leave(&mut self, ticket: Ticket, now: Instant) {
        if self.room(ticket).is_some() {
            self.vacate(ticket.code, ticket.role, ServerMessage::OtherLeft, now);
        }
    }

    /// Gives up the seats and the rooms that have been kept long enough.
    pub fn sweep(&mut self, now: Instant, time_to_return: Duration) {
        let mut lost = Vec::new();
        self.all.retain(|&code, room| {
            let is_lost = |&role: &Role| {
                room.seat(role).is_some_and(|seat| {
                    seat.line.as_ref().is_err_and(|&at| now >= at + time_to_return)
                })
            };
            lost.extend(
                [Role::Host, Role::Guest].into_iter().find(is_lost).map(|role| (code, role)),
            );
            let is_forsaken =
                room.seat(Role::Guest).is_none() && now >= room.alone_since + TIME_ALONE;
            if is_forsaken {
                room.send(Role::Host, ServerMessage::NobodyCame);
            }
            !is_forsaken
        });
        lost.into_iter()
            .for_each(|(code, role)| self.vacate(code, role, ServerMessage::OtherLost, now));
    }

    /// The room goes with its host. Dropping a seat closes its outbox, and so its connection.
    fn vacate(&mut self, code: Code, role: Role, message: ServerMessage, now: Instant) {
        if let Some(room) = self.all.get_mut(&code) {
            room.send(role.other(), message);
            (room.seats[role as usize], room.alone_since) = (None, now);
        }
        if role == Role::Host {
            self.all.remove(&code);
        }
    }

    fn room(&mut self, Ticket { code, role, connection }: Ticket) -> Option<&mut Room> {
        let is_valid =
            |room: &&mut Room| room.seat(role).is_some_and(|seat| seat.connection == connection);
        self.all.get_mut(&code).filter(is_valid)
    }
}

/// One number for each home on the internet, which in IPv6 has a whole range of addresses.
fn public_origin(address: IpAddr) -> Option<u64> {
    match address.to_canonical() {
        IpAddr::V4(it) => (!it.is_loopback() && !it.is_private()).then(|| it.to_bits().into()),
        IpAddr::V6(it) => {
            (!it.is_loopback() && !it.is_unique_local()).then(|| (it.to_bits() >> 64) as u64)
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc::{Receiver, channel};

    use super::*;
    use crate::net::wire::Timeouts;
    use crate::net::wire::limits::MAX_QUEUED;

    struct Player(Ticket, Receiver<Message>);

    impl Player {
        fn message(&mut self) -> Vec<ServerMessage> {
            let messages = std::iter::from_fn(|| self.1.try_recv().ok());
            messages
                .filter_map(|message| serde_json::from_slice(&message.into_data()).ok())
                .collect()
        }
    }

    /// The code is a number, and a pass that is not 1 or 2 is a stranger's.
    fn enter(rooms: &mut Rooms, code: usize, role: Role, pass: u128) -> Result<Player, Refusal> {
        hello_from("127.0.0.1", rooms, code, role, pass)
    }

    fn hello_from(
        address: &str,
        rooms: &mut Rooms,
        code: usize,
        role: Role,
        pass: u128,
    ) -> Result<Player, Refusal> {
        let (outbox, inbox) = channel(MAX_QUEUED);
        let hello = Hello { version: "1".into(), role, pass, is_back: false };
        let code = Code::parse(&format!("{code:010}")).unwrap();
        rooms
            .enter(code, hello, address.parse().unwrap(), outbox, Instant::now())
            .map(|ticket| Player(ticket, inbox))
    }

    fn pair() -> (Rooms, Player, Player) {
        let mut rooms = Rooms::default();
        let mut host = enter(&mut rooms, 0, Role::Host, 1).unwrap();
        let mut guest = enter(&mut rooms, 0, Role::Guest, 2).unwrap();
        assert_eq!(host.message(), [ServerMessage::Alone, ServerMessage::Together]);
        assert_eq!(guest.message(), [ServerMessage::Together]);
        (rooms, host, guest)
    }

    #[test]
    fn a_dropped_seat_is_kept_for_thirty_seconds_and_only_for_its_player() {
        let ((mut rooms, mut host, guest), now) = (pair(), Instant::now());
        rooms.note_drop(guest.0, now);
        rooms.sweep(now + Duration::from_millis(29_900), Timeouts::default().to_return);
        assert_eq!(enter(&mut rooms, 0, Role::Guest, 3).err(), Some(Refusal::Full));
        let guest = enter(&mut rooms, 0, Role::Guest, 2).unwrap();
        assert_eq!(host.message(), [ServerMessage::OtherAway, ServerMessage::Together]);

        rooms.note_drop(guest.0, now);
        rooms.sweep(now + Duration::from_secs(30), Timeouts::default().to_return);
        assert_eq!(host.message(), [ServerMessage::OtherAway, ServerMessage::OtherLost]);
        assert!(enter(&mut rooms, 0, Role::Guest, 3).is_ok());
    }

    #[test]
    fn a_connection_that_has_been_replaced_can_no_longer_touch_the_seat() {
        let (mut rooms, mut host, old) = pair();
        let _new = enter(&mut rooms, 0, Role::Guest, 2).unwrap();
        rooms.note_drop(old.0, Instant::now());
        rooms.leave(old.0, Instant::now());
        assert_eq!(host.message(), [ServerMessage::Together]);
        assert!(old.1.is_closed());
    }

    #[test]
    fn a_room_goes_with_its_host() {
        let (mut rooms, host, mut guest) = pair();
        rooms.leave(host.0, Instant::now());
        assert_eq!(guest.message(), [ServerMessage::OtherLeft]);
        assert_eq!(enter(&mut rooms, 0, Role::Guest, 2).err(), Some(Refusal::WrongCode));
    }

    #[test]
    fn a_room_that_nobody_joins_closes_after_an_hour_and_one_in_use_does_not() {
        let (mut rooms, mut playing, _guest) = pair();
        let mut lonely = enter(&mut rooms, 1, Role::Host, 1).unwrap();
        rooms.sweep(Instant::now() + Duration::from_secs(3590), Timeouts::default().to_return);
        assert_eq!(lonely.message(), [ServerMessage::Alone]);
        rooms.sweep(Instant::now() + Duration::from_secs(3600), Timeouts::default().to_return);
        assert_eq!(
            (lonely.message(), playing.message()),
            (vec![ServerMessage::NobodyCame], vec![])
        );
    }

    #[test]
    fn a_full_relay_refuses_hosts_and_still_seats_guests() {
        let mut rooms = Rooms::default();
        let _hosts: Vec<_> =
            (0..350).map(|number| enter(&mut rooms, number, Role::Host, 1).unwrap()).collect();
        assert_eq!(enter(&mut rooms, 350, Role::Host, 1).err(), Some(Refusal::NoRooms));
        assert!(enter(&mut rooms, 349, Role::Guest, 2).is_ok());
    }

    #[test]
    fn one_home_on_the_internet_cannot_take_every_room() {
        for [own, also_own, other] in [
            ["203.0.113.1", "::ffff:203.0.113.1", "203.0.113.2"],
            ["2001:db8::1", "2001:db8::2", "2001:db8:1::1"],
        ] {
            let mut rooms = Rooms::default();
            (0..16)
                .for_each(|code| assert!(hello_from(own, &mut rooms, code, Role::Host, 1).is_ok()));
            assert_eq!(
                hello_from(also_own, &mut rooms, 16, Role::Host, 1).err(),
                Some(Refusal::NoRooms)
            );
            assert!(hello_from(other, &mut rooms, 16, Role::Host, 1).is_ok());
        }
    }

    #[test]
    fn reports_for_a_player_who_does_not_read_are_dropped_and_news_is_not() {
        let (mut rooms, host, mut guest) = pair();
        (0..10_000).for_each(|_| rooms.forward(host.0, &[0]));
        rooms.leave(host.0, Instant::now());
        assert!((100..=128).contains(&guest.1.len()));
        assert_eq!(guest.message(), [ServerMessage::OtherLeft]);
    }
}
