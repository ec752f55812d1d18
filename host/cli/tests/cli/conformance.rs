//! `vitrine conformance`.

use std::io::Write;

use crate::support::*;

fn count_cases(path: &std::path::Path) -> usize {
    match path.read_dir() {
        Ok(entries) => entries.map(|it| count_cases(&it.unwrap().path())).sum(),
        Err(_) => usize::from(path.extension().is_some_and(|it| it == "wat")),
    }
}

/// Whether a case has ended as `system` in a browser, and the manual says that it may.
fn is_too_deep(case: &serde_json::Value) -> bool {
    let manual = std::fs::read_to_string(repository().join("docs/web.md")).unwrap();
    let why = case["why"].as_str().unwrap();
    manual.contains(&format!("`{}`", case["name"].as_str().unwrap()))
        && why.contains(r#""kind":"system""#)
        && why.contains("stack or memory from the browser")
}

#[test]
fn every_case_passes_on_any_host() {
    let host = std::env::var("VITRINE_HOST").map(|host| vec!["--host".to_owned(), host]);
    // An emulator is too slow to interpret endless loops; the goldens try Pulley there.
    for engine in if host.is_ok() {
        &["cranelift"][..]
    } else {
        &["cranelift", "pulley"]
    } {
        let outcome = Folder::new().run_with(
            &format!("conformance --engine {engine}"),
            host.iter().flatten(),
        );
        let cases = outcome.report["cases"].as_array().unwrap();
        assert_eq!(
            cases.len(),
            count_cases(&repository().join("conformance/cases"))
        );
        let failed = cases.iter().filter(|case| case["pass"] != true);
        let (excused, failures): (Vec<_>, Vec<_>) = failed.partition(|case| is_too_deep(case));
        assert!(failures.is_empty(), "{failures:#?}");
        assert_eq!(outcome.code, if excused.is_empty() { 0 } else { 3 });
        for case in excused {
            // The harness would hide `eprintln!`.
            writeln!(
                std::io::stderr(),
                "too deep for this browser: {}",
                case["name"]
            )
            .unwrap();
        }
    }
}

#[test]
fn a_wrong_trace_a_wrong_failure_and_a_host_that_does_nothing_all_fail() {
    let case =
        std::fs::read_to_string(repository().join("conformance/cases/limits/endless-update.wat"))
            .unwrap();
    let case = case.replace("\"scenario\"", "\"limits\": {\"fuel\": 9999}, \"scenario\"");
    let folder = Folder::new();
    folder.write("cases/right.wat", &case);
    folder.write(
        "cases/wrong-failure.wat",
        case.replace("\"tick\": 2", "\"tick\": 3"),
    );
    folder.write(
        "cases/wrong-trace.wat",
        case.replace("\"entities\":0", "\"entities\":1"),
    );
    let outcome = folder.run("conformance --cases cases");
    let why = |index: usize| {
        outcome.report["cases"][index]["why"]
            .as_str()
            .unwrap_or("passed")
            .to_owned()
    };
    assert_eq!((outcome.code, why(0).as_str()), (3, "passed"));
    assert!(
        why(1).starts_with("failure is") && why(2).starts_with("line 1 of the trace"),
        "{}",
        outcome.stdout
    );
    assert_eq!(
        folder.run("conformance --cases cases --host true").report["passed"],
        0
    );
}
