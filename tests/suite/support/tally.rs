//! Counting how the matches of a stage go for the player on the left.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use pong::{prelude::*, testing::*};

#[derive(Resource, Clone, Debug, Default)]
pub struct Tally {
    pub wins: u32,
    pub points_against: u32,
    /// Of those, the ones where the left had hit the ball last.
    pub own_shots: u32,
    last_hitters: EntityHashMap<Side>,
}

/// With no level, the left is a person who touches nothing. Every match has to end, with no inexact tick.
pub fn tally(mut plan: MatchPlan, left: Option<Level>, matches: u32) -> Tally {
    left.inspect(|&level| plan.players.replace_people(level));
    let mut app = pong_app();
    app.add_plugins((TwistsPlugin, StagesPlugin))
        .init_resource::<Tally>()
        .add_observer(note_the_hitter)
        .add_observer(|served: On<Remove<Serving>>, mut tally: ResMut<Tally>| {
            tally.last_hitters.remove(&served.entity);
        })
        .add_observer(note_the_point);
    for seed in 0..matches {
        MatchPlan { seed: Seed(seed.into()), ..plan.clone() }.start(app.start());
        let mut time = 0..ticks(20.0 * 60.0);
        step_while(app.start(), |world| {
            *world.resource::<Phase>() == Phase::Playing && time.next().is_some()
        });
        let (world, name) = (app.world_mut(), &plan.stage.title);
        let Phase::Won(winner) = *world.resource() else { panic!("{name} {seed} is too long") };
        assert_eq!(world.resource::<InexactTicks>().0, 0, "{name} with seed {seed}");
        world.resource_mut::<Tally>().wins += u32::from(winner == Side::Left);
        app.take_impacts();
    }
    app.resource::<Tally>().clone()
}

fn note_the_hitter(
    hit: On<Impact>,
    paddles: Query<&Paddle>,
    balls: Query<&Ball>,
    mut tally: ResMut<Tally>,
) {
    if let Ok(&Paddle { side, .. }) = paddles.get(hit.other)
        && balls.contains(hit.entity)
        && hit.normal == -side.outward()
    {
        tally.last_hitters.insert(hit.entity, side);
    }
}

fn note_the_point(point: On<Scored>, mut tally: ResMut<Tally>) {
    if point.goal.scorer == Side::Right {
        let is_own = tally.last_hitters.get(&point.ball) == Some(&Side::Left);
        tally.points_against += 1;
        tally.own_shots += u32::from(is_own);
    }
}

/// The share of its returns that score at once, for a player on the left who never misses, and who strikes
/// so many pixels from the paddle's centre, so as to send the ball away from the opponent.
pub fn share_that_score(mut plan: MatchPlan, aim: f32, returns: u32) -> f64 {
    let play = move |ball: Single<(&Position, &Velocity), With<Ball>>,
                     opponent: Single<&Position, With<Computer>>,
                     own: Single<
        &mut Position,
        (With<Keyboard>, Without<Ball>, Without<Computer>),
    >| {
        let (position, velocity) = *ball;
        let is_coming = velocity.x < 0.0 && position.x > -355.0;
        if is_coming {
            let next = position.y + velocity.y * (-357.5 - position.x) / velocity.x;
            own.into_inner().y =
                (next - aim * (position.y - opponent.y).signum()).clamp(-250.0, 250.0);
        }
    };
    plan.rules.points = None;
    let mut app = pong_app();
    plan.start(app.add_systems(FixedUpdate, play.in_set(PongSystems::Controls)).start());
    let (ball, mut made, mut scored, mut last) = (app.ball(), 0, 0, (None, 0));
    step_while(app.start(), |world| {
        let now =
            (world.get::<Rally>(ball).unwrap().last_hitter, world.resource::<Score>()[Side::Left]);
        if last.0 == Some(Side::Left) && now.0 != last.0 {
            made += 1;
            scored += now.1 - last.1;
        }
        last = now;
        made < returns
    });
    f64::from(scored) / f64::from(made)
}

/// For each ball that the computer misses, the gap between the two as it passes, in lengths of the paddle.
pub fn misses(mut plan: MatchPlan, count: usize) -> Vec<f32> {
    plan.rules.points = None;
    plan.players.replace_people(Level::Normal);
    let mut app = pong_app();
    plan.start(app.add_plugins((TwistsPlugin, StagesPlugin)).start());
    let (ball, paddle, mut gaps, mut was_past) =
        (app.ball(), app.paddle(Side::Right), vec![], false);
    step_while(app.start(), |world| {
        let [at, centre] = [ball, paddle].map(|body| world.get::<Position>(body).unwrap().0);
        let length = world.get::<Collider>(paddle).unwrap().size.y;
        if !std::mem::replace(&mut was_past, at.x > 358.0) && was_past {
            gaps.push(((at.y - centre.y).abs() - 7.5) / length - 0.5);
        }
        gaps.len() < count
    });
    gaps
}
