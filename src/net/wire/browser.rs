//! A player's connection, through a browser's own WebSocket. A hidden tab has no frames, so the browser's
//! timer looks after it, and the browser answers pings by itself.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use bevy::platform::time::Instant;
use js_sys::{ArrayBuffer, Uint8Array};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, Event, MessageEvent, WebSocket};

use super::{
    handshake::{Request, to_json},
    limits::{MAX_BYTES, MAX_QUEUED},
    visit::{Answer, ConnectionEvent, Visit},
};
use crate::net::error::NetError;

/// Dropping it closes the socket.
pub(in crate::net) struct Connection(SendWrapper<Running>);

struct Running {
    dialler: Rc<RefCell<Dialler>>,
    timer: Option<i32>,
    _on_timer: Closure<dyn FnMut()>,
}

struct Dialler {
    visit: Visit,
    socket: Option<Socket>,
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
    pub fn to(visit: Visit) -> Result<Self, NetError> {
        let now = Instant::now();
        let dialler = Rc::new(RefCell::new(Dialler {
            visit,
            socket: None,
            next_try: Some(now),
            last_look: now,
        }));
        let timed = dialler.clone();
        let on_timer = Closure::<dyn FnMut()>::new(move || timed.borrow_mut().look());
        let timer = web_sys::window().and_then(|window| {
            window
                .set_interval_with_callback_and_timeout_and_arguments_0(
                    on_timer.as_ref().unchecked_ref(),
                    100,
                )
                .ok()
        });
        Ok(Self(SendWrapper::new(Running { dialler, timer, _on_timer: on_timer })))
    }

    pub fn send(&self, report: Vec<u8>) {
        self.write(|socket| socket.send_with_u8_array(&report));
    }

    pub fn ask(&self, request: Request) {
        self.write(|socket| socket.send_with_str(&to_json(&request)));
    }

    fn write(&self, write: impl FnOnce(&WebSocket) -> Result<(), JsValue>) {
        if let Some(Socket { raw, answer, .. }) = &self.0.dialler.borrow().socket
            && answer.get() == Answer::Given
            && raw.ready_state() == WebSocket::OPEN
            && (raw.buffered_amount() as usize) < MAX_QUEUED * MAX_BYTES
        {
            _ = write(raw);
        }
    }

    /// The browser finishes sending by itself.
    pub fn close(self) {}
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some((window, timer)) = web_sys::window().zip(self.timer) {
            window.clear_interval_with_handle(timer);
        }
    }
}

impl Dialler {
    fn look(&mut self) {
        // After a long frame, what has arrived may not have been handed over yet.
        let now = Instant::now();
        let elapsed =
            (now - std::mem::replace(&mut self.last_look, now)).min(Duration::from_secs(1));
        if let Some(socket) = self.socket.take_if(|socket| socket.has_ended(elapsed, &self.visit)) {
            self.next_try = self.visit.wait_after(socket.answer.get()).map(|wait| now + wait);
        }
        if self.socket.is_none() && self.next_try.take_if(|time| *time <= now).is_some() {
            self.socket = Socket::open(&self.visit);
            if self.socket.is_none() {
                let cause =
                    "the browser refuses to. A page from https:// needs a link with https://";
                let error =
                    NetError::Unreachable(self.visit.link.site.address().into(), cause.into());
                self.visit.push(ConnectionEvent::Failed(error));
            }
        }
    }
}

impl Socket {
    fn open(visit: &Visit) -> Option<Self> {
        let raw = WebSocket::new(&visit.link.websocket()).ok()?;
        raw.set_binary_type(BinaryType::Arraybuffer);
        let (socket, hello) = (raw.clone(), visit.hello());
        let on_open = Closure::<dyn FnMut()>::new(move || _ = socket.send_with_str(&hello));

        let (answer, silence) = (Rc::<Cell<Answer>>::default(), Rc::<Cell<Duration>>::default());
        let (told, since, visit) = (answer.clone(), silence.clone(), visit.clone());
        let on_message = Closure::<dyn FnMut(_)>::new(move |message: MessageEvent| {
            let (data, had_a_guest) = (message.data(), visit.has_a_guest());
            let report = data
                .dyn_ref::<ArrayBuffer>()
                .filter(|buffer| buffer.byte_length() as usize <= MAX_BYTES);
            told.update(|so_far| match (report, data.as_string()) {
                (Some(report), _) => visit.take_report(Uint8Array::new(report).to_vec(), so_far),
                (_, Some(text)) if text.len() <= MAX_BYTES => visit.take_text(&text, so_far),
                _ => so_far,
            });
            if told.get() == Answer::Given {
                since.take();
            }
            // The page calls a host who is not looking.
            if !had_a_guest
                && visit.has_a_guest()
                && let (Some(window), Ok(event)) = (web_sys::window(), Event::new("guest"))
            {
                _ = window.dispatch_event(&event);
            }
        });
        raw.set_onopen(Some(on_open.as_ref().unchecked_ref()));
        raw.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        Some(Self { raw, answer, silence, _handlers: (on_open, on_message) })
    }

    fn has_ended(&self, elapsed: Duration, Visit { timeouts, .. }: &Visit) -> bool {
        self.silence.update(|silence| silence + elapsed);
        let limit =
            if self.answer.get() == Answer::Given { timeouts.silence } else { timeouts.connect };
        self.raw.ready_state() == WebSocket::CLOSED || self.silence.get() > limit
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.raw.set_onopen(None);
        self.raw.set_onmessage(None);
        _ = self.raw.close();
    }
}
