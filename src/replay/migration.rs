//! Bringing a replay from an earlier release up to date, as it is read.

use ron::error::SpannedResult;
use serde::Deserialize;

use super::{ReplayError, Summary, data::Body};
use crate::{
    controls::{MatchPlan, Players},
    game::{
        Rules, Score, Seed,
        props::Stage,
        twists::{Twist, Twists},
    },
    physics::Path,
};

pub(super) fn read_summary(line: &[u8], version: u16) -> SpannedResult<Summary> {
    if version >= 2 {
        return ron::de::from_bytes(line);
    }
    let Summary1 { started, score, longest_rally, plan } = ron::de::from_bytes(line)?;
    let Plan1 { rules, twists, stage, players, seed } = plan;
    let plan = MatchPlan { rules, twists: twists.into(), stage, players, seed };
    Ok(Summary { started, score, longest_rally, plan })
}

pub(super) fn read_body(mut bytes: Vec<u8>, version: u16) -> Result<Body, ReplayError> {
    if version < 2 {
        // An empty map of presses.
        bytes.push(0);
    }
    let unreadable = |_| ReplayError::Damaged("what follows its first line is not a match".into());
    let mut body: Body = postcard::from_bytes(&bytes).map_err(unreadable)?;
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
    stage: Stage,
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
        let all = [Twist::Multiball, Twist::Bumpers, Twist::PowerUps, Twist::Curve];
        Self(twists.into_iter().map(|twist| all[twist as usize]).collect())
    }
}
