//! What is drawn, held against what really happened.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use pong::{net::Place, prelude::*};

use super::pair::{Gamer, Line, Pair};

/// The match as it was played for good.
#[derive(Resource, Default)]
struct Truth {
    /// Each ball that is in play, after each tick.
    spots: BTreeMap<(Entity, u64), Vec2>,
    /// The tick, the ball and the paddle's side.
    returns: Vec<(u64, Entity, Side)>,
    impacts: usize,
}

fn note_truth(
    (mut truth, now): (ResMut<Truth>, Res<TickCount>),
    mut impacts: MessageReader<Impact>,
    balls: Query<(Entity, &Position), (With<Ball>, Without<Serving>)>,
    paddles: Query<&Paddle>,
) {
    truth.spots.extend(balls.iter().map(|(ball, at)| ((ball, now.0), at.0)));
    for impact in impacts.read() {
        truth.impacts += 1;
        for hit in impact.both_ways() {
            let paddle = paddles.get(hit.other).ok().filter(|it| hit.normal == -it.side.outward());
            truth.returns.extend(paddle.map(|paddle| (now.0, hit.entity, paddle.side)));
        }
    }
}

/// How one way of drawing did.
#[derive(Default, Debug)]
struct Marks {
    /// The furthest that a ball was drawn from where it really was at the time that it was drawn at.
    worst_error: f32,
    /// Returns before which the ball was drawn more than 2 px wrong, or seen past the paddle.
    wrong: usize,
    passed: usize,
    /// The most ticks that a ball in play went on in a frame, which is 2 in local play.
    fastest: f64,
}

impl Marks {
    fn add(&mut self, places: &[Place], truth: &Truth, face: f32) {
        let (mut wrong, mut passed, mut last) = (BTreeSet::new(), BTreeSet::new(), BTreeMap::new());
        for &Place { entity, tick, position } in places {
            let before = last.insert(entity, tick).unwrap_or(tick);
            // A ball is drawn at the goal until its point is certain, and may by then have been served.
            let spot = |tick: f64| truth.spots.get(&(entity, tick as u64));
            let (Some(_), Some(from), Some(to)) = (
                (1..=6).try_for_each(|back| spot(tick - f64::from(back)).map(drop)),
                spot(tick.floor()),
                spot(tick.ceil()),
            ) else {
                continue;
            };
            // A ball that a portal has moved, or a crate has landed on, may be drawn at its new place.
            let was_moved = from.distance(*to) > 8.0 && position == *to;
            let error = if was_moved {
                0.0
            } else {
                position.distance(from.lerp(*to, tick.fract() as f32))
            };
            self.worst_error = self.worst_error.max(error);
            self.fastest = self.fastest.max(tick - before);
            let is_lately = |&&(at, ball, _): &&(u64, Entity, Side)| {
                ball == entity && (-1.0..60.0).contains(&(tick - at as f64))
            };
            if let Some(&(at, _, side)) =
                truth.returns.iter().rfind(is_lately).filter(|_| error > 2.0)
            {
                wrong.insert(at);
                passed.extend((position.x * side.outward().x > face + 2.0).then_some(at));
            }
        }
        (self.wrong, self.passed) = (self.wrong + wrong.len(), self.passed + passed.len());
    }
}

#[derive(Default, Debug)]
struct Feel {
    /// By the far paddle, as either player saw them.
    returns: usize,
    ours: Marks,
    plain: Marks,
    /// The most ticks between the time of a paddle and that of a ball that is touching its face.
    apart: f64,
    /// The furthest that a moving block was drawn from where it was at the time of a ball that touched it.
    block_lag: f32,
}

fn lag_as_they_touch(world: &World, ball: &Place, block: &Place) -> f32 {
    let space =
        |place: &Place| Some(world.get::<Collider>(place.entity)?.at(place.position).inflate(1.0));
    let is_touching = space(ball).zip(space(block)).is_some_and(|(a, b)| overlaps(a, b));
    let speed = world.get::<Velocity>(block.entity).map_or(0.0, |velocity| velocity.length());
    // A ball that waits to be served touches nothing.
    let is_in_play = world.get::<Serving>(ball.entity).is_none();
    if is_touching && is_in_play {
        speed * TICK * (ball.tick - block.tick).abs() as f32
    } else {
        0.0
    }
}

fn measure(plan: &MatchPlan, line: Line, returns: usize) -> Feel {
    measure_in(&default(), plan, line, returns)
}

