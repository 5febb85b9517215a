//! An independent model of colliding boxes: slow, in `f64`, one event at a time, with no ticks.
//!
//! It shares no code with the physics. It tests each face for a crossing where the physics uses
//! slabs, and uses the textbook formula where the physics uses inverse masses.

use bevy::{math::DVec2, prelude::*};
use pong::{prelude::*, testing::*};

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub position: DVec2,
    pub velocity: DVec2,
    pub size: DVec2,
    /// Infinite if it cannot be pushed.
    pub mass: f64,
    pub restitution: f64,
}

impl Body {
    pub fn new(position: Vec2, velocity: Vec2, size: Vec2, mass: f32, restitution: f32) -> Self {
        let [position, velocity, size] = [position, velocity, size].map(|vector| vector.as_dvec2());
        Self { position, velocity, size, mass: mass.into(), restitution: restitution.into() }
    }

    pub fn spawn(&self, app: &mut App) -> Entity {
        let entity = app.spawn((
            Position(self.position.as_vec2()),
            Velocity(self.velocity.as_vec2()),
            Collider { size: self.size.as_vec2() },
            Restitution(self.restitution as f32),
        ));
        if self.mass.is_finite() {
            app.insert(entity, Mass(self.mass as f32));
        }
        entity
    }
}

/// A body, the body or wall (`None`) that it met, and the axis.
pub type Event = (usize, Option<usize>, usize);

/// The end state and the events on the way, or `None` if they hang on a fiftieth of a pixel.
pub fn predict(bodies: &[Body], arena: DVec2, seconds: f64) -> Option<(Vec<Body>, Vec<Event>)> {
    let [smaller, exact, larger] = [-0.02, 0.0, 0.02].map(|growth| {
        let grown = bodies.iter().map(|&body| Body { size: body.size + growth, ..body });
        run(grown.collect(), arena, seconds)
    });
    let (smaller, exact, larger) = (smaller?, exact?, larger?);
    (smaller.1 == exact.1 && exact.1 == larger.1).then_some(exact)
}

/// Whether two bodies touch along less than a hundredth of a pixel, or would slide apart before
/// going that far into each other.
fn is_a_graze(a: Body, b: Body, axis: usize) -> bool {
    let (apart, closing) = (b.position - a.position, a.velocity - b.velocity);
    let across = 1 - axis;
    let to_slide = (a.size + b.size)[across] / 2.0 + apart[across] * closing[across].signum();
    let on_a_corner = (a.size + b.size)[across] / 2.0 - apart[across].abs() < 0.01;
    on_a_corner || closing[axis].abs() * to_slide < 0.01 * closing[across].abs()
}

fn run(mut bodies: Vec<Body>, arena: DVec2, mut seconds: f64) -> Option<(Vec<Body>, Vec<Event>)> {
    let mut events = Vec::new();
    let mut group: Vec<usize> = (0..bodies.len()).collect();
    loop {
        let next = next_event(&bodies, arena).filter(|&(wait, _)| wait < seconds);
        let wait = next.map_or(seconds, |(wait, _)| wait);
        bodies.iter_mut().for_each(|body| body.position += body.velocity * wait);
        seconds -= wait;
        let Some((_, event)) = next else {
            return Some((bodies, events));
        };
        if event.1.is_some_and(|other| is_a_graze(bodies[event.0], bodies[other], event.2)) {
            return None;
        }
        resolve(&mut bodies, &mut group, event);
        events.push(event);
    }
}

fn next_event(bodies: &[Body], arena: DVec2) -> Option<(f64, Event)> {
    let mut found = Vec::new();
    for (i, a) in bodies.iter().enumerate() {
        for (axis, across) in [(0, 1), (1, 0)] {
            if a.velocity[axis] != 0.0 {
                let stop = (arena - a.size)[axis] / 2.0 * a.velocity[axis].signum();
                found.push(((stop - a.position[axis]) / a.velocity[axis], (i, None, axis)));
            }
            for (j, b) in bodies.iter().enumerate().skip(i + 1) {
                let (apart, closing) = (b.position - a.position, a.velocity - b.velocity);
                let reach = (a.size + b.size) / 2.0;
                let gap = apart[axis].abs() - reach[axis];
                let wait = gap / closing[axis].abs();
                let faces_meet = (apart[across] - closing[across] * wait).abs() < reach[across];
                if apart[axis] * closing[axis] > 0.0
                    && gap > -1e-9
                    && faces_meet
                    && a.mass.min(b.mass).is_finite()
                {
                    found.push((wait, (i, Some(j), axis)));
                }
            }
        }
    }
    found.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
}

fn resolve(bodies: &mut [Body], group: &mut [usize], (i, j, axis): Event) {
    let mass_of = |body: usize| -> f64 {
        (0..bodies.len()).filter(|&k| group[k] == group[body]).map(|k| bodies[k].mass).sum()
    };
    let (m1, m2) = (mass_of(i), j.map_or(f64::INFINITY, mass_of));
    let (mut after1, mut after2) =
        (bodies[i].velocity, j.map_or(DVec2::ZERO, |j| bodies[j].velocity));
    let (v1, v2) = (after1[axis], after2[axis]);
    let e = bodies[i].restitution * j.map_or(1.0, |j| bodies[j].restitution);
    let joins = e == 0.0 && m1.max(m2).is_finite();

    if joins {
        after1 = (m1 * after1 + m2 * after2) / (m1 + m2);
        after2 = after1;
    } else if m2.is_infinite() {
        after1[axis] = (1.0 + e) * v2 - e * v1;
    } else if m1.is_infinite() {
        after2[axis] = (1.0 + e) * v1 - e * v2;
    } else {
        after1[axis] = ((m1 - e * m2) * v1 + (1.0 + e) * m2 * v2) / (m1 + m2);
        after2[axis] = ((m2 - e * m1) * v2 + (1.0 + e) * m1 * v1) / (m1 + m2);
    }

    let (first, second) = (group[i], j.map(|j| group[j]));
    for (body, group) in bodies.iter_mut().zip(group) {
        if *group == first {
            body.velocity = after1;
        } else if Some(*group) == second {
            body.velocity = after2;
            *group = if joins { first } else { *group };
        }
    }
}
