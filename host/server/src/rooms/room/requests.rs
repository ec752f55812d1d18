//! What a room does when it is asked: by the API, and by those who are connected.

use tokio::time::Instant;
use vitrine_net::room::message::{Notice, Request};

use super::{Entrant, Event, OVER, Room, Stage};
use crate::refusal::{Kind, Result};
use crate::rooms::members::Outgoing;
use crate::rooms::order::{Order, Reply};
use crate::store::rooms::Ending;

/// One who has missed more seconds than these gets a state, or comes too late for the end.
const MISSED_AS_TICKS: f64 = 1.0;
const MISSED_AT_THE_END: f64 = 29.0;
const MOST_WATCHERS: usize = 64;

impl Room {
    pub(super) fn take(&mut self, event: Event) {
        let now = Instant::now();
        match event {
            Event::Order(order, reply) => drop(reply.send(self.obey(order, now))),
            Event::Enter(entrant) => {
                if let Err(why) = self.admit(&entrant) {
                    let refusal = Notice::Refused(why.into()).to_bytes();
                    let _ = entrant.outbox.try_send(Outgoing::Message(refusal.into()));
                }
            }
            Event::Say(id, request) if self.members.contains(id) => {
                if let Err(why) = self.heed(id, request, now) {
                    self.members.tell(id, &Notice::Refused(why));
                    self.remove(id, now);
                }
            }
            Event::Say(..) => {}
            Event::Exit(id) => self.remove(id, now),
        }
    }

    fn obey(&mut self, order: Order, now: Instant) -> Result<Reply> {
        let has_begun = self.has_begun();
        match order {
            Order::Look => Ok(Reply::Room {
                roster: self.roster(now),
                has_begun,
                tick: self.sequencer.tick(),
            }),
            Order::Seat(_) if matches!(self.stage, Stage::Closing(_) | Stage::Over(_)) => {
                Err(Kind::NoSeat.because(OVER))
            }
            Order::Seat(player) => {
                let taken = self.seats.take(player, has_begun, now);
                let full = || Kind::NoSeat.because("every seat is taken; you can still watch");
                let (seat, key) = taken.ok_or_else(full)?;
                Ok(Reply::Seat {
                    seat: seat as u8,
                    key,
                })
            }
            Order::Close => {
                self.close(Ending::Closed);
                Ok(Reply::Done)
            }
            Order::Open(_) => Ok(Reply::Done),
        }
    }

    fn admit(&mut self, entrant: &Entrant) -> std::result::Result<(), &'static str> {
        if entrant.game != self.plan.build {
            return Err("this room plays another game file");
        }
        let missed = self.sequencer.tick().checked_sub(entrant.tick);
        let missed =
            missed.ok_or("the match has not come so far")? as f64 / f64::from(self.plan.tick_rate);
        let is_over = matches!(self.stage, Stage::Over(_));
        let most = if is_over {
            MISSED_AT_THE_END
        } else {
            MISSED_AS_TICKS
        };
        let seat = match &entrant.key {
            Some(key) => {
                let found = self.seats.connect(key, entrant.id);
                let (seat, before) =
                    found.ok_or("this key has no seat here; open the room's link again")?;
                if let Some(before) = before {
                    let why = "another connection has taken this seat with its key";
                    self.members.tell(before, &Notice::Refused(why.into()));
                    self.members.remove(before);
                }
                self.sequencer.release(seat);
                Some(seat as u8)
            }
            None if self.members.watchers() >= MOST_WATCHERS => {
                return Err("the room has no space for more watchers");
            }
            None => None,
        };
        let from = (missed <= most).then_some(entrant.tick);
        self.members
            .add(entrant.id, entrant.outbox.clone(), seat, from);
        Ok(())
    }

    /// The error ends the connection.
    fn heed(&mut self, id: u64, request: Request, now: Instant) -> std::result::Result<(), String> {
        match (request, self.seats.of(id)) {
            (Request::Ping(stamp), seat) => {
                seat.inspect(|&seat| self.seats.hear(seat, now));
                self.members.tell(id, &Notice::Pong(stamp, self.clock(now)));
            }
            (Request::Input { seat, tick, input }, Some(own)) if usize::from(seat) == own => {
                self.sequencer
                    .offer(own, tick, input)
                    .map_err(|error| error.to_string())?;
            }
            (Request::Input { seat, .. }, _) => {
                return Err(format!("seat {seat} is not yours to speak for"));
            }
            (Request::Begin, Some(_)) => self.begin(now),
            (Request::Begin, None) => return Err("only a player can start the match".into()),
            (Request::Hello { .. }, _) => return Err("a connection says hello once".into()),
            (Request::Leave, seat) => {
                self.remove(id, now);
                let has_begun = self.has_begun();
                seat.inspect(|&seat| self.seats.leave(seat, has_begun));
            }
        }
        Ok(())
    }

    fn remove(&mut self, id: u64, now: Instant) {
        self.members.remove(id);
        if let Some(seat) = self.seats.of(id) {
            self.seats.disconnect(seat, now);
            self.sequencer.release(seat);
        }
    }
}
