//! Making and building Lua projects.

use std::collections::BTreeSet;

use serde_json::json;

use super::*;
use crate::support::{Folder, Outcome, vitrine};

fn without_tools(folder: &Folder, arguments: &str) -> Outcome {
    let mut vitrine = vitrine();
    vitrine.env("PATH", "").env_remove("VITRINE_RUSTC");
    folder.run_program(vitrine, arguments, [""; 0])
}

#[test]
fn a_new_project_needs_no_tool_and_packs_only_its_own_scripts() {
    if !has_runtime() {
        return;
    }
    for template in ["2d", "3d"] {
        let folder = Folder::new();
        without_tools(&folder, &format!("new . --lang lua --template {template}")).passed();
        assert_eq!(without_tools(&folder, "test").passed()["passed"], 1);
        let built = without_tools(&folder, "build --out out/game.wasm").passed();
        assert_eq!(built["warnings"], json!([]));

        let file = std::fs::read(folder.path("out/game.wasm")).unwrap();
        let game = Game::load(&file, &Options::default()).unwrap();
        let scripts: Vec<_> = game.project().scripts().map(|(path, _)| path).collect();
        assert_eq!(scripts, ["main.lua"]);
        assert!(game.kinds().contains(&"hero".into()));
        assert!(folder.read(".luarc.json").contains(".vitrine/lua"));
        assert!(
            folder
                .read(".vitrine/lua/scene.lua")
                .starts_with("---@meta")
        );
    }
}

#[test]
fn a_script_as_people_save_it_gives_the_same_run() {
    if !has_runtime() {
        return;
    }
    let folder = Folder::new();
    folder.run("new . --lang lua").passed();
    let hash = || folder.run("simulate --ticks 30").passed()["trace_hash"].clone();
    let clean = hash();
    let script = folder.read("main.lua").replace('\n', "\r\n");
    folder
        .write(
            "main.lua",
            format!("\u{feff}#!/usr/bin/env lua\r\n{script}"),
        )
        .write("._main.lua", [0, 5, 22, 7])
        .write("main.lua.bak", "= =");
    assert_eq!(hash(), clean);
}

#[test]
fn a_manifest_that_cannot_be_built_says_why() {
    if !has_runtime() {
        return;
    }
    let folder = Folder::new();
    folder.run("new . --lang lua").passed();
    let manifest = folder.read("vitrine.json");
    let with =
        |script: &str| folder.write("vitrine.json", manifest.replace("\"main.lua\"", script));
    with("\"main.lua\", \"api\": 2")
        .run("build")
        .refused(&["api is 2", "update Vitrine"]);
    with("\"mian.lua\"")
        .run("build")
        .refused(&["mian.lua", "not a .lua file"]);
    assert!(folder.run("describe").stderr.contains("mian.lua"));

    with("\"main.lua\"").write("main.lua", "kinds.hero = {}");
    let warnings = folder.run("build").passed()["warnings"].to_string();
    assert!(
        warnings.contains("slime") && warnings.contains("main.scene.json"),
        "{warnings}"
    );
}

#[test]
fn the_annotations_and_the_manual_name_every_function() {
    if !has_runtime() {
        return;
    }
    let mut run = run_of(
        r#"local function list(prefix, functions)
          for name, value in pairs(functions) do
            if type(value) == "function" then print(prefix .. name) end
          end
        end
        local standard = { _G = 1, coroutine = 1, math = 1, string = 1, table = 1, utf8 = 1 }
        for name, value in pairs(_G) do
          if type(value) == "table" and not standard[name] then list(name .. ".", value) end
        end
        for name, value in pairs(vitrine) do list("vitrine." .. name .. ".", value) end
        list("Mesh:", getmetatable(mesh.new()).__index)
        list("Vec2:", getmetatable(vec2()).__index)
        list("", { vec2 = vec2 })
        list("Volume:", getmetatable(volume.new(1, 1, 1)).__index)
        list("", { trace = trace, invariant = invariant })"#,
    );
    let functions: BTreeSet<String> = logged(&mut run).into_iter().collect();

    let library = repository()
        .join("guest-sdk/lua/library")
        .read_dir()
        .unwrap();
    let read = |file: std::io::Result<std::fs::DirEntry>| std::fs::read_to_string(file?.path());
    let library: String = library.map(|file| read(file).unwrap()).collect();
    let declared = |line: &str| {
        Some(
            line.strip_prefix("function ")?
                .split_once('(')?
                .0
                .to_owned(),
        )
    };
    let annotated = library.lines().filter_map(declared);
    let (methods, annotated): (BTreeSet<_>, BTreeSet<_>) =
        annotated.partition(|name| name.starts_with("Entity:"));
    assert_eq!(annotated, functions);
    // An entity raises for a member that it lacks.
    let uses: String = methods
        .iter()
        .map(|name| format!("assert({}) ", name.replace(':', ".")))
        .collect();
    run_of(&format!(
        "function game.init() local Entity = scene.spawn {{}} {uses} end"
    ));

    let manual = std::fs::read_to_string(repository().join("docs/lua-api.md")).unwrap();
    for name in functions.iter().chain(&methods) {
        let short = name.rsplit(['.', ':']).next().unwrap();
        let is_named = |form: String| manual.contains(&form);
        assert!(
            ["`", ".", ":"].iter().any(|before| ["(", "{"]
                .iter()
                .any(|after| is_named(format!("{before}{short}{after}")))),
            "{name}"
        );
    }
}
