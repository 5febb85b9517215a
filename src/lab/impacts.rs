//! Measuring each impact of a scene.

use bevy::{
    ecs::{message::MessageCursor, system::SystemParam},
    math::DVec2,
    prelude::*,
};

use super::spawn::LabBody;
use crate::{
    physics::{Axis, Contacts, Impact, Pass, PassSystems, PhysicsSystems, Settled, Side, Wall},
    scene::Scene,
    state::{SaveApp, TICKS_PER_SECOND, TickCount, TickMessageApp, TickSystems},
};

/// Writes a [`MeasuredImpact`] for each impact of a scene, and each time that bodies lose energy by
/// coming to rest. Add it beside `PhysicsPlugin`.
pub struct ImpactsPlugin;

impl Plugin for ImpactsPlugin {
    fn build(&self, app: &mut App) {
        // Settling has no pass, so it is looked for before each impact and after the tick's last.
        app.add_tick_message::<MeasuredImpact>()
            .init_resource::<UnmeasuredSettling>()
            .leave_unsaved::<UnmeasuredSettling>()
            .add_systems(
                Pass,
                (measure_settling, measure_impact).chain().in_set(PassSystems::Responses),
            )
            .add_systems(
                FixedUpdate,
                measure_settling.after(PhysicsSystems::Passes).in_set(TickSystems),
            );
    }
}

/// An impact in a scene's own terms. Each pair is the body's and then the other's.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct MeasuredImpact {
    /// The tick that it was in, counting from 1.
    pub tick: u64,
    /// The seconds from the scene's start to the moment of contact.
    pub time: f64,
    /// A place in [`Scene::bodies`].
    pub body: usize,
    /// What it met.
    pub other: Other,
    /// The middle of the stretch where the two touch.
    pub point: Vec2,
    /// Along which they met.
    pub axis: Axis,
    /// Whether they bounced or came to rest.
    pub outcome: Outcome,
    /// Their velocities as they met.
    pub before: [Vec2; 2],
    /// And as they parted.
    pub after: [Vec2; 2],
}

/// What came of a meeting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The two rebounded, or joined.
    Bounce {
        /// Of each, with all that is joined to it. It is infinite for what cannot be pushed.
        masses: [f64; 2],
    },
    /// The two came to rest against each other, with any others that touched them.
    Rest {
        /// The energy lost by all the bodies that came to rest.
        energy_lost: f64,
    },
}

/// What a body has met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Other {
    /// A later one in [`Scene::bodies`].
    Body(usize),
    /// An edge of the arena.
    Wall(Side),
}

impl MeasuredImpact {
    /// What the two are called.
    pub fn names(&self, scene: &Scene) -> [String; 2] {
        let other = match self.other {
            Other::Body(body) => scene.label(body),
            Other::Wall(side) => format!("{side} wall").to_lowercase(),
        };
        [scene.label(self.body), other]
    }

    /// Their velocities along the axis, before and then after.
    pub fn speeds(&self) -> [[f64; 2]; 2] {
        [self.before, self.after]
            .map(|pair| pair.map(|velocity| velocity[self.axis as usize].into()))
    }

    /// The speed at which they parted, over that at which they met.
    pub fn restitution(&self) -> f64 {
        if let Outcome::Rest { .. } = self.outcome {
            return 0.0;
        }
        let speeds @ [[u1, u2], [v1, v2]] = self.speeds();
        let (closing, parting) = ((u1 - u2).abs(), (v2 - v1).abs());
        // What only rounding has made of an elastic impact would be reported as a loss.
        let fastest = speeds.as_flattened().iter().fold(0.0, |most, speed| speed.abs().max(most));
        let is_elastic = (parting - closing).abs() <= fastest * f64::from(f32::EPSILON);
        if is_elastic { 1.0 } else { parting / closing }
    }

    /// The kinetic energy that the two had about their centre of mass, and have no longer.
    pub fn energy_lost(&self) -> f64 {
        let masses = match self.outcome {
            Outcome::Bounce { masses } => masses,
            Outcome::Rest { energy_lost } => return energy_lost,
        };
        let reduced_mass = masses.iter().map(|mass| mass.recip()).sum::<f64>().recip();
        let [before, after] = [self.before, self.after].map(|[a, b]| a.as_dvec2() - b.as_dvec2());
        let (along, across) = (self.axis as usize, 1 - self.axis as usize);
        let squares = before[along].powi(2) * (1.0 - self.restitution().powi(2))
            + (before[across].powi(2) - after[across].powi(2));
        if reduced_mass.is_finite() { reduced_mass * squares / 2.0 } else { 0.0 }
    }
}

/// The two copies of `measure_settling` read as one.
#[derive(Resource, Default)]
struct UnmeasuredSettling(MessageCursor<Settled>);

fn measure_settling(
    (settled, mut unread): (Res<Messages<Settled>>, ResMut<UnmeasuredSettling>),
    mut list: ImpactList,
) {
    for &Settled { contact, seconds, energy_lost } in unread.0.read(&settled) {
        list.add(contact, seconds, Outcome::Rest { energy_lost });
    }
}

fn measure_impact(
    mut impacts: MessageReader<Impact>,
    contacts: Res<Contacts>,
    mut list: ImpactList,
) {
    let (Some(&impact), Some(contact)) = (impacts.read().last(), contacts.current()) else {
        return;
    };
    let (masses, mut after) = (contact.inverse_masses.map(f64::recip), impact.after);
    if impact.separating_speed() == 0.0 && masses.iter().all(|mass| mass.is_finite()) {
        // They are about to join, and so share a velocity on the other axis too.
        let momentum: DVec2 = masses[0] * after[0].as_dvec2() + masses[1] * after[1].as_dvec2();
        after = [(momentum / (masses[0] + masses[1])).as_vec2(); 2];
    }
    list.add(Impact { after, ..impact }, contacts.time(), Outcome::Bounce { masses });
}

#[derive(SystemParam)]
struct ImpactList<'w, 's> {
    tick: Res<'w, TickCount>,
    bodies: Query<'w, 's, &'static LabBody>,
    walls: Query<'w, 's, &'static Wall>,
    measured: MessageWriter<'w, MeasuredImpact>,
}

impl ImpactList<'_, '_> {
    /// `seconds` count from the start of the tick.
    fn add(&mut self, impact: Impact, seconds: f64, outcome: Outcome) {
        let Ok(&LabBody(body)) = self.bodies.get(impact.entity) else { return };
        // The solver names the earlier of two bodies first, and a wall last.
        let other = match (self.bodies.get(impact.other), self.walls.get(impact.other)) {
            (Ok(&LabBody(other)), _) => Other::Body(other),
            (_, Ok(&Wall(side))) => Other::Wall(side),
            _ => return,
        };
        self.measured.write(MeasuredImpact {
            tick: self.tick.0,
            time: (self.tick.0 - 1) as f64 / f64::from(TICKS_PER_SECOND) + seconds,
            body,
            other,
            point: impact.point,
            axis: if impact.normal.x == 0.0 { Axis::Y } else { Axis::X },
            outcome,
            before: impact.before,
            after: impact.after,
        });
    }
}
