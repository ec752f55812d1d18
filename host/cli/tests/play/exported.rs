//! An exported executable plays when it is started.

use serde_json::json;
use vitrine_testing::exports::{export, exported, write_game};

use crate::playing::*;
use crate::support::*;
use crate::x_server::XServer;

#[test]
fn it_plays_under_its_title_with_no_arguments_on_any_system() {
    let source = "(func $game.update (call $view.set-background (f32.const 0) (f32.const 0) (f32.const 1) (f32.const 1)))";
    let x = XServer::start();
    let folder = Folder::new();
    write_game(
        &folder,
        json!({"name": "g", "title": "Blue sky", "icon": "icon.png"}),
        source,
    );
    export(&folder, "g.wasm", "game.exe");
    std::fs::remove_file(folder.path("g.wasm")).unwrap();

    let playing = Playing::of(exported(&folder, "game.exe"), &folder, "", &[x.display()]);
    x.focus(&playing);
    x.pixel_becomes([300, 300], [0, 0, 255]);
    // Wine has hidden windows too, with titles of their own.
    x.xdotool("search --onlyvisible --name ^Blue.sky$");
    x.xdotool("keydown ctrl+q");
    playing.ends(0);
}

#[test]
fn saves_follow_a_move_and_an_update_and_reach_no_other_game() {
    let source = r#"(func $game.init (result i32)
        (call $saves.read (str "n") (i32.const 32))
        (if (i32.load8_u (i32.const 32)) (then (call $log.write (i32.const 1) (str "had a save"))))
        (call $saves.write (str "n") (str "[1]"))
        (i32.const 0))"#;
    let folder = Folder::new();
    let flags = "--frames 1 --display framebuffer:panel:320x240,rgb565";
    let has_saves = |name: &str| {
        let playing = Playing::of(exported(&folder, name), &folder, flags, &[]);
        playing.ends(0).contains("had a save")
    };
    let release = |manifest, name: &str| {
        write_game(&folder, manifest, source);
        export(&folder, "g.wasm", name);
        has_saves(name)
    };
    assert!(!release(json!({"name": "g"}), "a"));
    std::fs::rename(folder.path("a"), folder.path("b")).unwrap();
    assert!(has_saves("b"));
    assert!(release(json!({"name": "g", "title": "2"}), "b"));
    assert!(!release(json!({"name": "other"}), "b"));

    // With an id, a new version finds them from a new place, and a namesake not even from the old.
    assert!(!release(json!({"name": "g", "id": "mine"}), "a"));
    assert!(release(
        json!({"name": "g", "id": "mine", "title": "2"}),
        "b"
    ));
    assert!(!release(json!({"name": "g", "id": "theirs"}), "b"));

    // A game in the sandbox gains nothing by claiming one.
    write_game(
        &folder,
        json!({"name": "g", "id": "mine", "title": "3"}),
        source,
    );
    let log = Playing::start(&folder, &format!("g.wasm {flags}"), &[]).ends(0);
    assert!(!log.contains("had a save"), "{log}");
}
