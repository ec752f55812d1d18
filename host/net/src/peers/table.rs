//! Who is in the match, and what they have said. Every packet passes through here.

use std::collections::{BTreeSet, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use vitrine_format::Hash;

use super::packet::{Farewell, Packet, Unreadable, VERSION};
use super::secret::Secret;
use super::terms::Terms;
use super::wire::{Seating, Wire};
use crate::rollback::{MatchError, Mismatch, Phase, Prediction, SeatInput};

const INTERRUPTED_AFTER: Duration = Duration::from_secs(1);
const DROPPED_AFTER: Duration = Duration::from_secs(10);
/// Far more than two players' confirmed ticks can lie apart.
const HASHES_KEPT: usize = 256;
/// An honest peer's input leads ours by at most its prediction and its delay.
const MAX_LEAD: u64 = 64;
/// A flood from many addresses must not flood the terminal too.
const MOST_NOTICES: usize = 8;
/// Stands for a trace that has lost its hash.
const NO_HASH: Hash = Hash([0; 32]);

/// What to tell the others, and how the match ends here.
pub type News = (Farewell, Result<Phase, MatchError>);

#[derive(Default)]
struct Peer {
    /// The number that it drew. It is fixed once the peer has joined.
    number: u64,
    /// When it was last heard. Set once it has agreed to the terms.
    heard: Option<Duration>,
    /// A tick and its hash, which wait for this side to get there.
    claim: Option<(u64, Hash)>,
    /// The tick at which it stopped playing.
    stopped_at: Option<u64>,
    /// We have its input up to this tick, and it has ours up to that one.
    received: u64,
    delivered: u64,
    shown: u64,
    lead: i32,
}

impl Peer {
    fn is_silent(&self, now: Duration, long: Duration) -> bool {
        self.heard.is_some_and(|heard| now > heard + long)
    }

    /// How far `shown` is ahead of what this peer was last known to show.
    fn lag(&self, shown: u64) -> i32 {
        (i128::from(shown) - i128::from(self.shown)).clamp(-1000, 1000) as i32
    }
}

pub struct Table {
    wire: Box<dyn Wire>,
    seating: Seating,
    terms: Terms,
    secret: Secret,
    /// Tells this match's packets from an earlier one's. It is never 0.
    number: u64,
    /// By seat; the local one stays empty.
    peers: Vec<Peer>,
    last_tick: u64,
    /// The local inputs that some peer may lack, up to the tick `given`.
    inputs: VecDeque<SeatInput>,
    given: u64,
    shown: u64,
    /// The latest confirmed ticks, never none.
    hashes: VecDeque<(u64, Hash)>,
    news: Option<News>,
    said: BTreeSet<String>,
    pub notices: Vec<String>,
    pub farewell: Option<Farewell>,
    pub refused_packets: u64,
}

impl Table {
    pub fn new(wire: Box<dyn Wire>, seating: Seating, terms: Terms, secret: Secret) -> Self {
        Self {
            wire,
            seating,
            terms,
            secret,
            number: RandomState::new().hash_one(()) | 1,
            peers: (0..seating.seats).map(|_| Peer::default()).collect(),
            last_tick: seating.last_tick.unwrap_or(u64::MAX),
            inputs: VecDeque::new(),
            given: 0,
            shown: 0,
            hashes: VecDeque::new(),
            news: None,
            said: BTreeSet::new(),
            notices: Vec::new(),
            farewell: None,
            refused_packets: 0,
        }
    }

    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    pub fn is_complete(&self) -> bool {
        self.others().all(|seat| self.peers[seat].heard.is_some())
    }

    /// The last tick for which this side has given its input.
    pub fn given(&self) -> u64 {
        self.given
    }

    pub fn give(&mut self, input: SeatInput) {
        self.inputs.push_back(input);
        self.given += 1;
    }

    /// The last tick for which everyone's input is here.
    pub fn confirmed(&self) -> u64 {
        let received = self.others().map(|seat| self.peers[seat].received);
        received.fold(self.given, u64::min)
    }

    /// How many ticks this side is ahead of the slowest. Each side sees the other late by the
    /// same delay, which the difference cancels.
    pub fn ticks_ahead(&self) -> i32 {
        let ahead = |peer: &Peer| peer.lag(self.shown).saturating_sub(peer.lead) / 2;
        let all = self.others().map(|seat| ahead(&self.peers[seat]));
        all.max().unwrap_or(0)
    }

    /// Notes a confirmed tick.
    pub fn reach(&mut self, tick: u64, hash: Option<Hash>) {
        if self.hashes.len() == HASHES_KEPT {
            self.hashes.pop_front();
        }
        self.hashes.push_back((tick, hash.unwrap_or(NO_HASH)));
    }

    /// Takes in what has arrived, and tells `prediction` of the input in it.
    pub fn listen(&mut self, now: Duration, prediction: &mut Prediction) {
        for (seat, bytes) in self.wire.receive() {
            match self.admit(seat, &bytes) {
                Some(packet) => self.heed(seat, packet, now, prediction),
                None => self.refused_packets += 1,
            }
        }
        if let Some(address) = self.wire.take_stranger() {
            self.say_once(format!(
                "ignoring packets from {address}, which is not in --peers; if that is a player, list them by that address"
            ));
        }
    }

    fn admit(&mut self, seat: usize, bytes: &[u8]) -> Option<Packet> {
        let peer = self.peers.get(seat);
        let has_joined = peer.filter(|_| seat != self.seating.local)?.heard.is_some();
        let packet = match Packet::read(bytes, &self.secret) {
            Ok(packet) => packet,
            Err(why) if !has_joined => return self.explain(seat, &why),
            Err(_) => return None,
        };
        let peer = &mut self.peers[seat];
        if !has_joined {
            peer.number = packet.sender;
        }
        if (packet.sender, packet.receiver) != (peer.number, self.number) {
            return None;
        }
        let other_seat = (usize::from(packet.seat) != seat).then_some(Mismatch::Seat(packet.seat));
        if let Some(mismatch) = self.terms.mismatch(&packet.terms).or(other_seat) {
            return if has_joined {
                None
            } else {
                self.refuse(seat, mismatch)
            };
        }
        let is_possible = packet.received <= self.given
            && packet.after <= peer.received
            && packet.after + packet.inputs.len() as u64 <= self.given + MAX_LEAD;
        is_possible.then_some(packet)
    }

    fn explain(&mut self, seat: usize, why: &Unreadable) -> Option<Packet> {
        match *why {
            Unreadable::Malformed => {}
            Unreadable::OtherSecret => self.say_once(format!(
                "ignoring packets from player {seat} that are signed with another secret; give everyone the same one"
            )),
            Unreadable::OtherVersion(theirs) if self.secret.is_none() => {
                return self.refuse(seat, Mismatch::Protocol(theirs, VERSION));
            }
            // Its signature cannot be checked, so it must not end the match.
            Unreadable::OtherVersion(theirs) => self.say_once(format!(
                "ignoring packets from player {seat}, who {}",
                Mismatch::Protocol(theirs, VERSION)
            )),
        }
        None
    }

    fn say_once(&mut self, notice: String) {
        if self.said.len() < MOST_NOTICES && self.said.insert(notice.clone()) {
            self.notices.push(notice);
        }
    }

    fn refuse(&mut self, seat: usize, mismatch: Mismatch) -> Option<Packet> {
        let refusal = MatchError::Refused { seat, mismatch };
        self.report(Farewell::Lost(seat as u8), Err(refusal));
        None
    }

    fn heed(&mut self, seat: usize, packet: Packet, now: Duration, prediction: &mut Prediction) {
        let peer = &mut self.peers[seat];
        if peer.heard.replace(now).is_none() {
            self.last_tick = self.last_tick.min(packet.last_tick);
        }
        for (tick, input) in (packet.after + 1..).zip(packet.inputs) {
            if tick > peer.received {
                peer.received = tick;
                prediction.know(tick, seat, input);
            }
        }
        peer.delivered = peer.delivered.max(packet.received);
        if packet.shown >= peer.shown {
            peer.shown = packet.shown;
            peer.lead = packet.lead;
        }
        let (tick, _) = packet.reached;
        if packet.farewell.is_some() {
            peer.stopped_at = Some(tick);
            peer.claim = Some(packet.reached);
        }
        // Replacing it could keep it ahead of this side for ever.
        peer.claim.get_or_insert(packet.reached);
        match packet.farewell {
            None | Some(Farewell::Finished) => {}
            Some(Farewell::Desync) => self.report_desync(seat, tick),
            Some(left @ Farewell::Left(who)) => self.report(left, Ok(Phase::Left(who.into()))),
            Some(lost @ Farewell::Lost(who)) => {
                let broken = MatchError::Broken {
                    by: seat,
                    seat: who.into(),
                };
                self.report(lost, Err(broken));
            }
        }
    }

    fn report(&mut self, farewell: Farewell, outcome: Result<Phase, MatchError>) {
        self.news.get_or_insert((farewell, outcome));
    }

    fn report_desync(&mut self, seat: usize, tick: u64) {
        self.report(Farewell::Desync, Err(MatchError::Desync { seat, tick }));
    }

    /// A reason to end the match, if there is one.
    pub fn news(&mut self, now: Duration) -> Option<News> {
        let (reached, _) = self.reached();
        for seat in self.others() {
            let peer = &mut self.peers[seat];
            // One who plays on without acknowledging our input would have it pile up here.
            let is_deaf = self.given - peer.delivered > 2 * MAX_LEAD;
            let is_gone = is_deaf || peer.is_silent(now, DROPPED_AFTER);
            let stopped_at = peer.stopped_at;
            if let Some((tick, theirs)) = peer.claim.take_if(|(tick, _)| *tick <= reached)
                && (self.hashes.iter()).any(|&(at, ours)| at == tick && ours != theirs)
            {
                self.report_desync(seat, tick);
            }
            // Any other farewell has been reported, so its game has quit or failed and ours has not.
            if stopped_at.is_some_and(|tick| tick < reached) && self.farewell.is_none() {
                self.report_desync(seat, reached);
            }
            if is_gone {
                self.report(
                    Farewell::Lost(seat as u8),
                    Err(MatchError::Dropped { seat }),
                );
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

    /// Sends each peer a packet, from a side that shows the tick `shown`.
    pub fn speak(&mut self, shown: u64) {
        self.shown = shown;
        let delivered = self.others().map(|seat| self.peers[seat].delivered);
        let lacking = self.given - delivered.fold(self.given, u64::min);
        self.inputs.drain(..self.inputs.len() - lacking as usize);
        for seat in self.others() {
            let peer = &self.peers[seat];
            let first = self.inputs.len() - (self.given - peer.delivered) as usize;
            let packet = Packet {
                sender: self.number,
                receiver: peer.number,
                terms: self.terms,
                seat: self.seating.local as u8,
                last_tick: self.last_tick,
                reached: self.reached(),
                farewell: self.farewell,
                shown,
                lead: peer.lag(shown),
                received: peer.received,
                after: peer.delivered,
                inputs: self.inputs.range(first..).copied().collect(),
            };
            self.wire.send(seat, &packet.to_bytes(&self.secret));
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
        (0..COPIES).for_each(|_| self.speak(self.shown));
    }
}
