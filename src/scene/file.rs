//! The keys of a scene file.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use super::{
    Scene, SceneBody, SceneError, Unit,
    reader::{Kind, NUMBER, PAIR, SWITCH, TEXT, Table, read_file, read_text},
};

const UNIT: Kind<Unit> =
    ("\"m\", or left out", |value| (value.as_str()? == "m").then_some(Unit::Metre));

/// A scene, with the text that it was read from.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneFile {
    /// `None` for one that comes with the game.
    pub path: Option<PathBuf>,
    /// Comments and all.
    pub text: String,
    /// What the text says.
    pub scene: Scene,
}

impl SceneFile {
    /// The scene of this name among the `built_in` names and texts or, if there is none, the file at
    /// this path.
    pub fn open(name_or_path: &Path, built_in: &[(&str, &str)]) -> Result<Self, SceneError> {
        let (names, texts): (Vec<_>, Vec<_>) = built_in.iter().copied().unzip();
        match names.iter().position(|&name| name_or_path.as_os_str() == name) {
            Some(index) => Self::parse(None, texts[index].into()),
            None => Self::parse(Some(name_or_path.into()), read_file(name_or_path, &names)?),
        }
    }

    /// Reads a file that is already open.
    pub fn read(path: PathBuf, file: impl Read) -> Result<Self, SceneError> {
        Self::parse(Some(path), read_text(file)?)
    }

    /// A scene with no bodies yet, of a size for a classroom.
    pub fn blank() -> Self {
        let text = "unit = \"m\"\narena = [8, 4]\nrestitution = 1\n";
        let scene = Table::read(text, Scene::read).expect("it is tested");
        Self { path: None, text: text.into(), scene }
    }

    /// Whether it is the file at a path, however that is spelled.
    pub fn is_at(&self, path: &Path) -> bool {
        let resolved = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        self.path.as_deref().map(resolved) == Some(resolved(path))
    }

    pub(crate) fn parse(path: Option<PathBuf>, text: String) -> Result<Self, SceneError> {
        Ok(Self { path, scene: Scene::parse(&text)?, text })
    }
}

impl Scene {
    pub(crate) const KEYS: [&str; 9] = [
        "title",
        "description",
        "unit",
        "arena",
        "walls",
        "restitution",
        "speed_limit",
        "gravity",
        "body",
    ];

    /// Reads and checks the text of a scene file.
    ///
    /// ```
    /// use pong::scene::Scene;
    ///
    /// let error = Scene::parse("[[body]]\nposition = [0, 0]\nmass = -1").unwrap_err();
    /// assert!(error.to_string().starts_with("line 3: body 1: `mass` must be a positive number"));
    /// ```
    pub fn parse(text: &str) -> Result<Self, SceneError> {
        Some(Table::read(text, Self::read)?)
            .filter(|read| !read.bodies.is_empty())
            .ok_or(SceneError::Empty)
    }

    fn read(top: Table) -> Result<Self, SceneError> {
        top.allow(&Self::KEYS)?;
        let (tables, usual) = (top.bodies()?, Self::default());
        let body = |&table: &Table| {
            table.allow(&SceneBody::KEYS)?;
            SceneBody::default().read(table)
        };
        let scene = Self {
            title: top.get("title", TEXT)?.unwrap_or(usual.title),
            description: top.get("description", TEXT)?.unwrap_or(usual.description),
            unit: top.get("unit", UNIT)?.unwrap_or(usual.unit),
            arena: top.get("arena", PAIR)?.unwrap_or(usual.arena),
            walls: top.get("walls", SWITCH)?.unwrap_or(usual.walls),
            restitution: top.get("restitution", NUMBER)?,
            speed_limit: top.get("speed_limit", NUMBER)?.unwrap_or(usual.speed_limit),
            gravity: top.get("gravity", PAIR)?.unwrap_or(usual.gravity),
            bodies: tables.iter().map(body).collect::<Result<_, _>>()?,
        };
        scene.check_in(|body| body.map_or(top, |index| tables[index]))?;
        Ok(scene)
    }

    /// As [`check`](Self::check), given the table that each body came from.
    pub(crate) fn check_in<'a>(
        &self,
        table_of: impl Fn(Option<usize>) -> Table<'a>,
    ) -> Result<(), SceneError> {
        self.check().map_err(|breach| table_of(breach.body).refuse(breach.key, breach.cause))
    }
}

impl SceneBody {
    pub(crate) const KEYS: [&str; 6] =
        ["name", "position", "velocity", "size", "mass", "restitution"];

    /// This body, with whatever a table says in place of its own values.
    pub(crate) fn read(self, table: Table) -> Result<Self, SceneError> {
        let missing = || table.refuse("position", "is missing");
        Ok(Self {
            name: table.get("name", TEXT)?,
            position: table.get("position", PAIR)?.ok_or_else(missing)?,
            velocity: table.get("velocity", PAIR)?.unwrap_or(self.velocity),
            size: table.get("size", PAIR)?.unwrap_or(self.size),
            mass: table.get("mass", NUMBER)?.unwrap_or(self.mass),
            restitution: table.get("restitution", NUMBER)?.unwrap_or(self.restitution),
        })
    }
}
