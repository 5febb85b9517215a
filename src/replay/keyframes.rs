//! A replay's snapshots, kept as the changes to each named component and resource.
//!
//! Like values then lie together, which compresses well, and any snapshot can be put together at once.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::ReplayError;
use crate::state::{Part, Snapshot, SpawnOrder, Unreadable};

#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub(super) struct Keyframes {
    /// In rising order.
    ticks: Vec<u32>,
    /// Each value is a list of `SpawnOrder`s.
    entities: Track,
    /// Each value is a part's rows, and then its bytes.
    #[serde(deserialize_with = "super::short_map::deserialize")]
    parts: BTreeMap<String, Track>,
}

/// One value through time.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
struct Track {
    /// The number of each keyframe at which it changed, and where its bytes then end.
    #[serde(with = "steps")]
    changes: Vec<[u32; 2]>,
    bytes: Vec<u8>,
}

impl Track {
    fn change(&self, number: usize) -> &[u8] {
        let start = number.checked_sub(1).map_or(0, |before| self.changes[before][1]);
        &self.bytes[start as usize..self.changes[number][1] as usize]
    }

    fn at(&self, keyframe: usize) -> Option<&[u8]> {
        let so_far = self.changes.partition_point(|&[from, _]| from as usize <= keyframe);
        so_far.checked_sub(1).map(|number| self.change(number))
    }

    fn set(&mut self, keyframe: usize, value: &[u8]) {
        if self.changes.len().checked_sub(1).is_none_or(|last| self.change(last) != value) {
            self.bytes.extend(value);
            self.changes.push([keyframe as u32, self.bytes.len() as u32]);
        }
    }

    fn is_whole(&self) -> bool {
        self.changes.last().map_or(0, |&[_, end]| end as usize) == self.bytes.len()
    }
}

impl Keyframes {
    pub fn ticks(&self) -> &[u32] {
        &self.ticks
    }

    pub fn push(&mut self, tick: u32, snapshot: &Snapshot) {
        let keyframe = self.ticks.len();
        self.ticks.push(tick);
        let mut value = encode(&snapshot.orders, Vec::with_capacity(256));
        self.entities.set(keyframe, &value);
        for part in &snapshot.parts {
            value.clear();
            value = encode(&part.rows, value);
            value.extend(&part.bytes);
            match self.parts.get_mut(&*part.name) {
                Some(track) => track.set(keyframe, &value),
                None => self.parts.entry(part.name.to_string()).or_default().set(keyframe, &value),
            }
        }
    }

    /// The state at a place in [`ticks`](Self::ticks).
    pub fn snapshot(&self, keyframe: usize) -> Result<Snapshot, Unreadable> {
        let orders = postcard::from_bytes(self.entities.at(keyframe).unwrap_or_default())?;
        let parts =
            self.parts.iter().filter_map(|(name, track)| Some(part(name, track.at(keyframe)?)));
        Ok(Snapshot::from_parts(orders, parts.collect::<Result<_, _>>()?))
    }

    /// Every list of entities that it has. Check that it [`is_whole`](Self::is_whole) first.
    pub fn all_entities(&self) -> impl Iterator<Item = Result<Vec<SpawnOrder>, Unreadable>> {
        (0..self.entities.changes.len())
            .map(|change| postcard::from_bytes(self.entities.change(change)))
    }

    /// Every value that one part has.
    pub fn all_of(&self, name: &'static str) -> impl Iterator<Item = Result<Part, Unreadable>> {
        let track = self.parts.get(name).into_iter();
        track.flat_map(move |track| {
            (0..track.changes.len()).map(move |change| part(name, track.change(change)))
        })
    }

    /// Turns every value of one part into a value of another type.
    pub fn convert<Old: DeserializeOwned, New: Serialize>(
        &mut self,
        name: &str,
        convert: impl Fn(Old) -> New,
    ) -> Result<(), ReplayError> {
        let unreadable = || ReplayError::Damaged(format!("its `{name}` cannot be read"));
        let Some(track) = self.parts.get_mut(name) else { return Ok(()) };
        let old = Some(std::mem::take(track)).filter(Track::is_whole).ok_or_else(unreadable)?;
        for (number, &[keyframe, _]) in old.changes.iter().enumerate() {
            let part = part(name, old.change(number)).map_err(|_| unreadable())?;
            let values = part.values().map_err(|_| unreadable())?.into_iter();
            let rows = encode(&part.rows, Vec::new());
            track.set(
                keyframe as usize,
                &values.fold(rows, |onto, (_, value)| encode(&convert(value), onto)),
            );
        }
        Ok(())
    }

    /// The name of each part, whether any snapshot has a value of it, and the most bytes that it takes.
    pub fn names(&self) -> impl Iterator<Item = (&str, bool, usize)> {
        self.parts.iter().map(|(name, track)| {
            let values = || (0..track.changes.len()).map(|number| track.change(number));
            // An empty list of rows is the one byte 0.
            let (is_used, most) =
                (values().any(|value| value != [0]), values().map(<[u8]>::len).max());
            (name.as_str(), is_used, most.unwrap_or(0))
        })
    }

    /// Whether each track's changes account for its bytes.
    pub fn is_whole(&self) -> bool {
        self.tracks().all(Track::is_whole)
    }

    pub fn size(&self) -> usize {
        let tracks: usize =
            self.tracks().map(|track| 100 + 6 * track.changes.len() + track.bytes.len()).sum();
        4 * self.ticks.len() + tracks
    }

    pub fn forget_from(&mut self, tick: u32) {
        self.ticks.retain(|&own| own < tick);
        for track in self.parts.values_mut().chain([&mut self.entities]) {
            track.changes.retain(|&[keyframe, _]| (keyframe as usize) < self.ticks.len());
            track.bytes.truncate(track.changes.last().map_or(0, |&[_, end]| end as usize));
        }
    }

    fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.parts.values().chain([&self.entities])
    }
}

fn encode(list: &impl Serialize, mut onto: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(list, &mut onto).expect("plain data always encodes");
    onto
}

fn part(name: &str, value: &[u8]) -> Result<Part, Unreadable> {
    let (rows, bytes) = postcard::take_from_bytes(value)?;
    Ok(Part { name: name.to_owned().into(), rows, bytes: bytes.into() })
}

/// Rising numbers are stored as the steps between them, which repeat. So they can only rise.
mod steps {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(pairs: &[[u32; 2]], to: S) -> Result<S::Ok, S::Error> {
        let mut last = [0; 2];
        to.collect_seq(pairs.iter().map(|&pair| {
            let before = std::mem::replace(&mut last, pair);
            [pair[0] - before[0], pair[1] - before[1]]
        }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<[u32; 2]>, D::Error> {
        let (mut pairs, mut last) = (Vec::<[u32; 2]>::deserialize(from)?, [0_u32; 2]);
        for pair in &mut pairs {
            last = [last[0].saturating_add(pair[0]), last[1].saturating_add(pair[1])];
            *pair = last;
        }
        Ok(pairs)
    }
}
