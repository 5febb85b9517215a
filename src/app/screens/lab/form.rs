//! The two panels that edit the chosen body and the scene, by slider or by typing.

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::{FocusedInput, InputFocus, tab_navigation::TabIndex},
    prelude::*,
    text::{EditableText, TextEdit},
    ui_widgets::{
        Activate, SetSliderValue, Slider, SliderRange, SliderStep, SliderThumb, SliderValue,
        SliderValueChange, TrackClick, ValueChange,
    },
};

use super::{
    LabSystems,
    actions::{Action, Asked, Edit},
    editor::Editor,
    fields::{Field, LONGEST, Span},
    filling, one_line, row, words,
};
use crate::{
    app::screens::widgets::{FitsAFinger, Nav, SLIP, button, has_no_keys_waiting, text_box},
    desktop::{
        Tint,
        theme::{ACCENT, set_text},
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Editor>.or_else(any_match_filter::<Added<Shows>>);
    let take_typed =
        take_typed.run_if(has_no_keys_waiting).after(LabSystems::Read).before(LabSystems::Act);
    app.init_resource::<HasLeftABox>()
        .add_observer(slide)
        .add_observer(note_enter)
        .add_observer(give_up)
        .add_observer(start_afresh)
        .add_systems(
            RunFixedMainLoop,
            (slide_by_pad, take_typed).run_if(any_with_component::<Shows>),
        )
        .add_systems(Update, (show_sliders, show_boxes).run_if(is_stale).in_set(LabSystems::Show));
}

/// On a field's label, its slider and its box.
#[derive(Component, Clone, Copy)]
struct Shows(Field);

#[derive(Component, Default)]
struct Typing {
    /// What the box was filled with. Only something else counts as typed.
    given: String,
    is_entered: bool,
}

pub(super) fn spawn_body_panel(panel: &mut ChildSpawnerCommands, editor: &Editor) {
    use Field::*;
    let edit = |edit, words| (Action::Edit(edit), button(words));
    panel.spawn((
        row(4.0),
        children![
            edit(Edit::Add, "Add a body"),
            edit(Edit::Copy, "Copy"),
            edit(Edit::Remove, "Remove")
        ],
    ));
    let cycle = |step, words| (Action::Cycle(step), button(words));
    panel.spawn((
        row(4.0),
        children![cycle(-1, "‹"), typing_box(Name, filling(1.0, default())), cycle(1, "›")],
    ));
    for field in [
        Mass,
        Velocity(0),
        Velocity(1),
        SharedRestitution,
        Restitution,
        Position(0),
        Position(1),
        Size(0),
        Size(1),
    ] {
        spawn_field(panel, field, editor);
    }
}

pub(super) fn spawn_scene_panel(panel: &mut ChildSpawnerCommands, editor: &Editor) {
    use Field::*;
    let edit = |edit, words| (Action::Edit(edit), button(words));
    panel.spawn((
        row(4.0),
        children![edit(Edit::Walls, "Walls"), edit(Edit::Metres, "In m, kg and J")],
    ));
    for field in [Title, Caption, SharedRestitution, Gravity(0), Gravity(1), Arena(0), Arena(1)] {
        spawn_field(panel, field, editor);
    }
    let help = "The shared e is for every impact between two bodies. If its box is empty, a pair's e is the \
        product of their own. Gravity is gx and gy, with y up.";
    panel.spawn((words(help, Tint::Quiet), Node { flex_shrink: 0.0, ..default() }));
}

fn spawn_field(panel: &mut ChildSpawnerCommands, field: Field, editor: &Editor) {
    panel.spawn(row(6.0)).with_children(|row| {
        let name = one_line("", Tint::Quiet);
        row.spawn((Shows(field), name, Node { width: px(78), flex_shrink: 0.0, ..default() }));
        if field.span(editor).is_some() {
            row.spawn(slider(field));
            row.spawn(typing_box(field, Node { width: px(68), ..default() }));
        } else {
            row.spawn(typing_box(field, filling(1.0, default())));
        }
    });
}

fn typing_box(field: Field, node: Node) -> impl Bundle {
    let text = (Shows(field), Typing::default(), text_box(field.name(), "", LONGEST));
    (node, Tint::Line, children![text])
}

fn slider(field: Field) -> impl Bundle {
    const THUMB: f32 = 10.0;
    let loose = Node { position_type: PositionType::Absolute, ..default() };
    let inset = |height: f32, right: f32| Node {
        left: px(0),
        right: px(right),
        height: px(height),
        ..loose.clone()
    };
    let thumb = Node { width: px(THUMB), height: percent(100), ..loose.clone() };
    (
        Shows(field),
        Slider { track_click: TrackClick::Snap, ..default() },
        (
            Node { flex_grow: 1.0, height: px(22), align_items: AlignItems::Center, ..default() },
            FitsAFinger(0.0),
        ),
        (TabIndex(0), Outline::default(), Name::new(format!("{} slider", field.name()))),
        children![
            (inset(4.0, 0.0), Tint::Line),
            (inset(18.0, THUMB), children![(SliderThumb, thumb, ACCENT)])
        ],
    )
}

/// Esc has just been used to leave a box. Bevy has taken the focus from it by the time that the lab hears of the key.
#[derive(Resource, Default)]
pub(super) struct HasLeftABox(pub bool);

/// Puts back what a box was filled with.
fn give_up(
    key: On<FocusedInput<KeyboardInput>>,
    mut boxes: Query<(&Typing, &mut EditableText)>,
    mut has_left: ResMut<HasLeftABox>,
) {
    if let (KeyCode::Escape, Ok((typing, mut text))) =
        (key.input.key_code, boxes.get_mut(key.focused_entity))
        && key.input.state.is_pressed()
    {
        text.editor_mut().set_text(&typing.given);
        has_left.0 = !key.input.repeat;
    }
}

/// A finger may have come down on it only to scroll the list, so it has to move sideways first.
fn slide(
    change: On<ValueChange<f32>>,
    fields: Query<&Shows>,
    touches: Res<Touches>,
    mut asked: ResMut<Asked>,
) {
    let is_sideways = |moved: Vec2| moved.x.abs() > moved.y.abs().max(SLIP);
    let mut fingers = touches
        .iter()
        .chain(touches.iter_just_released().filter(|finger| finger.distance().length() > SLIP));
    if let Ok(&Shows(field)) = fields.get(change.source)
        && fingers.all(|finger| is_sideways(finger.distance()))
    {
        asked.push(Action::Edit(Edit::Slide(field, change.value)));
    }
}

fn slide_by_pad(mut commands: Commands, mut navs: MessageReader<Nav>, focus: Res<InputFocus>) {
    for &nav in navs.read() {
        if let (Nav::PadSideways(steps), Some(entity)) = (nav, focus.get()) {
            commands.trigger(SetSliderValue {
                entity,
                change: SliderValueChange::RelativeStep(steps as f32),
            });
        }
    }
}

fn note_enter(entered: On<Activate>, mut boxes: Query<&mut Typing>) {
    if let Ok(mut typing) = boxes.get_mut(entered.entity) {
        typing.is_entered = true;
    }
}

/// A click on a number selects it all, unless it is being typed.
fn start_afresh(click: On<PointerClick>, mut boxes: Query<(&Shows, &Typing, &mut EditableText)>) {
    if let Ok((Shows(field), typing, mut text)) = boxes.get_mut(click.entity)
        && !field.is_text()
        && text.value() == &*typing.given
    {
        text.queue_edit(TextEdit::SelectAll);
    }
}

/// What has been typed counts on Enter, on leaving its box, or before anything else that is asked for.
fn take_typed(
    mut boxes: Query<(Entity, &Shows, &EditableText, &mut Typing)>,
    focus: Res<InputFocus>,
    mut asked: ResMut<Asked>,
) {
    for (entity, &Shows(field), text, mut typing) in &mut boxes {
        let is_done = std::mem::take(&mut typing.is_entered)
            || focus.get() != Some(entity)
            || !asked.is_empty();
        if is_done && text.value() != &*typing.given {
            typing.given = text.value().to_string();
            asked.insert(0, Action::Edit(Edit::Type(field, typing.given.clone())));
        }
    }
}

fn show_sliders(
    mut commands: Commands,
    editor: Res<Editor>,
    sliders: Query<(Entity, &Shows), With<Slider>>,
    family: Query<&Children>,
    mut thumbs: Query<&mut Node, With<SliderThumb>>,
) {
    for (entity, &Shows(field)) in &sliders {
        let Some(Span { low, high, step }) = field.span(&editor) else { continue };
        let range = SliderRange::new(low as f32, high as f32);
        let value = range.clamp(field.place(&editor.draft) as f32);
        commands.entity(entity).insert((range, SliderStep(step as f32), SliderValue(value)));
        if let Some(mut thumb) =
            thumbs.iter_many_mut(family.iter_descendants(entity)).matched().fetch_next()
        {
            thumb.left = percent(100.0 * range.thumb_position(value));
        }
    }
}

fn show_boxes(
    (editor, focus): (Res<Editor>, Res<InputFocus>),
    mut labels: Query<(&Shows, &mut Text)>,
    mut boxes: Query<(Entity, &Shows, &mut EditableText, &mut Typing)>,
) {
    for (Shows(field), mut text) in &mut labels {
        set_text(&mut text, field.label(editor.scene()));
    }
    for (entity, Shows(field), mut text, mut typing) in &mut boxes {
        typing.given = field.text(&editor.draft);
        text.editor_mut().set_text(&typing.given);
        // What is typed next replaces this.
        let in_use = focus.get() == Some(entity);
        text.queue_edit(if in_use { TextEdit::SelectAll } else { TextEdit::TextStart(false) });
    }
}
