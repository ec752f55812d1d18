//! The debug file: the DWARF that a build moves out of a game's code.
//!
//! A module that has lost its DWARF gets a section with the SHA-256 of what it lost. So the debug
//! file of another build, or a damaged one, is never taken for its own.

use std::fmt;
use std::sync::Arc;

use crate::game_file::{HEADER_BYTES, sized, take_entry, write_leb128};
use crate::hash::Hash;

const MAGIC: &[u8; 8] = b"VITRDBUG";
const VERSION: u32 = 1;
const CUSTOM_SECTION: u8 = 0;
const MODULE_SECTION: u8 = 1;

/// Why a debug file is of no use to a game.
#[derive(Debug, thiserror::Error)]
pub enum DebugFileError {
    /// It does not begin as one.
    #[error("it is not a debug file; build the game again")]
    NotDebugFile,
    /// Another Vitrine wrote it.
    #[error("it is in format {version}, but this host reads {VERSION}; build the game again")]
    OtherFormat {
        /// The file's format version.
        version: u32,
    },
    /// It does not hold what was moved out of this game.
    #[error("it is damaged, or belongs to another build; build the game again")]
    Mismatch,
    /// It cannot be read.
    #[cfg(feature = "disk")]
    #[error(transparent)]
    Disk(#[from] crate::disk::DiskError),
}

/// The DWARF of a game's core modules, apart from the game. The default is empty, and clones are
/// cheap.
///
/// ```
/// use vitrine_format::DebugFile;
///
/// let component = b"\0asm\x0d\0\x01\0\x01\x17\0asm\x01\0\0\0\0\x0d\x0b.debug_line!";
/// let (code, debug) = DebugFile::split_off(component);
/// assert!(!DebugFile::parse(&debug.to_bytes(), &code)?.is_empty());
/// # Ok::<(), vitrine_format::DebugFileError>(())
/// ```
#[derive(Clone, Default)]
pub struct DebugFile(Arc<Vec<Moved>>);

/// What one module lost.
struct Moved {
    /// The contents of the section that stands in its place.
    mark: Vec<u8>,
    sections: Vec<u8>,
}

impl Moved {
    fn new(sections: Vec<u8>) -> Self {
        Self {
            mark: [&VERSION.to_le_bytes()[..], &Hash::of(&sections).0].concat(),
            sections,
        }
    }
}

impl fmt::Debug for DebugFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "DebugFile({} modules)", self.0.len())
    }
}

impl DebugFile {
    /// The name of the custom section that stands in the place of a module's DWARF.
    pub const MARK: &str = "vitrine:debug";

    /// Moves the DWARF out of a component. One without any, or a malformed one, stays as it is.
    pub fn split_off(component: &[u8]) -> (Vec<u8>, Self) {
        let mut moved = Vec::new();
        let code = rebuild(component, |section, out| {
            let stripped = section.module().and_then(strip);
            let Some((module, lost)) = stripped else {
                return out.extend_from_slice(section.whole);
            };
            write_section(out, MODULE_SECTION, &module);
            moved.push(lost);
        });
        match code {
            Some(code) => (code, Self(moved.into())),
            None => (component.into(), Self::default()),
        }
    }

    /// Whether nothing was moved.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The file. Equal builds give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        for moved in self.0.iter() {
            file.extend((moved.sections.len() as u32).to_le_bytes());
            file.extend_from_slice(&moved.sections);
        }
        file
    }

    /// Reads the debug file of `game`, a game file or its component.
    ///
    /// # Errors
    /// If it is not, to the byte, what was moved out of that game.
    pub fn parse(bytes: &[u8], game: &[u8]) -> Result<Self, DebugFileError> {
        let header = bytes
            .strip_prefix(MAGIC)
            .and_then(<[u8]>::split_first_chunk);
        let (version, mut entries) = header.ok_or(DebugFileError::NotDebugFile)?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(DebugFileError::OtherFormat { version });
        }
        let take = |mark| {
            let moved = Moved::new(take_entry(&mut entries)?.into());
            (moved.mark == mark).then_some(moved)
        };
        match marks(game).map(take).collect::<Option<Vec<_>>>() {
            Some(moved) if entries.is_empty() => Ok(Self(moved.into())),
            _ => Err(DebugFileError::Mismatch),
        }
    }

    /// The names and contents of the sections for which a [`MARK`](Self::MARK) with these contents
    /// stands. There are none if they are not in this file.
    pub fn sections(&self, mark: &[u8]) -> impl Iterator<Item = (&str, &[u8])> + use<'_> {
        let moved = self.0.iter().find(|moved| moved.mark == mark);
        sections(moved.map_or(&[], |moved| &moved.sections)).filter_map(|it| it.custom())
    }
}

