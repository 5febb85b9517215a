//! A list that scrolls by the wheel, by a finger, and to follow the focus.

use bevy::{
    input_focus::{InputFocus, tab_navigation::TabIndex},
    picking::hover::HoverMap,
    prelude::*,
    ui::{Pressed, UiSystems},
    ui_widgets::ScrollArea,
};

use super::focus::Hint;
use crate::desktop::Tint;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_a_drag)
        .add_systems(PostUpdate, (follow_the_focus, place_thumbs).chain().after(UiSystems::Layout));
}

/// A press that moves further than this many pixels is a drag, and chooses nothing.
pub(crate) const SLIP: f32 = 10.0;

/// What is in a list may be this many pixels taller than the list, only because each row is rounded.
const ROUNDING: f32 = 4.0;

#[derive(Component)]
struct List;

/// Shows how much of this list is in sight, unless all of it is.
#[derive(Component)]
struct Thumb(Entity);

/// Spawns a column, laid out as `list` says, in a frame whose height limits it. Its children must not shrink.
pub(crate) fn scrolling_list(
    commands: &mut Commands,
    parent: Entity,
    frame: Node,
    list: Node,
) -> Entity {
    let column = |node| Node { flex_direction: FlexDirection::Column, min_height: px(0), ..node };
    let list = Node { flex_grow: 1.0, overflow: Overflow::scroll_y(), ..list };
    let frame = commands.spawn((column(frame), ChildOf(parent))).id();
    let list = commands.spawn((List, ScrollArea, column(list), ChildOf(frame))).id();
    let thumb =
        Node { position_type: PositionType::Absolute, right: px(-5), width: px(3), ..default() };
    commands.spawn((Thumb(list), thumb, Tint::Quiet, Pickable::IGNORE, ChildOf(frame)));
    list
}

/// The height of the list and of all that is in it, in UI pixels.
fn heights(list: &ComputedNode) -> [f32; 2] {
    [list.size.y, list.content_size.y.max(list.size.y)]
        .map(|pixels| pixels * list.inverse_scale_factor)
}

/// It looks for the list itself, since a slider or a text box keeps a drag from going up to it.
fn follow_a_drag(
    drag: On<PointerDrag>,
    mut commands: Commands,
    (scale, parents): (Res<UiScale>, Query<&ChildOf>),
    mut lists: Query<(&ComputedNode, &mut ScrollPosition), With<List>>,
    pressed: Query<Entity, With<Pressed>>,
) {
    if drag.entity != drag.original_event_target() {
        return;
    }
    let mut around = lists
        .iter_many_mut([drag.entity].into_iter().chain(parents.iter_ancestors(drag.entity)))
        .matched();
    let Some((list, mut position)) = around.fetch_next() else { return };
    let [shown, whole] = heights(list);
    if whole > shown + ROUNDING && drag.distance.y.abs() > drag.distance.x.abs().max(SLIP) {
        position.y = (position.y - drag.delta.y / scale.0).clamp(0.0, whole - shown);
        pressed.iter().for_each(|button| _ = commands.entity(button).remove::<Pressed>());
    }
}

/// A widget that a pointer has chosen is left where it is, or it would slide out from under the pointer.
fn follow_the_focus(
    (focus, hovered, mut last): (Res<InputFocus>, Res<HoverMap>, Local<Option<Entity>>),
    widgets: Query<(&ComputedNode, &UiGlobalTransform), With<TabIndex>>,
    (parents, rows): (Query<&ChildOf>, Query<(), With<Hint>>),
    mut lists: Query<
        (&ComputedNode, &UiGlobalTransform, &Children, &mut ScrollPosition),
        With<List>,
    >,
) {
    let is_new = std::mem::replace(&mut *last, focus.get()) != focus.get();
    let Some(widget) = focus.get().filter(|_| is_new) else { return };
    let is_inside =
        |&part: &Entity| part == widget || parents.iter_ancestors(part).any(|up| up == widget);
    if hovered.values().flat_map(|under| under.keys()).any(is_inside) {
        return;
    }
    let mut around = lists.iter_many_mut(parents.iter_ancestors(widget)).matched();
    let (Ok((node, place)), Some((list, lists_place, children, mut position))) =
        (widgets.get(widget), around.fetch_next())
    else {
        return;
    };
    let off_centre = (place.translation.y - lists_place.translation.y) * list.inverse_scale_factor;
    let slack = ((list.size.y - node.size.y) * list.inverse_scale_factor / 2.0).max(0.0);
    // A menu's top row brings the heading with it.
    let is_the_top = children.iter().find(|&child| rows.contains(child)) == Some(widget);
    position.y =
        if is_the_top { 0.0 } else { position.y + off_centre - off_centre.clamp(-slack, slack) };
}

fn place_thumbs(
    lists: Query<(&ComputedNode, &ScrollPosition)>,
    mut thumbs: Query<(&Thumb, &mut Node)>,
) {
    for (&Thumb(list), mut node) in &mut thumbs {
        let Ok((list, position)) = lists.get(list) else { continue };
        let [shown, whole] = heights(list);
        let (top, height) = match whole > shown + ROUNDING {
            true => (100.0 * position.y.clamp(0.0, whole - shown) / whole, 100.0 * shown / whole),
            false => (0.0, 0.0),
        };
        let placed = Node { top: percent(top), height: percent(height), ..node.clone() };
        node.set_if_neq(placed);
    }
}
