//! The files that the player keeps for a game, apart from its saves.

use std::path::PathBuf;

use vitrine_host::Scenario;

use crate::notes::shown;
use crate::saves::SaveFolder;
use crate::shared::Shared;

const CRASH: &str = "crash.scenario.json";

/// A folder beside the saves' own, where no save's name can reach.
pub struct Files(PathBuf);

impl Files {
    pub fn beside(saves: &SaveFolder) -> Self {
        Self(saves.player_path())
    }

    pub fn state(&self) -> PathBuf {
        self.0.join("state.bin")
    }

    pub fn bindings(&self) -> PathBuf {
        self.0.join("bindings.json")
    }

    pub fn next_screenshot(&self) -> PathBuf {
        let numbered = |number: u32| self.0.join(format!("screenshot-{number:04}.png"));
        let free = (1..9999).map(numbered).find(|path| !path.exists());
        free.unwrap_or_else(|| numbered(9999))
    }

    /// Writes the recording of a failure to the first place that takes it, and says which.
    pub fn keep_crash(&self, recording: &Scenario, shared: &Shared) {
        let asked = (shared.settings.record.clone()).zip(shared.recorder.as_ref());
        let asked = asked.map(|(path, recorder)| (recorder.write_crash(recording), path));
        let usual = [self.0.join(CRASH), CRASH.into()].into_iter();
        for (written, path) in asked
            .into_iter()
            .chain(usual.map(|path| (recording.write(&path), path)))
        {
            match written {
                Ok(()) => {
                    return shared.notes.say(format_args!(
                        "the game has failed; the recording that reproduces it is {}",
                        shown(&path)
                    ));
                }
                Err(error) => shared.notes.warn(error),
            }
        }
    }
}
