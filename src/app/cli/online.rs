//! `pong host` and `pong join`

use std::{
    io::{self, Write},
    net::{IpAddr, SocketAddr},
};

use clap::Args;

use super::{
    Error,
    announce::Announcer,
    headless_seat,
    options::{MatchOptions, Teams},
    relay::WebOption,
    window,
};
use crate::{
    app::storage::{
        MatchType, Settings, SettingsFile,
        tickets::{self, TicketStore},
    },
    controls::{HUMAN, Level, MatchPlan, Opponent},
    definition::Game,
    game::Seed,
    net::{HostServer, Link, NetError, Online, Site},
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
    /// Let nobody else who has the link watch [default: the setting `watchers`]
    #[arg(long)]
    no_watchers: bool,
    #[command(flatten)]
    web: WebOption,
    #[command(flatten)]
    options: MatchOptions,
    /// The points that win; 0 plays for ever
    #[arg(long, value_name = "N", default_value_t = 11)]
    points: u32,
    /// Makes the serves repeatable [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    player: PlayerOptions,
}

#[derive(Debug, Args)]
pub struct Join {
    /// The host's link. If the seat is taken, you watch; if it was yours, you have it back
    link: Link,
    #[command(flatten)]
    player: PlayerOptions,
}

#[derive(Debug, Args)]
struct PlayerOptions {
    /// Open no window: a computer plays one match, in real time
    #[arg(long)]
    headless: bool,
    /// Who plays then [default: normal]
    #[arg(long = "as", value_name = "PLAYER", requires = "headless")]
    opponent: Option<Opponent>,
    /// Print the link and the result as lines of JSON
    #[arg(long)]
    json: bool,
}

impl Host {
    pub(super) fn run(self, game: &Game) -> Result<(), Error> {
        let settings = settings(game)?;
        let here = SocketAddr::new(
            self.bind.unwrap_or(HostServer::USUAL.ip()),
            self.port.unwrap_or(HostServer::USUAL.port()),
        );
        let wants_to_listen = self.bind.is_some() || self.port.is_some() || self.web.is_given();
        let host_server =
            match self.relay.map_or_else(|| settings.host_server(game), HostServer::Relay) {
                HostServer::Relay(relay) if !wants_to_listen => HostServer::Relay(relay),
                _ => HostServer::Here(here, self.web.folder()),
            };
        let person = Opponent::named(HUMAN);
        let teams = Teams { left: &[], right: &[person], usual: person };
        let plan = self.options.plan(game, teams, Some(self.points))?;
        let seed = self.seed.map_or_else(Seed::unpredictable, Seed);
        let plan = settings.with_handicaps(MatchPlan { seed, ..plan }, MatchType::Online);
        if let Some(link) = TicketStore::usual(game).and_then(|store| store.last_room()) {
            let name = game.name;
            _ = writeln!(
                io::stderr(),
                "{name}: to go back to the room that you were in, run: {name} join {link}"
            );
        }
        self.player.take(game, || {
            let mut online = Online::host(game, host_server, plan)?;
            online.session.allow_watchers(settings.watchers && !self.no_watchers);
            Ok(online)
        })
    }
}

impl Join {
    pub(super) fn run(self, game: &Game) -> Result<(), Error> {
        let store = TicketStore::usual(game);
        self.player.take(game, || tickets::join(game, self.link, store.as_ref()))
    }
}

impl PlayerOptions {
    /// The room is entered last, so that a player with no display never holds a seat.
    fn take(
        self,
        game: &Game,
        enter: impl FnOnce() -> Result<Online, NetError>,
    ) -> Result<(), Error> {
        let announcer = Announcer { json: self.json };
        match self.headless {
            true => headless_seat::play(
                game,
                enter()?,
                self.opponent.unwrap_or(Level::Normal.into()),
                announcer,
            ),
            false => window::online(game, enter, announcer),
        }
    }
}

/// A mistake is an error here, since the defaults would listen where the file names a relay.
fn settings(game: &Game) -> Result<Settings, Error> {
    SettingsFile::usual_path(game).map_or(Ok(Settings::default()), |path| {
        SettingsFile::new(path.clone())
            .with_catalog(game.catalog())
            .load()
            .map_err(|source| Error::in_file(&path, source))
    })
}
