//! Finds the Lua files in a project's folder.

use cap_std::fs::Dir;

use crate::{
    asset::is_script,
    files::{Files, FilesError, MAX_FOLDER_DEPTH},
    text::is_relative_path,
};

/// What tools write at a project's root.
const OUTPUT_FOLDERS: [&str; 2] = ["out", "bin"];
/// Marks a folder as a tool's cache, such as cargo's `target`.
const CACHE_TAG: &str = "CACHEDIR.TAG";
/// Stray files count too, so this is far above the files that a project may have.
const MAX_ENTRIES: usize = 16 * Files::MAX_COUNT;

/// The paths of the scripts, sorted. What cannot be listed or named on every system is passed
/// over, and so are links to folders, which could loop.
pub(crate) fn find(root: &Dir, cooked: Option<&str>) -> Result<Vec<String>, FilesError> {
    let cooked = cooked.map(|path| path.trim_start_matches("./").trim_end_matches('/'));
    let mut found = Vec::new();
    let mut folders = vec![String::new()];
    let mut entries = 0;
    while let Some(folder) = folders.pop() {
        let listing = root.read_dir(format!("./{folder}"));
        for entry in listing.into_iter().flatten().map_while(Result::ok) {
            entries += 1;
            if entries > MAX_ENTRIES {
                return Err(FilesError::TooMany);
            }
            let Ok(name) = entry.file_name().into_string() else {
                continue;
            };
            let path = format!("{folder}{name}");
            if name.starts_with('.') || !is_relative_path(&path) {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                let is_skipped = name == "node_modules"
                    || OUTPUT_FOLDERS.contains(&&*path)
                    || root.is_file(format!("{path}/{CACHE_TAG}"))
                    || cooked == Some(&path)
                    || path.matches('/').count() >= MAX_FOLDER_DEPTH;
                if !is_skipped {
                    folders.push(path + "/");
                }
            } else if is_script(&path) && root.is_file(&path) {
                found.push(path);
            }
        }
    }
    found.sort_unstable();
    Ok(found)
}
