//! The whole game in a minimal `App`, with no window: run ticks, print the score.
//!
//! Try another `Seed`, or `Rules::classic()`. The same ones always give the same match.

use bevy::prelude::*;
use pong::{prelude::*, testing::TestApp};

#[cfg(not(test))]
fn main() {
    play(|line| println!("{line}"));
}

pub fn play(mut print: impl FnMut(String)) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, PongPlugin))
        .insert_resource(Players::computers(Level::Hard, Level::Normal))
        .insert_resource(Seed(1));

    loop {
        app.run_ticks(1);
        if !app.take_points().is_empty() {
            let score = app.score();
            print(format!("{} - {}", score[Side::Left], score[Side::Right]));
        }
        if let Phase::Won(winner) = *app.resource() {
            let ticks = app.resource::<MatchStats>().ticks;
            return print(format!("{winner} wins after {ticks} ticks"));
        }
    }
}
