//! A match that can be played online, and the number that both sides know it by.

use serde::{Deserialize, Serialize};

use super::error::NetError;
use crate::{
    controls::{MatchPlan, Player},
    physics::Side,
    replay::{MAX_SUMMARY_BYTES, check_plan},
};

/// A hash of a plan. No two matches in a room have the same seed.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MatchId([u8; 4]);

#[derive(Clone)]
pub(super) struct Offer {
    pub id: MatchId,
    pub plan: MatchPlan,
}

impl Offer {
    pub fn new(plan: MatchPlan) -> Result<Self, NetError> {
        let plan = for_two(plan)?;
        let bytes = postcard::to_vec(&plan).expect("plain data always encodes");
        if bytes.len() > MAX_SUMMARY_BYTES {
            return Err(NetError::Unplayable("it is larger than 1 MB".into()));
        }
        let hash = blake3::hash(&bytes);
        Ok(Self { id: MatchId(std::array::from_fn(|place| hash.as_bytes()[place])), plan })
    }

    pub fn rematch(&self) -> Result<Self, NetError> {
        Self::new(self.plan.clone().after_rematches(1))
    }
}

/// Makes a plan one for the host and the guest. The guest takes the place of the first opponent.
fn for_two(mut plan: MatchPlan) -> Result<MatchPlan, NetError> {
    check_plan(&plan).map_err(NetError::Unplayable)?;
    for side in [Side::Left, Side::Right] {
        if !plan.rules.paddles.contains(&side) {
            let side = side.to_string().to_lowercase();
            return Err(NetError::Unplayable(format!("it has no paddle on the {side}")));
        }
        let players = &mut plan.players.0;
        match players.iter_mut().find(|(own, _)| *own == side) {
            Some((_, Player::Human(_))) => {}
            Some((_, player)) => *player = Player::Human(vec![]),
            None => players.push((side, Player::Human(vec![]))),
        }
    }
    // An online stage earns no record, even if it has a built-in name.
    plan.stage.name = None;
    Ok(plan)
}
