//! Clicks, taps and shortcuts that are over within one frame, which Bevy's widgets would miss.

use bevy::{
    input::{InputSystems, keyboard::Key},
    input_focus::InputFocusSystems::Dispatch,
    picking::{
        events::pointer_events,
        hover::{HoverMap, PreviousHoverMap, generate_hovermap},
        pointer::{PointerAction, PointerInput},
    },
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            hover_for_a_frame.after(generate_hovermap).before(pointer_events),
            hold_modifiers.after(InputSystems).before(Dispatch),
            let_go_of_modifiers.after(Dispatch),
        ),
    );
}

/// A click is given only to what its pointer was over in the last frame, when a finger was nowhere.
fn hover_for_a_frame(
    mut inputs: MessageReader<PointerInput>,
    (now, mut before): (Res<HoverMap>, ResMut<PreviousHoverMap>),
) {
    for press in inputs.read().filter(|input| matches!(input.action, PointerAction::Press(_))) {
        let hovered = now.get(&press.pointer_id).cloned().unwrap_or_default();
        before.entry(press.pointer_id).or_default().extend(hovered);
    }
}

const MODIFIERS: [Key; 2] = [Key::Control, Key::Super];

/// A text box asks which keys are down as the frame ends, so a Ctrl+V that is over by then would
/// type a v.
fn hold_modifiers(mut keys: ResMut<ButtonInput<Key>>) {
    for key in MODIFIERS {
        if keys.just_released(key.clone()) {
            keys.press(key);
        }
    }
}

fn let_go_of_modifiers(mut keys: ResMut<ButtonInput<Key>>) {
    for key in MODIFIERS {
        if keys.just_released(key.clone()) {
            keys.release(key);
        }
    }
}
