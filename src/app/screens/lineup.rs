//! Which match is to be played, and starting it.

use std::num::NonZeroU32;

use bevy::prelude::*;

use super::states::{InMatch, Mode};
use crate::{
    app::storage::{Bounded, Settings},
    controls::{Keyboard, MatchPlan, Opponent, Player, Players},
    definition::{Game, OwnRules},
    desktop::{Paused, clock::GameClock},
    game::{MatchStats, Paddle, Rules, Score, Seed, Twists},
    physics::Side,
    replay::make_way_for,
    stages::{LADDER, SURVIVAL},
    state::Snapshot,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chosen>()
        .init_resource::<Practice>()
        .insert_resource(Stages {
            ladder: LADDER.map(|stage| stage.plan()).into(),
            survival: SURVIVAL.plan(),
        })
        .add_systems(OnEnter(InMatch), begin)
        .add_systems(
            Update,
            (apply_new_keys.run_if(resource_changed::<Settings>), apply_action_keys)
                .chain()
                .run_if(in_state(InMatch)),
        );
}

/// The match to play, before the keys and handicaps of the settings.
#[derive(Resource, Default)]
pub(super) struct Chosen(pub MatchPlan);

impl Chosen {
    /// The level or the bot, in an ordinary match that it plays against one person.
    pub fn opponent(&self) -> Option<Opponent> {
        match &self.0.players.0[..] {
            [(_, left), (_, right)] if self.0.stage.is_plain() => {
                left.opponent().xor(right.opponent())
            }
            _ => None,
        }
    }

    /// The points of both sides, or the returns of a survival rally.
    pub fn score(&self, score: Score, stats: &MatchStats) -> String {
        match self.0.stage.is_survival {
            true => stats.longest_rally.to_string(),
            false => format!("{}-{}", score[Side::Left], score[Side::Right]),
        }
    }

    /// Its place in the ladder, if it has one.
    pub fn rung(&self) -> Option<usize> {
        LADDER.iter().position(|stage| Some(stage.name()) == self.0.stage.name.as_deref())
    }
}

/// What `Mode::Practice` has taken over.
#[derive(Resource, Default)]
pub(super) struct Practice {
    /// Where it starts. A rematch starts from nothing.
    pub from: Option<Snapshot>,
    /// The replay of the last try from there, which the next replaces.
    pub last_try: Option<String>,
}

/// The stages that come with the game.
#[derive(Resource)]
pub(super) struct Stages {
    pub ladder: Vec<MatchPlan>,
    pub survival: MatchPlan,
}

#[derive(Resource)]
pub(super) struct NextSeed(pub Seed);

impl NextSeed {
    pub fn take(&mut self) -> Seed {
        /// Leaves room for any number of rematches, each of which adds 1.
        const APART: u64 = 1 << 32;
        let next = Seed(self.0.0.wrapping_add(APART));
        std::mem::replace(&mut self.0, next)
    }
}

/// The match that the options menu describes.
pub(super) fn from_options(settings: &Settings, own: &OwnRules) -> MatchPlan {
    let opponent = (settings.players.get() == 1).then_some(settings.opponent);
    let points = NonZeroU32::new(settings.points.get().into());
    MatchPlan {
        rules: Rules { points, ..own.of_set(settings.rules) },
        twists: Twists(settings.twists.clone()),
        players: Players::left_and_right(None, opponent),
        ..default()
    }
}

/// Makes the options menu describe a match, which may have come from the command line.
pub(super) fn to_options(chosen: &Chosen, own: &OwnRules, settings: &mut Settings) {
    let MatchPlan { rules, twists, players, .. } = &chosen.0;
    settings.rules = own.set_of(rules).unwrap_or(settings.rules);
    settings.points =
        Bounded::new(rules.points.map_or(0, |points| points.get().try_into().unwrap_or(i32::MAX)));
    settings.twists.clone_from(twists);
    settings.players = Bounded::new(players.people().count() as i32);
    settings.opponent = chosen.opponent().unwrap_or(settings.opponent);
}

/// Starts the chosen match, with the keys and the handicaps that are set now.
pub(super) fn begin(world: &mut World) {
    world.resource_mut::<Paused>().resume();
    let (mode, settings) = (**world.resource::<State<Mode>>(), world.resource::<Settings>());
    let mut plan = world.resource::<Chosen>().0.clone();
    // A match from a replay or a host already has its handicaps.
    if mode == Mode::Match {
        plan = settings.with_handicaps(plan);
    }
    plan.players.bind(settings.keys());
    match (mode, world.resource::<Practice>().from.clone()) {
        (Mode::Practice, Some(moment)) => {
            make_way_for(world, plan, &moment);
            moment.restore(world).expect("it is this app's own");
            world.resource_mut::<GameClock>().count_in();
        }
        (Mode::Online, _) => world.resource::<Game>().clone().start_afresh(plan, world),
        _ => plan.start(world),
    }
}

/// Keys changed from the pause menu apply at once.
fn apply_new_keys(
    settings: Res<Settings>,
    mut players: ResMut<Players>,
    mut paddles: Query<(&Paddle, &mut Keyboard)>,
) {
    players.bind(settings.keys());
    let is_alone = paddles.iter().count() == 1;
    for (paddle, mut keyboard) in &mut paddles {
        if is_alone {
            keyboard.keys = settings.keys().into();
        } else if let Some(Player::Human(keys)) = players.in_seat(paddle.side, 0) {
            keyboard.keys.clone_from(keys);
        }
    }
}

/// Each pair of keys brings its player's key for the button.
fn apply_action_keys(
    settings: Res<Settings>,
    mut keyboards: Query<&mut Keyboard, Changed<Keyboard>>,
) {
    let pairs = settings.keys().into_iter().zip([settings.left_action, settings.right_action]);
    for mut keyboard in &mut keyboards {
        let own = pairs.clone().filter(|(pair, _)| keyboard.keys.contains(pair));
        keyboard.action = own.map(|(_, action)| action).collect();
    }
}
