//! What the architecture page says of the source, checked against the source.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{Item, UseTree, visit::Visit};

/// From the top down. Imports may only point down.
const LAYERS: [&str; 19] = [
    "app",
    "desktop",
    "testing",
    "net",
    "stages",
    "stock",
    "definition",
    "twists",
    "props",
    "replay",
    "plugin",
    "lab",
    "controls",
    "game",
    "scene",
    "physics",
    "state",
    "short_name",
    "text",
];

type Name = Vec<String>;

/// A file's text, and every path that it writes, with each `use` spelled out in full.
#[derive(Default)]
struct Source {
    text: String,
    paths: Vec<Name>,
    /// The paths in its outermost `use` items, through which others may import.
    imports: Vec<Name>,
    /// How many inline modules, such as `tests`, the visit is inside.
    depth: usize,
}

fn spell_out(tree: &UseTree, prefix: &[String], found: &mut Vec<Name>) {
    let with = |ident: &syn::Ident| [prefix, &[ident.to_string()]].concat();
    match tree {
        UseTree::Path(path) => spell_out(&path.tree, &with(&path.ident), found),
        UseTree::Group(group) => group.items.iter().for_each(|it| spell_out(it, prefix, found)),
        UseTree::Name(name) if name.ident != "self" => found.push(with(&name.ident)),
        UseTree::Rename(rename) => found.push(with(&rename.ident)),
        UseTree::Name(_) | UseTree::Glob(_) => found.push(prefix.to_vec()),
    }
}

impl Visit<'_> for Source {
    fn visit_item(&mut self, item: &Item) {
        if let Item::Use(item) = item {
            let mut found = Vec::new();
            spell_out(&item.tree, &[], &mut found);
            if self.depth == 0 {
                self.imports.extend(found.clone());
            }
            let from_the_file =
                |path: Name| path[usize::from(path[0] == "super") * self.depth..].to_vec();
            self.paths.extend(found.into_iter().map(from_the_file).filter(|path| !path.is_empty()));
            return;
        }
        self.depth += usize::from(matches!(item, Item::Mod(_)));
        syn::visit::visit_item(self, item);
        self.depth -= usize::from(matches!(item, Item::Mod(_)));
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }
}

/// Every file of the library but `lib.rs`, by the name of its module.
struct Crate(BTreeMap<Name, Source>);

impl Crate {
    fn read() -> Self {
        let mut library = Self(BTreeMap::new());
        library.add(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        library
    }

    fn add(&mut self, folder: &Path, module: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_string_lossy().into_owned();
            let name = if stem == "mod" { module.to_vec() } else { [module, &[stem]].concat() };
            if path.is_dir() {
                self.add(&path, &name);
            } else if name != ["lib"] && name != ["main"] {
                let mut source =
                    Source { text: fs::read_to_string(path).unwrap(), ..Source::default() };
                source.visit_file(&syn::parse_file(&source.text.clone()).unwrap());
                self.0.insert(name, source);
            }
        }
    }

    /// The module that defines what a path names, through any re-exports, if it is in this crate.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<Name> {
        let child =
            |module: &[String], name: &String| [module, std::slice::from_ref(name)].concat();
        let is_local = self.0.contains_key(&child(from, &path[0])) && path.len() > 1;
        if !is_local && (path.len() < 2 || !["crate", "super", "self"].contains(&&*path[0])) {
            return None;
        }
        let mut module = from.to_vec();
        for segment in path {
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                "self" => {}
                _ if self.0.contains_key(&child(&module, segment)) => module.push(segment.clone()),
                _ => {
                    let mut imports = self.0.get(&module).into_iter().flat_map(|it| &it.imports);
                    let import = imports.find(|import| import.last() == Some(segment));
                    return import.and_then(|it| self.resolve(&module, it)).or(Some(module));
                }
            }
        }
        Some(module)
    }

    fn imports(&self) -> BTreeSet<(Name, Name)> {
        let of = |(from, source): (&Name, &Source)| -> Vec<_> {
            let targets = source.paths.iter().filter_map(|path| self.resolve(from, path));
            targets.map(|to| (from.clone(), to)).collect()
        };
        self.0.iter().flat_map(of).collect()
    }
}

