//! The file in which a player keeps the bindings that a person has changed.

use std::collections::BTreeMap;

use serde_json::json;

use super::binding::Binding;
use crate::{error::FileErrors, field::Field, source};

const TAG: &str = "bindings/1";

/// Bindings that replace a game's own. An action is known by its name, and the directions of an
/// axis by its name and then ` -` or ` +`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rebound(pub BTreeMap<String, Vec<Binding>>);

impl Rebound {
    /// The largest file.
    pub const MOST_BYTES: u64 = 1 << 16;

    /// Reads a file. `file` labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        let known: BTreeMap<_, _> = Binding::all().map(|(_, it)| (it.to_string(), it)).collect();
        let binding = |field: Field<'_>| {
            let found = known.get(field.string()?).copied();
            found.or_else(|| field.must_be("a device and a name, such as \"key space\""))
        };
        source::read(file, bytes, |root| {
            let root = root.tagged_root(TAG, &["controls"])?;
            let controls = root.require("controls")?.any_object()?.members();
            let lists = controls.map(|(name, list)| (name.to_owned(), list.set(binding)));
            Some(Self(lists.collect()))
        })
    }

    /// The file.
    pub fn to_json(&self) -> String {
        let names = |list: &[Binding]| list.iter().map(ToString::to_string).collect::<Vec<_>>();
        let controls: BTreeMap<_, _> = self.0.iter().map(|(of, it)| (of, names(it))).collect();
        format!("{:#}\n", json!({"vitrine": TAG, "controls": controls}))
    }
}
