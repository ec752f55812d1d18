//! A packet's bytes. `docs/spec/protocols.md` gives the part that no version may change.

use vitrine_host::Hash;
use vitrine_host::format::binary::{Malformed, Reader, Writer};

use super::message::Message;
use super::terms::Terms;

const MAGIC: &[u8; 4] = b"VTRN";
pub const VERSION: u16 = 3;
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

/// What each player keeps repeating: the handshake, the desync check and the goodbye in one.
pub struct Status {
    pub terms: Terms,
    pub seat: u8,
    pub last_tick: u64,
    /// The last confirmed tick, and the hash of the trace up to it.
    pub reached: (u64, Hash),
    pub farewell: Option<Farewell>,
}

pub enum Packet {
    Status(Box<Status>),
    Message(Message),
    OtherVersion(u16),
}

fn checksum(bytes: &[u8]) -> Vec<u8> {
    Hash::of(bytes).0[..CHECKSUM_BYTES].to_vec()
}

fn seal(sender: u64, is_status: bool, write: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut to = Writer(MAGIC.to_vec());
    to.u16(VERSION);
    to.u64(sender);
    to.bool(is_status);
    write(&mut to);
    let checksum = checksum(&to.0);
    [to.0, checksum].concat()
}

pub fn of_message(sender: u64, message: &Message) -> Vec<u8> {
    seal(sender, false, |to| message.write(to))
}

pub fn of_status(sender: u64, status: &Status) -> Vec<u8> {
    seal(sender, true, |to| {
        status.terms.write(to);
        to.u8(status.seat);
        to.u64(status.last_tick);
        to.u64(status.reached.0);
        to.0.extend(status.reached.1.0);
        to.0.extend(match status.farewell {
            None => [0, 0],
            Some(Farewell::Finished) => [1, 0],
            Some(Farewell::Desync) => [2, 0],
            Some(Farewell::Left(seat)) => [3, seat],
            Some(Farewell::Lost(seat)) => [4, seat],
        });
    })
}

/// The packet, after the number that its sender drew for this match.
pub fn read(bytes: &[u8]) -> Result<(u64, Packet), Malformed> {
    let fits = (CHECKSUM_BYTES..=MAX_BYTES).contains(&bytes.len());
    Malformed::unless(fits && bytes.starts_with(MAGIC), "it is no packet")?;
    let (body, sum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
    Malformed::unless(sum == checksum(body), "it is damaged")?;
    let mut from = Reader(body);
    from.array::<4>()?;
    let version = from.u16()?;
    if version != VERSION {
        return Ok((0, Packet::OtherVersion(version)));
    }
    let sender = from.u64()?;
    let packet = match from.bool()? {
        true => Packet::Status(Box::new(read_status(&mut from)?)),
        false => Packet::Message(Message::read(&mut from)?),
    };
    from.finish()?;
    Ok((sender, packet))
}

fn read_status(from: &mut Reader) -> Result<Status, Malformed> {
    Ok(Status {
        terms: Terms::read(from)?,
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
    })
}
