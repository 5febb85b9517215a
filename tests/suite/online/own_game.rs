//! A game of your own online, and matches that no menu of the stock game offers.

use bevy::prelude::*;
use pong::{
    net::{BotInput, ConnectionState, HostServer, InputSource, Online, Outcome, Session},
    prelude::*,
    stages::{self, LADDER, SURVIVAL},
    testing::*,
};

use super::{
    pair::{Line, Pair, first_to},
    sockets::{ANY_PORT, error_of, frame, wait_until},
};
use crate::{
    examples::portals::game as portal_pong,
    own_game::{Presses, count_presses},
    support::ball,
};

fn assert_agree(pair: &mut Pair) {
    let [host, guest] = pair.play_out(|_, _| {});
    assert!(matches!(host, Outcome::Won { .. }) && host == guest, "{host:?} {guest:?}");
}

#[test]
fn a_guest_with_another_name_version_or_set_of_types_is_turned_away_and_told_which() {
    let game = || Game::new("own").version("1.0");
    let mut host = Online::host(&game(), HostServer::Here(ANY_PORT, None), default()).unwrap();
    wait_until(&mut host, ConnectionState::Alone);
    for (guest, words) in [
        (Game::default(), "the host is playing own, and this is pong"),
        (game().version("1.1"), "the host has version 1.0/"),
        (game().simulation(count_presses), "other saved types"),
    ] {
        let error = error_of(Online::join(&guest, host.link().clone()).unwrap()).to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!(frame(&mut host), ConnectionState::Alone);
    }
}

#[test]
fn the_guest_plays_by_the_hosts_own_rules() {
    let mut plan = first_to(1, RuleSet::Classic);
    plan.rules.paddle_speed = 900.0;
    let mut pair = Pair::new(plan, Level::Easy, Line::of(100.0));
    assert_agree(&mut pair);
    let guest = &mut pair.gamers[1].app;
    let paddle = guest.paddle(Side::Right);
    assert_eq!(guest.get::<Paddle>(paddle).speed, 900.0);
}

#[test]
fn in_a_stage_of_two_opponents_the_guest_has_the_first_and_the_computer_the_other() {
    let mut plan = LADDER[10].plan();
    plan.rules.points = 1.try_into().ok();
    let mut pair = Pair::new(plan, Level::Easy, Line::of(100.0));
    assert_agree(&mut pair);
    let guest = &mut pair.gamers[1].app;
    assert_eq!(guest.entities_with::<Computer>(), guest.entities_with::<Paddle>()[2..]);
}

#[test]
fn a_rematch_mirrors_the_hosts_court_on_both_sides_and_the_computer_smashes_online() {
    let twists = Twists([Twist::Smash].into());
    let plan = MatchPlan { twists, ..first_to(1, RuleSet::Modern) }.on_court(LADDER[3].plan());
    let mut pair = Pair::new(plan, Level::Expert, Line::of(100.0));
    let mut has_smashed = false;
    for side in [1.0, -1.0] {
        let [host, guest] = pair.play_out(|_, gamer| {
            has_smashed |= !gamer.app.entities_with::<pong::twists::Smashed>().is_empty();
        });
        assert!(matches!(host, Outcome::Won { .. }) && host == guest, "{host:?} {guest:?}");
        for gamer in &mut pair.gamers {
            let bumper = gamer.app.entities_with::<pong::twists::Bumper>()[0];
            assert_eq!(gamer.app.position(bumper).x.signum(), side);
            gamer.session.be_ready();
        }
        pair.run_for(1.0);
    }
    assert!(has_smashed);
}

#[test]
fn the_largest_stage_reaches_the_guest_in_small_reports_even_if_some_are_lost() {
    let plan =
        stages::parse("[[body]]\nposition = [200, 0]\nsize = [4, 4]\nbrick = 1\ncopies = [20, 25]")
            .unwrap();
    let mut pair = Pair::new(plan.clone(), Level::Easy, Line::of(250.0));
    for is_cut in [false, true].into_iter().chain([false; 10]) {
        pair.is_cut = is_cut;
        pair.run_for(0.5);
    }
    assert_eq!(pair.gamers[1].session.plan().map(|offered| &offered.stage), Some(&plan.stage));
    assert!(pair.gamers[0].sent.iter().all(|&bytes| bytes < 450));
}

#[test]
fn a_match_that_is_not_for_two_or_is_past_a_replays_limits_cannot_be_offered() {
    let refusal = |plan| Session::host(plan).err().unwrap().to_string();
    assert!(refusal(SURVIVAL.plan()).contains("no paddle on the right"));
    assert!(
        refusal(MatchPlan { rules: Rules { balls: 101, ..default() }, ..default() })
            .contains("absurd")
    );
}

#[test]
fn each_players_button_reaches_the_other() {
    let game = Game::default().simulation(count_presses);
    let mut pair = Pair::of(&game, first_to(1, RuleSet::Classic), Level::Easy, Line::of(250.0));
    pair.gamers[1].input_source.presses = true;
    assert_agree(&mut pair);
    let ticks = pair.gamers[0].tick() as u32;
    let Presses([left, right]) = *pair.gamers[0].app.resource();
    assert!(
        left == 0 && (ticks / 10..ticks * 9 / 10).contains(&right),
        "{left} and {right} of {ticks}"
    );
}

#[test]
fn play_goes_on_when_a_plugin_takes_a_paddle_away() {
    let take = |mut commands: Commands, now: Res<TickCount>, paddles: Query<(Entity, &Paddle)>| {
        let doomed = paddles.iter().filter(|(_, paddle)| now.0 == 50 && paddle.side == Side::Right);
        doomed.for_each(|(paddle, _)| commands.entity(paddle).despawn());
    };
    let game = Game::default().simulation(move |app: &mut App| {
        _ = app.add_systems(FixedUpdate, take.after(PongSystems::Scoring))
    });
    assert_agree(&mut Pair::of(&game, first_to(2, RuleSet::Modern), Level::Hard, Line::of(100.0)));
}

#[test]
fn a_bot_of_your_own_steers_and_presses_online() {
    let mut app = portal_pong().app();
    app.insert_resource(Rules { balls: 0, ..default() }).spawn(ball(vec2(0.0, 200.0), Vec2::ZERO));
    let mut input_source = BotInput::new(&portal_pong(), Opponent::named("mirror")).unwrap();
    let paddle = app.paddle(Side::Right);
    assert_eq!(
        (input_source.steer(app.start(), paddle), input_source.action()),
        (Steering(1.0), Action(true))
    );
    assert!(BotInput::new(&portal_pong(), Level::Hard.into()).is_none());
}
