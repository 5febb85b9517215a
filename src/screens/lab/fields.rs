//! Setting a body's numbers, by slider or by typing.

use bevy::{
    input::keyboard::KeyboardInput,
    input_focus::{FocusLost, FocusedInput, InputFocus, tab_navigation::TabIndex},
    prelude::*,
    text::{EditableText, TextEdit},
    ui_widgets::{
        SetSliderValue, Slider, SliderRange, SliderStep, SliderThumb, SliderValue,
        SliderValueChange, TrackClick, ValueChange,
    },
};

use super::{Bench, LabSystems, reset};
use crate::{
    desktop::{
        Tint,
        theme::{ACCENT, label},
    },
    scene::{Scene, SceneBody},
    screens::{navigation::Nav, widgets::text_box},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(slide)
        .add_observer(|key: On<FocusedInput<KeyboardInput>>, mut commands: Commands| {
            if key.input.state.is_pressed()
                && matches!(key.input.key_code, KeyCode::Enter | KeyCode::NumpadEnter)
            {
                commands.run_system_cached_with(take_typed, key.focused_entity);
            }
        })
        .add_observer(|lost: On<FocusLost>, mut commands: Commands| {
            commands.run_system_cached_with(take_typed, lost.entity)
        })
        .add_systems(
            Update,
            (
                slide_by_pad,
                show_values
                    .run_if(resource_changed::<Bench>.or_else(any_match_filter::<Added<Field>>)),
            )
                .in_set(LabSystems),
        );
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(super) enum Field {
    Mass,
    Restitution,
    SpeedX,
    SpeedY,
    X,
    Y,
}

/// What a number box last showed, and for which body. Only something else counts as typed.
#[derive(Component, Default)]
struct Shown(String, usize);

impl Field {
    pub const ALL: [Self; 6] =
        [Self::Mass, Self::Restitution, Self::SpeedX, Self::SpeedY, Self::X, Self::Y];

    fn name(self) -> &'static str {
        ["mass", "e", "vx", "vy", "x", "y"][self as usize]
    }

    fn of(self, body: &mut SceneBody) -> &mut f64 {
        match self {
            Self::Mass => &mut body.mass,
            Self::Restitution => &mut body.restitution,
            Self::SpeedX => &mut body.velocity.x,
            Self::SpeedY => &mut body.velocity.y,
            Self::X => &mut body.position.x,
            Self::Y => &mut body.position.y,
        }
    }

    /// The ends of the slider, and its step. The one for mass is in powers of ten.
    fn scale(self, scene: &Scene, body: &SceneBody) -> [f64; 3] {
        let room = ((scene.arena - body.size) / 2.0).floor();
        match self {
            Self::Mass => [-1.0, 4.0, 0.1],
            Self::Restitution => [0.0, 2.0, 0.05],
            Self::SpeedX | Self::SpeedY => [-500.0, 500.0, 10.0],
            Self::X => [-room.x, room.x, 5.0],
            Self::Y => [-room.y, room.y, 5.0],
        }
    }
}

/// A name, a slider and a box to type in.
pub(super) fn field(field: Field) -> impl Bundle {
    const THUMB: f32 = 10.0;
    let inset = |top: f32, right: f32| Node {
        position_type: PositionType::Absolute,
        left: px(0),
        right: px(right),
        top: px(top),
        bottom: px(top),
        ..default()
    };
    let thumb = Node {
        position_type: PositionType::Absolute,
        width: px(THUMB),
        height: percent(100),
        ..default()
    };
    let slider = (
        field,
        Slider { track_click: TrackClick::Snap, ..default() },
        Node { flex_grow: 1.0, height: px(22), ..default() },
        (TabIndex(0), Outline::default(), Name::new(format!("{} slider", field.name()))),
        children![
            (inset(9.0, 0.0), Tint::Line),
            (inset(2.0, THUMB), children![(SliderThumb, thumb, ACCENT)])
        ],
    );
    let number = (field, Shown::default(), text_box(24, 16.0), Name::new(field.name()));
    (
        Node { align_items: AlignItems::Center, column_gap: px(8), flex_shrink: 0.0, ..default() },
        children![
            (label(field.name(), 16.0, Tint::Quiet), Node { width: px(42), ..default() }),
            slider,
            (Node { width: px(76), ..default() }, Tint::Line, children![number]),
        ],
    )
}

