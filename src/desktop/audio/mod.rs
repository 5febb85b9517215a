//! Playing sounds, within a limit on voices.

mod match_cues;
mod synth;

use std::time::Duration;

use bevy::{
    audio::{AddAudioSource, AudioPlugin, Volume},
    prelude::*,
};

use self::synth::Sound;
pub use self::synth::{Cue, Tune};
use super::{ArenaUse, Preferences, mood::is_arcade};
use crate::{game::Rules, physics::Arena};

pub(super) fn plugin(app: &mut App) {
    // An app may have left Bevy's audio out.
    if app.is_plugin_added::<AudioPlugin>() {
        app.add_audio_source::<Sound>();
    } else {
        app.init_asset::<Sound>();
    }
    app.add_message::<PlayCue>()
        .add_plugins(match_cues::plugin)
        .add_systems(Update, (end_voices, start_voices).chain().after(match_cues::CueSystems));
}

/// Each voice gets this share of the range, so that together they never clip.
const MAX_VOICES: usize = 4;
/// Impacts leave a voice free for points and menus.
const MAX_IMPACT_VOICES: usize = 3;

/// Asks for a sound. The volume, muting and the limit on voices apply, and a match that is only scenery
/// behind the menus is silent.
#[derive(Message, Clone, Copy, Debug)]
pub struct PlayCue {
    /// The sound to play.
    pub cue: Cue,
    /// Where it comes from, across the arena.
    pub x: f32,
}

/// What a ball sounds like on this body, in place of a wall.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct ImpactSound(pub Tune);

/// A sound that is playing.
///
/// It ends by the clock, because with no audio device Bevy never reports that it has.
#[derive(Component, Reflect, Debug)]
#[reflect(Component)]
pub struct Voice {
    ends: Duration,
}

fn start_voices(
    mut commands: Commands,
    mut requests: MessageReader<PlayCue>,
    (preferences, arena, rules): (Res<Preferences>, Res<Arena>, Option<Res<Rules>>),
    (time, arena_use): (Res<Time<Real>>, Res<ArenaUse>),
    voices: Query<(), With<Voice>>,
    mut sounds: ResMut<Assets<Sound>>,
) {
    /// Time for the device to play what it has been given.
    const LATENCY: Duration = Duration::from_millis(100);

    let arcade = is_arcade(rules);
    // Squared, since loudness is heard on a roughly logarithmic scale.
    let volume = Volume::Linear(preferences.volume.powi(2) / MAX_VOICES as f32);
    let mut playing = voices.count();
    for &PlayCue { cue, x } in requests.read() {
        let most = if matches!(cue, Cue::Paddle(_) | Cue::Wall | Cue::Impact(_)) {
            MAX_IMPACT_VOICES
        } else {
            MAX_VOICES
        };
        let is_a_menus = matches!(cue, Cue::MenuMove | Cue::MenuChoose | Cue::Arrival);
        if playing < most
            && preferences.volume > 0.0
            && (is_a_menus || *arena_use != ArenaUse::Backdrop)
        {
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
