//! The tagged sections of a snapshot or a state.
//!
//! Each is a tag of four bytes, a length as a `u64`, and that many bytes. A new feature adds a
//! section that is left out while it is unused, so older files still open.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::binary::{Malformed, Reader};

const MOST_SECTIONS: usize = 256;

/// The sections of a file that are still to be read.
///
/// ```
/// use vitrine_format::{Sections, binary::{Malformed, Writer}};
///
/// let mut file = Writer::default();
/// file.section(b"SEED", |out| out.u64(7));
///
/// let mut sections = Sections::parse(&file.0)?;
/// assert_eq!(sections.required(b"SEED", |from| from.u64())?, 7);
/// assert_eq!(sections.optional(b"NAME", |from| from.u32())?, None);
/// sections.finish()?;
/// # Ok::<(), Malformed>(())
/// ```
#[derive(Default)]
pub struct Sections<'a>(BTreeMap<[u8; 4], Cow<'a, [u8]>>);

impl<'a> Sections<'a> {
    /// Splits bytes into their sections.
    ///
    /// # Errors
    /// If a section is cut short or given twice, or there are absurdly many.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Malformed> {
        let mut sections = Self::default();
        let mut from = Reader(bytes);
        while !from.0.is_empty() {
            let tag = from.array()?;
            if sections.0.contains_key(tag) {
                return Err(about(tag, "is given twice"));
            }
            Malformed::unless(sections.0.len() < MOST_SECTIONS, "it has too many sections")?;
            let length = from.u64()?;
            sections.insert(tag, from.take(length)?);
        }
        Ok(sections)
    }

    /// Adds a section, as a migration from an older layout does.
    pub fn insert(&mut self, tag: &[u8; 4], content: impl Into<Cow<'a, [u8]>>) {
        self.0.insert(*tag, content.into());
    }

    /// Reads a section that may be absent. `read` must take all of it.
    pub fn optional<T, E: From<Malformed>>(
        &mut self,
        tag: &[u8; 4],
        read: impl FnOnce(&mut Reader) -> Result<T, E>,
    ) -> Result<Option<T>, E> {
        let Some(content) = self.0.remove(tag) else {
            return Ok(None);
        };
        let mut from = Reader(&content);
        let value = read(&mut from)?;
        from.finish()?;
        Ok(Some(value))
    }

    /// Reads a section that must be there. `read` must take all of it.
    pub fn required<T, E: From<Malformed>>(
        &mut self,
        tag: &[u8; 4],
        read: impl FnOnce(&mut Reader) -> Result<T, E>,
    ) -> Result<T, E> {
        let value = self.optional(tag, read)?;
        value.ok_or_else(|| about(tag, "is missing").into())
    }

    /// Checks that every section was read. To skip one would lose a part of the run.
    pub fn finish(self) -> Result<(), Malformed> {
        match self.0.keys().next() {
            Some(tag) => Err(about(tag, "is newer than this host; update Vitrine")),
            None => Ok(()),
        }
    }
}

fn about(tag: &[u8; 4], what: &str) -> Malformed {
    Malformed(format!("its section \"{}\" {what}", tag.escape_ascii()))
}
