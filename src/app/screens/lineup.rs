//! Which match is to be played, and starting it.

use std::num::NonZeroU32;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    stage_list::Stages,
    states::{InMatch, Mode},
};
use crate::{
    app::storage::{Bounded, MatchType, Settings},
    controls::{HUMAN, Keyboard, MatchPlan, Opponent, Player, Players},
    definition::{Game, OwnRules},
    desktop::{
        Paused,
        clock::{COUNT, count_in},
        devices::OwnDevice,
    },
    game::{MatchStats, Paddle, Rules, Score, Seed, Twists},
    physics::Side,
    replay::make_way_for,
    stages::LADDER,
    state::{Snapshot, SpawnOrder},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chosen>()
        .init_resource::<Practice>()
        .init_resource::<ChosenFrom>()
        .init_resource::<Seating>()
        .init_resource::<OpeningCount>()
        .register_type::<OpeningCount>()
        .add_systems(OnEnter(InMatch), begin)
        .add_systems(
            Update,
            (
                apply_new_keys.run_if(
                    resource_changed::<Settings>.or_else(any_match_filter::<Added<OwnDevice>>),
                ),
                apply_action_keys,
            )
                .chain()
                .run_if(in_state(InMatch)),
        );
}

/// The match to play, before the keys and handicaps of the settings.
#[derive(Resource, Default)]
pub(super) struct Chosen(pub MatchPlan);

impl Chosen {
    /// The level or the bot, in a match that is not a stage, and that it plays against one person.
    pub fn opponent(&self) -> Option<Opponent> {
        match &self.0.players.0[..] {
            [(_, left), (_, right)] if !self.0.stage.is_a_challenge() => {
                left.opponent().xor(right.opponent())
            }
            _ => None,
        }
    }

    /// The points of both sides, or the returns of a survival rally. Clearing bricks alone has no score.
    pub fn score(&self, score: Score, stats: &MatchStats) -> String {
        match self.0.stage.is_survival {
            true if self.0.stage.is_won_by_bricks => String::new(),
            true => stats.longest_rally.to_string(),
            false => format!("{}-{}", score[Side::Left], score[Side::Right]),
        }
    }

    /// Its place in the ladder, if it has one.
    pub fn rung(&self) -> Option<usize> {
        LADDER.iter().position(|stage| Some(stage.name()) == self.0.stage.name.as_deref())
    }
}

/// The options that the chosen match was made from, if it was.
#[derive(Resource, Default)]
pub(super) struct ChosenFrom(pub Option<MatchType>);

/// What `Mode::Practice` has taken over.
#[derive(Resource, Default)]
pub(super) struct Practice {
    /// Where it starts. A rematch starts from nothing.
    pub from: Option<Snapshot>,
    /// The replay of the last try from there, which the next replaces.
    pub last_try: Option<String>,
}

/// The device that each person has taken their seat with, counting from the lower left.
#[derive(Resource, Default)]
pub(super) struct Seating(pub Vec<OwnDevice>);

/// Whether people have to say which of them is where.
pub(super) fn needs_seats(plan: &MatchPlan) -> bool {
    plan.players.has_partners() && plan.players.people().count() > 1
}

/// The seconds for each number of the count before a match. Most tests leave it out.
#[derive(Resource, Reflect)]
#[reflect(Resource)]
pub struct OpeningCount(pub Option<f32>);

impl Default for OpeningCount {
    fn default() -> Self {
        Self(Some(0.8))
    }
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

/// All that a menu of options makes its match from.
#[derive(SystemParam)]
pub(super) struct Options<'w> {
    pub settings: Res<'w, Settings>,
    own: Res<'w, OwnRules>,
    stages: Res<'w, Stages>,
}

impl Options<'_> {
    /// Before its handicaps.
    pub fn plan(&self, kind: MatchType) -> MatchPlan {
        let Self { settings, own, stages } = self;
        let team =
            |team: &[Opponent]| team.iter().map(|player| player.unless_human()).collect::<Vec<_>>();
        let players = match kind {
            MatchType::OnePlayer => Players::against(settings.opponent),
            MatchType::Doubles => {
                Players::teams(&team(&settings.left_team), &team(&settings.right_team))
            }
            _ => Players::default(),
        };
        let points = NonZeroU32::new(settings.points.get().into());
        let rules = Rules { points, ..own.of_set(settings.rules) };
        let plain =
            MatchPlan { rules, twists: Twists(settings.twists.clone()), ..default() }.seat(players);
        match stages.court(&settings.court) {
            Some(court) => plain.on_court(court.clone()),
            None => plain,
        }
    }
}

