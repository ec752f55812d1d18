//! Exports games as executables, for this system or for one under an emulator.

use std::process::Command;

use serde_json::{Value, json};
use vitrine_assets::Image;
use vitrine_build::export::System;
use vitrine_format::{Files, pack, unpack};

use crate::cli::{Folder, command_in, vitrine};

/// Runs `vitrine export` for this system, or else the command in `VITRINE_EXPORT`.
#[track_caller]
pub fn export(folder: &Folder, game: &str, out: &str) -> Value {
    let command = command_in("VITRINE_EXPORT").unwrap_or_else(|| {
        let system = System::current().expect("there is a player for this system");
        let mut own = vitrine();
        own.args(["export", "--for", &system.to_string()]);
        own
    });
    folder
        .run_program(command, "", [game, "--out", out])
        .passed()
}

/// Starts what [`export`] wrote, under the command in `VITRINE_EMULATOR` if that is set.
pub fn exported(folder: &Folder, name: &str) -> Command {
    let Some(mut emulator) = command_in("VITRINE_EMULATOR") else {
        return Command::new(folder.path(name));
    };
    emulator.arg(folder.path(name));
    emulator
}

/// Writes `g.wasm`: a guest as a conformance case has it, with these keys in its manifest. Its
/// `icon.png` is two pixels wide and one high: red, and then clear.
pub fn write_game(folder: &Folder, mut manifest: Value, source: &str) {
    manifest["vitrine"] = "project/1".into();
    let settings = json!({"files": {"vitrine.json": manifest}});
    let game = vitrine_conformance::game(settings, source).unwrap();
    let (code, files) = unpack(&game).unwrap();
    let icon = Image {
        width: 2,
        height: 1,
        pixels: vec![0xffff_0000, 0x0000_ff00],
    };
    let icon = icon.encode_png();
    let files = files.unwrap();
    let files = Files::new(files.iter().chain([("icon.png", &icon[..])])).unwrap();
    folder.write("g.wasm", pack(&code, &files));
}
