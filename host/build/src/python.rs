//! Builds a Python project through componentize-py.
//!
//! That is slow and never gives the same bytes twice, so the result is kept in `.vitrine/` under
//! the hash of all that went into it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use include_dir::{Dir, include_dir};
use vitrine_format::{DiskError, Hash, MAX_GAME_BYTES, escape, read_file, write_atomic};

use crate::error::BuildError;
use crate::wit::WIT;
use crate::work_folder::{cannot_write, lock};

/// The file that makes a folder a Python project.
pub const MAIN: &str = "game.py";
const TOOL: &str = "componentize-py";
const MOST_SOURCES: usize = 4096;
const LARGEST_SOURCES: u64 = 64 << 20;
const OTHER_FOLDERS: [&str; 3] = ["assets", "out", "target"];
/// `_loading.py` prints a traceback between two of these.
const MARK: &str = "\n=== vitrine ===\n";

static LAYER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/python");

/// Files by their paths inside `.vitrine/python`.
type Inputs = BTreeMap<PathBuf, Vec<u8>>;

/// The componentize-py on the PATH.
pub fn componentize_py() -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|folder| folder.join(format!("{TOOL}{}", env::consts::EXE_SUFFIX)))
        .find(|program| program.is_file())
        .and_then(|program| std::path::absolute(program).ok())
}

/// Returns the component of the project in `folder`.
pub fn build(folder: &Path) -> Result<Vec<u8>, BuildError> {
    let inputs = inputs(folder)?;
    let work = folder.join(".vitrine/python");
    let kept = work.join(format!("{}.wasm", fingerprint(&inputs)));
    if let Ok(component) = read_file(&kept, MAX_GAME_BYTES) {
        return Ok(component);
    }
    let tool = componentize_py().ok_or(BuildError::NoComponentizePy)?;
    write_atomic(folder.join(".vitrine/.gitignore"), b"*\n")?;
    let _turn = lock(&folder.join(".vitrine/python.lock"))?;
    if !kept.exists() {
        eprintln!("building {MAIN} with {TOOL}");
        if work.exists() {
            fs::remove_dir_all(&work).map_err(cannot_write(&work))?;
        }
        for (path, bytes) in &inputs {
            write_atomic(work.join(path), bytes)?;
        }
        // Only editors read these bindings; the next command makes its own.
        run(&tool, &work, "bindings bindings")?;
        let make = "componentize --stub-wasi -p package -p source vitrine_main -o made";
        run(&tool, &work, make)?;
        let made = work.join("made");
        write_atomic(&kept, &read_file(&made, MAX_GAME_BYTES)?)?;
        fs::remove_file(made).ok();
    }
    Ok(read_file(&kept, MAX_GAME_BYTES)?)
}

/// The sources are copied, since Python writes bytecode beside them and that would wake a watcher.
fn inputs(project: &Path) -> Result<Inputs, BuildError> {
    let mut inputs = Inputs::new();
    let mut room = LARGEST_SOURCES;
    let mut folders = vec![PathBuf::new()];
    while let Some(inner) = folders.pop() {
        let path = project.join(&inner);
        let entries = fs::read_dir(&path).map_err(|cause| DiskError::Read { path, cause })?;
        for entry in entries.flatten() {
            let (name, path) = (inner.join(entry.file_name()), entry.path());
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                let is_other = OTHER_FOLDERS.iter().any(|other| name == Path::new(other));
                if !is_other && !path.join("pyvenv.cfg").exists() {
                    folders.push(name);
                }
            } else if name.extension().is_some_and(|end| end == "py") && path.is_file() {
                let source = read_file(&path, LARGEST_SOURCES)?;
                if source.len() as u64 > room || inputs.len() == MOST_SOURCES {
                    return Err(BuildError::Python(format!(
                        "it has more than {MOST_SOURCES} .py files or {} MiB of them; move the others out",
                        LARGEST_SOURCES >> 20
                    )));
                }
                if source.starts_with(b"\xff\xfe") || source.starts_with(b"\xfe\xff") {
                    let name = escape(&name.to_string_lossy());
                    return Err(BuildError::Python(format!(
                        "{name} is UTF-16; save it as UTF-8"
                    )));
                }
                room -= source.len() as u64;
                inputs.insert(Path::new("source").join(name), source);
            }
        }
    }
    add_embedded(&mut inputs, "package", &LAYER, "py");
    add_embedded(&mut inputs, "wit", &WIT, "wit");
    Ok(inputs)
}

fn add_embedded(inputs: &mut Inputs, to: &str, from: &Dir, suffix: &str) {
    for file in from.files() {
        if file.path().extension().is_some_and(|it| it == suffix) {
            inputs.insert(Path::new(to).join(file.path()), file.contents().to_vec());
        }
    }
    for inner in from.dirs() {
        add_embedded(inputs, to, inner, suffix);
    }
}

fn fingerprint(inputs: &Inputs) -> Hash {
    let line = |(path, bytes): (&PathBuf, &Vec<u8>)| format!("{path:?} {}\n", Hash::of(bytes));
    Hash::of(inputs.iter().map(line).collect::<String>().as_bytes())
}

fn run(tool: &Path, work: &Path, arguments: &str) -> Result<(), BuildError> {
    let output = Command::new(tool)
        .current_dir(work)
        .args(["--quiet", "-d", "wit", "-w", "cartridge"])
        .args(arguments.split(' '))
        .stdin(Stdio::null())
        .output()
        .map_err(|cause| BuildError::Tool { tool: TOOL, cause })?;
    if output.status.success() {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let cause = said.split(MARK).nth(1).unwrap_or(&said);
    let lines: Vec<_> = cause.trim().lines().map(escape).collect();
    Err(BuildError::Python(lines.join("\n")))
}
