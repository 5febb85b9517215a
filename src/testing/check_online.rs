//! Two copies of a game, on a simulated link.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::fidget::fidget;
use crate::{
    controls::{Computer, Level, MatchPlan},
    definition::Game,
    game::{Action, Seed, Steering},
    net::{ConnectionEvent, InputSource, Outcome, RoomStatus, Session},
    state::{TICKS_PER_SECOND, TickCount, run_startup, step_while},
};

const FRAMES_A_SECOND: u32 = 20;
/// Each way, in frames.
const DELAY: u32 = 2;

struct Fidget {
    computer: Computer,
    tick: u64,
}

impl InputSource for Fidget {
    fn steer(&mut self, world: &mut World, paddle: Entity) -> Steering {
        self.tick += 1;
        self.computer.steer(world, paddle)
    }

    fn action(&mut self) -> Action {
        fidget(self.tick)
    }
}

struct Player {
    app: App,
    session: Session,
    input_source: Fidget,
    /// What is on its way here, and the frame in which it arrives.
    inbox: VecDeque<(u32, Vec<u8>)>,
}

pub(super) fn check_online(game: &Game, plan: MatchPlan, seconds: u32) -> Result<(), String> {
    let host = Session::host(plan).map_err(|error| error.to_string())?;
    let mut players = [host, Session::guest()].map(|mut session| {
        session.receive(RoomStatus::together(session.role()).into());
        let input_source = Fidget {
            computer: Computer::new(
                Level::Hard,
                Seed(1),
                session.role().side().expect("both play"),
            ),
            tick: 0,
        };
        let mut app = game.app();
        run_startup(&mut app);
        Player { app, session, input_source, inbox: default() }
    });
    // While a host waits, a match plays beside its lobby.
    let mut waiting = 0..3 * TICKS_PER_SECOND;
    step_while(players[0].app.world_mut(), |_| waiting.next().is_some());

    for frame in 0..seconds * FRAMES_A_SECOND {
        for [own, other] in [[0, 1], [1, 0]] {
            let reports = players[own].play_frame(game, frame)?;
            players[other].inbox.extend(reports.into_iter().map(|report| (frame + DELAY, report)));
        }
    }
    match players[1].app.world().resource::<TickCount>().0 {
        0 => Err("the match never began".into()),
        _ => Ok(()),
    }
}

impl Player {
    /// Gives the reports that are due.
    fn play_frame(&mut self, game: &Game, frame: u32) -> Result<Vec<Vec<u8>>, String> {
        let (world, elapsed) = (self.app.world_mut(), Duration::from_secs(1) / FRAMES_A_SECOND);
        while let Some((_, report)) = self.inbox.pop_front_if(|(arrival, _)| *arrival <= frame) {
            self.session.receive(ConnectionEvent::Report(report));
        }
        if let Some(rollback) = self.session.rollback() {
            rollback.take_plan().into_iter().for_each(|plan| game.start_afresh(plan, world));
            rollback.advance(world, elapsed, &mut self.input_source);
            if let Some(Outcome::Ended(error)) = rollback.outcome() {
                return Err(format!(
                    "{error}. Something that an earlier match changed is outside the snapshot, or \
                     the match depends on which paddle is this player's"
                ));
            }
        } else {
            self.session.be_ready();
        }
        Ok(self.session.send(elapsed))
    }
}
