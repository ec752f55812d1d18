//! One game on its own thread: ticks by the clock, a frame after them, and the menu's deeds.

mod controls;
mod files;
mod frame;
mod jumps;
mod pace;
mod together;

use std::time::{Duration, Instant};

use vitrine_host::{Playthrough, StartError, State, Studio};
use vitrine_player_core::hud::Hud;
use vitrine_player_core::menu::Choice;

use crate::card::Card;
use crate::link::{Abandoned, Link, lock};
use crate::saves::SaveFolder;
use crate::shared::Shared;
use crate::watch::Watcher;
use crate::{Cartridge, Clock, Perf, PlayError, Progress, TickSource, offer};
use files::Files;
use pace::Pace;
use together::Together;

/// A game with few ticks still takes up a new build this soon.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);

/// Why the loop ends.
enum Stop {
    Leave,
    Abandoned,
    Error(PlayError),
}

impl From<Abandoned> for Stop {
    fn from(_: Abandoned) -> Self {
        Self::Abandoned
    }
}

impl<E: Into<PlayError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

struct Session<'a> {
    shared: &'a Shared,
    link: &'a Link,
    play: Playthrough,
    source: Box<dyn TickSource>,
    together: Option<Together>,
    /// The player whom the first person here plays. One who watches a match has none.
    seat: Option<usize>,
    watchers: Vec<Watcher>,
    /// A watched game has failed, and waits for a build, a restart or a state.
    halted: bool,
    files: Files,
    saved_state: Option<State>,
    wants_screenshot: bool,
    clock: Clock,
    clock_began: Instant,
    pace: Option<Pace>,
    perf: Perf,
    period_began: Instant,
    studio: Studio,
    card: Card,
    hud: Hud,
}

/// Plays until the game is left or fails.
pub fn play(cartridge: Cartridge, shared: &Shared, link: &Link) -> Result<(), PlayError> {
    let (game, mut start) = (cartridge.game, cartridge.start);
    let (manifest, chosen) = (&game.project().manifest, shared.settings.saves.as_deref());
    let mut saves = if cartridge.is_own {
        SaveFolder::locate_own(&game, &cartridge.place, chosen)
    } else {
        SaveFolder::locate(&game, &cartridge.place, chosen)
    };
    let files = Files::beside(&saves);
    if cartridge.keeps_saves {
        if !offer::make(&mut saves, cartridge.netplay.is_some(), shared, link)? {
            return Ok(());
        }
        start.saves = saves.load();
        *lock(&shared.saves) = Some(saves);
    }
    // Only a recording and a match have a use for the trace's hash.
    let begin = match shared.recorder.is_some() || cartridge.netplay.is_some() {
        true => Playthrough::start,
        false => Playthrough::start_unhashed,
    };
    let play = match link.in_game(|| begin(&game, start.clone())) {
        Err(Abandoned) => return Ok(()),
        Ok(Ok(play)) => play,
        Ok(Err(error)) => {
            if let StartError::Failed { .. } = error {
                files.keep_crash(&game.recording_of(&start), shared);
            }
            return Err(error.into());
        }
    };
    let join = |netplay| Together::join(&play, netplay);
    let Ok(together) = link.in_game(|| cartridge.netplay.map(join).transpose()) else {
        return Ok(());
    };
    let (together, mut watchers) = (together?, cartridge.watchers);
    watchers.retain(|_| together.is_none());
    let mut session = Session {
        shared,
        link,
        play,
        source: cartridge.ticks,
        together,
        seat: Some(0),
        watchers,
        halted: false,
        files,
        saved_state: None,
        wants_screenshot: false,
        clock: Clock::new(manifest.tick_rate),
        clock_began: Instant::now(),
        pace: None,
        perf: Perf::default(),
        period_began: Instant::now(),
        studio: Studio::new(0),
        card: Card::new(),
        hud: Hud::default(),
    };
    let stop = session.run();
    session.keep_bindings();
    session.close(stop)
}

