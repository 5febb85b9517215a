//! A menu's frame: a list that scrolls, beside the preview or over a match.

use bevy::{
    input_focus::{AutoFocus, tab_navigation::TabGroup},
    prelude::*,
};

use super::{
    callback::{Callback, IntoCallback, runs},
    focus::Nav,
    notices::BelowNotices,
    row::{HintText, Row},
    scroll::scrolling_list,
};
use crate::{
    app::screens::states::{Menu, Mode},
    controls::MatchPlan,
    desktop::{
        IN_A_BROWSER, Tint,
        theme::label,
        view::{ArenaFrame, View},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (go_back, arrange));
}

/// Of the list.
const WIDTH: f32 = 410.0;

/// Spawns one menu, from the top down.
pub(crate) struct Page<'w, 's> {
    pub commands: Commands<'w, 's>,
    /// It covers the window.
    pub root: Entity,
    pub(super) list: Entity,
    has_rows: bool,
    first_choice: Option<String>,
}

/// What Esc and a gamepad's right face button do, while this entity is the one in front.
#[derive(Component)]
pub(crate) struct OnBack(pub Callback);

/// The match to show beside the menu: a row's while it has the focus, and otherwise its page's.
/// `None` leaves whatever is there.
#[derive(Component, Clone, PartialEq)]
pub(crate) struct Preview(pub Option<MatchPlan>);

/// The systems that change a [`Preview`], in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PreviewSystems;

#[derive(Component, Clone, Copy)]
enum Pane {
    Root,
    List,
    ListFrame,
    HintUnderTheList,
    Preview,
    Arena,
}

impl<'w, 's> Page<'w, 's> {
    pub fn new(mut commands: Commands<'w, 's>, menu: Menu) -> Self {
        let column = Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            min_width: px(0),
            min_height: px(0),
            ..default()
        };
        let whole = Node {
            position_type: PositionType::Absolute,
            width: percent(100),
            top: px(0),
            bottom: px(0),
            column_gap: px(24),
            overflow: Overflow::clip(),
            ..column.clone()
        };
        let root = commands
            .spawn((Pane::Root, whole, Tint::Clear, GlobalZIndex(2), BelowNotices))
            .insert((TabGroup::modal(), Preview(Some(default())), DespawnOnExit(menu)))
            .id();

        let pane = Node { max_width: percent(100), max_height: percent(100), ..column.clone() };
        let pane = commands.spawn((Pane::List, pane, Tint::Clear, ChildOf(root))).id();
        let frame = commands.spawn((Pane::ListFrame, column.clone(), ChildOf(pane))).id();
        let filling = Node { width: percent(100), ..default() };
        let centred = Node { align_items: AlignItems::Center, ..default() };
        let list = scrolling_list(&mut commands, frame, filling, centred);
        commands.spawn((Pane::HintUnderTheList, hint(42.0), ChildOf(pane)));

        let frame = Node { width: percent(100), aspect_ratio: Some(4.0 / 3.0), ..default() };
        let frame = Node { min_height: px(0), ..frame };
        commands.spawn((
            Pane::Preview,
            // Where room is short, this gives way before the list does.
            Node { flex_shrink: 1000.0, min_height: px(220), padding: px(30).top(), ..column },
            ChildOf(root),
            children![(Pane::Arena, frame, Pickable::IGNORE), hint(66.0)],
        ));
        Self { commands, root, list, has_rows: false, first_choice: None }
    }

    /// The row of this name has the focus at first, in place of the top one.
    pub fn start_on(&mut self, name: Option<&str>) {
        self.first_choice = name.map(String::from);
    }

    /// Adds anything to the list.
    pub fn add(&mut self, bundle: impl Bundle) -> EntityCommands<'_> {
        self.commands.spawn((bundle, ChildOf(self.list)))
    }

    /// Adds a row. Observe `Activate` on it.
    pub fn row(&mut self, row: impl Into<Row>) -> EntityCommands<'_> {
        let row = row.into();
        let has_focus = self.takes_focus(&row.name);
        let mut entity = self.add(());
        row.build(&mut entity);
        entity.insert_if(AutoFocus, || has_focus);
        entity
    }

    /// Whether a new row should have the focus, unless a later one asks for it.
    pub fn takes_focus(&mut self, name: &str) -> bool {
        !std::mem::replace(&mut self.has_rows, true) || self.first_choice.as_deref() == Some(name)
    }

    /// Adds a row that does the same as Esc.
    pub fn back_row<M: 'static>(&mut self, words: &str, back: impl IntoCallback<M>) {
        self.on_back(back.clone());
        self.row(words).observe(runs(back));
    }

    /// Adds the usual such row.
    pub fn back_to(&mut self, menu: Menu) {
        self.back_row("Back", move |mut next: ResMut<NextState<Menu>>| next.set(menu));
    }

    pub fn on_back<M: 'static>(&mut self, back: impl IntoCallback<M>) {
        self.commands.entity(self.root).insert(OnBack(Callback::new(back)));
    }

    /// A web page cannot close itself, and has no such row.
    pub fn quit_row<M: 'static>(&mut self, quit: impl IntoCallback<M>) {
        if !IN_A_BROWSER {
            self.row("Quit").observe(runs(quit));
        }
    }

    pub fn preview(&mut self, plan: Option<MatchPlan>) {
        self.commands.entity(self.root).insert(Preview(plan));
    }
}

