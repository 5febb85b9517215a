//! Writing a scene back into the text that it came from, so that its comments and layout stay.

use std::{collections::HashMap, io};

use bevy::math::DVec2;
use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value,
};
use toml_parser::{Source, lexer::TokenKind};

use crate::scene::{Scene, SceneBody, SceneFile, Unit};

/// Each key of a table, and its value if it has one.
type Keys = Vec<(&'static str, Option<Value>)>;

/// The text of a file, changed as little as it must be to describe another scene.
///
/// `kept` has the file's place for each of that scene's first bodies, in rising order. The rest are new.
///
/// ```
/// use pong::{scene::SceneFile, app::storage::rewrite_scene};
///
/// let text = "[[body]]\nposition = [0, 0]\nmass = 2 # weighed\n";
/// let file = SceneFile::read("cart.toml".into(), text.as_bytes())?;
/// let mut scene = file.scene.clone();
/// scene.bodies[0].mass = 2.5;
/// assert_eq!(rewrite_scene(&file, &scene, &[0])?, text.replace('2', "2.5"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rewrite_scene(file: &SceneFile, scene: &Scene, kept: &[usize]) -> io::Result<String> {
    let mut document: DocumentMut = file.text.parse().map_err(io::Error::other)?;
    update(document.as_table_mut(), scene_keys(&file.scene), scene_keys(scene));

    let added = scene.bodies.len().saturating_sub(kept.len());
    let tables: Vec<&mut dyn TableLike> = match document
        .entry("body")
        .or_insert(ArrayOfTables::new().into())
    {
        Item::ArrayOfTables(list) => {
            let mut places = 0..;
            list.retain(|_| places.next().is_some_and(|place| kept.binary_search(&place).is_ok()));
            list.extend(vec![Table::new(); added]);
            list.iter_mut().map(|table| table as _).collect()
        }
        Item::Value(Value::Array(list)) => {
            relist(list, kept, added);
            list.iter_mut().filter_map(|table| Some(table.as_inline_table_mut()? as _)).collect()
        }
        _ => Vec::new(),
    };
    // A new body has no position until it is given one.
    let unplaced = SceneBody { position: DVec2::NAN, ..SceneBody::default() };
    for (index, (table, body)) in tables.into_iter().zip(&scene.bodies).enumerate() {
        let old =
            kept.get(index).and_then(|&place| file.scene.bodies.get(place)).unwrap_or(&unplaced);
        if old != body {
            update(table, body_keys(old), body_keys(body));
        }
    }

    let text = with_every_comment(document.to_string(), &file.text);
    if Scene::parse(&text).map_err(io::Error::other)? == *scene {
        Ok(text)
    } else {
        Err(io::Error::other("it would not read back as it is"))
    }
}

fn scene_keys(scene: &Scene) -> Keys {
    vec![
        ("title", text(&scene.title)),
        ("description", text(&scene.description)),
        ("unit", (scene.unit == Unit::Metre).then(|| "m".into())),
        ("arena", pair(scene.arena)),
        ("walls", Some(scene.walls.into())),
        ("restitution", scene.restitution.map(number)),
        ("speed_limit", Some(number(scene.speed_limit))),
        ("gravity", pair(scene.gravity)),
    ]
}

fn body_keys(body: &SceneBody) -> Keys {
    vec![
        ("name", body.name.as_deref().map(Value::from)),
        ("position", pair(body.position)),
        ("velocity", pair(body.velocity)),
        ("size", pair(body.size)),
        ("mass", Some(number(body.mass))),
        ("restitution", Some(number(body.restitution))),
    ]
}

fn text(words: &str) -> Option<Value> {
    (!words.is_empty()).then(|| words.into())
}

fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

fn pair(vector: DVec2) -> Option<Value> {
    Some(Value::from_iter(vector.to_array().map(number)))
}

fn update(table: &mut dyn TableLike, old: Keys, new: Keys) {
    let spelling = |value: &Option<Value>| value.as_ref().map(Value::to_string);
    let changes =
        old.into_iter().zip(new).filter(|(old, new)| spelling(&old.1) != spelling(&new.1));
    for (_, (key, new)) in changes {
        match (table.get_mut(key).and_then(Item::as_value_mut), new) {
            (Some(value), Some(mut new)) => {
                *new.decor_mut() = value.decor().clone();
                *value = new;
            }
            (None, Some(new)) => _ = table.insert(key, new.into()),
            (_, None) => _ = table.remove(key),
        }
    }
}

/// Removes and adds bodies in a list that is written `body = [...]`, where a comment at the end of a
/// line is held by whatever comes next.
fn relist(list: &mut Array, kept: &[usize], added: usize) {
    let split = |gap: Option<&RawString>| {
        let gap = gap.and_then(RawString::as_str).unwrap_or_default();
        let (line_end, rest) = gap.split_at(gap.find('\n').unwrap_or(0));
        [line_end, rest].map(String::from)
    };
    let gaps = list.iter().map(|body| body.decor().prefix()).chain([Some(list.trailing())]);
    let gaps: Vec<_> = gaps.map(split).collect();
    let old = kept.iter().filter_map(|&place| {
        Some((list.get(place)?.clone(), &*gaps[place][1], &*gaps[place + 1][0]))
    });
    let new = std::iter::repeat_n((InlineTable::new().into(), "\n    ", ""), added);
    let bodies: Vec<(Value, &str, &str)> = old.chain(new).collect();

    list.clear();
    let join = |line_end: &str, next: &str| {
        let must_break = line_end.contains('#') && !next.starts_with('\n');
        [line_end, if must_break { "\n" } else { "" }, next].concat()
    };
    let mut line_end = &*gaps[0][0];
    for (mut body, lead, own_line_end) in bodies {
        body.decor_mut().set_prefix(join(line_end, lead));
        list.push_formatted(body);
        line_end = own_line_end;
    }
    list.set_trailing(join(line_end, &gaps[gaps.len() - 1][1]));
}

/// The comments of a body or a key that has been removed go to the end.
fn with_every_comment(text: String, old: &str) -> String {
    fn comments(text: &str) -> impl Iterator<Item = &str> {
        let tokens = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
        tokens.map(|token| text[token.span().start()..token.span().end()].trim_end())
    }
    let mut left = HashMap::<_, isize>::new();
    comments(&text).for_each(|comment| *left.entry(comment).or_default() += 1);
    let mut is_lost = |comment| {
        let count = left.entry(comment).or_default();
        *count -= 1;
        *count < 0
    };
    let lost: Vec<_> = comments(old).filter(|&comment| is_lost(comment)).collect();
    if lost.is_empty() { text } else { format!("{text}\n{}\n", lost.join("\n")) }
}
