//! How a game fails.

use std::fmt;

use vitrine_assets::terrain::TerrainError;
use vitrine_format::binary::Malformed;
use vitrine_format::{escape, nearest, quote};
use vitrine_rewrite::Frame;
use vitrine_world::WorldError;

/// What ended a call into a game. Texts are escaped for a terminal when displayed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// It passed a counted limit.
    #[error(
        "it passed the limit `{name}` of {value}; only the host's owner can raise it, with --limits"
    )]
    Limit {
        /// A field of [`Limits`](crate::Limits).
        name: &'static str,
        /// That field's value.
        value: u64,
    },
    /// An instruction trapped.
    #[error("{cause}{}", Innermost(.frames))]
    Trap {
        /// What it did.
        cause: &'static str,
        /// The active functions, innermost first.
        frames: Vec<Frame>,
    },
    /// It gave up with this message: a panic, a failed assertion, or an error from `init`.
    /// Further lines are indented, so that none passes for the host's own.
    #[error("{}", indented(.0))]
    Message(String),
    /// It broke a rule of the contract.
    #[error("{}", escape(.0))]
    Misuse(String),
    /// The machine could not give what the limits allow. This alone may not repeat.
    #[error("the host could not get {0}")]
    System(String),
}

impl Failure {
    /// One stable word for the variant: `limit`, `trap`, `message`, `misuse` or `system`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Limit { .. } => "limit",
            Self::Trap { .. } => "trap",
            Self::Message(_) => "message",
            Self::Misuse(_) => "misuse",
            Self::System(_) => "system",
        }
    }

    /// A game's own words, cut to a length that a report can carry.
    pub(crate) fn message(text: &str) -> Self {
        const LONGEST: usize = 8 << 10;
        Self::Message(text[..text.floor_char_boundary(LONGEST)].to_owned())
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::Limit { field, value } => Self::Limit {
                name: field,
                value: value as u64,
            },
            other => Self::Misuse(other.to_string()),
        }
    }
}

impl From<TerrainError> for Failure {
    fn from(error: TerrainError) -> Self {
        Self::Misuse(error.to_string())
    }
}

/// What a snapshot file holds is checked like a game's own calls.
impl From<Failure> for Malformed {
    fn from(failure: Failure) -> Self {
        Self(failure.to_string())
    }
}

/// A game's text, escaped, with its further lines indented.
pub(crate) fn indented(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').map(escape).collect();
    lines.join("\n  ")
}

/// Says that `name` is none of `known`, and which of them may be meant.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 12;
    let known: Vec<&str> = known.collect();
    let help = match nearest(name, known.iter().copied()) {
        Some(near) => format!("did you mean {}?", quote(near)),
        None if known.is_empty() => format!("the game has no {what}s"),
        None => format!(
            "there are {}",
            known[..known.len().min(MOST_LISTED)].join(", ")
        ),
    };
    format!("unknown {what} {}; {help}", quote(name))
}

/// The first few named frames of a trap.
struct Innermost<'a>(&'a [Frame]);

impl fmt::Display for Innermost<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST: usize = 12;
        let is_known = |frame: &&Frame| frame.name.is_some() || frame.place.is_some();
        for frame in self.0.iter().filter(is_known).take(MOST) {
            let name = frame.name.as_deref().unwrap_or("a function");
            write!(f, "\n  in {}", escape(name))?;
            if let Some(place) = &frame.place {
                write!(f, " at {}", escape(place))?;
            }
        }
        Ok(())
    }
}
