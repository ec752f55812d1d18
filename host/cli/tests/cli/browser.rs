//! The player for browsers and the arcade, under Playwright. The tests are in `host/web/tests`.
#![cfg(all(feature = "web", feature = "lua"))]

use std::process::Command;

use vitrine_testing::cli::share_guest_builds;
use vitrine_testing::{repository, skip};

#[test]
fn exported_pages_play_in_chromium() {
    run_tests("tests/player.test.js");
}

#[cfg(all(feature = "serve", feature = "join", target_os = "linux"))]
#[test]
fn the_arcade_works_in_chromium() {
    run_tests("tests/arcade.test.js");
}

#[track_caller]
fn run_tests(file: &str) {
    let folder = repository().join("host/web");
    let has = |tool: &str| Command::new(tool).arg("--version").output().is_ok();
    let has_tools = ["node", "chromium", "clang", "componentize-py"]
        .into_iter()
        .all(has);
    if !has_tools || !folder.join("node_modules/playwright-core").is_dir() {
        return skip("it needs what `./dev tools` installs");
    }
    let mut node = Command::new("node");
    share_guest_builds(&mut node).current_dir(folder);
    node.args(["--test", "--test-reporter=spec", file]);
    let output = node
        .env("VITRINE", env!("CARGO_BIN_EXE_vitrine"))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}");
    assert!(report.contains("skipped 0"), "{report}");
}
