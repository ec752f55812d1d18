//! From the bytes that editors save to text.

use std::borrow::Cow;

/// Bytes that are not text.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct NotText {
    /// The text before the fault, which gives its position.
    pub(crate) before: String,
    pub(crate) cause: &'static str,
}

/// Decodes UTF-8, or UTF-16 that begins with its byte order mark.
///
/// # Errors
/// If the bytes are neither.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    // `encoding_rs` would bring the tables of every encoding, a tenth of the host for browsers.
    let (text, is_damaged) = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            let text = String::from_utf8_lossy(rest);
            let is_damaged = matches!(text, Cow::Owned(_));
            (text, is_damaged)
        }
    };
    // Wide encodings decode without damage, to a text that is full of zeros.
    let sign = if is_damaged { '\u{fffd}' } else { '\0' };
    match text.find(sign) {
        None => Ok(text),
        Some(fault) => Err(NotText {
            before: text[..fault].to_owned(),
            cause: "the file is not UTF-8 (it may be Latin-1, Windows-1252, UTF-32, or UTF-16 without its byte order mark); save it as UTF-8",
        }),
    }
}

/// The text, with a replacement character for each fault, and whether it has any.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (Cow<'_, str>, bool) {
    const LONE_SURROGATE: u16 = 0xd800;
    let (pairs, odd) = bytes.as_chunks();
    let odd = odd.iter().map(|_| LONE_SURROGATE);
    let units: Vec<u16> = pairs.iter().copied().map(unit).chain(odd).collect();
    match String::from_utf16(&units) {
        Ok(text) => (text.into(), false),
        Err(_) => (String::from_utf16_lossy(&units).into(), true),
    }
}
