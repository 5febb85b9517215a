//! Steering by gamepad, with a seat for each pad that is used.

use bevy::prelude::*;

use super::{
    OwnDevice,
    pad_presses::{PadPress, PadState, read_presses},
};
use crate::{
    controls::{Device, DeviceSystems, Intent},
    desktop::{PauseCause, Paused},
    game::{Paddle, Phase},
    state::SpawnOrder,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PadSeats>()
        .add_systems(PreUpdate, (pause_for_lost_pads, seat_pads).chain().after(read_presses))
        .add_systems(RunFixedMainLoop, read_pads.in_set(DeviceSystems));
}

/// How far a worn stick may rest from its centre. With Bevy's own 0.05, it is a third of the way.
const DEAD_ZONE: f32 = 0.3;

/// The pad of the first person, of the second, and so on, counting people from the left.
///
/// An unplugged pad keeps its entity and its seat, until a pad with no seat takes that over.
#[derive(Resource, Default)]
pub(crate) struct PadSeats {
    pads: Vec<Entity>,
}

impl PadSeats {
    pub fn number_of(&self, pad: Entity) -> Option<usize> {
        self.pads.iter().position(|&seated| seated == pad)
    }

    /// A person alone can pick up any pad.
    fn pads_of(&self, seat: usize, people: usize, own: Option<&OwnDevice>) -> &[Entity] {
        let number = match own {
            Some(&OwnDevice::Pad(number)) => number,
            Some(_) => return &[],
            None if people == 1 => return &self.pads,
            None => seat,
        };
        self.pads.get(number..=number).unwrap_or_default()
    }
}

type People<'w, 's> = Query<
    'w,
    's,
    (&'static Paddle, &'static SpawnOrder, Option<&'static OwnDevice>, &'static mut Intent),
>;

fn by_seat<'a>(
    people: &'a mut People,
) -> Vec<(&'a Paddle, &'a SpawnOrder, Option<&'a OwnDevice>, Mut<'a, Intent>)> {
    let mut people: Vec<_> = people.iter_mut().collect();
    people.sort_by_key(|&(paddle, order, ..)| (paddle.side, order));
    people
}

fn seat_pads(
    mut presses: MessageReader<PadPress>,
    mut seats: ResMut<PadSeats>,
    pads: Query<(), With<Gamepad>>,
) {
    for &PadPress { pad, .. } in presses.read() {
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
    seats: Res<PadSeats>,
    phase: Option<Res<Phase>>,
    mut people: People,
    mut paused: ResMut<Paused>,
) {
    for pad in unplugged.read() {
        let people = by_seat(&mut people);
        let owner = (0..people.len())
            .find(|&seat| seats.pads_of(seat, people.len(), people[seat].2).contains(&pad));
        if let (Some(seat), Some(Phase::Playing)) = (owner, phase.as_deref()) {
            paused.pause(PauseCause::PadLost(people[seat].0.side));
        }
    }
}

fn read_pads(
    (seats, time): (Res<PadSeats>, Res<Time<Virtual>>),
    pads: Query<(&Gamepad, &PadState)>,
    windows: Query<&Window>,
    mut people: People,
) {
    let has_focus = windows.iter().any(|window| window.focused);
    let people = by_seat(&mut people);
    let count = people.len();
    for (seat, (paddle, _, device, mut intent)) in people.into_iter().enumerate() {
        let own =
            || pads.iter_many(seats.pads_of(seat, count, device)).matched().filter(|_| has_focus);
        intent.push(Device::Pad, own().map(|pad| push(pad, paddle.side.along())).sum());
        let is_new =
            own().any(|(pad, _)| pad.just_pressed(GamepadButton::South)) && !time.is_paused();
        intent.hold(Device::Pad, own().any(|(pad, _)| pad.pressed(GamepadButton::South)), is_new);
    }
}

fn push((pad, state): (&Gamepad, &PadState), along: Vec2) -> f32 {
    let stick = state.stick.dot(along);
    let beyond_dead_zone = (stick.abs() - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
    beyond_dead_zone.copysign(stick) + pad.dpad().dot(along)
}
