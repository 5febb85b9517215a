//! The contacts that lie ahead in this tick, earliest first.

use std::{cmp::Ordering, collections::BinaryHeap};

use super::solid::{Slot, Solid};
use crate::physics::Side;

/// A moment at which two things will touch, unless either changes course first.
#[derive(Clone, Copy, Debug)]
pub(super) struct TimeOfImpact {
    pub time: f64,
    /// A wall comes second, and a sensor first.
    pair: [u32; 2],
    /// The sum of their turns when this was found.
    turns: u32,
    /// The side of the first that touches.
    pub side: Side,
}

impl TimeOfImpact {
    pub fn pair(&self) -> [Slot; 2] {
        self.pair.map(|slot| slot as Slot)
    }

    /// The two in the order in which they lie on the axis.
    pub fn low_and_high(&self) -> [Slot; 2] {
        let [a, b] = self.pair();
        if self.side == self.side.axis().towards(1.0) { [a, b] } else { [b, a] }
    }

    pub fn still_holds(&self, solids: &[Solid]) -> bool {
        self.turns == turns(self.pair(), solids)
    }

    /// Times are never negative, so their bits are in order. Ties go to the older bodies.
    #[inline]
    fn rank(&self) -> u128 {
        let [a, b] = self.pair.map(u128::from);
        u128::from(self.time.to_bits()) << 64 | a << 32 | b
    }
}

fn turns([a, b]: [Slot; 2], solids: &[Solid]) -> u32 {
    solids[a].turns.wrapping_add(solids[b].turns)
}

/// Only the nearest meetings are kept in order. The rest wait in buckets, where many go out of date.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    soon: BinaryHeap<TimeOfImpact>,
    buckets: Vec<Vec<TimeOfImpact>>,
    /// The buckets before this one have been emptied into `soon`.
    next_bucket: usize,
    start: f64,
    buckets_a_second: f64,
    /// The time up to which bodies have been swept.
    pub horizon: f64,
}

impl Queue {
    /// Empties it, ready for the meetings of this many bodies between two times.
    pub fn start(&mut self, now: f64, horizon: f64, bodies: usize) {
        self.soon.clear();
        self.buckets.iter_mut().for_each(Vec::clear);
        self.buckets.resize_with(bodies / 32, Vec::new);
        (self.next_bucket, self.start, self.horizon) = (0, now, horizon);
        self.buckets_a_second = self.buckets.len() as f64 / (horizon - now);
    }

    /// Keeps a meeting if it falls before the horizon.
    #[inline]
    pub fn offer(&mut self, time: f64, pair: [Slot; 2], side: Side, solids: &[Solid]) {
        if time < self.horizon {
            let (turns, pair) = (turns(pair, solids), pair.map(|slot| slot as u32));
            let (toi, place) = (TimeOfImpact { time, pair, turns, side }, self.bucket_at(time));
            match self.buckets.get_mut(place) {
                Some(bucket) if place >= self.next_bucket => bucket.push(toi),
                _ => self.soon.push(toi),
            }
        }
    }

    #[inline]
    fn bucket_at(&self, time: f64) -> usize {
        let place = ((time - self.start) * self.buckets_a_second) as u32 as usize;
        place.min(self.buckets.len().saturating_sub(1))
    }

    /// Whether a meeting is due by a time, without looking any further ahead than that.
    #[inline]
    pub fn has_any_by(&mut self, time: f64, solids: &[Solid]) -> bool {
        while self.next_bucket <= self.bucket_at(time) && self.open_bucket(solids) {}
        self.soon.peek().is_some_and(|toi| toi.time <= time)
    }

    #[inline]
    pub fn pop(&mut self, solids: &[Solid]) -> Option<TimeOfImpact> {
        while self.soon.is_empty() && self.open_bucket(solids) {}
        self.soon.pop()
    }

    fn open_bucket(&mut self, solids: &[Solid]) -> bool {
        let Some(bucket) = self.buckets.get_mut(self.next_bucket) else { return false };
        self.soon.extend(bucket.drain(..).filter(|toi| toi.still_holds(solids)));
        self.next_bucket += 1;
        true
    }
}

/// A `BinaryHeap` gives its greatest first, so the earlier is the greater.
impl Ord for TimeOfImpact {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.rank().cmp(&self.rank())
    }
}

impl PartialOrd for TimeOfImpact {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline]
    fn le(&self, other: &Self) -> bool {
        other.rank() <= self.rank()
    }
}

impl PartialEq for TimeOfImpact {
    fn eq(&self, other: &Self) -> bool {
        self.rank() == other.rank()
    }
}

impl Eq for TimeOfImpact {}
