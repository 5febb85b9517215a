//! Getting a seat, keeping it, and being refused one.

use std::{
    assert_matches,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    time::Instant,
};

use pong::{
    net::{
        Code, ConnectionState, HostServer, Identity, Link, NetError, Online, Refusal, Role,
        Timeouts,
    },
    prelude::*,
};
use tokio_tungstenite::tungstenite::{Message, WebSocket, client};

use super::{fuzz::garble, sockets::*};
use crate::support::process::{PATIENCE, wait_for};

fn host_servers() -> [HostServer; 2] {
    [HostServer::Here(ANY_PORT, None), HostServer::Relay(relay())]
}

fn dial(link: &Link) -> TcpStream {
    let stream = TcpStream::connect(address_of(&link.site)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

fn with_wrong_code(link: &Link) -> Link {
    Link { code: Code::parse("00000-00000").unwrap(), ..link.clone() }
}

fn hello(version: &str, is_back: bool) -> String {
    let rest =
        r#""pass":[5,5],"stored":[],"run":5,"wants_seat":true,"guest":null,"allows_watchers":true"#;
    format!(r#"{{"version":"{version}","is_back":{is_back},{rest}}}"#)
}

/// A guest that is not the game.
fn ask(link: &Link, version: &str, is_back: bool) -> WebSocket<TcpStream> {
    let (mut socket, _) = client(link.to_string().replace("http", "ws"), dial(link)).unwrap();
    socket.send(Message::text(hello(version, is_back))).unwrap();
    socket
}

/// Such a guest, and what it is first told.
fn say_hello(link: &Link, version: &str) -> (WebSocket<TcpStream>, String) {
    let mut socket = ask(link, version, false);
    let answer = std::iter::repeat_with(|| socket.read().unwrap()).find(Message::is_text);
    (socket, answer.unwrap().to_string())
}

fn get(link: &Link) -> String {
    let (mut stream, mut response) = (dial(link), String::new());
    write!(stream, "GET /{} HTTP/1.1\r\nHost: pong\r\n\r\n", link.code).unwrap();
    stream.read_to_string(&mut response).unwrap();
    response.lines().filter(|line| !line.starts_with("date")).collect()
}

fn identity() -> String {
    Identity::of(&Default::default()).to_string()
}

#[test]
fn a_guest_joins_sees_the_offer_and_leaves_and_the_link_serves_the_next() {
    for host_server in host_servers() {
        let mut host = open_room(host_server);
        let link = host.link().clone();
        let guest = join(&mut host, link.clone());
        assert_eq!(guest.session.plan(), Some(&Default::default()));
        guest.leave();
        wait_until(&mut host, ConnectionState::Alone);
        assert_eq!(host.session.last_guest(), Some(&NetError::OtherLeft));

        let guest = join(&mut host, link);
        drop(host);
        assert_eq!(error_of(guest), NetError::OtherLeft);
    }
}

#[test]
fn a_wrong_code_is_refused_and_a_second_guest_watches_and_the_players_notice_nothing() {
    for host_server in host_servers() {
        let mut host = open_room(host_server);
        let link = host.link().clone();
        let mut guest = join(&mut host, link.clone());
        let [lost, mut late] =
            [with_wrong_code(&link), link].map(|it| Online::join(&Default::default(), it).unwrap());
        assert_eq!(error_of(lost), Refusal::WrongCode.into());
        wait_until(&mut late, ConnectionState::Together);
        assert_eq!(late.session.role(), Role::Watcher);
        assert_eq!(
            [&mut host, &mut guest].map(frame),
            [ConnectionState::Together, ConnectionState::Together]
        );
    }
}

#[test]
fn another_version_is_told_the_hosts_only_if_it_has_the_code() {
    let mut host = open_room(HostServer::Here(ANY_PORT, None));
    let refusal = format!(r#"{{"refused":{{"other_version":"{}"}}}}"#, identity());
    assert_eq!(say_hello(host.link(), "9.9.9+9").1, refusal);
    assert_eq!(
        say_hello(&with_wrong_code(host.link()), "9.9.9+9").1,
        r#"{"refused":"wrong_code"}"#
    );
    assert_eq!(frame(&mut host), ConnectionState::Alone);
}

#[test]
fn a_guess_waits_for_its_answer_right_or_wrong() {
    let host =
        open_room_with(HostServer::Here(ANY_PORT, None), Timeouts { answer: A_MOMENT, ..WAITS });
    for link in [with_wrong_code(host.link()), host.link().clone()] {
        let start = Instant::now();
        say_hello(&link, &identity());
        assert!(start.elapsed() >= A_MOMENT);
    }
}

#[test]
fn a_guess_that_claims_to_be_back_waits_too() {
    let host =
        open_room_with(HostServer::Here(ANY_PORT, None), Timeouts { answer: A_MOMENT, ..WAITS });
    let start = Instant::now();
    let mut socket = ask(&with_wrong_code(host.link()), &identity(), true);
    assert_eq!(socket.read().unwrap().to_string(), r#"{"refused":"wrong_code"}"#);
    assert!(start.elapsed() >= A_MOMENT);
}

#[test]
fn a_browser_is_told_how_to_join_and_nothing_of_the_code() {
    let host = open_room(HostServer::Here(ANY_PORT, None));
    let page = get(host.link());
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("pong join"), "{page}");
    assert!(page.contains("Play online") && page.contains("cargo install"), "{page}");
    assert_eq!(page, get(&with_wrong_code(host.link())));
}

#[test]
fn a_game_is_nobody_elses_relay() {
    let host = open_room(HostServer::Here(ANY_PORT, None));
    let squatter = Online::host(
        &Default::default(),
        HostServer::Relay(host.link().site.clone()),
        Default::default(),
    );
    assert_eq!(error_of(squatter.unwrap()), Refusal::NotARelay.into());
}

#[test]
fn a_crowd_of_idle_strangers_is_sent_away_and_does_not_lock_out_the_guest() {
    let mut host =
        open_room_with(HostServer::Here(ANY_PORT, None), Timeouts { hello: 5 * A_MOMENT, ..WAITS });
    let link = host.link().clone();
    let crowd: Vec<_> = (0..300).map(|_| dial(&link)).collect();
    let mut guest = join(&mut host, link);
    for mut stranger in crowd {
        assert_eq!(stranger.read(&mut [0]).unwrap(), 0);
    }
    assert_eq!(
        [&mut host, &mut guest].map(frame),
        [ConnectionState::Together, ConnectionState::Together]
    );
}

#[test]
fn garbled_requests_do_not_disturb_a_room() {
    let mut host = open_room(HostServer::Relay(relay()));
    let (link, mut random) = (host.link().clone(), Random::new(Seed(2), 0));
    let mut guest = join(&mut host, link.clone());
    let hello = hello(&identity(), true);
    let head = format!(
        "GET /{} HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
        link.code
    );
    let text_frame = [0x81, 0x80 | 126, 0, hello.len() as u8, 0, 0, 0, 0];
    let request = [head.as_bytes(), &text_frame, hello.as_bytes()].concat();
    let mut refused = 0;
    for _ in 0..1000 {
        let (mut stream, mut bytes, mut answer) = (dial(&link), request.clone(), Vec::new());
        garble(&mut bytes, &mut random);
        bytes.extend([0x88, 0x80, 0, 0, 0, 0]);
        _ = stream.write_all(&bytes);
        // Otherwise the server would wait for the rest of a head that has been cut short.
        _ = stream.shutdown(std::net::Shutdown::Write);
        _ = stream.read_to_end(&mut answer);
        refused += usize::from(!answer.is_empty());
    }
    assert!(refused > 0);
    assert_eq!(
        [&mut host, &mut guest].map(frame),
        [ConnectionState::Together, ConnectionState::Together]
    );
    assert!(get(&link).contains("pong join"));
}

#[test]
fn a_guest_who_sends_too_much_at_once_or_stops_reading_is_dropped() {
    for message in [Some(Message::binary(vec![0; 513])), None] {
        // The host does answer pings, and so stays.
        let silence = if message.is_some() { WAITS.silence } else { 5 * A_MOMENT };
        let mut host = open_room(HostServer::Relay(relay_with(Timeouts { silence, ..WAITS })));
        let (mut socket, _) = say_hello(host.link(), &identity());
        message.into_iter().for_each(|message| socket.send(message).unwrap());
        wait_until(&mut host, ConnectionState::OtherAway);
    }
}

#[test]
fn a_guest_who_talks_nonsense_is_not_played() {
    let host = open_room(HostServer::Here(ANY_PORT, None));
    let (mut socket, _) = say_hello(host.link(), &identity());
    socket.send(Message::binary(vec![0xff; 40])).unwrap();
    assert_eq!(error_of(host), NetError::Protocol);
}

#[test]
fn a_dropped_guest_comes_back_to_its_own_seat_which_nobody_else_can_take() {
    let mut host = open_room(HostServer::Here(ANY_PORT, None));
    let (link, cable) = (host.link().clone(), Cable::to(&host.link().site));
    let mut guest = join(&mut host, Link { site: cable.site.clone(), ..link.clone() });
    cable.pull();
    wait_until(&mut host, ConnectionState::OtherAway);
    wait_until(&mut guest, ConnectionState::Away);
    let mut stranger = Online::join(&Default::default(), link).unwrap();
    wait_until(&mut stranger, ConnectionState::OtherAway);
    assert_eq!(stranger.session.role(), Role::Watcher);

    cable.plug_in();
    wait_until(&mut guest, ConnectionState::Together);
    wait_until(&mut host, ConnectionState::Together);
}

#[test]
fn a_dropped_host_comes_back_to_its_relay() {
    let relay = relay();
    let cable = Cable::to(&relay);
    let mut host = open_room(HostServer::Relay(cable.site.clone()));
    let link = Link { site: relay, ..host.link().clone() };
    let mut guest = join(&mut host, link);
    cable.pull();
    wait_until(&mut guest, ConnectionState::OtherAway);
    cable.plug_in();
    wait_until(&mut guest, ConnectionState::Together);
}

#[test]
fn once_the_time_to_return_is_over_both_are_told_that_the_connection_is_lost() {
    let waits = Timeouts { to_return: 10 * A_MOMENT, ..WAITS };
    let mut host = open_room_with(HostServer::Here(ANY_PORT, None), waits);
    let cable = Cable::to(&host.link().site);
    let link = Link { site: cable.site.clone(), ..host.link().clone() };
    let guest = join_with(&mut host, link, waits);
    let start = Instant::now();
    cable.pull();
    assert_eq!(error_of(guest), NetError::ConnectionLost);
    assert!(start.elapsed() >= A_MOMENT);
    assert_eq!(error_of(host), NetError::OtherLost);
}

#[test]
fn a_host_that_never_answers_and_a_server_of_another_kind_are_told_apart() {
    let link_to = |listener: &TcpListener| -> Link {
        format!("{}/00000-00000", listener.local_addr().unwrap()).parse().unwrap()
    };
    let [mute, other] = [(); 2].map(|()| TcpListener::bind(ANY_PORT).unwrap());
    let [waiting, turned_away] =
        [(&mute, A_MOMENT), (&other, PATIENCE)].map(|(listener, connect)| {
            Online::join_with(
                &Default::default(),
                link_to(listener),
                &[],
                Timeouts { connect, ..WAITS },
            )
            .unwrap()
        });
    let (mut stream, _) = other.accept().unwrap();
    wait_for("the request", || stream.read(&mut [0; 1000]).ok());
    stream.write_all(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n").unwrap();

    assert_matches!(error_of(turned_away), NetError::NotPong(_));
    assert!(error_of(waiting).to_string().contains("there is no answer"));
}

#[test]
fn a_server_that_turns_a_player_away_is_quoted_and_a_redirect_is_followed_only_to_https_on_its_host()
 {
    let secure = TcpListener::bind(ANY_PORT).unwrap();
    let twin =
        format!("301 Moved Permanently\r\nLocation: https://{}/", secure.local_addr().unwrap());
    for (answer, words) in [
        ("403 Forbidden", "answers 403 Forbidden"),
        ("429 Too Many Requests", "Wait, and try again"),
        (
            "301 Moved Permanently\r\nLocation: https://127.0.0.2:1/",
            "301 Moved Permanently, to another address",
        ),
        (&twin, "does not speak https://"),
    ] {
        let listener = TcpListener::bind(ANY_PORT).unwrap();
        let link = format!("{}/00000-00000", listener.local_addr().unwrap());
        let guest = Online::join(&Default::default(), link.parse().unwrap()).unwrap();
        let mut open = Vec::new();
        for listener in [&listener, &secure].into_iter().take(if answer == twin { 2 } else { 1 }) {
            let (mut stream, _) = listener.accept().unwrap();
            wait_for("the request", || stream.read(&mut [0; 4000]).ok());
            write!(stream, "HTTP/1.1 {answer}\r\nContent-Length: 0\r\n\r\n").unwrap();
            open.push(stream);
        }
        let error = error_of(guest).to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_host_that_restarts_opens_its_room_again_and_its_guest_comes_back_to_it() {
    for host_server in host_servers() {
        let mut host = open_room(host_server);
        let link = host.link().clone();
        let mut guest = join(&mut host, link.clone());
        let tickets = [host.ticket().unwrap()];
        // While the host is there, its ticket takes nothing from it.
        let mut twin =
            Online::join_with(&Default::default(), link.clone(), &tickets, WAITS).unwrap();
        wait_until(&mut twin, ConnectionState::Together);
        assert_eq!((twin.session.role(), twin.ticket()), (Role::Watcher, None));

        host.drop_out();
        wait_for("the guest to notice", || {
            (frame(&mut guest) != ConnectionState::Together).then_some(())
        });
        let mut host = Online::join_with(&Default::default(), link, &tickets, WAITS).unwrap();
        [&mut host, &mut guest]
            .into_iter()
            .for_each(|player| wait_until(player, ConnectionState::Together));
        assert_eq!([host.session.role(), guest.session.role()], [Role::Host, Role::Guest]);
    }
}
