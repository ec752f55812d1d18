//! GGRS's messages, and the checks that GGRS lacks.
//!
//! Its own types are private, so these mirror them and cross over through serde. Left out are
//! disconnections, after which it rolls back to any frame that the peer names, and checksum
//! reports, which it keeps without bound.

use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use vitrine_host::format::PlayerInput;
use vitrine_host::format::binary::{Malformed, Reader, Writer};

use super::MAX_INPUT_DELAY;

/// GGRS panics once it queues 128 inputs. An honest peer leads by the prediction and two delays.
const MAX_LEAD: i32 = 64;
/// GGRS gives up on a peer that leaves more unacknowledged.
const MAX_INPUTS: usize = 129;
/// One input: its length in two bytes, and its player's record.
const RECORD: usize = 2 + PlayerInput::MOST_BYTES;
/// What a packet has room for, beside its other parts.
const MAX_RUNS_BYTES: usize = 1152;
/// A much longer round trip overflows GGRS's arithmetic.
const MAX_ROUND_TRIP_MS: u128 = 60_000;

#[derive(Serialize, Deserialize)]
pub struct Message {
    header: Header,
    pub body: Body,
}

#[derive(Serialize, Deserialize)]
struct Header {
    magic: u16,
}

#[derive(Serialize, Deserialize)]
pub struct Connection {
    disconnected: bool,
    last_frame: i32,
}

#[derive(Serialize, Deserialize)]
pub enum Body {
    SyncRequest {
        random_request: u32,
    },
    SyncReply {
        random_reply: u32,
    },
    Input {
        peer_connect_status: Vec<Connection>,
        disconnect_requested: bool,
        start_frame: i32,
        ack_frame: i32,
        bytes: Vec<u8>,
    },
    InputAck {
        ack_frame: i32,
    },
    QualityReport {
        frame_advantage: i16,
        ping: u64,
    },
    QualityReply {
        pong: u64,
    },
    KeepAlive,
}

impl Message {
    pub fn from_ggrs(message: &ggrs::Message) -> Option<Self> {
        let mut message: Self = serde_json::from_slice(&serde_json::to_vec(message).ok()?).ok()?;
        if let Body::Input { bytes, .. } = &mut message.body
            && bytes.len() > MAX_RUNS_BYTES
        {
            *bytes = first_inputs(bytes)?;
        }
        Some(message)
    }

    /// The message for a session of `seats` that stands at `frame`, if it can do no harm there.
    pub fn admit(&self, seats: usize, frame: i32) -> Option<ggrs::Message> {
        let was_sent = |ack| (-1..=frame + i32::from(MAX_INPUT_DELAY)).contains(ack);
        let is_sound = match &self.body {
            Body::Input {
                peer_connect_status,
                start_frame,
                ack_frame,
                bytes,
                ..
            } => {
                let end = start_frame.checked_add(count_inputs(bytes)?)?;
                peer_connect_status.len() == seats
                    && was_sent(ack_frame)
                    && *start_frame >= 0
                    && end <= frame + MAX_LEAD
            }
            Body::InputAck { ack_frame } => was_sent(ack_frame),
            Body::QualityReply { pong } => {
                let now = SystemTime::now().duration_since(UNIX_EPOCH).ok()?;
                now.as_millis().abs_diff((*pong).into()) <= MAX_ROUND_TRIP_MS
            }
            _ => true,
        };
        is_sound.then(|| serde_json::from_slice(&serde_json::to_vec(self).ok()?).ok())?
    }

