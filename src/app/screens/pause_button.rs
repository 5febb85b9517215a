//! A way to pause for a player who has no keys.

use bevy::prelude::*;

use super::{
    states::{Menu, Mode},
    widgets::Nav,
};
use crate::desktop::{
    Tint,
    devices::{TakesFingers, UsesTouch},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_button).add_systems(Update, show_button);
}

#[derive(Component)]
struct PauseButton;

/// It is over the net, where no steering finger comes down.
fn spawn_button(mut commands: Commands) {
    const SIZE: f32 = 64.0;
    let bar =
        || (Node { width: px(8), height: px(26), ..default() }, Tint::Quiet, Pickable::IGNORE);
    let node = Node {
        position_type: PositionType::Absolute,
        left: percent(50),
        margin: px(-SIZE / 2.0).left(),
        width: px(SIZE),
        height: px(SIZE),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    // The rest of it is clear, since the players' names are close by.
    let face = Node { padding: px(4).all(), column_gap: px(7), ..default() };
    let face = (face, Tint::Veil, Pickable::IGNORE, children![bar(), bar()]);
    commands
        .spawn((
            PauseButton,
            TakesFingers,
            Name::new("Pause"),
            node,
            GlobalZIndex(5),
            Visibility::Hidden,
            children![face],
        ))
        .observe(|_: On<PointerPress>, mut navs: MessageWriter<Nav>| _ = navs.write(Nav::Escape));
}

fn show_button(
    (touch, mode, menu): (Res<UsesTouch>, Res<State<Mode>>, Res<State<Menu>>),
    mut button: Single<&mut Visibility, With<PauseButton>>,
) {
    let is_wanted = touch.0 && mode.is_a_match() && *menu == Menu::None;
    button.set_if_neq(if is_wanted { Visibility::Inherited } else { Visibility::Hidden });
}
