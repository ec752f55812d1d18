//! A match in a room of `vitrine serve`.
//!
//! The server's [`Sequencer`] orders each tick's input by its own clock, and waits for nobody. A
//! [`RoomMatch`] runs far enough ahead that its input arrives in time, and is corrected by what the
//! server says. Neither knows of sockets or clocks, so both run in a browser and in a test.

#[cfg(feature = "join")]
mod invitation;
mod member;
pub mod message;
mod pace;
mod sequencer;
mod socket;
#[cfg(feature = "join")]
mod web_socket;

#[cfg(feature = "join")]
pub use invitation::{Invitation, JoinError, Place};
pub use member::RoomMatch;
pub use sequencer::{Sequencer, TooFarAhead};
pub use socket::{Socket, SocketEvent};
