//! This project's physics as people run it: `pong lab --headless`.

use std::{error::Error, io::Write, process::Command, time::Instant};

use pong::{scene::Scene, state::ticks};

/// The milliseconds that a tick takes, not counting the loading, and the number of inexact ticks.
pub fn run(binary: &str, scene: &Scene, seconds: f32) -> Result<(f64, u64), Box<dyn Error>> {
    let mut file = tempfile::NamedTempFile::new()?;
    writeln!(file, "arena = {}\ngravity = {}", scene.arena, scene.gravity)?;
    for body in &scene.bodies {
        writeln!(file, "[[body]]\nposition = {}\nvelocity = {}", body.position, body.velocity)?;
        writeln!(file, "size = {}\nrestitution = {}", body.size, body.restitution)?;
        writeln!(file, "mass = {}", body.mass)?;
    }

    let time = |seconds: f32| -> Result<(f64, u64), Box<dyn Error>> {
        let mut command = Command::new(binary);
        command.args(["lab", "--headless", "--json", "--seconds", &seconds.to_string()]);
        let start = Instant::now();
        let output = command.arg(file.path()).output()?;
        let taken = start.elapsed().as_secs_f64();
        let report = String::from_utf8(output.stdout)?;
        let (_, rest) = report.split_once("\"inexact_ticks\":").ok_or("pong failed")?;
        Ok((taken, rest.split(',').next().unwrap_or_default().parse()?))
    };
    let ((running, inexact), (loading, _)) = (time(seconds)?, time(0.0)?);
    Ok(((running - loading) * 1000.0 / f64::from(ticks(seconds)), inexact))
}
