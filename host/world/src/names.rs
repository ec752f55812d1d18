//! Shared, validated names.

use std::sync::Arc;

use vitrine_format::{is_label, is_made_name, is_name, quote};

use crate::WorldError;

pub(crate) type Name = Arc<str>;

/// The entry of a game's kinds, or of its invariants, that stands for any name.
pub const ANY_NAME: &str = "*";

/// What a game may give as an entity's name, kind, tag, model, material, clip and layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Naming {
    /// What a project's files may.
    #[default]
    Strict,
    /// Any text of up to [`LONGEST`](Self::LONGEST) bytes, and any layer.
    Open,
}

impl Naming {
    /// The most bytes in an open game's name.
    pub const LONGEST: usize = 256;

    /// A game is open if [`ANY_NAME`] is among its kinds.
    pub fn of_kinds(kinds: &[String]) -> Self {
        if kinds.iter().any(|kind| kind == ANY_NAME) {
            Self::Open
        } else {
            Self::Strict
        }
    }

    pub(crate) fn check(self, what: &'static str, text: &str) -> Result<(), WorldError> {
        match self {
            Self::Strict => check_name(what, text),
            Self::Open if text.len() <= Self::LONGEST => Ok(()),
            Self::Open => Err(WorldError::LongName {
                what,
                quoted: quote(text),
            }),
        }
    }

    /// As [`check`](Self::check) for an asset, which the game may have made. Empty text means none.
    pub(crate) fn check_asset<'a>(
        self,
        what: &'static str,
        text: Option<&'a str>,
    ) -> Result<Option<&'a str>, WorldError> {
        let text = text.filter(|text| !text.is_empty());
        match text {
            Some(name) if !is_made_name(name) => self.check(what, name).map(|()| text),
            _ => Ok(text),
        }
    }

    /// As [`check_asset`](Self::check_asset) for a clip, whose name may be any label.
    pub(crate) fn check_clip(self, text: Option<&str>) -> Result<Option<&str>, WorldError> {
        let text = text.filter(|text| !text.is_empty());
        match (text, self) {
            (Some(name), Self::Strict) if !is_made_name(name) => check_label("clip name", name)?,
            (Some(name), Self::Open) => self.check("clip name", name)?,
            _ => {}
        }
        Ok(text)
    }
}

pub(crate) fn check_label(what: &'static str, text: &str) -> Result<(), WorldError> {
    if is_label(text) {
        return Ok(());
    }
    let quoted = quote(text);
    Err(WorldError::BadLabel { what, quoted })
}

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
pub(crate) struct NameCache {
    pub naming: Naming,
    recent: Box<[[Option<Name>; 4]; 64]>,
}

impl NameCache {
    pub fn new(naming: Naming) -> Self {
        Self {
            naming,
            recent: Box::new([const { [const { None }; 4] }; 64]),
        }
    }

    pub fn share(&mut self, text: &str) -> Name {
        let hash = text.bytes().fold(0_usize, |hash, b| {
            hash.wrapping_mul(31).wrapping_add(b.into())
        });
        let set = &mut self.recent[hash % 64];
        if let Some(name) = set.iter().flatten().find(|name| ***name == *text) {
            return name.clone();
        }
        set.rotate_right(1);
        set[0].insert(text.into()).clone()
    }

    pub fn checked(&mut self, what: &'static str, text: &str) -> Result<Name, WorldError> {
        self.naming.check(what, text).map(|()| self.share(text))
    }

    /// Shares a name that passes [`Naming::check_clip`].
    pub fn clip(&mut self, text: Option<&str>) -> Result<Option<Name>, WorldError> {
        Ok(self.naming.check_clip(text)?.map(|name| self.share(name)))
    }

    /// Shares a name that passes [`Naming::check_asset`].
    pub fn optional(
        &mut self,
        what: &'static str,
        text: Option<&str>,
    ) -> Result<Option<Name>, WorldError> {
        let checked = self.naming.check_asset(what, text)?;
        Ok(checked.map(|name| self.share(name)))
    }
}
