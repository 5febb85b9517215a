//! Which sounds play, and when.

mod synth;

use std::time::Duration;

use bevy::{
    audio::{AddAudioSource, AudioPlugin, Volume},
    prelude::*,
};

pub(crate) use self::synth::Cue;
use self::synth::Sound;
use super::{Backdrop, Shown};
use crate::{
    game::{Bounce, Paddle, Phase, Rally, Rules, Scored, twists::PowerTaken},
    physics::{Arena, Impact},
    storage::Settings,
};

pub(super) fn plugin(app: &mut App) {
    // An app may have left Bevy's audio out.
    if app.is_plugin_added::<AudioPlugin>() {
        app.add_audio_source::<Sound>();
    } else {
        app.init_asset::<Sound>();
    }
    app.add_message::<Play>().add_systems(
        Update,
        (hear_the_match.run_if(resource_exists::<Rules>), end_voices, start_voices).chain(),
    );
}

/// Each voice gets this share of the range, so that together they never clip.
const MOST_VOICES: usize = 4;
/// Impacts leave a voice free for points and menus.
const MOST_IMPACT_VOICES: usize = 3;

/// Asks for a sound from a point across the arena.
#[derive(Message, Clone, Copy)]
pub(crate) struct Play {
    pub cue: Cue,
    pub x: f32,
}

/// A sound that is playing.
///
/// It ends by the clock, because with no audio device Bevy never reports that it has.
#[derive(Component, Reflect, Debug)]
#[reflect(Component)]
pub struct Voice {
    ends: Duration,
}

fn hear_the_match(
    (mut impacts, mut points): (MessageReader<Shown<Impact>>, MessageReader<Shown<Scored>>),
    (phase, backdrop): (Res<Phase>, Option<Res<Backdrop>>),
    balls: Query<&Rally>,
    paddles: Query<(), With<Paddle>>,
    mut powers: MessageReader<Shown<PowerTaken>>,
    mut sounds: MessageWriter<Play>,
) {
    let hits = impacts.read().filter_map(|impact| {
        let (hit, rally) = impact
            .both_ways()
            .into_iter()
            .find_map(|hit| Some((hit, balls.get(hit.entity).ok()?)))?;
        let cue = if paddles.contains(hit.other) { Cue::Paddle(rally.returns) } else { Cue::Wall };
        Some(Play { cue, x: hit.point.x })
    });
    let win =
        (!points.is_empty() && *phase != Phase::Playing).then_some(Play { cue: Cue::Win, x: 0.0 });
    let goals = points.read().map(|point| Play { cue: Cue::Point, x: point.position.x });
    let powers = powers.read().map(|_| Play { cue: Cue::PowerUp, x: 0.0 });
    sounds.write_batch(hits.chain(goals).chain(powers).chain(win).filter(|_| backdrop.is_none()));
}

fn start_voices(
    mut commands: Commands,
    mut requests: MessageReader<Play>,
    (settings, arena, rules): (Res<Settings>, Res<Arena>, Option<Res<Rules>>),
    time: Res<Time<Real>>,
    voices: Query<(), With<Voice>>,
    mut sounds: ResMut<Assets<Sound>>,
) {
    /// Time for the device to play what it has been given.
    const LATENCY: Duration = Duration::from_millis(100);

    let arcade = rules.is_some_and(|rules| matches!(rules.bounce, Bounce::Zones { .. }));
    // Squared, since loudness is heard on a roughly logarithmic scale.
    let volume = Volume::Linear(settings.volume.fraction().powi(2) / MOST_VOICES as f32);
    let mut playing = voices.count();
    for &Play { cue, x } in requests.read() {
        let most = if matches!(cue, Cue::Paddle(_) | Cue::Wall) {
            MOST_IMPACT_VOICES
        } else {
            MOST_VOICES
        };
        if playing < most && !settings.muted {
            playing += 1;
            let sound = Sound::new(cue, arcade, x / arena.half().x);
            commands.spawn((
                Voice { ends: time.elapsed() + sound.duration() + LATENCY },
                AudioPlayer(sounds.add(sound)),
                PlaybackSettings::ONCE.with_volume(volume),
            ));
        }
    }
}

fn end_voices(mut commands: Commands, time: Res<Time<Real>>, voices: Query<(Entity, &Voice)>) {
    for (entity, _) in voices.iter().filter(|(_, voice)| voice.ends <= time.elapsed()) {
        commands.entity(entity).despawn();
    }
}
