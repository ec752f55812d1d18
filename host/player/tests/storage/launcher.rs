//! The list of games.

use std::fs;
use std::path::Path;

use vitrine_host::Limits;
use vitrine_host::assets::Image;
use vitrine_host::format::{Button, Camera, Files, pack, write_atomic};
use vitrine_host::render::{Frame, Mode, Picture, RenderLimits, Renderer};
use vitrine_player::launcher::Launcher;

use crate::support::sample_file;

const MAGENTA: u32 = 0xffff_00ff;

/// A game with no code, which would not compile.
fn put_game(path: &Path, title: &str, icon: Option<u32>) {
    let manifest =
        format!(r#"{{"vitrine": "project/1", "name": "g", "title": "{title}", "icon": "i.png"}}"#);
    let png = |color| {
        Image {
            width: 256,
            height: 256,
            pixels: vec![color; 256 * 256],
        }
        .encode_png()
    };
    let icon = icon.map_or(b"no picture".to_vec(), png);
    let files = Files::new([("vitrine.json", manifest.into_bytes()), ("i.png", icon)]).unwrap();
    write_atomic(path, &pack(b"\0asm\x0d\0\x01\0", &files)).unwrap();
}

fn picture(launcher: &mut Launcher, width: u32, height: u32) -> Image {
    let (mut frame, mut picture) = (
        Frame::new(width, height, Camera::default()),
        Picture::new(false),
    );
    launcher.draw(&mut frame);
    let Limits {
        triangles,
        covered_pixels,
        ..
    } = Limits::default();
    let limits = RenderLimits {
        triangles,
        covered_pixels,
        ..RenderLimits::default()
    };
    Renderer::new(1)
        .render(&frame, Mode::Color, &limits, &mut picture)
        .unwrap();
    picture.image
}

#[test]
fn it_lists_games_by_title_and_broken_files_last() {
    let root = tempfile::tempdir().unwrap();
    let at = |path| root.path().join(path);
    write_atomic(at("runner/GAME.Wasm"), &sample_file("lane-runner")).unwrap();
    fs::write(at("z.WASM"), sample_file("coins")).unwrap();
    fs::write(at("bad.wasm"), &sample_file("coins")[..100]).unwrap();
    put_game(
        &at("long.wasm"),
        "a very long title that cannot fit on one row",
        None,
    );
    for unlisted in [
        "._z.wasm",
        "runner/other.wasm",
        "deep/er/game.wasm",
        "notes.txt",
    ] {
        put_game(&at(unlisted), "Unlisted", None);
    }
    let mut launcher = Launcher::scan(root.path());
    let titles: Vec<_> = launcher.titles().skip(1).collect();
    assert_eq!(titles, ["Coins", "Lane runner", "bad.wasm"]);
    let mut pick = |button| {
        assert_eq!(launcher.press(button), None);
        launcher.press(Button::A).map(Path::to_owned)
    };
    assert_eq!(pick(Button::Down), Some(at("z.WASM")));
    assert_eq!(pick(Button::Down), Some(at("runner/GAME.Wasm")));
    assert_eq!(pick(Button::Down), None);
    assert!(
        launcher
            .message()
            .unwrap()
            .starts_with("bad.wasm: the file is truncated")
    );

    let with_message = picture(&mut launcher, 320, 240);
    assert_eq!(launcher.press(Button::A), None);
    assert!(picture(&mut launcher, 320, 240) != with_message);
    launcher.press(Button::Down);
    assert_eq!(launcher.press(Button::A), Some(&*at("long.wasm")));
}

#[test]
fn it_scrolls_to_the_selected_game_at_any_size() {
    let root = tempfile::tempdir().unwrap();
    for index in 0..10 {
        let path = root.path().join(format!("{index}.wasm"));
        put_game(
            &path,
            &format!("Game {index}"),
            (index == 9).then_some(MAGENTA),
        );
    }
    let mut launcher = Launcher::scan(root.path());
    let icon_pixels = |launcher: &mut Launcher, scale: u32| {
        let pixels = picture(launcher, 320 * scale, 240 * scale).pixels;
        pixels.into_iter().filter(|&pixel| pixel == MAGENTA).count()
    };
    assert_eq!(icon_pixels(&mut launcher, 1), 0);
    launcher.press(Button::Up);
    assert_eq!(icon_pixels(&mut launcher, 1), 32 * 32);
    assert_eq!(icon_pixels(&mut launcher, 2), 64 * 64);
    launcher.press(Button::Left);
    assert_eq!(
        launcher.press(Button::A),
        Some(&*root.path().join("5.wasm"))
    );
    assert_eq!(icon_pixels(&mut launcher, 1), 0);
    launcher.show_message(&"é wörd\u{1b}\n  ".repeat(999));
    for (width, height) in [(1, 1), (10, 10), (321, 241), (50, 900)] {
        assert!(
            picture(&mut launcher, width, height)
                .pixels
                .iter()
                .any(|&pixel| pixel != 0xff00_0000)
        );
    }
}

#[test]
fn a_missing_folder_is_empty_and_says_why() {
    let mut launcher = Launcher::scan(tempfile::tempdir().unwrap().path().join("gone"));
    assert!(launcher.is_empty() && launcher.message().unwrap().starts_with("Cannot read"));
    picture(&mut launcher, 320, 240);
    for button in [Button::A, Button::Up, Button::Right, Button::A] {
        assert_eq!(launcher.press(button), None);
    }
}
