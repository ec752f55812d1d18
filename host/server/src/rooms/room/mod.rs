//! One room, and its clock.

mod outcome;
mod requests;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};
use vitrine_host::Hash;
use vitrine_net::room::Sequencer;
use vitrine_net::room::message::{End, Notice, Request, Roster};

use super::follower::{Follower, Followers};
use super::members::{Members, Outgoing};
use super::order::{Order, Plan, Reply};
use super::seats::Seats;
use super::states::States;
use crate::helper::protocol::RoomTask;
use crate::refusal::Result;
use crate::store::rooms::{Ending, MatchResult};

const COUNTDOWN: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);
const DESERTED_AFTER: Duration = Duration::from_secs(60);
/// A server that has stood still for longer does not race through the ticks that it missed.
const LONGEST_LAG: Duration = Duration::from_secs(1);
const CHORES_EVERY: Duration = Duration::from_millis(250);
/// Ticks that hold no surprise are sent together, this often.
const FLUSH_EVERY: Duration = Duration::from_millis(50);
const MOST_INPUT_BYTES: usize = 8 << 20;
const OVER: &str = "the match is over; its link shows it";

pub enum Event {
    Order(Order, oneshot::Sender<Result<Reply>>),
    /// A connection has said hello.
    Enter(Entrant),
    Say(u64, Request),
    Exit(u64),
}

pub struct Entrant {
    pub id: u64,
    pub outbox: mpsc::Sender<Outgoing>,
    pub game: Hash,
    pub key: Option<String>,
    pub tick: u64,
}

enum Stage {
    Waiting,
    /// Tick 0 ends at this instant.
    Running(Instant),
    /// No more ticks are ordered, and the run is catching up.
    Closing(Ending),
    Over(End),
}

pub struct Room {
    plan: Plan,
    followers: Arc<Followers>,
    /// Until the match is over.
    follower: Option<Follower>,
    losses: u32,
    stage: Stage,
    sequencer: Sequencer,
    seats: Seats,
    members: Members,
    /// When it was opened or, in the match, when a player was last present.
    attended: Instant,
    next_chores: Instant,
    next_flush: Instant,
    states: States,
}

impl Room {
    pub fn new(plan: Plan, followers: Arc<Followers>) -> Self {
        let now = Instant::now();
        let mut room = Self {
            follower: Some(followers.follow(plan.build, &plan.start, &plan.rules)),
            followers,
            losses: 0,
            stage: Stage::Waiting,
            sequencer: Sequencer::default(),
            seats: Seats::new(plan.seats),
            members: Members::default(),
            attended: now,
            next_chores: now,
            next_flush: now,
            states: States::default(),
            plan,
        };
        room.do_chores(now);
        room
    }

    /// Plays the match, and gives its result and recording, unless nothing has happened.
    pub async fn play(
        &mut self,
        events: &mut mpsc::Receiver<Event>,
    ) -> Option<(MatchResult, Option<String>)> {
        let mut alarm = std::pin::pin!(sleep_until(Instant::now()));
        let outcome = loop {
            let news = &mut self.follower.as_mut()?.news;
            tokio::select! {
                Some(event) = events.recv() => self.take(event),
                Some(news) = news.recv() => {
                    if let Some(outcome) = self.hear(news) {
                        break outcome;
                    }
                }
                () = &mut alarm => {
                    let next = self.wake(Instant::now());
                    alarm.as_mut().reset(next);
                }
            }
        };
        self.conclude(outcome)
    }

    /// Tells everyone of the end, and then those who come back for it, until `leave` is done.
    pub async fn linger(
        &mut self,
        events: &mut mpsc::Receiver<Event>,
        leave: impl Future<Output = ()>,
    ) {
        let mut leave = std::pin::pin!(leave);
        while let Stage::Over(end) = &self.stage {
            self.members.flush(&self.sequencer);
            let too_late = Notice::Refused(end.error.clone().unwrap_or(OVER.into()));
            self.members.dismiss(&Notice::End(end.clone()), &too_late);
            tokio::select! {
                Some(event) = events.recv() => self.take(event),
                () = &mut leave => return,
            }
        }
    }

