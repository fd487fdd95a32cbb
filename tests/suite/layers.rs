//! The source's imports follow the layers, and run in no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::sandbox::repository;

const LIBRARY: &str = "error memo input random carpet queens words scene figure render export";

/// Each top folder with those that it may import.
fn allowed(layer: &str) -> String {
    match layer {
        "error" | "memo" | "scene" | "random" => String::new(),
        "input" => "error memo".into(),
        "carpet" | "queens" => "error memo input random".into(),
        "words" => "error memo input carpet queens".into(),
        "figure" => "error memo input carpet queens words scene".into(),
        "render" => "scene".into(),
        "export" | "command" => LIBRARY.into(),
        "console" | "stress" => format!("{LIBRARY} command"),
        "system" => format!("{LIBRARY} command console"),
        "gallery" => format!("{LIBRARY} command console system"),
        "editor" => format!("{LIBRARY} command console system gallery"),
        "cli" => format!("{LIBRARY} command console system stress gallery editor"),
        other => panic!("`{other}` is in no layer"),
    }
}

/// The parts of `figure/`, each of which may import only those on earlier lines.
const FIGURE_PARTS: [&[&str]; 10] = [
    &["cache", "geometry"],
    &["warning"],
    &["typeset"],
    &["style"],
    &["panel"],
    &["carpet", "queens"],
    &["marks"],
    &["layout"],
    &["motion"],
    &["build"],
];

type Module = Vec<String>;

struct Sources {
    /// The paths that each file names in its code, with its re-exports apart.
    paths: BTreeMap<Module, Vec<Module>>,
    /// The full path behind each name that a file re-exports.
    exports: BTreeMap<Module, BTreeMap<String, Module>>,
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// The paths of a `use` tree without spaces, such as `a::{b,c::{d,e}}`.
fn leaves(tree: &str) -> Vec<String> {
    let Some((start, rest)) = tree.split_once('{') else { return vec![tree.to_owned()] };
    let mut parts = vec![String::new()];
    let mut depth = 0;
    for c in rest[..rest.len() - 1].chars() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        if c == ',' && depth == 0 {
            parts.push(String::new())
        } else {
            parts.last_mut().unwrap().push(c)
        }
    }
    parts
        .iter()
        .filter(|part| !part.is_empty())
        .flat_map(|part| leaves(part))
        .map(|leaf| format!("{start}{leaf}"))
        .collect()
}

impl Sources {
    fn read() -> Self {
        let root = repository("src");
        let mut paths = BTreeMap::new();
        let mut exports = BTreeMap::new();
        for file in
            files(&root).into_iter().filter(|file| file.extension().is_some_and(|e| e == "rs"))
        {
            let parts = file.strip_prefix(&root).unwrap().with_extension("");
            let mut module: Module =
                parts.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
            let name = module.last().unwrap().clone();
            if ["main", "build_id", "fast_paths"].contains(&name.as_str())
                || name.ends_with("tests")
            {
                continue;
            }
            module.pop_if(|name| name == "mod" || name == "lib");
            let text = fs::read_to_string(&file).unwrap();
            let code = text
                .split("]\nmod tests {")
                .next()
                .unwrap()
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            let (used, exported) = Self::paths_in(&code.collect::<Vec<_>>().join("\n"), &module);
            paths.insert(module.clone(), used);
            exports.insert(module, exported);
        }
        Self { paths, exports }
    }

    fn paths_in(code: &str, module: &Module) -> (Vec<Module>, BTreeMap<String, Module>) {
        let absolute = |path: &str| {
            let mut full = module.clone();
            for part in path.split("::") {
                match part {
                    "crate" => full.clear(),
                    "super" => drop(full.pop()),
                    "self" => {}
                    name => full.push(name.split('@').next().unwrap().to_owned()),
                }
            }
            full
        };
        let mut used = Vec::new();
        let mut exported = BTreeMap::new();
        for statement in code.split(';') {
            let import = statement
                .rfind("use ")
                .filter(|&at| statement[..at].ends_with([' ', '\n']) || at == 0);
            match import.filter(|&at| !statement[at..].contains(['(', '"', '='])) {
                Some(at) => {
                    let tree: String =
                        statement[at + 4..].replace(" as ", "@").split_whitespace().collect();
                    let is_export = statement[..at].trim_end().ends_with(['b', ')']);
                    for leaf in leaves(&tree) {
                        if is_export {
                            drop(exported.insert(
                                leaf.rsplit([':', '@']).next().unwrap().to_owned(),
                                absolute(&leaf),
                            ))
                        } else {
                            used.push(absolute(&leaf))
                        }
                    }
                }
                None => {
                    let words =
                        statement.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
                    used.extend(
                        words
                            .filter(|word| {
                                word.starts_with("crate::") || word.starts_with("super::")
                            })
                            .map(absolute),
                    );
                }
            }
        }
        (used, exported)
    }

