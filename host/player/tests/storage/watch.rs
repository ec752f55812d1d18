//! Rebuilding on a change.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use vitrine_player::watch::Watcher;

use crate::{PATIENCE, eventually};

/// Its builds fail with the text of `file`.
fn echoing(place: &Path, file: &Path) -> Watcher {
    let file = file.to_owned();
    Watcher::start(place, move || {
        Err(fs::read_to_string(&file).unwrap_or_default())
    })
    .unwrap()
}

fn wait_for(watcher: &Watcher, text: &str) {
    eventually(|| watcher.poll()?.err().filter(|built| built == text));
}

#[test]
fn changes_in_old_and_new_folders_rebuild() {
    let root = tempfile::tempdir().unwrap();
    let file = root.path().join("assets/out/a.json");
    let watcher = echoing(root.path(), &file);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    for text in ["one", "two", "three"] {
        fs::write(&file, text).unwrap();
        wait_for(&watcher, text);
    }
}

#[test]
fn one_file_is_followed_when_it_is_replaced() {
    let root = tempfile::tempdir().unwrap();
    let file = root.path().join("game.wasm");
    let missing = <Watcher>::start(&file, || Err(String::new()))
        .err()
        .unwrap();
    assert!(missing.to_string().contains("game.wasm"));
    fs::write(&file, "").unwrap();
    let watcher = echoing(&file, &file);
    for text in ["one", "two"] {
        vitrine_host::format::write_atomic(&file, text.as_bytes()).unwrap();
        wait_for(&watcher, text);
    }
}

#[test]
fn noise_builds_nothing_and_a_change_during_a_build_builds_again() {
    let root = tempfile::tempdir().unwrap();
    let at = |path| root.path().join(path);
    for folder in ["src", "target", "out", ".git"] {
        fs::create_dir(at(folder)).unwrap();
    }
    fs::write(at("src/lib.rs"), "").unwrap();
    let ((began, builds), (finish, finished)) = (mpsc::channel(), mpsc::channel::<()>());
    let watcher = <Watcher>::start(root.path(), move || {
        began.send(()).ok();
        finished.recv().ok();
        Err(String::new())
    });
    for noise in [
        "target/a",
        "out/a",
        ".git/index",
        "src/.lib.rs.swp",
        "src/lib.rs~",
        "src/4913",
        "a.TMP",
    ] {
        fs::write(at(noise), "").unwrap();
    }
    fs::read(at("src/lib.rs")).unwrap();
    // A slow machine can only make this pass.
    assert_eq!(
        builds.recv_timeout(Duration::from_millis(600)),
        Err(RecvTimeoutError::Timeout)
    );

    fs::write(at("src/lib.rs"), "one").unwrap();
    builds.recv_timeout(PATIENCE).unwrap();
    fs::write(at("src/lib.rs"), "two").unwrap();
    drop(finish);
    builds.recv_timeout(PATIENCE).unwrap();
    drop(watcher.unwrap());
    eventually(|| (builds.try_recv() == Err(mpsc::TryRecvError::Disconnected)).then_some(()));
}
