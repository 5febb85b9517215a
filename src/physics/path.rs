//! The straight line that a body is travelling on.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    math::DVec2,
    prelude::*,
};

use super::{Contacts, Layers, Position, SpawnOrder, jam::Strain};

/// Where and when a body's present straight line began. Every body is given one.
///
/// Within a tick only the bodies in a contact are moved. Everything else stays where it was, and
/// its path tells where it is by now. Between ticks the path keeps the digits that `Position` has
/// no room for, so that a slow body far from the origin still moves.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(on_add = wait_for_the_next_tick)]
// Paths are looked up at random, so each is kept to one cache line.
#[repr(align(64))]
pub struct Path {
    origin: DVec2,
    /// Seconds into the tick.
    since: f64,
    /// The velocity that contacts were found for, or `None` between ticks.
    swept: Option<Vec2>,
    /// Changes of course in this tick. A contact found before the last one is out of date.
    pub(super) turns: u32,
    pub(super) strain: Strain,
    // The rest is noted as the tick starts, so that sweeping a neighbour needs nothing but its path.
    pub(super) half: Vec2,
    pub(super) pushable: bool,
    pub(super) layers: Layers,
    pub(super) order: SpawnOrder,
}

const _: () = assert!(size_of::<Path>() == 64);

impl Path {
    /// The body's position in full precision. A position that you set yourself is taken as it is.
    pub fn exact(&self, position: Position) -> DVec2 {
        if self.origin.as_vec2() == position.0 { self.origin } else { position.as_dvec2() }
    }

    /// Begins the tick's first line.
    pub(super) fn start(&mut self, position: Position, velocity: Vec2) {
        (self.origin, self.since, self.swept) = (self.exact(position), 0.0, Some(velocity));
    }

    /// Begins a new line if the body has left its old one, and says whether it had.
    pub(super) fn turn(&mut self, position: &mut Position, velocity: Vec2, now: f64) -> bool {
        let velocity = Some(self.strain.allow(velocity));
        let was_moved = self.origin.as_vec2() != position.0;
        if velocity == self.swept && !was_moved {
            return false;
        }
        *position = self.advance(*position, now);
        self.swept = velocity;
        self.turns += 1;
        true
    }

    /// Travels along the line until a time in the tick.
    pub(super) fn advance(&mut self, position: Position, time: f64) -> Position {
        self.origin = self.exact(position);
        self.origin = self.at(time);
        self.since = time;
        Position(self.origin.as_vec2())
    }

    /// Travels the last of the tick. A body that was never swept just follows its velocity.
    pub(super) fn finish(&mut self, position: Position, velocity: Vec2, end: f64) -> Position {
        self.swept.get_or_insert(velocity);
        let position = self.advance(position, end);
        (self.since, self.swept, self.turns, self.strain) = default();
        position
    }

    pub(super) fn velocity(&self) -> DVec2 {
        self.swept.unwrap_or_default().as_dvec2()
    }

    pub(super) fn at(&self, time: f64) -> DVec2 {
        self.origin + self.velocity() * (time - self.since)
    }

    /// All the space that the body will cross between two times.
    pub(super) fn bounds(&self, from: f64, to: f64) -> Rect {
        /// More than `f32` rounds away in the largest arena.
        const MARGIN: f32 = 0.01;
        let (from, to) = (self.at(from).as_vec2(), self.at(to).as_vec2());
        let half = self.half + MARGIN;
        Rect { min: from.min(to) - half, max: from.max(to) + half }
    }
}

/// A body spawned by a response has not been swept, so it must not move yet.
fn wait_for_the_next_tick(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if world.get_resource::<Contacts>().is_some_and(Contacts::mid_tick)
        && let Some(mut path) = world.get_mut::<Path>(entity)
    {
        path.swept = Some(Vec2::ZERO);
    }
}
