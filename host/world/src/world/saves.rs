//! Writing and removing saves.

use super::World;
use crate::error::WorldError;
use crate::json::print::Scalar::{Count, Text};
use crate::saves::{Form, Save, Saves};

impl World {
    /// The saves.
    pub fn saves(&self) -> &Saves {
        &self.globals.saves
    }

    /// Adds a save that the run begins with, without an event. Its text is kept, but for the white
    /// space around it, which a recording would lose.
    pub fn preload_save(&mut self, name: &str, json: &str) -> Result<(), WorldError> {
        let json = json.trim_matches([' ', '\t', '\n', '\r']);
        let save = self.prepare_save(name, json, Form::Exact)?;
        self.globals.saves.insert(name.into(), save);
        Ok(())
    }

    /// Stores a JSON object or array, in canonical form, and emits `save_write`.
    pub fn write_save(&mut self, name: &str, json: &str) -> Result<(), WorldError> {
        self.store_save(name, json, Form::Canonical)
    }

    /// As [`write_save`](Self::write_save), but keeps the text as it is given.
    pub fn write_exact_save(&mut self, name: &str, json: &str) -> Result<(), WorldError> {
        self.store_save(name, json, Form::Exact)
    }

    fn prepare_save(&mut self, name: &str, json: &str, form: Form) -> Result<Save, WorldError> {
        let saves = &self.globals.saves;
        saves.prepare(name, json, form, &mut self.canonicaliser, &self.limits)
    }

    fn store_save(&mut self, name: &str, json: &str, form: Form) -> Result<(), WorldError> {
        let save = self.prepare_save(name, json, form)?;
        let event = [
            ("bytes", Count(save.exact.len() as u64)),
            ("event", Text("save_write")),
            ("name", Text(name)),
        ];
        self.events.builtin(&event, &self.limits)?;
        let name = self.names.share(name);
        self.changed_saves.insert(name.clone());
        self.globals.saves.insert(name, save);
        Ok(())
    }

    /// Removes a save and emits `save_remove`, if there is one. Returns whether there was.
    pub fn remove_save(&mut self, name: &str) -> Result<bool, WorldError> {
        if self.globals.saves.read(name)?.is_none() {
            return Ok(false);
        }
        self.events.builtin(
            &[("event", Text("save_remove")), ("name", Text(name))],
            &self.limits,
        )?;
        self.changed_saves.insert(self.names.share(name));
        self.globals.saves.remove(name);
        Ok(true)
    }

    /// The saves written or removed in this tick, by name, each with its exact text if it now exists.
    pub fn save_changes(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.changed_saves
            .iter()
            .map(|name| (&**name, self.globals.saves.get(name)))
    }
}
