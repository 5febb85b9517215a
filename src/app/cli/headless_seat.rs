//! A computer in one seat of an online match, with no window.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::{app::TerminalCtrlCHandlerPlugin, prelude::*};

use super::{Error, announce::Announcer};
use crate::{
    app::storage::ReplayStore,
    controls::{Computer, Opponent},
    definition::Game,
    game::{Action, HeldServe, Steering},
    net::{BotInput, ConnectionState, InputSource, Online, Outcome, Role},
    physics::Side,
    replay::{MatchKind, Recorder},
    state::{run_startup, ticks},
    text::printable,
};

const FRAME: Duration = Duration::from_millis(8);

/// How long after a win the other game has to agree. It may need to come back first.
const TIME_TO_AGREE: Duration = Duration::from_secs(40);

const SECONDS_TO_SERVE: f32 = 5.0;

pub fn play(
    game: &Game,
    mut online: Online,
    opponent: Opponent,
    announcer: Announcer,
) -> Result<(), Error> {
    let mut app = game.app();
    app.add_plugins(TerminalCtrlCHandlerPlugin).init_resource::<Recorder>();
    let world = run_startup(&mut app);
    let mut seat = HeadlessPlayer {
        game,
        opponent,
        announcer,
        player: None,
        won_at: None,
        state: ConnectionState::Connecting,
    };

    let mut last_frame = Instant::now();
    let outcome = loop {
        std::thread::sleep(FRAME);
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut last_frame, now);
        if let Some(outcome) = seat.frame(world, &mut online, elapsed).transpose() {
            break outcome;
        }
    };
    let side = online.session.role().side();
    online.leave();

    let saved = seat.player.and_then(|player| save(game, world, &player, side));
    match (outcome, saved) {
        (Ok(hash), _) => Ok(announcer.result(world, hash)?),
        (Err(cause), Some(path)) => {
            Err(Error::CutShort { cause: cause.into(), replay: printable(&path.to_string_lossy()) })
        }
        (Err(cause), None) => Err(cause),
    }
}

struct HeadlessPlayer<'a> {
    game: &'a Game,
    opponent: Opponent,
    announcer: Announcer,
    /// As it was in the last frame.
    state: ConnectionState,
    player: Option<Player>,
    won_at: Option<Instant>,
}

/// The computer's input and its replay, once the match has begun.
struct Player {
    input_source: Patient,
    /// The name of its replay, and that replay's time.
    replay: String,
    started: i64,
}

/// Presses the button for a serve that the other player has left waiting, since they may be a computer too.
struct Patient {
    player: Box<dyn InputSource>,
    ticks_held: u32,
}

impl InputSource for Patient {
    fn steer(&mut self, world: &mut World, paddle: Entity) -> Steering {
        let is_held = world.query::<&HeldServe>().iter(world).len() > 0;
        self.ticks_held = if is_held { self.ticks_held + 1 } else { 0 };
        self.player.steer(world, paddle)
    }

    fn action(&mut self) -> Action {
        Action(self.player.action().0 || self.ticks_held > ticks(SECONDS_TO_SERVE))
    }
}

impl HeadlessPlayer<'_> {
    /// Gives the hash, once the match is won and both games agree.
    fn frame(
        &mut self,
        world: &mut World,
        online: &mut Online,
        elapsed: Duration,
    ) -> Result<Option<u64>, Error> {
        _ = world.run_system_cached(TerminalCtrlCHandlerPlugin::exit_on_flag);
        if !world.resource::<Messages<AppExit>>().is_empty() {
            return Err(Error::Interrupted);
        }
        online.receive();
        self.tell_of_changes(online)?;
        if self.player.is_none() {
            online.session.be_ready();
        }

        let side = online.session.role().side();
        if let Some(rollback) = online.session.rollback() {
            if let Some(plan) = rollback.take_plan() {
                let (replay, started) = ReplayStore::name_for_now();
                let input_source: Box<dyn InputSource> =
                    match BotInput::new(self.game, self.opponent) {
                        Some(bot) => Box::new(bot),
                        None => Box::new(Computer::new(
                            self.opponent.level().unwrap_or_default(),
                            plan.seed,
                            side,
                        )),
                    };
                let input_source = Patient { player: input_source, ticks_held: 0 };
                self.player = Some(Player { input_source, replay, started });
                self.game.start_afresh(plan, world);
            }
            if let Some(player) = &mut self.player {
                rollback.advance(world, elapsed, &mut player.input_source);
            }
            match rollback.outcome() {
                Some(Outcome::Ended(error)) => return Err(error.clone().into()),
                Some(&Outcome::Won { hash }) => {
                    let waited = self.won_at.get_or_insert_with(Instant::now).elapsed();
                    if rollback.is_settled() || waited > TIME_TO_AGREE {
                        return Ok(Some(hash));
                    }
                }
                None => {}
            }
        }
        online.send(elapsed);
        match online.session.state() {
            ConnectionState::Closed(error) => Err(error.clone().into()),
            _ => Ok(None),
        }
    }

    fn tell_of_changes(&mut self, online: &Online) -> io::Result<()> {
        use ConnectionState::*;

        let now = online.session.state();
        let words = match (std::mem::replace(&mut self.state, now.clone()), now) {
            (before, now) if before == *now => return Ok(()),
            (_, Closed(_)) => return Ok(()),
            (Connecting, _) if online.session.role() == Role::Host => {
                return self.announcer.link(online.link());
            }
            (_, Away) => "the connection has dropped; trying again for 30 seconds",
            (_, OtherAway) => "the other player's connection has dropped; waiting 30 seconds",
            (Away | OtherAway, Together) => "connected again",
            _ => return Ok(()),
        };
        _ = writeln!(io::stderr(), "{}: {words}", self.game.name);
        Ok(())
    }
}

/// A replay that cannot be saved is no reason to lose the result.
fn save(game: &Game, world: &mut World, player: &Player, side: Side) -> Option<PathBuf> {
    let name = &player.replay;
    let replay =
        Recorder::replay(world)?.started_at(player.started).of_kind(MatchKind::Online(side));
    let store = ReplayStore(ReplayStore::usual_path(game)?);
    let complain = |error: &io::Error| {
        let folder = printable(&store.0.to_string_lossy());
        _ = writeln!(io::stderr(), "{}: the replay was not saved. {folder}: {error}", game.name);
    };
    store.save(name, &replay).inspect_err(complain).ok().map(|()| store.0.join(name))
}
