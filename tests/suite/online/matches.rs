//! Whole matches on the simulated link, and what can go wrong in them.

use bevy::prelude::*;
use pong::{
    net::{
        ConnectionEvent, ConnectionState, NetError, Outcome, Role, RoomStatus, ServerMessage,
        Session,
    },
    prelude::*,
    replay::{Playback, Recorder},
    testing::*,
};

use super::pair::{Gamer, Line, Pair};

fn first_to(points: u32) -> MatchPlan {
    super::pair::first_to(points, RuleSet::Classic)
}

/// Three seconds into a match with no end.
fn under_way() -> Pair {
    let mut pair = Pair::new(first_to(0), Level::Hard, Line::of(100.0));
    pair.run_for(3.0);
    pair
}

/// What a host is told as its guest leaves.
fn alone() -> ConnectionEvent {
    RoomStatus { guest: None, are_here: [true, false], ..RoomStatus::together(Role::Host) }.into()
}

fn ticks_in(pair: &mut Pair, seconds: f64) -> [u64; 2] {
    let before = pair.gamers.each_ref().map(Gamer::tick);
    pair.run_for(seconds);
    [0, 1].map(|who| pair.gamers[who].tick() - before[who])
}

#[track_caller]
fn assert_counts_down_and_goes_on(pair: &mut Pair) {
    pair.run_for(0.4);
    assert!(
        pair.gamers
            .iter_mut()
            .all(|it| it.rollback().countdown().is_some() && !it.rollback().is_waiting())
    );
    assert_eq!(ticks_in(pair, 0.8), [0, 0]);
    pair.run_for(3.0);
    assert!(ticks_in(pair, 2.0).iter().all(|ticks| (225..=255).contains(ticks)));
}

fn agree_in_matches(count: u64) {
    let twists = [Twist::Multiball, Twist::Bumpers, Twist::PowerUps, Twist::Curve];
    for seed in 0..count {
        let mut random = Random::new(Seed(seed), 30);
        let set = random.pick(&[RuleSet::Modern, RuleSet::Classic, RuleSet::Arcade]).unwrap();
        let twists =
            Twists(twists.into_iter().filter(|_| random.between(0.0, 1.0) < 0.5).collect());
        let mut plan = MatchPlan { twists, seed: Seed(seed), ..super::pair::first_to(3, set) };
        plan.rules.handicaps[..2].fill_with(|| random.pick(&[0.5, 1.0, 1.0, 1.5]).unwrap());
        let line = Line {
            stalls: 0.05,
            guests_clock: random.between(0.99, 1.01).into(),
            frame_rates: [(); 2].map(|()| random.pick(&[24.0, 30.0, 60.0, 75.0]).unwrap()),
            ..Line::of(random.between(0.0, 400.0))
        };
        let mut pair = Pair::new(plan.clone(), Level::Easy, line);
        let [host, guest] = pair.play_out(|_, _| {});
        assert!(
            matches!(host, Outcome::Won { .. }) && host == guest,
            "{plan:?}: {host:?} {guest:?}"
        );
        assert_eq!(MatchPlan::of(pair.gamers[1].app.world()), plan);
    }
}

#[test]
fn both_games_agree_whatever_the_offer_the_delay_and_the_stalls() {
    agree_in_matches(10);
}

#[test]
#[ignore = "run in release"]
fn both_games_agree_in_1_000_matches() {
    agree_in_matches(1000);
}

#[test]
fn both_record_the_same_match_and_it_replays_exactly() {
    let plan =
        MatchPlan { twists: Twists([Twist::Multiball, Twist::PowerUps].into()), ..first_to(3) };
    let mut pair = Pair::new(plan, Level::Easy, Line::of(200.0));
    let [outcome, _] = pair.play_out(|_, _| {});
    let [host, guest] =
        pair.gamers.each_mut().map(|it| Recorder::replay(it.app.world_mut()).unwrap());
    assert_eq!(host, guest);

    let (difference, hash) = replayed(&mut pair.gamers[0]);
    assert_eq!((difference, Outcome::Won { hash }), (None, outcome));
}

/// The parts in which a player's replay is first not exact, and the hash at its end.
fn replayed(gamer: &mut Gamer) -> (Option<Vec<String>>, u64) {
    let replay = Recorder::replay(gamer.app.world_mut()).unwrap();
    let mut app = pong_app();
    let world = app.add_plugins((TwistsPlugin, pong::replay::ReplayPlugin)).start();
    Playback::start(world, replay).unwrap();
    Playback::run_to(world, u32::MAX).unwrap();
    let difference = world.resource::<Playback>().first_difference().map(|it| it.parts.clone());
    (difference, Playback::moment(world).hash())
}

