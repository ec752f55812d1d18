//! The messages between a room and those in it. `docs/spec/protocols.md` gives their bytes.

use serde::{Deserialize, Serialize};
use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Hash, MAX_PLAYERS, PlayerInput};

use crate::rollback::{SeatInput, Seats};

/// The protocol's version.
pub const VERSION: u16 = 1;
/// No message to a server is longer.
pub const LONGEST_REQUEST: usize = 256;
// An input has its kind, seat and tick, a player's record and a pointer.
const _: () = assert!(10 + PlayerInput::MOST_BYTES + 16 <= LONGEST_REQUEST);
/// A [`Notice::State`] has at most this many bytes of its file.
pub const LONGEST_PART: usize = 64 << 10;
/// A [`Notice::Ticks`] has at most this many.
pub const MOST_TICKS: usize = 1024;

/// What a player or a watcher says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// The first message of a connection.
    Hello {
        /// The hash of the sender's game file.
        game: Hash,
        /// The key to a seat. Without one, the sender watches.
        key: Option<String>,
        /// The last tick whose final input the sender has.
        tick: u64,
    },
    /// What a seat does from a tick on, until it says otherwise.
    Input {
        /// It must be the sender's.
        seat: u8,
        /// When.
        tick: u64,
        /// What.
        input: SeatInput,
    },
    /// Asks for the room's clock, and shows that the sender is there. The number comes back.
    Ping(u64),
    /// Starts the match without waiting for the other seats.
    Begin,
    /// The sender does not mean to come back.
    Leave,
}

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupant {
    /// A player's name. A guest has none.
    pub name: Option<String>,
    /// Whether they are connected and looking.
    pub present: bool,
}

/// Who is in a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// By seat; a free one is `None`.
    pub seats: Vec<Option<Occupant>>,
    /// How many watch.
    pub watchers: u32,
}

/// How a match has ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct End {
    /// Its last tick.
    pub tick: u64,
    /// The server's hash of the trace up to it.
    pub hash: Option<Hash>,
    /// Why it has no result, if it has none.
    pub error: Option<String>,
}

/// What a room says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The answer to a hello, with the receiver's seat.
    Welcome(Option<u8>),
    /// Someone has come or gone.
    Roster(Roster),
    /// The answer to a ping, and the ticks that are ordered by now. That is negative during the
    /// countdown, and `None` before it.
    Pong(u64, Option<i64>),
    /// Some of a state file, from which the receiver goes on.
    State {
        /// The next bytes.
        part: Vec<u8>,
        /// Whether they end it.
        is_last: bool,
    },
    /// The final input of the ticks after this one, as [`write_seats`] gives each.
    Ticks(u64, Vec<u8>),
    /// The match is over.
    End(End),
    /// Why the connection is closed. Another try would fare no better.
    Refused(String),
}

/// Appends one tick's input.
pub fn write_seats(seats: &Seats, out: &mut Writer) {
    let last = seats.iter().rposition(|it| *it != SeatInput::default());
    let count = last.map_or(0, |last| last + 1);
    out.u8(count as u8);
    seats[..count].iter().for_each(|seat| seat.write(out));
}

/// Reads what [`write_seats`] wrote.
///
/// # Errors
/// If it is cut short, or no seats could give it.
pub fn read_seats(from: &mut Reader) -> Result<Seats, Malformed> {
    let mut seats = Seats::default();
    let count = usize::from(from.u8()?);
    Malformed::unless(count <= MAX_PLAYERS, "it has too many seats")?;
    for seat in &mut seats[..count] {
        *seat = SeatInput::read(from)?;
    }
    Ok(seats)
}

fn read_text(from: &mut Reader) -> Result<String, Malformed> {
    from.text().map(str::to_owned)
}

fn read_hash(from: &mut Reader) -> Result<Hash, Malformed> {
    from.array().map(|bytes| Hash(*bytes))
}

fn unknown_kind(kind: u8) -> Malformed {
    Malformed(format!("its kind, {kind}, is unknown"))
}

