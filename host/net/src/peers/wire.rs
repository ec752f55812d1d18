//! What a match needs of a network, and this machine's place in it.

use std::net::SocketAddr;

/// Carries packets between seats. It may lose, repeat, reorder and damage them.
pub trait Wire: Send {
    /// Sends a packet without waiting.
    fn send(&mut self, seat: usize, packet: &[u8]);
    /// A bounded number of the packets that have arrived, each with its sender's seat.
    fn receive(&mut self) -> Vec<(usize, Vec<u8>)>;
    /// An address that is no seat's, if a packet from one has been ignored since the last call.
    fn take_stranger(&mut self) -> Option<SocketAddr> {
        None
    }
}

/// This machine's place in a match.
#[derive(Clone, Copy, Debug)]
pub struct Seating {
    /// How many play: 2 to 4.
    pub seats: usize,
    /// Which of them is here, from 0.
    pub local: usize,
    /// How many ticks late the local input acts. Each player chooses their own.
    pub input_delay: u8,
    /// Where to end, if anywhere. The earliest that any player names holds for all.
    pub last_tick: Option<u64>,
}
