//! Copies the Rust SDK into a project, which then needs neither our repository nor crates of ours.

use include_dir::{Dir, include_dir};
use toml_edit::{DocumentMut, Item, table, value};

use super::{Tree, add};

static SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/rust/src");
static MATH: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/rust/math/src");
static PHYSICS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/rust/physics/src");
static WIT: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../wit");
const WORKSPACE: &str = include_str!("../../../../Cargo.toml");
const SDK_MANIFEST: &str = include_str!("../../../../guest-sdk/rust/Cargo.toml");
const MATH_MANIFEST: &str = include_str!("../../../../guest-sdk/rust/math/Cargo.toml");
const PHYSICS_MANIFEST: &str = include_str!("../../../../guest-sdk/rust/physics/Cargo.toml");
/// The samples' lock file holds the versions that the SDK is tested with.
const LOCK: &str = include_str!("../../../../sample-games/Cargo.lock");

pub fn vendor(tree: &mut Tree) {
    add(tree, "sdk/src/", &SDK);
    add(tree, "sdk/math/src/", &MATH);
    add(tree, "sdk/physics/src/", &PHYSICS);
    add(tree, "sdk/wit/", &WIT);
    tree.insert("sdk/Cargo.toml".into(), standalone(SDK_MANIFEST));
    tree.insert("sdk/math/Cargo.toml".into(), standalone(MATH_MANIFEST));
    tree.insert(
        "sdk/physics/Cargo.toml".into(),
        standalone(PHYSICS_MANIFEST),
    );
    let licence = include_str!("../../../../LICENSE-MIT");
    tree.insert("sdk/LICENSE-MIT".into(), licence.into());

    let mut lock = parse(LOCK);
    if let Some(packages) = lock["package"].as_array_of_tables_mut() {
        // Those without a source are the samples themselves.
        packages.retain(|package| package.contains_key("source"));
    }
    tree.insert("Cargo.lock".into(), lock.to_string());
}

fn parse(text: &str) -> DocumentMut {
    text.parse().expect("cargo has read our own manifests")
}

/// A manifest's package, features and dependencies, with what it takes from our workspace written out.
fn standalone(manifest: &str) -> String {
    let workspace = parse(WORKSPACE);
    let manifest = parse(manifest);
    let mut alone = DocumentMut::new();
    for name in ["package", "features", "dependencies"] {
        alone[name] = table();
        for (key, own) in manifest
            .get(name)
            .and_then(Item::as_table)
            .into_iter()
            .flatten()
        {
            let is_inherited = own.get("workspace").is_some();
            let item = if is_inherited {
                &workspace["workspace"][name][key]
            } else {
                own
            };
            alone[name][key] = item.clone();
            if let Some(optional) = own.get("optional") {
                alone[name][key]["optional"] = optional.clone();
            }
        }
    }
    for (name, folder) in [("vitrine-math", "math"), ("vitrine-physics", "physics")] {
        let dependencies = alone["dependencies"].as_table_mut();
        if let Some(ours) = dependencies.and_then(|it| it.get_mut(name)) {
            ours["path"] = value(folder);
        }
    }
    alone["lib"] = table();
    alone["lib"]["doctest"] = value(false);
    alone["lib"]["test"] = value(false);
    alone.to_string()
}
