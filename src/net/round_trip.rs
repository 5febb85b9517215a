//! Timing the way to the other game and back, from the stamps on reports.

use std::time::Duration;

/// Times are in milliseconds, and wrap.
#[derive(Default)]
pub(super) struct RoundTrip {
    now: u16,
    /// The other's clock less this one, as its last report arrived.
    skew: Option<u16>,
    /// The stamps of a report that has arrived in this frame, whose time is not known yet.
    arrived: Option<Stamps>,
    pub mean: Option<Duration>,
}

#[derive(serde::Serialize, serde::Deserialize, Clone, Copy, Debug)]
pub(super) struct Stamps {
    /// The sender's clock.
    sent: u16,
    /// The last `sent` that the sender heard, plus the time since.
    echo: Option<u16>,
}

impl RoundTrip {
    pub fn receive(&mut self, stamps: Stamps) {
        self.arrived = Some(stamps);
    }

    pub fn set_time(&mut self, time: Duration) {
        self.now = time.as_millis() as u16;
        let Some(Stamps { sent, echo }) = self.arrived.take() else { return };
        self.skew = Some(sent.wrapping_sub(self.now));
        if let Some(echo) = echo {
            let sample = self.now.wrapping_sub(echo).cast_signed().try_into().unwrap_or(0);
            let sample = Duration::from_millis(sample);
            self.mean = Some(self.mean.map_or(sample, |mean| (mean * 15 + sample) / 16));
        }
    }

    pub fn stamps(&self) -> Stamps {
        Stamps { sent: self.now, echo: self.skew.map(|skew| self.now.wrapping_add(skew)) }
    }
}
