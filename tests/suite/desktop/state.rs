//! The window and the simulation's state: what each may know of the other.

use pong::{
    desktop::Voice,
    twists::{Pickup, Power},
};

use super::*;
use crate::support::{TWISTS, ball};

#[test]
fn a_match_on_screen_has_the_state_of_the_same_match_with_no_window() {
    let [on_screen, headless] = [bare_desktop(), pong_app()].map(|mut app| {
        app.add_plugins(TwistsPlugin)
            .insert_resource(Twists(TWISTS.into()))
            .insert_resource(Players::computers(Level::Hard, Level::Easy))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(20))
            .frames(240);
        app.snapshot()
    });
    assert_eq!(on_screen.differences(&headless), [""; 0]);
}

#[test]
fn drawing_a_stage_changes_nothing_in_it() {
    for stage in [1, 3, 4, 5, 7].map(|place| pong::stages::LADDER[place]) {
        let [on_screen, headless] = [bare_desktop(), pong_app()].map(|mut app| {
            let mut plan = stage.plan();
            plan.players.replace_people(Level::Hard);
            plan.prepare(app.add_plugins((TwistsPlugin, StagesPlugin)).world_mut());
            app.insert_resource(TimeUpdateStrategy::FixedTimesteps(20)).frames(80);
            app.snapshot()
        });
        assert_eq!(on_screen.differences(&headless), [""; 0], "{}", stage.name());
    }
}

#[test]
fn ticks_that_are_only_computed_make_no_sound_and_no_sparks() {
    for shown in [false, true] {
        let mut app = bare_desktop();
        app.insert_resource(Rules { balls: 0, ..default() }).frames(2);
        let before = app.entities_with::<Sprite>().len();
        let ball = app.spawn(ball(vec2(0.0, 292.0), vec2(0.0, 120.0)));
        if !shown {
            step(app.start());
            app.insert(ball, Velocity::default());
        }
        app.frames(1);
        assert_eq!(app.take_impacts().len(), 1);
        let sparks = app.entities_with::<Sprite>().len() > before + 2;
        assert_eq!([sparks, !app.entities_with::<Voice>().is_empty()], [shown; 2]);
    }
}

#[test]
fn a_token_that_comes_back_is_drawn_again_and_nothing_piles_up() {
    let mut app = bare_desktop();
    app.add_plugins(TwistsPlugin).insert_resource(Rules { balls: 0, ..default() });
    app.spawn((Pickup(Power::Shield), Position(vec2(0.0, 99.0))));
    app.frames(2);
    let (before, sprites) = (app.snapshot(), app.entities_with::<Sprite>().len());
    for _ in 0..2 {
        let token = app.entities_with::<Pickup>()[0];
        app.despawn(token);
        assert!(app.entities_with::<Sprite>().len() < sprites);
        app.restore(&before);
        app.frames(2);
        assert_eq!(app.entities_with::<Sprite>().len(), sprites);
    }
}

#[test]
fn every_public_component_and_resource_is_registered_for_reflection() {
    let app = desktop(Opening::Title, None);
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let mut names = crate::layout::public_data();
    assert!(names.len() > 40, "only {} were found", names.len());
    names.retain(|name| {
        !registry.get_with_type_path(name).is_some_and(|it| it.contains::<ReflectComponent>())
    });
    assert_eq!(names, [""; 0]);
}

#[test]
fn the_inspector_shows_your_components_and_the_games_and_not_the_renderers() {
    #[derive(Component, Reflect)]
    #[reflect(Component)]
    struct Health {
        left: u8,
    }
    #[derive(Component)]
    struct Unreflected;

    let mut app = bare_desktop();
    app.register_type::<Health>();
    let rally = Rally { last_hitter: Some(Side::Left), ..default() };
    app.spawn((ball(vec2(0.0, 100.0), Vec2::ZERO), rally, Health { left: 3 }, Unreflected));
    let window = app.window();
    let size = app.get::<Window>(window).size();
    let on_the_ball = size / 2.0 - Vec2::Y * 100.0 * size.y / 600.0;
    app.world_mut().get_mut::<Window>(window).unwrap().set_cursor_position(Some(on_the_ball));
    app.tap(&[KeyCode::F3]);

    for words in ["Health(left: 3)", "Unreflected", "Ball", "Mass(1.00)", "last_hitter: Left"] {
        assert!(app.shows(words), "{words} is not shown");
    }
    for words in ["Transform", "Visibility", "LastTick", "Path", "Tint"] {
        assert!(!app.shows(words), "{words} is shown");
    }
}