/// Both players fidget with the button too.
fn measure_in(game: &Game, plan: &MatchPlan, line: Line, returns: usize) -> Feel {
    let (mut feel, rules) = (Feel::default(), plan.rules.clone());
    let face =
        rules.paddle_position(Side::Right).x - (rules.paddle_size.x + rules.ball_size.x) / 2.0;
    for seed in 0.. {
        let mut pair =
            Pair::of(game, MatchPlan { seed: Seed(seed), ..plan.clone() }, Level::Expert, line);
        for Gamer { app, input_source, .. } in &mut pair.gamers {
            input_source.presses = true;
            app.init_resource::<Truth>().add_systems(FixedUpdate, note_truth.after(TickSystems));
        }
        let (mut ours, mut plain) = ([vec![], vec![]], [vec![], vec![]]);
        pair.play_out(|who, gamer| {
            let is_a_paddle = |it: &Place| gamer.app.world().get::<Paddle>(it.entity).is_some();
            let (paddles, balls): (Vec<Place>, Vec<Place>) =
                gamer.view.places.iter().copied().partition(is_a_paddle);
            let world = gamer.app.world();
            let (balls, blocks): (Vec<Place>, Vec<Place>) =
                balls.into_iter().partition(|place| world.get::<Ball>(place.entity).is_some());
            for (ball, block) in
                balls.iter().flat_map(|ball| blocks.iter().map(move |block| (ball, block)))
            {
                feel.block_lag = feel.block_lag.max(lag_as_they_touch(world, ball, block));
            }
            for (ball, paddle) in
                balls.iter().flat_map(|ball| paddles.iter().map(move |it| (ball, it)))
            {
                if (ball.position.x * paddle.position.x.signum() - face).abs() < 3.0 {
                    feel.apart = feel.apart.max((ball.tick - paddle.tick).abs());
                }
            }
            plain[who].extend(balls.iter().filter_map(|ball| gamer.rollback().guess(ball.entity)));
            ours[who].extend(balls);
        });
        for (who, gamer) in pair.gamers.iter().enumerate() {
            let truth = gamer.app.world().resource::<Truth>();
            feel.returns += truth.returns.iter().filter(|(.., side)| *side as usize != who).count();
            feel.ours.add(&ours[who], truth, face);
            feel.plain.add(&plain[who], truth, face);
        }
        if feel.returns >= returns {
            break;
        }
    }
    feel
}

fn first_to(points: u32) -> MatchPlan {
    super::pair::first_to(points, RuleSet::Modern)
}

#[track_caller]
fn assert_never_jumps(feel: &Feel) {
    assert!(feel.ours.worst_error < 1.0 && feel.ours.passed == 0, "{feel:?}");
    assert!(feel.ours.fastest < 6.1 && feel.apart < 2.0, "{feel:?}");
}

#[test]
fn the_drawn_ball_never_jumps_where_that_of_plain_rollback_does() {
    let feel = measure(&first_to(2), Line::of(250.0), 40);
    assert_never_jumps(&feel);
    assert!(feel.plain.worst_error > 20.0 && feel.plain.wrong > 0, "{feel:?}");
}

fn stages_and_portals_are_drawn_where_they_are(returns: usize) {
    let portals = MatchPlan { twists: Twists([Twist::named("portals")].into()), ..first_to(5) };
    let stages = pong::stages::LADDER.map(|stage| (stage.name(), stage.plan()));
    let mut wrong = Vec::new();
    for (name, mut plan) in stages.into_iter().chain([("portals", portals)]) {
        plan.rules.points = (returns as u32 / 10).min(5).try_into().ok();
        let feel = measure_in(&crate::examples::portals::game(), &plan, Line::of(250.0), returns);
        println!("{name}: {feel:.2?}");
        let is_right = feel.ours.worst_error < 2.0 && feel.ours.passed == 0 && feel.block_lag < 3.0;
        wrong.extend((!is_right).then_some(name));
    }
    assert_eq!(wrong, [""; 0]);
}

/// The button lifts every ball while it is down, so the far player changes a flight in midfield.
fn with_a_button_that_lifts(returns: usize) -> Feel {
    let lift = |buttons: Query<&Action>,
                mut balls: Query<&mut Velocity, (With<Ball>, Without<Serving>)>| {
        let held = buttons.iter().filter(|button| button.0).count() as f32;
        balls.iter_mut().for_each(|mut velocity| velocity.y += 600.0 * held * TICK);
    };
    let game = Game::default().simulation(move |app: &mut App| _ = app.add_force(lift));
    measure_in(&game, &first_to(2), Line::of(250.0), returns)
}

#[test]
fn what_the_far_players_button_does_in_midfield_is_eased_in() {
    let feel = with_a_button_that_lifts(20);
    // It has no bound of its own, since a press that is not yet known may change what the ball hits.
    assert!((0.1..feel.plain.worst_error / 2.0).contains(&feel.ours.worst_error), "{feel:?}");
}

