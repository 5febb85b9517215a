//! The `[[body]]` tables of a stage file: a scene's keys, and one more for each component.

use bevy::{math::DVec2, prelude::*};

use super::values::{pair, whole, within};
use crate::{
    game::{
        Rules, free_spot,
        props::{BUILT_IN_KEYS, Brick, Cargo, Drag, Prop, PropList, Stage, Well, Wind},
        twists::Bumper,
    },
    physics::{Arena, Collider, Mass, Position, Restitution, Velocity},
    scene::{
        Scene, SceneBody, SceneError,
        reader::{Kind, PAIR, SWITCH, Table},
    },
    text::shortened_to,
};

/// A well or a wind touches nothing, so these would do nothing to it.
const ONLY_FOR_SOLIDS: [&str; 5] = ["mass", "restitution", "brick", "bumper", "cargo"];

/// Each copy of a body keeps the text, and so does a replay.
const ANYTHING: Kind<String> = ("no longer than 1000 characters", |value| {
    Some(value.to_string()).filter(|text| text.len() <= 1000)
});
const COPIES: Kind<[u16; 2]> =
    ("two whole numbers from 1 to 500, as [columns, rows]", |it| pair(it, |it| whole(it, 1..=500)));
const HITS: Kind<u16> = ("a whole number of hits, from 1 to 9", |it| whole(it, 1..=9));
const DISTANCE: Kind<f32> = ("a distance from 1 to 400", |it| within(it, 1.0..=400.0));
const DRAG: Kind<f32> = ("a number from 0 to 10000", |it| within(it, 0.0..=1e4));
const PULL: Kind<f32> = ("a number from -10000 to 10000", |it| within(it, -1e4..=1e4));
const PUSH: Kind<[f32; 2]> =
    ("two numbers from -10000 to 10000, as [x, y]", |it| pair(it, |it| within(it, -1e4..=1e4)));

pub(super) fn read_props(
    top: Table,
    rules: &Rules,
    list: &PropList,
) -> Result<Vec<Prop>, SceneError> {
    // The limits apply to the bodies together with a ball, which is the first.
    let ball = SceneBody { size: rules.ball_size.as_dvec2(), ..default() };
    let mut scene = Scene { arena: rules.arena.as_dvec2(), bodies: vec![ball], ..default() };
    let (mut tables, mut props) = (vec![top], Vec::new());
    let keys: Vec<_> =
        SceneBody::KEYS.into_iter().chain(BUILT_IN_KEYS).chain(list.keys()).collect();

    for table in top.bodies()? {
        table.allow(&keys)?;
        let added = added_props(table, list)?;
        let body = usual_body(table, !added.is_empty())?.read(table)?;
        if rules.goals.len() < 2 && table.has("cargo") {
            return Err(table.refuse("cargo", "needs an opponent to score against"));
        }
        for position in places(table, &body, scene.arena, Stage::MOST_PROPS - props.len())? {
            let copy = SceneBody { position, ..body.clone() };
            props.push(Prop { added: added.clone(), ..prop(table, &copy)? });
            scene.bodies.push(copy);
            tables.push(table);
        }
    }
    scene.check_in(|body| tables[body.unwrap_or(0)])?;

    let solids = props.iter().filter(|prop| prop.is_solid());
    let taken: Vec<_> = solids.map(|prop| prop.collider.at(prop.position.0)).collect();
    let (ball, arena) = (Collider { size: rules.ball_size }, Arena { size: rules.arena });
    match free_spot(Vec2::ZERO, Vec2::X, ball, &taken, arena) {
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
            format!("takes the stage past the limit of {} bodies", Stage::MOST_PROPS),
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
        (0..columns * rows).map(|it| body.position + (cell(it) - middle) * spacing).collect();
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

/// The keys of a body that `add_prop` has added, each with a value that can be read.
fn added_props(table: Table, list: &PropList) -> Result<Vec<(String, String)>, SceneError> {
    let mut added = Vec::new();
    for key in list.keys() {
        let Some(value) = table.get(key, ANYTHING)? else { continue };
        match list.read(key, &value) {
            Ok(_) => added.push((key.into(), value)),
            // That is how to leave out a component that has no fields.
            Err(_) if value == "false" && list.read(key, "true").is_ok() => {}
            Err(cause) => {
                return Err(
                    table.refuse(key, format!("cannot be read: {}", shortened_to(&cause, 240)))
                );
            }
        }
    }
    Ok(added)
}

/// As in a scene, but bricks, bumpers, fields and added props stay where they are put.
fn usual_body(table: Table, has_added_props: bool) -> Result<SceneBody, SceneError> {
    let is_field = table.has("well") || table.has("wind");
    if let Some(key) = ONLY_FOR_SOLIDS.into_iter().find(|key| is_field && table.has(key)) {
        return Err(table.refuse(key, "does nothing to a well or a wind; use another [[body]]"));
    }
    let (usual, is_bumper) = (SceneBody::default(), table.get("bumper", SWITCH)? == Some(true));
    let is_fixed = is_field || is_bumper || has_added_props || table.has("brick");
    Ok(SceneBody {
        mass: if is_fixed { f64::INFINITY } else { usual.mass },
        restitution: if is_bumper { Bumper::RESTITUTION.into() } else { usual.restitution },
        ..usual
    })
}

fn prop(table: Table, body: &SceneBody) -> Result<Prop, SceneError> {
    let home = body.position.as_vec2();
    Ok(Prop {
        position: Position(home),
        velocity: Velocity(body.velocity.as_vec2()),
        collider: Collider { size: body.size.as_vec2() },
        mass: body.mass.is_finite().then_some(Mass(body.mass as f32)),
        restitution: Restitution(body.restitution as f32),
        bumper: table.get("bumper", SWITCH)? == Some(true),
        brick: table.get("brick", HITS)?.map(|hits| Brick(hits as u8)),
        cargo: table.get("cargo", DISTANCE)?.map(|distance| Cargo { home, distance }),
        drag: table.get("drag", DRAG)?.map(Drag),
        well: table.get("well", PULL)?.map(Well),
        wind: table.get("wind", PUSH)?.map(|push| Wind(push.into())),
        added: Vec::new(),
    })
}
