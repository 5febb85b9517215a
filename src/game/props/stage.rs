//! A stage as plain data, and how that becomes entities.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    bricks::Brick,
    cargo::Cargo,
    fields::{Drag, Well, Wind},
    list::PropList,
};
use crate::{
    game::{PartOfMatch, twists::Bumper},
    physics::{Collider, Ghost, Mass, Position, Restitution, Velocity},
    state::Warnings,
};

/// What the next match has in its arena, given `StagesPlugin`. By default there is nothing.
#[derive(Resource, Reflect, Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[reflect(Resource)]
pub struct Stage {
    /// What `--stage` and the records call it, if it comes with the game.
    pub name: Option<String>,
    /// What a player sees it called. Only a match that is not a stage has none.
    pub title: String,
    /// What a player needs to know.
    pub description: String,
    /// Whether there is no opponent, and so nothing to do but keep the rally going.
    pub is_survival: bool,
    /// In the order that they are spawned.
    pub props: Vec<Prop>,
}

impl Stage {
    /// In characters.
    pub(crate) const LONGEST_TITLE: usize = 40;
    pub(crate) const LONGEST_DESCRIPTION: usize = 160;
    /// Each is drawn in some detail, and a match has to keep its frame rate.
    pub(crate) const MOST_PROPS: usize = 500;

    /// Whether the match is an ordinary one.
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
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
    pub bumper: bool,
    pub brick: Option<Brick>,
    pub cargo: Option<Cargo>,
    pub drag: Option<Drag>,
    pub well: Option<Well>,
    pub wind: Option<Wind>,
    /// The key of each component that `add_prop` has added, and its value as TOML.
    #[serde(default)]
    pub added: Vec<(String, String)>,
}

impl Prop {
    /// A well or a wind touches nothing.
    pub fn is_solid(&self) -> bool {
        self.well.is_none() && self.wind.is_none()
    }
}

/// A solid body of a stage.
#[derive(Component, Reflect, Serialize, Deserialize, Clone, Copy, Debug)]
#[reflect(Component)]
#[require(Sprite)]
pub struct Block;

pub(super) fn spawn_props(world: &mut World) {
    fn add(entity: &mut EntityWorldMut, component: Option<impl Component>) {
        if let Some(component) = component {
            entity.insert(component);
        }
    }

    for prop in world.resource::<Stage>().props.clone() {
        let mut insertions = Vec::new();
        for (key, value) in &prop.added {
            match world.resource::<PropList>().read(key, value) {
                Ok(insertion) => insertions.push(insertion),
                Err(_) => world.resource_mut::<Warnings>().once(
                    "Stage",
                    "has a prop that this app cannot read. Add the plugin that calls `add_prop`",
                ),
            }
        }
        let body = (prop.position, prop.velocity, prop.collider, prop.restitution);
        let entity = &mut world.spawn((body, PartOfMatch));
        add(entity, prop.bumper.then_some(Bumper));
        add(entity, prop.mass);
        add(entity, prop.brick);
        add(entity, prop.cargo);
        add(entity, prop.drag);
        add(entity, prop.well);
        add(entity, prop.wind);
        insertions.into_iter().for_each(|insert| insert(entity));
        // A field, or a sensor of your own, requires `Ghost`.
        let is_solid = !entity.contains::<Ghost>();
        add(entity, is_solid.then_some(Block));
    }
}
