//! Which folder holds a game's saves. The same place or the same bytes find it; a name does not.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use vitrine_host::format::{is_name, read_file, resolve_path, write_atomic};
use vitrine_host::{Game, Hash};

use super::files::last_saved;

const LAYOUT: &str = "v1";
const LINKS: &str = "links-v1";
const KEY_DIGITS: usize = 32;
const MOST_FOLDERS: usize = 65_536;

/// One installed game, among all the save folders under a root.
#[derive(Clone)]
pub struct Homes {
    root: PathBuf,
    label: String,
    /// The name of the folder that its place gives it, and of the link from that place.
    by_place: String,
    /// The name of the link from its bytes.
    by_bytes: String,
}

impl Homes {
    pub fn at(game: &Game, place: &Path, chosen_root: Option<&Path>) -> Self {
        let place = resolve_path(place);
        Self::of(game, place.as_os_str().as_encoded_bytes(), chosen_root)
    }

    /// `place` is an absolute path, or a save key, which never looks like one.
    pub fn of(game: &Game, place: &[u8], chosen_root: Option<&Path>) -> Self {
        let name = &game.project().manifest.name;
        let key = Hash::of(&[name.as_bytes(), b"\0", place].concat()).to_string();
        // A console may start the player with no home.
        let usual = || {
            dirs::data_dir()
                .unwrap_or_default()
                .join("vitrine")
                .join("saves")
        };
        Self {
            root: chosen_root.map_or_else(usual, Path::to_owned),
            label: name.clone(),
            by_place: format!("{name}-{}", &key[..KEY_DIGITS]),
            by_bytes: format!("{name}-{}", game.hash()),
        }
    }

    /// The game's folder: that of its place, or that of its bytes if only that one has saves or
    /// exists at all.
    pub fn find(&self) -> PathBuf {
        let of_place = self
            .follow(&self.by_place)
            .unwrap_or_else(|| self.folder(&self.by_place));
        let rank = |folder: &Path| (last_saved(folder).is_some(), is_in_use(folder));
        let of_bytes = self.follow(&self.by_bytes);
        of_bytes
            .filter(|it| rank(it) > rank(&of_place))
            .unwrap_or(of_place)
    }

    /// Has this place and these bytes lead to `folder` from now on.
    pub fn remember(&self, folder: &Path) {
        let target = folder.file_name().unwrap_or_default().to_string_lossy();
        for link in [&self.by_place, &self.by_bytes] {
            if self.follow(link).unwrap_or_else(|| self.folder(link)) != folder {
                // Where this cannot be written nor can a save, which has its own warning.
                write_atomic(
                    self.root.join(LINKS).join(link),
                    format!("{target}\n").as_bytes(),
                )
                .ok();
            }
        }
    }

    /// The folder that a game of this name last saved in, and when.
    pub fn latest_namesake(&self) -> Option<(SystemTime, PathBuf)> {
        let entries = self
            .root
            .join(LAYOUT)
            .read_dir()
            .ok()?
            .take(MOST_FOLDERS)
            .flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let folders = names
            .filter(|name| self.is_namesake(name))
            .map(|name| self.folder(&name));
        folders
            .filter_map(|folder| Some((last_saved(&folder)?, folder)))
            .max()
    }

    fn folder(&self, name: &str) -> PathBuf {
        self.root.join(LAYOUT).join(name)
    }

    fn follow(&self, link: &str) -> Option<PathBuf> {
        let bytes = read_file(self.root.join(LINKS).join(link), 256).ok()?;
        let target = str::from_utf8(&bytes).ok()?.trim();
        self.is_namesake(target).then(|| self.folder(target))
    }

    fn is_namesake(&self, folder: &str) -> bool {
        let parts = folder.rsplit_once('-');
        parts.is_some_and(|(label, key)| {
            label == self.label && key.len() == KEY_DIGITS && is_name(key)
        })
    }
}

/// The folder for the player's own files, which lies where no save's name can reach.
pub fn player_folder(saves: &Path) -> PathBuf {
    saves.with_added_extension("player")
}

/// Whether the game or the player has kept anything for this folder.
pub fn is_in_use(folder: &Path) -> bool {
    folder.is_dir() || player_folder(folder).is_dir()
}
