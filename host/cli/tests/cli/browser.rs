//! The player for browsers, under Playwright. The tests are in `host/web/tests`.
#![cfg(all(feature = "web", feature = "lua"))]

use std::process::Command;

use vitrine_testing::cli::share_guest_builds;
use vitrine_testing::{repository, skip};

#[test]
fn exported_pages_play_in_chromium() {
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
    node.args(["--test", "--test-reporter=spec", "tests/player.test.js"]);
    let output = node
        .env("VITRINE", env!("CARGO_BIN_EXE_vitrine"))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}");
    assert!(report.contains("skipped 0"), "{report}");
}
