//! The tutorial's game, tested on Bevy alone. Only the last test uses the library.

#[path = "../../examples/from_scratch.rs"]
mod example;

use bevy::{ecs::system::ScheduleSystem, prelude::*, time::TimeUpdateStrategy};

use self::example::*;

/// Each `update` of this app is one tick of 1/64 s.
fn app_with<M>(systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<ButtonInput<KeyCode>>()
        .init_resource::<Score>()
        .add_systems(FixedUpdate, systems);
    // The first update only starts the clock.
    app.update();
    app
}

/// The example's own court and order of systems.
fn whole_game() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, plugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<ButtonInput<KeyCode>>();
    app.update();
    app
}

fn run_ticks(app: &mut App, ticks: u32) {
    for _ in 0..ticks {
        app.update();
    }
}

fn spawn_ball(app: &mut App, position: Vec2, velocity: Vec2) -> Entity {
    app.world_mut().spawn((Ball, body(position, velocity, BALL_SIZE))).id()
}

fn spawn_paddle(app: &mut App, position: Vec2) -> Entity {
    let paddle = Paddle { up: KeyCode::KeyW, down: KeyCode::KeyS };
    app.world_mut().spawn((paddle, body(position, Vec2::ZERO, PADDLE_SIZE))).id()
}

fn keys(app: &mut App) -> Mut<'_, ButtonInput<KeyCode>> {
    app.world_mut().resource_mut()
}

fn position(app: &App, entity: Entity) -> Vec2 {
    app.world().get::<Position>(entity).unwrap().0
}

fn velocity(app: &App, entity: Entity) -> Vec2 {
    app.world().get::<Velocity>(entity).unwrap().0
}

fn score(app: &App) -> (u32, u32) {
    let score = app.world().resource::<Score>();
    (score.left, score.right)
}

#[track_caller]
fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(actual.abs_diff_eq(expected, 1e-3), "{actual} is not {expected}");
}

#[test]
fn a_paddle_moves_while_exactly_one_of_its_keys_is_held() {
    use KeyCode::{ArrowUp, KeyS, KeyW};
    let mut app = app_with(input);
    let paddle = spawn_paddle(&mut app, Vec2::ZERO);
    let cases: [(&[KeyCode], f32); 5] =
        [(&[KeyW], 400.0), (&[], 0.0), (&[KeyS], -400.0), (&[KeyW, KeyS], 0.0), (&[ArrowUp], 0.0)];
    for (held, speed) in cases {
        keys(&mut app).release_all();
        held.iter().for_each(|&key| keys(&mut app).press(key));
        app.update();
        assert_eq!(velocity(&app, paddle), vec2(0.0, speed), "with {held:?} held");
    }
}

#[test]
fn a_tick_moves_a_body_by_a_64th_of_its_velocity() {
    let mut app = app_with(movement);
    let ball = app.world_mut().spawn(body(vec2(10.0, 20.0), vec2(320.0, -64.0), BALL_SIZE)).id();

    app.update();

    assert_eq!(app.world().get::<Position>(ball).unwrap().0, vec2(15.0, 19.0));
}

#[test]
fn either_paddle_returns_a_ball_5_percent_faster() {
    for side in [-1.0, 1.0] {
        let mut app = app_with(collision);
        spawn_paddle(&mut app, vec2(side * PADDLE_X, 0.0));
        let ball = spawn_ball(&mut app, vec2(side * 360.0, 0.0), vec2(side * 400.0, 0.0));
        app.update();
        assert_near(velocity(&app, ball), vec2(side * -420.0, 0.0));
    }
}

#[test]
fn a_hit_away_from_the_middle_of_the_paddle_leaves_at_an_angle() {
    for side in [-1.0, 1.0] {
        let mut app = app_with(collision);
        spawn_paddle(&mut app, vec2(PADDLE_X, 100.0));
        // Three quarters of the way to the end, so the velocity is a 3-4-5 triangle.
        let ball = spawn_ball(&mut app, vec2(360.0, 100.0 + side * 37.5), vec2(400.0, 0.0));
        app.update();
        assert_near(velocity(&app, ball), vec2(-4.0, side * 3.0) / 5.0 * 420.0);
    }
}

