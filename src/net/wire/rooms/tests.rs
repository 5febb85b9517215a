//! Who gets which place.

use tokio::sync::mpsc::{Receiver, channel};

use super::*;
use crate::net::wire::{
    Request, Role, RoomStatus, code::Pass, handshake::to_json, limits::MAX_QUEUED,
};

const HOUR: Duration = Duration::from_secs(3600);

struct Caller(Place, Receiver<Message>);

impl Caller {
    fn messages(&mut self) -> Vec<ServerMessage> {
        let messages = std::iter::from_fn(|| self.1.try_recv().ok());
        messages.filter_map(|message| serde_json::from_slice(&message.into_data()).ok()).collect()
    }

    #[track_caller]
    fn status(&mut self) -> RoomStatus {
        let Some(ServerMessage::Room(status)) = self.messages().pop() else { panic!("no news") };
        status
    }

    fn ask(&self, rooms: &mut Rooms, request: Request) {
        rooms.take(self.0, Message::text(to_json(&request)), Instant::now());
    }
}

fn newcomer() -> Hello {
    Hello::new("1".into(), Pass::random().unwrap(), Vec::new())
}

fn back(hello: &Hello) -> Hello {
    Hello { is_back: true, ..hello.clone() }
}

fn restarted(hello: &Hello) -> Hello {
    Hello { stored: vec![hello.pass], ..newcomer() }
}

fn enter(rooms: &mut Rooms, host: &Hello, hello: &Hello) -> Result<Caller, ServerMessage> {
    enter_from("127.0.0.1", rooms, host, hello)
}

fn enter_from(
    address: &str,
    rooms: &mut Rooms,
    host: &Hello,
    hello: &Hello,
) -> Result<Caller, ServerMessage> {
    let (outbox, inbox) = channel(MAX_QUEUED);
    let place =
        rooms.enter(host.pass.code(), hello, address.parse().unwrap(), outbox, Instant::now());
    place.map(|place| Caller(place, inbox))
}

fn refusal(outcome: Result<Caller, ServerMessage>) -> Refusal {
    let Err(ServerMessage::Refused(refusal)) = outcome else { panic!("it is not refused") };
    refusal
}

fn pair() -> (Rooms, [Hello; 2], [Caller; 2]) {
    let (mut rooms, hellos) = (Rooms::default(), [newcomer(), newcomer()]);
    let mut callers = hellos.each_ref().map(|hello| enter(&mut rooms, &hellos[0], hello).unwrap());
    assert_eq!(callers.each_mut().map(|caller| caller.status().role), [Role::Host, Role::Guest]);
    (rooms, hellos, callers)
}

#[test]
fn a_dropped_seat_goes_only_to_its_own_pass_and_not_to_a_second_guest_or_a_watcher() {
    for (seat, role) in [Role::Host, Role::Guest].into_iter().enumerate() {
        let (mut rooms, hellos, callers) = pair();
        let mut watcher = enter(&mut rooms, &hellos[0], &newcomer()).unwrap();
        rooms.note_drop(callers[seat].0, Instant::now());
        rooms.sweep(Instant::now() + HOUR / 2, HOUR);
        watcher.ask(&mut rooms, Request::TakeSeat);
        watcher.ask(&mut rooms, Request::FreeSeat);
        let claim = Hello {
            guest: Some(hellos[seat].pass.id()),
            run: hellos[seat].run,
            ..back(&newcomer())
        };
        let mut stranger = enter(&mut rooms, &hellos[0], &claim).unwrap();
        assert_eq!([watcher.status().role, stranger.status().role], [Role::Watcher; 2]);
        assert_eq!(
            enter(&mut rooms, &hellos[0], &restarted(&hellos[seat])).unwrap().status().role,
            role
        );
    }
}

