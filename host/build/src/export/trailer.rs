//! The end of an exported executable: the game file, its length, a version and a magic word.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use vitrine_format::DiskError;

use super::error::ExportError;

const MAGIC: [u8; 8] = *b"VITRGAME";
const VERSION: u32 = 1;
const TRAILER_BYTES: i64 = 20;

pub fn append(executable: &mut Vec<u8>, game: &[u8]) {
    executable.extend_from_slice(game);
    executable.extend((game.len() as u64).to_le_bytes());
    executable.extend(VERSION.to_le_bytes());
    executable.extend(MAGIC);
}

struct Trailer {
    file: File,
    /// Where it begins, and the game ends.
    offset: u64,
    game_bytes: u64,
    version: u32,
}

impl Trailer {
    fn read(path: &Path) -> Option<Self> {
        fn next<const N: usize>(file: &mut File) -> Option<[u8; N]> {
            let mut bytes = [0; N];
            file.read_exact(&mut bytes).ok().map(|()| bytes)
        }
        // What was read of a pipe would be lost to its next reader.
        let mut file = path.is_file().then(|| File::open(path))?.ok()?;
        // A game file ends in whatever its last packed file does.
        if next(&mut file)? == *b"\0asm" {
            return None;
        }
        let offset = file.seek(SeekFrom::End(-TRAILER_BYTES)).ok()?;
        let game_bytes = u64::from_le_bytes(next(&mut file)?);
        let version = u32::from_le_bytes(next(&mut file)?);
        (next(&mut file)? == MAGIC).then_some(Self {
            file,
            offset,
            game_bytes,
            version,
        })
    }
}

/// Whether the file at `path` is an exported executable. It reads only a few bytes.
pub fn has_game(path: &Path) -> bool {
    Trailer::read(path).is_some()
}

/// The game file in the exported executable at `path`, or nothing if that is any other file.
///
/// # Errors
/// If the trailer is damaged or of another version, or the game has more than `max` bytes.
pub fn game_in(path: &Path, max: u64) -> Result<Option<Vec<u8>>, ExportError> {
    let Some(mut trailer) = Trailer::read(path) else {
        return Ok(None);
    };
    let path = path.to_owned();
    if trailer.version != VERSION {
        let version = trailer.version;
        return Err(ExportError::OtherFormat { path, version });
    }
    let Some(start) = trailer.offset.checked_sub(trailer.game_bytes) else {
        return Err(ExportError::DamagedTrailer(path));
    };
    if trailer.game_bytes > max {
        return Err(DiskError::TooLarge { path, max }.into());
    }
    let mut game = vec![0; trailer.game_bytes as usize];
    let mut read = || -> io::Result<()> {
        trailer.file.seek(SeekFrom::Start(start))?;
        trailer.file.read_exact(&mut game)
    };
    read().map_err(|cause| DiskError::Read { path, cause })?;
    Ok(Some(game))
}
