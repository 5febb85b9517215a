//! Steering by keys.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Device, DeviceSystems, Intent};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, read_keys.in_set(DeviceSystems));
}

/// A pair of keys, by their position on the keyboard.
#[derive(Reflect, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    /// Up, or right for a paddle at the top or bottom.
    pub up: KeyCode,
    /// Down, or left.
    pub down: KeyCode,
}

impl Keys {
    /// The keys that are W and S on an English keyboard.
    pub const W_S: Self = Self { up: KeyCode::KeyW, down: KeyCode::KeyS };
    /// The up and down arrows.
    pub const ARROWS: Self = Self { up: KeyCode::ArrowUp, down: KeyCode::ArrowDown };

    /// The key for the button that suits these: D beside W and S, ← beside the arrows, or else Space.
    pub fn action(self) -> KeyCode {
        match self {
            Self::W_S => KeyCode::KeyD,
            Self::ARROWS => KeyCode::ArrowLeft,
            _ => KeyCode::Space,
        }
    }
}

/// Puts a paddle in a person's hands, with these keys and whatever other devices the app has.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[require(Intent)]
pub struct Keyboard {
    /// Any of these pairs steers.
    pub keys: Vec<Keys>,
    /// Any of these is the paddle's `Action`.
    pub action: Vec<KeyCode>,
}

impl Keyboard {
    /// Steering by any of these pairs of keys.
    pub fn new(keys: Vec<Keys>) -> Self {
        Self { action: keys.iter().map(|pair| pair.action()).collect(), keys }
    }

    fn direction(&self, is_down: impl Fn(KeyCode) -> bool) -> f32 {
        f32::from(self.keys.iter().any(|keys| is_down(keys.up)))
            - f32::from(self.keys.iter().any(|keys| is_down(keys.down)))
    }
}

fn read_keys(
    input: If<Res<ButtonInput<KeyCode>>>,
    time: Res<Time<Virtual>>,
    mut people: Query<(&Keyboard, &mut Intent)>,
) {
    for (keyboard, mut intent) in &mut people {
        intent.push(Device::Keys, keyboard.direction(|key| input.pressed(key)));
        let button = || keyboard.action.iter().copied();
        let is_new = input.any_just_pressed(button()) && !time.is_paused();
        intent.hold(Device::Keys, input.any_pressed(button()), is_new);
        let any_new =
            input.any_just_pressed(keyboard.keys.iter().flat_map(|keys| [keys.up, keys.down]));
        if any_new && !time.is_paused() {
            intent.tap(keyboard.direction(|key| input.just_pressed(key) || input.pressed(key)));
        }
    }
}
