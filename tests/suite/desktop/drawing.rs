//! Where things are drawn.

use pong::desktop::{Palette, Preferences};

use super::*;
use crate::support::ball;

fn drawn(app: &mut App, entity: Entity) -> Vec2 {
    app.get::<GlobalTransform>(entity).translation().xy()
}

#[test]
fn motion_is_even_at_any_refresh_rate() {
    for hertz in [60.0, 75.0, 144.0] {
        let mut app = bare_desktop();
        app.set_refresh_rate(hertz);
        let ball = app.spawn(ball(vec2(-200.0, 100.0), vec2(360.0, 0.0)));
        app.frames(3);
        for _ in 0..30 {
            let before = drawn(&mut app, ball);
            app.frames(1);
            assert_near(drawn(&mut app, ball) - before, vec2(360.0 / hertz as f32, 0.0), 0.01);
        }
    }
}

#[test]
fn a_served_ball_simply_appears() {
    let mut app = bare_desktop();
    app.set_refresh_rate(144.0);
    let ball = app.spawn(ball(vec2(390.0, 200.0), vec2(360.0, 0.0)));
    for _ in 0..20 {
        app.frames(1);
        let spot = drawn(&mut app, ball);
        assert!(spot.x >= 390.0 || spot == Vec2::ZERO, "it was drawn at {spot}");
    }
    assert_eq!(drawn(&mut app, ball), Vec2::ZERO);
}

#[test]
fn a_key_press_moves_the_drawn_paddle_in_the_very_next_frame() {
    let mut app = two_players();
    let paddle = app.paddle(Side::Left);
    app.hold_key(KeyCode::KeyW);
    let frames = (1..10).find(|_| {
        app.frames(1);
        drawn(&mut app, paddle).y >= 1.0
    });
    assert_eq!(frames, Some(1));
}

#[test]
fn any_window_shows_the_whole_arena_at_one_scale() {
    let mut app = two_players();
    let (window, camera) = (app.window(), app.entities_with::<Camera2d>()[0]);
    // A minimised window has no size, and keeps the scale that it had.
    for (width, height, pixels_per_pixel) in [(1920, 1080, 1.8), (400, 1000, 0.5), (0, 0, 0.5)] {
        app.world_mut()
            .get_mut::<Window>(window)
            .unwrap()
            .resolution
            .set_physical_resolution(width, height);
        app.frames(2);
        let Projection::Orthographic(projection) = app.get(camera) else {
            panic!("the camera is not flat")
        };
        assert!((projection.scale * pixels_per_pixel - 1.0).abs() < 1e-5);
        assert_eq!(app.world().resource::<Arena>().size, vec2(800.0, 600.0));
    }
}

/// The colour at a point of the arena, from the opaque sprite in front or else the clear colour.
fn seen_at(app: &mut App, point: Vec2) -> Color {
    let mut sprites = app.world_mut().query::<(&Sprite, &GlobalTransform)>();
    let covers = |(sprite, place): &(&Sprite, &GlobalTransform)| {
        let size = sprite.custom_size.unwrap_or_default() * place.scale().xy();
        let bounds = Rect::from_center_size(place.translation().xy(), size);
        sprite.color.is_fully_opaque() && bounds.contains(point)
    };
    let front = sprites.iter(app.world()).filter(covers);
    let front = front.max_by(|a, b| a.1.translation().z.total_cmp(&b.1.translation().z));
    front.map_or(app.world().resource::<ClearColor>().0, |(sprite, _)| sprite.color)
}

#[test]
fn a_wide_window_and_a_tall_one_both_hide_what_leaves_the_arena() {
    for (size, out) in [(uvec2(1920, 800), Vec2::X), (uvec2(400, 1000), Vec2::Y)] {
        let mut app = two_players();
        super::pointer::resize(&mut app, size);
        let [floor, surround] =
            [Tint::Floor, Tint::Surround].map(|tint| app.resource::<Palette>().color(tint));
        // Whichever fills more of the window is not drawn at all.
        let most = if out == Vec2::X { floor } else { surround };
        assert_eq!(app.resource::<ClearColor>().0, most);

        let edge = vec2(400.0, 300.0) * out + 120.0 * out.perp();
        let far = if out == Vec2::X { 315 } else { 695 };
        let outside = |app: &mut App| -> Vec<_> {
            (1..far).map(|step| seen_at(app, edge + step as f32 * out)).collect()
        };
        let before = outside(&mut app);
        assert!(before.contains(&surround) && !before.contains(&floor));
        assert_eq!(seen_at(&mut app, edge - 60.0 * out), floor);

        let sprite = Sprite::from_color(Color::WHITE, 100.0 + 1200.0 * out);
        app.spawn((sprite, Transform::from_translation(edge.extend(0.0))));
        app.frames(1);
        assert_eq!(seen_at(&mut app, edge - 60.0 * out), Color::WHITE);
        assert_eq!(outside(&mut app), before);
    }
}

#[test]
fn a_sprite_has_its_mesh_only_while_it_needs_one() {
    let mut app = bare_desktop();
    let sprite = app.spawn(Sprite::sized(Vec2::ONE));
    for is_flipped in [false, true, false] {
        app.world_mut().get_mut::<Sprite>(sprite).unwrap().flip_x = is_flipped;
        app.frames(2);
        assert_eq!(app.world().entity(sprite).contains::<Mesh2d>(), is_flipped);
    }
}

/// Trails and sparks are the only sprites that are neither bodies nor tinted.
fn fleeting(app: &mut App) -> Vec<Sprite> {
    let mut sprites =
        app.world_mut().query_filtered::<&Sprite, (Without<Tint>, Without<Collider>)>();
    sprites.iter(app.world()).cloned().collect()
}

