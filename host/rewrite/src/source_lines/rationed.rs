//! A DWARF reader that counts its work. Debug info can refer to the same bytes any number of
//! times, so its size alone bounds neither time nor memory.

use std::borrow::Cow;
use std::cell::Cell;

use addr2line::gimli::{EndianSlice, Error, LittleEndian, Reader, ReaderOffsetId, Result};

/// The bytes that may be read for one trap.
pub fn ration() -> Cell<usize> {
    Cell::new(16 << 20)
}

#[derive(Clone, Debug)]
pub struct Rationed<'a> {
    bytes: EndianSlice<'a, LittleEndian>,
    ration: &'a Cell<usize>,
}

impl<'a> Rationed<'a> {
    pub fn new(bytes: &'a [u8], ration: &'a Cell<usize>) -> Self {
        let bytes = EndianSlice::new(bytes, LittleEndian);
        Self { bytes, ration }
    }

    fn spend(&self, bytes: usize) -> Result<()> {
        let left = self.ration.get().checked_sub(bytes.max(1));
        self.ration.set(left.unwrap_or(0));
        left.map(drop).ok_or(Error::TooManyIterations)
    }
}

impl Reader for Rationed<'_> {
    type Endian = LittleEndian;
    type Offset = usize;

    fn endian(&self) -> LittleEndian {
        LittleEndian
    }

    fn len(&self) -> usize {
        self.bytes.len()
    }

    fn empty(&mut self) {
        self.bytes.empty();
    }

    fn truncate(&mut self, length: usize) -> Result<()> {
        self.bytes.truncate(length)
    }

    fn offset_from(&self, base: &Self) -> usize {
        Reader::offset_from(&self.bytes, &base.bytes)
    }

    fn offset_id(&self) -> ReaderOffsetId {
        self.bytes.offset_id()
    }

    fn lookup_offset_id(&self, id: ReaderOffsetId) -> Option<usize> {
        self.bytes.lookup_offset_id(id)
    }

    fn find(&self, byte: u8) -> Result<usize> {
        self.spend(1)?;
        let found = Reader::find(&self.bytes, byte);
        self.spend(found.unwrap_or(self.len()))?;
        found
    }

    fn skip(&mut self, length: usize) -> Result<()> {
        self.spend(1)?;
        self.bytes.skip(length)
    }

    fn split(&mut self, length: usize) -> Result<Self> {
        self.spend(1)?;
        Ok(Self::new(self.bytes.split(length)?.slice(), self.ration))
    }

    fn to_slice(&self) -> Result<Cow<'_, [u8]>> {
        self.spend(self.len())?;
        Reader::to_slice(&self.bytes)
    }

    fn to_string(&self) -> Result<Cow<'_, str>> {
        self.spend(self.len())?;
        Reader::to_string(&self.bytes)
    }

    fn to_string_lossy(&self) -> Result<Cow<'_, str>> {
        self.spend(self.len())?;
        Reader::to_string_lossy(&self.bytes)
    }

    fn read_slice(&mut self, into: &mut [u8]) -> Result<()> {
        self.spend(into.len())?;
        self.bytes.read_slice(into)
    }
}
