//! The lab's buttons, and picking a body with the pointer.

use bevy::{prelude::*, ui_widgets::Activate};

use super::{Bench, LabSystems, reset};
use crate::{
    desktop::{
        PauseCause, Paused, Tint,
        clock::{Pace, show_one_tick},
        theme::{ACCENT, set_text},
        view::{ArenaFrame, View},
    },
    lab::LabBody,
    physics::{Collider, Position},
    screens::{flow::go_to_title, navigation::Nav},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act)
        .add_observer(pick_body)
        .add_systems(Update, (leave_on_escape, light_buttons).in_set(LabSystems));
}

const SLOW_MOTION: f32 = 0.125;

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Action {
    Scene(usize),
    /// The body this many further on.
    Body(isize),
    RunOrPause,
    Step,
    Slow,
    Reset,
    Leave,
}

fn act(
    event: On<Activate>,
    mut commands: Commands,
    actions: Query<&Action>,
    mut bench: ResMut<Bench>,
    (mut paused, mut pace, mut time): (ResMut<Paused>, ResMut<Pace>, ResMut<Time<Fixed>>),
) {
    let Ok(&action) = actions.get(event.entity) else {
        return;
    };
    match action {
        Action::Scene(index) => {
            bench.choose(index);
            commands.queue(reset);
        }
        Action::Body(step) => {
            let count = bench.scene.bodies.len().max(1) as isize;
            bench.body = (bench.body as isize + step).rem_euclid(count) as usize;
        }
        Action::RunOrPause => paused.toggle(),
        Action::Step => {
            paused.pause(PauseCause::Asked);
            show_one_tick(&mut time);
        }
        Action::Slow => {
            pace.speed = Some(if pace.speed == Some(SLOW_MOTION) { 1.0 } else { SLOW_MOTION })
        }
        Action::Reset => commands.queue(reset),
        Action::Leave => commands.queue(go_to_title),
    }
}

fn pick_body(
    press: On<Pointer<Press>>,
    frames: Query<(), With<ArenaFrame>>,
    view: Res<View>,
    bodies: Query<(&LabBody, &Position, &Collider)>,
    mut bench: ResMut<Bench>,
) {
    if !frames.contains(press.entity) {
        return;
    }
    let pointer = view.to_arena(press.pointer_location.position);
    let distances = bodies.iter().map(|(body, at, collider)| {
        (body, ((pointer - at.0).abs() - collider.half()).max_element())
    });
    let nearest = distances
        .filter(|&(_, distance)| distance * view.scale < 12.0)
        .min_by(|a, b| a.1.total_cmp(&b.1));
    if let Some((body, _)) = nearest {
        bench.body = body.0;
    }
}

fn leave_on_escape(mut commands: Commands, mut navs: MessageReader<Nav>) {
    if navs.read().any(|nav| matches!(nav, Nav::Escape | Nav::Back)) {
        commands.queue(go_to_title);
    }
}

/// A button that is switched on is filled, with dark lettering.
fn light_buttons(
    (bench, pace, paused): (Res<Bench>, Res<Pace>, Res<Paused>),
    mut buttons: Query<(&Action, &mut Tint, &Children)>,
    mut labels: Query<(&mut Text, &mut Tint), Without<Action>>,
) {
    for (&action, mut tint, children) in &mut buttons {
        let on = action == Action::Scene(bench.chosen)
            || (action == Action::Slow && pace.speed == Some(SLOW_MOTION));
        tint.set_if_neq(if on { ACCENT } else { Tint::Line });
        if let Some((mut text, mut tint)) = labels.iter_many_mut(children).fetch_next() {
            tint.set_if_neq(if on { Tint::Floor } else { Tint::Ink });
            if action == Action::RunOrPause {
                set_text(&mut text, if paused.cause().is_some() { "Run" } else { "Pause" });
            }
        }
    }
}
