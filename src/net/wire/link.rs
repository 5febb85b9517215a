//! The link that a host gives a guest.

use std::{fmt, str::FromStr};

use http::Uri;
use serde::{Deserialize, Serialize};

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
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
#[serde(try_from = "String", into = "String")]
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

    /// The folder that a web page is in, whether or not it is an invitation.
    pub fn of_page(address: &str) -> Option<Self> {
        let folder = || address.split(['?', '#']).next()?.rsplit_once('/')?.0.parse().ok();
        Link::of_page(address).and_then(Result::ok).map(|link| link.site).or_else(folder)
    }

    /// Whether only this machine can reach it.
    pub fn is_loopback(&self) -> bool {
        self.address.parse().is_ok_and(|address: std::net::SocketAddr| address.ip().is_loopback())
    }

    pub(super) fn address(&self) -> &str {
        &self.address
    }
}

impl Link {
    /// `None` if a web page's address is a folder or a file, and so is not meant as an invitation.
    pub fn of_page(address: &str) -> Option<Result<Self, LinkError>> {
        let path = address.split(['?', '#']).next()?.splitn(4, '/').nth(3)?;
        let name = path.trim_end_matches('/').rsplit('/').next()?;
        // A folder's name may well have ten letters, but hardly a dash between two fives.
        let is_a_folder = path.ends_with('/') && name.split('-').map(str::len).ne([5, 5]);
        (!name.is_empty() && !is_a_folder && !is_a_file(name)).then(|| address.parse())
    }

    fn from_word(word: &str) -> Result<Self, LinkError> {
        let site: Site = word
            .trim_start_matches(|letter: char| !letter.is_ascii_alphanumeric() && letter != '[')
            .parse()?;
        let (path, end) = site.path.rsplit_once('/').unwrap_or_default();
        let code = code_in(end).ok_or(LinkError::NoCode)?;
        Ok(Self { code, site: Site { path: path.into(), ..site.clone() } })
    }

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

    /// Finds the first link in a text, which may be a whole message from a chat.
    fn from_str(text: &str) -> Result<Self, LinkError> {
        let words = || {
            text.split(|letter: char| {
                letter.is_whitespace() || "<>()\"'`*“”‘’«»。，".contains(letter)
            })
        };
        let likeliest = || match text.split_whitespace().count() {
            1 => words().max_by_key(|word| word.len()),
            _ => words().find(|word| word.contains("://")),
        };
        match words().find_map(|word| Self::from_word(word).ok()) {
            Some(link) => Ok(link),
            None => likeliest().map_or(Err(LinkError::NotAnAddress), Self::from_word),
        }
    }
}

/// The code that the last part of a path begins with. A link is often copied with some of its sentence.
fn code_in(end: &str) -> Option<Code> {
    let (code, rest) = end.split_at(
        end.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-')
            .unwrap_or(end.len()),
    );
    let is_an_extension =
        rest.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    Code::parse(code).filter(|_| !is_an_extension)
}

/// Whether the last part of a path names one of the site's files.
pub(super) fn is_a_file(name: &str) -> bool {
    name.contains('.') && code_in(name).is_none()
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

impl TryFrom<String> for Link {
    type Error = LinkError;

    fn try_from(text: String) -> Result<Self, LinkError> {
        text.parse()
    }
}

impl From<Link> for String {
    fn from(link: Link) -> Self {
        link.to_string()
    }
}
