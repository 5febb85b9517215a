//! A player's connection, through a browser's own WebSocket. The browser answers pings by itself, so
//! a hidden tab keeps its seat.

use std::{cell::Cell, collections::VecDeque, rc::Rc, time::Duration};

use bevy::platform::time::Instant;
use js_sys::{ArrayBuffer, Uint8Array};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, MessageEvent, WebSocket};

use super::{
    handshake::{NO_GOODBYE, Role, to_json},
    limits::{MAX_BYTES, MAX_QUEUED, Timeouts},
    link::Link,
    visit::{Answer, BETWEEN_TRIES, ConnectionEvent, Visit},
};
use crate::net::error::NetError;

pub(in crate::net) struct Connection {
    visit: Visit,
    socket: Option<SendWrapper<Socket>>,
    /// `None` once it is over.
    next_try: Option<Instant>,
    last_look: Instant,
}

struct Socket {
    raw: WebSocket,
    answer: Rc<Cell<Answer>>,
    /// Since it was opened or, after an answer, since it was last heard from.
    silence: Rc<Cell<Duration>>,
    _handlers: (Closure<dyn FnMut()>, Closure<dyn FnMut(MessageEvent)>),
}

impl Connection {
    pub fn to(
        link: Link,
        role: Role,
        identity: String,
        timeouts: Timeouts,
    ) -> Result<Self, NetError> {
        let now = Instant::now();
        Ok(Self {
            visit: Visit::new(link, role, identity, timeouts)?,
            socket: None,
            next_try: Some(now),
            last_look: now,
        })
    }

    pub fn events(&mut self) -> VecDeque<ConnectionEvent> {
        // After a long frame, what has arrived may not have been handed over yet.
        let now = Instant::now();
        let elapsed =
            (now - std::mem::replace(&mut self.last_look, now)).min(Duration::from_secs(1));
        if let Some(socket) = self.socket.take_if(|socket| socket.has_ended(elapsed, &self.visit)) {
            self.next_try =
                self.visit.tries_again_after(socket.answer.get()).then(|| now + BETWEEN_TRIES);
        }
        if self.socket.is_none() && self.next_try.take_if(|time| *time <= now).is_some() {
            self.socket = Socket::open(&self.visit).map(SendWrapper::new);
            if self.socket.is_none() {
                let cause =
                    "the browser refuses to. A page from https:// needs a link with https://";
                let error =
                    NetError::Unreachable(self.visit.link.site.address().into(), cause.into());
                self.visit.inbox.push(ConnectionEvent::Failed(error));
            }
        }
        self.visit.inbox.take()
    }

    pub fn send(&self, report: Vec<u8>) {
        let has_room = |raw: &WebSocket| (raw.buffered_amount() as usize) < MAX_QUEUED * MAX_BYTES;
        if let Some(socket) = self
            .socket
            .as_ref()
            .filter(|socket| socket.answer.get() == Answer::Given && has_room(&socket.raw))
        {
            _ = socket.raw.send_with_u8_array(&report);
        }
    }

    pub fn hang_up(&mut self, last_report: Vec<u8>) {
        self.send(last_report);
        _ = self.socket.take().map(|socket| socket.raw.close());
        self.next_try = None;
    }

    /// The browser finishes saying goodbye by itself.
    pub fn wait(self) {}
}

impl Socket {
    fn open(visit: &Visit) -> Option<Self> {
        let raw = WebSocket::new(&visit.link.websocket()).ok()?;
        raw.set_binary_type(BinaryType::Arraybuffer);
        let (socket, hello) = (raw.clone(), to_json(&visit.hello));
        let on_open = Closure::<dyn FnMut()>::new(move || _ = socket.send_with_str(&hello));

        let (answer, silence) = (Rc::<Cell<Answer>>::default(), Rc::<Cell<Duration>>::default());
        let (told, since, inbox) = (answer.clone(), silence.clone(), visit.inbox.clone());
        let on_message = Closure::<dyn FnMut(_)>::new(move |message: MessageEvent| {
            let data = message.data();
            let report = data
                .dyn_ref::<ArrayBuffer>()
                .filter(|buffer| buffer.byte_length() as usize <= MAX_BYTES);
            told.update(|answer| match (report, data.as_string()) {
                (Some(report), _) => answer.after_report(Uint8Array::new(report).to_vec(), &inbox),
                (_, Some(text)) if text.len() <= MAX_BYTES => answer.after_text(&text, &inbox),
                _ => answer,
            });
            if told.get() == Answer::Given {
                since.take();
            }
        });
        raw.set_onopen(Some(on_open.as_ref().unchecked_ref()));
        raw.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        Some(Self { raw, answer, silence, _handlers: (on_open, on_message) })
    }

    fn has_ended(&self, elapsed: Duration, visit: &Visit) -> bool {
        self.silence.update(|silence| silence + elapsed);
        let limit = if self.answer.get() == Answer::Given {
            visit.timeouts.silence
        } else {
            visit.patience()
        };
        self.raw.ready_state() == WebSocket::CLOSED || self.silence.get() > limit
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.raw.set_onopen(None);
        self.raw.set_onmessage(None);
        _ = self.raw.close_with_code(NO_GOODBYE);
    }
}
