//! Components of your own, as keys of a stage's bodies.

use bevy::prelude::*;
use serde::de::{DeserializeOwned, IntoDeserializer};

use crate::{scene::SceneBody, short_name::ShortName};

/// The keys that a stage's body has besides a scene's.
pub(crate) const BUILT_IN_KEYS: [&str; 8] =
    ["copies", "spacing", "brick", "bumper", "cargo", "drag", "well", "wind"];

/// Adds props of your own.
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
}

impl PropApp for App {
    fn add_prop<C: Component + DeserializeOwned>(&mut self, key: &'static str) -> &mut Self {
        let list = self.world_mut().get_resource_or_init::<PropList>().into_inner();
        let name = ShortName::new(key);
        let mut taken = SceneBody::KEYS.into_iter().chain(BUILT_IN_KEYS).chain(list.keys());
        assert!(taken.all(|other| other != name.as_str()), "a body already has the key `{key}`");
        drop(taken);
        list.0.push(PropKind { key, read: read::<C> });
        self
    }
}

#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct PropList(Vec<PropKind>);

#[derive(Clone, Copy, Debug)]
struct PropKind {
    key: &'static str,
    read: fn(toml::Value) -> Result<Insertion, toml::de::Error>,
}

/// Puts a component that has been read on its entity.
type Insertion = Box<dyn FnOnce(&mut EntityWorldMut)>;

fn read<C: Component + DeserializeOwned>(value: toml::Value) -> Result<Insertion, toml::de::Error> {
    let marker = C::deserialize(IntoDeserializer::<toml::de::Error>::into_deserializer(()));
    let component = match (marker, value) {
        (Ok(marker), toml::Value::Boolean(true)) => marker,
        (_, value) => C::deserialize(value)?,
    };
    Ok(Box::new(|entity| _ = entity.insert(component)))
}

impl PropList {
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|kind| kind.key)
    }

    /// Reads a key's value from its TOML, or says what is wrong.
    pub fn read(&self, key: &str, value: &str) -> Result<Insertion, String> {
        let kind = self.0.iter().find(|kind| kind.key == key).ok_or("no plugin has added it")?;
        let message = |error: toml::de::Error| error.message().to_string();
        let value = value.parse().map_err(message)?;
        if !is_finite(&value) {
            return Err("it has a number that is not finite".into());
        }
        (kind.read)(value).map_err(message)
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
