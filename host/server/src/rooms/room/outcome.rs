//! What a room does with the news of its run, up to its result.

use tokio::time::Instant;
use vitrine_net::room::message::End;

use super::{Room, Stage};
use crate::helper::protocol::{Outcome, RoomTask};
use crate::rooms::follower::News;
use crate::rooms::order::Plan;
use crate::store::rooms::{Ending, MatchResult};

/// A game that takes this many helpers with it is given up.
const MOST_LOSSES: u32 = 3;

impl Room {
    /// Gives the outcome, if the news is the end.
    pub(super) fn hear(&mut self, news: News) -> Option<Outcome> {
        let broken = |error| Outcome {
            error: Some(error),
            ..Outcome::default()
        };
        match news {
            News::Ended(outcome) => return Some(outcome),
            News::Broken(why) => return Some(broken(why)),
            News::State(tick, file) => {
                let now = Instant::now();
                self.states.add(tick, file, now);
                self.hand_out_state(now);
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
        self.states.is_awaited = false;
        let mut tick = 0;
        while let Some((last, inputs)) = self.sequencer.ticks_after(tick) {
            self.send(RoomTask::Ticks(inputs.into(), None));
            tick = last;
        }
        if let Stage::Closing(_) = self.stage {
            self.send(RoomTask::Finish);
        }
    }

    pub(super) fn conclude(&mut self, outcome: Outcome) -> Option<(MatchResult, Option<String>)> {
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
