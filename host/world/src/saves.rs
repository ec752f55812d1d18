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

/// Which text of a save is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Canonical,
    /// The text as given, beside the canonical one.
    Exact,
}

/// The two texts are one allocation if they are equal.
#[derive(Clone, Debug)]
pub(crate) struct Save {
    pub exact: Arc<str>,
    canonical: Arc<str>,
}

impl Save {
    /// What it counts against the limits.
    fn bytes(&self) -> usize {
        self.exact.len().max(self.canonical.len())
    }

    fn held_bytes(&self) -> usize {
        if Arc::ptr_eq(&self.exact, &self.canonical) {
            self.exact.len()
        } else {
            self.exact.len() + self.canonical.len()
        }
    }
}

/// JSON texts by name. Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Saves {
    texts: Arc<BTreeMap<Name, Save>>,
    bytes: usize,
    held_bytes: usize,
}

impl Saves {
    /// The save called `name` in canonical form, if there is one.
    ///
    /// # Errors
    /// If `name` is not a name.
    pub fn read(&self, name: &str) -> Result<Option<&str>, WorldError> {
        check_name("save name", name)?;
        Ok(self.texts.get(name).map(|save| &*save.canonical))
    }

    /// As [`read`](Self::read), but the text as it was given, if that was kept.
    ///
    /// # Errors
    /// If `name` is not a name.
    pub fn read_exact(&self, name: &str) -> Result<Option<&str>, WorldError> {
        check_name("save name", name).map(|()| self.get(name))
    }

    /// The names of all saves, sorted.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.texts.keys().map(|name| &**name)
    }

    /// The bytes of all their texts.
    pub(crate) fn held_bytes(&self) -> usize {
        self.held_bytes
    }

    /// A save's exact text.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.texts.get(name).map(|save| &*save.exact)
    }

    /// What to [`insert`](Self::insert) for `json`, if it is valid and there is room for it.
    pub(crate) fn prepare(
        &self,
        name: &str,
        json: &str,
        form: Form,
        canonicaliser: &mut Canonicaliser,
        limits: &Gauge,
    ) -> Result<Save, WorldError> {
        check_name("save name", name)?;
        within!(limits, save_bytes, json.len())?;
        let mut text = String::with_capacity(json.len());
        let what = || format!("the save {}", quote(name));
        canonicaliser.append(&mut text, json, Root::ArrayOrObject, limits, what)?;
        within!(limits, save_bytes, text.len())?;
        let canonical: Arc<str> = text.into();
        let exact = if form == Form::Exact && *json != *canonical {
            json.into()
        } else {
            canonical.clone()
        };
        let save = Save { exact, canonical };
        let old = self.texts.get(name);
        within!(limits, saves, self.texts.len() + usize::from(old.is_none()))?;
        let others = self.bytes - old.map_or(0, Save::bytes);
        within!(limits, total_save_bytes, others + save.bytes())?;
        Ok(save)
    }

    pub(crate) fn insert(&mut self, name: Name, save: Save) {
        self.remove(&name);
        self.bytes += save.bytes();
        self.held_bytes += save.held_bytes();
        Arc::make_mut(&mut self.texts).insert(name, save);
    }

    pub(crate) fn remove(&mut self, name: &str) {
        if let Some(save) = Arc::make_mut(&mut self.texts).remove(name) {
            self.bytes -= save.bytes();
            self.held_bytes -= save.held_bytes();
        }
    }
}
