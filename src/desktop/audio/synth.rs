//! The game's sounds, made from sine and square waves as they are needed.

use std::{
    f32::consts::{FRAC_PI_4, TAU},
    time::Duration,
};

use bevy::{
    audio::{ChannelCount, Decodable, SampleRate, Source},
    prelude::*,
};

const RATE: SampleRate = SampleRate::new(48_000).unwrap();
const STEREO: ChannelCount = ChannelCount::new(2).unwrap();

/// Seconds over which a note fades in and out. Without this it would click.
const RAMP: f32 = 0.002;

/// Samples of silence before each sound. The mixer takes this many as mono before it looks at the
/// sound's format, which would play its start an octave low and in the middle.
const LEAD_IN: usize = 512;

/// Something to be heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// One number of a countdown.
    Count,
    /// A serve.
    Serve,
    /// A return, and how many came before it in the rally. Each is the next note of a scale.
    Paddle(u32),
    /// A bounce.
    Wall,
    /// A bounce of your own. Under the rules of 1972 it sounds like a wall.
    Impact(Tune),
    /// A point.
    Point,
    /// The next point could win the match.
    MatchPoint,
    /// The end of a match.
    Win,
    /// The end of a match that all who are here have lost.
    Defeat,
    /// A new best.
    Record,
    /// Anything else of your own in a match. Impacts leave a voice free for it.
    News(Tune),
    /// A step through a menu.
    MenuMove,
    /// A choice in a menu.
    MenuChoose,
    /// Someone has come into the lobby.
    Arrival,
}

/// A sound of your own.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(opaque)]
pub struct Tune {
    /// The hertz and the seconds of each note, in turn.
    pub notes: &'static [(f32, f32)],
    /// Whether it is a buzzing square wave, and not a ringing sine.
    pub is_square: bool,
}

impl Tune {
    /// Two rising notes, for good news.
    pub const CHIME: Self = Self { notes: &[(659.0, 0.06), (988.0, 0.16)], is_square: false };
}

/// The hertz of a silence.
const REST: f32 = 0.0;

/// The hertz of A major, upwards from the A above middle C. Past two octaves it repeats the second.
fn scale(step: u32) -> f32 {
    const SEMITONES: [f32; 7] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0];
    440.0 * ((step / 7).min(1) as f32 + SEMITONES[step as usize % 7] / 12.0).exp2()
}

/// Notes played one after another, from one direction.
#[derive(Asset, TypePath, Clone, Debug)]
pub(super) struct Sound {
    /// Hertz and seconds.
    notes: Vec<(f32, f32)>,
    square: bool,
    /// From -1, the left, to 1.
    pan: f32,
}

impl Sound {
    /// `arcade` gives the square waves of the 1972 machine, for the three sounds that it had.
    pub fn new(cue: Cue, arcade: bool, pan: f32) -> Self {
        let (notes, square) = match (cue, arcade) {
            (Cue::Paddle(_), true) => (vec![(491.0, 0.016)], true),
            (Cue::Wall | Cue::Impact(_), true) => (vec![(246.0, 0.016)], true),
            (Cue::Point, true) => (vec![(246.0, 0.240)], true),
            (Cue::Paddle(step), _) => (vec![(scale(step), 0.11)], false),
            (Cue::Count, _) => (vec![(523.0, 0.07)], true),
            (Cue::Serve, _) => (vec![(1047.0, 0.09)], arcade),
            // It waits for the point's own sound to end.
            (Cue::MatchPoint, _) => {
                (vec![(REST, 0.42), (698.0, 0.1), (740.0, 0.1), (698.0, 0.1), (740.0, 0.16)], false)
            }
            (Cue::Defeat, _) => {
                (vec![(REST, 0.3), (311.0, 0.2), (277.0, 0.2), (247.0, 0.2), (185.0, 0.6)], false)
            }
            (Cue::Record, _) => {
                (vec![(1319.0, 0.07), (1568.0, 0.07), (2093.0, 0.07), (2637.0, 0.4)], false)
            }
            (Cue::Impact(tune) | Cue::News(tune), _) => (tune.notes.into(), tune.is_square),
            (Cue::Wall, _) => (vec![(294.0, 0.07)], false),
            (Cue::Point, _) => (vec![(330.0, 0.09), (220.0, 0.30)], false),
            (Cue::Win, _) => {
                (vec![(440.0, 0.11), (554.0, 0.11), (659.0, 0.11), (880.0, 0.45)], false)
            }
            (Cue::Arrival, _) => (Tune::CHIME.notes.into(), false),
            (Cue::MenuMove, _) => (vec![(587.0, 0.035)], false),
            (Cue::MenuChoose, _) => (vec![(587.0, 0.05), (880.0, 0.09)], false),
        };
        Self { notes, square, pan: pan.clamp(-1.0, 1.0) }
    }

