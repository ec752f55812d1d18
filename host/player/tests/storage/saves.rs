//! Saves on disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

use serde_json::json;
use vitrine_host::{Game, Input, Limits, Run, Start};
use vitrine_player::saves::SaveFolder;

use crate::support::{guest, in_scene, load, sample, sample_file};
use crate::{PATIENCE, eventually};

fn folder_in(root: &Path) -> SaveFolder {
    static GAME: LazyLock<Game> = LazyLock::new(|| sample("testbed"));
    SaveFolder::locate(&GAME, Path::new("testbed.wasm"), Some(root))
}

/// A folder that has been given the saves of a game's tick 1.
fn storing_one_tick(game: &Game, root: &Path) -> SaveFolder {
    let mut run = game.start(&game.default_start()).unwrap();
    run.step(&Input::default()).unwrap();
    let mut folder = folder_in(root);
    folder.store(&run);
    folder
}

/// A run whose last tick wrote the save `right`, and what it wrote.
fn just_saved(game: &Game, seed: u64) -> (Run, String) {
    let mut run = game
        .start(&Start {
            seed,
            ..in_scene(game, "chaos")
        })
        .unwrap();
    let text = eventually(|| {
        run.step(&Input::default()).unwrap();
        Some(
            run.world()
                .save_changes()
                .find(|(name, _)| *name == "right")?
                .1?
                .to_owned(),
        )
    });
    (run, text)
}

#[test]
fn the_disk_follows_the_run() {
    let (game, root) = (sample("testbed"), tempfile::tempdir().unwrap());
    let mut folder = folder_in(root.path());
    assert!(folder.load().is_empty() && !folder.path().exists());
    let mut run = game.start(&in_scene(&game, "chaos")).unwrap();
    let mut removals = 0;
    while removals < 2 {
        run.step(&Input::default()).unwrap();
        folder.store(&run);
        folder.flush();
        let saves = run.world().saves();
        let save = |name: &str| {
            (
                name.to_owned(),
                saves.read(name).unwrap().unwrap().to_owned(),
            )
        };
        let expected: BTreeMap<_, _> = saves.names().map(save).collect();
        assert_eq!(folder_in(root.path()).load(), expected);
        removals += run.world().events().count("save_remove");
    }
    assert_eq!(folder.take_warning(), None);
    assert!(
        fs::read_dir(folder.path()).unwrap().count() <= 1,
        "only `right` can be left"
    );
}

#[test]
fn an_exact_save_comes_back_from_the_disk_as_it_was_written() {
    let source = r#"(func $game.update
        (call $saves.write-exact (str "s") (str "{\"z\": 3.0,\"a\":1}") (i32.const 16)))"#;
    let (game, root) = (guest(json!({}), source), tempfile::tempdir().unwrap());
    let folder = storing_one_tick(&game, root.path());
    folder.flush();
    let start = Start {
        saves: folder_in(root.path()).load(),
        ..game.default_start()
    };
    let next = game.start(&start).unwrap();
    let text = next.world().saves().read_exact("s").unwrap();
    assert_eq!(text, Some(r#"{"z": 3.0,"a":1}"#));
}

#[test]
fn an_unwritable_folder_gives_one_warning() {
    let root = tempfile::NamedTempFile::new().unwrap();
    let (mut folder, (run, _)) = (folder_in(root.path()), just_saved(&sample("testbed"), 1));
    assert!(folder.load().is_empty());
    for _ in 0..3 {
        folder.store(&run);
        folder.flush();
    }
    assert!(
        folder
            .take_warning()
            .unwrap()
            .starts_with("cannot save in ")
    );
    assert_eq!(folder.take_warning(), None);
}

#[test]
fn an_odd_file_is_reported_and_never_lost() {
    let (run, text) = just_saved(&sample("testbed"), 1);
    let huge = format!("[{}]", " ".repeat(2 << 20));
    let odd: [(&[u8], &str); 4] = [
        (b"[1, 2", "save-right.json"),
        (b"7", "save-right.json"),
        (b"[\"caf\xe9\"]", "not UTF-8"),
        (huge.as_bytes(), "save_bytes"),
    ];
    let root = tempfile::tempdir().unwrap();
    for (index, (bytes, cause)) in odd.into_iter().enumerate() {
        let mut folder = folder_in(root.path());
        let path = folder.path().to_owned();
        fs::create_dir_all(&path).unwrap();
        fs::write(path.join("save-right.json"), bytes).unwrap();
        fs::write(path.join("save-edited.json"), "\u{feff}[1]\r\n").unwrap();
        assert_eq!(folder.load(), [("edited".into(), "[1]".into())].into());
        assert!(folder.take_warning().unwrap().contains(cause));
        folder.store(&run);
        drop(folder);
        assert_eq!(
            fs::read_to_string(path.join("save-right.json")).unwrap(),
            text
        );
        assert!(
            fs::read(path.join(format!("save-right.json.kept-{}", index + 1))).unwrap() == bytes
        );
    }
    let mut folder = folder_in(root.path());
    fs::write(folder.path().join("save-loud.JSON"), "[]").unwrap();
    folder.load();
    assert!(folder.take_warning().unwrap().contains("lower case"));
}

#[test]
fn killed_while_saving_it_leaves_a_whole_save() {
    const CHILD: &str = "VITRINE_TEST_SAVE_IN";
    let both = |game: &Game| [1, 2].map(|seed| just_saved(game, seed));
    if let Some(root) = std::env::var_os(CHILD) {
        let root = Path::new(&root);
        let runs = both(&load(&fs::read(root.join("game.wasm")).unwrap()));
        let (mut folder, began) = (folder_in(root), Instant::now());
        folder.load();
        for (run, _) in runs
            .iter()
            .cycle()
            .take_while(|_| began.elapsed() < PATIENCE)
        {
            folder.store(run);
            folder.flush();
        }
        return;
    }
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("game.wasm"), sample_file("testbed")).unwrap();
    let [(first, old), (_, new)] = both(&sample("testbed"));
    let mut folder = folder_in(root.path());
    folder.store(&first);
    folder.flush();
    let whole = |text: String| {
        assert!(text == old || text == new, "{text:?} is torn");
        text
    };
    let file = folder.path().join("save-right.json");
    let read = || whole(fs::read_to_string(&file).unwrap());
    for round in 1..=5 {
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args([
                "--exact",
                "saves::killed_while_saving_it_leaves_a_whole_save",
            ])
            .env(CHILD, root.path())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        // Each read sees what a kill at that moment would leave.
        let watched = std::panic::catch_unwind(|| {
            for _ in 0..4 * round {
                let before = read();
                eventually(|| (read() != before).then_some(()));
            }
        });
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success() && watched.is_ok());
        whole(folder.load().remove("right").unwrap());
        assert_eq!(folder.take_warning(), None);
    }
}

