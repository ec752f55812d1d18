//! Shared, validated names.

use std::sync::Arc;

use vitrine_format::{is_made_name, is_name, quote};

use crate::WorldError;

pub(crate) type Name = Arc<str>;

pub(crate) fn check_name(what: &'static str, text: &str) -> Result<(), WorldError> {
    if is_name(text) {
        Ok(())
    } else {
        Err(WorldError::BadName {
            what,
            quoted: quote(text),
        })
    }
}

/// As [`check_name`] for an asset, which the game may have made. The empty string means none.
pub(crate) fn check_asset_name<'a>(
    what: &'static str,
    text: Option<&'a str>,
) -> Result<Option<&'a str>, WorldError> {
    let text = text.filter(|text| !text.is_empty());
    match text {
        Some(name) if !is_made_name(name) => check_name(what, name).map(|()| text),
        _ => Ok(text),
    }
}

/// Recently used names, so that entities share them and switching between a few allocates nothing.
/// Unlike a full interner it forgets, so it never grows.
pub(crate) struct NameCache(Box<[[Option<Name>; 4]; 64]>);

impl Default for NameCache {
    fn default() -> Self {
        Self(Box::new([const { [const { None }; 4] }; 64]))
    }
}

impl NameCache {
    pub fn share(&mut self, text: &str) -> Name {
        let hash = text.bytes().fold(0_usize, |hash, b| {
            hash.wrapping_mul(31).wrapping_add(b.into())
        });
        let set = &mut self.0[hash % 64];
        if let Some(name) = set.iter().flatten().find(|name| ***name == *text) {
            return name.clone();
        }
        set.rotate_right(1);
        set[0].insert(text.into()).clone()
    }

    pub fn checked(&mut self, what: &'static str, text: &str) -> Result<Name, WorldError> {
        check_name(what, text).map(|()| self.share(text))
    }

    /// Shares a name that passes [`check_asset_name`].
    pub fn optional(
        &mut self,
        what: &'static str,
        text: Option<&str>,
    ) -> Result<Option<Name>, WorldError> {
        Ok(check_asset_name(what, text)?.map(|name| self.share(name)))
    }
}
