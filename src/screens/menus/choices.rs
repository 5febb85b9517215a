//! The settings that a menu changes in place.

use crate::{
    controls::OpponentList,
    desktop::IN_A_BROWSER,
    game::{Twist, TwistList},
    storage::{Settings, Whole},
    text::{Named, capitalised},
};

/// A setting that left and right change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Opponent,
    Rules,
    Points,
    Twist(Twist),
    Volume,
    Mute,
    FullScreen,
    GameSpeed,
    LeftPaddle,
    RightPaddle,
    ReducedMotion,
    HighContrast,
}

const POINTS: [u16; 7] = [3, 5, 7, 11, 15, 21, 0];

impl Choice {
    pub fn label(self) -> String {
        String::from(match self {
            Self::Opponent => "Opponent",
            Self::Rules => "Rules",
            Self::Points => "Points to win",
            Self::Twist(twist) => return capitalised(twist.name()),
            Self::Volume => "Volume",
            Self::Mute => "Mute",
            Self::FullScreen => "Full screen",
            Self::GameSpeed => "Game speed",
            Self::LeftPaddle => "Left paddle size",
            Self::RightPaddle => "Right paddle size",
            Self::ReducedMotion => "Reduced motion",
            Self::HighContrast => "High contrast",
        })
    }

    pub fn hint(
        self,
        settings: &Settings,
        twists: &TwistList,
        opponents: &OpponentList,
    ) -> &'static str {
        match self {
            Self::Opponent => opponents.about(settings.opponent).unwrap_or_default(),
            Self::Rules => settings.rules.about(),
            Self::Twist(twist) => twists.about(twist).unwrap_or_default(),
            Self::FullScreen if IN_A_BROWSER => "Alt+Enter does this anywhere",
            Self::FullScreen => "F11 or Alt+Enter does this anywhere",
            Self::GameSpeed => "Below 100%, results still count, and are marked as assisted",
            Self::LeftPaddle | Self::RightPaddle => {
                "A handicap. Results still count, and are marked as assisted"
            }
            Self::ReducedMotion => {
                "No trail, flash, sparks or shake, and nothing moves beside the menus"
            }
            _ => "← → change it",
        }
    }

    pub fn value(self, settings: &Settings) -> String {
        let switch = |on| String::from(if on { "On" } else { "Off" });
        match self {
            Self::Opponent => capitalised(settings.opponent.name()),
            Self::Rules => settings.rules.label(),
            Self::Points if settings.points.get() == 0 => "Endless".into(),
            Self::Points => settings.points.get().to_string(),
            Self::Twist(twist) => switch(settings.twists.contains(&twist)),
            Self::Volume => format!("{}%", settings.volume.get()),
            Self::Mute => switch(settings.muted),
            Self::FullScreen => switch(settings.full_screen),
            Self::GameSpeed => format!("{}%", settings.game_speed.get()),
            Self::LeftPaddle => format!("{}%", settings.left_paddle.get()),
            Self::RightPaddle => format!("{}%", settings.right_paddle.get()),
            Self::ReducedMotion => switch(settings.reduced_motion),
            Self::HighContrast => switch(settings.high_contrast),
        }
    }

    /// `step` is -1 or 1.
    pub fn change(self, settings: &mut Settings, opponents: &OpponentList, step: i32) {
        match self {
            Self::Opponent => {
                settings.opponent =
                    cycle(&opponents.all().collect::<Vec<_>>(), settings.opponent, step)
            }
            Self::Rules => settings.rules = cycle(Named::ALL, settings.rules, step),
            Self::Points => {
                settings.points = Whole::new(cycle(&POINTS, settings.points.get(), step).into())
            }
            Self::Twist(twist) => {
                if !settings.twists.remove(&twist) {
                    settings.twists.insert(twist);
                }
            }
            Self::Volume => settings.volume.add(10 * step),
            Self::Mute => settings.muted ^= true,
            Self::FullScreen => settings.full_screen ^= true,
            Self::GameSpeed => settings.game_speed.add(10 * step),
            Self::LeftPaddle => settings.left_paddle.add(25 * step),
            Self::RightPaddle => settings.right_paddle.add(25 * step),
            Self::ReducedMotion => settings.reduced_motion ^= true,
            Self::HighContrast => settings.high_contrast ^= true,
        }
    }
}

fn cycle<T: Copy + PartialEq>(all: &[T], now: T, step: i32) -> T {
    let place = all.iter().position(|&each| each == now).unwrap_or(0) as i32;
    all[(place + step).rem_euclid(all.len() as i32) as usize]
}
