//! What a player keeps, in order to have their seat back after a reload or a crash.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::wire::{Link, Pass, PlayerId, Role};
use crate::controls::MatchPlan;

/// A seat in a room. Whoever has it can take that seat while its player is away, so keep it to yourself.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Ticket {
    /// The room's.
    pub link: Link,
    pub(super) pass: Pass,
    pub(super) host: Option<Hosting>,
}

/// What a host needs in order to open their room again.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub(super) struct Hosting {
    pub plan: MatchPlan,
    pub guest: Option<PlayerId>,
    pub allows_watchers: bool,
    /// Where it listens, if it is not at a relay, and the site that it serves there.
    pub server: Option<(SocketAddr, Option<std::path::PathBuf>)>,
}

impl Ticket {
    /// The host or the guest.
    pub fn role(&self) -> Role {
        if self.host.is_some() { Role::Host } else { Role::Guest }
    }
}