#[test]
fn on_each_of_the_four_sides_an_overlap_is_a_hit_and_a_touch_is_not() {
    let mut app = app_with(collision);
    let centre = vec2(PADDLE_X, 0.0);
    spawn_paddle(&mut app, centre);
    for side in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        let edge = centre + side * (PADDLE_SIZE + BALL_SIZE) / 2.0;
        let touching = spawn_ball(&mut app, edge, vec2(400.0, 0.0));
        let overlapping = spawn_ball(&mut app, edge - side, vec2(400.0, 0.0));
        app.update();
        assert_eq!(velocity(&app, touching), vec2(400.0, 0.0), "on side {side}");
        assert!(velocity(&app, overlapping).x < 0.0, "on side {side}");
    }
}

#[test]
fn a_ball_that_still_overlaps_on_the_next_tick_leaves_and_speeds_up_only_once() {
    let mut app = app_with((movement, collision).chain());
    spawn_paddle(&mut app, vec2(PADDLE_X, 0.0));
    // The boxes overlap from x = 357.5. This is 15 px deep after a tick, and needs three to leave.
    let ball = spawn_ball(&mut app, vec2(367.5, 0.0), vec2(320.0, 0.0));

    run_ticks(&mut app, 5);

    assert_near(velocity(&app, ball), vec2(-336.0, 0.0));
    assert_near(position(&app, ball), vec2(372.5 - 4.0 * 336.0 / 64.0, 0.0));
}

#[test]
fn a_ball_in_either_wall_is_put_back_and_heads_away_whichever_way_it_was_going() {
    let mut app = app_with(wall_bounce);
    for wall in [-1.0, 1.0] {
        for speed in [-120.0, 120.0] {
            let ball = spawn_ball(&mut app, vec2(50.0, wall * 295.0), vec2(280.0, speed));
            app.update();
            assert_eq!(position(&app, ball), vec2(50.0, wall * 292.5));
            assert_eq!(velocity(&app, ball), vec2(280.0, wall * -120.0));
        }
    }
}

#[test]
fn a_ball_past_a_goal_scores_for_the_other_side_and_is_served_to_whoever_missed() {
    for (goal, points) in [(-1.0, (0, 1)), (1.0, (1, 0))] {
        let mut app = app_with(scoring);
        let out = spawn_ball(&mut app, vec2(goal * 401.0, 90.0), vec2(goal * 900.0, 0.0));
        let in_play = spawn_ball(&mut app, vec2(goal * 399.0, 90.0), vec2(goal * 900.0, 0.0));
        run_ticks(&mut app, 2);
        assert_eq!(score(&app), points);
        assert_eq!(position(&app, out), Vec2::ZERO);
        assert_eq!(velocity(&app, out), vec2(goal * 280.0, 120.0));
        assert_eq!(position(&app, in_play), vec2(goal * 399.0, 90.0));
    }
}

#[test]
fn each_player_drives_one_paddle_and_it_is_drawn_stopped_at_the_wall() {
    let mut app = whole_game();
    keys(&mut app).press(KeyCode::KeyW);
    keys(&mut app).press(KeyCode::ArrowDown);
    // At 6.25 px a tick they reach the walls in 40, so the last tick pushes into them.
    run_ticks(&mut app, 41);

    let mut paddles = app.world_mut().query_filtered::<&Transform, With<Paddle>>();
    let mut drawn: Vec<Vec2> = paddles.iter(app.world()).map(|at| at.translation.xy()).collect();
    drawn.sort_by(|a, b| a.x.total_cmp(&b.x));
    assert_eq!(drawn, [vec2(-PADDLE_X, 250.0), vec2(PADDLE_X, -250.0)]);
}

#[test]
fn a_fast_shot_goes_through_this_paddle_and_the_library_returns_it() {
    // 50 px a tick, so the ball is in front of the paddle at 345 and behind it at 395.
    let (start, shot) = (vec2(345.0, 0.0), vec2(3200.0, 0.0));

    let mut app = whole_game();
    let ball = spawn_ball(&mut app, start, shot);
    app.update();
    assert_eq!((position(&app, ball), velocity(&app, ball)), (vec2(395.0, 0.0), shot));
    app.update();
    assert_eq!(score(&app), (1, 0));

    use pong::{prelude as library, testing::*};
    let mut app = pong_app();
    let ball = app.spawn((library::Ball, library::Position(start), library::Velocity(shot)));
    let paddle = app.paddle(library::Side::Right);
    assert_eq!(app.position(paddle), vec2(PADDLE_X, 0.0));
    assert_eq!(app.get::<library::Collider>(paddle).size, PADDLE_SIZE);
    assert_eq!(app.get::<library::Collider>(ball).size, BALL_SIZE);
    app.run_ticks(4);
    assert!(app.velocity(ball).x < 0.0 && app.position(ball).x < start.x);
    assert_eq!(app.score(), library::Score::default());
}
