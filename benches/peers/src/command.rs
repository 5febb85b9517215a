//! This project's physics as people run it: `pong lab --headless`.

use std::{error::Error, io::Write, process::Command, time::Instant};

use pong::{scene::Scene, state::ticks};

/// The time for a scene, less that for loading it and running no tick.
pub fn ms_per_tick(binary: &str, scene: &Scene, seconds: f32) -> Result<f64, Box<dyn Error>> {
    let mut file = tempfile::NamedTempFile::new()?;
    writeln!(file, "arena = {}\ngravity = {}", scene.arena, scene.gravity)?;
    for body in &scene.bodies {
        writeln!(file, "[[body]]\nposition = {}\nvelocity = {}", body.position, body.velocity)?;
        writeln!(file, "size = {}\nrestitution = {}", body.size, body.restitution)?;
    }

    let time = |seconds: f32| -> Result<f64, Box<dyn Error>> {
        let mut command = Command::new(binary);
        command.args(["lab", "--headless", "--json", "--seconds", &seconds.to_string()]);
        let start = Instant::now();
        let output = command.arg(file.path()).output()?;
        let taken = start.elapsed().as_secs_f64();
        let is_exact = String::from_utf8(output.stdout)?.contains("\"inexact_ticks\":0,");
        if is_exact { Ok(taken) } else { Err("pong failed, or had an inexact tick".into()) }
    };
    Ok((time(seconds)? - time(0.0)?) * 1000.0 / f64::from(ticks(seconds)))
}
