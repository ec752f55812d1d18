//! Starts the player, and waits for what it does.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use vitrine_assets::Image;

use crate::cli::{Folder, host};
use crate::machine::until;

/// A process that ends with the test.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A running `vitrine play`.
pub struct Playing {
    child: Owned,
    log: PathBuf,
}

impl Playing {
    /// Runs `vitrine play` with no sound device, no desktop but a given one, and its data in
    /// `data`. The arguments are split at spaces.
    pub fn start(folder: &Folder, arguments: &str, variables: &[(&str, &str)]) -> Self {
        Self::of(host(), folder, &format!("play {arguments}"), variables)
    }

    /// As `start`, for any program.
    pub fn of(
        mut command: Command,
        folder: &Folder,
        arguments: &str,
        variables: &[(&str, &str)],
    ) -> Self {
        let log = folder.path("play.log");
        let child = command
            .current_dir(folder.path(""))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("VITRINE_PERF")
            .env_remove("VEDUTA_PERF")
            .env("ALSA_CONFIG_PATH", "/dev/null")
            .env("XDG_DATA_HOME", folder.path("data"))
            .envs(variables.iter().copied())
            .args(arguments.split_whitespace())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(&log).unwrap())
            .spawn();
        let child = Owned(child.unwrap());
        Self { child, log }
    }

    /// Its stderr so far.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(&self.log).unwrap()).into()
    }

    /// Waits for `words` on stderr, and returns the rest of their line.
    #[track_caller]
    pub fn says(&self, words: &str) -> String {
        let rest = || Some(self.log().split_once(words)?.1.split_once('\n')?.0.into());
        until(|| format!("{words:?} in\n{}", self.log()), rest)
    }

    /// Asks it to end.
    pub fn terminate(&self) {
        self.signal("TERM");
    }

    /// Sends it a signal, such as `STOP`.
    pub fn signal(&self, name: &str) {
        let line = format!("kill -{name} {}", self.child.0.id());
        let status = Command::new("sh").args(["-c", &line]).status();
        assert!(status.unwrap().success());
    }

    /// Waits for the exit, and returns stderr.
    #[track_caller]
    pub fn ends(mut self, code: i32) -> String {
        let log = || std::fs::read_to_string(&self.log).unwrap();
        let what = || format!("the end, after\n{}", log());
        let status = until(what, || self.child.0.try_wait().unwrap());
        assert_eq!(status.code(), Some(code), "{}", log());
        log()
    }
}

/// Checks that exactly one warning in a log has these words.
#[track_caller]
pub fn warns_once(log: &str, words: &str) {
    let is_it = |line: &&str| line.starts_with("vitrine: warning: ") && line.contains(words);
    assert_eq!(log.lines().filter(is_it).count(), 1, "{words:?} in\n{log}");
}

/// A picture in a folder.
pub fn png(folder: &Folder, name: &str) -> Image {
    Image::decode_png(&std::fs::read(folder.path(name)).unwrap(), u64::MAX).unwrap()
}

/// Checks that `run.json` replays headless to its own hash, and returns the report.
#[track_caller]
pub fn replay(folder: &Folder, game: &str) -> Value {
    let recording: Value = serde_json::from_str(&folder.read("run.json")).unwrap();
    let command = format!("simulate {game} --scenario run.json --out replay");
    let report = folder.run(&command).passed();
    assert_eq!(report["trace_hash"], recording["trace_hash"]);
    report
}

/// Writes `script.json`, a short flight of the lane runner, and returns its trace hash.
pub fn short_flight(folder: &Folder) -> Value {
    let script = r#"{"vitrine": "scenario/1", "scene": "main", "seed": 7, "ticks": 32,
        "inputs": [{"tick": 21, "press": ["right"]}]}"#;
    let command = "simulate lane-runner.wasm --scenario script.json";
    folder.write("script.json", script).run(command).passed()["trace_hash"].take()
}
