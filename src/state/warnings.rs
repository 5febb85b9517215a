//! Telling a programmer about a mistake that would otherwise only look like nothing happening.

use std::io::Write;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Warnings>().register_type::<Warnings>();
}

/// The mistakes that have been noticed. The first of each kind is printed and kept here.
#[derive(Resource, Reflect, Debug, Default)]
#[reflect(Resource)]
pub struct Warnings(Vec<(&'static str, String)>);

impl Warnings {
    /// What has been printed, in order.
    pub fn given(&self) -> Vec<&str> {
        self.0.iter().map(|(_, text)| text.as_str()).collect()
    }

    pub(crate) fn once(&mut self, subject: impl std::fmt::Display, mistake: &'static str) {
        if self.0.iter().all(|&(known, _)| known != mistake) {
            let text = format!("{subject} {mistake}");
            // Not `warn!`: a minimal app has no logger, and that is where these are needed most.
            _ = writeln!(std::io::stderr(), "pong: warning: {text}");
            self.0.push((mistake, text));
        }
    }
}