#[test]
fn only_its_host_opens_a_forgotten_room_and_the_guests_seat_is_kept_in_it() {
    let (_, [host, guest], _) = pair();
    let mut rooms = Rooms::default();
    for early in [back(&guest), newcomer(), back(&newcomer())] {
        assert_eq!(refusal(enter(&mut rooms, &host, &early)), Refusal::WrongCode);
    }
    let _host =
        enter(&mut rooms, &host, &Hello { guest: Some(guest.pass.id()), ..back(&host) }).unwrap();
    let roles = [newcomer(), back(&guest)]
        .map(|hello| enter(&mut rooms, &host, &hello).unwrap().status().role);
    assert_eq!(roles, [Role::Watcher, Role::Guest]);
}

#[test]
fn a_stored_pass_does_not_take_a_seat_that_is_in_use_and_a_run_that_it_has_replaced_cannot_come_back()
 {
    let (mut rooms, [host, guest], [_host, first]) = pair();
    assert_eq!(enter(&mut rooms, &host, &restarted(&guest)).unwrap().status().role, Role::Watcher);
    rooms.note_drop(first.0, Instant::now());
    let _second = enter(&mut rooms, &host, &restarted(&guest)).unwrap();
    assert_eq!(refusal(enter(&mut rooms, &host, &back(&guest))), Refusal::Replaced);
}

#[test]
fn a_run_that_is_cut_off_before_it_hears_of_its_seat_has_it_at_the_next_try() {
    let (mut rooms, [host, guest], [_host, first]) = pair();
    rooms.note_drop(first.0, Instant::now());
    let hello = restarted(&guest);
    let _unnoticed = enter(&mut rooms, &host, &hello).unwrap();
    assert_eq!(enter(&mut rooms, &host, &hello).unwrap().status().role, Role::Guest);
}

#[test]
fn a_connection_that_has_been_replaced_can_no_longer_touch_the_seat() {
    let (mut rooms, hellos, [mut host, old]) = pair();
    let _new = enter(&mut rooms, &hellos[0], &back(&hellos[1])).unwrap();
    rooms.note_drop(old.0, Instant::now());
    old.ask(&mut rooms, Request::Leave);
    assert!(host.messages().is_empty() && old.1.is_closed());
}

#[test]
fn a_guest_who_comes_while_the_host_is_away_waits_and_is_seated_first() {
    let (mut rooms, host) = (Rooms::default(), newcomer());
    let gone = enter(&mut rooms, &host, &host).unwrap();
    rooms.note_drop(gone.0, Instant::now());
    let mut friends = [(); 2].map(|()| enter(&mut rooms, &host, &newcomer()).unwrap());
    assert_eq!(friends[0].status().are_here, [false; 2]);
    let _host = enter(&mut rooms, &host, &back(&host)).unwrap();
    assert_eq!(friends.each_mut().map(|friend| friend.status().role), [Role::Guest, Role::Watcher]);
}

#[test]
fn a_seat_that_is_left_or_freed_goes_to_a_watcher_who_asks_for_it() {
    for has_left in [true, false] {
        let (mut rooms, hellos, [host, guest]) = pair();
        let mut watcher = enter(&mut rooms, &hellos[0], &newcomer()).unwrap();
        host.ask(&mut rooms, Request::FreeSeat);
        assert!(watcher.status().guest.is_some());
        if has_left {
            guest.ask(&mut rooms, Request::Leave);
        } else {
            rooms.note_drop(guest.0, Instant::now());
            host.ask(&mut rooms, Request::FreeSeat);
        }
        assert_eq!(watcher.status().guest, None);
        watcher.ask(&mut rooms, Request::TakeSeat);
        assert_eq!(watcher.status().role, Role::Guest);
    }
}

#[test]
fn eight_may_watch_until_the_host_says_that_none_may() {
    let (mut rooms, hellos, [mut host, guest]) = pair();
    let mut watchers = [(); 8].map(|()| enter(&mut rooms, &hellos[0], &newcomer()).unwrap());
    assert_eq!(refusal(enter(&mut rooms, &hellos[0], &newcomer())), Refusal::Full);
    guest.ask(&mut rooms, Request::AllowWatchers(false));
    rooms.sweep(Instant::now(), HOUR);
    assert_eq!(host.status().watchers, 8);

    host.ask(&mut rooms, Request::AllowWatchers(false));
    assert_eq!(watchers[7].messages().pop(), Some(ServerMessage::Refused(Refusal::NoWatchers)));
    assert_eq!(refusal(enter(&mut rooms, &hellos[0], &newcomer())), Refusal::NoWatchers);
}

