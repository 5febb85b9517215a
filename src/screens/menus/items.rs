//! The rows that menus are made of: what each says and what it does.

use bevy::prelude::*;

use crate::{
    desktop::devices::KeyNames,
    game::twists::Twist,
    screens::{
        flow,
        states::{Menu, Rebinding, Screen},
    },
    storage::{Binding, Settings, Whole},
    text::Named,
};

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Players(i32),
    Lab,
    Settings,
    Keys,
    Play,
    Resume,
    Restart,
    Rematch,
    Back,
    Title,
    Quit,
    Bind(Binding),
    DefaultKeys,
    Choice(Choice),
}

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

impl Item {
    pub fn label(self) -> String {
        String::from(match self {
            Self::Players(1) => "One player",
            Self::Players(_) => "Two players",
            Self::Lab => "Collision lab",
            Self::Settings => "Settings",
            Self::Keys => "Keys",
            Self::Play => "Play",
            Self::Resume => "Resume",
            Self::Restart => "Restart",
            Self::Rematch => "Rematch",
            Self::Back => "Back",
            Self::Title => "Title screen",
            Self::Quit => "Quit",
            Self::Bind(binding) => binding.label(),
            Self::DefaultKeys => "Restore the usual keys",
            Self::Choice(Choice::Opponent) => "Opponent",
            Self::Choice(Choice::Rules) => "Rules",
            Self::Choice(Choice::Points) => "Points to win",
            Self::Choice(Choice::Twist(twist)) => return capitalised(twist),
            Self::Choice(Choice::Volume) => "Volume",
            Self::Choice(Choice::Mute) => "Mute",
            Self::Choice(Choice::FullScreen) => "Full screen",
            Self::Choice(Choice::GameSpeed) => "Game speed",
            Self::Choice(Choice::LeftPaddle) => "Left paddle size",
            Self::Choice(Choice::RightPaddle) => "Right paddle size",
            Self::Choice(Choice::ReducedMotion) => "Reduced motion",
            Self::Choice(Choice::HighContrast) => "High contrast",
        })
    }

    pub fn value(self, settings: &Settings, names: &KeyNames) -> Option<String> {
        match self {
            Self::Bind(binding) => Some(names.of(settings.key(binding))),
            Self::Choice(choice) => Some(choice.value(settings)),
            _ => None,
        }
    }

    /// A line about the row, shown while it has the focus.
    pub fn hint(self, settings: &Settings) -> Option<String> {
        Some(String::from(match self {
            Self::Players(1) => "Steer with the keys, the mouse or a gamepad",
            Self::Players(_) => "Share the keyboard, or plug in gamepads",
            Self::Lab => "Mass, momentum and bounce, to watch and to change",
            Self::Bind(_) => "Choose it, then press the new key",
            Self::Choice(Choice::Opponent) => settings.opponent.about(),
            Self::Choice(Choice::Rules) => settings.rules.about(),
            Self::Choice(Choice::Twist(twist)) => twist.about(),
            Self::Choice(Choice::FullScreen) => "F11 does this anywhere",
            Self::Choice(Choice::LeftPaddle | Choice::RightPaddle) => {
                "A handicap, from the next match on"
            }
            Self::Choice(Choice::ReducedMotion) => "No trail, flash, sparks or shake",
            _ => return None,
        }))
    }

    pub fn activate(self, world: &mut World) {
        match self {
            Self::Players(count) => {
                world.resource_mut::<Settings>().players = Whole::new(count);
                world.insert_resource(NextState::Pending(Menu::Options));
            }
            Self::Lab => flow::go_to(world, Screen::Lab),
            Self::Settings => world.insert_resource(NextState::Pending(Menu::Settings)),
            Self::Keys => world.insert_resource(NextState::Pending(Menu::Keys)),
            Self::Play => flow::play(world),
            Self::Restart | Self::Rematch => flow::rematch(world),
            Self::Resume | Self::Back => flow::back(world),
            Self::Title => flow::go_to_title(world),
            Self::Quit => {
                world.write_message(AppExit::Success);
            }
            Self::Bind(binding) => world.insert_resource(Rebinding::of(binding)),
            Self::DefaultKeys => {
                for binding in Binding::ALL {
                    world
                        .resource_mut::<Settings>()
                        .bind(binding, Settings::default().key(binding));
                }
            }
            Self::Choice(choice) => choice.change(&mut world.resource_mut(), 1),
        }
    }
}

impl Choice {
    fn value(self, settings: &Settings) -> String {
        let switch = |on| String::from(if on { "On" } else { "Off" });
        match self {
            Self::Opponent => capitalised(settings.opponent),
            Self::Rules => capitalised(settings.rules),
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
    pub fn change(self, settings: &mut Settings, step: i32) {
        match self {
            Self::Opponent => settings.opponent = cycle(Named::ALL, settings.opponent, step),
            Self::Rules => settings.rules = cycle(Named::ALL, settings.rules, step),
            Self::Points => {
                settings.points = Whole::new(cycle(&POINTS, settings.points.get(), step).into())
            }
            Self::Twist(twist) => settings.twists = &settings.twists ^ &[twist].into(),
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

fn capitalised(choice: impl Named) -> String {
    let mut name = choice.name().to_owned();
    name[..1].make_ascii_uppercase();
    name
}
