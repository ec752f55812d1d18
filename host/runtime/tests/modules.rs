//! No two files of the runtime import each other, directly or by way of others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Sources by their module's path, such as `["run", "tick"]`.
type Sources = BTreeMap<Vec<String>, String>;

fn read(folder: &Path, module: &[String], sources: &mut Sources) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let mut name = module.to_vec();
        if !["mod", "lib"].contains(&stem) {
            name.push(stem.into());
        }
        if path.is_dir() {
            read(&path, &name, sources);
        } else {
            sources.insert(name, std::fs::read_to_string(path).unwrap());
        }
    }
}

/// Every path in a source, with the groups of `use` written out.
fn paths(source: &str) -> Vec<Vec<String>> {
    let code = source.split("#[cfg(test)]").next().unwrap();
    let lines = code.lines().map(|line| line.split("//").next().unwrap());
    let mut code = lines.collect::<Vec<_>>().join(" ").replace("::", "@");
    for mark in "@{},;()<>[]&*!=.|$:".chars() {
        code = code.replace(mark, &format!(" {mark} "));
    }
    let mut found = Vec::new();
    // What stands before each brace that is open: empty, unless it opens a group.
    let mut groups: Vec<Vec<String>> = Vec::new();
    let mut path: Vec<String> = Vec::new();
    let mut is_continued = false;
    for word in code.split_whitespace() {
        match word {
            "@" => {}
            "{" if is_continued => groups.push(std::mem::take(&mut path)),
            "{" => groups.push(Vec::new()),
            "}" => drop(groups.pop()),
            _ if is_continued => path.push(word.into()),
            _ => {
                found.push(path);
                path = groups.last().cloned().unwrap_or_default();
                path.push(word.into());
            }
        }
        is_continued = word == "@";
    }
    found.push(path);
    found.retain(|path| path.len() > 1);
    found
}

/// The other modules that a module names.
fn imports(module: &[String], sources: &Sources) -> BTreeSet<Vec<String>> {
    let resolve = |path: Vec<String>| {
        let mut full = module.to_vec();
        for step in path {
            match step.as_str() {
                "crate" => full.clear(),
                "super" => drop(full.pop()),
                "self" => {}
                _ => full.push(step),
            }
        }
        while !sources.contains_key(&full) {
            full.pop();
        }
        full
    };
    let named = paths(&sources[module]).into_iter().map(resolve);
    named.filter(|other| other != module).collect()
}

/// The modules that are in a cycle, or lead to one.
fn entangled(sources: &Sources) -> Vec<String> {
    let mut left: BTreeMap<_, _> = sources
        .keys()
        .map(|it| (it, imports(it, sources)))
        .collect();
    while let Some(&free) = left
        .keys()
        .find(|it| left[**it].iter().all(|to| !left.contains_key(to)))
    {
        left.remove(free);
    }
    left.keys().map(|module| module.join("::")).collect()
}

#[test]
fn the_runtime_has_no_import_cycle() {
    let mut sources = Sources::new();
    read(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &[],
        &mut sources,
    );
    let tick = ["run".to_owned(), "tick".to_owned()];
    assert!(imports(&tick, &sources).contains(&["cost".to_owned()][..]));
    assert_eq!(entangled(&sources), [""; 0]);
}

#[test]
fn a_cycle_is_found_however_it_is_spelt() {
    for (back, expected) in [
        ("use crate::c::C; // use crate::a::A;", 0),
        ("use crate::{c::C, a::{A, Other}};", 3),
        ("fn f() { super::a::call() }", 3),
        ("use crate::ReExported;", 3),
    ] {
        let sources = Sources::from([
            (vec![], "pub use a::ReExported;".into()),
            (vec!["a".into()], "use crate::b::B;".into()),
            (vec!["b".into()], back.into()),
            (vec!["c".into()], String::new()),
        ]);
        assert_eq!(entangled(&sources).len(), expected, "{back}");
    }
}
