//! Game pads.

#[cfg(target_os = "linux")]
mod linux;
mod mapped;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use vitrine_host::format::escape;

use crate::controls::ControlEvent;
use mapped::Mapped;
pub use vitrine_player_core::seats::{PadAxis, PadButton, PadEvent, Seats};

/// The system's pads cannot be listed.
#[derive(Debug, thiserror::Error)]
#[error("pads cannot be used ({0}); play with the keyboard")]
pub struct PadsError(String);

/// Every pad that is plugged in, now or later.
pub struct Pads {
    mapped: Mapped,
    #[cfg(target_os = "linux")]
    missed: linux::Missed,
    seats: Seats,
}

impl Pads {
    /// Starts listening. Having no pad is not an error.
    ///
    /// # Errors
    /// If the system has no way to list pads.
    pub fn open() -> Result<Self, PadsError> {
        let mut seats = Seats::default();
        Ok(Self {
            // Nobody has a seat yet, so this makes no controls.
            mapped: Mapped::open(&mut |pad, event| seats.handle(pad, event, &mut Vec::new()))?,
            #[cfg(target_os = "linux")]
            missed: linux::Missed::open(),
            seats,
        })
    }

    /// Appends what has happened since the last call. Never waits.
    pub fn poll(&mut self, events: &mut Vec<ControlEvent>) {
        let tell = &mut |pad, event| self.seats.handle(pad, event, events);
        self.mapped.poll(tell);
        #[cfg(target_os = "linux")]
        self.missed.poll(&mut self.mapped, tell);
    }

    /// The names of the pads, safe for a terminal.
    pub fn names(&self) -> Vec<String> {
        let names = self.mapped.names();
        #[cfg(target_os = "linux")]
        let names = names.chain(self.missed.names());
        names.map(|name| escape(&name)).collect()
    }
}

/// A number that stands for what a system knows of a pad, within this process.
fn identity_of(marks: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(marks)
}
