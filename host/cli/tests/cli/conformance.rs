//! `vitrine conformance`.

use crate::support::*;

fn count_cases(path: &std::path::Path) -> usize {
    match path.read_dir() {
        Ok(entries) => entries.map(|it| count_cases(&it.unwrap().path())).sum(),
        Err(_) => usize::from(path.extension().is_some_and(|it| it == "wat")),
    }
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
        let failures: Vec<&str> = outcome
            .stderr
            .lines()
            .filter(|line| !line.starts_with("vitrine: pass"))
            .collect();
        assert_eq!((outcome.code, failures), (0, vec![]));
        assert_eq!(
            outcome.report["passed"],
            count_cases(&repository().join("conformance/cases"))
        );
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
