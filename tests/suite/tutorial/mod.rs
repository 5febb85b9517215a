//! The tutorial can be followed. Each `step_N.rs` here is a reader's `main.rs` after that step. It is
//! compiled, its own tests are run, and it is checked against the page.

use std::{env, fs, path::Path};

/// They open a window, and so need Bevy's features for that.
#[cfg(feature = "desktop")]
#[allow(dead_code)]
mod steps {
    macro_rules! compile {
        ($($step:ident),*) => { $(mod $step { include!(concat!(stringify!($step), ".rs")); })* };
    }
    compile!(step_1, step_2, step_3, step_4, step_5, step_6, step_7, step_8);
}

/// The file after each numbered section. An item replaces an earlier one of the same name.
fn follow(page: &str) -> Vec<String> {
    let mut file: Vec<String> = Vec::new();
    let sections =
        page.split("\n## ").filter(|section| section.starts_with(|c: char| c.is_ascii_digit()));
    let after = sections.map(|section| {
        let blocks =
            section.split("```rust\n").skip(1).filter_map(|rest| rest.split("\n```").next());
        for item in blocks.flat_map(items) {
            match file.iter().position(|old| name(old).is_some() && name(old) == name(&item)) {
                Some(place) => file[place] = item,
                None => file.push(item),
            }
        }
        file.join("\n\n") + "\n"
    });
    after.collect()
}

/// Each top-level item, with all that no blank line parts from it.
fn items(code: &str) -> Vec<String> {
    let paragraphs: Vec<_> = code.split("\n\n").collect();
    paragraphs.chunk_by(|_, next| next.starts_with(' ')).map(|parts| parts.join("\n\n")).collect()
}

/// Of a function.
fn name(item: &str) -> Option<&str> {
    item.lines().find_map(|line| line.strip_prefix("fn ")?.split('(').next())
}

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path))
        .unwrap()
        .replace("\r\n", "\n")
}

#[test]
fn what_is_compiled_is_what_a_reader_has_after_each_step() {
    let steps = follow(&read("docs/tutorial.md"));
    assert_eq!(steps.len(), 8);
    for (number, step) in (1..).zip(steps) {
        let path = format!("tests/suite/tutorial/step_{number}.rs");
        if env::var("UPDATE_TUTORIAL").is_ok_and(|value| value == "1") {
            fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(&path), &step).unwrap();
        }
        assert!(read(&path) == step, "{path} is out of date. UPDATE_TUTORIAL=1 rewrites it");
    }
}

#[test]
fn the_reader_ends_with_the_five_systems_of_the_example() {
    let squeezed = |code: &str| code.replace("pub ", "").replace([' ', '\n', ','], "");
    let (example, last) =
        (read("examples/from_scratch.rs"), follow(&read("docs/tutorial.md")).pop().unwrap());
    for system in ["input", "movement", "collision", "wall_bounce", "scoring"] {
        let item = items(&last).into_iter().find(|item| name(item) == Some(system)).unwrap();
        assert!(squeezed(&example).contains(&squeezed(&item)), "`{system}` differs");
    }
}