#[test]
#[ignore = "run in release; it prints the manual's figures"]
fn the_far_players_button_costs_less_than_plain_rollback_in_1_000_returns() {
    let feel = with_a_button_that_lifts(1000);
    println!("{feel:.2?}");
    assert!(feel.ours.worst_error < feel.plain.worst_error && feel.ours.passed < feel.plain.passed);
}

#[test]
fn with_portals_and_in_each_stage_the_ball_is_drawn_where_it_is() {
    stages_and_portals_are_drawn_where_they_are(10);
}

#[test]
#[ignore = "run in release; it prints the manual's figures"]
fn with_portals_and_in_each_stage_the_ball_never_jumps_in_1_000_returns() {
    stages_and_portals_are_drawn_where_they_are(1000);
}

#[test]
#[ignore = "run in release; it prints the manual's table"]
fn the_drawn_ball_never_jumps_in_1_000_returns() {
    let with = |twists: &[Twist]| MatchPlan {
        twists: Twists(twists.iter().copied().collect()),
        ..first_to(5)
    };
    let twists = [Twist::Multiball, Twist::Bumpers, Twist::PowerUps, Twist::Curve];
    let mut cases = Vec::from([50.0, 100.0, 250.0].map(|it| (format!("{it} ms"), first_to(5), it)));
    for rules in [RuleSet::Classic, RuleSet::Arcade] {
        cases.push((format!("{rules:?}"), super::pair::first_to(1, rules), 250.0));
    }
    cases.extend(twists.map(|twist| (format!("{twist:?}"), with(&[twist]), 250.0)));
    cases.push(("Every twist".into(), with(&twists), 250.0));
    for (name, plan, round_trip) in cases {
        let feel = measure(&plan, Line::of(round_trip), 1000);
        println!("{name}: {feel:.2?}");
        assert_never_jumps(&feel);
    }
}

#[test]
fn your_own_paddle_answers_in_the_next_frame() {
    let mut pair = Pair::new(MatchPlan::default(), Level::Easy, Line::of(250.0));
    pair.gamers[0].input_source.held = Some(0.0);
    pair.run_for(4.0);
    pair.gamers[0].input_source.held = Some(1.0);
    while pair.frame() != 0 {}

    let own = pair.gamers[0].view.places.iter().find(|it| it.position.x == -372.5).unwrap();
    // A frame is two ticks at 400 px/s, of which the last is partly drawn.
    assert!((3.3..=6.8).contains(&own.position.y), "{own:?}");
}

#[test]
fn each_impact_is_shown_once() {
    let mut pair = Pair::new(first_to(3), Level::Normal, Line { stalls: 0.1, ..Line::of(200.0) });
    let app = &mut pair.gamers[0].app;
    app.init_resource::<Truth>().add_systems(FixedUpdate, note_truth.after(TickSystems));
    let mut impacts = 0;
    pair.play_out(|who, gamer| {
        if who == 0 {
            impacts += gamer.view.impacts.len();
        }
    });
    assert!(impacts > 5);
    assert_eq!(impacts, pair.gamers[0].app.world().resource::<Truth>().impacts);
}

#[test]
fn clocks_that_differ_by_one_per_cent_stay_in_step() {
    for guests_clock in [0.99, 1.01] {
        let line = Line { guests_clock, frame_rates: [60.0, 144.0], ..Line::of(100.0) };
        let mut pair = Pair::new(first_to(0), Level::Easy, line);
        pair.run_for(60.0);
        let [host, guest] = pair
            .gamers
            .each_ref()
            .map(|gamer| gamer.view.places.iter().map(|place| place.tick).fold(0.0, f64::max));
        // Left alone, they would be 72 ticks apart.
        assert!((host - guest).abs() < 5.0 && host > 57.0 * 120.0, "{host} {guest}");
    }
}

#[test]
fn a_player_sends_under_five_kilobytes_a_second_even_with_watchers() {
    use pong::net::{Role, RoomStatus};

    /// WebSocket, TLS, TCP and IP.
    const HEADERS: usize = 6 + 22 + 32 + 20;
    let line = Line { frame_rates: [60.0, 1000.0], ..Line::of(250.0) };
    let mut pair = Pair::new(first_to(0), Level::Easy, line);
    pair.gamers[0]
        .session
        .receive(RoomStatus { watchers: 8, ..RoomStatus::together(Role::Host) }.into());
    pair.run_for(3.0);
    pair.gamers.iter_mut().for_each(|gamer| gamer.sent.clear());
    pair.run_for(10.0);
    for gamer in &pair.gamers {
        let bytes: usize = gamer.sent.iter().map(|size| size + HEADERS).sum();
        assert!((25_000..50_000).contains(&bytes), "{bytes}");
    }
}
