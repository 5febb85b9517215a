//! Play between two machines: first on a simulated link with a virtual clock, then on loopback.

mod command;
mod feel;
mod fuzz;
mod links;
mod matches;
mod own_game;
pub mod pair;
mod server;
mod site;
pub mod sockets;
