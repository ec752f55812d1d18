//! Reads the lists of words in which bulk data crosses the boundary.

use crate::Failure;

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
}

#[cold]
fn ends_early() -> Failure {
    Failure::Misuse("the list of words ends within a record".into())
}