    pub fn duration(&self) -> Duration {
        Duration::from_secs_f32(self.notes.iter().map(|note| note.1).sum())
    }

    /// Left and right in turn, from -1 to 1.
    fn samples(&self) -> Vec<f32> {
        // Equal power, and never wholly in one ear.
        let (right, left) = (FRAC_PI_4 * (1.0 + 0.7 * self.pan)).sin_cos();
        let rate = RATE.get() as f32;
        let mono = self.notes.iter().flat_map(|&(hertz, seconds)| {
            (0..=(seconds * rate) as u32).map(move |index| {
                let time = index as f32 / rate;
                let ramp = (time.min(seconds - time) / RAMP).clamp(0.0, 1.0);
                let phase = TAU * hertz * time;
                if self.square {
                    0.5 * ramp * phase.sin().signum()
                } else {
                    ramp * (1.0 - time / seconds).powi(2)
                        * (phase.sin() + 0.2 * (3.0 * phase).sin())
                }
            })
        });
        mono.flat_map(|sample| [sample * left, sample * right]).collect()
    }
}

impl Decodable for Sound {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        Samples([vec![0.0; LEAD_IN], self.samples()].concat().into_iter())
    }
}

pub(super) struct Samples(std::vec::IntoIter<f32>);

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::{Cue::*, *};

    #[test]
    fn every_sound_starts_and_ends_at_rest_and_stays_in_range() {
        for cue in [
            Count,
            Serve,
            Paddle(0),
            Paddle(13),
            MatchPoint,
            Defeat,
            Record,
            Wall,
            Impact(Tune { notes: &[(196.0, 0.02), (147.0, 0.04)], is_square: true }),
            Point,
            Win,
            Arrival,
            MenuMove,
            MenuChoose,
        ] {
            for arcade in [false, true] {
                let samples = Sound::new(cue, arcade, 1.0).samples();
                let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
                assert!((0.3..=1.0).contains(&peak), "{cue:?} peaks at {peak}");
                assert!(samples[1] == 0.0 && samples[samples.len() - 1].abs() < 0.01, "{cue:?}");
            }
        }
    }

    #[test]
    fn the_1972_sounds_have_the_machines_pitch_and_length() {
        for (cue, hertz, seconds) in
            [(Paddle(3), 491.0, 0.016), (Wall, 246.0, 0.016), (Point, 246.0, 0.24)]
        {
            let left: Vec<f32> =
                Sound::new(cue, true, 0.0).samples().into_iter().step_by(2).collect();
            let flips = left.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
            assert!((left.len() as f32 / 48_000.0 - seconds).abs() < 1e-4);
            assert_eq!(flips, (2.0 * hertz * seconds) as usize);
        }
    }

    #[test]
    fn a_rallys_returns_climb_a_major_scale() {
        let pitches = [0, 1, 2, 4, 7, 13, 14].map(|step| scale(step).round());
        assert_eq!(pitches, [440.0, 494.0, 554.0, 659.0, 880.0, 1661.0, 880.0]);
    }

    #[test]
    fn a_sound_on_the_left_is_louder_in_the_left_channel() {
        let samples = Sound::new(Wall, false, -1.0).samples();
        let loudness = |channel| {
            samples.iter().skip(channel).step_by(2).map(|sample| sample.abs()).sum::<f32>()
        };
        assert!(loudness(0) > 3.0 * loudness(1));
    }
}