#[test]
fn a_match_starts_when_both_are_ready_and_so_does_a_rematch_with_the_next_seed() {
    let mut pair =
        Pair::new(MatchPlan { seed: Seed(7), ..first_to(1) }, Level::Easy, Line::of(100.0));
    let first = pair.play_out(|_, _| {});
    pair.gamers[1].session.be_ready();
    pair.run_for(2.0);
    assert_eq!(pair.gamers[0].session.are_ready(), [false, true]);
    assert_eq!(pair.gamers.each_mut().map(|it| it.outcome().unwrap()), first);

    pair.gamers[0].session.be_ready();
    pair.run_for(1.0);
    let [host, guest] = pair.play_out(|_, _| {});
    assert!(host == guest && host != first[0]);
    assert!(pair.gamers.iter().all(|it| *it.app.world().resource::<Seed>() == Seed(8)));
}

#[test]
fn both_see_the_round_trip() {
    let mut pair = Pair::new(first_to(0), Level::Easy, Line::of(200.0));
    pair.run_for(70.0);
    for gamer in &pair.gamers {
        // Each game may leave a report waiting for up to a frame.
        let milliseconds = gamer.session.round_trip().unwrap().as_millis();
        assert!((195..245).contains(&milliseconds), "{milliseconds}");
    }
}

#[test]
fn either_player_pauses_both_and_either_resumes() {
    for (pauser, resumer) in [(0, 0), (1, 0), (0, 1)] {
        let mut pair = under_way();
        pair.gamers[pauser].rollback().set_paused(true);
        pair.run_for(0.2);
        assert!(pair.gamers.iter_mut().all(|it| it.rollback().is_paused()));
        assert_eq!(ticks_in(&mut pair, 2.0), [0, 0]);
        pair.gamers[resumer].rollback().set_paused(false);
        assert_counts_down_and_goes_on(&mut pair);
    }
}

#[test]
fn a_match_waits_for_a_player_who_cannot_see_it() {
    let mut pair = under_way();
    pair.gamers[1].rollback().set_away(true);
    pair.run_for(0.2);
    assert!(pair.gamers[0].rollback().is_waiting());
    assert_eq!(ticks_in(&mut pair, 2.0), [0, 0]);
    pair.gamers[1].rollback().set_away(false);
    assert_counts_down_and_goes_on(&mut pair);
}

#[test]
fn a_stall_in_either_direction_or_both_freezes_the_match_and_it_resumes_with_a_countdown() {
    for stalls in [[2.0, 0.0], [0.0, 2.0], [2.0, 2.0]] {
        let mut pair = under_way();
        pair.stalled_until = stalls.map(|seconds| pair.now + seconds);
        pair.run_for(1.0);
        assert!(pair.gamers.iter_mut().all(|it| it.rollback().is_waiting()), "{stalls:?}");
        assert_eq!(ticks_in(&mut pair, 1.0), [0, 0]);
        assert_counts_down_and_goes_on(&mut pair);
    }
}

#[test]
fn a_lost_packet_is_played_through() {
    let mut pair = under_way();
    pair.stalled_until[0] = pair.now + 0.35;
    let now = |pair: &Pair| pair.gamers[0].view.places.iter().map(|it| it.tick).fold(0.0, f64::max);
    let before = now(&pair);
    pair.run_for(1.0);
    assert!(now(&pair) - before > 114.0, "{}", now(&pair) - before);
}

#[test]
fn a_match_goes_on_after_half_a_minute_in_which_every_report_was_lost() {
    let mut pair = under_way();
    pair.is_cut = true;
    pair.run_for(30.0);
    pair.is_cut = false;
    assert_counts_down_and_goes_on(&mut pair);
}

#[test]
fn a_difference_ends_the_match_for_both_and_a_replay_shows_it() {
    let mut pair = under_way();
    let (ball, tick) =
        (pair.gamers[1].app.entities_with::<Ball>()[0], pair.gamers[1].tick() as u32);
    pair.gamers[1].app.world_mut().get_mut::<Velocity>(ball).unwrap().0.y += 0.001;
    pair.gamers[1].frame(default());
    let end = pair.now + 1.0;
    while pair.now < end {
        let who = pair.frame();
        // As a connection does when its session closes.
        if matches!(pair.gamers[who].session.state(), ConnectionState::Closed(_)) {
            let last = pair.gamers[who].session.report();
            pair.gamers[1 - who].inbox.push_back((0.0, ConnectionEvent::Report(last)));
        }
    }
    for gamer in &mut pair.gamers {
        let Some(Outcome::Ended(NetError::Desync(at))) = gamer.outcome() else { panic!() };
        assert!((tick..tick + 10).contains(&at));
        assert_eq!(*gamer.session.state(), ConnectionState::Closed(NetError::Desync(at)));
    }
    assert_eq!(replayed(&mut pair.gamers[0]).0, None);
    assert!(replayed(&mut pair.gamers[1]).0.unwrap().contains(&"velocity".into()));
}

