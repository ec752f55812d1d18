//! Compiled components on disk. A miss, a damaged entry or a failed write only costs a compile.
#![allow(unsafe_code, reason = "loads machine code from a file")]

use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};
use vitrine_rewrite::{Facts, Origins, SOURCE_HASH, SandboxLimits};
use wasmtime::Engine;
use wasmtime::component::Component;

/// Rises when the layout of an entry changes.
const LAYOUT_VERSION: u32 = 1;
const SUFFIX: &str = "compiled";
/// Beyond this, the oldest entries go.
const FOLDER_BYTES: u64 = 2 << 30;
const CHECKSUM_BYTES: u64 = 8;
const TRAILER_BYTES: u64 = 32 + 2 * 8 + CHECKSUM_BYTES;

/// The place of one component, compiled by one engine under one set of limits.
///
/// The file starts with the code, so that it can be mapped. The origins and the facts, as JSON,
/// follow. It ends with the key and three `u64`: where the code and the origins end, and the CRC-32
/// of all before it.
pub struct CacheEntry {
    path: PathBuf,
    key: [u8; 32],
}

impl CacheEntry {
    pub fn locate(dir: &Path, code: &[u8], engine: &Engine, limits: &SandboxLimits) -> Self {
        let mut hasher = KeyHasher(Sha256::new());
        (SOURCE_HASH, LAYOUT_VERSION).hash(&mut hasher);
        engine.precompile_compatibility_hash().hash(&mut hasher);
        // These two are counted at run time and bear on neither admission nor the code.
        SandboxLimits {
            fuel: 0,
            depth: 0,
            ..*limits
        }
        .hash(&mut hasher);
        code.hash(&mut hasher);
        let key: [u8; 32] = hasher.0.finalize().into();
        let name = vitrine_format::Hash(key).to_string();
        Self {
            path: dir.join(name).with_extension(SUFFIX),
            key,
        }
    }

    pub fn read(&self, engine: &Engine) -> Option<(Component, Facts, Origins)> {
        let mut file = File::open(&self.path).ok()?;
        let size = file.metadata().ok()?.len();
        let body_end = size
            .checked_sub(TRAILER_BYTES)
            .filter(|_| size <= FOLDER_BYTES)?;
        let trailer = read_range(&mut file, body_end..size)?;
        let (key, numbers) = trailer.split_first_chunk::<32>()?;
        let &[code_end, origins_end, checksum] = numbers.as_chunks().0 else {
            return None;
        };
        let [code_end, origins_end] = [code_end, origins_end].map(u64::from_le_bytes);
        if *key != self.key || checksum != checksum_of(&mut file, size - CHECKSUM_BYTES)? {
            return None;
        }
        let origins = Origins::from_bytes(read_range(&mut file, code_end..origins_end)?);
        let facts = serde_json::from_slice(&read_range(&mut file, origins_end..body_end)?).ok()?;
        // SAFETY: the checksum shows that `write` stored these bytes under this key. Only the
        // host's owner can write to the folder, and `write` never changes a file in place.
        let component = unsafe {
            // A folder may forbid running what is mapped from it.
            Component::deserialize_file(engine, &self.path)
                .ok()
                .or_else(|| {
                    Component::deserialize(engine, read_range(&mut file, 0..code_end)?).ok()
                })
        }?;
        Some((component, facts, origins))
    }

    pub fn write(&self, component: &Component, facts: &Facts, origins: &Origins) {
        let (Ok(facts), Ok(mut file)) = (serde_json::to_vec(facts), component.serialize()) else {
            return;
        };
        let ends = [file.len(), file.len() + origins.as_bytes().len()];
        let [code_end, origins_end] = ends.map(|end| (end as u64).to_le_bytes());
        for part in [
            origins.as_bytes(),
            &facts,
            &self.key,
            &code_end,
            &origins_end,
        ] {
            file.extend_from_slice(part);
        }
        file.extend(u64::from(crc32fast::hash(&file)).to_le_bytes());
        if vitrine_format::write_atomic(&self.path, &file).is_ok() {
            self.trim_folder();
        }
    }

    fn trim_folder(&self) {
        let Some(Ok(listing)) = self.path.parent().map(std::fs::read_dir) else {
            return;
        };
        let mut entries: Vec<(SystemTime, u64, PathBuf)> = listing
            .filter_map(|entry| {
                let entry = entry.ok()?;
                let (path, meta) = (entry.path(), entry.metadata().ok()?);
                (path.extension()? == SUFFIX).then_some((meta.modified().ok()?, meta.len(), path))
            })
            .collect();
        entries.sort();
        let mut kept = 0;
        for (_, bytes, path) in entries.iter().rev() {
            kept += bytes;
            if kept > FOLDER_BYTES {
                // Another process may have removed it first.
                let _ = std::fs::remove_file(path);
            }
        }
    }
}

fn read_range(file: &mut File, range: Range<u64>) -> Option<Vec<u8>> {
    let mut bytes = vec![0; range.end.checked_sub(range.start)? as usize];
    file.seek(SeekFrom::Start(range.start)).ok()?;
    file.read_exact(&mut bytes).ok()?;
    Some(bytes)
}

/// Reads in pieces, since fresh memory for the whole file would cost more than the reading.
fn checksum_of(file: &mut File, mut left: u64) -> Option<[u8; CHECKSUM_BYTES as usize]> {
    let (mut hasher, mut buffer) = (crc32fast::Hasher::new(), [0; 16 << 10]);
    file.rewind().ok()?;
    while left > 0 {
        let len = left.min(buffer.len() as u64);
        file.read_exact(&mut buffer[..len as usize]).ok()?;
        hasher.update(&buffer[..len as usize]);
        left -= len;
    }
    Some(u64::from(hasher.finalize()).to_le_bytes())
}

struct KeyHasher(Sha256);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        let digest: [u8; 32] = self.0.clone().finalize().into();
        u64::from_le_bytes(std::array::from_fn(|index| digest[index]))
    }
}
