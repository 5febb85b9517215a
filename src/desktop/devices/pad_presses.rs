//! What a person has done with a gamepad, as against all that gamepads report.
//!
//! This goes by events and not by state, since a resting menu looks only four times a second.

use bevy::{
    input::{InputSystems, gamepad::GamepadEvent},
    platform::collections::HashSet,
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Gamepad, PadState>()
        .add_message::<PadPress>()
        .add_systems(PreUpdate, read_presses.after(InputSystems));
}

/// A button has been pressed, in this game's window. A flick of the stick counts as the d-pad.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct PadPress {
    pub pad: Entity,
    pub button: GamepadButton,
}

#[derive(Component, Default)]
pub(crate) struct PadState {
    pub(super) stick: Vec2,
    axes: [Readings; 2],
    is_leaning: bool,
    held: HashSet<GamepadButton>,
}

/// Some keyboards and mice show up as joysticks, and report once that an axis is at its end. So an
/// axis's first reading counts only when there has been a second.
#[derive(Clone, Copy, Default)]
enum Readings {
    #[default]
    None,
    One(f32),
    Many,
}

impl PadState {
    fn read(&mut self, axis: usize, value: f32) -> Option<GamepadButton> {
        let before = std::mem::replace(&mut self.axes[axis], Readings::Many);
        match before {
            Readings::None => {
                self.axes[axis] = Readings::One(value);
                None
            }
            Readings::One(first) => self.lean(axis, first).or(self.lean(axis, value)),
            Readings::Many => self.lean(axis, value),
        }
    }

    /// A stick gives one press each time that it is pushed well over, having come well back.
    fn lean(&mut self, axis: usize, value: f32) -> Option<GamepadButton> {
        self.stick[axis] = value;
        let was_leaning = self.is_leaning;
        self.is_leaning = self.stick.length() > if was_leaning { 0.45 } else { 0.6 };
        let Vec2 { x, y } = self.stick;
        (self.is_leaning && !was_leaning).then_some(match x.abs() > y.abs() {
            true if x > 0.0 => GamepadButton::DPadRight,
            true => GamepadButton::DPadLeft,
            false if y > 0.0 => GamepadButton::DPadUp,
            false => GamepadButton::DPadDown,
        })
    }

    fn press(&mut self, button: GamepadButton, is_down: bool) -> Option<GamepadButton> {
        use GamepadButton::{LeftTrigger2, Other, RightTrigger2};
        // Triggers are axes, and may rest anywhere.
        if !is_down || matches!(button, LeftTrigger2 | RightTrigger2 | Other(_)) {
            self.held.remove(&button);
            return None;
        }
        self.held.insert(button).then_some(button)
    }
}

/// Gamepads report to every program, whichever has the focus.
pub(crate) fn read_presses(
    mut events: MessageReader<GamepadEvent>,
    windows: Query<&Window>,
    mut pads: Query<&mut PadState>,
    mut presses: MessageWriter<PadPress>,
) {
    for event in events.read() {
        let pad = match event {
            GamepadEvent::Connection(event) => event.gamepad,
            GamepadEvent::Button(event) => event.entity,
            GamepadEvent::Axis(event) => event.entity,
        };
        let Ok(mut state) = pads.get_mut(pad) else { continue };
        let button = match event {
            GamepadEvent::Connection(_) => {
                *state = default();
                None
            }
            GamepadEvent::Button(event) => state.press(event.button, event.state.is_pressed()),
            GamepadEvent::Axis(event) => match event.axis {
                GamepadAxis::LeftStickX => state.read(0, event.value),
                GamepadAxis::LeftStickY => state.read(1, event.value),
                _ => None,
            },
        };
        if let Some(button) = button.filter(|_| windows.iter().any(|window| window.focused)) {
            presses.write(PadPress { pad, button });
        }
    }
}
