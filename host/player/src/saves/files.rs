//! The files in a save folder. Every access goes through a handle that cannot leave it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use cap_std::ambient_authority;
use cap_std::fs::Dir;
use vitrine_host::Limits;
use vitrine_host::format::{json, quote};
use vitrine_host::world::{World, WorldConfig};

/// Keeps a save called `con` or `nul` from naming a device on Windows.
const PREFIX: &str = "save-";
const SUFFIX: &str = ".json";
const UNFINISHED: &str = ".unfinished";
/// An unfinished file of this age belongs to no running player.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);
const MOST_ENTRIES: usize = 4096;
/// An editor may add a byte order mark to a save of the largest size.
const MARK_BYTES: u64 = 3;

pub struct SaveFiles {
    path: PathBuf,
    /// The saves that were read or written, whose files may therefore be replaced.
    understood: BTreeSet<String>,
}

impl SaveFiles {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            understood: BTreeSet::new(),
        }
    }

    /// The saves that a run accepts, and what is wrong with the others.
    pub fn read_all(&mut self) -> (BTreeMap<String, String>, Vec<String>) {
        let (mut saves, mut problems) = (BTreeMap::new(), Vec::new());
        match self.list() {
            Ok((folder, files)) => {
                let mut judge = World::new(WorldConfig::default());
                for file in files {
                    match read_save(&folder, &file, &mut judge) {
                        Ok((name, json)) => drop(saves.insert(name, json)),
                        Err(why) => problems.push(format!("{} is unreadable: {why}", quote(&file))),
                    }
                }
            }
            // If a file stands in the folder's way, the first write says so.
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            Err(error) => problems.push(format!("the list of saves is unreadable: {error}")),
        }
        self.understood = saves.keys().cloned().collect();
        (saves, problems)
    }

    /// The files that look like saves, sorted. Clears away what a killed player left.
    fn list(&self) -> io::Result<(Dir, BTreeSet<String>)> {
        let folder = Dir::open_ambient_dir(&self.path, ambient_authority())?;
        let mut files = BTreeSet::new();
        for (count, entry) in folder.entries()?.enumerate() {
            if count == MOST_ENTRIES {
                return Err(io::Error::other(format!(
                    "it has over {MOST_ENTRIES} files"
                )));
            }
            let entry = entry?;
            let file = entry.file_name().to_string_lossy().into_owned();
            let age = || {
                entry
                    .metadata()
                    .ok()?
                    .modified()
                    .ok()?
                    .into_std()
                    .elapsed()
                    .ok()
            };
            if !file.starts_with('.') && file.to_ascii_lowercase().ends_with(SUFFIX) {
                files.insert(file);
            } else if file.ends_with(UNFINISHED) && age() > Some(ABANDONED_AFTER) {
                entry.remove_file().ok();
            }
        }
        Ok((folder, files))
    }

    /// Writes a save, or removes it. A crash at any moment leaves the old one or the new.
    pub fn put(&mut self, name: &str, json: Option<&str>) -> io::Result<()> {
        Dir::create_ambient_dir_all(&self.path, ambient_authority())?;
        let folder = Dir::open_ambient_dir(&self.path, ambient_authority())?;
        let file = format!("{PREFIX}{name}{SUFFIX}");
        let exists = |file: &str| folder.symlink_metadata(file).is_ok();
        if !self.understood.contains(name) && exists(&file) {
            let mut spares = (1..=MOST_ENTRIES).map(|number| format!("{file}.kept-{number}"));
            let spare = spares.find(|spare| !exists(spare));
            folder.rename(&file, &folder, spare.ok_or(ErrorKind::AlreadyExists)?)?;
        }
        self.understood.insert(name.to_owned());
        match json {
            Some(json) => replace(&folder, &file, json)?,
            None if exists(&file) => folder.remove_file(&file)?,
            None => {}
        }
        // Makes the new name survive a power cut, on the systems that can sync a folder.
        folder.open(".").and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}

/// When a save in the folder was last written, if it has any.
pub fn last_saved(folder: &Path) -> Option<SystemTime> {
    let entries = folder.read_dir().ok()?.take(MOST_ENTRIES).flatten();
    let is_save = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
    let saves = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_save));
    saves
        .filter_map(|entry| entry.metadata().ok()?.modified().ok())
        .max()
}

fn replace(folder: &Dir, file: &str, json: &str) -> io::Result<()> {
    let beside = format!(".{file}.{}{UNFINISHED}", std::process::id());
    let write = || {
        let mut new = folder.create(&beside)?;
        if let Ok(old) = folder.metadata(file) {
            new.set_permissions(old.permissions()).ok();
        }
        new.write_all(json.as_bytes())?;
        new.sync_all()?;
        drop(new);
        folder.rename(&beside, folder, file)
    };
    write().inspect_err(|_| drop(folder.remove_file(&beside)))
}

/// A save's name and text, if `judge` takes it beside those before it.
fn read_save(folder: &Dir, file: &str, judge: &mut World) -> io::Result<(String, String)> {
    let name = file
        .strip_prefix(PREFIX)
        .and_then(|rest| rest.strip_suffix(SUFFIX));
    let name = name.ok_or_else(|| {
        io::Error::other(format!(
            "a save is called {PREFIX}NAME{SUFFIX}, in lower case"
        ))
    })?;
    // Anything else, such as a pipe, could block for ever.
    if !folder.metadata(file)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let most = Limits::default().save_bytes + MARK_BYTES;
    let mut bytes = Vec::new();
    folder.open(file)?.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most {
        return Err(io::Error::other("it is larger than the limit `save_bytes`"));
    }
    let text = vitrine_host::format::decode_text(&bytes).map_err(io::Error::other)?;
    let json = json::strict(&text);
    let json = json.trim_ascii();
    judge.preload_save(name, json).map_err(io::Error::other)?;
    Ok((name.to_owned(), json.to_owned()))
}
