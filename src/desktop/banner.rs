//! The keys and the words for pause and rematch, in programs that have no menus.

use bevy::prelude::*;

use super::{
    Paused, Tint,
    devices::PadPress,
    rematch,
    theme::{label, set_text},
    view::Pin,
};
use crate::game::Phase;

pub(super) fn plugin(app: &mut App) {
    let wanted = || resource_exists::<ShowBanner>;
    app.init_resource::<ShowBanner>()
        .add_systems(Startup, spawn_banner.run_if(wanted()))
        .add_systems(Update, (obey_keys, write_banner).chain().run_if(wanted()));
}

/// A program that has menus for these removes this.
#[derive(Resource, Default)]
pub(crate) struct ShowBanner;

#[derive(Component)]
struct Banner;

fn spawn_banner(mut commands: Commands) {
    commands.spawn((
        Banner,
        Pin::default(),
        Node {
            position_type: PositionType::Absolute,
            padding: UiRect::axes(px(40), px(24)),
            ..default()
        },
        Tint::Veil,
        GlobalZIndex(1),
        children![(
            label("", 28.0, Tint::Ink),
            TextLayout::new(Justify::Center, LineBreak::NoWrap)
        )],
    ));
}

fn obey_keys(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    mut pads: MessageReader<PadPress>,
    phase: Option<Res<Phase>>,
    mut paused: ResMut<Paused>,
) {
    let start = pads.read().filter(|press| press.button == GamepadButton::Start).count() > 0;
    if let Some(Phase::Won(_)) = phase.as_deref() {
        if start || keys.any_just_pressed([KeyCode::Enter, KeyCode::NumpadEnter]) {
            commands.queue(rematch);
        }
    } else if start || keys.just_pressed(KeyCode::Escape) {
        paused.toggle();
    }
}

fn write_banner(
    phase: Option<Res<Phase>>,
    paused: Res<Paused>,
    banner: Single<(&mut Visibility, &Children), With<Banner>>,
    mut texts: Query<&mut Text>,
) {
    let words = match (phase.as_deref(), paused.cause()) {
        (Some(Phase::Won(side)), _) => format!("{side} wins\nEnter for a rematch"),
        (_, Some(cause)) => format!("{}\nPaused. Esc resumes", cause.explanation()).trim().into(),
        _ => String::new(),
    };
    let (mut visibility, children) = banner.into_inner();
    visibility.set_if_neq(if words.is_empty() {
        Visibility::Hidden
    } else {
        Visibility::Inherited
    });
    if let Some(mut text) = texts.iter_many_mut(children).matched().fetch_next() {
        set_text(&mut text, words);
    }
}
