//! The match that a host offers. It may be larger than a message, so it goes a piece in each report.

use serde::{Deserialize, Serialize};

use super::error::NetError;
use crate::{
    controls::{MatchPlan, Player},
    physics::Side,
    replay::{MAX_SUMMARY_BYTES, check_plan},
};

/// With the rest of a report from the lobby, this is within the limit on a message.
const PIECE: usize = 400;

/// Makes a plan one for the host and the guest. The guest takes the place of the first opponent.
pub(super) fn for_two(mut plan: MatchPlan) -> Result<MatchPlan, NetError> {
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
    let fits = encode(&plan).len() <= MAX_SUMMARY_BYTES;
    fits.then_some(plan).ok_or(NetError::Unplayable("it is larger than 1 MB".into()))
}

fn encode(plan: &MatchPlan) -> Vec<u8> {
    postcard::to_allocvec(plan).expect("plain data always encodes")
}

#[derive(Serialize, Deserialize, Debug)]
pub(super) struct Piece {
    total: u32,
    start: u32,
    bytes: Vec<u8>,
}

/// A plan on its way: all of it at the host, and as much as has come at the guest.
#[derive(Default)]
pub(super) struct Offer {
    plan: Option<MatchPlan>,
    bytes: Vec<u8>,
    /// Where the host's next piece starts.
    next: usize,
}

impl Offer {
    pub fn of(plan: MatchPlan) -> Self {
        Self { bytes: encode(&plan), plan: Some(plan), next: 0 }
    }

    /// Once all of it is known.
    pub fn plan(&self) -> Option<&MatchPlan> {
        self.plan.as_ref()
    }

    /// In bytes.
    pub fn known(&self) -> u32 {
        self.bytes.len() as u32
    }

    /// The piece to send a guest who is known to have so many bytes. The host does not wait to hear of
    /// each, and goes back for any that were lost when it comes to the end.
    pub fn next_piece(&mut self, guest_has: u32) -> Option<Piece> {
        let unsent = self.next.max(guest_has as usize);
        let start = if unsent < self.bytes.len() { unsent } else { guest_has as usize };
        let bytes = self.bytes.get(start..)?.chunks(PIECE).next()?.to_vec();
        self.next = start + bytes.len();
        Some(Piece { total: self.known(), start: start as u32, bytes })
    }

    /// A host cannot change what the guest has been shown, so nothing is taken after the last piece.
    pub fn take_in(&mut self, piece: Piece) -> Result<(), NetError> {
        if self.plan.is_some() || piece.start != self.known() {
            return Ok(());
        }
        self.bytes.extend(piece.bytes);
        if self.known() > piece.total || piece.total as usize > MAX_SUMMARY_BYTES {
            return Err(NetError::Protocol);
        }
        if self.known() == piece.total {
            self.plan =
                Some(for_two(postcard::from_bytes(&self.bytes).or(Err(NetError::Protocol))?)?);
        }
        Ok(())
    }
}