#[test]
fn a_faster_return_has_a_longer_trail_more_sparks_and_a_jolt() {
    let [slow, fast] = [300.0, 950.0].map(|speed| {
        let mut app = bare_desktop();
        app.insert_resource(Rules { balls: 0, ..default() }).frames(2);
        let camera = app.entities_with::<Camera2d>()[0];
        app.spawn(ball(vec2(-357.0, 0.0), vec2(-speed, 0.0)));
        app.frames(2);
        let (sparks, jolt) = (fleeting(&mut app).len(), drawn(&mut app, camera).length());
        app.frames(34);
        (sparks, fleeting(&mut app).len(), jolt)
    });
    assert!(fast.0 > slow.0 + 10 && fast.1 > slow.1 + 8, "{fast:?} against {slow:?}");
    assert!(slow.2 == 0.0 && fast.2 > 0.0, "{fast:?} against {slow:?}");
}

#[test]
fn a_ball_with_impossible_numbers_is_no_reason_to_stop_drawing_the_rest() {
    let mut app = bare_desktop();
    for number in [f32::NAN, f32::INFINITY, 1e30] {
        app.spawn(ball(Vec2::ZERO, Vec2::splat(number)));
        app.spawn((ball(vec2(0.0, 99.0), Vec2::X), pong::twists::Curve(Vec2::splat(number))));
    }
    let sound = app.spawn(ball(vec2(0.0, -200.0), vec2(60.0, 0.0)));
    app.frames(10);
    assert_near(drawn(&mut app, sound).x, 10.0, 1.0);
}

#[test]
fn the_rules_of_1972_are_white_on_black_with_no_trail() {
    let mut app = playing(MatchPlan { rules: Rules::arcade(), ..default() });
    app.frames(130);
    assert!(fleeting(&mut app).is_empty());
    for sprite in app.world_mut().query::<&Sprite>().iter(app.world()) {
        assert!(
            [Srgba::WHITE, Srgba::BLACK].contains(&sprite.color.to_srgba().with_alpha(1.0)),
            "{sprite:?}"
        );
    }
}

#[test]
fn the_scores_are_faint_so_that_a_ball_shows_over_them_and_they_pass_for_no_block() {
    for rules in [Rules::arcade(), Rules::modern()] {
        let mut app = playing(MatchPlan { rules, ..default() });
        let board = app.entities_with::<pong::desktop::draw::Scoreboard>()[0];
        let cell = app.world().get::<Children>(board).unwrap()[0];
        let ball = app.ball();
        let [digit, ball] = [cell, ball].map(|part| app.get::<Sprite>(part).color.alpha());
        assert!(digit <= ball / 4.0, "{digit}");
    }
}

#[test]
fn a_match_between_computers_says_how_to_pause_it() {
    let level = Some(Level::Hard.into());
    let players = Players::left_and_right(level, level);
    assert!(playing(MatchPlan { players, ..default() }).shows("Esc pauses"));
}

#[test]
fn names_the_target_and_the_rally_stay_and_the_key_hints_go_after_the_first_serve() {
    let mut app = playing(MatchPlan { players: Players::against(Level::Hard), ..default() });
    assert!(app.shows("W / S") && app.shows("Esc pauses"));
    app.frames(250);
    app.spawn((ball(vec2(0.0, 200.0), Vec2::ZERO), Rally { returns: 17, ..default() }));
    app.frames(2);
    assert!(!app.shows("W / S") && !app.shows("Esc pauses"));
    for words in ["You", "Hard computer", "First to 11", "Rally 17"] {
        assert!(app.shows(words), "{words} is not shown");
    }
}

#[test]
fn reduced_motion_has_no_trail_sparks_or_shake() {
    for reduced_motion in [false, true] {
        let mut app = bare_desktop();
        app.insert_resource(Preferences { reduced_motion, ..default() });
        app.spawn(ball(vec2(380.0, 280.0), vec2(600.0, 600.0)));
        app.frames(1);
        let camera = app.entities_with::<Camera2d>()[0];
        app.frames(5);
        assert_eq!(
            [!fleeting(&mut app).is_empty(), drawn(&mut app, camera) != Vec2::ZERO],
            [!reduced_motion; 2]
        );
    }
}

#[test]
fn the_inspector_lists_components_freezes_and_steps_one_tick() {
    let mut app = bare_desktop();
    let ball = app.spawn(ball(vec2(0.0, 100.0), vec2(120.0, 0.0)));
    let window = app.window();
    let size = app.get::<Window>(window).size();
    let on_the_paddle = size / 2.0 - Vec2::X * 372.5 * size.y / 600.0;
    app.world_mut().get_mut::<Window>(window).unwrap().set_cursor_position(Some(on_the_paddle));
    app.tap(&[KeyCode::F3, KeyCode::F4]);
    assert!(app.shows("Position(-372.50, 0.00)") && app.shows("Keyboard"));

    let before = app.position(ball);
    app.tap(&[KeyCode::F5]);
    app.frames(5);
    assert_eq!(app.position(ball) - before, Vec2::X);
    app.tap(&[KeyCode::F3]);
    assert!(!app.is_paused() && !app.shows("Position"));
}

#[test]
fn with_no_menus_escape_pauses_and_enter_starts_the_rematch() {
    let mut app = bare_desktop();
    app.insert_resource(Rules { points: 1.try_into().ok(), lead: 1, ..default() });
    app.tap(&[KeyCode::Escape]);
    assert!(app.is_paused() && app.shows("Paused"));
    app.tap(&[KeyCode::Escape]);
    app.spawn(ball(vec2(500.0, 0.0), Vec2::ZERO));
    app.frames(3);
    assert!(app.shows("Left wins"));
    app.tap(&[KeyCode::Enter]);
    assert!(!app.shows("wins") && app.score() == Score::default());
}
