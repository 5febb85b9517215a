//! The lab's screen.

use bevy::{
    input_focus::FocusCause,
    text::{EditableText, TextEdit},
};
use pong::{
    lab::{BUILT_IN, LabBody, Readings},
    scene::Scene,
};

use super::*;

fn lab(scene: &str) -> App {
    desktop(Opening::Lab(Scene::open(scene.as_ref(), &BUILT_IN).unwrap()), None)
}

fn ticks_run(app: &App) -> u64 {
    app.world().resource::<Readings>().ticks
}

fn type_into(app: &mut App, field: &str, text: &str) {
    let boxes = app.entities_with::<EditableText>();
    let entity =
        boxes.into_iter().find(|&entity| app.get::<Name>(entity).as_str() == field).unwrap();
    app.world_mut().resource_mut::<InputFocus>().set(entity, FocusCause::Navigated);
    app.frames(2);
    app.world_mut()
        .get_mut::<EditableText>(entity)
        .unwrap()
        .queue_edit(TextEdit::Insert(text.into()));
    app.frames(1);
    app.tap(&[KeyCode::Enter]);
}

#[test]
fn it_opens_paused_and_runs_steps_slows_and_resets() {
    let mut app = lab("partial");
    assert!(app.shows("Partly elastic") && app.shows("Energy  20000"));
    assert_eq!((app.world().resource::<Arena>().size.y, ticks_run(&app)), (400.0, 0));
    app.choose("Step");
    assert_eq!(ticks_run(&app), 1);

    app.choose("Run");
    app.frames(90);
    assert!(
        app.shows("Impacts 1 ")
            && app.shows("after\n50\n150")
            && app.shows("= 0.5")
            && app.shows("Energy  12500")
    );

    app.choose("Slow motion");
    let before = ticks_run(&app);
    app.frames(40);
    assert!((ticks_run(&app) - before).abs_diff(10) <= 1);
    app.choose("Reset");
    assert!(app.is_paused() && ticks_run(&app) == 0);
}

#[test]
fn another_scene_replaces_this_one() {
    let mut app = lab("elastic");
    app.choose("cradle");
    assert!(app.shows("Newton's cradle"));
    assert_eq!((app.entities_with::<Collider>().len(), app.entities_with::<Wall>().len()), (5, 4));
}

#[test]
fn a_typed_number_or_a_slider_changes_how_the_chosen_body_starts() {
    let mut app = lab("elastic");
    app.choose("›");
    type_into(&mut app, "mass", "2.5");
    app.go_to("vx slider");
    app.tap(&[KeyCode::ArrowLeft]);
    let pad = app.new_pad();
    app.press(pad, &[GamepadButton::DPadLeft]);
    let body = app.entities_with::<LabBody>()[1];
    assert_eq!((app.get::<Mass>(body).0, app.velocity(body).x), (2.5, -20.0));
}

#[test]
fn a_bad_number_is_refused_with_its_cause() {
    for (field, text, cause) in [
        ("mass", "-1", "positive"),
        ("x", "900", "outside the arena"),
        ("e", "1,5", "not a number"),
    ] {
        let mut app = lab("elastic");
        type_into(&mut app, field, text);
        assert!(app.shows(cause) && app.shows("Momentum  x 200"), "{field} = {text}");
    }
}

#[test]
fn an_empty_scene_opens() {
    let mut app = desktop(Opening::Lab(Scene::default()), None);
    app.choose("›");
    type_into(&mut app, "mass", "2");
    assert!(app.shows("Energy  0"));
}
