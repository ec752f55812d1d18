//! Runs the binary, builds the samples, and finds the outside files.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use serde_json::Value;

pub struct Outcome {
    pub code: i32,
    /// Null if stdout was empty.
    pub report: Value,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn passed(self) -> Value {
        assert_eq!(self.code, 0, "{}\n{}", self.stdout, self.stderr);
        self.report
    }

    /// Checks that this is an error report, on stdout and stderr, that says each of `words`.
    #[track_caller]
    pub fn refused(self, words: &[&str]) -> Value {
        assert_eq!(
            (self.code, &self.report["ok"]),
            (1, &false.into()),
            "{}",
            self.stdout
        );
        let text = self.report["error"].as_str().unwrap();
        assert!(
            words.iter().all(|word| text.contains(word)),
            "expected {words:?} in {text}"
        );
        let is_shown = |line| self.stderr.contains(line);
        assert!(text.lines().all(is_shown), "{}", self.stderr);
        self.report
    }
}

/// An empty folder to work in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("vitrine é ")
                .tempdir()
                .unwrap(),
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        vitrine_format::write_atomic(self.path(name), content.as_ref()).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a sample's game file here, as `<name>.wasm`.
    pub fn with(self, name: &str) -> Self {
        self.write(&format!("{name}.wasm"), sample(name));
        self
    }

    /// Writes `g.wasm`, from a guest and settings in the form of a conformance case.
    pub fn with_guest(self, settings: Value, source: &str) -> Self {
        self.write(
            "g.wasm",
            vitrine_conformance::game(settings, source).unwrap(),
        );
        self
    }

    /// The names in a folder, in order.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = self.path(name).read_dir().unwrap().map(Result::unwrap);
        let mut names: Vec<_> = entries
            .map(|it| it.file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// Writes `run.json`, an honest recording of `g.wasm` without input.
    pub fn record(&self, ticks: u64) -> &Self {
        let report = self.run(&format!("simulate g.wasm --ticks {ticks}")).report;
        self.record_as(ticks, &report["trace_hash"])
    }

    /// As `record`, with any trace hash.
    pub fn record_as(&self, ticks: u64, trace_hash: &Value) -> &Self {
        let game = vitrine_format::Hash::of(&std::fs::read(self.path("g.wasm")).unwrap());
        let recording = serde_json::json!({
            "vitrine": "scenario/1", "scene": "main", "ticks": ticks,
            "game_hash": game, "trace_hash": trace_hash,
        });
        self.write("run.json", recording.to_string())
    }

    /// Copies a folder's content into `name`.
    pub fn copy(&self, from: &Path, name: &str) -> &Self {
        for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
            let to = format!("{name}/{}", entry.file_name().to_str().unwrap());
            match entry.path() {
                folder if folder.is_dir() => self.copy(&folder, &to),
                file => self.write(&to, std::fs::read(file).unwrap()),
            };
        }
        self
    }

    /// Runs `vitrine` here; the arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Outcome {
        self.run_with(arguments, [""; 0])
    }

    /// As `run`, with more arguments that are passed whole.
    pub fn run_with(
        &self,
        arguments: &str,
        more: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>,
    ) -> Outcome {
        self.run_program(Command::new(env!("CARGO_BIN_EXE_vitrine")), arguments, more)
    }

    /// As `run_with`, on the host whose command is in `VITRINE_HOST`, if that is set.
    pub fn run_on_host(
        &self,
        arguments: &str,
        more: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>,
    ) -> Outcome {
        self.run_program(host(), arguments, more)
    }

    pub fn run_program(
        &self,
        mut command: Command,
        arguments: &str,
        more: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>,
    ) -> Outcome {
        command
            .current_dir(self.0.path())
            .env("RUST_BACKTRACE", "1");
        let output = command
            .args(arguments.split_whitespace())
            .args(more)
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(
            !stderr.contains("backtrace") && !stderr.contains("thread '"),
            "{stderr}"
        );
        let report = serde_json::from_str(&stdout).unwrap_or_default();
        Outcome {
            code: output.status.code().expect("no signal"),
            report,
            stdout,
            stderr,
        }
    }
}

/// The command in `VITRINE_HOST`, or else this machine's `vitrine`.
pub fn host() -> Command {
    let Ok(host) = std::env::var("VITRINE_HOST") else {
        return Command::new(env!("CARGO_BIN_EXE_vitrine"));
    };
    let words = shlex::split(&host).unwrap();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn sample_folder(name: &str) -> PathBuf {
    repository().join("sample-games").join(name)
}

/// Makes a new Rust project share the samples' build of the SDK's dependencies.
pub fn share_guest_builds(vitrine: &mut Command) -> &mut Command {
    vitrine
        .env("CARGO_TARGET_DIR", repository().join("target/guests"))
        .env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1")
        .env("CARGO_PROFILE_RELEASE_DEBUG", "false")
        .env("CARGO_PROFILE_RELEASE_LTO", "true")
        .env("CARGO_PROFILE_RELEASE_STRIP", "debuginfo")
}

/// A sample's game file, built once by `vitrine build`.
pub fn sample(name: &str) -> Vec<u8> {
    static BUILT: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());
    let build = || {
        let folder = Folder::new();
        let report = folder
            .run_with("build --out game.wasm", [sample_folder(name)])
            .passed();
        assert_eq!(report["warnings"], serde_json::json!([]));
        std::fs::read(folder.path("game.wasm")).unwrap()
    };
    BUILT
        .lock()
        .unwrap()
        .entry(name.into())
        .or_insert_with(build)
        .clone()
}

/// The files made by others, or `None` after saying that `test` is skipped.
pub fn outside(test: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("VITRINE_OUTSIDE").map(PathBuf::from);
    if folder.is_none() {
        skip(test, "VITRINE_OUTSIDE is not set");
    }
    folder
}

/// Writes past the harness, which would hide `eprintln!`.
pub fn skip(test: &str, why: &str) {
    let line = format!("skipped: {test}: {why}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

pub fn lines(trace: &str) -> Vec<Value> {
    trace
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}
