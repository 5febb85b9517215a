//! `pong relay`

use std::{
    io::{self, Write},
    net::{IpAddr, SocketAddr},
};

use clap::Args;

use super::Error;
use crate::net::Server;

#[derive(Debug, Args)]
pub struct Relay {
    /// The address to listen on; 0.0.0.0 is all of this machine's
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7665)]
    port: u16,
}

impl Relay {
    pub(super) fn run(self) -> Result<(), Error> {
        let server = Server::bind(SocketAddr::new(self.bind, self.port))?;
        // A relay is of use even if nobody reads this.
        _ = writeln!(io::stdout(), "Relaying at {}", server.site());
        match server.relay()? {}
    }
}
