//! The link that a host gives a guest.

use std::{fmt, str::FromStr};

use http::Uri;

use super::code::Code;

const LONGEST: usize = 300;

/// Where a host or a relay can be reached: `http://` or `https://`, an address, and perhaps a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    is_secure: bool,
    /// With the port, if there is one.
    address: String,
    /// With no slash at its end.
    path: String,
}

/// A site and a room there.
///
/// ```
/// let link: pong::net::Link = " 192.168.1.5:7664/7k3mq-9xwo2 ".parse()?;
/// assert_eq!(link.to_string(), "http://192.168.1.5:7664/7K3MQ-9XW02");
/// # Ok::<(), pong::net::LinkError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The host's machine, or a relay.
    pub site: Site,
    /// The room.
    pub code: Code,
}

/// Why a text is not a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its case is")]
pub enum LinkError {
    #[error("that is not a web address, such as http://192.168.1.5:7664")]
    NotAnAddress,
    #[error("the address has to begin with http:// or https://")]
    Scheme,
    #[error("the port has to be a number from 1 to 65535")]
    Port,
    #[error("the address is longer than {LONGEST} characters")]
    TooLong,
    #[error(
        "a link ends in a code of ten letters and digits, as http://192.168.1.5:7664/7K3MQ-9XW02 does"
    )]
    NoCode,
}

impl Site {
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn at(address: std::net::SocketAddr) -> Self {
        Self { is_secure: false, address: address.to_string(), path: String::new() }
    }

    /// The folder that a web page is in and, if the page is an invitation, the room's code.
    pub fn of_page(address: &str) -> Option<(Self, Option<Code>)> {
        let (folder, name) = address.split(['?', '#']).next()?.rsplit_once('/')?;
        Some((folder.parse().ok()?, Code::parse(name.trim_end_matches('.'))))
    }

    pub(super) fn address(&self) -> &str {
        &self.address
    }
}

impl Link {
    /// The code is always spelled one way, so that a proxy sends both players to the same relay.
    pub(super) fn websocket(&self) -> String {
        self.to_string().replacen("http", "ws", 1)
    }
}

impl FromStr for Site {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = text.trim();
        if text.len() > LONGEST {
            return Err(LinkError::TooLong);
        }
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
        let is_secure = match &*scheme.to_ascii_lowercase() {
            "http" => false,
            "https" => true,
            _ => return Err(LinkError::Scheme),
        };
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| LinkError::NotAnAddress)?;
        // A name before an @ would make a link look as if it went somewhere else.
        let is_plain = text.is_ascii() && !rest.contains('@');
        let address = uri.authority().filter(|authority| is_plain && !authority.host().is_empty());
        let address = address.ok_or(LinkError::NotAnAddress)?;
        if address.as_str() != address.host() && address.port_u16().is_none_or(|port| port == 0) {
            return Err(LinkError::Port);
        }
        let path = uri.path().trim_end_matches('/').into();
        Ok(Self { is_secure, address: address.as_str().to_ascii_lowercase(), path })
    }
}

impl FromStr for Link {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Self, LinkError> {
        // A link is often copied with some of its sentence.
        let site: Site = text
            .trim_matches(|letter: char| letter.is_whitespace() || "<>()\"'.,;!".contains(letter))
            .parse()?;
        let (path, code) = site.path.rsplit_once('/').unwrap_or_default();
        let code = Code::parse(code).ok_or(LinkError::NoCode)?;
        Ok(Self { code, site: Site { path: path.into(), ..site.clone() } })
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let scheme = if self.is_secure { "https" } else { "http" };
        write!(f, "{scheme}://{}{}", self.address, self.path)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.site, self.code)
    }
}
