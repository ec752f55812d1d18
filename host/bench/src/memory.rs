//! The peak memory of a process that plays and draws each sample.

use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use crate::measure::Bench;
use crate::{Result, repository, vitrine};

const SAMPLES: [&str; 7] = [
    "coins",
    "draw-cost",
    "duel",
    "forage",
    "lane-runner",
    "reference-run",
    "valley",
];

fn peak_kib(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
    line.split_whitespace().nth(1)?.parse().ok()
}

/// Runs a command, and gives its end and its greatest resident memory.
pub fn peak_mib(command: &mut Command) -> Result<(ExitStatus, f64)> {
    let (mut child, mut peak) = (command.spawn()?, 0.0);
    while child.try_wait()?.is_none() {
        peak = peak_kib(child.id()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok((child.wait()?, peak / 1024.0))
}

/// These have no peer and no target, so they are only printed.
pub fn rows(bench: &Bench) -> Result {
    if !bench.wants("memory") {
        return Ok(());
    }
    let (folder, vitrine) = (tempfile::tempdir()?, vitrine());
    let command = |arguments: &str| {
        let mut command = Command::new(&vitrine);
        command.current_dir(&folder).args(arguments.split(' '));
        command.env("VITRINE_COMPILE_CACHE", folder.path());
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    };
    for name in SAMPLES {
        // Building compiles it, so the process that is measured finds it in the cache.
        let project = repository().join("sample-games").join(name);
        assert!(
            command("build --out game.wasm")
                .arg(project)
                .status()?
                .success()
        );
        let (status, peak) = peak_mib(&mut command("bench game.wasm --ticks 120"))?;
        assert!(status.success());
        println!("{:<16} {peak:>8.1} MiB at its peak: {name}", "memory");
    }
    Ok(())
}
