//! `pong lab`

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::PathBuf,
};

use bevy::prelude::*;
use clap::Args;
use indicatif::ProgressBar;
use serde::Serialize;

use super::{Error, progress_bar, window};
use crate::{
    definition::Game,
    lab::{
        BUILT_IN, ImpactCsv, ImpactsPlugin, LabBody, LabPlugin, MeasuredImpact, Readings, Totals,
        potential_energy, spawn_scene,
    },
    physics::{Collider, Gravity, InexactTicks, Mass, Position, Velocity},
    plugin::PhysicsPlugin,
    scene::{Quantity, Scene, SceneFile},
    state::{TICKS_PER_SECOND, run_startup, step_while},
    text::{figure, printable},
};

/// The significant figures that an `f32` always has right.
const DIGITS: usize = 6;

#[derive(Debug, Args)]
pub struct Lab {
    /// A TOML file, or one of elastic, partial, inelastic, flubber, wall, cradle, pi, gas and pile
    #[arg(default_value = "elastic")]
    scene: PathBuf,
    /// Open no window, and print the state at the end
    #[arg(long, requires = "seconds")]
    headless: bool,
    /// How much game time to run, to the nearest tick
    #[arg(long, value_name = "S", requires = "headless", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Print one line of JSON in place of the table
    #[arg(long, requires = "headless")]
    json: bool,
    /// Print each impact as it happens, as CSV, in place of the table
    #[arg(long, requires = "headless", conflicts_with = "json")]
    csv: bool,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.ok_or("it must be a number from 0 to 1000000")
}

#[derive(Serialize)]
struct Report<'a> {
    impacts: u64,
    inexact_ticks: u64,
    momentum: [f64; 2],
    energy: f64,
    #[serde(flatten)]
    under_gravity: Option<EnergyReport>,
    bodies: Vec<BodyReport<'a>>,
}

#[derive(Serialize)]
struct EnergyReport {
    potential_energy: f64,
    total_energy: f64,
}

#[derive(Serialize)]
struct BodyReport<'a> {
    name: Option<&'a str>,
    position: [f32; 2],
    velocity: [f32; 2],
    mass: Option<f32>,
}

impl Lab {
    pub(super) fn run(self, game: &Game) -> Result<(), Error> {
        let file = SceneFile::open(&self.scene, &BUILT_IN)
            .map_err(|source| Error::in_file(&self.scene, source))?;
        let Some(seconds) = self.seconds else {
            return window::lab(game, file);
        };
        let SceneFile { scene, .. } = file;

        let mut app = App::new();
        app.add_plugins((MinimalPlugins, PhysicsPlugin, LabPlugin));
        if self.csv {
            app.add_plugins(ImpactsPlugin);
        }
        let world = run_startup(&mut app);
        spawn_scene(world, &scene);
        let ticks = (seconds * f64::from(TICKS_PER_SECOND)).round() as u64;
        if self.csv {
            return Ok(stream_impacts(world, &scene, ticks)?);
        }
        let seconds = ticks as f64 / f64::from(TICKS_PER_SECOND);
        let mut ticks = progress_bar(ticks).wrap_iter(0..ticks);
        step_while(world, move |_| ticks.next().is_some());

        let report = Report::of(&scene, world);
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer(&mut out, &report).map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            report.write_table(&mut out, &scene, seconds)?;
        }
        Ok(out.flush()?)
    }
}

fn stream_impacts(world: &mut World, scene: &Scene, ticks: u64) -> io::Result<()> {
    let (mut csv, mut outcome) = (ImpactCsv::new(io::stdout().lock(), scene)?, Ok(()));
    // In a terminal, the rows themselves show the progress.
    let bar = if io::stdout().is_terminal() { ProgressBar::hidden() } else { progress_bar(ticks) };
    let mut ticks = bar.wrap_iter(0..ticks);
    step_while(world, |world| {
        let mut impacts = world.resource_mut::<Messages<MeasuredImpact>>();
        outcome = impacts.drain().try_for_each(|impact| csv.write(&impact, scene));
        outcome.is_ok() && ticks.next().is_some()
    });
    outcome.and_then(|()| csv.finish()?.flush())
}

impl<'a> Report<'a> {
    fn of(scene: &'a Scene, world: &mut World) -> Self {
        let mut bodies = world.query::<(&LabBody, &Position, &Velocity, &Mass)>();
        let bodies =
            bodies.iter(world).sort::<&LabBody>().map(|(body, position, velocity, mass)| {
                BodyReport {
                    name: scene.bodies[body.0].name.as_deref(),
                    position: (position.0 + 0.0).to_array(),
                    velocity: (velocity.0 + 0.0).to_array(),
                    mass: Mass::pushable(Some(mass)),
                }
            });
        let bodies = bodies.collect();
        let Totals { momentum, energy } = Totals::in_world(world);
        let gravity: Gravity = *world.resource();
        let under_gravity = (gravity != default()).then(|| {
            let mut bodies = world.query::<(&Mass, &Position, &Collider)>();
            let potential_energy = potential_energy(bodies.iter(world), gravity, *world.resource());
            EnergyReport { potential_energy, total_energy: energy + potential_energy }
        });
        Self {
            impacts: world.resource::<Readings>().impacts,
            inexact_ticks: world.resource::<InexactTicks>().0,
            momentum: momentum.to_array(),
            energy,
            under_gravity,
            bodies,
        }
    }

    fn write_table(&self, out: &mut impl Write, scene: &Scene, seconds: f64) -> io::Result<()> {
        let title = if scene.title.is_empty() { "The scene" } else { &scene.title };
        writeln!(out, "{} after {seconds:.3} s\n", printable(title))?;

        let labels: Vec<_> =
            (0..self.bodies.len()).map(|body| printable(&scene.label(body))).collect();
        let width =
            labels.iter().map(|label| label.chars().count()).max().unwrap_or(0).clamp(4, 40);
        let mass = scene.unit.heading("mass", Quantity::Mass);
        let [x, y] = ["x", "y"].map(|name| scene.unit.heading(name, Quantity::Length));
        let [vx, vy] = ["vx", "vy"].map(|name| scene.unit.heading(name, Quantity::Speed));
        writeln!(out, "{:width$} {mass:>12} {x:>12} {y:>12} {vx:>12} {vy:>12}", "body")?;
        for (label, body) in labels.iter().zip(&self.bodies) {
            let ([x, y], [vx, vy]) = (body.position, body.velocity);
            let numbers = [body.mass.unwrap_or(f32::INFINITY), x, y, vx, vy];
            let [mass, x, y, vx, vy] = numbers.map(|number| figure(number.into(), DIGITS));
            writeln!(out, "{label:width$} {mass:>12} {x:>12} {y:>12} {vx:>12} {vy:>12}")?;
        }

        let [x, y] = self.momentum.map(|part| figure(part, DIGITS));
        writeln!(out, "\nimpacts        {}", self.impacts)?;
        writeln!(out, "inexact ticks  {}", self.inexact_ticks)?;
        writeln!(
            out,
            "momentum       {}",
            scene.unit.after(format!("[{x}, {y}]"), Quantity::Momentum)
        )?;
        let mut write_energy = |name: &str, energy| {
            writeln!(out, "{name:15}{}", scene.unit.after(figure(energy, DIGITS), Quantity::Energy))
        };
        write_energy(
            if self.under_gravity.is_some() { "kinetic energy" } else { "energy" },
            self.energy,
        )?;
        if let Some(EnergyReport { potential_energy, total_energy }) = self.under_gravity {
            write_energy("+ potential", potential_energy)?;
            write_energy("= total", total_energy)?;
        }
        Ok(())
    }
}
