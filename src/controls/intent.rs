//! Where a person's devices are merged into one `Steering`.
//!
//! Devices are read once a frame and the result is written before each tick, both outside the tick.
//! So a tick depends only on the state, and can be run again.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::{Action, Paddle, Steering},
    physics::Position,
    state::{leave_unrecorded, save_where_found},
};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        RunFixedMainLoop,
        DeviceSystems.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    )
    .add_systems(FixedPreUpdate, steer_by_intent);
    save_where_found::<IsSteered>(app, "is_steered");
    leave_unrecorded::<IsSteered>(app);
}

/// The systems that read a device into an [`Intent`], in `RunFixedMainLoop`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeviceSystems;

/// Something that pushes a paddle one way or the other, or holds its button.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// The keyboard.
    Keys,
    /// A gamepad. Until anything else is used, even a light push on it steers.
    #[default]
    Pad,
    /// The mouse, which steers by [`Intent::point_at`].
    Mouse,
}

/// A lighter push than this may be a stick that has not come back to its centre.
const FIRM: f32 = 0.25;

/// What a person wants of their paddle, on all their devices. The one last used on purpose wins.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component)]
#[require(IsSteered)]
pub struct Intent {
    /// By [`Device`].
    pushes: [f32; 3],
    latest: Device,
    /// A press that no tick has seen yet. A frame may have no tick, or several.
    #[reflect(ignore)]
    tap: f32,
    /// By [`Device`]: whether it is holding the button.
    holds: [bool; 3],
    /// A press of the button that no tick has seen yet.
    #[reflect(ignore)]
    is_pressed: bool,
    /// The point in the arena to go to, while a pointer has the paddle.
    pointer: Option<Vec2>,
}

impl Intent {
    /// Reports a device, from -1 to 1, in every frame. A firm push in a new direction takes the paddle.
    pub fn push(&mut self, device: Device, amount: f32) {
        let before = std::mem::replace(&mut self.pushes[device as usize], amount);
        if amount.abs() >= FIRM && before * amount.signum() < FIRM {
            (self.latest, self.pointer) = (device, None);
        }
    }

    /// Reports a key press, which counts for a tick even if it is over by then.
    pub fn tap(&mut self, amount: f32) {
        (self.tap, self.latest, self.pointer) = (amount, Device::Keys, None);
    }

    /// Reports a device's button, in every frame: whether it is down, and whether it has just been pressed.
    pub fn hold(&mut self, device: Device, is_down: bool, is_new: bool) {
        self.holds[device as usize] = is_down;
        self.is_pressed |= is_new;
    }

    /// Reports a press of the button, which counts for a tick even if it is over by then.
    pub fn press(&mut self) {
        self.is_pressed = true;
    }

    pub(crate) fn take_action(&mut self) -> Action {
        Action(std::mem::take(&mut self.is_pressed) || self.holds.contains(&true))
    }

    /// Sends the paddle after a point in the arena, until a key or a pad takes it back.
    pub fn point_at(&mut self, spot: Vec2) {
        self.pointer = Some(spot);
    }

    /// Takes the paddle from the pointer.
    pub fn stop_pointing(&mut self) {
        self.pointer = None;
    }

    /// Whether a pointer has the paddle.
    pub fn is_pointing(&self) -> bool {
        self.pointer.is_some()
    }

    pub(crate) fn take_steering(&mut self, paddle: &Paddle, position: Vec2) -> Steering {
        let tap = std::mem::take(&mut self.tap);
        if let Some(spot) = self.pointer {
            return Steering::to_cover((spot - position).dot(paddle.side.along()), paddle);
        }
        // When the latest device is let go, one that is still held takes over.
        let held = self.pushes.into_iter().filter(|amount| amount.abs() >= FIRM);
        let by_precedence = [self.pushes[self.latest as usize], tap].into_iter().chain(held);
        Steering(by_precedence.into_iter().find(|&amount| amount != 0.0).unwrap_or(0.0))
    }
}

/// Whether a paddle's `Steering` or `Action` is a person's doing. It is state, so that a key that was held as a
/// snapshot was taken does not stick after the restore.
#[derive(Component, Serialize, Deserialize, Clone, Copy, Default)]
pub(super) struct IsSteered(bool);

fn steer_by_intent(
    mut people: Query<(
        &mut Intent,
        &mut IsSteered,
        &mut Steering,
        &mut Action,
        &Paddle,
        &Position,
    )>,
) {
    for (mut intent, mut is_steered, mut steering, mut action, paddle, position) in &mut people {
        let byte = intent.take_steering(paddle, position.0).to_byte();
        let pressed = intent.take_action();
        let is_busy = byte != 0 || pressed.0;
        // An idle person leaves the paddle to a test, or to a controller of your own.
        if is_busy || is_steered.0 {
            (*steering, *action, is_steered.0) = (Steering::from_byte(byte), pressed, is_busy);
        }
    }
}
