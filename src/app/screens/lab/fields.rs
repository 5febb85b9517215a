//! The words and numbers of a scene that can be edited.

use super::{
    editor::{Draft, Editor},
    scale::{round_up, snap},
};
use crate::{
    scene::{Quantity, Scene},
    text::{figure, rounded, shortened, shortened_to},
};

/// The longest text that can be typed, in characters.
pub(super) const LONGEST: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Field {
    Name,
    Mass,
    Restitution,
    /// This and the others that hold a number are for x, with 0, or y, with 1.
    Velocity(usize),
    Position(usize),
    Size(usize),
    Title,
    Caption,
    SharedRestitution,
    Gravity(usize),
    Arena(usize),
}

/// A slider's ends, and its step.
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
    pub step: f64,
}

impl Field {
    pub fn name(self) -> &'static str {
        self.about().0
    }

    pub fn label(self, scene: &Scene) -> String {
        match self {
            Self::Restitution if scene.restitution.is_some() => "e at walls".into(),
            _ => scene.unit.heading(self.name(), self.about().1),
        }
    }

    fn about(self) -> (&'static str, Quantity) {
        match self {
            Self::Name => ("name", Quantity::Ratio),
            Self::Mass => ("mass", Quantity::Mass),
            Self::Restitution => ("e", Quantity::Ratio),
            Self::Velocity(axis) => (["vx", "vy"][axis], Quantity::Speed),
            Self::Position(axis) => (["x", "y"][axis], Quantity::Length),
            Self::Size(axis) => (["width", "height"][axis], Quantity::Length),
            Self::Title => ("title", Quantity::Ratio),
            Self::Caption => ("caption", Quantity::Ratio),
            Self::SharedRestitution => ("shared e", Quantity::Ratio),
            Self::Gravity(axis) => (["gx", "gy"][axis], Quantity::Acceleration),
            Self::Arena(axis) => (["arena x", "arena y"][axis], Quantity::Length),
        }
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Name | Self::Title | Self::Caption)
    }

    /// The one for mass is in powers of ten.
    pub fn span(self, editor: &Editor) -> Option<Span> {
        let (scene, scale) = (editor.scene(), editor.scale);
        let either_way = |high: f64, step| Span { low: -high, high, step };
        Some(match self {
            Self::Mass => {
                let masses = editor.saved().scene.bodies.iter().map(|body| body.mass);
                let lightest =
                    masses.filter(|mass| mass.is_finite()).reduce(f64::min).unwrap_or(1.0);
                let low = lightest.log10().floor() - 1.0;
                Span { low, high: low + 5.0, step: 0.1 }
            }
            Self::Restitution | Self::SharedRestitution => Span { low: 0.0, high: 2.0, step: 0.05 },
            Self::Velocity(_) => either_way(scale.top_speed, scale.speed_step()),
            Self::Position(axis) => either_way(scene.arena[axis] / 2.0, scale.length_step),
            Self::Size(axis) => Span {
                low: scale.length_step,
                high: (scene.arena[axis] / 2.0).max(scale.length_step),
                step: scale.length_step,
            },
            Self::Gravity(_) => {
                let most = round_up(2.0 * scene.arena.max_element());
                either_way(most, most / 100.0)
            }
            Self::Name | Self::Title | Self::Caption | Self::Arena(_) => return None,
        })
    }

    fn number(self, draft: &Draft) -> Option<f64> {
        let (scene, body) = (&draft.scene, draft.scene.bodies.get(draft.chosen));
        match self {
            Self::Mass => Some(body?.mass),
            Self::Restitution => Some(body?.restitution),
            Self::Velocity(axis) => Some(body?.velocity[axis]),
            Self::Position(axis) => Some(body?.position[axis]),
            Self::Size(axis) => Some(body?.size[axis]),
            Self::SharedRestitution => scene.restitution,
            Self::Gravity(axis) => Some(scene.gravity[axis]),
            Self::Arena(axis) => Some(scene.arena[axis]),
            Self::Name | Self::Title | Self::Caption => None,
        }
    }

    fn set_number(self, draft: &mut Draft, number: f64) -> Result<(), String> {
        match self {
            Self::Mass => draft.body()?.mass = number,
            Self::Restitution => draft.body()?.restitution = number,
            Self::Velocity(axis) => draft.body()?.velocity[axis] = number,
            Self::Position(axis) => draft.body()?.position[axis] = number,
            Self::Size(axis) => {
                let body = draft.body()?;
                body.size[axis] = number;
                // It grows away from a wall.
                let position = body.position;
                draft.place(position)?;
            }
            Self::SharedRestitution => draft.scene.restitution = Some(number),
            Self::Gravity(axis) => draft.scene.gravity[axis] = number,
            Self::Arena(axis) => draft.scene.arena[axis] = number,
            Self::Name | Self::Title | Self::Caption => {}
        }
        Ok(())
    }

    /// What its box shows.
    pub fn text(self, draft: &Draft) -> String {
        let scene = &draft.scene;
        let words = match self {
            Self::Name if draft.chosen < scene.bodies.len() => &scene.label(draft.chosen),
            Self::Title => &scene.title,
            Self::Caption => &scene.description,
            _ => return self.number(draft).map(|number| figure(number, 15)).unwrap_or_default(),
        };
        shortened_to(words, LONGEST - 1)
    }

    pub fn type_in(self, draft: &mut Draft, typed: &str) -> Result<(), String> {
        let typed = typed.trim();
        match self {
            Self::Name => draft.body()?.name = (!typed.is_empty()).then(|| typed.into()),
            Self::Title => draft.scene.title = typed.into(),
            Self::Caption => draft.scene.description = typed.into(),
            Self::SharedRestitution if typed.is_empty() => draft.scene.restitution = None,
            _ => {
                // Much of the world writes 0,9, and a pasted minus is often not the keyboard's.
                let plain = typed.replace(',', ".").replace('−', "-");
                let number = plain
                    .parse()
                    .ok()
                    .filter(|number: &f64| !number.is_nan() && !is_ambiguous(typed));
                let refusal = || format!("“{}” is not a number, such as 2.5", shortened(typed));
                self.set_number(draft, number.ok_or_else(refusal)?)?;
            }
        }
        Ok(())
    }

    /// Where its slider stands.
    pub fn place(self, draft: &Draft) -> f64 {
        let number = self.number(draft).unwrap_or(1.0);
        if self == Self::Mass { number.log10() } else { number }
    }

    pub fn slide(self, draft: &mut Draft, place: f64, span: &Span) -> Result<(), String> {
        let stop = snap(place, span.step);
        self.set_number(draft, if self == Self::Mass { round_mass(stop) } else { stop })?;
        if let Self::Position(_) = self {
            let position = draft.body()?.position;
            draft.place(position)?;
        }
        Ok(())
    }
}

/// Ten round numbers to each power of ten, nearly evenly spaced on the slider.
fn round_mass(power: f64) -> f64 {
    let tenths = (power * 10.0).round() as i32;
    let digits = [1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0][tenths.rem_euclid(10) as usize];
    rounded(digits * 10_f64.powi(tenths.div_euclid(10)), 2)
}

/// "1,500" is one and a half to some people, and fifteen hundred to others.
fn is_ambiguous(typed: &str) -> bool {
    typed.split_once(',').is_some_and(|(whole, rest)| {
        rest.len() == 3 && !whole.trim_start_matches(['-', '−', '0']).is_empty()
    })
}
