//! What is printed in the terminal.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::log::{
    DEFAULT_FILTER, Level, LogPlugin,
    tracing::{Event, Subscriber},
    tracing_subscriber::{Layer, layer::Context},
};

pub(super) fn warnings_only() -> LogPlugin {
    LogPlugin {
        level: Level::WARN,
        // With no desktop portal, `rfd` reports an error and then opens its dialog another way.
        filter: format!("{DEFAULT_FILTER},rfd=off"),
        custom_layer: |_| Some(Box::new(AudioErrorOnce::default())),
        ..Default::default()
    }
}

/// When an ALSA device goes away, its stream reports the same error again as fast as it can.
#[derive(Default)]
struct AudioErrorOnce(AtomicBool);

impl<S: Subscriber> Layer<S> for AudioErrorOnce {
    fn event_enabled(&self, event: &Event, _: Context<S>) -> bool {
        let about = event.metadata();
        let is_audio_error = about.target() == "rodio::stream" && *about.level() == Level::ERROR;
        !is_audio_error || !self.0.swap(true, Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use bevy::log::{
        error, tracing,
        tracing_subscriber::{fmt, layer::SubscriberExt, registry},
    };

    use super::*;

    #[test]
    fn a_lost_audio_device_gets_one_line_and_other_errors_are_all_printed() {
        let out = tempfile::NamedTempFile::new().unwrap();
        let printer = fmt::layer().with_writer(out.reopen().unwrap());
        tracing::subscriber::with_default(
            registry().with(AudioErrorOnce::default()).with(printer),
            || {
                for _ in 0..5 {
                    error!(target: "rodio::stream", "unplugged");
                    error!("something else");
                }
            },
        );
        let printed = std::fs::read_to_string(out).unwrap();
        assert_eq!(["unplugged", "else"].map(|word| printed.matches(word).count()), [1, 5]);
    }
}
