//! The count before a match, and the cues of a whole one.

use std::assert_matches;

use pong::desktop::{Cue, PlayCue};

use super::*;

#[derive(Resource, Default)]
struct Heard(Vec<Cue>);

/// From the options, with the count that players get.
fn listening(menu: &str) -> App {
    let mut app = desktop(Opening::Title, None);
    app.choose(menu);
    app.insert_resource(OpeningCount::default()).init_resource::<Heard>().add_systems(
        Last,
        |mut cues: MessageReader<PlayCue>, mut heard: ResMut<Heard>| {
            let of_a_match =
                |cue: &Cue| !matches!(cue, Cue::MenuMove | Cue::MenuChoose | Cue::Wall);
            heard.0.extend(cues.read().map(|sound| sound.cue).filter(of_a_match));
        },
    );
    app.choose("Play");
    app
}

fn heard(app: &mut App) -> Vec<Cue> {
    std::mem::take(&mut app.world_mut().resource_mut::<Heard>().0)
}

#[test]
fn three_are_counted_before_the_first_tick_and_the_serve_then_takes_the_rules_time() {
    let mut app = listening("Two players");
    let mut counts = Vec::new();
    while app.resource::<TickCount>().0 == 0 {
        counts.extend(["1", "2", "3"].into_iter().filter(|&count| {
            app.world_mut().query::<&Text>().iter(app.world()).any(|text| text.0 == count)
        }));
        app.frames(1);
    }
    assert!((140..=146).contains(&counts.len()), "{}", counts.len());
    counts.dedup();
    assert_eq!((counts, heard(&mut app)), (vec!["3", "2", "1"], vec![Cue::Count; 3]));
    app.frames(55);
    assert_eq!(heard(&mut app), []);
    app.frames(10);
    assert_eq!(heard(&mut app), [Cue::Serve]);
}

#[test]
fn a_match_from_the_command_line_is_counted_in_too() {
    let mut app = window_alone();
    let (opening, seed) = (Opening::Match(default()), Seed(1));
    let screens = ScreensPlugin {
        opening,
        settings_file: None,
        records_file: None,
        replays_folder: None,
        seed,
    };
    app.add_plugins((Game::default(), screens)).set_refresh_rate(60.0);
    for (frames, has_begun) in [(135, false), (15, true)] {
        app.frames(frames);
        assert_eq!(app.resource::<TickCount>().0 > 0, has_begun);
    }
}

#[test]
fn returns_climb_the_scale_and_the_next_rally_starts_it_again() {
    let mut app = listening("Two players");
    app.frames(210);
    let ball = app.ball();
    for _ in 0..2 {
        heard(&mut app);
        app.insert(ball, (Position(Vec2::ZERO), Velocity(vec2(990.0, 0.0))));
        app.frames(130);
        assert_eq!(heard(&mut app), [0, 1, 2].map(Cue::Paddle));
        app.insert(ball, Position(vec2(500.0, 0.0)));
        app.frames(70);
    }
}

#[test]
fn match_point_and_then_a_win_or_a_defeat_and_a_record_are_each_heard_once() {
    for (winner, end) in [(Side::Left, Cue::Win), (Side::Right, Cue::Defeat)] {
        let mut app = listening("One player");
        app.frames(150);
        (0..10).for_each(|_| score_for(&mut app, winner, 9));
        // The slow motion has to come to this point by itself.
        app.frames(70);
        let ball = app.ball();
        app.insert(ball, (Position(vec2(0.0, 250.0)), Velocity(winner.outward() * -3000.0)));
        app.frames(300);
        assert_eq!(app.focused(), if end == Cue::Win { "Next level" } else { "Rematch" });
        let mut cues = heard(&mut app);
        cues.retain(|cue| !matches!(cue, Cue::Count | Cue::Serve | Cue::Point));
        assert_eq!(cues, [Cue::MatchPoint, end, Cue::Record]);
    }
}

#[test]
fn a_held_serve_asks_for_the_button_and_a_smash_has_a_sound_of_its_own() {
    let mut app = listening("One player");
    app.frames(150);
    let twists = Twists([Twist::ButtonServe, Twist::Smash].into());
    MatchPlan { twists, players: Players::against(Level::Easy), ..default() }
        .start(app.world_mut());
    app.frames(100);
    assert!(app.shows("D or ← serves") && app.shows("D or ← smashes"));
    app.tap(&[KeyCode::KeyD]);
    let ball = app.ball();
    app.insert(ball, (Position(vec2(0.0, 0.0)), Velocity(vec2(-357.5, 0.0))));
    app.frames(57);
    heard(&mut app);
    app.tap(&[KeyCode::KeyD]);
    app.frames(5);
    assert_matches!(heard(&mut app)[..], [Cue::Paddle(0), Cue::News(_)]);
    assert!(app.velocity(ball).x > 550.0 && !app.shows("serves"));
}