    fn has_begun(&self) -> bool {
        !matches!(self.stage, Stage::Waiting)
    }

    fn send(&self, task: RoomTask) {
        if let Some(follower) = &self.follower {
            follower.send(task);
        }
    }

    fn begin(&mut self, now: Instant) {
        if !self.has_begun() {
            self.stage = Stage::Running(now + COUNTDOWN);
            self.attended = now;
        }
    }

    fn close(&mut self, ending: Ending) {
        if matches!(self.stage, Stage::Waiting | Stage::Running(_)) {
            self.stage = Stage::Closing(ending);
            self.members.flush(&self.sequencer);
            self.send(RoomTask::Finish);
        }
    }

    /// How many ticks are due by `now`.
    fn clock(&self, now: Instant) -> Option<i64> {
        let Stage::Running(zero) = self.stage else {
            return None;
        };
        let seconds = (now - zero).as_secs_f64() - (zero - now).as_secs_f64();
        Some((seconds * f64::from(self.plan.tick_rate)).floor() as i64)
    }

    /// Does what is due, and says when to be woken.
    fn wake(&mut self, now: Instant) -> Instant {
        if now >= self.next_chores {
            self.do_chores(now);
        }
        let rate = f64::from(self.plan.tick_rate);
        while let Stage::Running(zero) = &mut self.stage {
            let due = *zero + Duration::from_secs_f64((self.sequencer.tick() + 1) as f64 / rate);
            if due > now {
                return due.min(self.next_chores);
            }
            let lag = now - due;
            if lag > LONGEST_LAG {
                *zero += lag;
            }
            self.order_tick(
                now,
                SystemTime::now() - lag + Duration::from_secs_f64(1.0 / rate),
            );
        }
        self.next_chores
    }

    fn order_tick(&mut self, now: Instant, played_by: SystemTime) {
        let before = self.sequencer.tick();
        let is_surprise = self.sequencer.order_tick();
        if let Some((_, inputs)) = self.sequencer.ticks_after(before) {
            self.send(RoomTask::Ticks(inputs.into(), Some(played_by)));
        }
        if is_surprise || now >= self.next_flush {
            self.next_flush = now + FLUSH_EVERY;
            self.members.flush(&self.sequencer);
        }
        if self.sequencer.tick() >= self.plan.last_tick || self.sequencer.bytes() > MOST_INPUT_BYTES
        {
            self.close(Ending::LastTick);
        }
    }

    fn roster(&self, now: Instant) -> Roster {
        Roster {
            seats: self.seats.occupants(now),
            watchers: self.members.watchers() as u32,
        }
    }

    fn do_chores(&mut self, now: Instant) {
        self.next_chores = now + CHORES_EVERY;
        let roster = self.roster(now);
        let presence = |roster: &Roster| -> Vec<bool> {
            let seats = roster.seats.iter();
            seats
                .map(|seat| seat.as_ref().is_some_and(|it| it.present))
                .collect()
        };
        let present = presence(&roster);
        for (seat, was_present) in presence(self.members.roster()).into_iter().enumerate() {
            if was_present && !present[seat] {
                self.sequencer.release(seat);
            }
        }
        self.members.show_roster(roster);
        match self.stage {
            Stage::Waiting if !present.contains(&false) => self.begin(now),
            Stage::Waiting if now > self.attended + LONGEST_WAIT => self.close(Ending::Deserted),
            Stage::Running(_) if present.contains(&true) => self.attended = now,
            Stage::Running(_)
                if self.seats.have_all_left() || now > self.attended + DESERTED_AFTER =>
            {
                self.close(Ending::Deserted);
            }
            _ => {}
        }
        self.hand_out_state(now);
    }

    fn hand_out_state(&mut self, now: Instant) {
        if let Some((tick, file)) = self.states.fresh(now) {
            self.members.give_state(tick, &file);
        } else if self.members.wait_for_state() && !self.states.is_awaited {
            self.states.is_awaited = true;
            self.send(RoomTask::Snapshot);
        }
    }
}
