//! Five hundred players on the real `pong relay`, each sending as a game does, and five hundred watchers.

use std::{
    cell::RefCell,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    rc::Rc,
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use pong::net::Pass;
use tokio::{
    net::TcpStream,
    task::{LocalSet, spawn_local},
    time::{Instant, interval_at, sleep},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Message, protocol::WebSocketConfig},
};

const MATCHES: u32 = 250;
const BETWEEN_REPORTS: Duration = Duration::from_millis(31);
const LENGTH: Duration = Duration::from_secs(20);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;
/// In milliseconds.
type Delays = Rc<RefCell<Vec<f64>>>;

pub fn measure() {
    rlimit::increase_nofile_limit(8192).unwrap();
    println!(
        "\n{:<40} {:>7} {:>7} {:>9} {:>8}",
        "ms through a relay", "median", "99th", "reports", "peak MB"
    );
    for (name, has_a_hog) in [
        ("250 matches, with two watchers each", false),
        ("and a flood to a player who never reads", true),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pong"));
        let mut relay =
            command.args(["relay", "--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(relay.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let site = line.replace("Relaying at http", "ws");

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let delays = LocalSet::new().block_on(&runtime, load(site, has_a_hog));
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", relay.id())).unwrap_or_default();
        let peak =
            status.split("VmHWM:").nth(1).and_then(|it| it.split_whitespace().next()?.parse().ok());
        let (count, [median, worst]) = (delays.len(), super::percentiles(delays));
        println!(
            "{name:<40} {median:>7.2} {worst:>7.2} {count:>9} {:>8.1}",
            peak.unwrap_or(f64::NAN) / 1000.0
        );
        relay.kill().and_then(|()| relay.wait()).unwrap();
    }
}

async fn load(site: String, has_a_hog: bool) -> Vec<f64> {
    let (delays, start) = (Delays::default(), Instant::now());
    for room in 0..MATCHES {
        for seat in 0..4 {
            // Real players do not all send at the same moment.
            let first = start + BETWEEN_REPORTS * (2 * room + seat) / (2 * MATCHES);
            spawn_local(play(sit(&site, room, seat).await, seat, first, start, delays.clone()));
            sleep(Duration::from_millis(1)).await;
        }
    }
    sleep(Duration::from_secs(2)).await;
    delays.take();
    if has_a_hog {
        spawn_local(flood(site));
    }
    sleep(LENGTH).await;
    delays.take()
}

/// Seat 0 is the host's, 1 is the guest's, and the rest watch.
async fn sit(site: &str, room: u32, seat: u32) -> Socket {
    let pass = |seat: u32| serde_json::json!([room, seat]);
    let code = serde_json::from_value::<Pass>(pass(0)).unwrap().code();
    let config = WebSocketConfig::default().read_buffer_size(2048);
    let (mut socket, _) =
        connect_async_with_config(format!("{site}/{code}"), Some(config), true).await.unwrap();
    let hello = serde_json::json!({
        "version": "bench", "pass": pass(seat), "stored": [], "run": seat, "is_back": false,
        "wants_seat": true, "guest": null, "allows_watchers": true,
    });
    socket.send(Message::text(hello.to_string())).await.unwrap();
    socket
}

/// Each report carries the time at which it was sent. Every third of the host's is for watchers too.
async fn play(mut socket: Socket, seat: u32, first: Instant, start: Instant, delays: Delays) {
    let mut reports = interval_at(first, BETWEEN_REPORTS);
    reports.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
    let mut audiences = [0, 0, u8::from(seat == 0)].into_iter().cycle();
    loop {
        tokio::select! {
            _ = reports.tick(), if seat < 2 => {
                let time = start.elapsed().as_secs_f64().to_le_bytes().repeat(10);
                socket.send(Message::binary(Vec::from_iter(audiences.next().into_iter().chain(time)))).await.unwrap();
            }
            message = socket.next() => if let Message::Binary(report) = message.unwrap().unwrap() {
                let sent = f64::from_le_bytes(*report[1..].first_chunk().unwrap());
                delays.borrow_mut().push((start.elapsed().as_secs_f64() - sent) * 1000.0);
            },
        }
    }
}

/// When the relay drops the pair, another takes its place.
async fn flood(site: String) {
    for room in MATCHES..u32::MAX {
        let (mut host, _deaf) = (sit(&site, room, 0).await, sit(&site, room, 1).await);
        while host.send(Message::binary(vec![0; 512])).await.is_ok() {
            tokio::task::yield_now().await;
        }
    }
}