/// The least height is not the text's own, since Bevy would take that for its whole height.
fn hint(height: f32) -> impl Bundle {
    let node = Node {
        width: percent(100),
        max_width: px(WIDTH + 150.0),
        min_height: px(height),
        margin: px(8).top(),
        flex_shrink: 0.0,
        flex_direction: FlexDirection::Column,
        ..default()
    };
    let text = (HintText, label("", 16.0, Tint::Quiet), TextLayout::justify(Justify::Center));
    (node, Pickable::IGNORE, children![text])
}

fn go_back(
    mut commands: Commands,
    mut navs: MessageReader<Nav>,
    screens: Query<(&OnBack, Has<Pane>)>,
) {
    if navs.read().filter(|nav| matches!(nav, Nav::Escape | Nav::Back)).count() > 0
        && let Some((OnBack(back), _)) = screens.iter().max_by_key(|(_, is_a_page)| *is_a_page)
    {
        commands.queue(back.clone());
    }
}

/// The preview is beside the list in a wide window and under it in a tall one. A small one has none.
fn arrange(
    mut commands: Commands,
    (view, mode): (Res<View>, Res<State<Mode>>),
    mut panes: Query<(Entity, &Pane, &mut Node, Option<&mut Tint>, Has<ArenaFrame>)>,
) {
    let is_over_a_match = *mode != Mode::Menus;
    let has_room = if view.is_tall { view.ui_size.y >= 900.0 } else { view.ui_size.x >= 740.0 };
    let has_preview = has_room && !is_over_a_match;
    let is_stacked = has_preview && view.is_tall;
    let shown_if = |is_shown| if is_shown { Display::Flex } else { Display::None };

    for (entity, pane, mut node, tint, is_the_frame) in &mut panes {
        let (mut new, mut backing) = (node.clone(), None);
        match pane {
            Pane::Root => {
                new.flex_direction =
                    if is_stacked { FlexDirection::Column } else { FlexDirection::Row };
                new.padding = px(if has_preview { 22 } else { 0 }).horizontal();
                backing = Some(match (is_over_a_match, has_preview) {
                    (true, _) => Tint::Haze,
                    (_, true) => Tint::Clear,
                    _ => Tint::Surround,
                });
            }
            // A `max_width` would not do: heights are measured without it, before text wraps.
            Pane::List => {
                new.width = px(if has_preview { WIDTH } else { view.ui_size.x.min(WIDTH + 90.0) });
                new.height = if has_preview { Val::Auto } else { percent(100) };
                new.padding = UiRect::axes(px(if has_preview { 0 } else { 6 }), px(4));
                backing = Some(if is_over_a_match { Tint::Surround } else { Tint::Clear });
            }
            Pane::ListFrame if !has_preview => new.width = px(WIDTH.min(view.ui_size.x - 12.0)),
            Pane::ListFrame => new.width = percent(100),
            Pane::HintUnderTheList => {
                new.display = shown_if(!has_preview);
                new.min_height = px(if view.is_short() { 21 } else { 42 });
            }
            Pane::Arena if is_the_frame == has_preview => {}
            Pane::Arena if has_preview => _ = commands.entity(entity).insert(ArenaFrame),
            Pane::Arena => _ = commands.entity(entity).remove::<ArenaFrame>(),
            Pane::Preview => {
                new.display = shown_if(has_preview);
                new.width = px(if is_stacked { WIDTH } else { 560.0 });
            }
        }
        node.set_if_neq(new);
        if let (Some(mut tint), Some(backing)) = (tint, backing) {
            tint.set_if_neq(backing);
        }
    }
}
