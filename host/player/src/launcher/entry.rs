//! Finding game files, and reading their titles and icons.

use std::error::Error;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vitrine_host::LoadError;
use vitrine_host::assets::{Image, Texture, Wrap};
use vitrine_host::format::{Files, MAX_GAME_BYTES, Manifest, escape, read_file, unpack};

/// A larger icon is halved until it fits, so that a long list stays small.
const KEPT_ICON_SIDE: u32 = 128;

pub struct Entry {
    pub path: PathBuf,
    pub title: String,
    /// The line under the title.
    pub detail: String,
    pub icon: Option<Arc<Texture>>,
    /// Why it cannot be played.
    pub problem: Option<String>,
}

/// At most `most` game files, sorted.
pub fn find(folder: &Path, most: usize) -> io::Result<Vec<PathBuf>> {
    let is = |part: Option<&OsStr>, name| part.is_some_and(|part| part.eq_ignore_ascii_case(name));
    let game_at = |path: PathBuf| match visible(&path) {
        Ok(inside) => inside
            .filter(|path| is(path.file_name(), "game.wasm") && path.is_file())
            .max(),
        Err(_) => (is(path.extension(), "wasm") && path.is_file()).then_some(path),
    };
    let mut games: Vec<_> = visible(folder)?.filter_map(game_at).take(most).collect();
    games.sort();
    Ok(games)
}

/// Leaves out hidden files, such as the `._game.wasm` that macOS puts on a card.
fn visible(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    let entries = folder.read_dir()?.map_while(Result::ok);
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    Ok(shown.map(|entry| entry.path()))
}

impl Entry {
    pub fn read(folder: &Path, path: PathBuf) -> Self {
        let file = escape(&path.strip_prefix(folder).unwrap_or(&path).to_string_lossy());
        match read_manifest(&path) {
            Ok((manifest, files)) => Self {
                path,
                icon: manifest
                    .icon
                    .and_then(|icon| decode_icon(files.get(&icon)?)),
                title: manifest.title,
                detail: match manifest.players {
                    1 => file,
                    players => format!("{players} players, {file}"),
                },
                problem: None,
            },
            Err(cause) => Self {
                path,
                icon: None,
                problem: Some(format!("{file}: {}", escape(&cause.to_string()))),
                title: file,
                detail: "Broken file".into(),
            },
        }
    }
}

fn read_manifest(path: &Path) -> Result<(Manifest, Files), Box<dyn Error>> {
    let (_, files) = unpack(&read_file(path, MAX_GAME_BYTES)?)?;
    let files = files.ok_or(LoadError::NotPacked)?;
    let parse = |name| Some(Manifest::parse(name, files.get(name)?));
    let manifest = Manifest::FILE_NAMES.into_iter().find_map(parse);
    Ok((manifest.ok_or(LoadError::NotPacked)??, files))
}

fn decode_icon(png: &[u8]) -> Option<Arc<Texture>> {
    let with_levels = |image| Texture::new(image, [Wrap::Clamp; 2], true);
    let whole = with_levels(Image::decode_icon(png).ok()?);
    let fits = |level: &&Image| level.width.max(level.height) <= KEPT_ICON_SIDE;
    Some(Arc::new(with_levels(
        whole.levels.iter().find(fits)?.clone(),
    )))
}
