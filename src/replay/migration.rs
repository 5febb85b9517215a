//! Bringing a replay from an earlier release up to date, as it is read.

use bevy::prelude::*;
use ron::error::SpannedResult;
use serde::Deserialize;

use super::{ReplayError, Summary, data::Tracks};
use crate::{
    controls::{MatchPlan, Players},
    game::{Prop, Rules, Score, Seed, Stage, Twist, Twists},
    physics::{Collider, Mass, Path, Position, Restitution, Velocity},
};

pub(super) fn read_summary(line: &[u8], version: u16) -> SpannedResult<Summary> {
    if version >= 2 {
        return ron::de::from_bytes(line);
    }
    let Summary1 { started, score, longest_rally, plan } = ron::de::from_bytes(line)?;
    let Plan1 { rules, twists, stage, players, seed } = plan;
    let plan = MatchPlan { rules, twists: twists.into(), stage: stage.into(), players, seed };
    Ok(Summary { started, score, longest_rally, plan, game: None, kind: default() })
}

pub(super) fn read_body(mut bytes: Vec<u8>, version: u16) -> Result<Tracks, ReplayError> {
    if version < 2 {
        // An empty map of presses.
        bytes.push(0);
    }
    let unreadable = |_| ReplayError::Damaged("what follows its first line is not a match".into());
    let mut body: Tracks = postcard::from_bytes(&bytes).map_err(unreadable)?;
    if version < 2 {
        body.keyframes.convert("path", Path::from_version_1)?;
        body.keyframes.convert::<Twists1, _>("twists", Twists::from)?;
    }
    Ok(body)
}

#[derive(Deserialize)]
struct Summary1 {
    started: Option<i64>,
    score: Score,
    longest_rally: u32,
    plan: Plan1,
}

#[derive(Deserialize)]
struct Plan1 {
    rules: Rules,
    twists: Twists1,
    stage: Stage1,
    players: Players,
    seed: Seed,
}

#[derive(Deserialize)]
struct Twists1(Vec<Twist1>);

/// In version 1, these were all that there could be.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Twist1 {
    Multiball,
    Bumpers,
    PowerUps,
    Curve,
}

impl From<Twists1> for Twists {
    fn from(Twists1(twists): Twists1) -> Self {
        let all = ["multiball", "bumpers", "power-ups", "curve"].map(Twist::named);
        Self(twists.into_iter().map(|twist| all[twist as usize]).collect())
    }
}

#[derive(Deserialize)]
struct Stage1 {
    name: Option<String>,
    title: String,
    description: String,
    is_survival: bool,
    props: Vec<Prop1>,
}

/// In version 1, each prop that there could be was a field.
#[derive(Deserialize)]
struct Prop1 {
    position: Position,
    velocity: Velocity,
    collider: Collider,
    mass: Option<Mass>,
    restitution: Restitution,
    bumper: bool,
    brick: Option<(u8,)>,
    cargo: Option<Cargo1>,
    drag: Option<(f32,)>,
    well: Option<(f32,)>,
    wind: Option<(Vec2,)>,
}

/// Its home was always its body's position.
#[derive(Deserialize)]
struct Cargo1 {
    distance: f32,
}

impl From<Stage1> for Stage {
    fn from(Stage1 { name, title, description, is_survival, props }: Stage1) -> Self {
        Self {
            name,
            title,
            description,
            is_survival,
            props: props.into_iter().map(Prop::from).collect(),
            ..default()
        }
    }
}

impl From<Prop1> for Prop {
    fn from(old: Prop1) -> Self {
        let values = [
            ("bumper", old.bumper.then(|| "true".into())),
            ("well", old.well.map(|(pull,)| pull.to_string())),
            ("wind", old.wind.map(|(push,)| push.to_string())),
            ("drag", old.drag.map(|(drag,)| drag.to_string())),
            ("cargo", old.cargo.map(|cargo| cargo.distance.to_string())),
            ("brick", old.brick.map(|(hits,)| hits.to_string())),
        ];
        let keys = values.into_iter().filter_map(|(key, value)| Some((key.into(), value?)));
        let Prop1 { position, velocity, collider, mass, restitution, .. } = old;
        Self { position, velocity, collider, mass, restitution, keys: keys.collect() }
    }
}
