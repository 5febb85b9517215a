//! The bar that is dragged through time, in a replay and in the lab.

use std::ops::RangeInclusive;

use bevy::{prelude::*, ui::UiSystems, window::PrimaryWindow};

use crate::desktop::{Tint, view::node_rect};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(scrub::<Press>)
        .add_observer(scrub::<Drag>)
        .add_systems(PostUpdate, place_playhead.before(UiSystems::Prepare));
}

/// Whoever spawns it keeps this up to date.
#[derive(Component, Clone, PartialEq)]
pub(crate) struct Timeline {
    pub ticks: RangeInclusive<u64>,
    pub now: u64,
}

impl Timeline {
    /// How far along it a tick is, from 0 to 1.
    pub fn share(&self, tick: u64) -> f32 {
        tick.saturating_sub(*self.ticks.start()) as f32 / self.length()
    }

    fn length(&self) -> f32 {
        (self.ticks.end() - self.ticks.start()).max(1) as f32
    }
}

/// The pointer has asked for a tick.
#[derive(EntityEvent)]
pub(crate) struct Scrubbed {
    entity: Entity,
    pub tick: u64,
}

#[derive(Component)]
struct Playhead;

/// `marks` are ticks to point out.
pub(crate) fn timeline(ticks: RangeInclusive<u64>, marks: Vec<(u64, Tint)>) -> impl Bundle {
    let line = Timeline { now: *ticks.start(), ticks };
    let marks: Vec<_> = marks
        .into_iter()
        .map(|(tick, tint)| mark(line.share(tick), vec2(3.0, 15.0), tint))
        .collect();
    let bar =
        (Node { width: percent(100), height: px(5), ..default() }, Tint::Line, Pickable::IGNORE);
    (
        line,
        Node { flex_grow: 1.0, height: px(26), align_items: AlignItems::Center, ..default() },
        Children::spawn((
            Spawn(bar),
            marks,
            Spawn((Playhead, mark(0.0, vec2(6.0, 24.0), Tint::Ink))),
        )),
    )
}

fn mark(share: f32, size: Vec2, tint: Tint) -> (Node, Tint, Pickable) {
    let node = Node {
        position_type: PositionType::Absolute,
        left: percent(100.0 * share),
        width: px(size.x),
        height: px(size.y),
        margin: px(-size.x / 2.0).left(),
        ..default()
    };
    (node, tint, Pickable::IGNORE)
}

fn scrub<E: std::fmt::Debug + Clone + Reflect>(
    pointer: On<Pointer<E>>,
    mut commands: Commands,
    timelines: Query<(&Timeline, &ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    if let Ok((timeline, node, transform)) = timelines.get(pointer.entity) {
        let bounds = node_rect(node, transform, &window);
        let share = (pointer.pointer_location.position.x - bounds.min.x) / bounds.width();
        let tick =
            timeline.ticks.start() + (share.clamp(0.0, 1.0) * timeline.length()).round() as u64;
        commands.trigger(Scrubbed { entity: pointer.entity, tick });
    }
}

fn place_playhead(
    timeline: Single<&Timeline, Changed<Timeline>>,
    mut playhead: Single<&mut Node, With<Playhead>>,
) {
    playhead.left = percent(100.0 * timeline.share(timeline.now));
}
