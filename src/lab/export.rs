//! The list of impacts as CSV.

use std::io::{self, Write};

use super::impacts::MeasuredImpact;
use crate::{
    scene::{Quantity, Scene},
    text::printable,
};

/// Writes a header, and then a row for each impact that it is given.
pub struct ImpactCsv<W: Write>(csv::Writer<W>);

impl<W: Write> ImpactCsv<W> {
    /// Writes the header.
    pub fn new(out: W, scene: &Scene) -> io::Result<Self> {
        let heading = |name: &str, quantity| scene.unit.heading(name, quantity);
        let mut header = vec![heading("time", Quantity::Time), "a".into(), "b".into()];
        for when in ["before", "after"] {
            let parts = ["a_vx", "a_vy", "b_vx", "b_vy"];
            header.extend(parts.map(|part| heading(&format!("{part}_{when}"), Quantity::Speed)));
        }
        header.extend([heading("e", Quantity::Ratio), heading("energy_lost", Quantity::Energy)]);

        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        writer.write_record(header).map_err(io_error)?;
        Ok(Self(writer))
    }

    /// Writes a row.
    pub fn write(&mut self, impact: &MeasuredImpact, scene: &Scene) -> io::Result<()> {
        // Adding zero turns -0.0 into 0.0.
        let velocities = [impact.before, impact.after]
            .map(|both| both.map(|velocity| (velocity + 0.0).to_array()));
        let names = impact.names(scene).map(as_text);
        // It comes from velocities, and so has only the digits of an `f32`.
        let (e, lost) = (impact.restitution() as f32, impact.energy_lost() + 0.0);
        // Past a picosecond there is only rounding.
        let time = (impact.time * 1e12).round() / 1e12;
        self.0.serialize((time, names, velocities, e, lost)).map_err(io_error)
    }

    /// Writes what is still held back, and returns what it was written to.
    pub fn finish(self) -> io::Result<W> {
        self.0.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// A spreadsheet takes a cell that does not begin with a letter for a formula, a number or a date,
/// unless it begins with an apostrophe.
fn as_text(name: String) -> String {
    let name = if name.contains(char::is_control) { printable(&name) } else { name };
    if name.starts_with(char::is_alphabetic) { name } else { format!("'{name}") }
}

/// The crate's own conversion hides that a pipe has been closed.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
