//! How a snapshot file and a state file begin: a magic word, a version, and a checksum of the rest.

use vitrine_format::Hash;
use vitrine_format::binary::{Malformed, Reader};

pub struct Header {
    pub magic: &'static [u8; 8],
    /// The format that this host writes, and the newest that it reads.
    pub version: u32,
}

impl Header {
    /// The file that holds `content`.
    pub fn wrap(&self, content: &[u8]) -> Vec<u8> {
        let version = self.version.to_le_bytes();
        let checksum = Hash::of(content).0;
        [&self.magic[..], &version, &checksum, content].concat()
    }

    /// The version and the content of a whole file. `foreign` and `newer` are the errors for a file of another
    /// kind and for one of a later version.
    pub fn open<'a, E: From<Malformed>>(
        &self,
        file: &'a [u8],
        foreign: E,
        newer: fn(u32) -> E,
    ) -> Result<(u32, Reader<'a>), E> {
        let mut from = Reader(file.strip_prefix(self.magic).ok_or(foreign)?);
        let version = from.u32()?;
        if version > self.version {
            return Err(newer(version));
        }
        Malformed::unless(version != 0, "its version is 0")?;
        let checksum = Hash(*from.array()?);
        Malformed::unless(
            checksum == Hash::of(from.0),
            "its checksum is wrong, so it is damaged or truncated",
        )?;
        Ok((version, from))
    }
}
