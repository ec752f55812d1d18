//! Every SDK gives entities the same life cycle. See `guest-sdk/life-cycle/README.md`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::*;

fn suite() -> PathBuf {
    repository().join("guest-sdk/life-cycle")
}

/// What `pick` makes of the entries of a folder, in order.
fn names(folder: &Path, pick: impl Fn(String) -> Option<String>) -> Vec<String> {
    let entries = folder.read_dir().unwrap().map(Result::unwrap);
    let mut names: Vec<_> = entries
        .filter_map(|entry| pick(entry.file_name().into_string().unwrap()))
        .collect();
    names.sort();
    names
}

/// Writes `<language>.wasm`.
fn build(folder: &Folder, language: &str) {
    // The folder's name is among the compiler's flags, so the samples' dependencies are reused
    // only if it is spelt as theirs is.
    let samples = vitrine_format::resolve_path(&repository().join("sample-games"));
    let mut vitrine = vitrine();
    vitrine.env("CARGO_TARGET_DIR", samples.join("../target/guests"));
    let command = format!("build --out {language}.wasm");
    folder
        .run_program(vitrine, &command, [suite().join(language)])
        .passed();
}

fn describe_event(event: &Value) -> String {
    let name = event["event"].as_str().unwrap();
    if name == "note" {
        return event["text"].as_str().unwrap().into();
    }
    match event["name"].as_str().or(event["scene"].as_str()) {
        Some(subject) => format!("[{name} {subject}]"),
        None => format!("[{name}]"),
    }
}

fn describe_entity(entity: &Value) -> String {
    let name = entity["name"].as_str().unwrap();
    match entity.get("state") {
        Some(state) => format!(" {name}={}", state["calls"]),
        None => format!(" {name}"),
    }
}

/// A line of the trace, as the `.expected` files have it.
fn describe_tick(line: &Value) -> String {
    let events = line["events"].as_array().unwrap().iter();
    let events: Vec<_> = events.map(describe_event).collect();
    let entities = line["entities"].as_array().unwrap().iter();
    let entities: String = entities.map(describe_entity).collect();
    format!("{}: {} |{entities}", line["tick"], events.join(", "))
}

/// Returns the trace, or how the run departs from what is expected.
fn play(games: &Folder, language: &str, case: &str) -> Result<String, String> {
    let out = format!("{language}/{case}");
    let command =
        format!("simulate {language}.wasm --scenario {case} --sheet false --out {out} --project");
    let outcome = games.run_with(&command, [suite()]);
    // A run that fails in tick 0 leaves no trace.
    let trace = std::fs::read_to_string(games.path(&out).join("trace.jsonl")).unwrap_or_default();

    let file = suite().join(format!("tests/scenarios/{case}.expected"));
    let text = std::fs::read_to_string(file).unwrap();
    let mut expected: Vec<_> = text.lines().filter(|it| !it.starts_with('#')).collect();
    let ending = expected.last().and_then(|it| it.strip_prefix("fails: "));
    let ends_well = match ending {
        Some(cause) => {
            expected.pop();
            let error = outcome.report["error"].as_str();
            error.is_some_and(|error| error.contains(cause))
        }
        None => outcome.code == 0,
    };
    let actual: Vec<_> = lines(&trace).iter().map(describe_tick).collect();
    if ends_well && actual == expected {
        return Ok(trace);
    }
    let actual = actual.join("\n");
    Err(format!(
        "expected\n{text}but got\n{actual}\n{}",
        outcome.stdout
    ))
}

#[test]
fn every_sdk_gives_the_expected_trace_in_every_case() {
    let languages = names(&suite(), |name| {
        let manifest = suite().join(&name).join("vitrine.json");
        manifest.is_file().then_some(name)
    });
    let cases = names(&suite().join("tests/scenarios"), |name| {
        name.strip_suffix(".scenario.json").map(String::from)
    });
    assert!(languages.len() >= 3, "only {languages:?} were found");
    assert!(cases.len() >= 20, "only {cases:?} were found");

    if vitrine_build::wasi_clang().is_none() || vitrine_build::componentize_py().is_none() {
        return skip("the tools for C or for Python are not installed");
    }
    let games = Folder::new();
    for language in &languages {
        build(&games, language);
    }
    let mut failures = Vec::new();
    for case in &cases {
        let mut first = None;
        for language in &languages {
            let trace = match play(&games, language, case) {
                Ok(trace) => trace,
                Err(why) => {
                    failures.push(format!("{case} in {language}: {why}"));
                    continue;
                }
            };
            // Equal bytes have equal hashes, and a run that fails reports none.
            let (other, other_trace) = first.get_or_insert((language, trace.clone()));
            if trace != *other_trace {
                failures.push(format!(
                    "{case} in {language}:\n{trace}differs from {other}:\n{other_trace}"
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
