//! The lab's screen.

mod building;
mod files;
mod phone;
mod reading;

use bevy::{input::ButtonState, input_focus::tab_navigation::TabIndex};
use pong::{
    lab::{BUILT_IN, LabBody},
    scene::SceneFile,
};

use super::{pointer::*, *};

fn lab(scene: &str) -> App {
    lab_on(SceneFile::open(scene.as_ref(), &BUILT_IN).unwrap())
}

fn lab_on(file: SceneFile) -> App {
    let mut app = desktop(Opening::Lab(Box::new(file)), None);
    resize(&mut app, uvec2(1600, 900));
    app
}

fn now(app: &App) -> u64 {
    app.world().resource::<TickCount>().0
}

fn bodies(app: &mut App) -> Vec<Entity> {
    let mut bodies = app.entities_with::<LabBody>();
    bodies.sort_by_key(|&body| *app.get::<LabBody>(body));
    bodies
}

/// What a scrolling list leaves of a node.
fn in_sight(app: &App, node: Entity) -> Rect {
    let place = place_of(app, node);
    let Some(clip) = app.world().get::<CalculatedClip>(node) else { return place };
    clip.rects().map_or(Rect::default(), |clips| {
        clips.iter().fold(place, |place, clip| {
            let corner = |local| local - clip.world_to_clip_local.translation;
            place.intersect(Rect::from_corners(corner(clip.rect.min), corner(clip.rect.max)))
        })
    })
}

/// Where a point of the arena is in the window.
fn on_screen(app: &mut App, point: Vec2) -> Vec2 {
    let camera = app.entities_with::<Camera2d>()[0];
    let place = *app.get::<GlobalTransform>(camera);
    app.get::<Camera>(camera).world_to_viewport(&place, point.extend(0.0)).unwrap()
}

#[test]
fn it_opens_paused_and_runs_steps_slows_and_resets() {
    let mut app = lab("partial");
    assert!(app.shows("part at half the speed") && app.shows("Energy 20000"));
    assert_eq!((app.resource::<Arena>().size.y, now(&app)), (400.0, 0));
    click(&mut app, "▷");
    assert_eq!(now(&app), 1);

    click(&mut app, "Play");
    app.frames(90);
    assert!(app.shows("Impacts 1 ") && app.shows("Energy 12500"));

    (0..3).for_each(|_| click(&mut app, "−"));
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
    click(&mut app, "Play");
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
        resize(&mut app, vec2(width, height).as_uvec2());
        assert_eq!([app.shows("Kinetic energy"), app.shows("Centre of mass")], [has_plots; 2]);
        assert!((1.0..1.4).contains(&app.resource::<UiScale>().0));
        let places: Vec<_> = app
            .entities_with::<TabIndex>()
            .into_iter()
            .map(|widget| in_sight(&app, widget))
            .filter(|place| !place.is_empty())
            .collect();
        assert!(places.len() > 20);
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
    let is_light = |app: &App| {
        app.world().resource::<pong::desktop::Palette>().color(Tint::Floor).luminance() > 0.9
    };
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

#[test]
fn esc_in_a_box_gives_up_what_was_typed_and_only_the_next_leaves_the_lab() {
    let mut app = lab("cradle");
    click(&mut app, "mass");
    for typed in ["7", "\x1b"] {
        keys(&mut app, typed);
        app.frames(4);
    }
    assert!(app.shows("mass\n1") && !app.shows("One player"));
    keys(&mut app, "\x1b");
    app.frames(4);
    assert!(app.shows("One player"));
}

#[test]
fn the_playhead_can_be_grabbed_by_the_half_that_is_off_the_timeline() {
    let mut app = lab("cradle");
    let bar = bounds(&mut app, "Timeline");
    let start = vec2(bar.min.x - 2.0, bar.center().y);
    drag(&mut app, &[start, start + Vec2::X * 30.0, bar.center()]);
    app.frames(30);
    assert!(now(&app) > 0);
}
