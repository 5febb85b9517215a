//! Reading a scene from TOML.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use bevy::math::DVec2;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Key, Problem, Scene, SceneBody, bulk};
use crate::text::{explain_toml, line_at, printable, shortened};

const MOST_MEGABYTES: u64 = 64;

/// Why a scene could not be read.
#[derive(Debug, thiserror::Error)]
pub enum SceneError {
    /// The file could not be opened, or is not UTF-8 text.
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    /// It is neither a file nor a built-in scene.
    #[error("no such file, and the built-in scenes are {0}")]
    Unknown(String),
    /// The file is past the size limit.
    #[error("the file is larger than the limit of {MOST_MEGABYTES} MB")]
    TooLarge,
    /// It has no bodies.
    #[error("the scene has no [[body]] table")]
    Empty,
    /// Something in it is wrong.
    #[error("line {line}: {cause}")]
    Invalid {
        /// Counting from 1.
        line: usize,
        /// The body, the key and what is wrong with it.
        cause: String,
    },
}

/// Values are taken as they come, so that an error about one can name its body and key.
type Entry = Option<Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneText {
    title: Entry,
    description: Entry,
    arena: Entry,
    speed_limit: Entry,
    gravity: Entry,
    #[serde(default)]
    body: Vec<Spanned<BodyText>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[body]] table")]
struct BodyText {
    name: Entry,
    position: Entry,
    velocity: Entry,
    size: Entry,
    mass: Entry,
    restitution: Entry,
}

impl Scene {
    /// The scene of this name among the `built_in` names and texts or, if there is none, the file at
    /// this path.
    pub fn open(name_or_path: &Path, built_in: &[(&str, &str)]) -> Result<Self, SceneError> {
        if let Some((_, text)) = built_in.iter().find(|(name, _)| name_or_path.as_os_str() == *name)
        {
            return Self::parse(text);
        }
        if !name_or_path.try_exists()? {
            let names: Vec<_> = built_in.iter().map(|&(name, _)| name).collect();
            return Err(SceneError::Unknown(names.join(", ")));
        }
        let mut file = File::open(name_or_path)?.take(MOST_MEGABYTES * 1_000_000 + 1);
        let text = io::read_to_string(&mut file);
        if file.limit() == 0 {
            return Err(SceneError::TooLarge);
        }
        Self::parse(&text?)
    }

    /// Reads and checks the text of a scene file.
    ///
    /// ```
    /// use pong::scene::Scene;
    ///
    /// let error = Scene::parse("[[body]]\nposition = [0, 0]\nmass = -1").unwrap_err();
    /// assert!(error.to_string().starts_with("line 3: body 1: `mass` must be a positive number"));
    /// ```
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        let invalid =
            |offset, cause: String| SceneError::Invalid { line: line_at(text, offset), cause };
        bulk::check(text).map_err(|(offset, cause)| invalid(offset, cause))?;
        let file: SceneText = toml::from_str(text).map_err(|error| {
            let (line, cause) = explain_toml(text, &error);
            SceneError::Invalid { line, cause }
        })?;
        if file.body.is_empty() {
            return Err(SceneError::Empty);
        }
        let scene = file.scene().and_then(|scene| scene.check().map(|()| scene));
        scene.map_err(|problem| {
            let (offset, owner) = file.locate(&problem);
            invalid(offset, printable(&format!("{owner}{problem}")))
        })
    }
}

impl SceneText {
    fn scene(&self) -> Result<Scene, Problem> {
        let usual = Scene::default();
        let bodies = self.body.iter().enumerate().map(|(index, body)| {
            body.get_ref().body().map_err(|problem| Problem { body: Some(index), ..problem })
        });
        Ok(Scene {
            title: read(Key::Title, &self.title, TEXT)?.unwrap_or(usual.title),
            description: read(Key::Description, &self.description, TEXT)?
                .unwrap_or(usual.description),
            arena: read(Key::Arena, &self.arena, PAIR)?.unwrap_or(usual.arena),
            speed_limit: read(Key::SpeedLimit, &self.speed_limit, NUMBER)?
                .unwrap_or(usual.speed_limit),
            gravity: read(Key::Gravity, &self.gravity, PAIR)?.unwrap_or(usual.gravity),
            bodies: bodies.collect::<Result<_, _>>()?,
        })
    }

    /// Where in the text a problem is, and the words that name its body.
    fn locate(&self, problem: &Problem) -> (usize, String) {
        let start = |entry: &Entry| entry.as_ref().map(|value| value.span().start);
        let Some(index) = problem.body else {
            let entry = match problem.key {
                Key::Title => &self.title,
                Key::Description => &self.description,
                Key::SpeedLimit => &self.speed_limit,
                Key::Gravity => &self.gravity,
                _ => &self.arena,
            };
            return (start(entry).unwrap_or(0), String::new());
        };
        let table = &self.body[index];
        let body = table.get_ref();
        let entry = match problem.key {
            Key::Name => &body.name,
            Key::Velocity => &body.velocity,
            Key::Size => &body.size,
            Key::Mass => &body.mass,
            Key::Restitution => &body.restitution,
            _ => &body.position,
        };
        let name = body.name.as_ref().and_then(|name| name.get_ref().as_str());
        let name = name.map(|name| format!(" (\"{}\")", shortened(name))).unwrap_or_default();
        (start(entry).unwrap_or(table.span().start), format!("body {}{name}: ", index + 1))
    }
}

impl BodyText {
    fn body(&self) -> Result<SceneBody, Problem> {
        let usual = SceneBody::default();
        let missing = || Problem { body: None, key: Key::Position, cause: "is missing".into() };
        Ok(SceneBody {
            name: read(Key::Name, &self.name, TEXT)?,
            position: read(Key::Position, &self.position, PAIR)?.ok_or_else(missing)?,
            velocity: read(Key::Velocity, &self.velocity, PAIR)?.unwrap_or(usual.velocity),
            size: read(Key::Size, &self.size, PAIR)?.unwrap_or(usual.size),
            mass: read(Key::Mass, &self.mass, NUMBER)?.unwrap_or(usual.mass),
            restitution: read(Key::Restitution, &self.restitution, NUMBER)?
                .unwrap_or(usual.restitution),
        })
    }
}

/// What a kind of value is called, and how to get one.
type Kind<T> = (&'static str, fn(&Value) -> Option<T>);

const TEXT: Kind<String> = ("text in quotes", |value| value.as_str().map(String::from));
const NUMBER: Kind<f64> = ("a number", number);
const PAIR: Kind<DVec2> = ("two numbers, as [x, y]", |value| match value.as_array()?.as_slice() {
    [x, y] => Some(DVec2::new(number(x)?, number(y)?)),
    _ => None,
});

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

fn read<T>(key: Key, entry: &Entry, (expected, get): Kind<T>) -> Result<Option<T>, Problem> {
    let wrong = |value: &Value| Problem {
        body: None,
        key,
        cause: format!("must be {expected}, but is {}", shortened(&value.to_string())),
    };
    entry
        .as_ref()
        .map(Spanned::get_ref)
        .map(|value| get(value).ok_or_else(|| wrong(value)))
        .transpose()
}
