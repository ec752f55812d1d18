//! Where the instructions of a rewritten component came from.

/// Pairs of little-endian offsets, rising: from here on, the rewritten component stands for the
/// instruction there in the original, or for none if that is 0.
#[derive(Default)]
pub struct Origins(Vec<u8>);

impl Origins {
    /// Takes what [`as_bytes`](Self::as_bytes) gave.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    /// The pairs, for a cache to keep.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn push(&mut self, rewritten: usize, original: Option<usize>) {
        self.0.extend((rewritten as u32).to_le_bytes());
        self.0.extend((original.unwrap_or(0) as u32).to_le_bytes());
    }

    pub(crate) fn find(&self, rewritten: usize) -> Option<usize> {
        let pairs = self.0.as_chunks::<4>().0.as_chunks::<2>().0;
        let offset = |bytes| u32::from_le_bytes(bytes) as usize;
        let after = pairs.partition_point(|pair| offset(pair[0]) <= rewritten);
        Some(offset(pairs[after.checked_sub(1)?][1])).filter(|&original| original != 0)
    }
}
