//! A stage as plain data, and how that becomes entities.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{MatchSetupApp, PartOfMatch, prop::PropList};
use crate::{
    physics::{Collider, Ghost, Mass, Position, Restitution, Velocity},
    state::{SaveApp, Warnings},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .init_resource::<PropList>()
        .register_type::<(Stage, Block)>()
        .save_component::<Block>("stage_block")
        // `Stage` describes the next match, not this one's state.
        .leave_unsaved::<Stage>()
        .leave_unsaved::<PropList>()
        .add_match_setup(spawn_props);
}

/// What the next match has in its arena. By default there is nothing.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[reflect(Resource)]
pub struct Stage {
    /// What `--stage` and the records call it, if it comes with the game.
    pub name: Option<String>,
    /// What a player sees it called. Only a match that is not a stage has none.
    pub title: String,
    /// What a player needs to know.
    pub description: String,
    /// Whether there is no opponent, so that the points to win are the player's lives.
    pub is_survival: bool,
    /// Whether whoever breaks its last brick wins.
    #[serde(default)]
    pub is_won_by_bricks: bool,
    /// Whether it is only the court of a match, which has players of its own. A rematch mirrors it.
    #[serde(default)]
    pub is_a_court: bool,
    /// Whether left and right are swapped. That is done for each body's position and velocity. A prop that
    /// has a direction or a place of its own turns that round in a match setup.
    #[serde(default)]
    pub is_mirrored: bool,
    /// In the order that they are spawned.
    pub props: Vec<Prop>,
}

impl Stage {
    /// In characters.
    pub(crate) const LONGEST_TITLE: usize = 40;
    pub(crate) const LONGEST_DESCRIPTION: usize = 160;
    /// The most bodies that a stage file may have. Each is drawn in some detail, and a match has to keep
    /// its frame rate.
    pub const MAX_PROPS: usize = 500;

    /// Whether the match is an ordinary one.
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// Whether there is nothing to win, and the score is the length of the rally.
    pub fn is_a_rally(&self) -> bool {
        self.is_survival && !self.is_won_by_bricks
    }

    /// Whether its opponent comes with it, as on the ladder.
    pub fn is_a_challenge(&self) -> bool {
        !self.is_plain() && !self.is_a_court
    }
}

/// The components of one entity.
#[derive(Reflect, Serialize, Deserialize, Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the component of the same name")]
pub struct Prop {
    pub position: Position,
    pub velocity: Velocity,
    pub collider: Collider,
    pub mass: Option<Mass>,
    pub restitution: Restitution,
    /// Each key of it that `add_prop` has added, and its value as TOML.
    pub keys: Vec<(String, String)>,
}

/// A solid body of a stage.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug)]
#[reflect(Component)]
#[require(Sprite)]
pub struct Block;

fn spawn_props(world: &mut World) {
    let Stage { props, is_mirrored, .. } = world.resource::<Stage>().clone();
    for mut prop in props {
        if is_mirrored {
            // Subtracting leaves no -0.0.
            (prop.position.x, prop.velocity.x) = (0.0 - prop.position.x, 0.0 - prop.velocity.x);
        }
        let mut insertions = Vec::new();
        for (key, value) in &prop.keys {
            match world.resource::<PropList>().read(key, value, prop.position.0) {
                Ok(insertion) => insertions.push(insertion),
                Err(_) => world.resource_mut::<Warnings>().once(
                    "Stage",
                    "has a prop that this app cannot read. Add the plugin that calls `add_prop`. \
                     The built-in ones need TwistsPlugin and StagesPlugin",
                ),
            }
        }
        let body = (prop.position, prop.velocity, prop.collider, prop.restitution);
        let entity = &mut world.spawn((body, PartOfMatch));
        if let Some(mass) = prop.mass {
            entity.insert(mass);
        }
        insertions.into_iter().for_each(|insert| insert(entity));
        // A field or a sensor requires `Ghost`.
        if !entity.contains::<Ghost>() {
            entity.insert(Block);
        }
    }
}
