//! Writing a scene back into its text.

use bevy::{math::DVec2, prelude::*};
use pong::{
    app::storage::rewrite_scene,
    lab::BUILT_IN,
    prelude::{Random, Seed},
    scene::{Scene, SceneBody, SceneFile, Unit},
};

const TABLES: &str = "# My carts
title = 'Carts' # for Monday
restitution = 0.5 # rubber

# The red one
[[body]]
position = [-100.0, 0] # from the left
mass = 2e0

# The blue one
[[body]]
name = 'blue' # as painted
position = [100, 0]
# The end
";

const LIST: &str = "body = [ # all three
    { position = [-100, 0] }, # first
    # about the second
    { position = [0, 0], mass = 2 }, # second
    { position = [100, 0] }, # third
]
";

fn file(text: &str) -> SceneFile {
    SceneFile::read("scene.toml".into(), text.as_bytes()).unwrap()
}

fn rewritten(text: &str, kept: &[usize], change: impl FnOnce(&mut Scene)) -> String {
    let file = file(text);
    let mut scene = file.scene.clone();
    scene.bodies = kept.iter().map(|&place| scene.bodies[place].clone()).collect();
    change(&mut scene);
    rewrite_scene(&file, &scene, kept).unwrap()
}

#[test]
fn a_scene_that_has_not_changed_is_written_as_it_was_read() {
    for text in BUILT_IN.map(|(_, text)| text).into_iter().chain([TABLES, LIST]) {
        let all = Vec::from_iter(0..file(text).scene.bodies.len());
        assert_eq!(rewritten(text, &all, |_| {}), text);
    }
}

#[test]
fn only_the_values_that_changed_are_spelled_anew() {
    let text = rewritten(TABLES, &[0, 1], |scene| {
        (scene.restitution, scene.bodies[0].position.y) = (Some(0.25), 0.1);
    });
    assert_eq!(text, TABLES.replace("0.5", "0.25").replace("[-100.0, 0]", "[-100, 0.1]"));
}

#[test]
fn the_comments_of_what_is_removed_go_to_the_end_and_the_rest_stay_with_their_own() {
    let text = rewritten(TABLES, &[1], |scene| scene.restitution = None);
    assert!(text.contains("# The blue one\n[[body]]\nname = 'blue' # as painted"), "{text}");
    assert!(text.ends_with("# The end\n\n# rubber\n# The red one\n# from the left\n"), "{text}");

    let text = rewritten(LIST, &[0, 2], |scene| scene.bodies.push(default()));
    let expected = "body = [ # all three
    { position = [-100, 0] }, # first
    { position = [100, 0] }, # third
    { position = [0, 0] },
]

# about the second
# second
";
    assert_eq!(text, expected);
}

#[test]
fn whatever_is_changed_and_however_the_file_was_saved_it_reads_back_with_every_comment() {
    let windows = format!("\u{feff}{}", TABLES.replace('\n', "\r\n"));
    let one_line = "body = [{ position = [0, 0] }, { position = [50, 0] } # last\n] # end";
    let mut random = Random::new(Seed(1), 0);
    for text in [TABLES, LIST, &windows, one_line].repeat(50) {
        let mut coin = || random.between(0.0, 1.0) < 0.5;
        let kept: Vec<_> = (0..file(text).scene.bodies.len()).filter(|_| coin()).collect();
        let mut wanted = Scene::default();
        let written = rewritten(text, &kept, |scene| {
            scene.bodies.extend(vec![SceneBody::default(); usize::from(kept.is_empty() || coin())]);
            for body in scene.bodies.iter_mut() {
                body.name = coin().then(|| "\"é\" # \n\\ '".into());
                body.mass = if coin() { f64::INFINITY } else { 0.1 + 0.2 };
                body.velocity = DVec2::new(1e-300, if coin() { -7.0 } else { 0.0 });
            }
            (scene.walls, scene.restitution) = (coin(), coin().then_some(0.0));
            scene.unit = if coin() { Unit::Metre } else { Unit::Any };
            scene.gravity.y = if coin() { -9.81 } else { 0.0 };
            wanted.clone_from(scene);
        });
        assert_eq!(Scene::parse(&written).unwrap(), wanted);
        for (_, comment) in text.lines().filter_map(|line| line.split_once('#')) {
            assert!(written.contains(comment), "{comment} is not in {written}");
        }
    }
}
