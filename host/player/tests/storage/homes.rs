//! Which saves a game file finds, and which it is only offered.

use std::fs;
use std::path::Path;

use serde_json::json;
use vitrine_host::Hash;
use vitrine_player::saves::SaveFolder;

use crate::support::guest;

/// The saves of a build of the game `name`, whose file is at `place`.
fn locate(root: &Path, (name, build): (&str, u32), place: &str) -> SaveFolder {
    let files = json!({"vitrine.json": {"vitrine": "project/1", "name": name}});
    let code = format!("(global i32 (i32.const {build}))");
    let game = guest(json!({"files": files}), &code);
    let folder = SaveFolder::locate(&game, &root.join(place), Some(root));
    folder.remember();
    folder
}

fn save(folder: &SaveFolder, best: &str) {
    fs::create_dir_all(folder.path()).unwrap();
    fs::write(folder.path().join("save-best.json"), best).unwrap();
    folder.remember();
}

fn best(folder: &SaveFolder) -> Option<String> {
    folder.load().remove("best")
}

#[test]
fn the_same_bytes_or_the_same_place_find_the_saves() {
    let root = tempfile::tempdir().unwrap();
    let found = |game, place| best(&locate(root.path(), game, place));
    save(&locate(root.path(), ("coins", 1), "a.wasm"), "[1]");
    let saved = Some("[1]".to_owned());
    assert_eq!(found(("coins", 1), "moved/b (1).wasm"), saved);
    // An update where it was moved to, and that update moved again.
    assert_eq!(found(("coins", 2), "moved/b (1).wasm"), saved);
    assert_eq!(found(("coins", 2), "c.wasm"), saved);
    assert_eq!(found(("coins", 3), "sub/../a.wasm"), saved);
    assert_eq!(found(("coins", 4), "d.wasm"), None);
    assert_eq!(found(("other", 1), "a.wasm"), None);
}

#[test]
fn a_folder_of_the_first_release_stays_found() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path().canonicalize().unwrap();
    let key = Hash::of(format!("coins\0{}", root.join("a.wasm").display()).as_bytes());
    let old = root
        .join("v1")
        .join(format!("coins-{:.32}", key.to_string()));
    fs::create_dir_all(&old).unwrap();
    fs::write(old.join("save-best.json"), "[7]").unwrap();
    for place in ["a.wasm", "renamed.wasm"] {
        assert_eq!(
            best(&locate(&root, ("coins", 1), place)).as_deref(),
            Some("[7]")
        );
    }
}

#[test]
fn a_namesake_is_offered_a_copy_once_and_never_the_original() {
    for copies in [false, true] {
        let root = tempfile::tempdir().unwrap();
        let own = locate(root.path(), ("coins", 1), "a.wasm");
        assert!(own.offer().is_none());
        save(&own, "[1]");
        assert!(
            locate(root.path(), ("coins-2", 1), "c.wasm")
                .offer()
                .is_none()
        );

        let mut stranger = locate(root.path(), ("coins", 2), "b.wasm");
        assert_eq!(best(&stranger), None);
        let offer = stranger.offer().unwrap();
        stranger.answer(&offer, copies);
        let again = locate(root.path(), ("coins", 2), "b.wasm");
        assert!(again.offer().is_none());
        assert_eq!(best(&again), copies.then(|| "[1]".to_owned()));
        save(&again, "[2]");
        assert_eq!(
            best(&locate(root.path(), ("coins", 1), "a.wasm")).as_deref(),
            Some("[1]")
        );
    }
}

#[test]
fn the_place_wins_unless_only_the_bytes_have_saves() {
    let root = tempfile::tempdir().unwrap();
    let at = |build, place| locate(root.path(), ("coins", build), place);
    save(&at(1, "a.wasm"), "[1]");
    save(&at(2, "b.wasm"), "[2]");
    assert_eq!(best(&at(1, "b.wasm")).as_deref(), Some("[2]"));

    let without_saves = at(3, "c.wasm");
    fs::create_dir_all(without_saves.path()).unwrap();
    fs::write(without_saves.path().join("notes.json"), "[]").unwrap();
    without_saves.remember();
    assert_eq!(best(&at(2, "c.wasm")).as_deref(), Some("[2]"));
}

#[test]
fn nothing_is_made_until_a_game_saves_and_then_its_bytes_find_the_folder() {
    let root = tempfile::tempdir().unwrap();
    let source = r#"(func $game.update (call $saves.write (str "best") (str "[1]")))"#;
    let game = guest(json!({}), source);
    let at = |place| SaveFolder::locate(&game, &root.path().join(place), Some(root.path()));
    let mut folder = at("a.wasm");
    assert!(folder.load().is_empty() && root.path().read_dir().unwrap().next().is_none());
    let mut run = game.start(&game.default_start()).unwrap();
    run.step(&Default::default()).unwrap();
    folder.store(&run);
    assert_eq!(
        folder.player_path(),
        folder.path().with_added_extension("player")
    );
    drop(folder);
    assert_eq!(best(&at("moved.wasm")).as_deref(), Some("[1]"));
}