#[test]
fn imports_point_down_and_only_tests_know_the_kit() {
    // What is imported from `lib.rs` has no layer, and counts as above them all.
    let layer =
        |name: &Name| LAYERS.iter().position(|layer| name.first().is_some_and(|it| it == layer));
    let imports = Crate::read().imports();
    assert!(imports.len() > 500, "only {} imports were found", imports.len());
    for (from, to) in imports {
        assert!(layer(&from).is_some(), "{from:?} is in no layer");
        assert!(layer(&to) >= layer(&from), "{from:?} imports {to:?}");
        assert!(to[0] != "testing" || from[0] == "testing", "{from:?} imports the kit");
    }
}

#[test]
fn no_two_files_import_each_other_apart_from_a_module_and_what_is_inside_it() {
    let imports = Crate::read().imports();
    let mutual = imports.iter().filter(|(from, to)| {
        !from.starts_with(to)
            && !to.starts_with(from)
            && imports.contains(&(to.clone(), from.clone()))
    });
    let mutual: Vec<_> = mutual.collect();
    assert!(mutual.is_empty(), "{mutual:?}");
}

#[test]
fn the_desktop_needs_nothing_of_the_network() {
    assert!(
        Crate::read().imports().iter().all(|(from, to)| from[0] != "desktop" || to[0] != "net")
    );
}

/// Each file or folder that is directly in `screens/` counts as one.
#[test]
fn the_screens_import_each_other_in_no_circle() {
    let part = |name: &Name| name.get(2).filter(|_| name[..2] == ["app", "screens"]).cloned();
    let pairs =
        Crate::read().imports().into_iter().filter_map(|(from, to)| part(&from).zip(part(&to)));
    let mut pairs: BTreeSet<_> = pairs.filter(|(from, to)| from != to).collect();
    assert!(pairs.len() > 20);
    // Take away whatever imports nothing, until only circles are left.
    loop {
        let importers: BTreeSet<_> = pairs.iter().map(|(from, _)| from.clone()).collect();
        let before = pairs.len();
        pairs.retain(|(_, to)| importers.contains(to));
        if pairs.len() == before {
            break;
        }
    }
    assert!(pairs.is_empty(), "{pairs:?}");
}

#[test]
fn only_the_stock_game_and_the_kit_import_a_twist_or_a_prop() {
    for (from, to) in Crate::read().imports() {
        let may = [&*to[0], "stock", "definition", "testing"].contains(&&*from[0]);
        assert!(may || !["twists", "props"].contains(&&*to[0]), "{from:?} imports {to:?}");
    }
}

#[test]
fn only_the_command_line_knows_clap() {
    for (name, source) in Crate::read().0 {
        assert!(
            name.get(1).is_some_and(|part| part == "cli")
                || source.paths.iter().all(|path| path[0] != "clap"),
            "{name:?}"
        );
    }
}

/// The components and resources that the source makes public.
#[cfg(feature = "desktop")]
pub fn public_data() -> Vec<String> {
    let mut names = Vec::new();
    for (module, source) in Crate::read().0 {
        for item in syn::parse_file(&source.text).unwrap().items {
            let (attributes, visibility, name) = match item {
                Item::Struct(item) => (item.attrs, item.vis, item.ident),
                Item::Enum(item) => (item.attrs, item.vis, item.ident),
                _ => continue,
            };
            let lists =
                attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
            let is_data = lists.filter(|list| list.path.is_ident("derive")).any(|list| {
                list.tokens
                    .clone()
                    .into_iter()
                    .any(|it| ["Component", "Resource"].contains(&&*it.to_string()))
            });
            if is_data && matches!(visibility, syn::Visibility::Public(_)) {
                names.push(format!("pong::{}::{name}", module.join("::")));
            }
        }
    }
    names
}
