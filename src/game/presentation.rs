//! Drawing and sound that a plugin brings with it, for the apps that have a window.

use bevy::{app::Plugins, prelude::*};

use crate::state::SaveApp;

/// Lets one plugin hold both an idea and its looks, and still work with no window.
pub trait PresentationApp {
    /// Adds plugins only to an app that has `DesktopPlugin`, whether that comes before or after.
    fn add_presentation<M>(
        &mut self,
        plugins: impl Plugins<M> + Send + Sync + 'static,
    ) -> &mut Self;
}

impl PresentationApp for App {
    fn add_presentation<M>(
        &mut self,
        plugins: impl Plugins<M> + Send + Sync + 'static,
    ) -> &mut Self {
        match presentation(self) {
            Presentation::Waiting(list) => list.push(Box::new(|app| _ = app.add_plugins(plugins))),
            #[cfg(feature = "desktop")]
            Presentation::Shown => _ = self.add_plugins(plugins),
        }
        self
    }
}

#[derive(Resource)]
enum Presentation {
    Waiting(Vec<Box<dyn FnOnce(&mut App) + Send + Sync>>),
    #[cfg(feature = "desktop")]
    Shown,
}

fn presentation(app: &mut App) -> &mut Presentation {
    let world = app.leave_unsaved::<Presentation>().world_mut();
    world.get_resource_or_insert_with(|| Presentation::Waiting(Vec::new())).into_inner()
}

/// Adds the plugins that have waited for a window. Any more are added at once.
#[cfg(feature = "desktop")]
pub(crate) fn present(app: &mut App) {
    if let Presentation::Waiting(list) = std::mem::replace(presentation(app), Presentation::Shown) {
        list.into_iter().for_each(|add| add(app));
    }
}
