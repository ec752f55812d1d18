//! The data files and the scripts in a project's folder.

use std::fs;

use vitrine_format::*;

/// Each file holds its own path.
fn folder(settings: &str, paths: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let manifest = format!(r#"{{"vitrine":"project/1",{settings}"name":"a"}}"#);
    fs::write(folder.path().join("vitrine.json"), manifest).unwrap();
    for path in paths {
        let file = folder.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, path).unwrap();
    }
    folder
}

#[test]
fn data_is_packed_as_it_is_and_what_cannot_be_is_left_out() {
    let names = ["a.scene.json", "b.png", "maps/c.vmap", "notes"];
    let paths = names.map(|name| format!("assets/data/{name}"));
    let mut paths = Vec::from(paths.each_ref().map(String::as_str));
    paths.extend(["assets/data/.hidden", "assets/database/d.txt"]);
    let folder = folder("", &paths);
    let huge = fs::File::create(folder.path().join("assets/data/huge.bin")).unwrap();
    huge.set_len(Files::MAX_BYTES).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", folder.path().join("assets/data/link.txt")).unwrap();
    let (files, left_out) = Files::read_listing(&folder).unwrap();
    let warned: Vec<_> = left_out.iter().filter_map(LeftOut::warning).collect();
    assert_eq!(warned.len(), 1 + usize::from(cfg!(unix)));
    assert!(warned[0].msg.contains("huge.bin\" takes the project past"));
    let project = Project::load(files).unwrap();
    assert_eq!(project.warnings, []);
    assert!(project.data_files().map(|(path, _)| path).eq(names));
    assert_eq!(project.data("notes"), Some(&b"assets/data/notes"[..]));
    assert_eq!(project.data("../../vitrine.json"), None);
}

#[test]
fn a_data_folder_in_other_letter_case_is_named_as_the_cause() {
    let (_, left_out) = Files::read_listing(folder("", &["assets/Data/a.txt"])).unwrap();
    let warning = left_out[0].warning().unwrap();
    assert!(warning.msg.contains("is called data"), "{warning}");
}

#[test]
fn scripts_are_gathered_only_for_a_main_script_that_exists() {
    let scripts = [
        "assets/ai.lua",
        "lib/bin/pack.lua",
        "src/Hero.LUA",
        "src/main.lua",
        "target/aim.lua",
    ];
    let others = [
        "out/a.lua",
        "bin/a.lua",
        "cache/a.lua",
        "cache/CACHEDIR.TAG",
        "lib/node_modules/a.lua",
        "made/here/a.lua",
        ".git/a.lua",
        "src/._main.lua",
        "src/notes.txt",
        "folder.lua/a.txt",
    ];
    let paths = [&scripts[..], &others].concat();
    let game = folder(
        r#""script":"./src/main.lua","cooked":"made/here/","api":7,"#,
        &paths,
    );
    #[cfg(unix)]
    for (to, name) in [("nowhere", "broken.lua"), (".", "loop")] {
        std::os::unix::fs::symlink(to, game.path().join(name)).unwrap();
    }
    let (files, left_out) = Files::read_listing(&game).unwrap();
    let project = Project::load(files).unwrap();
    assert_eq!((left_out, project.manifest.api), (Vec::new(), Some(7)));
    assert_eq!(
        project.scripts().map(|(path, _)| path).collect::<Vec<_>>(),
        scripts
    );
    assert_eq!(project.main_script(), Some("src/main.lua"));
    assert_eq!(project.script("assets/ai.lua"), Some(&b"assets/ai.lua"[..]));
    assert_eq!(project.script("vitrine.json"), None);
    for script in ["", "gone.lua", "src/notes.txt", "../main.lua"] {
        let other = folder(&format!(r#""script":"{script}","#), &paths);
        assert_eq!(Files::read(&other).unwrap().iter().len(), 1, "{script}");
    }
}

#[test]
fn another_tools_map_is_left_out_but_a_broken_one_of_ours_is_an_error() {
    let folder = folder("", &["assets/maps/Level 1.map.json"]);
    let write =
        |name: &str, text| fs::write(folder.path().join("assets/maps").join(name), text).unwrap();
    write("Level 1.map.json", r#"{"tiledversion": "1.10"}"#);
    write("grid.map.json", "[[1, 2]]");
    write("ours.map.json", r#"{"vitrine": "map/1",, }"#);
    let (files, left_out) = Files::read_listing(&folder).unwrap();
    assert_eq!(left_out.iter().filter_map(LeftOut::warning).count(), 2);
    let errors = Project::load(files).unwrap_err().to_string();
    assert!(
        errors.starts_with("assets/maps/ours.map.json:1:21: bad JSON"),
        "{errors}"
    );
}