#[test]
fn a_player_who_leaves_as_the_match_is_won_has_not_cut_it_short() {
    let mut pair = Pair::new(first_to(1), Level::Easy, Line::of(100.0));
    while pair.gamers.iter_mut().all(|it| it.outcome().is_none()) {
        pair.frame();
    }
    let [first, second] = if pair.gamers[0].outcome().is_some() { [0, 1] } else { [1, 0] };
    let last = pair.gamers[first].session.report();
    pair.gamers[second].session.receive(ConnectionEvent::Report(last));
    let has_left = [alone(), ConnectionEvent::ServerMessage(ServerMessage::HostLeft)];
    pair.gamers[second].session.receive(has_left[second].clone());
    pair.gamers[second].frame(default());
    assert_eq!(pair.gamers[second].outcome(), pair.gamers[first].outcome());
}

#[test]
fn a_host_whose_guest_leaves_is_told_and_can_play_another() {
    let mut pair = Pair::new(first_to(2), Level::Easy, Line::of(100.0));
    pair.run_for(2.0);
    pair.gamers.iter_mut().for_each(|gamer| gamer.inbox.clear());
    let [host, guest] = &mut pair.gamers;
    host.session.receive(alone());
    host.frame(default());
    assert_eq!(host.outcome(), Some(Outcome::Ended(NetError::OtherLeft)));
    assert_eq!(*host.session.state(), ConnectionState::Alone);

    guest.session = Session::guest();
    host.session.receive(RoomStatus::together(Role::Host).into());
    guest.session.receive(RoomStatus::together(Role::Guest).into());
    host.session.be_ready();
    pair.run_for(1.0);
    let [host, guest] = pair.play_out(|_, _| {});
    assert!(matches!(host, Outcome::Won { .. }) && host == guest);
}

#[test]
fn a_guest_who_was_ready_is_shown_new_options_and_asked_again_and_the_tally_stays() {
    let mut pair = Pair::new(first_to(1), Level::Easy, Line::of(200.0));
    pair.play_out(|_, _| {});
    let (tally, court) =
        (pair.gamers[0].session.tally(), first_to(2).on_court(pong::stages::LADDER[3].plan()));
    pair.gamers[1].session.be_ready();
    pair.run_for(0.5);
    pair.gamers[0].session.offer(court.clone()).unwrap();
    pair.gamers[0].session.be_ready();
    pair.run_for(3.0);
    let guest = &mut pair.gamers[1].session;
    assert_eq!(guest.plan(), Some(&MatchPlan { seed: Seed(1), ..court }));
    assert!(guest.has_new_offer() && guest.are_ready() == [false, true] && guest.tally() == tally);

    guest.be_ready();
    pair.run_for(1.0);
    pair.gamers[0].session.offer(first_to(9)).unwrap();
    pair.play_out(|_, _| {});
    for Gamer { session, app, .. } in &pair.gamers {
        assert_eq!(session.tally().iter().sum::<u32>(), 2);
        assert_eq!(
            [session.plan().unwrap().rules.points, app.world().resource::<Rules>().points],
            [2.try_into().ok(); 2]
        );
    }
}

#[test]
fn either_player_has_a_match_and_its_tally_back_within_a_second_of_restarting() {
    for who in [0, 1] {
        let mut pair = Pair::new(first_to(1), Level::Easy, Line::of(100.0));
        pair.play_out(|_, _| {});
        pair.gamers[0].session.offer(first_to(0)).unwrap();
        pair.run_for(1.0);
        pair.gamers.iter_mut().for_each(|gamer| gamer.session.be_ready());
        pair.run_for(30.0);
        pair.restart(who);
        pair.run_for(1.0);
        let [host, guest] =
            pair.gamers.each_mut().map(|gamer| (gamer.app.score(), gamer.session.tally()));
        assert!(host == guest && host.0 != default() && host.1 != [0, 0], "{host:?} {guest:?}");
        pair.run_for(3.0);
        assert!(ticks_in(&mut pair, 2.0).iter().all(|ticks| (225..=255).contains(ticks)));
    }
}

/// The hashes stand for every saved type, and for how a match comes out.
#[test]
fn a_change_to_what_is_saved_or_to_play_comes_with_a_new_version() {
    let twists = Twists(
        [Twist::Multiball, Twist::Bumpers, Twist::PowerUps, Twist::Curve, Twist::Smash].into(),
    );
    let mut app = replay_app();
    let mut hash = 0_u64;
    for mut plan in pong::stages::LADDER.map(|stage| stage.plan()) {
        plan.twists = twists.clone();
        plan.players.replace_people(Level::Expert);
        plan.start(app.start());
        for _ in 0..40 {
            (0..30).for_each(|_| step(app.start()));
            hash = hash.rotate_left(1) ^ Playback::moment(app.start()).hash();
        }
    }
    let identity = pong::net::Identity::of(&default()).to_string();
    assert_eq!(
        (&*identity, hash),
        ("pong 0.2.0+4 b45094fa", 15731377347473681002),
        "raise `net::VERSION`, and then pin these"
    );
}
