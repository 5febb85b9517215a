//! The row to come back to, in a menu that leads to others.

use bevy::{platform::collections::HashMap, prelude::*, ui_widgets::Activate};

use crate::app::screens::states::Menu;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastChosen>().add_observer(remember_the_row);
}

#[derive(Resource, Default)]
pub(crate) struct LastChosen(HashMap<Menu, String>);

impl LastChosen {
    /// Its name, for [`Page::start_on`](super::Page::start_on).
    pub fn row_in(&self, menu: Menu) -> Option<&str> {
        self.0.get(&menu).map(String::as_str)
    }
}

fn remember_the_row(
    chosen: On<Activate>,
    (menu, mut last): (Res<State<Menu>>, ResMut<LastChosen>),
    rows: Query<&Name>,
) {
    if let Some(name) = rows.get(chosen.entity).ok().filter(|name| name.as_str() != "Back") {
        last.0.insert(**menu, name.into());
    }
}