impl Bench {
    /// Changes how a body starts, unless that would make a scene that the lab refuses.
    fn edit(&mut self, body: usize, field: Field, value: f64) -> bool {
        let mut edited = self.scene.clone();
        if let Some(body) = edited.bodies.get_mut(body) {
            *field.of(body) = value;
        }
        self.complaint = edited
            .check()
            .err()
            .map(|problem| format!("Not changed: {} {}", problem.key, problem.cause));
        let changed = self.complaint.is_none() && edited != self.scene;
        if changed {
            self.scene = edited;
        }
        changed
    }
}

fn slide(
    change: On<ValueChange<f32>>,
    mut commands: Commands,
    fields: Query<&Field>,
    mut bench: ResMut<Bench>,
) {
    let Ok(&field) = fields.get(change.source) else {
        return;
    };
    let Some(body) = bench.scene.bodies.get(bench.body) else {
        return;
    };
    let [low, high, step] = field.scale(&bench.scene, body);
    let stop = ((f64::from(change.value) / step).round() * step).clamp(low, high);
    let value =
        if field == Field::Mass { round_mass(stop) } else { (stop * 100.0).round() / 100.0 + 0.0 };
    let body = bench.body;
    if bench.edit(body, field, value) {
        commands.queue(reset);
    }
}

/// Ten round numbers to each power of ten, nearly evenly spaced on the slider.
fn round_mass(power: f64) -> f64 {
    let tenths = (power * 10.0).round() as i32;
    let digits = [10.0, 12.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 60.0, 80.0]
        [tenths.rem_euclid(10) as usize];
    digits * 10_f64.powi(tenths.div_euclid(10) + 1) / 100.0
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

fn take_typed(
    In(entity): In<Entity>,
    mut commands: Commands,
    boxes: Query<(&Field, &EditableText, &Shown)>,
    mut bench: ResMut<Bench>,
) {
    let Ok((&field, text, Shown(shown, body))) = boxes.get(entity) else {
        return;
    };
    let typed = text.value().to_string();
    match typed.trim().parse() {
        _ if typed == *shown => {}
        Ok(value) if bench.edit(*body, field, value) => commands.queue(reset),
        Ok(_) => {}
        Err(_) => {
            bench.complaint = Some(format!("Not changed: “{typed}” is not a number, such as 2.5"))
        }
    }
}

fn show_values(
    mut commands: Commands,
    bench: Res<Bench>,
    sliders: Query<(Entity, &Field), With<Slider>>,
    mut boxes: Query<(Entity, &Field, &mut EditableText, &mut Shown)>,
    focus: Res<InputFocus>,
    family: Query<&Children>,
    mut thumbs: Query<&mut Node, With<SliderThumb>>,
) {
    let mut body = bench.scene.bodies.get(bench.body).cloned().unwrap_or_default();
    for (entity, &field) in &sliders {
        let [low, high, step] = field.scale(&bench.scene, &body).map(|number| number as f32);
        let value = *field.of(&mut body) as f32;
        let range = SliderRange::new(low.min(high), high);
        let value = range.clamp(if field == Field::Mass { value.log10() } else { value });
        commands.entity(entity).insert((range, SliderStep(step), SliderValue(value)));
        if let Some(mut thumb) = thumbs.iter_many_mut(family.iter_descendants(entity)).fetch_next()
        {
            thumb.left = percent(100.0 * range.thumb_position(value));
        }
    }
    for (entity, field, mut text, mut shown) in &mut boxes {
        *shown = Shown(field.of(&mut body).to_string(), bench.body);
        text.editor_mut().set_text(&shown.0);
        // The next number typed replaces this one.
        let in_use = focus.get() == Some(entity);
        text.queue_edit(if in_use { TextEdit::SelectAll } else { TextEdit::TextStart(false) });
    }
}