impl Session<'_> {
    fn run(&mut self) -> Stop {
        // A key that is already down counts by the person's own bindings.
        self.load_bindings();
        self.take_up_game();
        self.record_anew();
        self.store_saves();
        lock(&self.shared.speaker).play(self.play.run().sounds());
        self.publish();
        let mut outcome = self.draw(false);
        // The first frame is slow to make, and nobody has seen the game before it.
        self.restart_clocks();
        loop {
            match outcome {
                Ok(()) => {}
                Err(Stop::Error(PlayError::Failed(error))) if !self.watchers.is_empty() => {
                    self.shared.notes.say(format_args!("error: {error}"));
                    self.files.keep_crash(&self.play.recording(), self.shared);
                    (self.halted, self.hud.error) = (true, Some(error.to_string()));
                    self.pass_on_wishes();
                    self.link.state().needs_frame = true;
                }
                Err(Stop::Leave) if self.shared.owes_shot() => {
                    return self.draw(true).err().unwrap_or(Stop::Leave);
                }
                Err(stop) => return stop,
            }
            outcome = self.turn();
        }
    }

    /// Waits for something to do, and does it.
    fn turn(&mut self) -> Result<(), Stop> {
        let next = self
            .pace
            .as_ref()
            .map_or(&self.clock, |pace| &pace.frames)
            .next();
        let until_due = next.saturating_sub(self.clock_began.elapsed());
        let mut state = self.link.wait(until_due.min(LONGEST_SLEEP));
        let frame_limit = self.shared.settings.frame_limit;
        if state.leave || frame_limit.is_some_and(|limit| state.frames >= limit) {
            return Err(Stop::Leave);
        }
        let choices = std::mem::take(&mut state.choices);
        let manifest = &self.play.run().game().project().manifest;
        self.pace = Pace::fitted(self.pace.take(), manifest, state.screen_rate);
        drop(state);

        self.keep_bindings();
        for choice in choices {
            self.carry_out(choice)?;
        }
        if let Some(built) = self.watchers.iter().find_map(Watcher::poll) {
            self.reload(built)?;
        }
        let now = self.clock_began.elapsed();
        let due = self.clock.due(now);
        for _ in 0..due {
            if !self.halted && !self.link.state().leave {
                self.tick()?;
            }
        }
        let frames_due = self.pace.as_mut().map_or(due, |pace| pace.frames.due(now));
        if frames_due > 0 || self.link.state().needs_frame {
            self.draw(false)?;
        }
        self.write_perf_line();
        Ok(())
    }

    fn tick(&mut self) -> Result<(), Stop> {
        if self.pace.is_some() {
            let predicted = self.together.as_mut().and_then(Together::predicted);
            self.studio
                .remember(predicted.as_deref().unwrap_or(self.play.run()));
        }
        if let Some(mut together) = self.together.take() {
            let outcome = self.tick_together(&mut together);
            self.together = Some(together);
            return outcome;
        }
        let input = self.link.state().controller.take(&self.play.run().input());
        let (began, fuel) = (Instant::now(), self.play.run().fuel_used());
        let advance = || self.source.advance(&mut self.play, &input);
        let progress = self.link.in_game(advance)?;
        let time = began.elapsed();
        self.publish();
        if progress? == Progress::Ended {
            return Err(Stop::Leave);
        }
        self.keep_tick();
        let run = self.play.run();
        self.link.state().ticks += 1;
        self.perf.tick(time, run.fuel_used().saturating_sub(fuel));
        lock(&self.shared.speaker).play(run.sounds());
        match run.has_quit() {
            true => Err(Stop::Leave),
            false => Ok(()),
        }
    }

    fn carry_out(&mut self, choice: Choice) -> Result<(), Stop> {
        match choice {
            Choice::Resume | Choice::Controls => {}
            Choice::Restart | Choice::LoadState if self.together.is_some() => {
                self.announce("a match cannot be restarted or go to a saved state".into());
            }
            Choice::Restart => self.restart()?,
            Choice::SaveState => self.save_state(),
            Choice::LoadState => self.load_state()?,
            Choice::Screenshot => self.wants_screenshot = true,
            Choice::FrameTimes => self.hud.shows_times ^= true,
            Choice::Own(_) => return Err(Stop::Leave),
        }
        Ok(())
    }

    /// Fits the player to the run's game, which is new.
    fn take_up_game(&mut self) {
        self.take_up_controls();
        let run = self.play.run_mut();
        self.link.state().resolution = Some(run.game().project().manifest.resolution);
        let mut speaker = lock(&self.shared.speaker);
        let bytes = speaker.load_within(run.game(), run.spare_bytes());
        run.count_kept_bytes(bytes);
        for refused in speaker.refused() {
            self.shared.notes.warn(refused);
        }
    }

    fn restart_clocks(&mut self) {
        let game = self.play.run().game();
        self.clock = Clock::new(game.project().manifest.tick_rate);
        self.pace = None;
        self.perf = Perf::new(self.clock.period());
        (self.clock_began, self.period_began) = (Instant::now(), Instant::now());
    }

    /// Passes on the game's title, log and wishes.
    fn publish(&mut self) {
        self.pass_on_wishes();
        let notes = &self.shared.notes;
        self.play
            .run()
            .title()
            .clone_into(&mut self.link.state().title);
        for line in self.play.run_mut().take_log() {
            notes.say(line);
        }
        if let Some(warning) = self.play.take_warning() {
            notes.warn(warning);
        }
    }

    /// Has the recording follow a jump.
    fn record_anew(&self) {
        if let Some(recorder) = &self.shared.recorder {
            recorder.copy(&self.play);
        }
    }

    /// Hands a whole tick to the recording and the saves.
    fn keep_tick(&mut self) {
        if let Some(recorder) = &self.shared.recorder {
            recorder.follow(&self.play);
        }
        self.store_saves();
    }

    fn store_saves(&mut self) {
        if let Some(saves) = &mut *lock(&self.shared.saves) {
            saves.store(self.play.run());
            if let Some(warning) = saves.take_warning() {
                self.shared.notes.warn(warning);
                self.hud.notify("There is trouble with the saves");
            }
        }
    }

    fn write_perf_line(&mut self) {
        let (period, wanted) = (
            self.period_began.elapsed(),
            self.shared.settings.perf_period,
        );
        if wanted.is_some_and(|wanted| period >= wanted) {
            self.period_began += period;
            let (renderer, run) = (lock(&self.shared.display).name(), self.play.run());
            let line = self.perf.take_line(&renderer, period, run.memory_bytes());
            self.shared.notes.say(line);
        }
    }

    fn close(&self, stop: Stop) -> Result<(), PlayError> {
        self.link.state().closing = true;
        match stop {
            Stop::Abandoned | Stop::Leave => Ok(()),
            Stop::Error(error) => {
                if let PlayError::Failed(_) = error {
                    self.files.keep_crash(&self.play.recording(), self.shared);
                }
                Err(error)
            }
        }
    }
}
