//! Where a host's room is.

#[cfg(not(target_family = "wasm"))]
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use super::wire::Site;
#[cfg(not(target_family = "wasm"))]
use super::wire::WebFolder;
use crate::definition::Game;

/// Where a host's room is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostServer {
    /// In this program, which listens on an address, and may have the game to give to browsers.
    #[cfg(not(target_family = "wasm"))]
    Here(SocketAddr, Option<WebFolder>),
    /// On a relay.
    Relay(Site),
    /// There is none: the page is not from a web server.
    #[cfg(target_family = "wasm")]
    Nowhere,
}

impl HostServer {
    /// Every interface, and the port that spells PONG on a telephone.
    #[cfg(not(target_family = "wasm"))]
    pub const USUAL: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 7664);

    /// For a player who has named no relay.
    #[cfg(not(target_family = "wasm"))]
    pub fn usual() -> Self {
        Self::Here(Self::USUAL, WebFolder::beside_the_program())
    }

    /// A browser cannot listen, so it asks whoever served its page.
    #[cfg(target_family = "wasm")]
    pub fn usual() -> Self {
        let address = web_sys::window().and_then(|window| window.location().href().ok());
        address.as_deref().and_then(Site::of_page).map_or(Self::Nowhere, Self::Relay)
    }
}

impl Game {
    /// Builds in the address of your relay, so that your players can host with no setting.
    ///
    /// ```
    /// let game = pong::Game::new("pong").relay(option_env!("PONG_RELAY"));
    /// ```
    #[track_caller]
    pub fn relay(mut self, address: impl Into<Option<&'static str>>) -> Self {
        self.relay = address.into().unwrap_or_default();
        if let (false, Err(error)) = (self.relay.is_empty(), self.relay.parse::<Site>()) {
            panic!("the relay that is built in, `{}`: {error}", self.relay);
        }
        self
    }
}
