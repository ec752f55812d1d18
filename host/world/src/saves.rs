//! A game's saves, held in memory.

use std::{collections::BTreeMap, sync::Arc};

use vitrine_format::quote;

use crate::{
    WorldError,
    json::{Canonicaliser, Root},
    limits::Gauge,
    limits::within,
    names::{Name, check_name},
};

/// Canonical JSON texts by name. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Saves {
    texts: Arc<BTreeMap<Name, Arc<str>>>,
    bytes: usize,
}

impl Saves {
    /// The save called `name`, if there is one.
    ///
    /// # Errors
    /// If `name` is not a name.
    pub fn read(&self, name: &str) -> Result<Option<&str>, WorldError> {
        check_name("save name", name).map(|()| self.get(name))
    }

    /// The names of all saves, sorted.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.texts.keys().map(|name| &**name)
    }

    /// The bytes of all their texts.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.texts.get(name).map(|text| &**text)
    }

    /// The text to [`insert`](Self::insert) for `json`, if it is valid and there is room for it.
    pub(crate) fn prepare(
        &self,
        name: &str,
        json: &str,
        canonicaliser: &mut Canonicaliser,
        limits: &Gauge,
    ) -> Result<Arc<str>, WorldError> {
        let old = self.read(name)?;
        within!(limits, save_bytes, json.len())?;
        let mut text = String::with_capacity(json.len());
        let what = || format!("the save {}", quote(name));
        canonicaliser.append(&mut text, json, Root::ArrayOrObject, limits, what)?;
        within!(limits, save_bytes, text.len())?;
        within!(limits, saves, self.texts.len() + usize::from(old.is_none()))?;
        within!(
            limits,
            total_save_bytes,
            self.bytes - old.map_or(0, str::len) + text.len()
        )?;
        Ok(text.into())
    }

    pub(crate) fn insert(&mut self, name: Name, text: Arc<str>) {
        self.remove(&name);
        self.bytes += text.len();
        Arc::make_mut(&mut self.texts).insert(name, text);
    }

    pub(crate) fn remove(&mut self, name: &str) {
        self.bytes -= Arc::make_mut(&mut self.texts)
            .remove(name)
            .map_or(0, |text| text.len());
    }
}
