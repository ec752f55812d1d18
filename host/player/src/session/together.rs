//! A session's ticks in a match.

use std::time::Instant;

use vitrine_host::format::InputScript;
use vitrine_host::{Input, Playthrough, Run};
use vitrine_net::rollback::{Match, Phase};

use super::{Session, Stop};
use crate::link::{Link, lock};
use crate::{Netplay, PlayError};

pub struct Together {
    game: Match,
    seat: usize,
    script: Option<InputScript>,
    began: Instant,
    phase: Option<Phase>,
    /// What the people here last did.
    gathered: Input,
}

impl Together {
    pub fn join(play: &Playthrough, netplay: Netplay) -> Result<Self, PlayError> {
        Ok(Self {
            game: Match::new(play, netplay.seating, netplay.wire)?,
            seat: netplay.seating.local,
            script: netplay.script,
            began: Instant::now(),
            phase: None,
            gathered: Input::default(),
        })
    }

    pub fn predicted(&mut self) -> Option<&mut Run> {
        self.game.predicted()
    }

    /// The input is taken only when the match asks, so that none is lost while it waits.
    fn advance(&mut self, link: &Link) -> Result<Phase, PlayError> {
        let local = |tick| match &mut self.script {
            Some(script) => script.input(tick).player(self.seat),
            None => {
                self.gathered = link.state().controller.take(&self.gathered);
                self.gathered.player(0)
            }
        };
        Ok(self.game.advance(self.began.elapsed(), local)?)
    }
}

impl Session<'_> {
    pub(super) fn tick_together(&mut self, together: &mut Together) -> Result<(), Stop> {
        let mut began = Instant::now();
        let phase = self.link.in_game(|| together.advance(self.link))??;
        loop {
            let fuel = self.play.run().fuel_used();
            if !self
                .link
                .in_game(|| together.game.confirm(&mut self.play))?
            {
                break;
            }
            self.publish();
            self.keep_tick();
            self.link.state().ticks += 1;
            let fuel = self.play.run().fuel_used().saturating_sub(fuel);
            self.perf.tick(began.elapsed(), fuel);
            began = Instant::now();
        }
        let mut speaker = lock(&self.shared.speaker);
        speaker.play(&together.game.take_sounds());
        if let Some(run) = together.predicted() {
            speaker.follow_loops(run);
        }
        drop(speaker);
        self.tell_of(phase, together)
    }

    fn tell_of(&mut self, phase: Phase, together: &mut Together) -> Result<(), Stop> {
        let is_change = together.phase.replace(phase) != Some(phase);
        let mut news = match phase {
            Phase::Joining => "waiting for the other players".into(),
            Phase::Interrupted(seat) => format!("waiting for player {seat}"),
            Phase::Playing if is_change => format!("playing as player {}", together.seat),
            Phase::Playing | Phase::Closing => return Ok(()),
            Phase::Finished => return self.end_match("the match is over", together),
            Phase::Left(seat) => {
                return self.end_match(&format!("player {seat} has left"), together);
            }
        };
        if is_change {
            self.shared.notes.say(&news);
        }
        news[..1].make_ascii_uppercase();
        self.hud.notify(news);
        Ok(())
    }

    fn end_match(&self, why: &str, Together { game, .. }: &Together) -> Result<(), Stop> {
        self.shared.notes.say(format_args!(
            "{why} at tick {}, after {} rollbacks and {} refused packets",
            self.play.run().tick(),
            game.rollbacks(),
            game.refused_packets()
        ));
        Err(Stop::Leave)
    }
}
