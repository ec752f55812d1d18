//! Who has which seat.

use std::time::Duration;

use tokio::time::Instant;
use vitrine_host::Hash;
use vitrine_net::room::message::Occupant;

use crate::random;
use crate::store::players::Player;
use crate::store::rooms::Contender;

/// A player who has not pinged for this long is away, as in a hidden tab.
const AWAY_AFTER: Duration = Duration::from_secs(2);
/// Before the match, a seat is kept this long for one who is loading or has dropped out.
const KEPT_FOR: Duration = Duration::from_secs(30);

pub struct Seat {
    key: Hash,
    player: Option<Player>,
    /// The connection that speaks for it.
    pub member: Option<u64>,
    /// When it was taken, or its connection ended.
    since: Instant,
    /// When its player last pinged.
    heard: Option<Instant>,
    has_left: bool,
}

impl Seat {
    fn is_present(&self, now: Instant) -> bool {
        self.member.is_some() && self.heard.is_some_and(|heard| now < heard + AWAY_AFTER)
    }
}

pub struct Seats(Vec<Option<Seat>>);

impl Seats {
    pub fn new(count: u8) -> Self {
        Self((0..count).map(|_| None).collect())
    }

    /// Gives a seat and its key. Once the match has begun, a seat never goes to someone else.
    pub fn take(
        &mut self,
        player: Option<Player>,
        has_begun: bool,
        now: Instant,
    ) -> Option<(usize, String)> {
        let unattended = |test: &dyn Fn(&Seat) -> bool| {
            let fits = |seat: &Seat| seat.member.is_none() && test(seat);
            self.0
                .iter()
                .position(|seat| seat.as_ref().is_some_and(fits))
        };
        let own = unattended(&|seat| {
            player.is_some() && seat.player == player && (has_begun || seat.heard.is_some())
        });
        let free = self.0.iter().position(Option::is_none);
        let stale = unattended(&|seat| !has_begun && now > seat.since + KEPT_FOR);
        let index = own.or(free).or(stale)?;
        let key = random::token();
        self.0[index] = Some(Seat {
            key: random::digest(&key),
            player,
            member: None,
            since: now,
            heard: None,
            has_left: false,
        });
        Some((index, key))
    }

    /// Gives the seat of a key to a connection. Returns it, with the connection that had it.
    pub fn connect(&mut self, key: &str, member: u64) -> Option<(usize, Option<u64>)> {
        let key = random::digest(key);
        let mut taken = self
            .0
            .iter_mut()
            .enumerate()
            .filter_map(|(at, it)| Some((at, it.as_mut()?)));
        let (index, seat) = taken.find(|(_, seat)| seat.key == key)?;
        seat.has_left = false;
        Some((index, seat.member.replace(member)))
    }

    /// The seat that a connection speaks for.
    pub fn of(&self, member: u64) -> Option<usize> {
        let is_theirs = |seat: &Seat| seat.member == Some(member);
        self.0
            .iter()
            .position(|seat| seat.as_ref().is_some_and(is_theirs))
    }

    pub fn hear(&mut self, index: usize, now: Instant) {
        if let Some(seat) = &mut self.0[index] {
            seat.heard = Some(now);
        }
    }

    pub fn disconnect(&mut self, index: usize, now: Instant) {
        if let Some(seat) = &mut self.0[index] {
            seat.member = None;
            seat.since = now;
        }
    }

    pub fn leave(&mut self, index: usize, has_begun: bool) {
        match &mut self.0[index] {
            Some(seat) if has_begun => seat.has_left = true,
            seat => *seat = None,
        }
    }

    pub fn have_all_left(&self) -> bool {
        self.0.iter().flatten().all(|seat| seat.has_left)
    }

    pub fn occupants(&self, now: Instant) -> Vec<Option<Occupant>> {
        let occupant = |seat: &Seat| Occupant {
            name: seat.player.as_ref().map(|player| player.name.clone()),
            present: seat.is_present(now),
        };
        self.0
            .iter()
            .map(|seat| seat.as_ref().map(occupant))
            .collect()
    }

    pub fn contenders(&self) -> Vec<Option<Contender>> {
        let contender = |seat: &Seat| Contender {
            name: seat.player.as_ref().map(|player| player.name.clone()),
        };
        self.0
            .iter()
            .map(|seat| seat.as_ref().map(contender))
            .collect()
    }
}
