//! The `[[body]]` tables of a stage file: a scene's keys, and one more for each component.

use bevy::{math::DVec2, prelude::*};

use super::values::{pair, whole};
use crate::{
    game::{Matter, Prop, PropKey, PropList, Rules, Stage, free_spot},
    physics::{Arena, Collider, Mass, Position, Restitution, Velocity},
    scene::{
        Scene, SceneBody, SceneError,
        reader::{Kind, PAIR, Table},
    },
};

const AS_WRITTEN: Kind<String> = ("a value", |value| Some(value.to_string()));
const COPIES: Kind<[u16; 2]> = ("two whole numbers from 1 to 500, as [columns, rows]", |value| {
    pair(value, |value| whole(value, 1..=500))
});

pub(super) fn read_props(
    top: Table,
    rules: &Rules,
    list: &PropList,
) -> Result<Vec<Prop>, SceneError> {
    // The limits apply to the bodies together with a ball, which is the first.
    let ball = SceneBody { size: rules.ball_size.as_dvec2(), ..default() };
    let mut scene = Scene { arena: rules.arena.as_dvec2(), bodies: vec![ball], ..default() };
    let (mut tables, mut props, mut solids) = (vec![top], Vec::new(), Vec::new());
    let allowed: Vec<_> = list.all_keys().collect();

    for table in top.bodies()? {
        table.allow(&allowed)?;
        let (keys, values) = keys_of(table, list)?;
        check_keys(table, &keys, rules)?;
        let body = usual_body(&keys).read(table)?;
        for position in places(table, &body, scene.arena, Stage::MAX_PROPS - props.len())? {
            let copy = SceneBody { position, ..body.clone() };
            let prop = prop(&copy, values.clone());
            for (key, value) in &prop.keys {
                _ = list
                    .read(key, value, prop.position.0)
                    .map_err(|cause| table.refuse(key, cause))?;
            }
            if keys.iter().all(|key| key.matter != Matter::Field) {
                solids.push(prop.collider.at(prop.position.0));
            }
            props.push(prop);
            scene.bodies.push(copy);
            tables.push(table);
        }
    }
    scene.check_in(|body| tables[body.unwrap_or(0)])?;

    let (ball, arena) = (Collider { size: rules.ball_size }, Arena { size: rules.arena });
    match free_spot(Vec2::ZERO, Vec2::X, ball, &solids, arena) {
        Some(_) => Ok(props),
        None => Err(top.refuse("body", "tables leave no room to serve the ball")),
    }
}

/// The centre of each copy of a body, of which there may be up to `most`.
fn places(
    table: Table,
    body: &SceneBody,
    arena: DVec2,
    most: usize,
) -> Result<Vec<DVec2>, SceneError> {
    let [columns, rows] = table.get("copies", COPIES)?.unwrap_or([1, 1]).map(usize::from);
    let spacing = table.get("spacing", PAIR)?;
    if columns * rows > most {
        let key = if table.has("copies") { "copies" } else { "position" };
        return Err(table.refuse(
            key,
            format!("takes the stage past the limit of {} bodies", Stage::MAX_PROPS),
        ));
    }
    if !table.has("copies") {
        return match spacing {
            Some(_) => Err(table.refuse("spacing", "does nothing without `copies`")),
            None => Ok(vec![body.position]),
        };
    }

    let (spacing, middle) =
        (spacing.unwrap_or(body.size), (DVec2::new(columns as f64, rows as f64) - 1.0) / 2.0);
    let cell = |index: usize| DVec2::new((index % columns) as f64, (index / columns) as f64);
    let places: Vec<_> =
        (0..columns * rows).map(|place| body.position + (cell(place) - middle) * spacing).collect();
    if !body.fits_at(body.position, arena) {
        // The scene's own check says what is wrong.
        Ok(vec![body.position])
    } else if places.iter().all(|&place| body.fits_at(place, arena)) {
        Ok(places)
    } else {
        let key = if table.has("spacing") { "spacing" } else { "copies" };
        Err(table.refuse(key, "puts a copy outside the arena"))
    }
}

/// The keys of a body that `add_prop` has added, and each one's name and value.
fn keys_of(
    table: Table,
    list: &PropList,
) -> Result<(Vec<PropKey>, Vec<(String, String)>), SceneError> {
    let (mut keys, mut values) = (Vec::new(), Vec::new());
    for key in list.keys() {
        let Some(value) = table.get(key.name, AS_WRITTEN)? else { continue };
        let can_be = |value| list.read(key.name, value, Vec2::ZERO).is_ok();
        // That is how to leave out a component that has no fields.
        let is_switched_off = value == "false" && can_be("true") && !can_be("false");
        if !is_switched_off {
            keys.push(key);
            values.push((key.name.into(), value));
        }
    }
    Ok((keys, values))
}

/// Refuses a key that could do nothing.
fn check_keys(table: Table, keys: &[PropKey], rules: &Rules) -> Result<(), SceneError> {
    let named = |matter| keys.iter().filter(move |key| key.matter == matter).map(|key| key.name);
    let mut for_solids = ["mass", "restitution"]
        .into_iter()
        .filter(|key| table.has(key))
        .chain(named(Matter::Solid));
    if let (Some(field), Some(key)) = (named(Matter::Field).next(), for_solids.next()) {
        let cause = format!("does nothing to a {field}, which is not solid; use another [[body]]");
        return Err(table.refuse(key, cause));
    }
    match keys.iter().find(|key| key.scores && rules.goals.len() < 2) {
        Some(key) => Err(table.refuse(key.name, "needs an opponent to score against")),
        None => Ok(()),
    }
}

/// As in a scene, but for what its keys say.
fn usual_body(keys: &[PropKey]) -> SceneBody {
    let usual = SceneBody::default();
    let restitution = keys.iter().find_map(|key| key.restitution);
    SceneBody {
        mass: if keys.iter().all(|key| key.is_loose) { usual.mass } else { f64::INFINITY },
        restitution: restitution.map_or(usual.restitution, f64::from),
        ..usual
    }
}

fn prop(body: &SceneBody, keys: Vec<(String, String)>) -> Prop {
    Prop {
        position: Position(body.position.as_vec2()),
        velocity: Velocity(body.velocity.as_vec2()),
        collider: Collider { size: body.size.as_vec2() },
        mass: body.mass.is_finite().then_some(Mass(body.mass as f32)),
        restitution: Restitution(body.restitution as f32),
        keys,
    }
}
