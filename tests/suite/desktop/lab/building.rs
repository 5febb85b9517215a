//! Making a scene, and changing one.

use super::*;

fn first_mass(app: &mut App) -> f32 {
    let body = bodies(app)[0];
    app.get::<Mass>(body).0
}

#[test]
fn a_new_scene_is_built_from_nothing_and_a_shared_e_means_what_it_says() {
    let mut app = lab("elastic");
    click(&mut app, "New scene");
    type_into(&mut app, "mass", "2");
    assert!(bodies(&mut app).is_empty() && app.shows("no body yet"));
    click(&mut app, "Add a body");
    type_into(&mut app, "e", "0.5");
    click(&mut app, "Copy");
    type_into(&mut app, "name", "cart");
    type_into(&mut app, "vx", "-2");
    // It is in the same panel as each body's own.
    type_into(&mut app, "shared e", "0.5");
    click(&mut app, "Impact ›");
    assert_eq!(
        bodies(&mut app).into_iter().map(|it| app.velocity(it).x).collect::<Vec<_>>(),
        [-1.5, -0.5]
    );
    assert!(app.shows("A, cart") && app.shows("Energy 1.25 J"));

    type_into(&mut app, "shared e", "");
    click(&mut app, "Impact ›");
    assert!(app.shows("= 0.25\n"));
}

#[test]
fn a_typed_number_or_a_slider_changes_how_the_chosen_body_starts() {
    let mut app = lab("elastic");
    click(&mut app, "›");
    type_into(&mut app, "mass", "2.5");
    type_into(&mut app, "width", "30");
    app.go_to("vx slider");
    app.tap(&[KeyCode::ArrowLeft]);
    let pad = app.new_pad();
    app.press(pad, &[GamepadButton::DPadLeft]);
    let body = bodies(&mut app)[1];
    assert_eq!(
        (app.get::<Mass>(body).0, app.velocity(body).x, app.get::<Collider>(body).size.x),
        (2.5, -20.0, 30.0)
    );
}

#[test]
fn a_click_on_a_box_that_has_just_been_typed_in_starts_a_new_number() {
    let mut app = lab("elastic");
    for (typed, mass) in [("2\n", 2.0), ("3\n", 3.0)] {
        click(&mut app, "mass");
        keys(&mut app, typed);
        app.frames(40);
        assert_eq!(first_mass(&mut app), mass);
    }
}

#[test]
fn a_quick_tap_on_run_takes_what_was_typed_and_runs() {
    let mut app = lab("elastic");
    click(&mut app, "mass");
    keys(&mut app, "4");
    app.frames(1);
    let run = widget(&mut app, "Play");
    let place = place_of(&app, run).center();
    point_at(&mut app, place);
    [ButtonState::Pressed, ButtonState::Released].into_iter().for_each(|it| mouse(&mut app, it));
    app.frames(8);
    assert!(first_mass(&mut app) == 4.0 && now(&app) > 0 && !app.is_paused());
}

#[test]
fn a_bad_number_is_refused_with_its_cause() {
    let mut app = lab("elastic");
    for (field, text, cause) in [
        ("mass", "-1", "positive"),
        ("x", "900", "outside the arena"),
        ("e", "half", "not a number"),
    ] {
        type_into(&mut app, field, text);
        assert!(
            app.shows(cause) && app.shows("Momentum 200 ") && !app.shows("Save •"),
            "{field} = {text}"
        );
    }
}

#[test]
fn a_body_and_its_arrow_are_dragged_and_each_drag_is_one_undo() {
    let mut app = lab("elastic");
    let state = |app: &mut App| {
        let body = bodies(app)[1];
        [app.position(body), app.velocity(body)]
    };
    let way =
        [vec2(10.0, 0.0), vec2(60.0, 20.0), vec2(110.0, 50.0)].map(|it| on_screen(&mut app, it));
    drag(&mut app, &way);
    assert_eq!(state(&mut app), [vec2(100.0, 50.0), Vec2::ZERO]);
    // The ring of a body at rest is beside it, and an arrow is half a second long.
    let way =
        [vec2(148.0, 50.0), vec2(50.0, 0.0), vec2(0.0, 51.0)].map(|it| on_screen(&mut app, it));
    drag(&mut app, &way);
    assert_eq!(state(&mut app), [vec2(100.0, 50.0), vec2(-200.0, 0.0)]);

    for (button, position) in
        [("Undo", vec2(100.0, 50.0)), ("Undo", Vec2::ZERO), ("Redo", vec2(100.0, 50.0))]
    {
        click(&mut app, button);
        assert_eq!(state(&mut app), [position, Vec2::ZERO]);
    }
}

#[test]
fn removing_a_body_the_walls_or_weightlessness_can_be_undone() {
    let mut app = lab("elastic");
    let state = |app: &mut App| {
        (bodies(app).len(), app.entities_with::<Wall>().len(), app.resource::<Gravity>().0.y)
    };
    ["Remove", "Scene", "Walls"].into_iter().for_each(|it| click(&mut app, it));
    type_into(&mut app, "gy", "-9.81");
    assert_eq!(state(&mut app), (1, 0, -9.81));
    (0..3).for_each(|_| click(&mut app, "Undo"));
    assert!(state(&mut app) == (2, 4, 0.0) && !app.shows("Save •"));
}

#[test]
fn a_caption_goes_when_its_numbers_change() {
    let mut app = lab("elastic");
    type_into(&mut app, "name", "cart");
    assert!(app.shows("No energy is lost"));
    type_into(&mut app, "e", "0.5");
    assert!(!app.shows("No energy is lost"));
}

#[test]
fn bodies_that_start_overlapping_are_pointed_out() {
    let mut app = lab("elastic");
    for (x, is_overlapping) in [("-69", true), ("-70", false)] {
        type_into(&mut app, "x", x);
        assert_eq!(app.shows("A and B start overlapping"), is_overlapping);
    }
}

#[test]
fn sliders_and_walls_follow_the_scale_of_a_small_arena() {
    let text = "arena = [4, 2]\n[[body]]\nposition = [0, 0]\nsize = [0.2, 0.2]";
    let mut app = lab_on(SceneFile::read("small.toml".into(), text.as_bytes()).unwrap());
    for slider in ["vx slider", "x slider"] {
        app.go_to(slider);
        app.tap(&[KeyCode::ArrowRight]);
    }
    let body = bodies(&mut app)[0];
    assert_eq!([app.velocity(body).x, app.position(body).x], [0.1, 0.05]);
    for wall in app.entities_with::<Wall>() {
        assert!(app.get::<Sprite>(wall).custom_size.unwrap().min_element() < 0.02);
    }
}
