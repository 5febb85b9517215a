//! `pong relay`

use std::{
    io::{self, Write},
    net::{IpAddr, SocketAddr},
    path::PathBuf,
};

use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
};

use super::Error;
use crate::net::{Server, WebFolder};

#[derive(Debug, Args)]
pub struct Relay {
    /// The address to listen on; 0.0.0.0 is all of this machine's
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7665)]
    port: u16,
    #[command(flatten)]
    web: WebOption,
}

#[derive(Debug, Args)]
pub struct WebOption {
    /// The site to give to browsers, from scripts/web [default: `web` beside the program]
    #[arg(long, value_name = "DIR", value_parser = PathBufValueParser::new().try_map(web_folder))]
    web: Option<WebFolder>,
}

fn web_folder(path: PathBuf) -> Result<WebFolder, &'static str> {
    WebFolder::at(path).ok_or(
        "it has no index.html. The site is a download's `web` folder, or what scripts/web builds",
    )
}

impl WebOption {
    pub fn is_given(&self) -> bool {
        self.web.is_some()
    }

    pub fn folder(self) -> Option<WebFolder> {
        self.web.or_else(WebFolder::beside_the_program)
    }
}

impl Relay {
    pub(super) fn run(self) -> Result<(), Error> {
        let server = Server::bind(SocketAddr::new(self.bind, self.port), self.web.folder())?;
        // A relay is of use even if nobody reads this.
        _ = writeln!(io::stdout(), "Relaying at {}", server.site());
        match server.relay()? {}
    }
}
