//! The program that `Game::run` is. It is public only for this package's own tests.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(feature = "desktop")]
pub mod screens;
#[cfg(any(feature = "desktop", feature = "online"))]
pub mod storage;
