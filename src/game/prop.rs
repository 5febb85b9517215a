//! Components as keys of a stage's bodies.

use std::sync::Arc;

use bevy::prelude::*;
use serde::de::{DeserializeOwned, IntoDeserializer};

use crate::{
    scene::SceneBody,
    short_name::ShortName,
    text::{shortened, shortened_to},
};

/// The keys that every body of a stage may have, besides a scene's.
const LAYOUT_KEYS: [&str; 2] = ["copies", "spacing"];

/// In bytes. Any number of bodies may have a value, and a host's offer has to hold them all.
const LONGEST_VALUE: usize = 1000;

/// Adds props.
pub trait PropApp {
    /// Makes a component a key of a stage's `[[body]]`. Its value is read with `serde`, and one with no
    /// fields is written `true`. Such a body has no mass unless the stage gives it one.
    ///
    /// ```
    /// use bevy::prelude::*;
    /// use pong::{prelude::*, stages, testing::*};
    ///
    /// #[derive(Component, serde::Deserialize)]
    /// struct Portal {
    ///     exit: Vec2,
    /// }
    ///
    /// let mut app = replay_app();
    /// app.add_prop::<Portal>("portal");
    ///
    /// let text = "[[body]]\nposition = [100, 0]\nportal = { exit = [-100, 50] }";
    /// stages::parse_with(text, &Catalog::of(app.world()))?.start(app.start());
    /// let portal = app.entities_with::<Portal>()[0];
    /// assert_eq!(app.get::<Portal>(portal).exit, vec2(-100.0, 50.0));
    /// # Ok::<(), pong::scene::SceneError>(())
    /// ```
    #[track_caller]
    fn add_prop<C: Component + DeserializeOwned>(&mut self, key: &'static str) -> &mut Self;

    /// As [`add_prop`](Self::add_prop), with limits of your own. `read` is given the value and the body's
    /// position, and returns `None` to refuse them.
    ///
    /// ```
    /// use bevy::prelude::*;
    /// use pong::{prelude::*, stages, testing::*};
    ///
    /// #[derive(Component)]
    /// struct Armour(u8);
    ///
    /// let mut app = pong_app();
    /// let key = PropKey { name: "armour", expects: "a whole number from 1 to 3", ..default() };
    /// app.add_prop_with(key, |plates: u8, _| (1..=3).contains(&plates).then_some(Armour(plates)));
    ///
    /// let text = "[[body]]\nposition = [100, 0]\narmour = 7";
    /// let error = stages::parse_with(text, &Catalog::of(app.world())).unwrap_err().to_string();
    /// assert_eq!(error, "line 3: body 1: `armour` must be a whole number from 1 to 3, but is 7");
    /// ```
    #[track_caller]
    fn add_prop_with<V: DeserializeOwned + 'static, C: Component>(
        &mut self,
        key: PropKey,
        read: fn(V, Vec2) -> Option<C>,
    ) -> &mut Self;
}

/// A key of a stage's `[[body]]`, and what it means for that body.
#[derive(Clone, Copy, Debug, Default)]
pub struct PropKey {
    /// As a file spells it.
    pub name: &'static str,
    /// What its value must be, such as "a number from 1 to 9".
    pub expects: &'static str,
    /// The kind of body that it goes on.
    pub matter: Matter,
    /// Whether the body can be pushed when the stage gives it no `mass`. It can if all of its keys say so.
    pub is_loose: bool,
    /// The body's restitution when the stage gives it none.
    pub restitution: Option<f32>,
    /// Whether it gives points, and so is refused in a stage that has no opponent.
    pub scores: bool,
}

/// Whether a prop's body is one that things bounce off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Matter {
    /// It may be or not.
    #[default]
    Either,
    /// It has to be.
    Solid,
    /// It is not, because the component requires `Ghost`. The body is refused a `mass`, a `restitution`
    /// and any key that needs a solid, and the ball may be served inside it.
    Field,
}

impl PropApp for App {
    fn add_prop<C: Component + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self {
        add(self, PropKey { name, ..default() }, |value, _| {
            let marker = C::deserialize(IntoDeserializer::<toml::de::Error>::into_deserializer(()));
            match (marker, value) {
                (Ok(marker), toml::Value::Boolean(true)) => Ok(marker),
                (_, value) => C::deserialize(value).map_err(explain),
            }
        })
    }

    fn add_prop_with<V: DeserializeOwned + 'static, C: Component>(
        &mut self,
        key: PropKey,
        read: fn(V, Vec2) -> Option<C>,
    ) -> &mut Self {
        add(self, key, move |value, position| {
            V::deserialize(value.clone()).ok().and_then(|value| read(value, position)).ok_or_else(
                || format!("must be {}, but is {}", key.expects, shortened(&value.to_string())),
            )
        })
    }
}

#[track_caller]
fn add<C: Component>(
    app: &mut App,
    key: PropKey,
    read: impl Fn(toml::Value, Vec2) -> Result<C, String> + Send + Sync + 'static,
) -> &mut App {
    let list = app.world_mut().get_resource_or_init::<PropList>().into_inner();
    let name = ShortName::new(key.name);
    let is_taken = list.all_keys().any(|other| other == name.as_str());
    assert!(!is_taken, "a body already has the key `{}`", key.name);
    let read = move |value: toml::Value, position| -> Result<Insertion, String> {
        let is_finite = is_finite(&value);
        let component = read(value, position)?;
        is_finite.then_some(()).ok_or("has a number that is not finite")?;
        Ok(Box::new(|entity| _ = entity.insert(component)))
    };
    list.0.push((key, Arc::new(read)));
    app
}

/// `serde` speaks of a struct where a file has a table.
fn explain(error: toml::de::Error) -> String {
    let cause =
        error.message().replace("expected struct ", "expected a { table } with the keys of ");
    format!("cannot be read: {}", shortened_to(&cause, 240))
}

/// The props that an app's plugins have added.
#[derive(Resource, Clone, Default)]
pub(crate) struct PropList(
    Vec<(PropKey, Arc<dyn Fn(toml::Value, Vec2) -> Result<Insertion, String> + Send + Sync>)>,
);

/// Puts a component that has been read on its entity.
type Insertion = Box<dyn FnOnce(&mut EntityWorldMut)>;

impl PropList {
    pub fn keys(&self) -> impl Iterator<Item = PropKey> {
        self.0.iter().map(|&(key, _)| key)
    }

    /// The names of these, and of every other key that a body may have.
    pub fn all_keys(&self) -> impl Iterator<Item = &'static str> {
        SceneBody::KEYS.into_iter().chain(LAYOUT_KEYS).chain(self.keys().map(|key| key.name))
    }

    /// Reads a key's value from its TOML, for a body at a position. An error goes on from the key's name.
    pub fn read(&self, name: &str, value: &str, position: Vec2) -> Result<Insertion, String> {
        let (_, read) = self.0.iter().find(|(key, _)| key.name == name).ok_or("is unknown")?;
        if value.len() > LONGEST_VALUE {
            return Err(format!("is longer than the limit of {LONGEST_VALUE} bytes"));
        }
        read(value.parse().map_err(explain)?, position)
    }
}

impl std::fmt::Debug for PropList {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.keys()).finish()
    }
}

/// Whether every number in a value is, even as an `f32`.
fn is_finite(value: &toml::Value) -> bool {
    match value {
        toml::Value::Float(number) => (*number as f32).is_finite(),
        toml::Value::Array(values) => values.iter().all(is_finite),
        toml::Value::Table(table) => table.values().all(is_finite),
        _ => true,
    }
}
