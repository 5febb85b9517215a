//! Five hundred players on the real `pong relay`, each sending as a game does.

use std::{
    cell::RefCell,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    rc::Rc,
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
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
    println!(
        "\n{:<40} {:>7} {:>7} {:>9} {:>8}",
        "ms through a relay", "median", "99th", "reports", "peak MB"
    );
    for (name, has_a_hog) in
        [("250 matches", false), ("and a flood to a player who never reads", true)]
    {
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
        for (seat, role) in (0..).zip(["host", "guest"]) {
            // Real players do not all send at the same moment.
            let phase = BETWEEN_REPORTS * (2 * room + seat) / (2 * MATCHES);
            spawn_local(play(sit(&site, room, role).await, start + phase, start, delays.clone()));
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

async fn sit(site: &str, room: u32, role: &str) -> Socket {
    let config = WebSocketConfig::default().read_buffer_size(2048);
    let (mut socket, _) =
        connect_async_with_config(format!("{site}/{room:010}"), Some(config), true).await.unwrap();
    let hello =
        serde_json::json!({ "version": "bench", "role": role, "pass": 1, "is_back": false });
    socket.send(Message::text(hello.to_string())).await.unwrap();
    socket
}

/// Each report carries the time at which it was sent.
async fn play(mut socket: Socket, first: Instant, start: Instant, delays: Delays) {
    let mut reports = interval_at(first, BETWEEN_REPORTS);
    reports.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
    loop {
        tokio::select! {
            _ = reports.tick() => {
                let report = start.elapsed().as_secs_f64().to_le_bytes().repeat(8);
                socket.send(Message::binary(report)).await.unwrap();
            }
            message = socket.next() => if let Message::Binary(report) = message.unwrap().unwrap() {
                let sent = f64::from_le_bytes(*report.first_chunk().unwrap());
                delays.borrow_mut().push((start.elapsed().as_secs_f64() - sent) * 1000.0);
            },
        }
    }
}

/// When the relay drops the pair, another takes its place.
async fn flood(site: String) {
    for room in MATCHES.. {
        let (mut host, _deaf) = (sit(&site, room, "host").await, sit(&site, room, "guest").await);
        while host.send(Message::binary(vec![0; 512])).await.is_ok() {
            tokio::task::yield_now().await;
        }
    }
}