#[test]
fn a_save_of_the_largest_size_may_have_a_byte_order_mark() {
    let root = tempfile::tempdir().unwrap();
    let most = Limits::default().save_bytes as usize;
    let read = |bytes: usize| {
        let mut folder = folder_in(root.path());
        fs::create_dir_all(folder.path()).unwrap();
        let text = format!("\u{feff}[\"{}\"]", "x".repeat(bytes - 4));
        fs::write(folder.path().join("save-big.json"), text).unwrap();
        (folder.load().len(), folder.take_warning())
    };
    assert_eq!(read(most), (1, None));
    let (count, warning) = read(most + 1);
    assert!(count == 0 && warning.unwrap().contains("larger than the limit"));
}

#[test]
fn of_stray_files_only_an_old_unfinished_one_is_removed() {
    let root = tempfile::tempdir().unwrap();
    let mut folder = folder_in(root.path());
    let path = folder.path().to_owned();
    fs::create_dir_all(&path).unwrap();
    let files = [
        (".save-a.json.1.unfinished", 61),
        (".save-a.json.2.unfinished", 59),
        ("._save-a.json", 61),
        ("notes.txt", 61),
        ("save-a.json.kept-1", 61),
    ];
    for (name, minutes) in files {
        let file = fs::File::create(path.join(name)).unwrap();
        let written = SystemTime::now() - Duration::from_secs(60 * minutes);
        file.set_modified(written).unwrap();
    }
    assert_eq!((folder.load().len(), folder.take_warning()), (0, None));
    assert_eq!(
        files.map(|(name, _)| path.join(name).exists()),
        [false, true, true, true, true]
    );

    for name in ["a", "b", "c"] {
        fs::write(path.join(format!("save-{name}.json")), "[").unwrap();
    }
    folder.load();
    assert!(folder.take_warning().unwrap().contains("(and 2 more)"));
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_listed_is_reported() {
    let root = tempfile::tempdir().unwrap();
    let mut folder = folder_in(root.path());
    fs::create_dir_all(folder.path().parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(folder.path(), folder.path()).unwrap();
    assert!(folder.load().is_empty());
    assert!(folder.take_warning().unwrap().contains("unreadable"));
}

#[test]
fn a_save_that_is_removed_before_it_reaches_the_disk_gives_no_warning() {
    let source = r#"(func $game.update
        (call $saves.write (str "s") (str "[]")) (call $saves.remove (str "s")))"#;
    let (game, root) = (guest(json!({}), source), tempfile::tempdir().unwrap());
    let mut folder = storing_one_tick(&game, root.path());
    assert_eq!((folder.load().len(), folder.take_warning()), (0, None));
}