    pub fn write(&self, to: &mut Writer) {
        to.u16(self.header.magic);
        match &self.body {
            Body::SyncRequest { random_request } => {
                to.u8(0);
                to.u32(*random_request);
            }
            Body::SyncReply { random_reply } => {
                to.u8(1);
                to.u32(*random_reply);
            }
            Body::Input {
                peer_connect_status,
                start_frame,
                ack_frame,
                bytes,
                ..
            } => {
                to.u8(2);
                to.u8(peer_connect_status.len() as u8);
                to.i32(*start_frame);
                to.i32(*ack_frame);
                to.0.extend(bytes);
            }
            Body::InputAck { ack_frame } => {
                to.u8(3);
                to.i32(*ack_frame);
            }
            Body::QualityReport {
                frame_advantage,
                ping,
            } => {
                to.u8(4);
                to.u16(frame_advantage.cast_unsigned());
                to.u64(*ping);
            }
            Body::QualityReply { pong } => {
                to.u8(5);
                to.u64(*pong);
            }
            Body::KeepAlive => to.u8(6),
        }
    }

    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let header = Header { magic: from.u16()? };
        // GGRS uses what a peer says of the other seats only after a disconnection.
        let connected = |_| Connection {
            disconnected: false,
            last_frame: -1,
        };
        let body = match from.u8()? {
            0 => Body::SyncRequest {
                random_request: from.u32()?,
            },
            1 => Body::SyncReply {
                random_reply: from.u32()?,
            },
            2 => Body::Input {
                peer_connect_status: (0..from.u8()?).map(connected).collect(),
                disconnect_requested: false,
                start_frame: from.i32()?,
                ack_frame: from.i32()?,
                bytes: std::mem::take(&mut from.0).to_vec(),
            },
            3 => Body::InputAck {
                ack_frame: from.i32()?,
            },
            4 => Body::QualityReport {
                frame_advantage: from.u16()?.cast_signed(),
                ping: from.u64()?,
            },
            5 => Body::QualityReply { pong: from.u64()? },
            6 => Body::KeepAlive,
            _ => return Err(Malformed("its kind is unknown".into())),
        };
        Ok(Self { header, body })
    }
}

/// As many inputs as surely fit a packet, as one run. GGRS sends all that are not acknowledged, so
/// the rest follow once these have arrived.
fn first_inputs(runs: &[u8]) -> Option<Vec<u8>> {
    const LENGTH: usize = (MAX_RUNS_BYTES - 2) / RECORD * RECORD;
    let plain = expand(runs)?;
    let first = plain.get(..LENGTH).unwrap_or(&plain);
    let head = first.len() << 1;
    Some([&[head as u8 | 128, (head >> 7) as u8], first].concat())
}

/// The bytes that runs stand for, if they are whole and few. GGRS allocates whatever a run's
/// length says, and reads past the end of one that is cut short.
///
/// A run begins with a varint. If that is odd, its second bit is repeated to fill as many bytes as
/// the rest says; if it is even, half as many bytes follow.
fn expand(mut runs: &[u8]) -> Option<Vec<u8>> {
    let mut plain = Vec::new();
    while !runs.is_empty() {
        let head;
        (head, runs) = match runs {
            [low @ 0..128, rest @ ..] => (usize::from(*low), rest),
            [low, high @ 0..128, rest @ ..] => {
                (usize::from(low & 127) | usize::from(*high) << 7, rest)
            }
            _ => return None,
        };
        match head & 3 {
            1 => plain.resize(plain.len() + (head >> 2), 0),
            3 => plain.resize(plain.len() + (head >> 2), u8::MAX),
            _ => plain.extend(runs.split_off(..head >> 1)?),
        }
        if plain.len() > MAX_INPUTS * RECORD {
            return None;
        }
    }
    Some(plain)
}

/// How many inputs the runs hold, if each is whole.
fn count_inputs(runs: &[u8]) -> Option<i32> {
    let plain = expand(runs)?;
    let (records, rest) = plain.as_chunks::<RECORD>();
    let are_whole = rest.is_empty()
        && records
            .iter()
            .all(|record| record[..2] == (PlayerInput::MOST_BYTES as u16).to_le_bytes());
    (are_whole && !records.is_empty()).then_some(records.len() as i32)
}
