//! Going to any moment of a scene.

use bevy::prelude::*;
use pong::{
    lab::{BUILT_IN, History, HistoryPlugin, LabPlugin, spawn_scene},
    prelude::*,
    scene::{Scene, SceneFile},
};

fn lab(scene: &Scene) -> App {
    let mut app = App::new();
    let world =
        run_startup(app.add_plugins((MinimalPlugins, PhysicsPlugin, LabPlugin, HistoryPlugin)));
    spawn_scene(world, scene);
    History::begin(world);
    app
}

fn run_to(world: &mut World, tick: u64) {
    step_while(world, |world| world.resource::<TickCount>().0 < tick);
}

#[test]
fn any_tick_that_is_gone_to_is_as_it_was_in_a_straight_run_and_no_impact_is_listed_twice() {
    for name in ["gas", "pile", "inelastic"] {
        let scene = SceneFile::open(name.as_ref(), &BUILT_IN).unwrap().scene;
        let (mut straight, mut scrubbed) = (lab(&scene), lab(&scene));
        let states = [0, 119, 120, 121, 300, 500].map(|tick| {
            run_to(straight.world_mut(), tick);
            (tick, Snapshot::take(straight.world_mut()))
        });
        for place in [4, 1, 5, 0, 3, 2, 4] {
            History::seek(scrubbed.world_mut(), states[place].0);
            assert_eq!(Snapshot::take(scrubbed.world_mut()), states[place].1, "{name}");
        }
        let [straight, scrubbed] =
            [&straight, &scrubbed].map(|it| it.world().resource::<History>().impacts());
        assert!(!straight.is_empty() && straight == scrubbed, "{name}");
    }
}

#[test]
fn a_long_run_keeps_its_last_ten_minutes_and_its_latest_impacts() {
    // It crosses a gap of 100 in 1/200 s, first after 1/400 s.
    let scene =
        Scene::parse("arena = [120, 100]\n[[body]]\nposition = [0, 0]\nvelocity = [20000, 0]")
            .unwrap();
    let mut app = lab(&scene);
    run_to(app.world_mut(), 610 * 120);
    let history = app.world().resource::<History>();
    assert_eq!(history.ticks(), 10 * 120..=610 * 120);
    assert_eq!((history.impacts().len(), history.forgotten_impacts()), (100_000, 22_000));
    History::seek(app.world_mut(), 0);
    assert_eq!(app.world().resource::<TickCount>().0, 10 * 120);
}

#[test]
fn looking_for_an_impact_stops_at_the_next_or_comes_back() {
    let scene = Scene::parse(
        "walls = false\nbody = [{ position = [-121, 0], velocity = [10, 0] }, { position = [0, 0] }]",
    );
    let mut app = lab(&scene.unwrap());
    for is_found in [true, false] {
        assert_eq!(History::look_for_an_impact(app.world_mut()), is_found);
        let tick = app.world().resource::<TickCount>().0;
        assert!((1212..=1213).contains(&tick), "{tick}");
        assert_eq!(app.world().resource::<History>().ticks(), 0..=tick);
    }
}
