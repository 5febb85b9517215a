//! Saying on screen what is wrong with a file or a link.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Menu;
use crate::desktop::{
    Tint,
    theme::{WARM, label, set_text},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(Startup, spawn_bar)
        .add_systems(Update, show_notices);
}

/// How long a notice stays over a match or the lab. Over a menu it stays until it no longer holds.
const SECONDS_IN_PLAY: f32 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Settings,
    UnknownKey,
    Records,
    SavingReplays,
    OpeningAFile,
    Online,
}

#[derive(Resource, Default)]
pub(super) struct Notices {
    all: BTreeMap<Topic, String>,
    /// Seconds since the newest.
    age: f32,
}

impl Notices {
    /// Replaces what is said about a topic.
    pub fn set(&mut self, topic: Topic, words: Option<String>) {
        let old = self.all.remove(&topic);
        if words.is_some() && words != old {
            self.age = 0.0;
        }
        self.all.extend(words.map(|words| (topic, words)));
    }
}

#[derive(Component)]
struct Bar;

fn spawn_bar(mut commands: Commands) {
    commands.spawn((
        Bar,
        Node {
            position_type: PositionType::Absolute,
            width: percent(100),
            padding: UiRect::axes(px(12), px(4)),
            ..default()
        },
        WARM,
        GlobalZIndex(4),
        Pickable::IGNORE,
        children![label("", 14.0, Tint::Floor)],
    ));
}

fn show_notices(
    (time, menu): (Res<Time<Real>>, Res<State<Menu>>),
    mut notices: ResMut<Notices>,
    bar: Single<(&mut Visibility, &Children), With<Bar>>,
    mut texts: Query<&mut Text>,
) {
    notices.age += time.delta_secs();
    let (mut visibility, children) = bar.into_inner();
    let is_in_play = matches!(**menu, Menu::None | Menu::SlowMotion | Menu::Viewer);
    let hidden = notices.all.is_empty() || (is_in_play && notices.age > SECONDS_IN_PLAY);
    visibility.set_if_neq(if hidden { Visibility::Hidden } else { Visibility::Inherited });
    if let Some(mut text) = texts.iter_many_mut(children).fetch_next() {
        set_text(&mut text, notices.all.values().cloned().collect::<Vec<_>>().join("\n"));
    }
}
