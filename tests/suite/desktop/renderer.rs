//! What a user adds, in a real window: each of these takes a frame off the game's own short cuts.

use std::{env, fs, process::Stdio};

use bevy::{audio::AudioPlugin, camera::Hdr, prelude::*, winit::WinitPlugin};
use pong::prelude::*;

use super::end_to_end::Screen;
use crate::support::{process::Process, shot::Shot};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const FLOOR: [u8; 3] = [0x10, 0x16, 0x2a];

/// After each step of `change`, the colour over the green sprite and that at the panel's corner, if it is cut off.
const STEPS: [([u8; 3], Option<[u8; 3]>); 8] = [
    (GREEN, None),
    (RED, None),
    (GREEN, None),
    (GREEN, None),
    (GREEN, None),
    (GREEN, None),
    (GREEN, None),
    (GREEN, Some(FLOOR)),
];

/// The same words twice: where they are, and the part of a pixel that they are moved down by.
const WORDS: [(u16, f32); 2] = [(450, 0.0), (500, 0.5)];

fn words_are_alike(shot: &Shot) -> bool {
    let [whole, half] = WORDS.map(|(top, _)| {
        let rows = shot.pixels.chunks(shot.width).skip(top.into()).take(30);
        rows.flat_map(|row| &row[20..250]).collect::<Vec<_>>()
    });
    whole == half && whole.contains(&&[255; 3])
}

fn panel_colour(step: usize) -> [u8; 3] {
    [0, 30 * step as u8, 255]
}

fn colour([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}

#[derive(Component)]
struct Panel;

#[derive(Component)]
struct Disc;

/// The other process says which step is next, in a file.
fn change(
    (mut commands, mut last): (Commands, Local<usize>),
    camera: Single<Entity, With<Camera2d>>,
    panel: Single<(&mut Node, &mut BackgroundColor), With<Panel>>,
    discs: Query<Entity, With<Disc>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
) {
    if !fs::exists(format!("step-{}", *last + 1)).unwrap() {
        return;
    }
    *last += 1;
    let (mut node, mut background) = panel.into_inner();
    background.0 = colour(panel_colour(*last));
    match *last {
        1 => {
            let disc =
                (Mesh2d(meshes.add(Circle::new(30.0))), MeshMaterial2d(materials.add(colour(RED))));
            commands.spawn((Disc, disc, Transform::from_xyz(-300.0, 200.0, 1.0)));
        }
        2 => discs.iter().for_each(|disc| commands.entity(disc).despawn()),
        3 => _ = commands.entity(*camera).insert(Msaa::Sample4),
        4 => _ = commands.entity(*camera).insert(Msaa::Off),
        5 => _ = commands.entity(*camera).insert(Hdr),
        6 => _ = commands.entity(*camera).remove::<Hdr>(),
        _ => node.border_radius = BorderRadius::all(px(60)),
    }
}

fn show_a_window() {
    let window = Window { resolution: (800, 600).into(), ..default() };
    let bevy = DefaultPlugins
        .set(WinitPlugin { run_on_any_thread: true })
        .set(WindowPlugin { primary_window: Some(window), ..default() });
    let mut app = App::new();
    app.add_plugins((bevy.disable::<AudioPlugin>(), DesktopPlugin, PhysicsPlugin))
        .add_systems(Update, change);
    let sprite = Sprite::from_color(colour(GREEN), Vec2::splat(100.0));
    app.world_mut().spawn((sprite, Transform::from_xyz(-300.0, 200.0, 0.0)));
    let node = Node { left: px(580), top: px(20), width: px(200), height: px(200), ..default() };
    app.world_mut().spawn((Panel, node, BackgroundColor(colour(panel_colour(0)))));
    for (top, shift) in WORDS {
        let node =
            Node { position_type: PositionType::Absolute, left: px(20), top: px(top), ..default() };
        let shift = UiTransform::from_translation(Val2::px(0.0, shift));
        app.world_mut().spawn((Text::new("Opponent, going"), node, shift));
    }
    app.run();
}

#[test]
fn a_mesh_multisampling_hdr_and_round_corners_are_drawn_as_they_come_and_go() {
    // A process has one display, so the window is another run of this test.
    if env::var_os("PONG_TEST_WINDOW").is_some() {
        return show_a_window();
    }
    let (screen, tests) = (Screen::new(), env::current_exe().unwrap());
    let mut window = screen.command(tests.to_str().unwrap(), "desktop::renderer::");
    let mut window = Process::start(
        window.envs([("PONG_TEST_WINDOW", "1"), ("RUST_LOG", "error")]).stdout(Stdio::null()),
    );
    for (step, (sprite, corner)) in STEPS.into_iter().enumerate() {
        fs::write(screen.home.path().join(format!("step-{step}")), "").unwrap();
        let panel = panel_colour(step);
        let spots = [(100, 100, sprite), (680, 120, panel), (583, 23, corner.unwrap_or(panel))];
        screen.look_for(&format!("step {step}"), |shot| {
            spots.iter().all(|&(x, y, colour)| shot.is(x, y, colour)).then_some(())
        });
        if step == 0 {
            screen.look_for("whole letters", |shot| words_are_alike(shot).then_some(()));
        }
        assert!(window.0.try_wait().unwrap().is_none(), "it stopped at step {step}");
    }
}
