//! What goes into a game file, and what does not.

use serde_json::json;
use vitrine_format::unpack;
use vitrine_host::assets::Image;

use crate::support::*;

fn contains(file: &[u8], text: &str) -> bool {
    file.windows(text.len())
        .any(|window| window == text.as_bytes())
}

#[cfg(unix)]
#[test]
fn only_what_a_game_can_use_is_packed_and_the_rest_is_named() {
    let folder = Folder::new().with_guest(json!({}), "");
    let image = Image {
        width: 1,
        height: 1,
        pixels: vec![0],
    }
    .encode_png();
    let scene = r#"{"vitrine": "scene/1", "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0]}, "entities": []}"#;
    let layered = r#"{"vitrine": "texture/1", "size": [1, 1], "layers": [{"type": "image", "path": "art/layer.png"}]}"#;
    folder.write("p/vitrine.json", r#"{"vitrine": "project/1", "name": "p"}"#);
    folder
        .write("p/assets/scenes/main.scene.json", scene)
        .write("p/assets/textures/t.tex.json", layered);
    for name in ["textures/a.png", "art/layer.png", "textures/éclair.png"] {
        folder.write(&format!("p/assets/{name}"), &image);
    }
    let sources = ["models/hero.blend", "textures/hero.psd"];
    let unusable = ["Sounds/a.wav", "textures/b.tga"];
    for name in [
        sources,
        unusable,
        ["textures/a.png:Zone.Identifier", "textures/Icon\r"],
    ]
    .concat()
    {
        folder.write(&format!("p/assets/{name}"), "private");
    }

    std::os::unix::fs::symlink(folder.path("g.wasm"), folder.path("p/assets/LICENSE")).unwrap();

    let report = folder.run("build p --wasm g.wasm --out p.wasm").passed();
    let file = std::fs::read(folder.path("p.wasm")).unwrap();
    let files = unpack(&file).unwrap().1.unwrap();
    let packed: Vec<_> = files.iter().map(|(path, _)| path).collect();
    assert_eq!(
        packed,
        [
            "assets/art/layer.png",
            "assets/scenes/main.scene.json",
            "assets/textures/a.png",
            "assets/textures/t.tex.json",
            "vitrine.json"
        ]
    );
    for name in [
        "vitrine.json",
        "assets/textures/a.png",
        "assets/models/hero.blend",
    ] {
        assert_eq!(
            folder
                .run(&format!("build p --wasm g.wasm --out p/{name}"))
                .code,
            2,
            "{name}"
        );
    }
    for name in sources {
        assert!(report["left_out"].to_string().contains(name), "{report}");
        assert!(!report["warnings"].to_string().contains(name), "{report}");
    }
    for name in [&unusable[..], &["textures/éclair.png", "LICENSE"]].concat() {
        assert!(
            report["warnings"].to_string().contains(name),
            "{name} in {report}"
        );
    }
}

#[test]
fn two_folders_build_the_same_bytes_and_name_neither() {
    for language in ["rust", "c"] {
        let files = ["one", "other/deeper"].map(|place| {
            let folder = Folder::new();
            let created = folder.run(&format!("new {place}/game --lang {language}"));
            assert_eq!(created.code, 0, "{}", created.stderr);
            // Each new project has an id of its own.
            let manifest = format!("{place}/game/vitrine.json");
            let mut settings: serde_json::Value =
                serde_json::from_str(&folder.read(&manifest)).unwrap();
            settings["id"] = "same".into();
            folder.write(&manifest, settings.to_string());
            let mut vitrine = crate::support::vitrine();
            // The lines of a trap need debug information, which is where paths lie.
            share_guest_builds(&mut vitrine).env("CARGO_PROFILE_RELEASE_STRIP", "none");
            let built = folder.run_program(
                vitrine,
                &format!("build {place}/game --out g.wasm"),
                [""; 0],
            );
            if built.stderr.contains("WASI_SDK_PATH") {
                skip("clang with wasi-libc is not installed");
                return None;
            }
            built.passed();
            let [game, debug] =
                ["g.wasm", "g.wasm.debug"].map(|name| std::fs::read(folder.path(name)).unwrap());
            assert!(!contains(&game, ".debug_line") && contains(&debug, ".debug_line"));
            let file = [game, debug].concat();
            let home = std::env::home_dir().unwrap().join(".cargo");
            for private in [
                folder.path(place),
                repository().canonicalize().unwrap(),
                home,
            ] {
                assert!(
                    !contains(&file, private.to_str().unwrap()),
                    "{language} names {private:?}"
                );
            }
            Some(file)
        });
        assert!(files[0] == files[1], "{language}");
    }
}
