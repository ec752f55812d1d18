//! Compiled components on disk. A miss, a damaged entry or a failed write only costs a compile.
#![allow(unsafe_code, reason = "loads machine code from a file")]

use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};
use wasmtime::Engine;
use wasmtime::component::Component;

use crate::source_lines::Origins;
use crate::{Facts, SandboxLimits};

const SUFFIX: &str = "compiled";
/// Beyond this, the oldest entries go.
const FOLDER_BYTES: u64 = 2 << 30;

/// The place of one component, compiled by one engine under one set of limits.
///
/// The file is a SHA-256 of the key and the rest, the facts as a line of JSON, the origins after
/// their length, and the code.
pub struct CacheEntry {
    path: PathBuf,
    key: [u8; 32],
}

impl CacheEntry {
    pub fn locate(dir: &Path, code: &[u8], engine: &Engine, limits: &SandboxLimits) -> Self {
        let mut hasher = KeyHasher(Sha256::new());
        env!("SANDBOX_SOURCE_HASH").hash(&mut hasher);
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
        let name: String = key.iter().map(|byte| format!("{byte:02x}")).collect();
        Self {
            path: dir.join(name).with_extension(SUFFIX),
            key,
        }
    }

    pub fn read(&self, engine: &Engine) -> Option<(Component, Facts, Origins)> {
        let file = vitrine_format::read_file(&self.path, FOLDER_BYTES).ok()?;
        let (checksum, rest) = file.split_first_chunk::<32>()?;
        if *checksum != self.checksum(rest) {
            return None;
        }
        let (facts, rest) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')?);
        let facts = serde_json::from_slice(facts).ok()?;
        let (length, rest) = rest[1..].split_first_chunk()?;
        let (origins, code) = rest.split_at_checked(u64::from_le_bytes(*length) as usize)?;
        // SAFETY: the checksum shows that `write` stored these bytes under this key, and only
        // the host's owner can write to the folder.
        let component = unsafe { Component::deserialize(engine, code) }.ok()?;
        Some((component, facts, Origins::from_bytes(origins)))
    }

    pub fn write(&self, component: &Component, facts: &Facts, origins: &Origins) {
        let (Ok(facts), Ok(code)) = (serde_json::to_vec(facts), component.serialize()) else {
            return;
        };
        let origins = origins.as_bytes();
        let length = (origins.len() as u64).to_le_bytes();
        let mut file = [&[0; 32][..], &facts, b"\n", &length, origins, &code].concat();
        let checksum = self.checksum(&file[32..]);
        file[..32].copy_from_slice(&checksum);
        if vitrine_format::write_atomic(&self.path, &file).is_ok() {
            self.trim_folder();
        }
    }

    fn checksum(&self, rest: &[u8]) -> [u8; 32] {
        Sha256::new()
            .chain_update(self.key)
            .chain_update(rest)
            .finalize()
            .into()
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
