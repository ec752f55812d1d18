//! Builds a C project for wasm. Each object is named by a hash of all that went into it.

mod clang;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use include_dir::{Dir, include_dir};
use vitrine_format::{DiskError, Hash, MAX_GAME_BYTES, escape, read_file, write_atomic};

use self::clang::Clang;
use crate::error::BuildError;
use crate::work_folder::lock;

/// What every game is built with: wit-bindgen's bindings, and the layer over them.
static SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/c");

// These are inside the project.
const BINDINGS: &str = ".vitrine/c";
const OBJECTS: &str = ".vitrine/c/objects";
const SCRATCH: &str = ".vitrine/c/scratch";
const ERRORS: &str = ".vitrine/c/errors.txt";
const LOCK: &str = ".vitrine/c/lock";

const LANGUAGE: [&str; 3] = [
    "-I.vitrine/c",
    "-Wall",
    "-Werror=implicit-function-declaration",
];
const CODE: [&str; 5] = [
    "-O2",
    "-mbulk-memory",
    // The only model without threads. Clang 14 crashes on `errno` under any other.
    "-ftls-model=local-exec",
    "-gline-tables-only",
    // The game file is then the same wherever the project lies.
    "-fdebug-compilation-dir=.",
];
/// With the stack first, its overflow traps instead of overwriting the globals.
const LINK: [&str; 2] = [
    "-mexec-model=reactor",
    "-Wl,--stack-first,-z,stack-size=262144,--fatal-warnings",
];

/// The project's `src/*.c`, relative to it and sorted.
pub fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.join("src").read_dir().into_iter().flatten();
    let mut sources: Vec<PathBuf> = entries
        .filter_map(|entry| Some(entry.ok()?.file_name()))
        .filter(|name| !name.as_encoded_bytes().starts_with(b"."))
        .map(|name| Path::new("src").join(name))
        .filter(|path| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("c"))
        })
        .collect();
    sources.sort();
    sources
}

/// The errors of the last build that failed, one line each and escaped for a terminal.
pub fn compile_errors(folder: &Path) -> Option<String> {
    String::from_utf8(read_file(folder.join(ERRORS), 1 << 20).ok()?).ok()
}

/// The version of the clang that a build would use, if it can compile and link for WASI.
pub fn wasi_clang() -> Option<String> {
    let clang = Clang::find(Path::new(".")).ok()?;
    // The program goes to stdout, so no file is left behind.
    clang.check(Path::new("-")).ok()?;
    let version = String::from_utf8_lossy(&clang.version);
    Some(version.lines().next().unwrap_or_default().into())
}

/// Returns the core module of the project in `folder`.
pub fn build(folder: &Path) -> Result<Vec<u8>, BuildError> {
    let clang = Clang::find(folder)?;
    let _lock = lock(&folder.join(LOCK))?;
    let provided = provided();
    for &(name, bytes) in &provided {
        let path = folder.join(BINDINGS).join(name);
        if !read_file(&path, MAX_GAME_BYTES).is_ok_and(|old| old == bytes) {
            write_atomic(path, bytes)?;
        }
    }
    let contents: Vec<&[u8]> = provided.iter().map(|&(_, bytes)| bytes).collect();
    let all_provided = Hash::of(&contents.concat());
    let build = Build { folder, clang };
    build.write_editor_flags()?;

    let mut objects = Vec::new();
    for (name, _) in provided {
        let path = Path::new(BINDINGS).join(name);
        if name.ends_with(".c") {
            objects.push(build.object(&path, || Ok(all_provided.0.to_vec()))?);
        }
    }
    for source in sources(folder) {
        objects.push(build.object(&source, || build.preprocess(&source))?);
    }
    build.run(|clang| clang.args(LINK).args(&objects).args(["-o", SCRATCH]))?;
    build.remove_objects_but(&objects);
    Ok(read_file(folder.join(SCRATCH), MAX_GAME_BYTES)?)
}

/// The SDK's sources and headers by name, in the order in which they are linked.
fn provided() -> Vec<(&'static str, &'static [u8])> {
    let files = SDK.dirs().flat_map(Dir::files).chain(SDK.files());
    let named =
        files.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents())));
    named
        .filter(|(name, _)| name.ends_with(".c") || name.ends_with(".h"))
        .collect()
}

struct Build<'a> {
    folder: &'a Path,
    clang: Clang<'a>,
}

impl Build<'_> {
    /// The file is the author's once it exists.
    fn write_editor_flags(&self) -> Result<(), DiskError> {
        let path = self.folder.join("compile_flags.txt");
        if path.exists() {
            return Ok(());
        }
        let target = self.clang.target.iter().map(|flag| flag.to_string_lossy());
        let flags = target.chain(LANGUAGE.map(Into::into));
        let lines: String = flags.map(|flag| flag + "\n").collect();
        write_atomic(path, lines.as_bytes())
    }

    /// The source with all that it includes.
    fn preprocess(&self, source: &Path) -> Result<Vec<u8>, BuildError> {
        let only = ["-E", "-w", "-x", "c"];
        let output = self.compile(&only, source)?;
        Ok(output.stdout)
    }

    /// Compiles `source`, unless that was done when its `content` was the same.
    fn object(
        &self,
        source: &Path,
        content: impl Fn() -> Result<Vec<u8>, BuildError>,
    ) -> Result<PathBuf, BuildError> {
        let before = content()?;
        let settings = format!(
            "{source:?} {:?} {LANGUAGE:?} {CODE:?} {:?}",
            self.clang.target, self.clang.renames
        );
        let key = Hash::of(&[&self.clang.version, settings.as_bytes(), &before].concat());
        let mut name = key.to_string()[..32].to_owned();
        let path = |name: &str| Path::new(OBJECTS).join(format!("{name}.o"));
        if !self.folder.join(path(&name)).is_file() {
            let only = ["-c", "-o", SCRATCH, "-x", "c"];
            self.compile(&only, source)?;
            // A file that was saved meanwhile may not be what was hashed.
            if content()? != before {
                name += "-unsure";
            }
            let object = read_file(self.folder.join(SCRATCH), MAX_GAME_BYTES)?;
            write_atomic(self.folder.join(path(&name)), &object)?;
        }
        Ok(path(&name))
    }

    fn compile(&self, only: &[&str], source: &Path) -> Result<Output, BuildError> {
        let renames = &self.clang.renames;
        self.run(|clang| {
            clang
                .args(LANGUAGE)
                .args(CODE)
                .args(renames)
                .args(only)
                .arg(source)
        })
    }

    fn remove_objects_but(&self, kept: &[PathBuf]) {
        let entries = self.folder.join(OBJECTS).read_dir().into_iter().flatten();
        for entry in entries.flatten() {
            if !kept.iter().any(|path| path.ends_with(entry.file_name())) {
                // One that stays only takes room.
                fs::remove_file(entry.path()).ok();
            }
        }
    }

    /// Runs clang and passes its messages on to stderr.
    fn run(
        &self,
        arguments: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<Output, BuildError> {
        let output = self.clang.run(arguments)?;
        if !output.status.success() {
            self.clang.check(Path::new(SCRATCH))?;
        }
        let text = String::from_utf8_lossy(&output.stderr);
        for line in text.lines() {
            writeln!(std::io::stderr(), "{}", escape(line)).ok();
        }
        if output.status.success() {
            return Ok(output);
        }
        let errors = text.lines().filter(|line| line.contains("error: "));
        let errors: Vec<_> = errors.map(escape).collect();
        write_atomic(self.folder.join(ERRORS), errors.join("\n").as_bytes())?;
        Err(BuildError::Compile)
    }
}
