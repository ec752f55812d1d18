//! The games' folder: `ID.wasm`, and perhaps `ID.rules.json` beside it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const LONGEST_ID: usize = 64;

/// A file as it now is.
#[derive(Clone, PartialEq, Eq)]
pub struct Stamp {
    pub path: PathBuf,
    bytes: u64,
    changed: Option<SystemTime>,
}

/// The files of one game. Either list has more than one if their names give the same id.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct GameFiles {
    pub games: Vec<Stamp>,
    pub rules: Vec<Stamp>,
}

/// The id that a file's stem gives: `Space Race (2)` is `space-race-2`.
pub fn id_of(stem: &str) -> String {
    let lower = stem.to_lowercase();
    let words = lower.split(|it: char| !it.is_alphanumeric() && it != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(LONGEST_ID).collect()
}

/// By id. Hidden files, folders and all other files are passed over.
pub fn list(folder: &Path) -> io::Result<BTreeMap<String, GameFiles>> {
    let mut found = BTreeMap::<String, GameFiles>::new();
    let mut paths: Vec<_> = folder.read_dir()?.flatten().map(|it| it.path()).collect();
    paths.sort();
    for path in paths {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let metadata = path
            .metadata()
            .ok()
            .filter(|it| it.is_file() && !name.starts_with('.'));
        let Some(metadata) = metadata else { continue };
        let stamp = Stamp {
            path,
            bytes: metadata.len(),
            changed: metadata.modified().ok(),
        };
        if let Some(stem) = name.strip_suffix(".wasm") {
            found.entry(id_of(stem)).or_default().games.push(stamp);
        } else if let Some(stem) = name.strip_suffix(".rules.json") {
            found.entry(id_of(stem)).or_default().rules.push(stamp);
        }
    }
    Ok(found)
}
