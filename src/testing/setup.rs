//! Noticing a test that describes a match after that match has started.

use bevy::prelude::*;

use crate::{
    controls::{MatchPlan, Players},
    game::{MatchStarted, Rules, Seed, Stage, Twist, Twists},
    state::{Restored, SaveApp},
};

/// The plan as the game last had it. If the world's is different, the test has changed it.
#[derive(Resource)]
struct Known(MatchPlan);

pub(super) fn watch(app: &mut App) {
    if app.world().contains_resource::<Rules>() {
        let changed = resource_changed::<Rules>
            .or_else(resource_changed::<Players>)
            .or_else(resource_changed::<Stage>)
            .or_else(resource_changed::<Seed>)
            .or_else(resource_changed::<Twists>);
        app.leave_unsaved::<Known>()
            .add_observer(|_: On<MatchStarted>, mut commands: Commands| commands.queue(note))
            .add_observer(|_: On<Restored>, mut commands: Commands| commands.queue(note))
            // The app's own systems may prepare the next match whenever they like.
            .add_systems(Last, note.run_if(changed));
    }
}

fn note(world: &mut World) {
    world.insert_resource(Known(MatchPlan::of(world)));
}

#[track_caller]
pub(super) fn assert_applied(world: &World) {
    let Some(Known(known)) = world.get_resource() else {
        return;
    };
    // These three set nothing up, so they can join a match that is under way.
    let needs_a_start =
        |twist: &Twist| ![Twist::Multiball, Twist::PowerUps, Twist::Curve].contains(twist);
    let changes = [
        ("Rules", !start_alike(&known.rules, world.resource())),
        ("Players", known.players != *world.resource()),
        ("Stage", known.stage != *world.resource()),
        ("Seed", known.seed != *world.resource()),
        (
            "Twists",
            known.twists.symmetric_difference(world.resource::<Twists>()).any(needs_a_start),
        ),
    ];
    if let Some((name, _)) = changes.into_iter().find(|&(_, changed)| changed) {
        panic!(
            "`{name}` was changed after the match had started, which the first call to the kit \
             does, so it has not been applied. Insert it before that call, or follow it with \
             `start_match(app.world_mut())`"
        );
    }
}

/// Whether two sets of rules differ only in what is read as a match goes.
fn start_alike(a: &Rules, b: &Rules) -> bool {
    let sizes = |rules: &Rules| {
        (rules.arena, rules.paddle_size, rules.handicaps, rules.paddle_inset, rules.ball_size)
    };
    let numbers = |rules: &Rules| (rules.paddle_speed, rules.balls, rules.speed_limit);
    (&a.walls, &a.goals, &a.paddles, sizes(a), numbers(a))
        == (&b.walls, &b.goals, &b.paddles, sizes(b), numbers(b))
}
