//! Working a screen by mouse, by finger and by typing. Widgets are found by their names, never by pixels.

use bevy::{
    input::{mouse::MouseButtonInput, touch::TouchPhase},
    text::{EditableText, TextEdit},
    window::{WindowEvent, WindowResized},
};

use super::{touch::touch, *};

pub fn resize(app: &mut App, size: UVec2) {
    let (window, [width, height]) = (app.window(), size.as_vec2().to_array());
    app.world_mut().get_mut::<Window>(window).unwrap().resolution.set(width, height);
    app.world_mut().write_message(WindowResized { window, width, height });
    app.frames(6);
}

#[track_caller]
pub fn widget(app: &mut App, name: &str) -> Entity {
    let mut named = app.world_mut().query_filtered::<(Entity, &Name), With<Node>>();
    named.iter(app.world()).find(|(_, own)| own.as_str() == name).expect(name).0
}

#[track_caller]
pub fn text_with(app: &mut App, words: &str) -> Entity {
    app.entities_with::<Text>()
        .into_iter()
        .find(|&text| app.get::<Text>(text).contains(words))
        .expect(words)
}

pub fn place_of(app: &App, node: Entity) -> Rect {
    Rect::from_center_size(
        app.world().get::<UiGlobalTransform>(node).unwrap().translation,
        app.world().get::<ComputedNode>(node).unwrap().size,
    )
}

#[track_caller]
pub fn bounds(app: &mut App, name: &str) -> Rect {
    let widget = widget(app, name);
    place_of(app, widget)
}

pub fn point_at(app: &mut App, position: Vec2) {
    let window = app.window();
    app.world_mut().write_message(WindowEvent::from(CursorMoved { window, position, delta: None }));
}

pub fn mouse(app: &mut App, state: ButtonState) {
    let (window, button) = (app.window(), MouseButton::Left);
    app.world_mut().write_message(WindowEvent::from(MouseButtonInput { button, state, window }));
}

/// Presses at the first place, and lets go at the last.
pub fn drag(app: &mut App, places: &[Vec2]) {
    for (step, &place) in places.iter().enumerate() {
        point_at(app, place);
        if step == 0 {
            mouse(app, ButtonState::Pressed);
        }
        app.frames(2);
    }
    mouse(app, ButtonState::Released);
    app.frames(4);
}

#[track_caller]
pub fn click(app: &mut App, name: &str) {
    let spot = bounds(app, name).center();
    drag(app, &[spot]);
}

pub fn tap_at(app: &mut App, spot: Vec2) {
    swipe(app, spot, Vec2::ZERO);
}

#[track_caller]
pub fn tap_on(app: &mut App, name: &str) {
    let spot = bounds(app, name).center();
    tap_at(app, spot);
    app.frames(2);
}

/// In steps of about 12 pixels.
pub fn swipe(app: &mut App, from: Vec2, by: Vec2) {
    let steps = (by.length() / 12.0).ceil();
    touch(app, 1, TouchPhase::Started, from);
    (1..=steps as u8)
        .for_each(|step| touch(app, 1, TouchPhase::Moved, from + by * f32::from(step) / steps));
    touch(app, 1, TouchPhase::Ended, from + by);
    app.frames(2);
}

/// All within one frame, as a quick typist's may be.
pub fn keys(app: &mut App, text: &str) {
    for letter in text.chars() {
        let (key_code, logical_key) = match letter {
            '\n' => (KeyCode::Enter, Key::Enter),
            '\x08' => (KeyCode::Backspace, Key::Backspace),
            '\x1b' => (KeyCode::Escape, Key::Escape),
            _ => (KeyCode::Digit0, Key::Character(letter.to_string().into())),
        };
        let text = Some(letter.to_string().into());
        let down = KeyboardInput { text, ..app.key_down(key_code, logical_key) };
        let up = KeyboardInput { state: ButtonState::Released, ..down.clone() };
        app.world_mut().write_message_batch([down, up]);
    }
}

/// Replaces what is in a box, and presses Enter.
#[track_caller]
pub fn type_into(app: &mut App, name: &str, text: &str) {
    let widget = widget(app, name);
    app.world_mut()
        .resource_mut::<InputFocus>()
        .set(widget, bevy::input_focus::FocusCause::Navigated);
    app.frames(2);
    app.world_mut().get_mut::<EditableText>(widget).unwrap().queue_edit(TextEdit::SelectAll);
    keys(app, &format!("\x08{text}\n"));
    app.frames(6);
}

pub fn drop_file(app: &mut App, path: &std::path::Path) {
    let window = app.window();
    app.world_mut().write_message(FileDragAndDrop::DroppedFile { window, path_buf: path.into() });
    app.frames(6);
}

#[test]
fn a_window_that_opens_under_a_resting_pointer_keeps_its_first_row() {
    let mut app = desktop(Opening::Title, None);
    let (window, quit) = (app.window(), bounds(&mut app, "Quit").center());
    app.world_mut().write_message(CursorEntered { window });
    for (spot, focused) in [(quit, "One player"), (quit + 1.0, "Quit")] {
        point_at(&mut app, spot);
        app.frames(3);
        assert_eq!(app.focused(), focused);
    }
}
