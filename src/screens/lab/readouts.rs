//! The lab's words and numbers.

use bevy::prelude::*;

use super::{Bench, LabSystems, figure};
use crate::{
    desktop::{
        Tint,
        theme::{WARM, set_text},
    },
    lab::{LabBody, Readings, Totals},
    physics::{Impact, InexactTicks, Mass, Velocity},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, write_readouts.in_set(LabSystems));
}

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Readout {
    Title,
    Description,
    Clock,
    BodyName,
    Remark,
    Momentum,
    Energy,
    ImpactNames,
    ImpactBefore,
    ImpactAfter,
    MeasuredE,
}

fn write_readouts(
    (bench, readings, inexact): (Res<Bench>, Res<Readings>, Res<InexactTicks>),
    bodies: Query<(&Mass, &Velocity), With<LabBody>>,
    places: Query<&LabBody>,
    mut readouts: Query<(&Readout, &mut Text, &mut Tint)>,
) {
    let Totals { momentum, energy } = Totals::of(bodies);
    let name = |entity| places.get(entity).map_or("wall".into(), |body| bench.scene.label(body.0));
    let hit = readings.last_impact;
    let speeds = |heading: &str, hit: Impact, velocities: [Vec2; 2]| {
        let [a, b] = velocities.map(|velocity| figure(velocity.dot(hit.normal.abs()).into()));
        Some(format!("{} {heading}\n{a}\n{b}", if hit.normal.x == 0.0 { "vy" } else { "vx" }))
    };
    let warning = bench.complaint.clone().or_else(|| {
        (inexact.0 > 0).then(|| {
            format!("Jammed: {} ticks were inexact, and took energy from the jam.", inexact.0)
        })
    });

    for (&readout, mut text, mut tint) in &mut readouts {
        let words = match readout {
            Readout::Title => Some(bench.scene.title.clone()),
            Readout::Description => Some(bench.scene.description.clone()),
            Readout::Clock => {
                Some(format!("Impacts {}  ·  {:.2} s", readings.impacts, readings.seconds()))
            }
            Readout::BodyName => {
                bench.scene.bodies.get(bench.body).map(|_| bench.scene.label(bench.body))
            }
            Readout::Remark => {
                tint.set_if_neq(if warning.is_some() { WARM } else { Tint::Quiet });
                warning.clone().or(Some(
                    "Click a body to set how it starts. A pair's e is the product of its two."
                        .into(),
                ))
            }
            Readout::Momentum => {
                Some(format!("Momentum  x {}  y {}", figure(momentum.x), figure(momentum.y)))
            }
            Readout::Energy => Some(format!("Energy  {}", figure(energy))),
            Readout::ImpactNames => Some(hit.map_or("No impact yet".into(), |hit| {
                format!("Last impact\n{}\n{}", name(hit.entity), name(hit.other))
            })),
            Readout::ImpactBefore => hit.and_then(|hit| speeds("before", hit, hit.before)),
            Readout::ImpactAfter => hit.and_then(|hit| speeds("after", hit, hit.after)),
            Readout::MeasuredE => hit.map(|hit| {
                let (parting, closing) =
                    (f64::from(hit.separating_speed()), f64::from(hit.closing_speed()));
                format!(
                    "measured e\n{} ÷ {}\n= {}",
                    figure(parting),
                    figure(closing),
                    figure(parting / closing)
                )
            }),
        };
        set_text(&mut text, words.unwrap_or_default());
    }
}
