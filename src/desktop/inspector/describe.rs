//! An entity's components in words, by reflection, so that yours are shown as the game's are.

use std::any::TypeId;

use bevy::{prelude::*, reflect::ReflectRef};

use crate::desktop::IN_A_BROWSER;

/// The components that belong to the engine, to drawing or to the solver's bookkeeping.
const HIDDEN: [&str; 4] = ["bevy_", "pong::desktop", "pong::app", "pong::physics::solver::path"];

/// A line for each component that has a value to show, and then the names of the rest.
pub(super) fn components(world: &World, entity: Entity) -> String {
    let registry = world.resource::<AppTypeRegistry>().read();
    let (mut values, mut names) = (Vec::new(), Vec::new());
    for (_, info) in world.inspect_entity(entity).into_iter().flatten() {
        let registered = info.type_id().and_then(|id| registry.get(id));
        let path = match registered {
            Some(it) => it.type_info().type_path().to_owned(),
            // A browser build has no names for unregistered types.
            None if IN_A_BROWSER => continue,
            None => info.name().to_string(),
        };
        let name = ShortName(&path).to_string();
        let reflected = registered.and_then(|registration| registration.data::<ReflectComponent>());
        let value = reflected.and_then(|component| component.reflect(world.entity(entity)));
        match value.map(|value| spell(value.as_partial_reflect(), 0)) {
            _ if info.type_id() == Some(TypeId::of::<Sprite>()) => names.push(name),
            _ if HIDDEN.iter().any(|hidden| path.starts_with(hidden)) => {}
            Some(value) if value.starts_with('(') => values.push(name + &value),
            None if path.starts_with("pong::") => {}
            _ => names.push(name),
        }
    }
    values.sort();
    names.sort();
    let title = world.get::<Name>(entity).map_or(String::new(), |name| format!(" “{name}”"));
    format!("Entity {entity}{title}\n{}\n{}", values.join("\n"), names.join(", "))
}

/// A value with no type paths, two decimals, and brackets only where they group something.
fn spell(value: &dyn PartialReflect, depth: usize) -> String {
    const DEEPEST: usize = 3;
    const MAX_ITEMS: usize = 8;
    let inner = |value| spell(value, depth + 1);
    let group = |items: Vec<String>| match &items[..] {
        [] => String::new(),
        [only] if only.starts_with('(') => only.clone(),
        _ => format!("({})", items.join(", ")),
    };
    if let Some(vector) = value.try_downcast_ref::<Vec2>() {
        return format!("({:.2}, {:.2})", vector.x + 0.0, vector.y + 0.0);
    }
    match value.reflect_ref() {
        ReflectRef::Opaque(_) => match value.try_downcast_ref::<f32>() {
            Some(number) => format!("{:.2}", number + 0.0),
            None => {
                Some(format!("{value:?}")).filter(|text| text.len() <= 24).unwrap_or("…".into())
            }
        },
        ReflectRef::Enum(choice) if depth > 0 && choice.field_len() == 0 => {
            choice.variant_name().into()
        }
        _ if depth >= DEEPEST => "…".into(),
        ReflectRef::Struct(fields) => group(
            fields.iter_fields().map(|(name, field)| format!("{name}: {}", inner(field))).collect(),
        ),
        ReflectRef::TupleStruct(fields) => group(fields.iter_fields().map(inner).collect()),
        ReflectRef::Tuple(fields) => group(fields.iter_fields().map(inner).collect()),
        ReflectRef::Array(items) => group(items.iter().take(MAX_ITEMS).map(inner).collect()),
        ReflectRef::List(items) => group(items.iter().take(MAX_ITEMS).map(inner).collect()),
        ReflectRef::Enum(choice) => {
            let fields = choice.iter_fields().map(|field| inner(field.value()));
            match choice.variant_name() {
                "Some" => fields.collect(),
                name if depth == 0 => format!("({name}{})", group(fields.collect())),
                name => format!("{name}{}", group(fields.collect())),
            }
        }
        _ => "…".into(),
    }
}
