//! Keeping an app's own entities and resources safe while its world shows someone else's match.

use bevy::{
    ecs::{entity::EntityHashSet, entity_disabling::Disabled},
    prelude::*,
};

use crate::{
    controls::MatchPlan,
    game::{MatchClearing, PartOfMatch},
    state::{SaveApp, Snapshot, SpawnOrder, Warnings, saved_name},
};

pub(super) fn plugin(app: &mut App) {
    app.leave_unsaved::<SetAside>()
        .add_observer(|_: On<MatchClearing>, mut commands: Commands| commands.queue(put_back));
}

#[derive(Resource)]
struct SetAside {
    before: Snapshot,
    entities: EntityHashSet,
    hidden: Vec<Entity>,
}

/// Starts a match that is about to be restored to a moment. The next match finds the world as it is now.
pub(crate) fn make_way_for(world: &mut World, plan: MatchPlan, moment: &Snapshot) {
    put_back(world);
    let (before, entities) = Snapshot::take_with_entities(world);
    // If the moment has entities that outlast a match, they may well be this app's, observers and all.
    let pieces =
        moment.parts.iter().find(|part| Some(&*part.name) == saved_name::<PartOfMatch>(world));
    let has_only_pieces = pieces.is_some_and(|pieces| pieces.rows.len() == moment.orders.len());
    let mut hidden = entities.clone();
    hidden.retain(|&entity| has_only_pieces && world.get::<PartOfMatch>(entity).is_none());
    for &entity in &hidden {
        world.entity_mut(entity).insert_recursive::<Children>(Disabled);
    }
    plan.start(world);
    world.insert_resource(SetAside { before, entities: entities.into_iter().collect(), hidden });
}

fn put_back(world: &mut World) {
    let Some(SetAside { before, entities, hidden }) = world.remove_resource() else { return };
    // The replay's entities go first, since their `SpawnOrder`s may clash with the hidden ones'.
    let mut all = world.query_filtered::<Entity, With<SpawnOrder>>();
    let visitors: Vec<_> = all.iter(world).filter(|entity| !entities.contains(entity)).collect();
    visitors.into_iter().for_each(|visitor| _ = world.try_despawn(visitor));
    for entity in hidden {
        if let Ok(mut entity) = world.get_entity_mut(entity) {
            entity.remove_recursive::<Children, Disabled>();
        }
    }
    let next = MatchPlan::of(world);
    if let Err(error) = before.restore(world) {
        world.resource_mut::<Warnings>().once(error, "after a replay");
    }
    next.prepare(world);
}
