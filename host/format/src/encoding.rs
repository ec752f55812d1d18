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
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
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
