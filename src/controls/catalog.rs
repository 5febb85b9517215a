//! All that a game offers by name, for whatever reads names from people.

use bevy::prelude::*;

use super::opponent::OpponentList;
use crate::game::{PropList, TwistList};

/// The twists, opponents and props that an app's plugins have added. The default is the stock game's.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub(crate) twists: TwistList,
    pub(crate) opponents: OpponentList,
    pub(crate) props: PropList,
}

impl Catalog {
    /// Of a world that has `PongPlugin`.
    pub fn of(world: &World) -> Self {
        Self {
            twists: world.resource::<TwistList>().clone(),
            opponents: world.resource::<OpponentList>().clone(),
            props: world.resource::<PropList>().clone(),
        }
    }
}
