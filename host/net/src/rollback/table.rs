//! Who is in the match, and what they have said. Every packet passes through here.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use vitrine_host::Hash;

use super::message::{Body, Message};
use super::packet::{self, Farewell, Packet, Status};
use super::terms::Terms;
use super::{MatchError, Mismatch, Phase, Seating, Wire};

const STATUS_EVERY: Duration = Duration::from_millis(50);
const INTERRUPTED_AFTER: Duration = Duration::from_secs(1);
const DROPPED_AFTER: Duration = Duration::from_secs(10);
/// Far more than two players' confirmed ticks can lie apart.
const HASHES_KEPT: usize = 256;
/// Stands for a trace that has lost its hash.
const NO_HASH: Hash = Hash([0; 32]);

type Messages = Vec<(usize, ggrs::Message)>;
/// What to tell the others, and how the match ends here.
pub type News = (Farewell, Result<Phase, MatchError>);

/// The socket that GGRS sees: what it is to receive, and what it has sent.
#[derive(Clone, Default)]
pub struct Mailbox(Arc<Mutex<(Messages, Messages)>>);

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, (Messages, Messages)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ggrs::NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &ggrs::Message, seat: &usize) {
        self.open().1.push((*seat, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Messages {
        std::mem::take(&mut self.open().0)
    }
}

#[derive(Default)]
struct Peer {
    /// The number that it drew, and when it was last heard. Set once it has agreed to the terms.
    joined: Option<(u64, Duration)>,
    /// A tick and its hash, which wait for this side to get there.
    claim: Option<(u64, Hash)>,
    /// The tick at which it stopped playing.
    stopped_at: Option<u64>,
    /// GGRS is slow to repeat a lost input, and may never repeat a lost acknowledgement.
    last_input: Option<Vec<u8>>,
    last_ack: Option<Vec<u8>>,
}

impl Peer {
    fn is_silent(&self, now: Duration, long: Duration) -> bool {
        self.joined.is_some_and(|(_, heard)| now > heard + long)
    }
}

pub struct Table {
    wire: Box<dyn Wire>,
    seating: Seating,
    terms: Terms,
    /// Tells this match's packets from an earlier one's on the same ports.
    number: u64,
    mailbox: Mailbox,
    /// By seat; the local one stays empty.
    peers: Vec<Peer>,
    last_tick: u64,
    /// The latest confirmed ticks, never none.
    hashes: VecDeque<(u64, Hash)>,
    next_status: Duration,
    news: Option<News>,
    pub farewell: Option<Farewell>,
    pub refused_packets: u64,
}

impl Table {
    pub fn new(wire: Box<dyn Wire>, seating: Seating, terms: Terms, hash: Option<Hash>) -> Self {
        Self {
            wire,
            seating,
            terms,
            number: RandomState::new().hash_one(()),
            mailbox: Mailbox::default(),
            peers: (0..seating.seats).map(|_| Peer::default()).collect(),
            last_tick: seating.last_tick.unwrap_or(u64::MAX),
            hashes: [(0, hash.unwrap_or(NO_HASH))].into(),
            next_status: Duration::ZERO,
            news: None,
            farewell: None,
            refused_packets: 0,
        }
    }

    pub fn mailbox(&self) -> Mailbox {
        self.mailbox.clone()
    }

    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// Notes a confirmed tick.
    pub fn reach(&mut self, tick: u64, hash: Option<Hash>) {
        if self.hashes.len() == HASHES_KEPT {
            self.hashes.pop_front();
        }
        self.hashes.push_back((tick, hash.unwrap_or(NO_HASH)));
    }

    /// Takes in what has arrived, for a session that stands at `frame`.
    pub fn listen(&mut self, now: Duration, frame: i32) {
        for (seat, bytes) in self.wire.receive() {
            if self.take_in(seat, &bytes, now, frame).is_none() {
                self.refused_packets += 1;
            }
        }
    }

    fn take_in(&mut self, seat: usize, bytes: &[u8], now: Duration, frame: i32) -> Option<()> {
        let peer = self
            .peers
            .get(seat)
            .filter(|_| seat != self.seating.local)?;
        let known = peer.joined.map(|(number, _)| number);
        let (number, packet) = packet::read(bytes).ok()?;
        match packet {
            Packet::OtherVersion(theirs) if known.is_none() => {
                return self.refuse(seat, Mismatch::Protocol(theirs, packet::VERSION));
            }
            Packet::Status(status) if known.is_none() => {
                let other_seat =
                    (usize::from(status.seat) != seat).then_some(Mismatch::Seat(status.seat));
                if let Some(mismatch) = self.terms.mismatch(&status.terms).or(other_seat) {
                    return self.refuse(seat, mismatch);
                }
                // It is the end of an earlier match, and the player may yet join this one.
                if status.farewell.is_some() {
                    return None;
                }
                self.last_tick = self.last_tick.min(status.last_tick);
            }
            Packet::Status(status) if known == Some(number) => self.heed(seat, &status),
            Packet::Message(message) if known == Some(number) => {
                let message = message.admit(self.seating.seats, frame)?;
                self.mailbox.open().0.push((seat, message));
            }
            _ => return None,
        }
        self.peers[seat].joined = Some((number, now));
        Some(())
    }

    fn refuse(&mut self, seat: usize, mismatch: Mismatch) -> Option<()> {
        self.report(
            Farewell::Lost(seat as u8),
            Err(MatchError::Refused { seat, mismatch }),
        );
        Some(())
    }

    fn heed(&mut self, seat: usize, status: &Status) {
        let tick = status.reached.0;
        let peer = &mut self.peers[seat];
        if status.farewell.is_some() {
            (peer.stopped_at, peer.claim) = (Some(tick), Some(status.reached));
        }
        // Replacing it could keep it ahead of this side for ever.
        peer.claim.get_or_insert(status.reached);
        match status.farewell {
            None | Some(Farewell::Finished) => {}
            Some(Farewell::Desync) => self.report_desync(seat, tick),
            Some(left @ Farewell::Left(who)) => self.report(left, Ok(Phase::Left(who.into()))),
            Some(lost @ Farewell::Lost(who)) => {
                self.report(
                    lost,
                    Err(MatchError::Broken {
                        by: seat,
                        seat: who.into(),
                    }),
                );
            }
        }
    }

    fn report(&mut self, farewell: Farewell, outcome: Result<Phase, MatchError>) {
        self.news.get_or_insert((farewell, outcome));
    }

    fn report_desync(&mut self, seat: usize, tick: u64) {
        self.report(Farewell::Desync, Err(MatchError::Desync { seat, tick }));
    }

    pub fn give_up_on(&mut self, seat: usize) {
        self.report(
            Farewell::Lost(seat as u8),
            Err(MatchError::Dropped { seat }),
        );
    }

    /// A reason to end the match, if there is one.
    pub fn news(&mut self, now: Duration) -> Option<News> {
        let (reached, _) = self.reached();
        for seat in self.others() {
            let peer = &mut self.peers[seat];
            let (is_gone, stopped_at) = (peer.is_silent(now, DROPPED_AFTER), peer.stopped_at);
            if let Some((tick, theirs)) = peer.claim.take_if(|(tick, _)| *tick <= reached)
                && self
                    .hashes
                    .iter()
                    .any(|&(at, ours)| at == tick && ours != theirs)
            {
                self.report_desync(seat, tick);
            }
            // Any other farewell has been reported, so its game has quit or failed and ours has not.
            if stopped_at.is_some_and(|tick| tick < reached) && self.farewell.is_none() {
                self.report_desync(seat, reached);
            }
            if is_gone {
                self.give_up_on(seat);
            }
        }
        self.news.take()
    }

    pub fn silent_seat(&self, now: Duration) -> Option<usize> {
        self.peers
            .iter()
            .position(|peer| peer.is_silent(now, INTERRUPTED_AFTER))
    }

    /// Whether this side has finished, and someone may lack its input to finish too.
    pub fn is_still_needed(&self, now: Duration) -> bool {
        let plays_on =
            |peer: &Peer| peer.stopped_at.is_none() && !peer.is_silent(now, DROPPED_AFTER);
        self.farewell == Some(Farewell::Finished)
            && self.others().any(|seat| plays_on(&self.peers[seat]))
    }

    /// Sends what GGRS has to say and, now and then, the status.
    pub fn speak(&mut self, now: Duration) {
        if now >= self.next_status {
            self.next_status = now + STATUS_EVERY;
            self.send_status();
            for (seat, peer) in self.peers.iter().enumerate() {
                for packet in peer.last_input.iter().chain(&peer.last_ack) {
                    self.wire.send(seat, packet);
                }
            }
        }
        let outgoing = std::mem::take(&mut self.mailbox.open().1);
        for (seat, message) in outgoing {
            let Some(message) = Message::from_ggrs(&message) else {
                continue;
            };
            let packet = packet::of_message(self.number, &message);
            self.wire.send(seat, &packet);
            match message.body {
                Body::Input { .. } => self.peers[seat].last_input = Some(packet),
                Body::InputAck { .. } => self.peers[seat].last_ack = Some(packet),
                _ => {}
            }
        }
    }

    fn send_status(&mut self) {
        let status = Status {
            terms: self.terms,
            seat: self.seating.local as u8,
            last_tick: self.last_tick,
            reached: self.reached(),
            farewell: self.farewell,
        };
        let packet = packet::of_status(self.number, &status);
        for seat in self.others() {
            self.wire.send(seat, &packet);
        }
    }

    fn reached(&self) -> (u64, Hash) {
        self.hashes.back().copied().unwrap_or((0, NO_HASH))
    }

    fn others(&self) -> impl Iterator<Item = usize> + use<> {
        let Seating { seats, local, .. } = self.seating;
        (0..seats).filter(move |&seat| seat != local)
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        // Nobody waits for an answer. If every copy is lost, the others notice the silence.
        const COPIES: usize = 6;
        self.farewell
            .get_or_insert(Farewell::Left(self.seating.local as u8));
        (0..COPIES).for_each(|_| self.send_status());
    }
}
