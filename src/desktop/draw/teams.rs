//! What to call each side, and its keys.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    controls::{Computer, Keyboard},
    desktop::devices::{KeyNames, OwnDevice, UsesTouch},
    game::Paddle,
    physics::{Axis, Side},
    state::SpawnOrder,
    text::{Named, capitalised},
};

/// Who has each side's paddles.
#[derive(SystemParam)]
pub(super) struct Teams<'w, 's> {
    key_names: Res<'w, KeyNames>,
    touch: Res<'w, UsesTouch>,
    paddles: Query<
        'w,
        's,
        (
            &'static SpawnOrder,
            &'static Paddle,
            Option<&'static Keyboard>,
            Option<&'static OwnDevice>,
        ),
    >,
    players: Query<
        'w,
        's,
        (
            &'static SpawnOrder,
            &'static Paddle,
            AnyOf<(&'static Name, &'static Keyboard, &'static Computer)>,
        ),
    >,
}

impl Teams<'_, '_> {
    fn on(&self, side: Side) -> Vec<(Option<&Name>, Option<&Keyboard>, Option<&Computer>)> {
        let all = self.players.iter().sort::<&SpawnOrder>();
        all.filter(|(_, paddle, _)| paddle.side == side).map(|(.., player)| player).collect()
    }

    /// How many paddles are steered by people at this machine.
    pub fn people(&self) -> usize {
        self.players.iter().filter(|(.., (_, keyboard, _))| keyboard.is_some()).count()
    }

    /// What to call a side. In a replay, the player may not be this user.
    pub fn name(&self, side: Side, is_a_replay: bool) -> String {
        let people = self.people();
        let team = self.on(side);
        let names = team.iter().map(|&player| match player {
            (Some(name), ..) => name.to_string(),
            (.., Some(computer)) if team.len() == 1 => computer.level().label() + " computer",
            (.., Some(computer)) => computer.level().label(),
            _ if people == 1 && is_a_replay => "Player".into(),
            _ if people == 1 => "You".into(),
            _ => side.to_string(),
        });
        let mut names: Vec<_> = names.collect();
        names.dedup_by(|a, b| a == b && *a == side.to_string());
        names.join(" & ")
    }

    /// How each person on a side steers and, if the button does something, presses that.
    pub fn hints(&self, side: Side, button: Option<&str>) -> String {
        let all = self.paddles.iter().sort::<&SpawnOrder>();
        let team: Vec<_> = all.filter(|(_, paddle, ..)| paddle.side == side).collect();
        let places = match (team.len(), side.axis()) {
            (2, Axis::X) => &["Lower: ", "Upper: "][..],
            _ => &[],
        };
        let hints = team.iter().enumerate().rev().filter_map(|(seat, &(_, _, keyboard, own))| {
            let [steer, press] = self.controls(keyboard?, own.copied());
            let place = places.get(seat).copied().unwrap_or_default();
            let press = button.map(|does| format!("\n{} {does}", capitalised(&press)));
            Some(format!("{place}{steer}{}", press.unwrap_or_default()))
        });
        hints.collect::<Vec<_>>().join("\n")
    }

    /// Every person's button.
    pub fn buttons(&self) -> String {
        let all = self.paddles.iter().sort::<&SpawnOrder>();
        let mut buttons: Vec<_> = all
            .filter_map(|(_, _, keyboard, own)| {
                Some(self.controls(keyboard?, own.copied())[1].clone())
            })
            .collect();
        buttons.dedup();
        capitalised(&buttons.join(" or "))
    }

    /// What steers, and what the button is.
    fn controls(&self, keyboard: &Keyboard, own: Option<OwnDevice>) -> [String; 2] {
        let name = own.and_then(OwnDevice::name).unwrap_or_default();
        match own {
            Some(OwnDevice::Mouse) => [name, "a click".into()],
            Some(OwnDevice::Pad(_)) => [name, "the lower button".into()],
            Some(OwnDevice::Finger) => ["Slide a finger".into(), "a tap".into()],
            None if self.touch.0 => ["Slide a finger".into(), "a tap".into()],
            _ => {
                let pairs = keyboard.keys.iter().map(|&keys| self.key_names.of_pair(keys));
                let buttons = keyboard.action.iter().map(|&key| self.key_names.of(key));
                [pairs.collect::<Vec<_>>().join("  or  "), buttons.collect::<Vec<_>>().join(" or ")]
            }
        }
    }
}