impl Request {
    /// Its bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::default();
        match self {
            Self::Hello { game, key, tick } => {
                out.u8(0);
                out.u16(VERSION);
                out.0.extend(game.0);
                out.option(key.as_deref(), Writer::text);
                out.u64(*tick);
            }
            Self::Input { seat, tick, input } => {
                out.u8(1);
                out.u8(*seat);
                out.u64(*tick);
                input.write(&mut out);
            }
            Self::Ping(stamp) => {
                out.u8(2);
                out.u64(*stamp);
            }
            Self::Begin => out.u8(3),
            Self::Leave => out.u8(4),
        }
        out.0
    }

    /// Reads one.
    ///
    /// # Errors
    /// If it is malformed, or of another version.
    pub fn read(bytes: &[u8]) -> Result<Self, Malformed> {
        let mut from = Reader(bytes);
        let request = match from.u8()? {
            0 => {
                let version = from.u16()?;
                if version != VERSION {
                    return Err(Malformed(format!(
                        "it has protocol version {version}, and this server has {VERSION}; use the same Vitrine"
                    )));
                }
                Self::Hello {
                    game: read_hash(&mut from)?,
                    key: from.option(read_text)?,
                    tick: from.u64()?,
                }
            }
            1 => Self::Input {
                seat: from.u8()?,
                tick: from.u64()?,
                input: SeatInput::read(&mut from)?,
            },
            2 => Self::Ping(from.u64()?),
            3 => Self::Begin,
            4 => Self::Leave,
            kind => return Err(unknown_kind(kind)),
        };
        from.finish().map(|()| request)
    }
}

impl Notice {
    /// Its bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::default();
        match self {
            Self::Refused(why) => {
                out.u8(0);
                out.text(why);
            }
            Self::Welcome(seat) => {
                out.u8(1);
                out.option(*seat, Writer::u8);
            }
            Self::Roster(roster) => {
                out.u8(2);
                out.list(&roster.seats, |out, seat| {
                    out.option(seat.as_ref(), |out, occupant| {
                        out.option(occupant.name.as_deref(), Writer::text);
                        out.bool(occupant.present);
                    });
                });
                out.u32(roster.watchers);
            }
            Self::Pong(stamp, clock) => {
                out.u8(3);
                out.u64(*stamp);
                out.option(clock.map(i64::cast_unsigned), Writer::u64);
            }
            Self::State { part, is_last } => {
                out.u8(4);
                out.bool(*is_last);
                out.0.extend(part);
            }
            Self::Ticks(after, inputs) => {
                out.u8(5);
                out.u64(*after);
                out.0.extend(inputs);
            }
            Self::End(end) => {
                out.u8(6);
                out.u64(end.tick);
                out.option(end.hash, |out, hash| out.0.extend(hash.0));
                out.option(end.error.as_deref(), Writer::text);
            }
        }
        out.0
    }

    /// Reads one.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn read(bytes: &[u8]) -> Result<Self, Malformed> {
        let occupant = |from: &mut Reader| -> Result<_, Malformed> {
            Ok(Occupant {
                name: from.option(read_text)?,
                present: from.bool()?,
            })
        };
        let mut from = Reader(bytes);
        let notice = match from.u8()? {
            0 => Self::Refused(read_text(&mut from)?),
            1 => {
                let seat = from.option(Reader::u8)?;
                let exists = seat.is_none_or(|seat| usize::from(seat) < MAX_PLAYERS);
                Malformed::unless(exists, "there is no such seat")?;
                Self::Welcome(seat)
            }
            2 => Self::Roster(Roster {
                seats: from.list(("seats", MAX_PLAYERS), |from| from.option(occupant))?,
                watchers: from.u32()?,
            }),
            3 => Self::Pong(from.u64()?, from.option(Reader::u64)?.map(u64::cast_signed)),
            4 => Self::State {
                is_last: from.bool()?,
                part: std::mem::take(&mut from.0).into(),
            },
            5 => Self::Ticks(from.u64()?, std::mem::take(&mut from.0).into()),
            6 => Self::End(End {
                tick: from.u64()?,
                hash: from.option(read_hash)?,
                error: from.option(read_text)?,
            }),
            kind => return Err(unknown_kind(kind)),
        };
        from.finish().map(|()| notice)
    }
}
