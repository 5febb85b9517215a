//! Every test is in this one binary, because each binary has to link Bevy.

mod support;

// The five systems.
mod collision;
mod input;
mod movement;
mod scoring;
mod wall_bounce;

// The physics as a whole.
mod hard_cases;
mod joining;
mod properties;
mod shots;

// The game.
mod computer;
mod determinism;
mod keyboard;
mod matches;
mod returns;
mod serve;
mod twists;

// What people run.
mod cli;
#[cfg(feature = "desktop")]
mod desktop;
mod examples;
mod lab;
