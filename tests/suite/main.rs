//! Every test is in this one binary, because each binary has to link Bevy.

mod support;

// The five systems.
mod collision;
mod input;
mod movement;
mod scoring;
mod wall_bounce;

// The physics as a whole.
mod crowds;
mod energy;
mod hard_cases;
mod joining;
mod lookahead;
mod properties;
mod resting;
mod sensors;
mod shots;

// The game.
mod button_serve;
mod computer;
mod courts;
mod curve;
mod determinism;
mod keyboard;
mod matches;
mod props;
mod returns;
mod serve;
mod smash;
mod stage_files;
mod stages;
mod twists;

// Building on the library.
mod kit;
mod own_game;
mod replay_files;
mod replays;
mod responses;
mod same_door;
mod snapshots;
mod spawning;
mod step;

// What people read.
mod from_scratch;
mod layout;
mod tutorial;

// What people run.
mod cli;
#[cfg(feature = "desktop")]
mod desktop;
mod examples;
mod lab;
mod lab_history;
mod lab_impacts;
#[cfg(feature = "online")]
mod online;
#[cfg(any(feature = "desktop", feature = "online"))]
mod scene_saving;
