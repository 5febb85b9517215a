//! What to call each side, and its keys.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    controls::{Computer, Keyboard, Keys},
    desktop::devices::KeyNames,
    game::Paddle,
    physics::Side,
    state::SpawnOrder,
    text::Named,
};

/// Who has each side's paddles.
#[derive(SystemParam)]
pub(super) struct Teams<'w, 's> {
    key_names: Res<'w, KeyNames>,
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

    /// What to call a side. In a replay, the player may not be this user.
    pub fn name(&self, side: Side, is_a_replay: bool) -> String {
        let people =
            self.players.iter().filter(|(.., (_, keyboard, _))| keyboard.is_some()).count();
        let team = self.on(side);
        let names = team.iter().map(|&player| match player {
            (Some(name), ..) => name.to_string(),
            (.., Some(computer)) if team.len() == 1 => computer.level().label() + " computer",
            (.., Some(computer)) => computer.level().label(),
            _ if people == 1 && is_a_replay => "Player".into(),
            _ if people == 1 => "You".into(),
            _ => side.to_string(),
        });
        names.collect::<Vec<_>>().join(" & ")
    }

    pub fn action_keys(&self, side: Side) -> String {
        let people = self.on(side).into_iter().filter_map(|(_, keyboard, _)| keyboard);
        let keys = people.flat_map(|keyboard| &keyboard.action).map(|&key| self.key_names.of(key));
        keys.collect::<Vec<_>>().join(" or ")
    }

    pub fn keys(&self, side: Side) -> String {
        let pair = |keys: &Keys| [keys.up, keys.down].map(|key| self.key_names.of(key)).join(" / ");
        let people = self.on(side).into_iter().filter_map(|(_, keyboard, _)| keyboard);
        let each = people
            .map(|keyboard| keyboard.keys.iter().map(pair).collect::<Vec<_>>().join("  or  "));
        each.collect::<Vec<_>>().join("  and  ")
    }
}
