//! Packing and unpacking.

use vitrine_format::*;

/// A component with one custom section, called `n`.
const CODE: &[u8] = b"\0asm\x0d\0\x01\0\0\x05\x01nabc";

fn files() -> Files {
    Files::new([("ab/c", vec![7; 200]), ("empty", vec![])]).unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    unpack(bytes).unwrap_err().to_string()
}

/// Where the version is, after the section's id, two bytes of length, and name.
const VERSION_AT: usize = CODE.len() + 3 + 13;

#[test]
fn packing_round_trips_and_replaces() {
    let game = pack(CODE, &files());
    assert_eq!(unpack(&game).unwrap(), (CODE.into(), Some(files())));
    assert_eq!(unpack(CODE).unwrap(), (CODE.into(), None));
    assert_eq!(pack(&pack(CODE, &Files::default()), &files()), game);
}

#[test]
fn what_is_not_a_game_is_named() {
    assert!(refusal(b"").starts_with("the file is empty"));
    assert!(refusal(b"<html>").starts_with("the file is not WebAssembly"));
    assert!(refusal(b"\0asm\x01\0\0\0").starts_with("the file is a core module"));
    let mut game = pack(CODE, &files());
    game[VERSION_AT] = 2;
    assert_eq!(
        refusal(&game),
        "the game is packed in format 2, but this host reads 1; update Vitrine"
    );
}

#[test]
fn no_cut_or_changed_byte_yields_files() {
    let game = pack(CODE, &files());
    for size in (1..game.len()).filter(|size| ![8, CODE.len()].contains(size)) {
        assert!(
            refusal(&game[..size]).starts_with("the file is truncated"),
            "at {size}"
        );
    }
    for at in 0..game.len() {
        let mut changed = game.clone();
        changed[at] ^= 1;
        assert!(!matches!(unpack(&changed), Ok((_, Some(_)))), "at {at}");
    }
}

#[test]
fn a_bad_path_is_refused_despite_a_good_checksum() {
    let mut game = pack(CODE, &files());
    let entries = VERSION_AT + 4 + 32;
    game[entries + 4..][..2].copy_from_slice(b"..");
    let checksum = Hash::of(&[CODE, &game[entries..]].concat());
    game[entries - 32..entries].copy_from_slice(&checksum.0);
    assert!(
        refusal(&game)
            .starts_with(r#"the game's packed files are not valid: "../c" is not a valid path"#)
    );
}
