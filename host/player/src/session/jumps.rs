//! Taking a session to another moment, or to another build.

use vitrine_host::format::{read_file, write_atomic};
use vitrine_host::{Game, ReloadError, State};

use super::{Session, Stop};
use crate::link::lock;

const LARGEST_STATE: u64 = 2 << 30;

impl Session<'_> {
    pub(super) fn restart(&mut self) -> Result<(), Stop> {
        match self.link.in_game(|| self.play.restart())? {
            Ok(()) => {
                let mut speaker = lock(&self.shared.speaker);
                speaker.stop_all();
                speaker.play(self.play.run().sounds());
                drop(speaker);
                self.store_saves();
                self.arrive("restarted".into());
            }
            Err(error) => self.refuse("the game does not restart", error),
        }
        Ok(())
    }

    /// The state is kept in memory too, so it can be loaded even if the disk refuses it.
    pub(super) fn save_state(&mut self) {
        let state = match self.play.save_state() {
            Ok(state) => state,
            Err(error) => return self.refuse("the state cannot be saved", error),
        };
        match write_atomic(self.files.state(), &state.to_bytes()) {
            Ok(()) => self.announce(format!("saved the state of tick {}", state.tick())),
            Err(error) => {
                self.shared.notes.warn_once("state", error);
                self.hud.notify("The state is kept only until you leave");
            }
        }
        self.saved_state = Some(state);
    }

    pub(super) fn load_state(&mut self) -> Result<(), Stop> {
        let path = self.files.state();
        if self.saved_state.is_none() && !path.exists() {
            self.announce("no state has been saved".into());
            return Ok(());
        }
        let load = || -> Result<u64, Box<dyn std::error::Error>> {
            let state = match &mut self.saved_state {
                Some(state) => state,
                none => {
                    let file = read_file(&path, LARGEST_STATE)?;
                    none.insert(State::from_bytes(&file, self.play.run().game())?)
                }
            };
            self.play.load_state(state)?;
            Ok(state.tick())
        };
        match self.link.in_game(load)? {
            Ok(tick) => {
                let mut speaker = lock(&self.shared.speaker);
                speaker.follow_loops(self.play.run());
                drop(speaker);
                self.arrive(format!("loaded the state of tick {tick}"));
            }
            Err(error) => self.refuse("the state cannot be loaded", error),
        }
        Ok(())
    }

    /// Goes on from the same tick in a new build. If it cannot, the old game runs on.
    pub(super) fn reload(&mut self, built: Result<Game, String>) -> Result<(), Stop> {
        let is_leaving = || self.link.state().leave;
        let replayed = match built {
            Err(error) => Err(format!("the build failed: {error}")),
            Ok(game) => match self.link.in_game(|| self.play.reload(&game, &is_leaving))? {
                Err(ReloadError::Stopped) => return Err(Stop::Leave),
                replayed => replayed.map_err(|error| format!("the new build failed: {error}")),
            },
        };
        match replayed {
            Ok(play) => {
                self.play = play;
                self.take_up_game();
                lock(&self.shared.speaker).follow_loops(self.play.run());
                self.hud.error = None;
                self.arrive(format!("reloaded at tick {}", self.play.run().tick()));
            }
            Err(error) => {
                self.shared.notes.say(format_args!("error: {error}"));
                self.hud.error = Some(error);
            }
        }
        self.link.state().needs_frame = true;
        Ok(())
    }

    fn arrive(&mut self, news: String) {
        if std::mem::take(&mut self.halted) {
            self.hud.error = None;
        }
        self.record_anew();
        self.restart_clocks();
        self.publish();
        self.announce(news);
    }

    pub(super) fn announce(&mut self, mut news: String) {
        self.shared.notes.say(&news);
        news[..1].make_ascii_uppercase();
        self.hud.notify(news);
    }

    fn refuse(&mut self, what: &str, why: impl std::fmt::Display) {
        self.announce(format!("{what}: {why}"));
    }
}
