//! The lab's screen.

mod building;
mod files;
mod reading;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    input_focus::tab_navigation::TabIndex,
    window::WindowEvent,
};
use pong::{
    lab::{BUILT_IN, LabBody},
    scene::SceneFile,
};

use super::*;

fn lab(scene: &str) -> App {
    lab_on(SceneFile::open(scene.as_ref(), &BUILT_IN).unwrap())
}

fn lab_on(file: SceneFile) -> App {
    let mut app = desktop(Opening::Lab(Box::new(file)), None);
    resize(&mut app, 1600.0, 900.0);
    app
}

fn resize(app: &mut App, width: f32, height: f32) {
    let window = app.window();
    app.world_mut().get_mut::<Window>(window).unwrap().resolution.set(width, height);
    app.world_mut().write_message(bevy::window::WindowResized { window, width, height });
    app.frames(6);
}

fn now(app: &App) -> u64 {
    app.world().resource::<TickCount>().0
}

fn bodies(app: &mut App) -> Vec<Entity> {
    let mut bodies = app.entities_with::<LabBody>();
    bodies.sort_by_key(|&body| *app.get::<LabBody>(body));
    bodies
}

fn place_of(app: &App, node: Entity) -> Rect {
    Rect::from_center_size(
        app.world().get::<UiGlobalTransform>(node).unwrap().translation,
        app.world().get::<ComputedNode>(node).unwrap().size,
    )
}

#[track_caller]
fn widget(app: &mut App, name: &str) -> Entity {
    let mut widgets = app.entities_with::<TabIndex>().into_iter();
    widgets.find(|&it| app.get::<Name>(it).as_str() == name).expect(name)
}

#[track_caller]
fn text_with(app: &mut App, words: &str) -> Entity {
    app.entities_with::<Text>()
        .into_iter()
        .find(|&it| app.get::<Text>(it).contains(words))
        .expect(words)
}

/// Where a point of the arena is in the window.
fn on_screen(app: &mut App, point: Vec2) -> Vec2 {
    let camera = app.entities_with::<Camera2d>()[0];
    let place = *app.get::<GlobalTransform>(camera);
    app.get::<Camera>(camera).world_to_viewport(&place, point.extend(0.0)).unwrap()
}

fn point_at(app: &mut App, position: Vec2) {
    let window = app.window();
    app.world_mut().write_message(WindowEvent::from(CursorMoved { window, position, delta: None }));
}

fn mouse(app: &mut App, state: ButtonState) {
    let window = app.window();
    app.world_mut().write_message(WindowEvent::from(MouseButtonInput {
        button: MouseButton::Left,
        state,
        window,
    }));
}

/// Presses at the first place, and lets go at the last.
fn drag(app: &mut App, places: &[Vec2]) {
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
fn click(app: &mut App, name: &str) {
    let widget = widget(app, name);
    drag(app, &[place_of(app, widget).center()]);
}

/// All within one frame, as a quick typist's may be.
fn keys(app: &mut App, text: &str) {
    let window = app.window();
    for letter in text.chars() {
        let (key_code, logical_key) = match letter {
            '\n' => (KeyCode::Enter, Key::Enter),
            '\x08' => (KeyCode::Backspace, Key::Backspace),
            _ => (KeyCode::Digit0, Key::Character(letter.to_string().into())),
        };
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let (logical_key, text) = (logical_key.clone(), Some(letter.to_string().into()));
            app.world_mut().write_message(KeyboardInput {
                key_code,
                logical_key,
                state,
                text,
                repeat: false,
                window,
            });
        }
    }
}

/// Replaces what is in a box, and presses Enter.
#[track_caller]
fn type_into(app: &mut App, name: &str, text: &str) {
    click(app, name);
    let widget = widget(app, name);
    app.world_mut()
        .get_mut::<bevy::text::EditableText>(widget)
        .unwrap()
        .queue_edit(bevy::text::TextEdit::SelectAll);
    keys(app, &format!("\x08{text}\n"));
    app.frames(5);
}

