//! A value for each recent tick.

/// Several times as many ticks as two honest games are ever apart.
const LENGTH: u32 = 512;

/// Ticks count from 1.
pub(super) struct RingBuffer<T> {
    end: u32,
    ring: [T; LENGTH as usize],
}

impl<T: Copy + Default> Default for RingBuffer<T> {
    fn default() -> Self {
        Self { end: 0, ring: [T::default(); LENGTH as usize] }
    }
}

impl<T: Copy> RingBuffer<T> {
    /// One that has only this tick's value, which stands for those before it too.
    pub fn starting_at(end: u32, value: T) -> Self {
        Self { end, ring: [value; LENGTH as usize] }
    }

    /// The last tick that has a value.
    pub fn end(&self) -> u32 {
        self.end
    }

    /// That tick's value, or the default before the first.
    pub fn last(&self) -> T {
        self.ring[(self.end % LENGTH) as usize]
    }

    pub fn get(&self, tick: u32) -> Option<T> {
        (self.end.checked_sub(tick)? < LENGTH).then(|| self.ring[(tick % LENGTH) as usize])
    }

    pub fn push(&mut self, value: T) {
        self.end += 1;
        self.ring[(self.end % LENGTH) as usize] = value;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_has_its_recent_ticks_and_no_others() {
        let mut ring_buffer = RingBuffer::default();
        (1..=1000).for_each(|tick| ring_buffer.push(tick));
        let found = [488, 489, 1000, 1001].map(|tick| ring_buffer.get(tick));
        assert_eq!(found, [None, Some(489), Some(1000), None]);
    }
}
