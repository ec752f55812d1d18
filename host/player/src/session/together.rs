//! A session's ticks in a match.

use std::time::Instant;

use vitrine_host::format::InputScript;
use vitrine_host::{Playthrough, Run};
use vitrine_net::rollback::{LocalSeat, Multiplayer, Phase};

use super::{Session, Stop};
use crate::link::{Link, lock};
use crate::{Netplay, PlayError};

pub struct Together {
    game: Box<dyn Multiplayer>,
    script: Option<InputScript>,
    began: Instant,
    phase: Option<Phase>,
    local: LocalSeat,
}

impl Together {
    pub fn join(play: &Playthrough, netplay: Netplay) -> Result<Self, PlayError> {
        Ok(Self {
            game: (netplay.join)(play)?,
            script: netplay.script,
            began: Instant::now(),
            phase: None,
            local: LocalSeat::default(),
        })
    }

    pub fn predicted(&mut self) -> Option<&mut Run> {
        self.game.prediction().run()
    }

    /// The input is taken only when the match asks, so that none is lost while it waits.
    fn advance(&mut self, play: &mut Playthrough, link: &Link) -> Result<Phase, PlayError> {
        let seat = self.game.seat().unwrap_or(0);
        let mut local = |tick| match &mut self.script {
            Some(script) => self.local.next(script.input(tick), seat),
            None => {
                let gathered = link.state().controller.take(&self.local.last);
                self.local.next(gathered, 0)
            }
        };
        Ok(self.game.advance(play, self.began.elapsed(), &mut local)?)
    }
}

impl Session<'_> {
    pub(super) fn tick_together(&mut self, together: &mut Together) -> Result<(), Stop> {
        let mut began = Instant::now();
        let advance = || together.advance(&mut self.play, self.link);
        let phase = self.link.in_game(advance)??;
        self.seat = together.game.seat();
        if together.game.prediction().take_jump() {
            self.record_anew();
        }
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
        speaker.play(&together.game.prediction().take_sounds());
        if let Some(run) = together.predicted() {
            speaker.follow_loops(run);
        }
        drop(speaker);
        for notice in together.game.take_notices() {
            self.shared.notes.say(&notice);
            self.hud.notify(notice);
        }
        self.tell_of(phase, together)
    }

    fn tell_of(&mut self, phase: Phase, together: &mut Together) -> Result<(), Stop> {
        let is_change = together.phase.replace(phase) != Some(phase);
        let player = |seat| format!("player {}", together.game.player_number(seat));
        let mut news = match (phase, self.seat) {
            (Phase::Joining, _) => "waiting for the other players".into(),
            (Phase::Starting(seconds), _) => format!("starting in {seconds}"),
            (Phase::Interrupted(seat), _) => format!("waiting for {}", player(seat)),
            (Phase::Reconnecting, _) => "reconnecting to the server".into(),
            (Phase::Playing, Some(seat)) if is_change => format!("playing as {}", player(seat)),
            (Phase::Playing, None) if is_change => "watching the match".into(),
            (Phase::Playing | Phase::Closing, _) => return Ok(()),
            (Phase::Finished, _) => return self.end_match("the match is over", together),
            (Phase::Left(seat), _) => {
                return self.end_match(&format!("{} has left", player(seat)), together);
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
        let tick = self.play.run().tick();
        let summary = game.summary();
        (self.shared.notes).say(format_args!("{why} at tick {tick}, after {summary}"));
        Err(Stop::Leave)
    }
}