#[test]
fn it_opens_paused_and_runs_steps_slows_and_resets() {
    let mut app = lab("partial");
    assert!(app.shows("part at half the speed") && app.shows("Energy 20000"));
    assert_eq!((app.resource::<Arena>().size.y, now(&app)), (400.0, 0));
    click(&mut app, "Step");
    assert_eq!(now(&app), 1);

    click(&mut app, "Run");
    app.frames(90);
    assert!(app.shows("Impacts 1 ") && app.shows("Energy 12500"));

    click(&mut app, "Slow");
    let before = now(&app);
    app.frames(40);
    assert!((now(&app) - before).abs_diff(10) <= 1);
    click(&mut app, "Reset");
    assert!(app.is_paused() && now(&app) == 0);
}

#[test]
fn a_tab_has_its_scenes_title_and_replaces_this_one() {
    let mut app = lab("elastic");
    app.choose("Newton's cradle");
    app.frames(2);
    assert_eq!((app.entities_with::<Collider>().len(), app.entities_with::<Wall>().len()), (5, 4));
}

#[test]
fn coming_back_from_the_title_is_a_clean_start() {
    let mut app = lab("elastic");
    type_into(&mut app, "mass", "-1");
    click(&mut app, "Run");
    assert!(app.shows("Not changed") && now(&app) > 0);
    click(&mut app, "Title screen");
    app.choose_under_more("Collision lab");
    app.frames(5);
    assert!(now(&app) == 0 && app.shows("0.00 s") && !app.shows("Not changed"));
}

#[test]
fn a_large_window_shows_more_and_in_any_every_widget_is_in_sight_and_readable() {
    let mut app = lab("cradle");
    for (width, height, has_plots) in [
        (1920.0, 1080.0, true),
        (1280.0, 720.0, true),
        (800.0, 600.0, false),
        (450.0, 1000.0, false),
        (450.0, 800.0, false),
    ] {
        resize(&mut app, width, height);
        assert_eq!([app.shows("Kinetic energy"), app.shows("Centre of mass")], [has_plots; 2]);
        assert!((1.0..1.4).contains(&app.resource::<UiScale>().0));
        let places: Vec<_> =
            app.entities_with::<TabIndex>().into_iter().map(|it| place_of(&app, it)).collect();
        for (index, &place) in places.iter().enumerate() {
            assert!(
                place.min.min_element() >= 0.0 && place.max.cmple(vec2(width, height)).all(),
                "{place:?}"
            );
            assert!(
                places[..index].iter().all(|&other| !overlaps(place, other)),
                "{width}: {place:?}"
            );
        }
    }
}

#[test]
fn the_labels_of_bodies_that_touch_keep_clear_of_each_other() {
    let body = |x| format!("[[body]]\nname = 'tagged {x}'\nposition = [{x}, 0]\n");
    let mut app = lab_on(
        SceneFile::read("row.toml".into(), [0, 20, 40].map(body).concat().as_bytes()).unwrap(),
    );
    let [a, b, c] = [0, 20, 40].map(|x| {
        let tag = text_with(&mut app, &format!("tagged {x}\nm 1"));
        assert!(app.get::<InheritedVisibility>(tag).get());
        place_of(&app, tag).inflate(-1.0)
    });
    assert!(!overlaps(a, b) && !overlaps(b, c) && !overlaps(a, c));
}

#[test]
fn the_light_theme_is_kept_and_is_only_the_labs() {
    let is_light = |app: &App| app.world().resource::<ClearColor>().0.luminance() > 0.9;
    let mut app = lab("elastic");
    click(&mut app, "Light");
    assert!(is_light(&app) && app.resource::<pong::app::storage::Settings>().light_lab);
    click(&mut app, "Title screen");
    assert!(!is_light(&app));
}

#[test]
fn a_number_may_have_a_decimal_comma_or_a_typeset_minus_unless_it_could_mean_thousands() {
    let mut app = lab("elastic");
    for (field, typed, is_taken) in
        [("e", "0,9", true), ("vx", "−0.2", true), ("mass", "1,500", false)]
    {
        type_into(&mut app, field, typed);
        assert_eq!(app.shows("is not a number"), !is_taken, "{typed}");
    }
    let body = app.entities_with::<Mass>()[0];
    assert_eq!((app.get::<Restitution>(body).0, app.velocity(body).x), (0.9, -0.2));
}
