//! A saved state as a file.

use std::collections::BTreeMap;

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{InputLog, MAX_TICKS, Sections};

use super::header::Header;
use super::version_1;
use crate::game::Game;
use crate::limits::as_count;
use crate::playthrough::state::{State, StateError};
use crate::snapshot::Snapshot;
use crate::start::Start;

const HEADER: Header = Header {
    magic: b"VITRSTAT",
    version: 2,
};

impl State {
    /// The state as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self {
            snapshot,
            start,
            inputs,
            hash_state,
        } = self;
        let mut out = Writer::default();
        // The snapshot has the start's seed and invariants.
        out.section(b"STRT", |out| {
            out.text(&start.scene);
            out.list(&start.saves, |out, (name, json)| {
                out.text(name);
                out.text(json);
            });
        });
        if let Some(world) = &start.world {
            out.section(b"STRW", |out| {
                out.text(world);
                start.at.into_iter().for_each(|cell| out.i32(cell));
            });
        }
        out.section(b"ILOG", |out| inputs.write(out));
        if let Some(hash_state) = hash_state {
            out.section(b"HASH", |out| out.0.extend(hash_state));
        }
        out.section(b"SNAP", |out| out.0.extend(snapshot.to_bytes()));
        HEADER.wrap(&out.0)
    }

    /// Reads a state of `game`.
    ///
    /// # Errors
    /// If the file is damaged, newer than this host, or of another game or build.
    pub fn from_bytes(file: &[u8], game: &Game) -> Result<Self, StateError> {
        let newer = |version| StateError::NewerFormat { version };
        let (version, Reader(body)) = HEADER.open(file, StateError::NotAState, newer)?;
        let mut sections = match version {
            1 => version_1::state(body)?,
            _ => Sections::parse(body)?,
        };
        let snapshot = sections.required(b"SNAP", |from| {
            Snapshot::from_bytes(std::mem::take(&mut from.0), game).map_err(StateError::from)
        })?;
        let world = sections.optional(b"STRW", |from| -> Result<_, Malformed> {
            Ok((from.text()?.to_owned(), [from.i32()?, from.i32()?]))
        })?;
        let (world, at) = world.unzip();
        let start = sections.required(b"STRT", |from| -> Result<_, Malformed> {
            Ok(Start {
                scene: from.text()?.to_owned(),
                world,
                at: at.unwrap_or_default(),
                saves: read_saves(from, as_count(game.limits().saves))?,
                seed: snapshot.host.seed,
                invariants: snapshot.invariants.to_vec(),
            })
        })?;
        let inputs = sections.required(b"ILOG", InputLog::read)?;
        let hash_state = sections.optional(b"HASH", |from| from.array().copied())?;
        sections.finish()?;
        Malformed::unless(
            inputs.ticks() == snapshot.tick().min(MAX_TICKS),
            "its input does not end at its tick",
        )?;
        Ok(Self {
            snapshot,
            start,
            inputs,
            hash_state,
        })
    }
}

fn read_saves(from: &mut Reader, most: usize) -> Result<BTreeMap<String, String>, Malformed> {
    let saves = from.list(("saves", most), |from| {
        Ok::<_, Malformed>((from.text()?.to_owned(), from.text()?.to_owned()))
    })?;
    Ok(saves.into_iter().collect())
}
