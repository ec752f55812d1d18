//! The game file: a component with its project's files in a custom section.
//!
//! The section is named `vitrine:pack`. Its integers are little-endian `u32`:
//!
//! ```text
//! version
//! checksum    SHA-256 of the component without this section, then of the entries
//! entries     sorted by path, each: length, path, length, contents
//! ```

use std::borrow::Cow;

use sha2::{Digest, Sha256};

use crate::{Files, FilesError};

/// The most bytes read from a game file: well above the default limits on code and assets together.
pub const MAX_GAME_BYTES: u64 = 1 << 30;

const SECTION_NAME: &[u8] = b"vitrine:pack";
const VERSION: u32 = 1;
const MAGIC: &[u8] = b"\0asm";
pub(crate) const HEADER_BYTES: usize = 8;

/// Why some bytes are not a game.
#[derive(Debug, thiserror::Error)]
pub enum GameFileError {
    /// There are no bytes.
    #[error("the file is empty; build or copy the game again")]
    Empty,
    /// It is something other than WebAssembly.
    #[error("the file is not WebAssembly; a game is the .wasm that `vitrine build` makes")]
    NotWasm,
    /// It is WebAssembly, but no component.
    #[error("the file is a core module, not a component; make it a game with `vitrine build`")]
    CoreModule,
    /// It ends inside a section.
    #[error("the file is truncated: it ends after {size} bytes; build or copy the game again")]
    Truncated {
        /// The file's length.
        size: usize,
    },
    /// It changed after it was packed.
    #[error("the file is damaged: {0}; build or copy the game again")]
    Damaged(&'static str),
    /// A later Vitrine packed it.
    #[error(
        "the game is packed in format {version}, but this host reads {VERSION}; update Vitrine"
    )]
    NewerFormat {
        /// The file's format version.
        version: u32,
    },
    /// Its files have bad paths, or are too many or too large.
    #[error("the game's packed files are not valid: {0}")]
    BadFiles(FilesError),
}

/// Appends `files` to a component, in place of any that it held. Equal inputs give equal bytes.
///
/// Bytes that are no component are kept as they are, and [`unpack`] refuses the result.
pub fn pack(component: &[u8], files: &Files) -> Vec<u8> {
    let mut game = split(component).map_or_else(|_| component.to_vec(), |(code, _)| code.into());
    let mut entries = Vec::new();
    for bytes in files
        .iter()
        .flat_map(|(path, contents)| [path.as_bytes(), contents])
    {
        entries.extend((bytes.len() as u32).to_le_bytes());
        entries.extend_from_slice(bytes);
    }
    let name_length = [SECTION_NAME.len() as u8];
    let checksum = checksum(&game, &entries);
    let section = [
        &name_length,
        SECTION_NAME,
        &VERSION.to_le_bytes(),
        &checksum,
        &entries,
    ];
    game.push(0);
    write_leb128(&mut game, section.iter().map(|part| part.len()).sum());
    section.iter().for_each(|part| game.extend_from_slice(part));
    game
}

/// Separates a game into its code and, unless it is a bare component, its files.
///
/// The code's sections are only measured here, not validated.
pub fn unpack(game: &[u8]) -> Result<(Cow<'_, [u8]>, Option<Files>), GameFileError> {
    let (code, packs) = split(game)?;
    let files = match packs[..] {
        [] => None,
        [section] => Some(read_section(section, &code)?),
        _ => return Err(GameFileError::Damaged("it has two sets of packed files")),
    };
    Ok((code, files))
}

/// The component without its packs, and the contents of the first two of them.
type Parts<'a> = (Cow<'a, [u8]>, Vec<&'a [u8]>);

fn split(game: &[u8]) -> Result<Parts<'_>, GameFileError> {
    let truncated = || GameFileError::Truncated { size: game.len() };
    if game.is_empty() {
        return Err(GameFileError::Empty);
    }
    if !game.starts_with(MAGIC) && !MAGIC.starts_with(game) {
        return Err(GameFileError::NotWasm);
    }
    let (header, mut rest) = game.split_at_checked(HEADER_BYTES).ok_or_else(truncated)?;
    match header[6..] {
        [1, 0] => {}
        [0, 0] => return Err(GameFileError::CoreModule),
        _ => return Err(GameFileError::NotWasm),
    }
    let (mut code, mut packs) = (Cow::from(header), Vec::new());
    while let Some((&id, after_id)) = rest.split_first() {
        let (body, after) = sized(after_id).ok_or_else(truncated)?;
        match sized(body).filter(|&(name, _)| id == 0 && name == SECTION_NAME) {
            Some((_, contents)) if packs.len() < 2 => packs.push(contents),
            Some(_) => {}
            None if packs.is_empty() => code = game[..game.len() - after.len()].into(),
            None => code
                .to_mut()
                .extend_from_slice(&rest[..rest.len() - after.len()]),
        }
        rest = after;
    }
    Ok((code, packs))
}

fn read_section(section: &[u8], code: &[u8]) -> Result<Files, GameFileError> {
    let malformed = || GameFileError::Damaged("its packed files are malformed");
    let (version, rest) = section.split_first_chunk().ok_or_else(malformed)?;
    match u32::from_le_bytes(*version) {
        VERSION => {}
        0 => return Err(malformed()),
        version => return Err(GameFileError::NewerFormat { version }),
    }
    let (expected, mut entries) = rest.split_first_chunk().ok_or_else(malformed)?;
    if checksum(code, entries) != *expected {
        return Err(GameFileError::Damaged("its checksum does not match"));
    }
    let mut files = Vec::new();
    while !entries.is_empty() && files.len() <= Files::MAX_COUNT {
        let path = take_entry(&mut entries).and_then(|path| str::from_utf8(path).ok());
        files.push(path.zip(take_entry(&mut entries)).ok_or_else(malformed)?);
    }
    Files::new(files).map_err(GameFileError::BadFiles)
}

pub(crate) fn take_entry<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (entry, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *bytes = rest;
    Some(entry)
}

fn checksum(code: &[u8], entries: &[u8]) -> [u8; 32] {
    Sha256::new()
        .chain_update(code)
        .chain_update(entries)
        .finalize()
        .into()
}

/// Splits off the bytes whose LEB128 length `bytes` starts with.
pub(crate) fn sized(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let digits = bytes.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1;
    let length = bytes[..digits]
        .iter()
        .rfold(0, |sum, byte| sum << 7 | u64::from(byte & 0x7f));
    bytes[digits..].split_at_checked(usize::try_from(length).ok()?)
}

pub(crate) fn write_leb128(out: &mut Vec<u8>, mut value: usize) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}
