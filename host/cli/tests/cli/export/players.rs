//! Finding the players for other systems, with small files in their place.

use editpe::constants::{IMAGE_SUBSYSTEM_WINDOWS_GUI, VS_FILE_DESCRIPTION};
use serde_json::json;
use vitrine_build::export::{Player, game_in};
use vitrine_testing::exports::write_game;

use super::check_icon;
use crate::support::*;

fn export(folder: &Folder, arguments: &str) -> Outcome {
    let mut command = vitrine();
    command.env("VITRINE_PLAYERS", folder.path("players"));
    folder.run_program(command, &format!("export {arguments}"), [""; 0])
}

fn elf(machine: u8, stamp: &str) -> Vec<u8> {
    [b"\x7fELF", &[0; 14][..], &[machine, 0], stamp.as_bytes()].concat()
}

/// The headers of a console program for x86-64, and one section, which holds the stamp.
fn pe() -> Vec<u8> {
    let mut file = vec![0; 0x400];
    let fields: [(usize, &[u8]); 11] = [
        (0, b"MZ"),
        (0x3c, &[0x40]),
        (0x40, b"PE\0\0\x64\x86\x01"),
        // The optional header's size, magic, alignments, subsystem and count of directories.
        (0x54, &[0xf0]),
        (0x58, &[0x0b, 2]),
        (0x78, &[0, 0x10, 0, 0, 0, 2]),
        (0x9c, &[3]),
        (0xc4, &[16]),
        // The section's name, and its size and place in memory and in the file.
        (0x148, b".data"),
        (0x150, &[0, 2, 0, 0, 0, 0x10, 0, 0, 0, 2, 0, 0, 0, 2]),
        (0x200, Player::STAMP.as_bytes()),
    ];
    for (at, bytes) in fields {
        file[at..][..bytes.len()].copy_from_slice(bytes);
    }
    file
}

#[test]
fn a_windows_executable_has_the_icon_the_title_and_no_console() {
    let folder = Folder::new();
    let manifest = json!({"name": "g", "title": "Héros & co", "icon": "icon.png"});
    write_game(&folder, manifest, "");
    folder.write("players/vitrine-windows.exe", pe());
    let report = export(&folder, "g.wasm --for windows --out g.exe").passed();
    assert_eq!(report["for"], "windows");

    let read = |name| std::fs::read(folder.path(name)).unwrap();
    let image = editpe::Image::parse(read("g.exe")).unwrap();
    assert_eq!(image.subsystem(), IMAGE_SUBSYSTEM_WINDOWS_GUI);
    let resources = image.resource_directory().unwrap();
    check_icon(resources.get_main_icon().unwrap().unwrap(), 256);
    let version = resources.get_version_info().unwrap().unwrap();
    assert_eq!(
        version.strings[0].strings[VS_FILE_DESCRIPTION],
        "Héros & co"
    );
    assert!(game_in(&folder.path("g.exe"), u64::MAX).unwrap() == Some(read("g.wasm")));

    let again = export(&folder, "g.wasm --for windows --out again");
    assert!(again.stderr.contains("ends in .exe"), "{}", again.stderr);
    assert!(read("again") == read("g.exe"));
}

#[test]
fn a_player_that_is_missing_or_wrong_is_refused_with_the_cure() {
    let folder = Folder::new().with_guest(json!({}), "");
    let refused = |system: &str, why: &str| {
        let outcome = export(&folder, &format!("g.wasm --for {system} --out game"));
        outcome.refused(&[why, "VITRINE_PLAYERS", "./dev package"]);
        assert!(!folder.path("game").exists());
    };
    refused("windows", "there is no player for windows");
    folder.write("players/vitrine-windows.exe", &pe()[..0x300]);
    refused("windows", "is no player for windows");

    let older = "a player of Vitrine 0.0.1;";
    for (program, why) in [
        (Vec::new(), "not a program for that system"),
        (elf(0x3e, Player::STAMP), "not a program for that system"),
        (elf(0xb7, older), "it is not Vitrine"),
    ] {
        folder.write("players/vitrine-arm64", program);
        refused("arm64", why);
    }

    folder.write("players/vitrine-arm64", elf(0xb7, Player::STAMP));
    for input in ["g.wasm", "players/vitrine-arm64"] {
        assert_eq!(
            export(&folder, &format!("g.wasm --for arm64 --out {input}")).code,
            2
        );
    }
    export(&folder, "g.wasm --for arm64 --out made").passed();
    std::fs::rename(folder.path("made"), folder.path("players/vitrine-arm64")).unwrap();
    refused("arm64", "it has a game in it already");
}

#[test]
fn a_damaged_game_is_not_exported_and_a_damaged_icon_is_left_out() {
    let folder = Folder::new();
    folder.write("players/vitrine-windows.exe", pe());
    folder.write("g.wasm", "<html>");
    export(&folder, "g.wasm --for windows --out g.exe").refused(&["g.wasm", "not WebAssembly"]);

    let manifest = json!({"vitrine": "project/1", "name": "g", "icon": "icon.png"});
    let files = json!({"vitrine.json": manifest, "icon.png": {}});
    let folder = folder.with_guest(json!({"files": files}), "");
    let outcome = export(&folder, "g.wasm --for windows --out g.exe");
    assert!(
        outcome
            .stderr
            .contains("the icon is left out: not a valid PNG"),
        "{}",
        outcome.stderr
    );
    outcome.passed();
}
