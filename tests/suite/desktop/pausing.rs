//! When the game stops, how it starts again, and how often it draws.

use bevy::{
    window::{Monitor, OnMonitor, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};
use pong::app::storage::Settings;

use super::*;

#[test]
fn losing_focus_pauses_and_leaves_no_key_held() {
    let mut app = two_players();
    app.set_focus(true);
    app.hold_key(KeyCode::KeyW);
    app.frames(5);
    app.set_focus(false);
    assert!(app.is_paused() && app.shows("lost focus"));

    let height = app.height(Side::Left);
    app.set_focus(true);
    app.tap(&[KeyCode::Escape]);
    app.frames(100);
    assert!(!app.is_paused() && height > 0.0);
    assert_eq!(app.height(Side::Left), height);
}

#[test]
fn not_yet_having_focus_does_not_pause() {
    let mut app = two_players();
    app.set_focus(false);
    assert!(!app.is_paused());
}

fn monitor(hertz: u32) -> Monitor {
    Monitor {
        name: None,
        physical_height: 1080,
        physical_width: 1920,
        physical_position: IVec2::ZERO,
        refresh_rate_millihertz: Some(hertz * 1000),
        scale_factor: 1.0,
        video_modes: vec![],
    }
}

#[test]
fn losing_the_windows_monitor_pauses_and_keeps_the_window() {
    let mut app = two_players();
    let (window, [own, other]) = (app.window(), [60, 60].map(|hertz| app.spawn(monitor(hertz))));
    app.insert(window, OnMonitor(own));
    app.despawn(other);
    app.frames(3);
    assert!(!app.is_paused());

    app.despawn(own);
    app.frames(3);
    assert_eq!((app.entities_with::<Window>(), app.should_exit()), (vec![window], None));
    assert!(app.is_paused() && app.shows("monitor went away"));
}

/// The most frames in a second, once a second has gone by.
fn frame_rate(app: &mut App) -> f32 {
    app.frames(60);
    match app.world().resource::<WinitSettings>().focused_mode {
        UpdateMode::Reactive { wait, .. } => wait.as_secs_f32().recip().round(),
        UpdateMode::Continuous => f32::INFINITY,
    }
}

#[test]
fn play_is_capped_a_quarter_above_the_monitors_rate_and_a_pause_rests() {
    let mut app = two_players();
    assert_eq!(frame_rate(&mut app), 75.0);
    app.spawn(monitor(144));
    assert_eq!(frame_rate(&mut app), 180.0);
    app.tap(&[KeyCode::Escape]);
    assert_eq!(frame_rate(&mut app), 1.0);
    app.tap(&[KeyCode::Escape]);
    assert_eq!(frame_rate(&mut app), 180.0);
}

#[test]
fn the_title_is_still_and_rests_when_it_is_covered_has_no_focus_or_motion_is_reduced() {
    let changes: [fn(&mut App, bool); 3] = [
        |app, occluded| {
            let window = app.window();
            app.world_mut().write_message(WindowOccluded { window, occluded });
        },
        |app, lost| app.set_focus(!lost),
        |app, reduced_motion| _ = app.insert_resource(Settings { reduced_motion, ..default() }),
    ];
    let mut app = desktop(Opening::Title, None);
    for (change, is_on) in changes.into_iter().flat_map(|change| [(change, true), (change, false)])
    {
        change(&mut app, is_on);
        assert_eq!(
            (frame_rate(&mut app), app.is_paused()),
            (if is_on { 1.0 } else { 75.0 }, is_on)
        );
    }
}

fn shows_only(app: &mut App, words: &str) -> bool {
    app.world_mut().query::<&Text>().iter(app.world()).any(|text| text.0 == words)
}

#[test]
fn unpausing_in_mid_rally_counts_down_before_the_ball_moves() {
    let mut app = two_players();
    app.frames(70);
    app.tap(&[KeyCode::Escape]);
    let ball = app.ball();
    let before = app.position(ball);
    app.tap(&[KeyCode::Escape]);
    for count in ["3", "2", "1"] {
        assert!(shows_only(&mut app, count) && app.position(ball) == before, "{count}");
        app.frames(29);
    }
    assert_ne!(app.position(ball), before);
}

#[test]
fn pausing_before_a_serve_hides_its_countdown_and_needs_no_other() {
    let mut app = two_players();
    for is_running in [true, false, true] {
        assert_eq!([shows_only(&mut app, "3"), !app.is_paused()], [is_running; 2]);
        app.tap(&[KeyCode::Escape]);
    }
}

#[test]
fn restart_plays_the_same_match_again() {
    let players = Players::against(Level::Hard);
    let mut app = playing(MatchPlan { players, seed: Seed(7), ..default() });
    let at_tick_300 = |app: &mut App| {
        app.run_until(400, |app| app.resource::<TickCount>().0 == 300);
        app.snapshot()
    };
    let first = at_tick_300(&mut app);
    app.tap(&[KeyCode::Escape]);
    app.choose("Restart");
    assert!(app.shows("This match will be lost"));
    app.choose("Restart");
    assert_eq!(at_tick_300(&mut app).differences(&first), [""; 0]);
}

#[test]
fn the_count_after_a_pause_stands_clear_of_the_ball() {
    for (height, top) in [(70.0, 380), (-70.0, 220)] {
        let mut app = two_players();
        app.spawn(crate::support::ball(vec2(0.0, height), Vec2::ZERO));
        app.tap(&[KeyCode::Escape, KeyCode::Escape]);
        let mut texts = app.world_mut().query::<(&Text, &Node)>();
        let counts = texts.iter(app.world()).filter(|(text, _)| text.0 == "3");
        // The window of these tests is 720 high, and so its UI is 600.
        assert_eq!(counts.map(|(_, node)| node.top).collect::<Vec<_>>(), [px(top)]);
    }
}
