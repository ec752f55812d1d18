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

    /// As [`checked`](Self::checked) for an asset, which the game may have made. The empty string
    /// also means none.
    pub fn optional(
        &mut self,
        what: &'static str,
        text: Option<&str>,
    ) -> Result<Option<Name>, WorldError> {
        text.filter(|text| !text.is_empty())
            .map(|text| {
                if is_made_name(text) {
                    Ok(self.share(text))
                } else {
                    self.checked(what, text)
                }
            })
            .transpose()
    }
}
