//! A computer in one seat of an online match, or a watcher, with no window.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{Error, announce::Announcer};
use crate::{
    app::storage::{
        ReplayStore,
        tickets::{ReplayName, TicketKeeper, TicketStore},
    },
    controls::{Computer, Opponent},
    definition::Game,
    game::{Action, HeldServe, Steering},
    net::{
        BotInput, ConnectionState, InputSource, NetError, Online, Outcome, Role, RollbackSession,
    },
    physics::Side,
    replay::{MatchKind, Recorder},
    state::{run_startup, ticks},
    text::printable,
};

const FRAME: Duration = Duration::from_millis(8);

/// How long it waits for its own connection to come back, or the other player's.
const PATIENCE: Duration = Duration::from_secs(120);

const SECONDS_TO_SERVE: f32 = 5.0;

pub fn play(
    game: &Game,
    mut online: Online,
    opponent: Opponent,
    announcer: Announcer,
) -> Result<(), Error> {
    let (mut app, is_interrupted) = (game.app(), listen_for_signals()?);
    let world = run_startup(app.init_resource::<Recorder>());
    let mut seat = HeadlessPlayer {
        game,
        opponent,
        announcer,
        tickets: TicketKeeper::new(TicketStore::usual(game), online.link()),
        player: None,
        is_announced: false,
        state: ConnectionState::Connecting,
    };

    let mut last_frame = Instant::now();
    let outcome = loop {
        std::thread::sleep(FRAME);
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut last_frame, now);
        if is_interrupted.load(Ordering::Relaxed) {
            break Err(Error::Interrupted);
        } else if let Some(outcome) = seat.frame(world, &mut online, elapsed).transpose() {
            break outcome;
        }
    };
    let kind = online.session.role().side().map_or(MatchKind::Watched, MatchKind::Online);
    _ = seat.tickets.update(&online);
    online.leave();

    let saved = seat.player.and_then(|player| save(game, world, &player.replay, kind));
    match (outcome, saved) {
        (Ok(hash), _) => Ok(announcer.result(world, hash)?),
        (Err(cause), Some(path)) => {
            Err(Error::CutShort { cause: cause.into(), replay: printable(&path.to_string_lossy()) })
        }
        (Err(cause), None) => Err(cause),
    }
}

/// Ctrl+C, a terminal that closes and a request to end all set it.
fn listen_for_signals() -> Result<Arc<AtomicBool>, NetError> {
    use signal_hook::consts::*;

    let flag = Arc::<AtomicBool>::default();
    for signal in [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        SIGHUP,
    ] {
        signal_hook::flag::register(signal, flag.clone())
            .map_err(|error| NetError::System(error.to_string()))?;
    }
    Ok(flag)
}

struct HeadlessPlayer<'a> {
    game: &'a Game,
    opponent: Opponent,
    announcer: Announcer,
    tickets: TicketKeeper,
    /// As it was in the last frame.
    state: ConnectionState,
    is_announced: bool,
    player: Option<Player>,
}

/// The computer's input and its replay, once the match has begun.
struct Player {
    input_source: Patient,
    replay: ReplayName,
    won_at: Option<Instant>,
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
        online.receive();
        self.tell_of_changes(online)?;
        if self.player.is_none() {
            online.session.be_ready();
        }
        if let Some(plan) = online.session.rollback().and_then(RollbackSession::take_plan) {
            let side = online.session.role().side().unwrap_or(Side::Left);
            let player: Box<dyn InputSource> = match BotInput::new(self.game, self.opponent) {
                Some(bot) => Box::new(bot),
                None => Box::new(Computer::new(
                    self.opponent.level().unwrap_or_default(),
                    plan.seed,
                    side,
                )),
            };
            let (input_source, replay) =
                (Patient { player, ticks_held: 0 }, self.tickets.name_replay(online, plan.seed));
            self.player = Some(Player { input_source, replay, won_at: None });
            self.game.start_afresh(plan, world);
        }
        if let Err(error) = self.tickets.update(online) {
            self.say(&format!("this seat cannot be taken back after a crash: {error}"));
        }

        if let Some((rollback, player)) = online.session.rollback().zip(self.player.as_mut()) {
            rollback.advance(world, elapsed, &mut player.input_source);
            match rollback.outcome() {
                Some(Outcome::Ended(error)) => return Err(error.clone().into()),
                Some(&Outcome::Won { hash }) => {
                    // The other game may need to come back before it can agree.
                    let waited = player.won_at.get_or_insert_with(Instant::now).elapsed();
                    if rollback.is_settled() || waited > PATIENCE / 2 {
                        return Ok(Some(hash));
                    }
                }
                None => {}
            }
        }
        online.send(elapsed);
        // A match that has been cut short has its last ticks still to run.
        let has_more =
            online.session.rollback().is_some_and(|rollback| rollback.outcome().is_none());
        let is_overdue = online.session.time_in_state() > PATIENCE;
        match online.session.state() {
            ConnectionState::Closed(error) if !has_more => Err(error.clone().into()),
            ConnectionState::Away if is_overdue => Err(NetError::ConnectionLost.into()),
            ConnectionState::OtherAway if is_overdue => Err(NetError::OtherLost.into()),
            _ => Ok(None),
        }
    }

    fn tell_of_changes(&mut self, online: &Online) -> io::Result<()> {
        use ConnectionState::*;

        let (now, role) = (online.session.state(), online.session.role());
        let before = std::mem::replace(&mut self.state, now.clone());
        if matches!(now, Alone | Together | OtherAway)
            && !std::mem::replace(&mut self.is_announced, true)
        {
            match role {
                Role::Host => self.announcer.link(online)?,
                Role::Watcher if online.session.room().guest.is_some() => {
                    self.say("the seat is taken, so this is watching")
                }
                _ => {}
            }
        }
        match (before, now) {
            (before, now) if before == *now => {}
            (_, Away) => self.say("there is no connection; trying again for two minutes"),
            (_, OtherAway) => self.say("a player is away; waiting two minutes"),
            (Away | OtherAway, Together) => self.say("connected again"),
            _ => {}
        }
        Ok(())
    }

    fn say(&self, words: &str) {
        _ = writeln!(io::stderr(), "{}: {words}", self.game.name);
    }
}

/// A replay that cannot be saved is no reason to lose the result.
fn save(game: &Game, world: &mut World, name: &ReplayName, kind: MatchKind) -> Option<PathBuf> {
    let replay = Recorder::replay(world)?.started_at(name.started).of_kind(kind);
    let store = ReplayStore(ReplayStore::usual_path(game)?);
    let complain = |error: &io::Error| {
        let folder = printable(&store.0.to_string_lossy());
        _ = writeln!(io::stderr(), "{}: the replay was not saved. {folder}: {error}", game.name);
    };
    store.save(&name.file, &replay).inspect_err(complain).ok().map(|()| store.0.join(&name.file))
}
