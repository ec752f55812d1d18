//! One room: its clock, its people, and its end.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::body::Bytes;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};
use vitrine_host::Hash;
use vitrine_net::room::Sequencer;
use vitrine_net::room::message::{End, Notice, Request, Roster};

use super::follower::{Follower, Followers, News};
use super::members::Members;
use super::order::{Order, Plan, Reply};
use super::seats::Seats;
use crate::helper::protocol::{Outcome, RoomTask};
use crate::refusal::{Kind, Result};
use crate::store::rooms::{Ending, MatchResult};

const COUNTDOWN: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(15 * 60);
const DESERTED_AFTER: Duration = Duration::from_secs(60);
/// A server that has stood still for longer does not race through the ticks that it missed.
const LONGEST_LAG: Duration = Duration::from_secs(1);
const CHORES_EVERY: Duration = Duration::from_millis(250);
/// Ticks that hold no surprise are sent together, this often.
const FLUSH_EVERY: Duration = Duration::from_millis(50);
const SNAPSHOT_EVERY: Duration = Duration::from_secs(1);
/// One who has missed more seconds than these gets a state, or comes too late for the end.
const MISSED_AS_TICKS: f64 = 1.0;
const MISSED_AT_THE_END: f64 = 14.0;
const MOST_WATCHERS: usize = 64;
const MOST_INPUT_BYTES: usize = 8 << 20;
/// A game that takes this many helpers with it is given up.
const MOST_LOSSES: u32 = 3;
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
    pub outbox: mpsc::Sender<Bytes>,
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
    /// `None` while a snapshot is being taken.
    next_snapshot: Option<Instant>,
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
            next_snapshot: Some(now),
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

    fn take(&mut self, event: Event) {
        let now = Instant::now();
        match event {
            Event::Order(order, reply) => drop(reply.send(self.obey(order, now))),
            Event::Enter(entrant) => {
                if let Err(why) = self.admit(&entrant) {
                    let _ = entrant
                        .outbox
                        .try_send(Notice::Refused(why.into()).to_bytes().into());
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
        if self.members.wait_for_state()
            && self.next_snapshot.take_if(|next| now >= *next).is_some()
        {
            self.send(RoomTask::Snapshot);
        }
    }

    /// Gives the outcome, if the news is the end.
    fn hear(&mut self, news: News) -> Option<Outcome> {
        let broken = |error| Outcome {
            error: Some(error),
            ..Outcome::default()
        };
        match news {
            News::Ended(outcome) => return Some(outcome),
            News::Broken(why) => return Some(broken(why)),
            News::State(tick, file) => {
                self.next_snapshot = Some(Instant::now() + SNAPSHOT_EVERY);
                self.members.give_state(tick, file);
                self.members.flush(&self.sequencer);
            }
            News::Lost(why) => {
                self.losses += u32::from(why.is_some());
                if let Some(why) = why.filter(|_| self.losses >= MOST_LOSSES) {
                    return Some(broken(format!("the server cannot run the game: {why}")));
                }
                self.follow_anew();
            }
        }
        None
    }

    fn follow_anew(&mut self) {
        let Plan {
            build,
            start,
            rules,
            ..
        } = &self.plan;
        self.follower = Some(self.followers.follow(*build, start, rules));
        self.next_snapshot = Some(Instant::now());
        let mut tick = 0;
        while let Some((last, inputs)) = self.sequencer.ticks_after(tick) {
            self.send(RoomTask::Ticks(inputs.into(), None));
            tick = last;
        }
        if let Stage::Closing(_) = self.stage {
            self.send(RoomTask::Finish);
        }
    }

    fn conclude(&mut self, outcome: Outcome) -> Option<(MatchResult, Option<String>)> {
        self.follower = None;
        let ending = match self.stage {
            _ if outcome.error.is_some() => Ending::Failed,
            Stage::Closing(ending) if !outcome.has_quit => ending,
            _ => Ending::Quit,
        };
        let is_void =
            self.sequencer.tick() == 0 && matches!(ending, Ending::Deserted | Ending::Closed);
        let void = || is_void.then(|| "the room was closed before its match began".into());
        self.stage = Stage::Over(End {
            tick: outcome.tick,
            hash: outcome.hash,
            error: outcome.error.clone().or_else(void),
        });
        let values = outcome
            .values
            .and_then(|json| serde_json::from_str(&json).ok());
        let result = MatchResult {
            ending,
            error: outcome.error,
            ticks: outcome.tick,
            trace_hash: outcome.hash,
            values: values.unwrap_or_default(),
            players: self.seats.contenders(),
        };
        (!is_void).then_some((result, outcome.recording))
    }
}
