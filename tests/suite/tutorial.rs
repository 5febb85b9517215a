//! The tutorial's code is the code that runs. Each of its Rust blocks follows a line such as
//! `<!-- examples/from_scratch.rs: overlaps, collision -->`, which names a file and its items.

use std::{env, fs, path::Path};

const PAGE: &str = "docs/tutorial.md";

#[test]
fn the_tutorial_shows_the_five_systems_and_every_block_matches_its_source() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let on_disk = fs::read_to_string(root.join(PAGE)).unwrap();
    let mut page = on_disk.replace("\r\n", "\n");
    let fresh = with_fresh_blocks(&page, root);

    if env::var("UPDATE_TUTORIAL").is_ok_and(|value| value == "1") {
        let newline = if on_disk.contains("\r\n") { "\r\n" } else { "\n" };
        fs::write(root.join(PAGE), fresh.replace('\n', newline)).unwrap();
        page.clone_from(&fresh);
    }

    for (number, (shown, source)) in (1..).zip(page.lines().zip(fresh.lines())) {
        assert_eq!(shown, source, "{PAGE}:{number} is out of date. UPDATE_TUTORIAL=1 rewrites it");
    }
    for system in ["input", "movement", "collision", "wall_bounce", "scoring"] {
        assert!(declares(&page, system), "{PAGE} does not show `{system}`");
    }
}

/// A block with no language counts as Rust, as it does for rustdoc.
fn with_fresh_blocks(page: &str, root: &Path) -> String {
    let mut fresh: Vec<String> = Vec::new();
    let mut lines = page.lines();
    while let Some(line) = lines.next() {
        let Some(language) = line.trim_start().strip_prefix("```") else {
            fresh.push(line.into());
            continue;
        };
        let block: Vec<_> = lines.by_ref().take_while(|line| line.trim() != "```").collect();
        let mut block = block.join("\n");
        if matches!(language.split(',').next(), Some("rust" | "rs" | "")) {
            let (file, names) = fresh
                .last()
                .and_then(|mark| mark.strip_prefix("<!-- ")?.strip_suffix(" -->")?.split_once(": "))
                .unwrap_or_else(|| panic!("this block in {PAGE} names no source:\n{block}"));
            let source = fs::read_to_string(root.join(file)).expect(file).replace("\r\n", "\n");
            let items: Vec<_> = names.split(", ").map(|name| item(&source, name)).collect();
            block = items.join("\n\n");
        }
        fresh.push(format!("{line}\n{block}\n```"));
    }
    fresh.join("\n") + "\n"
}

/// A top-level item, with all that no blank line parts from it: its comments, its attributes and
/// the rest of a group of constants.
fn item(source: &str, name: &str) -> String {
    let paragraphs: Vec<_> = source.trim_end().split("\n\n").collect();
    paragraphs
        .chunk_by(|_, next| next.starts_with(' '))
        .map(|parts| parts.join("\n\n"))
        .find(|item| declares(item, name))
        .unwrap_or_else(|| panic!("{PAGE} names `{name}`, which is not in its source"))
}

fn declares(code: &str, name: &str) -> bool {
    code.lines().any(|line| {
        let mut words = line.trim_start_matches("pub ").split([' ', '(', '<', ':', ';']);
        matches!(words.next(), Some("fn" | "struct" | "const")) && words.next() == Some(name)
    })
}
