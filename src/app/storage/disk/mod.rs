//! All that the game asks of the machine in order to keep things. A browser has the same, in its own way.

#[cfg(not(target_family = "wasm"))]
mod atomic;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(target_family = "wasm")]
pub(crate) use self::browser::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::{atomic::write, native::*};
