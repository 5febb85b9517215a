//! What `pong host` and `pong join` print.

use std::io::{self, Write};

use bevy::prelude::*;

use super::line::Line;
use crate::net::Online;

#[derive(Clone, Copy)]
pub struct Announcer {
    pub json: bool,
}

impl Announcer {
    pub fn link(self, online: &Online) -> io::Result<()> {
        let link = online.link();
        match self.json {
            true => writeln!(io::stdout(), "{}", serde_json::json!({ "link": link.to_string() })),
            false => writeln!(io::stdout(), "Send your friend this link: {link}"),
        }?;
        for other in online.other_links() {
            _ = writeln!(io::stderr(), "On another of this machine's networks: {other}");
        }
        if online.has_no_network() {
            _ = writeln!(
                io::stderr(),
                "This machine is on no network, so nobody else can open that link"
            );
        }
        Ok(())
    }

    /// Prints the result of the match that has just been won in this world.
    pub fn result(self, world: &World, hash: u64) -> io::Result<()> {
        let mut line = Line::of(world);
        line.hash = Some(format!("{hash:016x}"));
        let [host, guest] = line.score;
        match self.json {
            true => writeln!(io::stdout(), "{}", line.json()),
            false => writeln!(io::stdout(), "Host {host}, guest {guest}"),
        }
    }
}
