//! The connections in a room, and what each has been sent.

use std::collections::BTreeMap;
use std::sync::Weak;

use axum::body::Bytes;
use tokio::sync::mpsc::Sender;
use vitrine_net::room::Sequencer;
use vitrine_net::room::message::{Notice, Roster};

/// What a connection is to send.
pub enum Outgoing {
    Message(Bytes),
    /// It goes in parts, for as long as the room keeps it.
    State(Weak<Vec<u8>>),
}

/// Dropping it closes the connection, once what is in its outbox has gone.
struct Member {
    outbox: Sender<Outgoing>,
    seat: Option<u8>,
    /// The last tick that it has; `None` while it waits for a state.
    sent: Option<u64>,
}

impl Member {
    /// One who has stopped reading misses it, and the room does not wait.
    fn send(&self, message: Bytes) -> bool {
        self.outbox.try_send(Outgoing::Message(message)).is_ok()
    }

    fn welcome(&mut self, tick: u64, roster: &Roster) {
        self.sent = Some(tick);
        self.send(Notice::Welcome(self.seat).to_bytes().into());
        self.send(Notice::Roster(roster.clone()).to_bytes().into());
    }
}

#[derive(Default)]
pub struct Members {
    all: BTreeMap<u64, Member>,
    /// As they were last told.
    roster: Roster,
}

impl Members {
    /// With a `tick`, it goes on from there. Otherwise it waits for a state.
    pub fn add(&mut self, id: u64, outbox: Sender<Outgoing>, seat: Option<u8>, tick: Option<u64>) {
        let mut member = Member {
            outbox,
            seat,
            sent: None,
        };
        if let Some(tick) = tick {
            member.welcome(tick, &self.roster);
        }
        self.all.insert(id, member);
    }

    pub fn contains(&self, id: u64) -> bool {
        self.all.contains_key(&id)
    }

    pub fn remove(&mut self, id: u64) {
        self.all.remove(&id);
    }

    pub fn tell(&self, id: u64, notice: &Notice) {
        if let Some(member) = self.all.get(&id) {
            member.send(notice.to_bytes().into());
        }
    }

    pub fn watchers(&self) -> usize {
        self.all
            .values()
            .filter(|member| member.seat.is_none())
            .count()
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn show_roster(&mut self, roster: Roster) {
        if roster != self.roster {
            let message = Bytes::from(Notice::Roster(roster.clone()).to_bytes());
            for member in self.all.values().filter(|member| member.sent.is_some()) {
                member.send(message.clone());
            }
            self.roster = roster;
        }
    }

    pub fn wait_for_state(&self) -> bool {
        self.all.values().any(|member| member.sent.is_none())
    }

    pub fn give_state(&mut self, tick: u64, file: &Weak<Vec<u8>>) {
        for member in self.all.values_mut().filter(|member| member.sent.is_none()) {
            let _ = member.outbox.try_send(Outgoing::State(file.clone()));
            member.welcome(tick, &self.roster);
        }
    }

    /// Sends each the ticks that it lacks. One whose outbox is full gets them later.
    pub fn flush(&mut self, sequencer: &Sequencer) {
        for member in self.all.values_mut() {
            while let Some(sent) = member.sent
                && let Some((last, inputs)) = sequencer.ticks_after(sent)
                && member.send(Notice::Ticks(sent, inputs.into()).to_bytes().into())
            {
                member.sent = Some(last);
            }
        }
    }

    /// Sends the last word to those who can use it, and closes every connection.
    pub fn dismiss(&mut self, end: &Notice, otherwise: &Notice) {
        for member in std::mem::take(&mut self.all).into_values() {
            let notice = if member.sent.is_some() {
                end
            } else {
                otherwise
            };
            member.send(notice.to_bytes().into());
        }
    }
}
