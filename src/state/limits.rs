//! What a saved type may be in a file. A replay comes from anyone, and all of it goes into the world.

use std::{any::TypeId, ops::RangeInclusive};

use super::{Part, Saved};

/// What is wrong with a part.
pub(crate) enum Breach {
    Unreadable,
    TooFew,
    MoreThan(usize),
    Absurd,
}

pub(super) struct Limit {
    pub of: TypeId,
    pub check: Box<dyn Fn(&Part) -> Result<(), Breach> + Send + Sync>,
}

impl Limit {
    pub fn new<T: Saved>(count: RangeInclusive<usize>, is_sane: fn(&T) -> bool) -> Self {
        let check = move |part: &Part| {
            if part.rows.len() < *count.start() {
                return Err(Breach::TooFew);
            }
            if part.rows.len() > *count.end() {
                return Err(Breach::MoreThan(*count.end()));
            }
            let values = part.values::<T>().or(Err(Breach::Unreadable))?;
            values.iter().all(|(_, value)| is_sane(value)).then_some(()).ok_or(Breach::Absurd)
        };
        Self { of: TypeId::of::<T>(), check: Box::new(check) }
    }
}
