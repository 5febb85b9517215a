//! What a row, a button or an answer does.

use std::sync::Arc;

use bevy::{ecs::system::RunSystemOnce, prelude::*, ui_widgets::Activate};

use crate::app::screens::states::Menu;

/// A system to run later. Unlike a cached one, it may be a closure that holds values.
#[derive(Clone)]
pub(crate) struct Callback(Arc<dyn Fn(&mut World) + Send + Sync>);

pub(crate) trait IntoCallback<M>:
    IntoSystem<(), (), M> + Clone + Send + Sync + 'static
{
}

impl<M, S: IntoSystem<(), (), M> + Clone + Send + Sync + 'static> IntoCallback<M> for S {}

impl Callback {
    /// The system is skipped if one of its parameters is missing.
    pub fn new<M: 'static>(system: impl IntoCallback<M>) -> Self {
        Self(Arc::new(move |world| _ = world.run_system_once(system.clone())))
    }

    pub fn observer(self) -> impl Fn(On<Activate>, Commands) {
        move |_, mut commands| commands.queue(self.clone())
    }
}

impl Command for Callback {
    type Out = ();

    fn apply(self, world: &mut World) {
        self.0(world);
    }
}

/// An observer for a widget that runs a system.
pub(crate) fn runs<M: 'static>(system: impl IntoCallback<M>) -> impl Fn(On<Activate>, Commands) {
    Callback::new(system).observer()
}

/// An observer for a row that opens another menu.
pub(crate) fn opens(menu: Menu) -> impl Fn(On<Activate>, ResMut<NextState<Menu>>) {
    move |_, mut next| next.set(menu)
}
