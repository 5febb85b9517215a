//! `pong host` and `pong join`

use std::{
    net::{IpAddr, SocketAddr},
    num::NonZeroU32,
};

use clap::Args;

use super::{
    Error,
    announce::Announcer,
    headless_seat,
    options::{RuleOptions, level},
    relay::WebOption,
    window,
};
use crate::{
    controls::Level,
    game::Seed,
    net::{Link, Online, Site, Terms, Trouble, Venue},
    storage::{Settings, SettingsFile},
};

#[derive(Debug, Args)]
pub struct Host {
    /// The address to listen on [default: all of this machine's]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<IpAddr>,
    /// The port to listen on; 0 picks a free one [default: 7664]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Meet at a relay, and do not listen [default: the setting `relay`]
    #[arg(long, value_name = "URL", conflicts_with_all = ["bind", "port", "web"])]
    relay: Option<Site>,
    #[command(flatten)]
    web: WebOption,
    #[command(flatten)]
    options: RuleOptions,
    /// The points that win; 0 plays for ever
    #[arg(long, value_name = "N", default_value_t = 11)]
    points: u32,
    /// Makes the serves repeatable [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    seat: Seat,
}

#[derive(Debug, Args)]
pub struct Join {
    /// The host's link
    link: Link,
    #[command(flatten)]
    seat: Seat,
}

#[derive(Debug, Args)]
struct Seat {
    /// Open no window: a computer plays one match, in real time
    #[arg(long)]
    headless: bool,
    /// That computer's level: easy, normal, hard or expert [default: normal]
    #[arg(long = "as", value_name = "LEVEL", requires = "headless", value_parser = level)]
    level: Option<Level>,
    /// Print the link and the result as lines of JSON
    #[arg(long)]
    json: bool,
}

impl Host {
    pub(super) fn run(self) -> Result<(), Error> {
        let settings = settings()?;
        let here = SocketAddr::new(
            self.bind.unwrap_or(Venue::USUAL.ip()),
            self.port.unwrap_or(Venue::USUAL.port()),
        );
        let wants_to_listen = self.bind.is_some() || self.port.is_some() || self.web.is_given();
        let venue = match self.relay.map_or_else(|| settings.venue(), Venue::Relay) {
            Venue::Relay(relay) if !wants_to_listen => Venue::Relay(relay),
            _ => Venue::Here(here, self.web.folder()),
        };
        let terms = Terms {
            rules: self.options.rules,
            points: NonZeroU32::new(self.points),
            twists: self.options.twist.into_iter().collect(),
            ..settings.terms(self.seed.map_or_else(Seed::unpredictable, Seed))
        };
        self.seat.take(|| Online::host(venue, terms))
    }
}

impl Join {
    pub(super) fn run(self) -> Result<(), Error> {
        self.seat.take(|| Online::join(self.link))
    }
}

impl Seat {
    /// The room is entered last, so that a player with no display never holds a seat.
    fn take(self, enter: impl FnOnce() -> Result<Online, Trouble>) -> Result<(), Error> {
        let announcer = Announcer { json: self.json };
        match self.headless {
            true => headless_seat::play(enter()?, self.level.unwrap_or(Level::Normal), announcer),
            false => window::online(enter, announcer),
        }
    }
}

/// A mistake is an error here, since the defaults would listen where the file names a relay.
fn settings() -> Result<Settings, Error> {
    SettingsFile::usual_path().map_or(Ok(Settings::default()), |path| {
        SettingsFile::new(path.clone()).load().map_err(|source| Error::in_file(&path, source))
    })
}
