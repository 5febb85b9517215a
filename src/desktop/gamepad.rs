//! Steering by gamepad, with a seat for each pad.

use bevy::{input::InputSystems, prelude::*};

use super::{PauseCause, Paused};
use crate::{
    controls::{Keyboard, steer_by_keys},
    game::{Paddle, Phase, PongSystems, Steering},
    physics::Side,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Seats>()
        .add_systems(PreUpdate, (pause_for_lost_pads, seat_pads).chain().after(InputSystems))
        .add_systems(FixedUpdate, steer_by_pads.in_set(PongSystems::Controls).after(steer_by_keys));
}

/// How far a stick may rest from its centre.
const DEAD_ZONE: f32 = 0.15;

/// The pad of the first person, of the second, and so on, counting people from the left.
///
/// An unplugged pad keeps its entity and its seat, until a pad with no seat takes that over.
#[derive(Resource, Default)]
pub(super) struct Seats {
    pads: Vec<Entity>,
    /// By `Side`: whether a pad was steering in the last tick.
    steering: [bool; 4],
}

impl Seats {
    /// A person alone can pick up any pad.
    fn pads_of(&self, side: Side, people: &[Side]) -> &[Entity] {
        let seat = people.iter().filter(|&&other| other < side).count();
        if people.len() == 1 { &self.pads } else { self.pads.get(seat..=seat).unwrap_or_default() }
    }
}

fn seat_pads(mut seats: ResMut<Seats>, pads: Query<Entity, With<Gamepad>>) {
    for pad in pads.iter().sort_by_key::<Entity, _>(|pad| pad.index_u32()) {
        if !seats.pads.contains(&pad) {
            match seats.pads.iter_mut().find(|seated| !pads.contains(**seated)) {
                Some(vacant) => *vacant = pad,
                None => seats.pads.push(pad),
            }
        }
    }
}

fn pause_for_lost_pads(
    mut unplugged: RemovedComponents<Gamepad>,
    seats: Res<Seats>,
    phase: Option<Res<Phase>>,
    paddles: Query<&Paddle, With<Keyboard>>,
    mut paused: ResMut<Paused>,
) {
    for pad in unplugged.read() {
        let people: Vec<Side> = paddles.iter().map(|paddle| paddle.side).collect();
        let owner = people.iter().find(|&&side| seats.pads_of(side, &people).contains(&pad));
        if let (Some(&side), Some(Phase::Playing)) = (owner, phase.as_deref()) {
            paused.0 = Some(PauseCause::PadLost(side));
        }
    }
}

pub(super) fn steer_by_pads(
    mut seats: ResMut<Seats>,
    pads: Query<&Gamepad>,
    mut paddles: Query<(&Paddle, &mut Steering), With<Keyboard>>,
) {
    let people: Vec<Side> = paddles.iter().map(|(paddle, _)| paddle.side).collect();
    for (paddle, mut steering) in &mut paddles {
        let own = pads.iter_many(seats.pads_of(paddle.side, &people));
        let wanted: f32 = own.map(|pad| push(pad, paddle.side.along())).sum();
        // An idle pad leaves the paddle to the keys.
        if std::mem::replace(&mut seats.steering[paddle.side as usize], wanted != 0.0)
            || wanted != 0.0
        {
            steering.0 = wanted.clamp(-1.0, 1.0);
        }
    }
}

fn push(pad: &Gamepad, along: Vec2) -> f32 {
    let stick = pad.left_stick().dot(along);
    let beyond_dead_zone = (stick.abs() - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
    beyond_dead_zone.copysign(stick) + pad.dpad().dot(along)
}
