//! The secret that signs a match's packets.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

pub const SIGNATURE_BYTES: usize = 16;
/// Whoever sees one packet can try guesses at their leisure.
const SHORTEST: usize = 16;

/// What the peers of a match share. The default is none, with which anyone can sign.
#[derive(Clone, Default)]
pub struct Secret(Vec<u8>);

/// A secret could be guessed.
#[derive(Debug, thiserror::Error)]
#[error("the secret has {0} bytes, and needs at least {SHORTEST}; choose a longer, random one")]
pub struct ShortSecret(usize);

impl Secret {
    /// # Errors
    /// If the text has fewer than 16 bytes.
    pub fn new(text: &str) -> Result<Self, ShortSecret> {
        if text.len() < SHORTEST {
            return Err(ShortSecret(text.len()));
        }
        Ok(Self(text.into()))
    }

    pub(super) fn is_none(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn sign(&self, bytes: &[u8]) -> Vec<u8> {
        self.mac(bytes).finalize().into_bytes()[..SIGNATURE_BYTES].to_vec()
    }

    pub(super) fn has_signed(&self, bytes: &[u8], signature: &[u8]) -> bool {
        self.mac(bytes).verify_truncated_left(signature).is_ok()
    }

    fn mac(&self, bytes: &[u8]) -> Hmac<Sha256> {
        let mac = Hmac::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        mac.chain_update(bytes)
    }
}
