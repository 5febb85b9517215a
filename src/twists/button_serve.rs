//! The ball waits to be served until a player presses their button.

use bevy::prelude::*;
use pong::prelude::*;
use serde::{Deserialize, Serialize};

/// As `--twist` spells it.
pub const NAME: &str = "button-serve";

/// Adds the twist.
pub fn plugin(app: &mut App) {
    app.save_component::<ServedByButton>("served_by_button")
        .add_twist(NAME, "The ball waits until one of you presses their button")
        .add_match_setup(hold_the_first_serve.run_if(twist_is_on(NAME)))
        .add_observer(hold_the_next_serve)
        .add_force(release);
}

/// One of the balls that a match starts with.
#[derive(Component, Serialize, Deserialize, Clone, Copy)]
struct ServedByButton;

/// Between computers there is nobody to wait for.
fn hold_the_first_serve(
    mut commands: Commands,
    players: Res<Players>,
    balls: Query<Entity, (With<Serving>, With<PartOfMatch>)>,
) {
    for ball in balls.iter().filter(|_| players.people().count() > 0) {
        commands.entity(ball).insert((ServedByButton, HeldServe));
    }
}

fn hold_the_next_serve(point: On<Scored>, mut commands: Commands, balls: Query<&ServedByButton>) {
    if balls.contains(point.ball) {
        commands.entity(point.ball).try_insert(HeldServe);
    }
}

/// A press counts once the rules' pause is over, so that a late swing at the last ball does not serve the next.
fn release(
    held: Populated<(Entity, &Serving), (With<HeldServe>, With<ServedByButton>)>,
    mut commands: Commands,
    buttons: Query<&Action>,
) {
    for (ball, serving) in held.iter() {
        if serving.ticks_left == 0 && buttons.iter().any(|button| button.0) {
            commands.entity(ball).remove::<HeldServe>();
        }
    }
}
