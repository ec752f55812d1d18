//! Fits a session's controller to its game, and keeps the bindings that a person changes.

use vitrine_host::format::{Rebound, Wishes, read_file, write_atomic};

use super::Session;
use crate::link::lock;

impl Session<'_> {
    pub(super) fn take_up_controls(&self) {
        let is_console = lock(&self.shared.display).is_console();
        let controls = self.play.run().game().controls();
        self.link.state().controller.take_up(controls, is_console);
    }

    pub(super) fn load_bindings(&self) {
        let path = self.files.bindings();
        let read = || -> Result<Rebound, Box<dyn std::error::Error>> {
            let file = read_file(&path, Rebound::MOST_BYTES)?;
            Ok(Rebound::parse(&path.to_string_lossy(), &file)?)
        };
        match path.exists().then(read) {
            None => {}
            Some(Ok(rebound)) => self.link.state().controller.rebind(rebound),
            Some(Err(error)) => {
                let text = format!("playing with the game's own bindings: {error}");
                self.shared.notes.warn(text);
            }
        }
    }

    pub(super) fn keep_bindings(&mut self) {
        let Some(rebound) = self.link.state().controller.take_rebound() else {
            return;
        };
        if let Err(error) = write_atomic(self.files.bindings(), rebound.to_json().as_bytes()) {
            self.shared.notes.warn_once("bindings", error);
            self.hud
                .notify("The controls are kept only until you leave");
        }
    }

    /// In a match, the first player here has the local seat.
    pub(super) fn pass_on_wishes(&self) {
        let mut wishes = self.play.run().wishes();
        if let Some(seat @ 1..) = self.seat {
            wishes.typing = wishes.typing >> seat & 1;
        }
        let is_played = self.source.is_live() && self.seat.is_some() && !self.halted;
        let wishes = if is_played { wishes } else { Wishes::default() };
        self.link.state().controller.follow(wishes);
    }
}
