//! Copies the Rust SDK into a project, which then needs neither our repository nor crates of ours.

use include_dir::{Dir, include_dir};

use super::{Tree, add};

static SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/rust/src");
static MATH: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/rust/math/src");
static WIT: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../wit");
const WORKSPACE: &str = include_str!("../../../../Cargo.toml");
const SDK_MANIFEST: &str = include_str!("../../../../guest-sdk/rust/Cargo.toml");
const MATH_MANIFEST: &str = include_str!("../../../../guest-sdk/rust/math/Cargo.toml");
/// The samples' lock file holds the versions that the SDK is tested with.
const LOCK: &str = include_str!("../../../../sample-games/Cargo.lock");

pub fn vendor(tree: &mut Tree) {
    add(tree, "sdk/src/", &SDK);
    add(tree, "sdk/math/src/", &MATH);
    add(tree, "sdk/wit/", &WIT);
    tree.insert("sdk/Cargo.toml".into(), standalone(SDK_MANIFEST));
    tree.insert("sdk/math/Cargo.toml".into(), standalone(MATH_MANIFEST));
    let licence = include_str!("../../../../LICENSE-MIT");
    tree.insert("sdk/LICENSE-MIT".into(), licence.into());

    let is_kept = |entry: &&str| !entry.starts_with("[[") || entry.contains("\nsource = ");
    let entries: Vec<&str> = LOCK.trim_end().split("\n\n").filter(is_kept).collect();
    tree.insert("Cargo.lock".into(), entries.join("\n\n") + "\n");
}

/// A manifest's package and dependencies, with what it takes from our workspace written out.
fn standalone(manifest: &str) -> String {
    let tables = manifest.split("\n\n");
    let kept = tables.filter(|table| {
        ["[package]", "[dependencies]"]
            .iter()
            .any(|head| table.starts_with(head))
    });
    let mut text = String::new();
    for line in kept.flat_map(|table| table.lines().chain([""])) {
        let inherited = line.strip_suffix(".workspace = true").and_then(|key| {
            let start = format!("{key} = ");
            WORKSPACE.lines().find(|line| line.starts_with(&start))
        });
        text += &inherited.unwrap_or(line).replace("guest-sdk/rust/math", "math");
        text += "\n";
    }
    text + "[lib]\ndoctest = false\ntest = false\n"
}
