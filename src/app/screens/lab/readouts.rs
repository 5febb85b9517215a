//! The lab's lines of words and numbers, and its timeline.

use bevy::{math::DVec2, picking::pointer::PointerPressState, prelude::*};

use super::{
    LabSystems,
    editor::{Editor, Status},
    figure, figures,
    formula::explain,
    time::Picked,
};
use crate::{
    app::screens::widgets::Timeline,
    desktop::{
        Tint,
        theme::{WARM, set_text},
    },
    lab::{CentreOfMass, History, LabBody, Readings, Sample},
    physics::{InexactTicks, Mass, Position, Velocity},
    scene::Quantity,
    state::{TICKS_PER_SECOND, TickCount},
    text::{shortened, shortened_to},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (write_readouts.in_set(LabSystems::Write), show_timeline.in_set(LabSystems::Show)),
    );
}

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Readout {
    Caption,
    Totals,
    CentreOfMass,
    Formula,
}

fn write_readouts(
    (editor, readings, inexact): (Res<Editor>, Res<Readings>, Res<InexactTicks>),
    (history, picked, now): (Res<History>, Res<Picked>, Res<TickCount>),
    bodies: Query<(&Mass, &Position, &Velocity), With<LabBody>>,
    mut readouts: Query<(&Readout, &mut Text, &mut Tint)>,
) {
    let unit = editor.scene().unit;
    for (&readout, mut text, mut tint) in &mut readouts {
        let words = match readout {
            Readout::Caption => {
                let (words, colour) = caption(&editor, *inexact);
                tint.set_if_neq(colour);
                words
            }
            Readout::Totals => {
                let Sample { total, potential_energy, .. } = history.sample(now.0).copied().unwrap_or_default();
                let momentum = unit.after(figures(total.momentum), Quantity::Momentum);
                let energy = if editor.scene().gravity == DVec2::ZERO {
                    format!("Energy {}", figure(total.energy))
                } else {
                    let [kinetic, potential, sum] = [total.energy, potential_energy, total.energy + potential_energy].map(figure);
                    format!("Kinetic {kinetic} + potential {potential} = {sum}")
                };
                format!("Impacts {} · Momentum {momentum} · {}", readings.impacts, unit.after(energy, Quantity::Energy))
            }
            Readout::CentreOfMass => CentreOfMass::of(bodies).map_or(String::new(), |centre| {
                let pair = |vector: DVec2, quantity| unit.after(figures(vector), quantity);
                let [at, moving] = [pair(centre.position, Quantity::Length), pair(centre.velocity, Quantity::Speed)];
                format!("× Centre of mass at {at}, moving at {moving}")
            }),
            Readout::Formula => match picked.place(&history, *now) {
                Some(place) => explain(&history.impacts()[place], history.forgotten_impacts() + place as u64 + 1, editor.scene()),
                None => "The formula of the latest impact, or of one that you pick from the list, comes here.".into(),
            },
        };
        set_text(&mut text, words);
    }
}

/// The most pressing thing that there is to say.
fn caption(editor: &Editor, inexact: InexactTicks) -> (String, Tint) {
    let scene = editor.scene();
    match (&editor.status, &editor.overlaps[..]) {
        (Some(Status::Refused(words)), _) => (words.clone(), WARM),
        (Some(Status::Done(words)), _) => (words.clone(), Tint::Good),
        (None, [pair, more @ ..]) => {
            let [a, b] = pair.map(|body| shortened(&scene.label(body)));
            let more = if more.is_empty() {
                String::new()
            } else {
                format!(" So do more pairs: {}.", more.len())
            };
            (
                format!(
                    "{a} and {b} start overlapping.{more} Move them apart, or one will jump clear."
                ),
                WARM,
            )
        }
        _ if inexact.0 > 0 => (
            format!("Jammed: {} ticks were inexact, and took energy from the jam.", inexact.0),
            WARM,
        ),
        _ if scene.bodies.is_empty() => (
            "Add a body. Then drag it, and drag its ring to give it a velocity.".into(),
            Tint::Quiet,
        ),
        _ if editor.caption().is_empty() => {
            ("Drag a body, or the ring on its arrow, to set how it starts.".into(), Tint::Quiet)
        }
        _ => (shortened_to(editor.caption(), 400), Tint::Ink),
    }
}

/// It runs to the next whole ten seconds, and has a mark for each impact while those are few.
fn show_timeline(
    (history, now): (Res<History>, Res<TickCount>),
    pointers: Query<&PointerPressState>,
    mut timeline: Single<&mut Timeline>,
) {
    let (first, last) = history.ticks().into_inner();
    // It would run away from a pointer that holds its end.
    let is_held =
        last == *timeline.ticks.end() && pointers.iter().any(PointerPressState::is_any_pressed);
    let ticks = first..=if is_held {
        last
    } else {
        (last + 1).next_multiple_of(10 * u64::from(TICKS_PER_SECOND))
    };
    let impacts = Some(history.impacts())
        .filter(|all| all.len() <= Timeline::MAX_MARKS)
        .into_iter()
        .flatten();
    let marks =
        impacts.filter(|impact| impact.tick >= first).map(|impact| (impact.tick, WARM)).collect();
    let words = format!("{:.2} s", now.0 as f64 / f64::from(TICKS_PER_SECOND));
    timeline.set_if_neq(Timeline { ticks, now: now.0, words, marks });
}
