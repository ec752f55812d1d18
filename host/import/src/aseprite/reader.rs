//! The format's little-endian values.

use std::borrow::Cow;

use super::fault::Fault;

/// The bytes that are still to be read.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..count).ok_or(Fault::CutShort)
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(Fault::CutShort)?;
        self.0 = rest;
        Ok(*taken)
    }

    pub fn byte(&mut self) -> Result<u8, Fault> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16, Fault> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i16, Fault> {
        self.bytes().map(i16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32, Fault> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub fn longs<const N: usize>(&mut self) -> Result<[i32; N], Fault> {
        let mut longs = [0; N];
        for long in &mut longs {
            *long = i32::from_le_bytes(self.bytes()?);
        }
        Ok(longs)
    }

    /// A width and a height.
    pub fn size(&mut self) -> Result<[u32; 2], Fault> {
        Ok([self.word()?.into(), self.word()?.into()])
    }

    pub fn string(&mut self) -> Result<Cow<'a, str>, Fault> {
        let length = self.word()?;
        self.take(length.into()).map(String::from_utf8_lossy)
    }

    /// A frame or a chunk, which starts with its whole length.
    pub fn block(&mut self) -> Result<Self, Fault> {
        let length = self.dword()? as usize;
        self.take(length.saturating_sub(4)).map(Self)
    }
}
