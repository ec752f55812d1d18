//! A saved state, in memory and as a file. `docs/recordings.md` gives the file's layout.

use vitrine_format::binary::{Malformed, Writer};
use vitrine_format::{InputLog, MAX_TICKS};

use crate::header::Header;
use crate::{Game, RestoreError, Snapshot, Start};

const HEADER: Header = Header {
    magic: b"VITRSTAT",
    version: 1,
};

/// A moment of a [`Playthrough`](super::Playthrough), with all that led to it.
#[derive(Clone, Debug)]
pub struct State {
    pub(super) snapshot: Snapshot,
    pub(super) start: Start,
    pub(super) inputs: InputLog,
    pub(super) hash_state: Option<[u8; 104]>,
}

/// Why a file gives no state.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    /// The bytes are something else.
    #[error("this is not a state saved by Vitrine's player")]
    NotAState,
    /// A later host wrote the file.
    #[error("the state is in format {version}, which is newer than this host; update Vitrine")]
    NewerFormat {
        /// The file's format version.
        version: u32,
    },
    /// The file is not whole.
    #[error("the state cannot be read: {0}")]
    Damaged(#[from] Malformed),
    /// Its snapshot is refused, as one of another build is.
    #[error(transparent)]
    Snapshot(#[from] RestoreError),
}

impl State {
    /// The tick at whose end it was saved.
    pub fn tick(&self) -> u64 {
        self.snapshot.tick()
    }

    /// The state as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Writer::default();
        body.text(&self.start.scene);
        body.list(&self.start.saves, |body, (name, json)| {
            body.text(name);
            body.text(json);
        });
        self.inputs.write(&mut body);
        body.option(self.hash_state, |body, state| body.0.extend(state));
        body.0.extend(self.snapshot.to_bytes());
        HEADER.wrap(&body.0)
    }

    /// Reads a state of `game`.
    ///
    /// # Errors
    /// If the file is damaged, newer than this host, or of another game or build.
    pub fn from_bytes(file: &[u8], game: &Game) -> Result<Self, StateError> {
        let newer = |version| StateError::NewerFormat { version };
        let mut from = HEADER.open(file, StateError::NotAState, newer)?;
        let scene = from.text()?.to_owned();
        let saves = from.list(("saves", game.limits().saves as usize), |from| {
            Ok::<_, Malformed>((from.text()?.to_owned(), from.text()?.to_owned()))
        })?;
        let inputs = InputLog::read(&mut from)?;
        let hash_state = from.option(|from| from.array().copied())?;
        let snapshot = Snapshot::from_bytes(from.0, game)?;
        Malformed::unless(
            inputs.ticks() == snapshot.tick().min(MAX_TICKS),
            "its input does not end at its tick",
        )?;
        let start = Start {
            scene,
            seed: snapshot.session.seed,
            invariants: snapshot.invariants.to_vec(),
            saves: saves.into_iter().collect(),
        };
        Ok(Self {
            snapshot,
            start,
            inputs,
            hash_state,
        })
    }
}
