//! Reads the lists of words in which bulk data crosses the boundary.

use std::ops::RangeInclusive;

use crate::failure::Failure;

/// The words that are still to be read. As an iterator it gives the next record's first word.
pub struct Words<'a>(pub &'a [u32]);

impl Iterator for Words<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.0.split_off_first().copied()
    }
}

impl Words<'_> {
    #[inline]
    pub fn word(&mut self) -> Result<u32, Failure> {
        self.next().ok_or_else(ends_early)
    }

    #[inline]
    pub fn floats<const N: usize>(&mut self) -> Result<[f32; N], Failure> {
        let (taken, rest) = self.0.split_first_chunk().ok_or_else(ends_early)?;
        self.0 = rest;
        Ok(taken.map(f32::from_bits))
    }

    /// The next `count` words.
    pub fn list(&mut self, count: usize) -> Result<&[u32], Failure> {
        self.0.split_off(..count).ok_or_else(ends_early)
    }

    /// Floats that must lie in a range. `what` names them in the error.
    pub fn within<const N: usize>(
        &mut self,
        what: &str,
        range: RangeInclusive<f32>,
    ) -> Result<[f32; N], Failure> {
        within(what, self.floats()?, range)
    }

    pub fn finite<const N: usize>(&mut self, what: &str) -> Result<[f32; N], Failure> {
        self.within(what, FINITE)
    }

    /// A word of `N` options, from its lowest bit up.
    pub fn options<const N: usize>(&mut self) -> Result<[bool; N], Failure> {
        options(self.word()?)
    }

    /// The part of `strings` whose start and length come next.
    pub fn string<'s>(&mut self, strings: &'s str) -> Result<&'s str, Failure> {
        let start = self.word()? as usize;
        let end = start.saturating_add(self.word()? as usize);
        strings.get(start..end).ok_or_else(|| {
            Failure::Misuse("a string lies outside `strings`, or within a character".into())
        })
    }
}

pub const FINITE: RangeInclusive<f32> = f32::MIN..=f32::MAX;
/// Places and speeds that the host does arithmetic with.
pub const COORDINATE: RangeInclusive<f32> = -1e9..=1e9;
/// Colours and strengths of light. A GPU holds them as half floats.
pub const BRIGHTNESS: RangeInclusive<f32> = 0.0..=65504.0;
/// Lengths that are divided by, and squared.
pub const EXTENT: RangeInclusive<f32> = 0.001..=1e9;

pub fn within<const N: usize>(
    what: &str,
    values: [f32; N],
    range: RangeInclusive<f32>,
) -> Result<[f32; N], Failure> {
    let Some(value) = values.iter().find(|value| !range.contains(value)) else {
        return Ok(values);
    };
    let wanted = if range == FINITE {
        "a finite number".into()
    } else {
        format!("{} to {}", range.start(), range.end())
    };
    Err(Failure::Misuse(format!(
        "{value} is out of range for {what}; use {wanted}"
    )))
}

pub fn options<const N: usize>(word: u32) -> Result<[bool; N], Failure> {
    match word >> N {
        0 => Ok(std::array::from_fn(|bit| word >> bit & 1 != 0)),
        _ => Err(Failure::Misuse(format!(
            "the options {word} are unknown; use less than {}",
            1 << N
        ))),
    }
}

#[cold]
fn ends_early() -> Failure {
    Failure::Misuse("the list of words ends within a record".into())
}

pub fn bad_setting(tag: u32) -> Failure {
    Failure::Misuse(format!(
        "setting {tag} is unknown, or its value is out of range"
    ))
}
