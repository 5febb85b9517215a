//! What a player can choose, and keep from one launch to the next.

mod file;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[cfg(feature = "desktop")]
pub use self::values::reserved_for;
pub use self::{
    file::{SettingsError, SettingsFile},
    values::{Binding, Bounded, MatchType},
};
#[cfg(feature = "online")]
use crate::net::HostServer;
use crate::{
    controls::{HUMAN, Keys, Level, MatchPlan, Opponent},
    game::{RuleSet, Twist},
    physics::Side,
};

/// The player's choices. Each field is the key of the same name in the settings file.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Debug, PartialEq)]
#[reflect(Resource)]
#[serde(default)]
pub struct Settings {
    /// Per cent.
    pub volume: Bounded<0, 100>,
    /// No sound at all.
    pub muted: bool,
    /// Fill the screen.
    pub full_screen: bool,
    /// Per cent of real time.
    pub game_speed: Bounded<50, 150>,
    /// Per cent of the usual length.
    pub left_paddle: Bounded<50, 200>,
    /// Per cent of the usual length.
    pub right_paddle: Bounded<50, 200>,
    /// The left's and the right's, in place of those two, in one type of match.
    pub handicaps: BTreeMap<MatchType, [Bounded<50, 200>; 2]>,
    /// Nothing moves but the match: no trail, flash, sparks, shake or demonstration.
    pub reduced_motion: bool,
    /// Bright colours on black.
    pub high_contrast: bool,
    /// Dark on light in the lab, for a projector.
    pub light_lab: bool,
    /// The left player's key for up.
    #[serde(deserialize_with = "values::key")]
    pub left_up: KeyCode,
    /// The left player's key for down.
    #[serde(deserialize_with = "values::key")]
    pub left_down: KeyCode,
    /// The right player's key for up.
    #[serde(deserialize_with = "values::key")]
    pub right_up: KeyCode,
    /// The right player's key for down.
    #[serde(deserialize_with = "values::key")]
    pub right_down: KeyCode,
    /// The left player's key for the button.
    #[serde(deserialize_with = "values::key")]
    pub left_action: KeyCode,
    /// The right player's key for the button.
    #[serde(deserialize_with = "values::key")]
    pub right_action: KeyCode,
    /// How many people played last.
    pub players: Bounded<1, 2>,
    /// Whom one person plays against.
    pub opponent: Opponent,
    /// Who plays on the left in doubles: `human`, or an opponent, once or twice.
    pub left_team: Vec<Opponent>,
    /// Who plays on the right.
    pub right_team: Vec<Opponent>,
    /// The name of a stage, or of its file in the folder. Any other is the plain court.
    pub court: String,
    /// The rule set.
    #[serde(deserialize_with = "values::choice")]
    pub rules: RuleSet,
    /// The points that win; 0 plays for ever.
    pub points: Bounded<0, 999>,
    /// The twists.
    pub twists: BTreeSet<Twist>,
    /// Whether others who have the link may watch a match that this player hosts.
    pub watchers: bool,
    /// The address of the relay to host at. With none, this machine listens for the guest itself.
    #[cfg_attr(feature = "online", serde(deserialize_with = "values::site"))]
    pub relay: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: Bounded::new(80),
            muted: false,
            full_screen: false,
            game_speed: Bounded::new(100),
            left_paddle: Bounded::new(100),
            right_paddle: Bounded::new(100),
            handicaps: BTreeMap::new(),
            reduced_motion: false,
            high_contrast: false,
            light_lab: false,
            left_up: Keys::W_S.up,
            left_down: Keys::W_S.down,
            right_up: Keys::ARROWS.up,
            right_down: Keys::ARROWS.down,
            left_action: Keys::W_S.action(),
            right_action: Keys::ARROWS.action(),
            players: Bounded::new(1),
            opponent: Level::Normal.into(),
            left_team: vec![Opponent::named(HUMAN); 2],
            right_team: vec![Level::Normal.into(); 2],
            court: String::new(),
            rules: RuleSet::Modern,
            points: Bounded::new(11),
            twists: BTreeSet::new(),
            watchers: true,
            relay: String::new(),
        }
    }
}

impl Settings {
    /// The left player's keys and the right player's.
    pub fn keys(&self) -> [Keys; 2] {
        [
            Keys { up: self.left_up, down: self.left_down },
            Keys { up: self.right_up, down: self.right_down },
        ]
    }

    /// Where to host a match.
    #[cfg(feature = "online")]
    pub fn host_server(&self, game: &crate::definition::Game) -> HostServer {
        self.named_relay(game).map_or_else(HostServer::usual, HostServer::Relay)
    }

    /// The player's own, or else the one that is built in.
    #[cfg(feature = "online")]
    pub fn named_relay(&self, game: &crate::definition::Game) -> Option<crate::net::Site> {
        self.relay.parse().or_else(|_| game.relay.parse()).ok()
    }

    /// The sizes of the left paddle and the right in one type of match.
    pub fn handicaps_in(&self, kind: MatchType) -> [Bounded<50, 200>; 2] {
        self.handicaps.get(&kind).copied().unwrap_or([self.left_paddle, self.right_paddle])
    }

    /// A match with those too.
    pub fn with_handicaps(&self, mut plan: MatchPlan, kind: MatchType) -> MatchPlan {
        for (side, size) in [Side::Left, Side::Right].into_iter().zip(self.handicaps_in(kind)) {
            if plan.rules.paddles.contains(&side) {
                plan.rules.handicaps[side as usize] *= size.fraction();
            }
        }
        plan
    }

    pub(crate) fn key(&self, binding: Binding) -> KeyCode {
        [
            self.left_up,
            self.left_down,
            self.right_up,
            self.right_down,
            self.left_action,
            self.right_action,
        ][binding as usize]
    }

    /// Whether a key is one of a player's.
    #[cfg(feature = "desktop")]
    pub(crate) fn is_bound(&self, key: KeyCode) -> bool {
        Binding::ALL.into_iter().any(|binding| self.key(binding) == key)
    }

    /// Binds a key. If another binding had it, the two trade keys, and that one is returned.
    #[cfg(feature = "desktop")]
    pub(crate) fn bind(&mut self, binding: Binding, key: KeyCode) -> Option<Binding> {
        let old = self.key(binding);
        let rival =
            Binding::ALL.into_iter().find(|&other| other != binding && self.key(other) == key);
        let keys = [
            &mut self.left_up,
            &mut self.left_down,
            &mut self.right_up,
            &mut self.right_down,
            &mut self.left_action,
            &mut self.right_action,
        ];
        *keys[binding as usize] = key;
        rival.inspect(|&rival| *keys[rival as usize] = old)
    }
}
