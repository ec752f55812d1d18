//! A scenario's files in `tests/golden`.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use vitrine_assets::Image;
use vitrine_format::{Hash, decode_text, read_file, write_atomic};

use crate::error::CheckError;
use crate::pinned_trace::PinnedTrace;

type Result<T, E = CheckError> = std::result::Result<T, E>;

const LARGEST_FILE: u64 = 64 << 20;
const MOST_PIXELS: u64 = 1 << 24;

pub struct Pins {
    hash: PathBuf,
    ticks: PathBuf,
    sheet: PathBuf,
}

/// The files in `folder` that pin the scenario `name`.
pub fn pin_paths(folder: &Path, name: &str) -> [PathBuf; 3] {
    ["hash", "ticks", "png"].map(|end| folder.join(format!("{name}.{end}")))
}

impl Pins {
    pub fn new(folder: &Path, name: &str) -> Self {
        let [hash, ticks, sheet] = pin_paths(folder, name);
        Self { hash, ticks, sheet }
    }

    pub fn hash(&self) -> Result<Option<Hash>> {
        read(&self.hash, |bytes| {
            let text = decode_text(bytes).map_err(|error| error.to_string())?;
            text.trim()
                .parse::<Hash>()
                .map_err(|error| error.to_string())
        })
    }

    pub fn sheet(&self) -> Result<Option<Image>> {
        read(&self.sheet, |bytes| Image::decode_png(bytes, MOST_PIXELS))
    }

    pub fn ticks(&self, hash: Hash) -> Result<PinnedTrace> {
        read(&self.ticks, |bytes| PinnedTrace::from_bytes(bytes, hash))?
            .ok_or_else(|| CheckError::MissingPin(self.ticks.clone()))
    }

    /// Writes the files that say something else, and tells whether there were any.
    pub fn update(&self, hash: Hash, ticks: &PinnedTrace, sheet: &Image) -> Result<bool> {
        let stale = [
            self.ticks(hash)
                .is_err()
                .then(|| (&self.ticks, ticks.to_bytes(hash))),
            (self.sheet().ok().flatten().as_ref() != Some(sheet))
                .then(|| (&self.sheet, sheet.encode_png())),
            (self.hash().ok().flatten() != Some(hash))
                .then(|| (&self.hash, format!("{hash}\n").into_bytes())),
        ];
        for (path, bytes) in stale.iter().flatten() {
            write_atomic(path, bytes)?;
        }
        Ok(stale.iter().any(Option::is_some))
    }
}

fn read<T, E: Display>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, E>,
) -> Result<Option<T>> {
    if let Ok(false) = path.try_exists() {
        return Ok(None);
    }
    let refuse = |error: E| CheckError::BadPin {
        path: path.into(),
        why: error.to_string(),
    };
    parse(&read_file(path, LARGEST_FILE)?)
        .map(Some)
        .map_err(refuse)
}
