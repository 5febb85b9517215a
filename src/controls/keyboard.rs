//! Steering by keys.

use bevy::prelude::*;

use crate::game::{PongSystems, Steering};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        RunFixedMainLoop,
        read_keys.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    )
    .add_systems(FixedUpdate, steer_by_keys.in_set(PongSystems::Controls));
}

/// A pair of keys, by their position on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// Puts a paddle in a person's hands.
#[derive(Component, Clone, Debug)]
pub struct Keyboard {
    /// Any of these pairs steers.
    pub keys: Vec<Keys>,
    held: f32,
    /// A press that no tick has seen yet. A frame may have no tick, or several.
    tapped: f32,
    last_written: f32,
}

impl Keyboard {
    /// Steering by any of these pairs of keys.
    pub fn new(keys: Vec<Keys>) -> Self {
        Self { keys, held: 0.0, tapped: 0.0, last_written: 0.0 }
    }

    fn direction(&self, is_down: impl Fn(KeyCode) -> bool) -> f32 {
        f32::from(self.keys.iter().any(|keys| is_down(keys.up)))
            - f32::from(self.keys.iter().any(|keys| is_down(keys.down)))
    }
}

fn read_keys(
    input: If<Res<ButtonInput<KeyCode>>>,
    time: Res<Time<Virtual>>,
    mut keyboards: Query<&mut Keyboard>,
) {
    for mut keyboard in &mut keyboards {
        keyboard.held = keyboard.direction(|key| input.pressed(key));
        let tapped = keyboard.direction(|key| input.just_pressed(key) || input.pressed(key));
        let any_new =
            input.any_just_pressed(keyboard.keys.iter().flat_map(|keys| [keys.up, keys.down]));
        if any_new && !time.is_paused() {
            keyboard.tapped = tapped;
        }
    }
}

pub(crate) fn steer_by_keys(mut paddles: Query<(&mut Keyboard, &mut Steering)>) {
    for (mut keyboard, mut steering) in &mut paddles {
        let wanted = if keyboard.held != 0.0 { keyboard.held } else { keyboard.tapped };
        // An idle keyboard leaves the paddle to a gamepad, a mouse or a test.
        if wanted != 0.0 || keyboard.last_written != 0.0 {
            steering.0 = wanted;
        }
        (keyboard.tapped, keyboard.last_written) = (0.0, wanted);
    }
}
