//! The pinned hashes in `goldens/`, on both engines. `./dev goldens` rewrites them.

use std::collections::BTreeMap;

use crate::support::*;

/// Holds what `actual` gives for each key of a golden file against its value, or rewrites it.
fn check(file: &str, actual: impl Fn(&str) -> String) {
    let path = repository().join("goldens").join(file);
    let pinned: BTreeMap<String, String> =
        serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    assert!(!pinned.is_empty());
    let found: BTreeMap<String, String> = pinned
        .keys()
        .map(|key| (key.clone(), actual(key)))
        .collect();
    if std::env::var_os("VITRINE_REWRITE_GOLDENS").is_some() {
        let text = serde_json::to_string_pretty(&found).unwrap() + "\n";
        return vitrine_format::write_atomic(path, text.as_bytes()).unwrap();
    }
    let changed: Vec<_> = found
        .iter()
        .filter(|(key, hash)| pinned[*key] != **hash)
        .collect();
    assert!(
        changed.is_empty(),
        "{changed:#?} differ from goldens/{file}; if that is meant, run ./dev goldens"
    );
}

#[test]
fn runs_give_their_hashes_on_any_host() {
    check("runs.json", |key| {
        let (name, scenario) = key.split_once('/').unwrap();
        let scenario =
            sample_folder(name).join(format!("tests/scenarios/{scenario}.scenario.json"));
        let folder = Folder::new().with(name);
        let [compiled, interpreted] = ["cranelift", "pulley"].map(|engine| {
            let command = format!("simulate {name}.wasm --engine {engine} --scenario");
            folder.run_on_host(&command, [&scenario]).passed()["trace_hash"]
                .as_str()
                .unwrap()
                .to_owned()
        });
        assert_eq!(compiled, interpreted, "{key}");
        compiled
    });
}

/// A key is a sample and the flags of `render`.
#[test]
fn pictures_give_their_hashes_on_any_host() {
    let ways = ["--cpus 1 --no-simd", "--cpus 3 --engine pulley"];
    check("pictures.json", |key| {
        let (name, flags) = key.split_once(' ').unwrap();
        let folder = Folder::new().with(name);
        let [plain, vectorised] = ways.map(|way| {
            let report = folder
                .run_on_host(
                    &format!("render {name}.wasm {flags} {way} --out shot.png"),
                    [""; 0],
                )
                .passed();
            report["picture_hash"].as_str().unwrap().to_owned()
        });
        assert_eq!(plain, vectorised, "{key}");
        if std::env::var_os("VITRINE_REWRITE_GOLDENS").is_some() {
            let words: Vec<&str> = key
                .split(' ')
                .filter(|word| !word.starts_with("--"))
                .collect();
            let kept = repository().join(format!(
                "goldens/pictures/{}.png",
                words.join("-").replace(':', "")
            ));
            vitrine_format::write_atomic(kept, &std::fs::read(folder.path("shot.png")).unwrap())
                .unwrap();
        }
        plain
    });
}

#[test]
fn released_files_give_their_hashes_on_any_host() {
    for name in ["coins", "duel", "valley", "everything"] {
        let folder = Folder::new();
        folder.copy(
            &repository().join("goldens/released/3bcef97").join(name),
            ".",
        );
        let json = |file| serde_json::from_str::<serde_json::Value>(&folder.read(file)).unwrap();
        let run = |arguments: &str| folder.run_on_host(arguments, [""; 0]).passed();

        let simulated = run("simulate game.wasm --scenario recording.json --sheet false");
        assert_eq!(
            simulated["trace_hash"],
            json("recording.json")["trace_hash"],
            "{name}"
        );
        assert_eq!(
            run("verify game.wasm recording.json")["passed"],
            1,
            "{name}"
        );

        let expected = json("expected.json");
        let resumed = run(&format!(
            "snapshot game.wasm --restore game.snapshot --input recording.json --ticks {}",
            expected["ticks_after_snapshot"]
        ));
        assert_eq!(
            resumed["trace_hash"], expected["their_trace_hash"],
            "{name}"
        );
    }
}
