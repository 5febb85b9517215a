//! Saying on screen what is wrong with a file or a link.

use std::{collections::BTreeMap, path::Path};

use bevy::prelude::*;

use super::{FINGER, SMALL_TEXT};
use crate::{
    app::screens::states::Menu,
    desktop::{
        IN_A_BROWSER, Tint,
        theme::{WARM, label, set_text},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(Startup, spawn_bar)
        .add_systems(Update, (show_notices, make_room).chain());
}

/// A file's path, to begin a cause with. In a browser there are no files that a player could look at.
pub(crate) fn place_of(path: &Path) -> String {
    if IN_A_BROWSER { "This browser's storage".into() } else { path.display().to_string() }
}

/// A screen whose top is moved down, so that no notice covers any of it.
#[derive(Component)]
pub(crate) struct BelowNotices;

/// How long a notice stays over a match or the lab. Over a menu it stays until it no longer holds, or is clicked.
const SECONDS_IN_PLAY: f32 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "online"), expect(dead_code))]
pub(crate) enum Topic {
    Settings,
    UnknownKey,
    Records,
    SavingReplays,
    OpeningAFile,
    Online,
}

#[derive(Resource, Default)]
pub(crate) struct Notices {
    all: BTreeMap<Topic, String>,
    /// Seconds since the newest.
    age: f32,
    /// By a click, until there is something new to say.
    is_dismissed: bool,
}

impl Notices {
    /// Replaces what is said about a topic.
    pub fn set(&mut self, topic: Topic, words: Option<String>) {
        let old = self.all.remove(&topic);
        if words.is_some() && words != old {
            (self.age, self.is_dismissed) = (0.0, false);
        }
        self.all.extend(words.map(|words| (topic, words)));
    }
}

#[derive(Component)]
struct Bar;

fn spawn_bar(mut commands: Commands) {
    let bar = Node {
        display: Display::None,
        position_type: PositionType::Absolute,
        width: percent(100),
        max_height: percent(40),
        min_height: px(FINGER),
        padding: UiRect::axes(px(12), px(4)),
        align_items: AlignItems::Center,
        column_gap: px(12),
        overflow: Overflow::clip(),
        ..default()
    };
    let words = Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..default() };
    let words = (
        label("", SMALL_TEXT, Tint::Floor),
        TextLayout::linebreak(LineBreak::WordOrCharacter),
        words,
    );
    commands
        .spawn((
            Bar,
            Name::new("Notice"),
            bar,
            WARM,
            GlobalZIndex(4),
            children![words, label("×", 24.0, Tint::Floor)],
        ))
        .insert(Visibility::Hidden)
        .observe(|_: On<PointerClick>, mut notices: ResMut<Notices>| notices.is_dismissed = true);
}

fn show_notices(
    (time, menu): (Res<Time<Real>>, Res<State<Menu>>),
    mut notices: ResMut<Notices>,
    bar: Single<(&mut Node, &mut Visibility, &Children), With<Bar>>,
    mut texts: Query<&mut Text>,
) {
    notices.age += time.delta_secs();
    let (mut node, mut visibility, children) = bar.into_inner();
    let is_in_play = matches!(**menu, Menu::None | Menu::SlowMotion | Menu::Viewer);
    let is_hidden = notices.all.is_empty()
        || notices.is_dismissed
        || (is_in_play && notices.age > SECONDS_IN_PLAY);
    if visibility.set_if_neq(if is_hidden { Visibility::Hidden } else { Visibility::Inherited }) {
        node.display = if is_hidden { Display::None } else { Display::Flex };
    }
    if let Some(mut text) = texts.iter_many_mut(children).matched().fetch_next() {
        set_text(&mut text, notices.all.values().cloned().collect::<Vec<_>>().join("\n"));
    }
}

fn make_room(
    bar: Single<&ComputedNode, With<Bar>>,
    mut screens: Query<&mut Node, With<BelowNotices>>,
) {
    let top = px(bar.size.y * bar.inverse_scale_factor);
    screens.iter_mut().filter(|screen| screen.top != top).for_each(|mut screen| screen.top = top);
}
