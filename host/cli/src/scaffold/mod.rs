//! The files of a new project.

mod editor;
mod lua;
mod sdk;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use clap::ValueEnum;
use include_dir::{Dir, include_dir};
use serde::Serialize;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// Texts by their paths.
pub type Tree = BTreeMap<String, String>;

#[derive(Clone, Copy, Default, Serialize, ValueEnum)]
pub enum Template {
    /// Sprites under a flat camera
    #[default]
    #[serde(rename = "2d")]
    #[value(name = "2d")]
    Flat,
    /// Lit models under a camera that follows the hero
    #[serde(rename = "3d")]
    #[value(name = "3d")]
    Deep,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    Rust,
    C,
    Python,
    Lua,
}

/// Adds every file under `folder`, with `prefix` in place of the folder's own path.
fn add(tree: &mut Tree, prefix: &str, folder: &Dir) {
    let name = |path: &std::path::Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Under its own name, cargo would take a template's manifest for one of our packages.
        format!("{prefix}{}", name.trim_end_matches(".in"))
    };
    for file in folder.files() {
        tree.extend(
            file.contents_utf8()
                .map(|text| (name(file.path()), text.into())),
        );
    }
    for inner in folder.dirs() {
        add(tree, &format!("{}/", name(inner.path())), inner);
    }
}

/// The project called `name`, which must be a valid name.
pub fn project(name: &str, template: Template, language: Language) -> Tree {
    let (kind, about) = match template {
        Template::Flat => (
            "2d",
            "Steer with the arrow keys, collect coins, and keep away from the slimes.",
        ),
        Template::Deep => (
            "3d",
            "Run with the arrow keys, and jump for the gems with Space.",
        ),
    };
    let (code, main_file, more) = match language {
        Language::Rust => (
            "rust",
            "src/lib.rs",
            "| `sdk/` | the SDK; `cargo doc -p vitrine-sdk --open` shows its reference |\n\n\
             Building needs Rust with its `wasm32-unknown-unknown` target.\n",
        ),
        Language::C => (
            "c",
            "src/game.c",
            "\nBuilding needs clang, lld and wasi-libc.\n",
        ),
        Language::Python => ("python", "game.py", "\nBuilding needs componentize-py.\n"),
        Language::Lua => (
            "lua",
            "main.lua",
            "| `.vitrine/lua/` | the API's annotations, with which the Lua language server completes and checks scripts |\n",
        ),
    };
    let mut tree = Tree::new();
    let parts = ["common", kind, code, &format!("{code}-{kind}")];
    for folder in parts.into_iter().filter_map(|part| TEMPLATES.get_dir(part)) {
        add(&mut tree, "", folder);
    }
    // A crate's name may not begin with a digit, nor be that of one of its dependencies.
    let crate_name = format!("game-{name}");
    // The standard library seeds its hashers from the system's randomness.
    let id = format!("{:016x}", RandomState::new().hash_one(name));
    let fields = [
        ("{{name}}", name),
        ("{{id}}", &id),
        ("{{crate}}", &crate_name),
        ("{{about}}", about),
        ("{{code}}", main_file),
        ("{{more}}", more),
    ];
    for text in tree.values_mut() {
        for (field, value) in fields {
            *text = text.replace(field, value);
        }
    }
    if language == Language::Lua {
        lua::wire(&mut tree);
    }
    editor::wire_schemas(&mut tree);
    if language == Language::Rust {
        sdk::vendor(&mut tree);
    }
    tree
}
