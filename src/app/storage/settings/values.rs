//! The kinds of value that settings have, each of which refuses what it cannot hold.

use bevy::prelude::*;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{Error, IntoDeserializer},
};

use crate::{controls::MatchPlan, text::Named};

/// A whole number from `MIN` to `MAX`.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Bounded<const MIN: u16, const MAX: u16>(u16);

impl<const MIN: u16, const MAX: u16> Bounded<MIN, MAX> {
    /// The nearest to `value` that is in range.
    pub fn new(value: i32) -> Self {
        Self(value.clamp(MIN.into(), MAX.into()) as u16)
    }

    /// The number.
    pub fn get(self) -> u16 {
        self.0
    }

    /// A percentage as a fraction of 1.
    pub fn fraction(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// Adds to the number, within its range.
    pub fn add(&mut self, amount: i32) {
        *self = Self::new(i32::from(self.0) + amount);
    }
}

impl<'de, const MIN: u16, const MAX: u16> Deserialize<'de> for Bounded<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(from).ok();
        let whole = number
            .filter(|number| number.fract() == 0.0 && (MIN.into()..=MAX.into()).contains(number));
        let wrong = || Error::custom(format!("expected a whole number from {MIN} to {MAX}"));
        whole.map(|number| Self(number as u16)).ok_or_else(wrong)
    }
}

/// Each has its own menu of options, and its own handicaps.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub enum MatchType {
    OnePlayer,
    TwoPlayers,
    Doubles,
    Stages,
    Online,
}

impl MatchType {
    /// Of a match at this machine.
    pub fn of(plan: &MatchPlan) -> Self {
        match plan.players.people().count() {
            _ if plan.stage.is_a_challenge() => Self::Stages,
            _ if plan.players.has_partners() => Self::Doubles,
            2.. => Self::TwoPlayers,
            _ => Self::OnePlayer,
        }
    }
}

/// One of the players' keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    LeftUp,
    LeftDown,
    RightUp,
    RightDown,
    LeftAction,
    RightAction,
}

impl Binding {
    pub const ALL: [Self; 6] = [
        Self::LeftUp,
        Self::LeftDown,
        Self::RightUp,
        Self::RightDown,
        Self::LeftAction,
        Self::RightAction,
    ];

    /// Its key in the settings file.
    pub fn name(self) -> &'static str {
        ["left_up", "left_down", "right_up", "right_down", "left_action", "right_action"]
            [self as usize]
    }

    #[cfg(feature = "desktop")]
    pub fn label(self) -> &'static str {
        [
            "Left player up",
            "Left player down",
            "Right player up",
            "Right player down",
            "Left player button",
            "Right player button",
        ][self as usize]
    }
}

/// What a key is needed for, if it cannot be given to a paddle.
pub fn reserved_for(key: KeyCode) -> Option<&'static str> {
    match key {
        KeyCode::Escape => Some("pausing"),
        KeyCode::Enter => Some("the menus"),
        KeyCode::F3 | KeyCode::F4 | KeyCode::F5 => Some("the inspector"),
        KeyCode::F11 => Some("full screen"),
        KeyCode::Unidentified(_) => Some("the system"),
        _ => None,
    }
}

pub(super) fn key<'de, D: Deserializer<'de>>(from: D) -> Result<KeyCode, D::Error> {
    let name = String::deserialize(from)?;
    let unknown =
        |_: D::Error| Error::custom("expected a key's name, such as \"KeyW\" or \"ArrowUp\"");
    let key = KeyCode::deserialize(name.into_deserializer()).map_err(unknown)?;
    reserved_for(key)
        .map_or(Ok(key), |purpose| Err(Error::custom(format!("that key is kept for {purpose}"))))
}

/// A name as the command line spells it.
pub(super) fn choice<'de, D: Deserializer<'de>, T: Named>(from: D) -> Result<T, D::Error> {
    let value = toml::Value::deserialize(from)?;
    T::from_toml(&value).ok_or_else(|| {
        let names: Vec<_> = T::ALL.iter().map(|choice| choice.name()).collect();
        Error::custom(format!("expected one of {}", names.join(", ")))
    })
}

/// A web address, or nothing.
#[cfg(feature = "online")]
pub(super) fn site<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let text = String::deserialize(from)?;
    match text.parse::<crate::net::Site>() {
        Err(error) if !text.trim().is_empty() => Err(Error::custom(error)),
        _ => Ok(text),
    }
}