/// Makes the options describe a match that has come from the command line or a replay, but for who plays it.
pub(super) fn to_options(
    plan: &MatchPlan,
    own: &OwnRules,
    stages: &mut Stages,
    settings: &mut Settings,
) {
    stages.add_court_of(plan);
    let (MatchPlan { rules, twists, .. }, court) = (plan, stages.court_of(plan));
    settings.court = court.map(|(name, _)| name.into()).unwrap_or_default();
    settings.rules = own.set_of(rules).unwrap_or(settings.rules);
    settings.points =
        Bounded::new(rules.points.map_or(0, |points| points.get().try_into().unwrap_or(i32::MAX)));
    let is_chosen = |twist: &&_| court.is_none_or(|(_, court)| !court.twists.contains(twist));
    settings.twists = twists.iter().filter(is_chosen).copied().collect();
}

/// The same for who plays it. It says which menu has those.
pub(super) fn to_players(plan: &MatchPlan, settings: &mut Settings) -> MatchType {
    let (players, kind) = (&plan.players, MatchType::of(plan));
    if kind == MatchType::Doubles {
        let name = |player: &Player| player.opponent().unwrap_or(Opponent::named(HUMAN));
        let team = |side| players.on(side).take(2).map(name).collect::<Vec<_>>();
        (settings.left_team, settings.right_team) = (team(Side::Left), team(Side::Right));
    } else {
        settings.players = Bounded::new(players.people().count() as i32);
        settings.opponent =
            players.0.iter().find_map(|(_, player)| player.opponent()).unwrap_or(settings.opponent);
    }
    kind
}

/// Starts the chosen match, with the keys and the handicaps that are set now.
pub(super) fn begin(world: &mut World) {
    world.resource_mut::<Paused>().resume();
    let (mode, settings) = (**world.resource::<State<Mode>>(), world.resource::<Settings>());
    let mut plan = world.resource::<Chosen>().0.clone();
    // A match from a replay or a host already has its handicaps.
    if mode == Mode::Match {
        let kind = world.resource::<ChosenFrom>().0.unwrap_or(MatchType::of(&plan));
        plan = settings.with_handicaps(plan, kind);
    }
    plan.players.bind(settings.keys());
    let mut count =
        world.resource::<OpeningCount>().0.filter(|_| plan.players.people().count() > 0);
    match (mode, world.resource::<Practice>().from.clone()) {
        (Mode::Practice, Some(moment)) => {
            make_way_for(world, plan, &moment);
            moment.restore(world).expect("it is this app's own");
            count = Some(COUNT);
        }
        (Mode::Online, _) => world.resource::<Game>().clone().start_afresh(plan, world),
        _ => {
            plan.start(world);
            _ = world.run_system_cached(hand_out_devices);
        }
    }
    count.inspect(|&seconds| count_in(world, seconds));
}

fn hand_out_devices(
    mut commands: Commands,
    seating: Res<Seating>,
    people: Query<(Entity, &Paddle, &SpawnOrder), With<Keyboard>>,
) {
    let mut people: Vec<_> = people.iter().collect();
    people.sort_by_key(|&(_, paddle, order)| (paddle.side, order));
    for ((paddle, ..), &device) in people.into_iter().zip(&seating.0) {
        commands.entity(paddle).insert(device);
    }
}

/// Keys changed from the pause menu apply at once.
fn apply_new_keys(
    settings: Res<Settings>,
    mut players: ResMut<Players>,
    mut paddles: Query<(&Paddle, &mut Keyboard, Option<&OwnDevice>)>,
) {
    players.bind(settings.keys());
    let is_alone = paddles.iter().count() == 1;
    for (paddle, mut keyboard, own) in &mut paddles {
        match (own, players.in_seat(paddle.side, 0)) {
            (Some(&OwnDevice::Keys(pair)), _) => keyboard.keys = vec![settings.keys()[pair]],
            (Some(_), _) => keyboard.keys.clear(),
            _ if is_alone => keyboard.keys = settings.keys().into(),
            (_, Some(Player::Human(keys))) => keyboard.keys.clone_from(keys),
            _ => {}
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
