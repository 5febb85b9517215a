//! What a moving box would hit first.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use pong::{physics::Hit, prelude::*, testing::*};

use crate::support::*;

fn first_hit_of(app: &mut App, body: Entity) -> Option<Hit> {
    let look = move |ahead: Lookahead| ahead.first_hit(ahead.probe(body)?);
    app.start().run_system_once(look).unwrap()
}

#[test]
fn a_probe_that_is_no_entity_finds_the_wall() {
    let mut app = court();
    let probe = Probe::new(Collider::new(20.0, 20.0), Vec2::ZERO, vec2(50.0, 145.0));
    let look = move |ahead: Lookahead| ahead.first_hit(probe);
    let hit = app.start().run_system_once(look).unwrap().unwrap();
    assert_eq!((hit.seconds, hit.position, hit.normal), (2.0, vec2(100.0, 290.0), Vec2::NEG_Y));
    assert_eq!(app.get::<Wall>(hit.entity), &Wall(Side::Top));
}

#[test]
fn it_passes_ghosts_sensors_other_layers_and_open_edges() {
    let mut app = physics_app();
    let body = app.spawn((cart(0.0, 100.0, 1.0), Layers(0b01)));
    app.spawn((cart(50.0, 0.0, 1.0), Ghost));
    app.spawn((cart(100.0, 0.0, 1.0), Sensor));
    app.spawn((cart(150.0, 0.0, 1.0), Layers(0b10)));
    assert_eq!(first_hit_of(&mut app, body), None);
}

#[test]
fn it_foretells_the_first_impact_among_moving_blocks() {
    let mut random = Random::default();
    let mut blocks_hit = 0;
    for shot in 0..100 {
        let mut app = closed_arena(800.0, 600.0);
        let mut pair = |most: f32| vec2(random.between(-most, most), random.between(-most, most));
        // None of these is quick enough to reach a wall first, and they pass through each other.
        for _ in 0..30 {
            app.spawn(block(pair(150.0) + vec2(200.0, 0.0), pair(20.0)));
        }
        let body = app.spawn((block(Vec2::ZERO, vec2(600.0, 0.0) + pair(300.0)), Mass(1.0)));
        let hit = first_hit_of(&mut app, body).unwrap();

        app.run_ticks((hit.seconds / TICK) as u32 + 1);
        let first = app.take_impacts()[0].both_ways().into_iter().find(|it| it.entity == body);
        assert_eq!(first.map(|it| (it.other, it.normal)), Some((hit.entity, hit.normal)), "{shot}");
        blocks_hit += usize::from(app.world().get::<Wall>(hit.entity).is_none());
    }
    assert!((50..100).contains(&blocks_hit), "{blocks_hit} of the shots hit a block");
}

#[test]
fn a_probe_is_followed_off_a_wall_and_off_a_block_where_that_will_be_by_then() {
    let mut app = closed_arena(800.0, 600.0);
    let block = app.spawn(block(vec2(220.0, -10.0), vec2(0.0, 100.0)));
    let follow = |ahead: Lookahead| {
        let probe = Probe::new(Collider::new(20.0, 20.0), vec2(0.0, 190.0), vec2(100.0, 100.0));
        ahead.follow(probe, 0.0).take(3).collect::<Vec<_>>()
    };
    let flights = app.start().run_system_cached(follow).unwrap();
    let starts: Vec<_> =
        flights.iter().map(|flight| (flight.seconds, flight.probe.position)).collect();
    assert_eq!(
        starts,
        [(0.0, vec2(0.0, 190.0)), (1.0, vec2(100.0, 290.0)), (2.0, vec2(200.0, 190.0))]
    );
    assert_eq!(
        (flights[1].hit.unwrap().entity, flights[2].probe.velocity),
        (block, Vec2::splat(-100.0))
    );
}
