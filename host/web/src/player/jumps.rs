//! Keeping a player's moment, and taking it to another one or to another build.

use std::collections::BTreeMap;

use vitrine_runtime::{Playthrough, Snapshot, Start, State};
use wasm_bindgen::prelude::*;

use super::course::Course;
use super::{Cartridge, Player, saves_file};
use crate::error::{Error, Result};

#[wasm_bindgen]
impl Player {
    /// Begins again, with the saves as they now stand.
    pub fn restart(&mut self) -> Result {
        if let Course::Viewed(viewer) = &mut self.course {
            viewer.seek(0);
            self.go_on();
            return Ok(());
        }
        let saves = self.course.run().saves();
        self.begin_with(saves)
    }

    /// A snapshot file of this moment.
    pub fn snapshot(&mut self) -> Result<Vec<u8>> {
        Ok(self.course.run().snapshot()?.to_bytes())
    }

    /// Plays on from a snapshot file.
    pub fn restore(&mut self, file: &[u8]) -> Result {
        self.course.check_is_own()?;
        let game = self.course.run().game().clone();
        self.course = Course::Resumed(game.resume(&Snapshot::from_bytes(file, &game)?)?);
        self.arrive();
        Ok(())
    }

    /// A state file of this moment, which holds the recording too.
    #[wasm_bindgen(js_name = saveState)]
    pub fn save_state(&mut self) -> Result<Vec<u8>> {
        Ok(self.course.recorded()?.save_state()?.to_bytes())
    }

    /// Returns to a state file.
    #[wasm_bindgen(js_name = loadState)]
    pub fn load_state(&mut self, file: &[u8]) -> Result {
        let game = self.course.run().game().clone();
        let state = State::from_bytes(file, &game).map_err(Error::new)?;
        if let Course::Resumed(_) = self.course {
            let mut play = Playthrough::start(&game, game.default_start())?;
            play.load_state(&state)?;
            self.course = Course::Live(play);
        } else {
            self.course.recorded()?.load_state(&state)?;
        }
        self.arrive();
        Ok(())
    }

    /// The scenario that replays the run.
    pub fn recording(&mut self) -> Result<String> {
        let scenario = match &mut self.course {
            Course::Viewed(viewer) => viewer.scenario.clone(),
            Course::Shared(room) => room.play.recording(),
            played => played.recorded()?.recording(),
        };
        scenario.to_json().map_err(Error::new)
    }

    /// Goes on from the same tick in a new build. If it cannot, the old game runs on.
    pub fn reload(&mut self, new: &Cartridge) -> Result {
        let play = self.course.recorded()?.reload(&new.0, &|| false);
        self.course = Course::Live(play.map_err(Error::new)?);
        self.arrive();
        Ok(())
    }

    /// A file with all the run's saves.
    #[wasm_bindgen(js_name = exportSaves)]
    pub fn export_saves(&mut self) -> String {
        let saves = self.course.run().saves();
        saves_file::write(&self.course.manifest().name, saves)
    }

    /// Begins again with the saves of such a file, and with the others as they stand.
    #[wasm_bindgen(js_name = importSaves)]
    pub fn import_saves(&mut self, file: &[u8]) -> Result {
        let imported = saves_file::read(&self.course.manifest().name, file)?;
        let mut saves = self.course.run().saves();
        saves.extend(imported.clone());
        self.begin_with(saves)?;
        for (name, json) in imported {
            // What tick 0 has just written is newer.
            self.news.saves.entry(name).or_insert(Some(json));
        }
        Ok(())
    }
}

impl Player {
    fn begin_with(&mut self, saves: BTreeMap<String, String>) -> Result {
        self.course.check_is_own()?;
        let game = self.course.run().game().clone();
        let start = self.given_start.clone().unwrap_or_else(|| Start {
            saves,
            ..game.default_start()
        });
        self.course = Course::Live(Playthrough::start(&game, start)?);
        self.speaker.begin(self.course.run());
        self.keep_saves();
        self.go_on();
        Ok(())
    }

    fn arrive(&mut self) {
        if self.course.has_quit() {
            return self.halt_for_quit();
        }
        self.speaker.take_up(self.course.run());
        self.go_on();
    }
}