    /// The file that defines what a path names.
    fn file_of(&self, path: &Module) -> Module {
        let length =
            (0..=path.len()).rfind(|&length| self.paths.contains_key(&path[..length])).unwrap();
        let module = path[..length].to_vec();
        match path.get(length).and_then(|name| self.exports[&module].get(name)) {
            Some(origin) if origin != path => self.file_of(origin),
            _ => module,
        }
    }

    fn imports(&self) -> BTreeMap<&Module, BTreeSet<Module>> {
        let of = |(module, paths): (_, &Vec<Module>)| {
            (
                module,
                paths.iter().map(|path| self.file_of(path)).filter(|file| file != module).collect(),
            )
        };
        self.paths.iter().map(of).collect()
    }
}

#[test]
fn imports_follow_the_layers() {
    let sources = Sources::read();
    let mut crossings = 0;
    for (module, files) in sources.imports().into_iter().filter(|(module, _)| !module.is_empty()) {
        for file in files.iter().filter(|file| !file.is_empty() && file[0] != module[0]) {
            assert!(
                allowed(&module[0]).split(' ').any(|layer| layer == file[0]),
                "{module:?} imports {file:?}"
            );
            crossings += 1;
        }
    }
    assert!(crossings > 200, "only {crossings} imports were found");
}

#[test]
fn the_parts_of_a_figure_import_only_earlier_parts() {
    let part_of = |module: &Module| match &module[..] {
        [layer, part, ..] if layer == "figure" => Some(part.clone()),
        _ => None,
    };
    let rank = |part: &str| {
        let line = FIGURE_PARTS.iter().position(|line| line.contains(&part));
        line.unwrap_or_else(|| panic!("`figure/{part}` has no place in the order"))
    };
    let mut crossings = 0;
    for (module, files) in Sources::read().imports() {
        let Some(part) = part_of(module) else { continue };
        for imported in files.iter().filter_map(part_of).filter(|imported| *imported != part) {
            assert!(rank(&imported) < rank(&part), "{module:?} imports figure/{imported}");
            crossings += 1;
        }
    }
    assert!(crossings > 100, "only {crossings} imports were found");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let sources = Sources::read();
    let mut imports = sources.imports();
    // A file that imports none that is left, or that none imports, is in no circle.
    loop {
        let imported: BTreeSet<_> = imports.values().flatten().cloned().collect();
        let left: BTreeSet<_> = imports.keys().map(|&module| module.clone()).collect();
        imports.retain(|module, files| imported.contains(*module) && !files.is_disjoint(&left));
        if imports.len() == left.len() {
            break;
        }
    }
    assert!(
        imports.is_empty(),
        "a circle runs through {:?}",
        imports.keys().map(|module| module.join("/")).collect::<Vec<_>>()
    );
}

#[test]
fn the_library_names_no_flag() {
    for layer in LIBRARY.split(' ') {
        let folder = repository(&format!("src/{layer}"));
        let sources =
            if folder.is_dir() { files(&folder) } else { vec![folder.with_extension("rs")] };
        let sources =
            sources.into_iter().filter(|file| file.extension().is_some_and(|e| e == "rs"));
        for file in sources {
            let text = fs::read_to_string(&file).unwrap();
            let flag = text
                .match_indices(" --")
                .find(|(at, _)| text[at + 3..].starts_with(|c: char| c.is_ascii_lowercase()));
            assert!(
                flag.is_none(),
                "{}: {}",
                file.display(),
                text[flag.unwrap().0..].lines().next().unwrap()
            );
        }
    }
}
