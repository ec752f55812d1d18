//! Runs the binary in folders of its own, and builds the samples with it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use serde_json::Value;

pub use crate::machine::{eventually, outside, repository, sample_folder, skip, until};

/// How a command ended.
pub struct Outcome {
    /// Its exit code.
    pub code: i32,
    /// Null if stdout was empty.
    pub report: Value,
    /// All of stdout.
    pub stdout: String,
    /// All of stderr.
    pub stderr: String,
}

impl Outcome {
    /// Checks that it succeeded, and gives its report.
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

impl Default for Folder {
    fn default() -> Self {
        Self::new()
    }
}

impl Folder {
    /// Its name has a space and an accent, as people's folders do.
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("vitrine é ")
                .tempdir()
                .unwrap(),
        )
    }

    /// The path of a file in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders that lead to it.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        vitrine_format::write_atomic(self.path(name), content.as_ref()).unwrap();
        self
    }

    /// The text of a file.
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
        self.run_program(vitrine(), arguments, more)
    }

    /// As `run_with`, on the host whose command is in `VITRINE_HOST`, if that is set.
    pub fn run_on_host(
        &self,
        arguments: &str,
        more: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>,
    ) -> Outcome {
        self.run_program(host(), arguments, more)
    }

    /// As `run_with`, for any program. It must not panic or die of a signal.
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

/// The `vitrine` that cargo has built for the running tests.
pub fn vitrine() -> Command {
    Command::new(std::env::var_os("CARGO_BIN_EXE_vitrine").expect("cargo runs the CLI's tests"))
}

/// The command in `VITRINE_HOST`, or else this machine's `vitrine`.
pub fn host() -> Command {
    command_in("VITRINE_HOST").unwrap_or_else(vitrine)
}

/// The command line in an environment variable, if that is set.
pub(crate) fn command_in(variable: &str) -> Option<Command> {
    let words = shlex::split(&std::env::var(variable).ok()?).unwrap();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    Some(command)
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

/// Parses a trace, or any other lines of JSON.
pub fn lines(trace: &str) -> Vec<Value> {
    trace
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Plays another language's version of the testbed's `lands.rs` on the testbed's assets. From a
/// scene and from a world, it must give the testbed's own traces.
pub fn check_lands(folder: &Folder, game: &str) {
    folder.write("testbed.wasm", sample("testbed"));
    for start in ["--scene yard", "--world isle --at -20,7"] {
        let run = format!("{start} --ticks 25 --sheet false");
        let ours = folder.run(&format!("simulate testbed.wasm {run}")).passed();
        let command = format!("simulate {game} {run} --project");
        let theirs = folder
            .run_with(&command, [sample_folder("testbed")])
            .passed();
        assert!(ours["events"]["chunk_unload"].as_u64() > Some(9), "{ours}");
        assert_eq!(theirs["events"], ours["events"], "{start}");
        assert_eq!(theirs["trace_hash"], ours["trace_hash"], "{start}");
    }
}
