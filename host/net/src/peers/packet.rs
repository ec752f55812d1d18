//! A packet's bytes. `docs/spec/protocols.md` gives them, with the part that no version may change.

use vitrine_format::Hash;
use vitrine_format::binary::{Malformed, Reader, Writer};

use super::secret::{SIGNATURE_BYTES, Secret};
use super::terms::Terms;
use crate::rollback::SeatInput;

const MAGIC: &[u8; 4] = b"VTRN";
pub const VERSION: u16 = 4;
/// It fits any path without being split.
pub const MAX_BYTES: usize = 1200;
const CHECKSUM_BYTES: usize = 8;

/// Why a player has stopped playing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Farewell {
    Finished,
    Desync,
    /// This seat has left.
    Left(u8),
    /// This seat was refused, or has stopped answering.
    Lost(u8),
}

/// All that one player has to say to another. Any one packet makes up for those lost before it.
pub struct Packet {
    /// The number that its sender drew for this match.
    pub sender: u64,
    /// The one that its receiver drew, or 0. It shows that the packet is no replay of an old one.
    pub receiver: u64,
    pub terms: Terms,
    pub seat: u8,
    pub last_tick: u64,
    /// The last confirmed tick, and the hash of the trace up to it.
    pub reached: (u64, Hash),
    pub farewell: Option<Farewell>,
    /// The tick that the sender shows, and how far it thinks that is ahead of the receiver.
    pub shown: u64,
    pub lead: i32,
    /// It has the receiver's input up to this tick.
    pub received: u64,
    /// `inputs` follow this tick.
    pub after: u64,
    pub inputs: Vec<SeatInput>,
}

/// Why bytes are no packet for this match.
pub enum Unreadable {
    Malformed,
    OtherVersion(u16),
    OtherSecret,
}

impl From<Malformed> for Unreadable {
    fn from(_: Malformed) -> Self {
        Self::Malformed
    }
}

fn checksum(bytes: &[u8]) -> Vec<u8> {
    Hash::of(bytes).0[..CHECKSUM_BYTES].to_vec()
}

impl Packet {
    /// It takes as many of the inputs as fit. The rest follow once those have arrived.
    pub fn to_bytes(&self, secret: &Secret) -> Vec<u8> {
        let mut to = Writer(MAGIC.to_vec());
        to.u16(VERSION);
        to.u64(self.sender);
        to.u64(self.receiver);
        self.terms.write(&mut to);
        to.u8(self.seat);
        to.u64(self.last_tick);
        to.u64(self.reached.0);
        to.0.extend(self.reached.1.0);
        to.0.extend(match self.farewell {
            None => [0, 0],
            Some(Farewell::Finished) => [1, 0],
            Some(Farewell::Desync) => [2, 0],
            Some(Farewell::Left(seat)) => [3, seat],
            Some(Farewell::Lost(seat)) => [4, seat],
        });
        to.u64(self.shown);
        to.i32(self.lead);
        to.u64(self.received);
        to.u64(self.after);
        for input in &self.inputs {
            let length = to.0.len();
            input.write(&mut to);
            if to.0.len() > MAX_BYTES - SIGNATURE_BYTES - CHECKSUM_BYTES {
                to.0.truncate(length);
                break;
            }
        }
        to.0.extend(secret.sign(&to.0));
        to.0.extend(checksum(&to.0));
        to.0
    }

    pub fn read(bytes: &[u8], secret: &Secret) -> Result<Self, Unreadable> {
        let fits = (CHECKSUM_BYTES..=MAX_BYTES).contains(&bytes.len());
        Malformed::unless(fits && bytes.starts_with(MAGIC), "it is no packet")?;
        let (body, sum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        Malformed::unless(sum == checksum(body), "it is damaged")?;
        let mut from = Reader(body);
        from.array::<4>()?;
        let version = from.u16()?;
        if version != VERSION {
            return Err(Unreadable::OtherVersion(version));
        }
        let (content, signature) = (from.0)
            .split_last_chunk::<SIGNATURE_BYTES>()
            .ok_or(Unreadable::Malformed)?;
        if !secret.has_signed(&body[..body.len() - SIGNATURE_BYTES], signature) {
            return Err(Unreadable::OtherSecret);
        }
        Ok(Self::read_content(Reader(content))?)
    }

    fn read_content(mut from: Reader) -> Result<Self, Malformed> {
        let mut packet = Self {
            sender: from.u64()?,
            receiver: from.u64()?,
            terms: Terms::read(&mut from)?,
            seat: from.u8()?,
            last_tick: from.u64()?,
            reached: (from.u64()?, Hash(*from.array()?)),
            farewell: match *from.array()? {
                [0, 0] => None,
                [1, 0] => Some(Farewell::Finished),
                [2, 0] => Some(Farewell::Desync),
                [3, seat @ 0..4] => Some(Farewell::Left(seat)),
                [4, seat @ 0..4] => Some(Farewell::Lost(seat)),
                _ => return Err(Malformed("its farewell is unknown".into())),
            },
            shown: from.u64()?,
            lead: from.i32()?,
            received: from.u64()?,
            after: from.u64()?,
            inputs: Vec::new(),
        };
        while !from.0.is_empty() {
            packet.inputs.push(SeatInput::read(&mut from)?);
        }
        Ok(packet)
    }
}
