//! The bar that is dragged through time, in a replay and in the lab.

use std::ops::RangeInclusive;

use bevy::{prelude::*, window::PrimaryWindow};

use super::{SMALL_TEXT, button::FitsAFinger, transport::Transport};
use crate::desktop::{
    Tint,
    clock::ClockSpeed,
    theme::{PaintSystems, label, set_text},
    view::node_rect,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(scrub::<PointerPress>)
        .add_observer(scrub::<PointerDrag>)
        .add_systems(PostUpdate, (place_playhead, place_marks).before(PaintSystems));
}

/// Whoever spawns it keeps this up to date.
#[derive(Component, Clone, PartialEq)]
pub(crate) struct Timeline {
    pub ticks: RangeInclusive<u64>,
    pub now: u64,
    /// The present time, to write beside it.
    pub words: String,
    /// Ticks to point out.
    pub marks: Vec<(u64, Tint)>,
}

impl Timeline {
    /// More than this many marks would be one smear.
    pub const MAX_MARKS: usize = 400;

    /// How far along it a tick is, from 0 to 1.
    fn share(&self, tick: u64) -> f32 {
        tick.saturating_sub(*self.ticks.start()) as f32 / self.length()
    }

    fn length(&self) -> f32 {
        (self.ticks.end() - self.ticks.start()).max(1) as f32
    }
}

#[derive(Component)]
struct Playhead;

#[derive(Component)]
struct Readout;

/// The parent of the marks, and how far along each is.
#[derive(Component, Default, PartialEq)]
struct Marks(Vec<(f32, Tint)>);

/// The bar, and then the speed and the time in this many pixels.
pub(crate) fn timeline(readout_width: f32) -> impl Bundle {
    let centred = Node { flex_grow: 1.0, align_items: AlignItems::Center, ..default() };
    let line = Node { height: px(5), ..centred.clone() };
    let readout =
        Node { min_width: px(readout_width), justify_content: JustifyContent::End, ..default() };
    let bar = (
        Timeline { ticks: 0..=1, now: 0, words: String::new(), marks: Vec::new() },
        (Name::new("Timeline"), FitsAFinger(0.0), Node { height: px(26), ..centred.clone() }),
        children![
            (Marks::default(), line, Tint::Line, Pickable::IGNORE),
            (Playhead, mark(0.0, vec2(6.0, 24.0), Tint::Ink))
        ],
    );
    let words = (Readout, label("", SMALL_TEXT, Tint::Ink), TextLayout::no_wrap());
    (
        Node { column_gap: px(8), margin: px(4).left(), ..centred },
        children![bar, (readout, children![words])],
    )
}

fn mark(share: f32, size: Vec2, tint: Tint) -> (Node, Tint) {
    let node = Node {
        position_type: PositionType::Absolute,
        left: percent(100.0 * share),
        width: px(size.x),
        height: px(size.y),
        margin: px(-size.x / 2.0).left(),
        ..default()
    };
    (node, tint)
}

fn scrub<E: PointerEvent>(
    pointer: On<E>,
    timelines: Query<(&Timeline, &ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut requests: MessageWriter<Transport>,
) {
    if let Ok((timeline, node, transform)) = timelines.get(pointer.event_target()) {
        let bounds = node_rect(node, transform, &window);
        let share = (pointer.pointer().position.x - bounds.min.x) / bounds.width();
        let along = (share.clamp(0.0, 1.0) * timeline.length()).round() as u64;
        requests.write(Transport::GoTo(timeline.ticks.start() + along));
    }
}

fn place_playhead(
    (timeline, speed): (Single<&Timeline>, Single<&ClockSpeed>),
    playhead: Single<&mut Node, With<Playhead>>,
    mut readout: Single<&mut Text, With<Readout>>,
) {
    let left = percent(100.0 * timeline.share(timeline.now));
    playhead.into_inner().map_unchanged(|node| &mut node.left).set_if_neq(left);
    let speed = if speed.0 < 1.0 { format!("1/{}", speed.0.recip()) } else { speed.0.to_string() };
    set_text(&mut readout, format!("{speed}×   {}", timeline.words));
}

fn place_marks(
    mut commands: Commands,
    timeline: Single<&Timeline, Changed<Timeline>>,
    shown: Single<(Entity, &mut Marks)>,
) {
    let (parent, mut shown) = shown.into_inner();
    let wanted = timeline.marks.iter().map(|&(tick, tint)| (timeline.share(tick), tint));
    if shown.set_if_neq(Marks(wanted.collect())) {
        commands.entity(parent).despawn_children();
        for &(share, tint) in &shown.0 {
            commands.spawn((mark(share, vec2(2.0, 15.0), tint), Pickable::IGNORE, ChildOf(parent)));
        }
    }
}
