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
    /// A return, and how fast it is from 0 to 1, with which the pitch rises.
    Paddle(f32),
    /// A bounce.
    Wall,
    /// A bounce of your own. Under the rules of 1972 it sounds like a wall.
    Impact(Tune),
    /// A point.
    Point,
    /// The end of a match.
    Win,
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
            (Cue::Paddle(heat), _) => (vec![(440.0 * (1.25 * heat.sqrt()).exp2(), 0.11)], false),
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
            Paddle(0.0),
            Paddle(1.0),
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
            [(Paddle(0.3), 491.0, 0.016), (Wall, 246.0, 0.016), (Point, 246.0, 0.24)]
        {
            let left: Vec<f32> =
                Sound::new(cue, true, 0.0).samples().into_iter().step_by(2).collect();
            let flips = left.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
            assert!((left.len() as f32 / 48_000.0 - seconds).abs() < 1e-4);
            assert_eq!(flips, (2.0 * hertz * seconds) as usize);
        }
    }

    #[test]
    fn a_faster_return_has_a_higher_pitch() {
        let pitches =
            [0.0, 0.1, 0.5, 1.0].map(|heat| Sound::new(Paddle(heat), false, 0.0).notes[0].0);
        assert!(pitches.is_sorted_by(|a, b| a < b) && pitches[3] > 2.0 * pitches[0]);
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
