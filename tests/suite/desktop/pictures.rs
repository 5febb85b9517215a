//! The looks and sounds that a plugin brings with it.

use pong::{
    desktop::{Shown, ShownApp, draw::*},
    props::{Block, Brick},
};

use super::*;

#[derive(Component)]
struct Gong;

/// The one part of a gong's picture.
#[derive(Component)]
struct Disc;

fn with_gongs() -> App {
    let mut app = bare_desktop();
    app.add_plugins((TwistsPlugin, StagesPlugin)).add_presentation(|app: &mut App| {
        app.add_picture(|_: &Gong, canvas| {
            canvas.add((Disc, patch(Vec2::ZERO, canvas.size, 0.1, Tint::Ink)));
            Tint::Wood
        });
    });
    app
}

#[test]
fn a_body_has_the_last_picture_that_suits_it_whichever_component_changes() {
    let mut app = with_gongs();
    let body =
        app.spawn((Block, Brick(3), Gong, Collider::new(20.0, 20.0), Position(vec2(0.0, 200.0))));
    let changes: [fn(&mut App, Entity); 2] =
        [|app, body| app.insert(body, Brick(2)), |app, body| app.insert(body, Block)];
    for change in changes {
        change(&mut app, body);
        app.frames(2);
        assert_eq!((*app.get::<Tint>(body), app.entities_with::<Disc>().len()), (Tint::Wood, 1));
    }
    app.remove::<Gong>(body);
    app.frames(2);
    assert_eq!((*app.get::<Tint>(body), app.entities_with::<Disc>().len()), (Tint::Clear, 0));
}

#[test]
fn a_ball_looks_as_it_did_once_the_component_has_gone() {
    let mut app = with_gongs();
    app.frames(2);
    let ball = app.ball();
    app.insert(ball, Gong);
    app.frames(2);
    assert_eq!(*app.get::<Tint>(ball), Tint::Wood);
    app.remove::<Gong>(ball);
    app.frames(2);
    assert_eq!(
        (*app.get::<Tint>(ball), app.get::<Transform>(ball).translation.z),
        (Tint::Ink, 0.0)
    );
    assert_eq!(app.entities_with::<Disc>(), []);
}

#[test]
fn bricks_are_still_bricks_after_a_replay_seeks() {
    let path = crate::support::fixture("dig");
    let mut app =
        desktop(Opening::Replay(pong::replay::Replay::open(&path).unwrap().into(), path), None);
    app.tap(&[KeyCode::ArrowRight, KeyCode::PageDown, KeyCode::PageUp]);
    let bricks = app.entities_with::<Brick>();
    assert!(bricks.len() > 5 && bricks.iter().all(|&brick| *app.get::<Tint>(brick) == Tint::Clear));
}

#[test]
fn a_message_of_your_own_is_shown_for_a_frames_tick_and_not_for_a_step() {
    #[derive(Message, Clone)]
    struct Beat;

    let mut app = bare_desktop();
    let beat = |mut beats: MessageWriter<Beat>| _ = beats.write(Beat);
    app.add_tick_message::<Beat>().add_shown::<Beat>().add_referee(beat).frames(1);
    let mut unread = app.resource::<Messages<Shown<Beat>>>().get_cursor_current();
    (0..5).for_each(|_| step(app.start()));
    app.run_ticks(1);
    assert_eq!(unread.read(app.resource()).count(), 1);
}
