//! Whole projects, in memory and on disk.

use vitrine_format::*;

const MANIFEST: (&str, &str) = (
    "vitrine.json",
    r#"{"vitrine":"project/1","name":"a","icon":"i.png"}"#,
);
const MODEL: &str =
    r#"{"vitrine":"model/1","parts":[{"shape":"box","size":[1,1,1],"material":"wood"}]}"#;
const SCENE: &str = r#"{"vitrine":"scene/1","camera":{"position":[0,0,1],"look_at":[0,0,0]},"entities":[
{"name":"a","kind":"k","model":"crat"},{"name":"b","kind":"k","model":"crat"}]}"#;

fn load(assets: &[(&str, &str)]) -> Result<Project, FileErrors> {
    Project::load(Files::new([&[MANIFEST, ("i.png", "")], assets].concat()).unwrap())
}

#[test]
fn assets_are_indexed_and_missing_ones_warned_about() {
    let project = load(&[
        ("assets/scenes/main.vscene", SCENE),
        ("assets/models/props/crate.Model.Json", MODEL),
        ("assets/models/.old/crate.vmodel", "junk"),
        (
            "assets/materials/wood.mat.json",
            r#"{"vitrine":"material/1"}"#,
        ),
        ("assets/stray.vmodel", MODEL),
    ])
    .unwrap();
    assert_eq!(project.models.keys().collect::<Vec<_>>(), ["crate"]);
    assert_eq!(
        project.names(AssetKind::Material).collect::<Vec<_>>(),
        ["wood"]
    );
    assert_eq!(
        project
            .warnings
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>(),
        [
            "assets/stray.vmodel:1:1: ignored: a model belongs in assets/models",
            r#"assets/scenes/main.vscene:2:32: entities[0].model: there is no model "crat"; did you mean "crate"?"#,
        ]
    );
}

#[test]
fn the_errors_of_all_files_come_together() {
    let errors = load(&[
        ("assets/models/a.model.json", MODEL),
        ("assets/models/b/a.vmodel", MODEL),
        ("assets/scenes/main.vscene", ""),
    ]);
    assert_eq!(
        errors.unwrap_err().to_string(),
        "assets/models/b/a.vmodel:1:1: the model \"a\" is also in \"assets/models/a.model.json\"; rename one\n\
         assets/scenes/main.vscene:1:1: bad JSON: the text is empty"
    );
}

#[test]
fn a_folder_gives_its_manifest_icon_and_assets_only() {
    let folder = tempfile::tempdir().unwrap();
    let error = Files::read(folder.path()).unwrap_err().to_string();
    assert!(error.contains("has no vitrine.json"), "{error}");
    let kept = [
        MANIFEST,
        ("i.png", "icon"),
        ("assets/textures/my art/A.png", "art"),
    ];
    for (path, text) in kept.into_iter().chain([
        ("src/lib.rs", ""),
        ("assets/.cooked/a", ""),
        ("assets/hero.blend", ""),
    ]) {
        write_atomic(folder.path().join(path), text.as_bytes()).unwrap();
    }
    assert_eq!(
        Files::read(folder.path()).unwrap(),
        Files::new(kept).unwrap()
    );
}

#[cfg(unix)]
#[test]
fn a_link_may_not_leave_the_project_or_loop() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("project");
    write_atomic(folder.path().join("outside"), b"").unwrap();
    write_atomic(project.join(MANIFEST.0), MANIFEST.1.as_bytes()).unwrap();
    std::fs::create_dir(project.join("assets")).unwrap();
    for (target, expected) in [("../../outside", "cannot read"), (".", "does a link loop?")] {
        std::os::unix::fs::symlink(target, project.join("assets/textures")).unwrap();
        let error = Files::read(&project).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        std::fs::remove_file(project.join("assets/textures")).unwrap();
    }
}

#[test]
fn imported_files_take_the_names_that_are_free() {
    let project = load(&[
        ("assets/models/Tree.glb", ""),
        ("assets/models/tree.gltf", ""),
        ("assets/models/kit/Big Rock.GLB", ""),
        ("assets/models/kit/colormap.png", ""),
        (
            "assets/materials/a.vmat",
            r#"{"vitrine":"material/1","texture":"colormap"}"#,
        ),
    ])
    .unwrap();
    assert_eq!(
        project.imported(AssetKind::Model).collect::<Vec<_>>(),
        [
            ("big_rock", "assets/models/kit/Big Rock.GLB"),
            ("tree", "assets/models/tree.gltf")
        ]
    );
    let warnings: Vec<_> = project
        .warnings
        .iter()
        .map(|warning| warning.msg.as_str())
        .collect();
    assert_eq!(
        warnings[0],
        r#"ignored: the model "tree" is "assets/models/tree.gltf"; rename one"#
    );
    assert_eq!(
        warnings.last(),
        Some(&r#"texture: there is no texture "colormap""#)
    );
}

#[test]
fn a_missing_first_scene_and_foreign_formats_are_warned_about() {
    let scene = r#"{"vitrine":"scene/1","camera":{"position":[0,0,1],"look_at":[0,0,0]}}"#;
    let project = load(&[
        ("assets/scenes/hall.vscene", scene),
        ("assets/models/rock.OBJ", ""),
        ("assets/models/used-by-a-gltf.jpg", ""),
        ("assets/textures/wall.tga", ""),
    ]);
    let warnings = project.unwrap().warnings;
    assert_eq!(
        warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "assets/models/rock.OBJ:1:1: ignored: this format is not imported; convert it to glTF",
            "assets/textures/wall.tga:1:1: ignored: this format is not imported; convert it to PNG",
            r#"vitrine.json:1:1: default_scene: there is no scene "main"; add it, or name another here"#,
        ]
    );
}