#[cfg(feature = "disk")]
impl DebugFile {
    /// Where the debug file of the game file at `path` lies: `game.wasm.debug`.
    pub fn path_beside(path: &std::path::Path) -> std::path::PathBuf {
        path.with_added_extension("debug")
    }

    /// Reads the debug file of `game`, which was read from `path`. It is empty if there is no such
    /// file, or the game needs none.
    ///
    /// # Errors
    /// If the file cannot be read, or [is not the game's](Self::parse).
    pub fn read_beside(path: &std::path::Path, game: &[u8]) -> Result<Self, DebugFileError> {
        let path = Self::path_beside(path);
        // To open a pipe of that name could wait for ever.
        if marks(game).next().is_none() || !path.is_file() {
            return Ok(Self::default());
        }
        let bytes = crate::disk::read_file(path, crate::game_file::MAX_GAME_BYTES)?;
        Self::parse(&bytes, game)
    }
}

/// A section of a component or of a core module.
struct Section<'a> {
    id: u8,
    body: &'a [u8],
    /// With its id and its length.
    whole: &'a [u8],
}

impl<'a> Section<'a> {
    fn module(&self) -> Option<&'a [u8]> {
        (self.id == MODULE_SECTION).then_some(self.body)
    }

    fn custom(&self) -> Option<(&'a str, &'a [u8])> {
        let (name, contents) = sized(self.body).filter(|_| self.id == CUSTOM_SECTION)?;
        Some((str::from_utf8(name).ok()?, contents))
    }
}

/// It ends before the first section that is cut short.
fn sections(mut bytes: &[u8]) -> impl Iterator<Item = Section<'_>> {
    std::iter::from_fn(move || {
        let (&id, after_id) = bytes.split_first()?;
        let (body, rest) = sized(after_id)?;
        let whole = &bytes[..bytes.len() - rest.len()];
        bytes = rest;
        Some(Section { id, body, whole })
    })
}

fn sections_of(wasm: &[u8]) -> impl Iterator<Item = Section<'_>> {
    sections(wasm.get(HEADER_BYTES..).unwrap_or_default())
}

fn marks(component: &[u8]) -> impl Iterator<Item = &[u8]> {
    let modules = sections_of(component).filter_map(|it| it.module());
    let customs = modules.flat_map(sections_of).filter_map(|it| it.custom());
    customs.filter_map(|(name, contents)| (name == DebugFile::MARK).then_some(contents))
}

/// Has `write` give each section anew. Nothing, if the sections do not fill `wasm`.
fn rebuild(wasm: &[u8], mut write: impl FnMut(Section, &mut Vec<u8>)) -> Option<Vec<u8>> {
    let mut out = wasm.get(..HEADER_BYTES)?.to_vec();
    let mut read = HEADER_BYTES;
    for section in sections_of(wasm) {
        read += section.whole.len();
        write(section, &mut out);
    }
    (read == wasm.len()).then_some(out)
}

/// A module with a mark for its DWARF, if it has any. DWARF counts from the start of the code
/// section, which stays as it is.
fn strip(module: &[u8]) -> Option<(Vec<u8>, Moved)> {
    let mut dwarf = Vec::new();
    let mut stripped = rebuild(module, |section, out| match section.custom() {
        Some((name, _)) if name.starts_with(".debug_") => dwarf.extend_from_slice(section.whole),
        Some((DebugFile::MARK, _)) => {}
        _ => out.extend_from_slice(section.whole),
    })?;
    if dwarf.is_empty() {
        return None;
    }
    let moved = Moved::new(dwarf);
    let name = DebugFile::MARK.as_bytes();
    let mark = [&[name.len() as u8], name, &moved.mark].concat();
    write_section(&mut stripped, CUSTOM_SECTION, &mark);
    Some((stripped, moved))
}

fn write_section(out: &mut Vec<u8>, id: u8, body: &[u8]) {
    out.push(id);
    write_leb128(out, body.len());
    out.extend_from_slice(body);
}
