//! One type's share of a snapshot, and how values of that type get in and out of it.

use std::borrow::Cow;

use bevy::{
    ecs::{
        component::{ComponentId, Mutable},
        entity::EntityHashMap,
    },
    prelude::*,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// What a component or resource has to be, to be saved.
pub trait Saved: Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned {}

impl<T: Component<Mutability = Mutable> + Clone + Serialize + DeserializeOwned> Saved for T {}

/// Every value of one component, or the value of one resource.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub name: Cow<'static, str>,
    /// Which of the snapshot's entities have the component, in rising order. A resource that
    /// exists has the one row 0.
    pub rows: Vec<u32>,
    /// A value for each row, in the postcard format.
    pub bytes: Vec<u8>,
}

/// Bytes that are not what they should be.
pub(crate) type Unreadable =
    postcard::DeserializerError<postcard::UnexpectedEnd, std::convert::Infallible>;

/// What the registry knows about a saved type.
pub(super) struct Codec {
    pub name: &'static str,
    pub id: ComponentId,
    pub is_resource: bool,
    /// When a restore inserts it: a body's own components first, and the rest as they were saved.
    pub turn: usize,
    pub encode: fn(&Self, &World, &mut Rows) -> Part,
    pub decode: fn(&Part) -> Result<Box<dyn Values>, Unreadable>,
}

impl Codec {
    pub fn component<C: Saved>(name: &'static str, id: ComponentId) -> Self {
        Self {
            name,
            id,
            is_resource: false,
            turn: 0,
            encode: |codec, _, rows| {
                let mut part = codec.empty_part();
                for (row, entity) in (0..).zip(rows.entities) {
                    if entity.contains_id(codec.id) {
                        part.push(row, entity.get::<C>(), rows);
                    }
                }
                part
            },
            decode: |part| Ok(Box::new(ComponentValues::<C>(part.values()?))),
        }
    }

    pub fn resource<R: Saved + Resource>(name: &'static str, id: ComponentId) -> Self {
        Self {
            name,
            id,
            is_resource: true,
            turn: 0,
            encode: |codec, world, rows| {
                let mut part = codec.empty_part();
                part.push(0, world.get_resource::<R>(), rows);
                part
            },
            decode: |part| {
                Ok(Box::new(ResourceValue(part.values::<R>()?.pop().map(|value| value.1))))
            },
        }
    }

    fn empty_part(&self) -> Part {
        Part { name: self.name.into(), rows: Vec::new(), bytes: Vec::new() }
    }
}

impl Part {
    fn push<T: Saved>(&mut self, row: u32, value: Option<&T>, rows: &mut Rows) {
        let Some(mut value) = value.cloned() else {
            return;
        };
        T::map_entities(&mut value, rows);
        if self.rows.is_empty() {
            // Enough for a match, which spares several rounds of growing.
            self.bytes.reserve(128);
        }
        self.rows.push(row);
        postcard::to_extend(&value, &mut self.bytes)
            .unwrap_or_else(|error| panic!("`{}` cannot be saved: {error}", self.name));
    }

    pub fn values<T: DeserializeOwned>(&self) -> Result<Vec<(usize, T)>, Unreadable> {
        let mut reader = postcard::Deserializer::from_bytes(&self.bytes);
        let values = self.rows.iter().map(|&row| Ok((row as usize, T::deserialize(&mut reader)?)));
        let values = values.collect::<Result<_, Unreadable>>()?;
        let is_all_read = reader.finalize()?.is_empty();
        is_all_read.then_some(values).ok_or(Unreadable::TrailingBytes)
    }
}

/// The entities being saved. A value that names one is saved with its row in place of its `Entity`.
pub(super) struct Rows<'w> {
    entities: &'w [EntityRef<'w>],
    /// Filled in when it is first needed.
    by_entity: EntityHashMap<u32>,
    /// Each mention of an entity that is not being saved. These are numbered on from the last row.
    pub outsiders: Vec<Entity>,
}

impl<'w> Rows<'w> {
    pub fn new(entities: &'w [EntityRef<'w>]) -> Self {
        Self { entities, by_entity: default(), outsiders: default() }
    }
}

impl EntityMapper for Rows<'_> {
    fn get_mapped(&mut self, entity: Entity) -> Entity {
        if self.by_entity.is_empty() {
            self.by_entity.extend(self.entities.iter().map(EntityRef::id).zip(0..));
        }
        let row = self.by_entity.get(&entity).copied().unwrap_or_else(|| {
            self.outsiders.push(entity);
            (self.entities.len() + self.outsiders.len() - 1) as u32
        });
        Entity::from_raw_u32(row).unwrap_or(Entity::PLACEHOLDER)
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

/// The way back, from rows to the entities that they are restored to.
pub(super) struct Targets {
    pub rows: Vec<Entity>,
    /// None, in a world that the snapshot is not from.
    pub outsiders: Vec<Entity>,
}

impl Targets {
    fn resolve<T: Saved>(&self, mut value: T) -> T {
        T::map_entities(&mut value, &mut &*self);
        value
    }
}

impl EntityMapper for &Targets {
    fn get_mapped(&mut self, row: Entity) -> Entity {
        let mut all = self.rows.iter().chain(&self.outsiders);
        all.nth(row.index_u32() as usize).copied().unwrap_or(Entity::PLACEHOLDER)
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

/// A [`Part`] that has been read, and is ready to go into a world.
pub(super) trait Values {
    /// Inserts what is missing and removes what should not be there. Says whether it had to.
    fn reshape(&self, world: &mut World, targets: &Targets) -> bool;

    /// Overwrites the values where they are, which runs no hook and no observer.
    fn write(self: Box<Self>, world: &mut World, targets: &Targets);
}

struct ComponentValues<C>(Vec<(usize, C)>);

impl<C: Saved> Values for ComponentValues<C> {
    fn reshape(&self, world: &mut World, targets: &Targets) -> bool {
        let (mut values, mut changed) = (self.0.iter().peekable(), false);
        for (row, &target) in targets.rows.iter().enumerate() {
            let value = values.next_if(|(own, _)| *own == row);
            let Ok(mut entity) = world.get_entity_mut(target) else {
                continue;
            };
            let value = value.map(|(_, value)| targets.resolve(value.clone()));
            match (value, entity.get_mut::<C>()) {
                // It may have just come as another's requirement, and an observer may be about to look.
                (Some(value), Some(mut component)) => *component = value,
                (Some(value), None) => {
                    entity.insert(value);
                    changed = true;
                }
                (None, Some(_)) => {
                    entity.remove::<C>();
                    changed = true;
                }
                (None, None) => {}
            }
        }
        changed
    }

    fn write(self: Box<Self>, world: &mut World, targets: &Targets) {
        for (row, value) in self.0 {
            if let Some(mut component) = world.get_mut::<C>(targets.rows[row]) {
                *component = targets.resolve(value);
            }
        }
    }
}

struct ResourceValue<R>(Option<R>);

impl<R: Saved + Resource> Values for ResourceValue<R> {
    fn reshape(&self, world: &mut World, targets: &Targets) -> bool {
        match (&self.0, world.contains_resource::<R>()) {
            (Some(value), false) => world.insert_resource(targets.resolve(value.clone())),
            (None, true) => _ = world.remove_resource::<R>(),
            _ => return false,
        }
        true
    }

    fn write(self: Box<Self>, world: &mut World, targets: &Targets) {
        if let (Some(value), Some(mut resource)) = (self.0, world.get_resource_mut::<R>()) {
            *resource = targets.resolve(value);
        }
    }
}
