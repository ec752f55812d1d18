//! Enough of a trace to tell where another parts from it. `docs/spec/stored-files.md` gives the layout.

use std::collections::{BTreeMap, HashSet};

use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use vitrine_format::Hash;

use crate::difference::{Difference, EntityName, TraceLine};

const MAGIC: &[u8; 8] = b"VITRTICK";
const VERSION: u32 = 1;
const DIGITS: usize = 8;
/// Past this much text, ticks keep only their digest.
const MOST_DETAIL: usize = 8 << 20;
const MOST_TEXT: usize = 32 << 20;

/// A digest of every tick of a trace and, as far as there is room, what each tick changed.
#[derive(Default)]
pub struct PinnedTrace {
    /// One line a tick.
    text: String,
    /// The last line of the trace, while changes are still kept.
    previous: String,
    is_full: bool,
}

/// Why a [`PinnedTrace`] is not read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PinError {
    /// The bytes are something else, or not whole.
    #[error("it is damaged")]
    Damaged,
    /// Another version of the host wrote it.
    #[error("it is in format {0}, and this host reads format {VERSION}")]
    OtherFormat(u32),
    /// It does not go with the hash.
    #[error("it is of another trace than the pinned hash")]
    OtherTrace,
}

/// Where a trace first parts from a pinned one.
#[derive(Debug)]
pub struct Parting {
    /// The tick.
    pub tick: u64,
    /// The place within it, if both have the tick and the pin has its detail. `a` is the pin's.
    pub place: Option<Difference>,
}

/// What a tick changed.
#[derive(Deserialize, Serialize)]
struct Change<'a> {
    /// Places in the last tick's list of the entities that are gone or changed.
    stale: Vec<usize>,
    #[serde(borrow)]
    entities: Vec<&'a RawValue>,
    #[serde(borrow)]
    events: Vec<&'a RawValue>,
}

impl PinnedTrace {
    /// Adds the next line of a trace, from tick 0 on.
    pub fn push(&mut self, line: &str) {
        self.text += &digest(line);
        if !self.is_full {
            let change = change(&self.previous, line);
            let change = change.filter(|change| self.text.len() + change.len() <= MOST_DETAIL);
            self.is_full = change.is_none();
            self.text.extend(change);
            line.clone_into(&mut self.previous);
        }
        self.text.push('\n');
    }

    /// The file, for the trace with this hash.
    pub fn to_bytes(&self, hash: Hash) -> Vec<u8> {
        let packed = deflate::compress_to_vec_zlib(self.text.as_bytes(), 6);
        [&MAGIC[..], &VERSION.to_le_bytes(), &hash.0, &packed].concat()
    }

    /// Reads the file of the trace with this hash.
    ///
    /// # Errors
    /// See [`PinError`].
    pub fn from_bytes(file: &[u8], hash: Hash) -> Result<Self, PinError> {
        let split = file.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
        let (&version, rest) = split.ok_or(PinError::Damaged)?;
        if version != VERSION.to_le_bytes() {
            return Err(PinError::OtherFormat(u32::from_le_bytes(version)));
        }
        let packed = rest.strip_prefix(&hash.0).ok_or(PinError::OtherTrace)?;
        let text = inflate::decompress_to_vec_zlib_with_limit(packed, MOST_TEXT).ok();
        let text = text.and_then(|text| String::from_utf8(text).ok());
        Ok(Self {
            text: text.ok_or(PinError::Damaged)?,
            previous: String::new(),
            is_full: true,
        })
    }

    /// Reads `lines`, from tick 0 on, until one differs or either trace ends before the other.
    pub fn parting(&self, mut lines: impl Iterator<Item = String>) -> Option<Parting> {
        let (mut pins, mut previous, mut tick) = (self.text.lines(), String::new(), 0);
        loop {
            let place = match (pins.next(), lines.next()) {
                (None, None) => return None,
                (Some(pin), Some(line)) if pin.starts_with(&digest(&line)) => {
                    (previous, tick) = (line, tick + 1);
                    continue;
                }
                (Some(pin), Some(line)) => place(&previous, pin, &line),
                _ => None,
            };
            return Some(Parting { tick, place });
        }
    }
}

fn digest(line: &str) -> String {
    Hash::of(line.as_bytes()).to_string()[..DIGITS].to_owned()
}

/// Empty before tick 0.
fn entities(line: &str) -> Vec<&RawValue> {
    TraceLine::parse(line).map_or(Vec::new(), |line| line.entities)
}

fn change(previous: &str, line: &str) -> Option<String> {
    let (before, mut now) = (entities(previous), TraceLine::parse(line).ok()?);
    let [old, new] = [&before, &now.entities].map(|list| {
        list.iter()
            .map(|&entity| entity.get())
            .collect::<HashSet<_>>()
    });
    now.entities.retain(|entity| !old.contains(entity.get()));
    let change = Change {
        stale: (0..before.len())
            .filter(|&at| !new.contains(before[at].get()))
            .collect(),
        entities: now.entities,
        events: now.events,
    };
    serde_json::to_string(&change).ok()
}

/// Both traces have the line `previous`, so the pinned change to it gives the pinned line.
fn place(previous: &str, pin: &str, line: &str) -> Option<Difference> {
    let change: Change = serde_json::from_str(pin.get(DIGITS..)?).ok()?;
    let kept = entities(previous).into_iter().enumerate();
    let kept = kept.filter(|(at, _)| change.stale.binary_search(at).is_err());
    let mut by_id = BTreeMap::new();
    for entity in kept.map(|(_, entity)| entity).chain(change.entities) {
        by_id.insert(
            serde_json::from_str::<EntityName>(entity.get()).ok()?.id,
            entity,
        );
    }
    let actual = TraceLine::parse(line).ok()?;
    let pinned = TraceLine {
        tick: actual.tick,
        entities: by_id.into_values().collect(),
        events: change.events,
    };
    pinned.difference(&actual)
}
