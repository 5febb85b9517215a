//! Whether a game can be rewound, replayed and played online.

use bevy::prelude::*;

use super::fidget::fidget;
use crate::{
    controls::{Catalog, Level, MatchPlan, Players},
    definition::Game,
    game::{Action, Paddle, Rules, Seed, Twists},
    physics::Side,
    replay::{Playback, Recorder, Replay},
    state::{Snapshot, TICKS_PER_SECOND, TickCount, run_startup, step_while, unsaved},
};

/// Long enough for several returns and points, and for a twist that acts every few seconds.
const SECONDS: u32 = 15;

/// Plays short seeded matches with each of a game's twists and opponents and a fidgety button, and
/// panics unless all that rewinding, replays and online play rely on holds. The message names a type or
/// a tick, and the likely cause.
///
/// ```
/// pong::testing::check(pong::Game::new("pong"));
/// ```
#[track_caller]
pub fn check(game: Game) {
    let app = game.app();
    let catalog = Catalog::of(app.world());
    let rules = Rules { points: None, ..app.world().resource::<Rules>().clone() };
    let plain = MatchPlan { rules, seed: Seed(1), ..default() };
    let against = |opponent| Players::left_and_right(Some(Level::Hard.into()), Some(opponent));
    let with = |twists| MatchPlan {
        twists: Twists(twists),
        players: against(Level::Normal.into()),
        ..plain.clone()
    };

    let mut plans = vec![("a plain match".to_string(), with(default()))];
    plans.extend(
        catalog
            .twists
            .all()
            .map(|twist| (format!("the twist `{}`", twist.name()), with([twist].into()))),
    );
    for bot in catalog.opponents.all().filter(|opponent| opponent.level().is_none()) {
        let plan = MatchPlan { players: against(bot), ..with(catalog.twists.all().collect()) };
        plans.push((format!("the opponent `{}`", bot.name()), plan));
    }
    for (name, plan) in plans {
        if let Err(fault) = check_match(&game, &plan) {
            panic!("with {name}: {fault}");
        }
    }
    #[cfg(feature = "online")]
    if let Err(fault) =
        super::check_online::check_online(&game, with(catalog.twists.all().collect()), SECONDS)
    {
        panic!("online, with every twist: {fault}");
    }
}

/// The likeliest cause comes first, since each fault would also fail the checks after its own.
fn check_match(game: &Game, plan: &MatchPlan) -> Result<(), String> {
    let [mut first, mut second] = [game.app(), game.app()];
    let [first, second] = [&mut first, &mut second].map(|app| {
        let world = run_startup(app.init_resource::<Recorder>());
        plan.clone().start(world);
        world
    });

    let mut states = vec![Snapshot::take(first)];
    states.extend((0..SECONDS).map(|_| play_second(first)));
    if let names @ [_, ..] = &unsaved(first)[..] {
        return Err(format!(
            "`{}` is not saved. Give it to `save_component` or `save_resource` or, if no match \
             depends on it, to `leave_unsaved`",
            names.join("`, `")
        ));
    }

    let chance = "Take chance from the `Random` resource and time from `TickCount`, and sort by `SpawnOrder`";
    let differ = "two runs of the same match differ";
    compare(&Snapshot::take(second), &states, 0, differ, chance)?;
    for number in 0..SECONDS {
        compare(&play_second(second), &states, number + 1, differ, chance)?;
    }

    let local = "Some state is outside the snapshot: in a `Local`, a static or an unread message. Keep it in a saved component or resource";
    for number in (0..SECONDS).rev() {
        states[number as usize].restore(second).map_err(|error| error.to_string())?;
        compare(
            &play_second(second),
            &states,
            number + 1,
            "a match that was rewound differs",
            local,
        )?;
    }
    check_replay(game, &Recorder::replay(first).ok_or("nothing was recorded")?.to_bytes())
}

/// The computer on the left never presses its button, so that is done for it, the same way each time.
fn play_second(world: &mut World) -> Snapshot {
    let mut paddles = world.query::<(&Paddle, &mut Action)>();
    let mut ticks = 0..TICKS_PER_SECOND;
    step_while(world, |world| {
        let is_down = fidget(world.resource::<TickCount>().0);
        let own = paddles.iter_mut(world).filter(|(paddle, _)| paddle.side == Side::Left);
        own.for_each(|(_, mut action)| *action = is_down);
        ticks.next().is_some()
    });
    Snapshot::take(world)
}

fn compare(
    state: &Snapshot,
    states: &[Snapshot],
    seconds: u32,
    fault: &str,
    advice: &str,
) -> Result<(), String> {
    match &state.differences(&states[seconds as usize])[..] {
        [] => Ok(()),
        names => Err(format!(
            "{fault} by tick {}, in {}. {advice}",
            seconds * TICKS_PER_SECOND,
            names.join(", ")
        )),
    }
}

fn check_replay(game: &Game, file: &[u8]) -> Result<(), String> {
    let mut app = game.app();
    let world = run_startup(&mut app);
    Replay::read(file)
        .and_then(|replay| Playback::start(world, replay))
        .and_then(|()| Playback::run_to(world, u32::MAX))
        .map_err(|error| format!("its replay cannot be played: {error}"))?;
    world.resource::<Playback>().first_difference().map_or(Ok(()), |difference| {
        Err(format!(
            "its replay is inexact by tick {}, in {}. A replay has only each paddle's `Steering` and `Action`, so \
             whoever steers must change nothing else, and nothing else may depend on who that is. \
             Or, if that type has an `Entity` in it, mark the field `#[entities]`",
            difference.tick,
            difference.parts.join(", ")
        ))
    })
}