#[test]
fn whatever_a_watcher_sends_the_players_get_one_call_a_second() {
    let (mut rooms, hellos, [mut host, guest]) = pair();
    for _ in 0..500 {
        let watcher = enter(&mut rooms, &hellos[0], &newcomer()).unwrap();
        (0..3).for_each(|audience| {
            rooms.take(watcher.0, Message::binary(vec![audience]), Instant::now())
        });
        [Request::History, Request::TakeSeat, Request::AllowWatchers(false), Request::Leave]
            .into_iter()
            .for_each(|request| watcher.ask(&mut rooms, request));
    }
    assert!(guest.1.is_empty() && host.1.len() < 10);
    assert!(host.messages().iter().all(|message| *message == ServerMessage::HistoryWanted));
}

#[test]
fn a_room_closes_with_its_host_and_a_guest_who_was_away_is_told() {
    let (mut rooms, hellos, [host, mut guest]) = pair();
    host.ask(&mut rooms, Request::Leave);
    assert_eq!(guest.messages(), [ServerMessage::HostLeft]);
    assert_eq!(
        enter(&mut rooms, &hellos[0], &back(&hellos[1])).err(),
        Some(ServerMessage::HostLeft)
    );
}

#[test]
fn a_room_that_lacks_a_player_closes_after_an_hour_and_one_in_use_does_not() {
    let ((mut rooms, _, [mut playing, _guest]), host) = (pair(), newcomer());
    let mut lonely = enter(&mut rooms, &host, &host).unwrap();
    rooms.sweep(Instant::now() + HOUR - Duration::from_secs(10), HOUR);
    assert_eq!(lonely.status().guest, None);
    rooms.sweep(Instant::now() + HOUR, HOUR);
    assert_eq!((lonely.messages(), playing.messages()), (vec![ServerMessage::Expired], vec![]));
}

#[test]
fn a_full_relay_forgets_the_room_that_has_been_empty_longest_or_else_refuses() {
    let (mut rooms, hosts) = (Rooms::default(), [(); 352].map(|()| newcomer()));
    let callers: Vec<_> =
        hosts[..350].iter().map(|host| enter(&mut rooms, host, host).unwrap()).collect();
    assert_eq!(refusal(enter(&mut rooms, &hosts[350], &hosts[350])), Refusal::NoRooms);
    [7, 9].into_iter().for_each(|room| rooms.note_drop(callers[room].0, Instant::now()));
    assert!(enter(&mut rooms, &hosts[351], &hosts[351]).is_ok());
    assert_eq!(
        [7, 9].map(|room| enter(&mut rooms, &hosts[room], &newcomer()).is_ok()),
        [false, true]
    );
}

#[test]
fn one_home_on_the_internet_cannot_take_every_room() {
    for [own, also_own, other] in [
        ["203.0.113.1", "::ffff:203.0.113.1", "203.0.113.2"],
        ["2001:db8::1", "2001:db8::2", "2001:db8:1::1"],
    ] {
        let mut rooms = Rooms::default();
        let mut open = |address| {
            let host = newcomer();
            enter_from(address, &mut rooms, &host, &host)
        };
        let _open = [(); 16].map(|()| open(own).unwrap());
        assert_eq!(refusal(open(also_own)), Refusal::NoRooms);
        assert!(open(other).is_ok());
    }
}

#[test]
fn reports_for_a_player_who_does_not_read_are_dropped_and_the_servers_messages_are_not() {
    let (mut rooms, _, [host, mut guest]) = pair();
    (0..10_000).for_each(|_| rooms.take(host.0, Message::binary(vec![0]), Instant::now()));
    host.ask(&mut rooms, Request::Leave);
    assert!((100..=128).contains(&guest.1.len()));
    assert_eq!(guest.messages(), [ServerMessage::HostLeft]);
}
