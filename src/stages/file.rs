//! The keys at the top of a stage file.

use std::num::NonZeroU32;

use bevy::prelude::*;

use super::{
    bodies::read_props,
    values::{names, whole},
};
use crate::{
    controls::{Catalog, Level, MatchPlan, Opponent, Players},
    game::{Goal, RuleSet, Rules, Stage, Twist, Twists},
    physics::Side,
    scene::{
        SceneError,
        reader::{Kind, Table},
    },
    text::{Named, quoted_list},
};

const KEYS: [&str; 12] = [
    "version",
    "title",
    "description",
    "rules",
    "points",
    "win",
    "balls",
    "twists",
    "opponent",
    "left_paddle",
    "right_paddle",
    "body",
];

const VERSION: u16 = 1;
pub(crate) const UNTITLED: &str = "Untitled";

const ANY_VERSION: Kind<u16> = ("a whole number from 1", |value| whole(value, 1..=u16::MAX));
const TITLE: Kind<String> = ("text in quotes, of 1 to 40 characters", |value| {
    words(value, Stage::LONGEST_TITLE).filter(|line| !line.is_empty())
});
const DESCRIPTION: Kind<String> =
    ("text in quotes, of up to 160 characters", |value| words(value, Stage::LONGEST_DESCRIPTION));
const RULES: Kind<RuleSet> = ("\"modern\", \"classic\" or \"1972\"", RuleSet::from_toml);
const POINTS: Kind<u16> = ("a whole number from 1 to 99", |value| whole(value, 1..=99));
const WIN_BY_BRICKS: Kind<bool> = ("\"points\" or \"bricks\"", |value| {
    ["points", "bricks"].into_iter().position(|way| Some(way) == value.as_str()).map(|way| way == 1)
});
const BALLS: Kind<u16> = ("a whole number from 1 to 9", |value| whole(value, 1..=9));
const LENGTH: Kind<u16> =
    ("a whole number from 25 to 250, in per cent", |value| whole(value, 25..=250));

/// As one line, however it was laid out in the file.
fn words(value: &toml::Value, most: usize) -> Option<String> {
    let words: Vec<_> = value.as_str()?.split_whitespace().take(most).collect();
    Some(words.join(" ")).filter(|line| line.chars().count() <= most)
}

/// Reads and checks the text of a stage file. The match has a person on the left.
///
/// ```
/// let error = pong::stages::parse("points = 3\nopponent = 'wizard'").unwrap_err();
/// assert!(error.to_string().starts_with("line 2: `opponent` must be \"easy\""));
/// ```
pub fn parse(text: &str) -> Result<MatchPlan, SceneError> {
    parse_with(text, &default())
}

/// As [`parse`], for a game that has twists, opponents or props of its own.
pub fn parse_with(text: &str, catalog: &Catalog) -> Result<MatchPlan, SceneError> {
    Table::read(text, |top| {
        if top.is_empty() {
            return Err(SceneError::Blank);
        }
        if let Some(version) = top.get("version", ANY_VERSION)?.filter(|&version| version > VERSION)
        {
            let cause =
                format!("is {version}, and this game reads up to {VERSION}; update the game");
            return Err(top.refuse("version", cause));
        }
        top.allow(&KEYS)?;
        let opponents = read_opponents(top, catalog)?.unwrap_or(vec![Level::default().into()]);
        let rules = read_rules(top, opponents.len())?;
        let stage = Stage {
            title: top.get("title", TITLE)?.unwrap_or(UNTITLED.into()),
            description: top.get("description", DESCRIPTION)?.unwrap_or_default(),
            is_survival: opponents.is_empty(),
            is_won_by_bricks: top.get("win", WIN_BY_BRICKS)?.unwrap_or_default(),
            props: read_props(top, &rules, &catalog.props)?,
            ..default()
        };
        let mut keys = stage.props.iter().flat_map(|prop| &prop.keys);
        if stage.is_won_by_bricks && !keys.any(|(key, _)| key == "brick") {
            return Err(top.refuse("win", "is \"bricks\", but no [[body]] has the key `brick`"));
        }
        let mut players = Players::against(Level::default());
        players.0.truncate(1);
        players.0.extend(opponents.into_iter().map(|opponent| (Side::Right, opponent.into())));
        let twists = Twists(read_twists(top, catalog)?.into_iter().flatten().collect());
        Ok(MatchPlan { rules, twists, stage, players, seed: default() })
    })
}

/// Whether a text has a key that only a stage can have, and so is not meant as a scene.
#[cfg(feature = "desktop")]
pub(crate) fn has_a_stages_key(text: &str, catalog: &Catalog) -> bool {
    let found = Table::read(text, |top| {
        let is_a_props = |key: &&str| !crate::scene::SceneBody::KEYS.contains(key);
        let bodies = top.bodies()?;
        let mut of_a_prop = catalog.props.all_keys().filter(is_a_props);
        Ok(KEYS.iter().any(|key| top.has(key) && !crate::scene::Scene::KEYS.contains(key))
            || of_a_prop.any(|key| bodies.iter().any(|body| body.has(key))))
    });
    found.unwrap_or(false)
}

fn read_opponents(top: Table, catalog: &Catalog) -> Result<Option<Vec<Opponent>>, SceneError> {
    let all = quoted_list(catalog.opponents.words().map(|[name, _]| name), "or");
    let is_known = |opponent: &Opponent| catalog.opponents.about(*opponent).is_some();
    top.get_as("opponent", &format!("{all}, or a list of up to four of those"), |value| {
        names(value).filter(|list| list.len() <= 4 && list.iter().all(is_known))
    })
}

fn read_twists(top: Table, catalog: &Catalog) -> Result<Option<Vec<Twist>>, SceneError> {
    let all = quoted_list(catalog.twists.0.iter().map(|[name, _]| *name), "and");
    let is_known = |twist: &Twist| catalog.twists.about(*twist).is_some();
    top.get_as("twists", &format!("a list of any of {all}"), |value| {
        names(value).filter(|list| list.iter().all(is_known))
    })
}

fn read_rules(top: Table, opponents: usize) -> Result<Rules, SceneError> {
    let mut rules = Rules {
        points: NonZeroU32::new(top.get("points", POINTS)?.unwrap_or(5).into()),
        lead: 1,
        balls: top.get("balls", BALLS)?.unwrap_or(1).into(),
        paddles: [vec![Side::Left], vec![Side::Right; opponents]].concat(),
        ..top.get("rules", RULES)?.unwrap_or_default().into()
    };
    for (key, side) in [("left_paddle", Side::Left), ("right_paddle", Side::Right)] {
        rules.handicaps[side as usize] = f32::from(top.get(key, LENGTH)?.unwrap_or(100)) / 100.0;
    }
    if opponents == 0 {
        if top.has("right_paddle") {
            return Err(top.refuse("right_paddle", "does nothing with no opponent"));
        }
        rules.walls.push(Side::Right);
        rules.goals = vec![Goal::at(Side::Left)];
    }
    Ok(rules)
}
