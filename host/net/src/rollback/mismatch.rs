//! Why two peers cannot play together.

use vitrine_format::Hash;

/// How another player's match differs from this one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// Their protocol version, and ours.
    #[error("has protocol version {0}, not {1}; use the same Vitrine")]
    Protocol(u16, u16),
    /// Their game file's hash.
    #[error("has another game file, {0}; share one file")]
    Game(Hash),
    /// The first scene, or the first world and its start cell.
    #[error("begins in another scene or world; give the same --scene, or --world and --at")]
    Scene,
    /// Their seed, and ours.
    #[error("has the seed {0}, not {1}; give the same --seed")]
    Seed(u64, u64),
    /// The starting saves.
    #[error("has other starting saves; give everyone the same ones, or an empty --saves folder")]
    Saves,
    /// The invariants, whose violations are in the trace.
    #[error("checks other invariants; use the same --input file")]
    Invariants,
    /// Their number of seats, and ours.
    #[error("counts {0} seats, not {1}; list the same players in --peers")]
    Seats(u8, u8),
    /// The seat that they take.
    #[error("takes seat {0}; list the players in the same order in --peers")]
    Seat(u8),
}
