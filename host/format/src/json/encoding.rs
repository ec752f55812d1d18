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

/// Decodes UTF-8 or UTF-16, with or without a byte order mark.
///
/// # Errors
/// If the bytes are neither.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err(NotText {
            before: String::new(),
            cause: "the file is UTF-32; save it as UTF-8",
        }),
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // JSON starts with an ASCII character, so a zero beside it shows the byte order.
        [1..0x80, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..0x80, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    str::from_utf8(bytes)
        .map(Cow::Borrowed)
        .map_err(|error| NotText {
            before: String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned(),
            cause: "the file is not UTF-8 (it may be Latin-1 or Windows-1252); save it as UTF-8",
        })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, NotText> {
    let cause = "the file is damaged UTF-16; save it as UTF-8";
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match c {
            Ok(c) => text.push(c),
            Err(_) => {
                return Err(NotText {
                    before: text,
                    cause,
                });
            }
        }
    }
    if odd.is_empty() {
        Ok(Cow::Owned(text))
    } else {
        Err(NotText {
            before: text,
            cause,
        })
    }
}
