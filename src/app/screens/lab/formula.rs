//! An impact's formulas, with its numbers put in.

use super::figure;
use crate::{
    lab::{MeasuredImpact, Outcome},
    physics::Axis,
    scene::{Quantity, Scene},
    text::shortened_to,
};

/// u is a velocity before and v one after, along the impact's axis. `number` counts from 1.
pub(super) fn explain(impact: &MeasuredImpact, number: u64, scene: &Scene) -> String {
    let term =
        |value: f64| if value < 0.0 { format!("({})", figure(value)) } else { figure(value) };
    let result = |value, quantity| scene.unit.after(figure(value), quantity);
    let [before, after] = impact.speeds();
    let [a, b] = impact.names(scene).map(|name| shortened_to(&name, 16));
    let (axis, across) = if impact.axis == Axis::X { ('x', 1) } else { ('y', 0) };
    let Outcome::Bounce { masses } = impact.outcome else {
        return format!(
            "Row {number}, along {axis}: {a} and {b} come to rest together\n\
             Any bounce that is left would be over too soon to follow. So these two, and any \
             bodies that they press on, stay in touch at one speed, {}.\n\
             lost = all that they had left to lose = {}",
            result(after[0], Quantity::Speed),
            result(impact.energy_lost(), Quantity::Energy)
        );
    };
    let (u, v, m) = (before.map(term), after.map(term), masses.map(term));
    let (e, can_move) = (term(impact.restitution()), masses.map(f64::is_finite));

    let mut lines = vec![
        format!("Row {number}, along {axis}: 1 is {a}, and 2 is {b}"),
        format!("e = (v₂ − v₁) / (u₁ − u₂) = ({} − {}) / ({} − {}) = {e}", v[1], v[0], u[0], u[1]),
    ];
    for [own, other] in [[0, 1], [1, 0]].into_iter().filter(|&[own, _]| can_move[own]) {
        let ([i, j], speed) =
            ([own, other].map(|number| ['₁', '₂'][number]), result(after[own], Quantity::Speed));
        let ([ui, uj], [mi, mj]) = ([&u[own], &u[other]], [&m[own], &m[other]]);
        lines.push(if can_move[other] {
            format!(
                "v{i} = ((m{i} − e m{j}) u{i} + (1 + e) m{j} u{j}) / (m₁ + m₂)\n   \
                 = (({mi} − {e}×{mj})×{ui} + (1 + {e})×{mj}×{uj}) / ({} + {}) = {speed}",
                m[0], m[1]
            )
        } else {
            format!("v{i} = (1 + e) u{j} − e u{i} = (1 + {e})×{uj} − {e}×{ui} = {speed}")
        });
    }

    let (symbols, numbers) = match can_move {
        [true, true] => ("m₁m₂ / (m₁ + m₂)", format!("{0}×{1} / ({0} + {1})", m[0], m[1])),
        [true, false] => ("m₁", m[0].clone()),
        [false, true] => ("m₂", m[1].clone()),
        [false, false] => {
            return lines.join("\n") + "\nWhat cannot be pushed turns round at a wall.";
        }
    };
    // Bodies that join also lose the difference in their velocities across the axis, w.
    let slide = |[a, b]: [bevy::math::Vec2; 2]| f64::from(a[across] - b[across]);
    let (symbol, number) = match (slide(impact.before), slide(impact.after)) {
        (before, after) if before == after => ("", String::new()),
        (before, _) => (" + w²", format!(" + {}²", term(before))),
    };
    lines.push(format!(
        "lost = ½ {symbols} [(1 − e²)(u₁ − u₂)²{symbol}]\n   = ½×{numbers}×[(1 − {e}²)({} − {})²{number}] = {}",
        u[0], u[1], result(impact.energy_lost(), Quantity::Energy)
    ));
    lines.join("\n")
}
