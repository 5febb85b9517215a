//! Keeping one WebSocket going, within the limits. Players and servers use the same loop.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    sync::mpsc::Receiver,
    time::{Instant, MissedTickBehavior, interval, sleep_until, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Bytes, Message, protocol::WebSocketConfig},
};

use super::limits::{BETWEEN_MESSAGES, MAX_BYTES, RUSH, TIME_TO_CLOSE};

pub(super) trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// The outbox has closed, and is empty.
    Done,
    /// By the other end, in good order.
    Closed,
    Dropped,
}

pub(super) fn config() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(4 * MAX_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(8 * MAX_BYTES)
        .max_message_size(Some(MAX_BYTES))
        .max_frame_size(Some(MAX_BYTES))
}

/// Sends what comes to the outbox, and hands over each text or binary message that arrives.
pub(super) async fn pump(
    socket: &mut WebSocketStream<impl Stream>,
    outbox: &mut Receiver<Message>,
    silence: Duration,
    mut take: impl FnMut(Message),
) -> Ending {
    let mut pings = interval(silence / 7);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut answered, mut next_read) = (Instant::now(), Instant::now() - RUSH);
    let mut is_a_ping = false;
    loop {
        let outgoing = tokio::select! {
            incoming = async { wait_until(next_read).await; socket.next().await } => {
                next_read = next_read.max(Instant::now() - RUSH) + BETWEEN_MESSAGES;
                match incoming {
                    Some(Ok(Message::Pong(_))) => answered = Instant::now(),
                    Some(Ok(Message::Ping(_) | Message::Frame(_))) => {}
                    Some(Ok(Message::Close(_))) => return Ending::Closed,
                    Some(Ok(message)) => take(message),
                    Some(Err(_)) | None => return Ending::Dropped,
                }
                continue;
            }
            message = outbox.recv() => match message {
                Some(message) => message,
                None => return Ending::Done,
            },
            _ = pings.tick() => {
                if answered.elapsed() >= silence {
                    return Ending::Dropped;
                }
                // A web page is not shown pings, so every other one is an empty text.
                is_a_ping = !is_a_ping;
                if is_a_ping { Message::Ping(Bytes::new()) } else { Message::text("") }
            }
        };
        if !matches!(timeout(silence, socket.send(outgoing)).await, Ok(Ok(()))) {
            return Ending::Dropped;
        }
    }
}

/// Closes it and waits for the answer. Closing with bytes unread could destroy the last ones sent.
pub(super) async fn close(mut socket: WebSocketStream<impl Stream>) {
    let handshake = async {
        _ = socket.close(None).await;
        while let Some(Ok(_)) = socket.next().await {}
    };
    _ = timeout(TIME_TO_CLOSE, handshake).await;
}

async fn wait_until(time: Instant) {
    if time > Instant::now() {
        sleep_until(time).await;
    }
}
