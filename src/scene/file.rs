//! The keys of a scene file.

use std::path::Path;

use super::{
    Scene, SceneBody, SceneError,
    reader::{NUMBER, PAIR, TEXT, Table, read_file},
};

impl Scene {
    /// The scene of this name among the `built_in` names and texts or, if there is none, the file at
    /// this path.
    pub fn open(name_or_path: &Path, built_in: &[(&str, &str)]) -> Result<Self, SceneError> {
        let (names, texts): (Vec<_>, Vec<_>) = built_in.iter().copied().unzip();
        match names.iter().position(|&name| name_or_path.as_os_str() == name) {
            Some(index) => Self::parse(texts[index]),
            None => Self::parse(&read_file(name_or_path, &names)?),
        }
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
        Table::read(text, |top| {
            top.allow(&["title", "description", "arena", "speed_limit", "gravity", "body"])?;
            let (tables, usual) = (top.bodies()?, Self::default());
            if tables.is_empty() {
                return Err(SceneError::Empty);
            }
            let body = |&table: &Table| {
                table.allow(&SceneBody::KEYS)?;
                SceneBody::default().read(table)
            };
            let scene = Self {
                title: top.get("title", TEXT)?.unwrap_or(usual.title),
                description: top.get("description", TEXT)?.unwrap_or(usual.description),
                arena: top.get("arena", PAIR)?.unwrap_or(usual.arena),
                speed_limit: top.get("speed_limit", NUMBER)?.unwrap_or(usual.speed_limit),
                gravity: top.get("gravity", PAIR)?.unwrap_or(usual.gravity),
                bodies: tables.iter().map(body).collect::<Result<_, _>>()?,
            };
            scene.check_in(|body| body.map_or(top, |index| tables[index]))?;
            Ok(scene)
        })
    }

    /// As [`check`](Self::check), given the table that each body came from.
    pub(crate) fn check_in<'a>(
        &self,
        table_of: impl Fn(Option<usize>) -> Table<'a>,
    ) -> Result<(), SceneError> {
        self.check().map_err(|it| table_of(it.body).refuse(&it.key.to_string(), it.cause))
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
