//! What people type in a JSON file, and mean without doubt.

use std::borrow::Cow;

/// Makes strict JSON of a text with `//` or `/* */` comments and trailing commas. They become
/// spaces, so every other byte keeps its offset and its line.
///
/// ```
/// use vitrine_format::json::strict;
///
/// assert_eq!(strict("[1, /* two */ 2,]"), "[1,           2 ]");
/// ```
pub fn strict(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let mut blanked: Option<Vec<u8>> = None;
    let mut blank = |start: usize, end: usize| {
        let copy = blanked.get_or_insert_with(|| bytes.to_vec());
        let printed = copy[start..end].iter_mut().filter(|byte| **byte != b'\n');
        printed.for_each(|byte| *byte = b' ');
    };
    // The last byte that is neither space nor comment, and whether it is a comma after a value.
    let mut last = b'[';
    let mut comma = None;
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if let Some(length) = comment_length(&bytes[at..]) {
            blank(at, at + length);
            at += length;
            continue;
        }
        if !matches!(byte, b' ' | b'\t' | b'\n' | b'\r') {
            if let (b']' | b'}', Some(comma)) = (byte, comma) {
                blank(comma, comma + 1);
            }
            comma = (byte == b',' && !b"[{,:".contains(&last)).then_some(at);
            last = byte;
        }
        at += if byte == b'"' {
            string_length(&bytes[at..])
        } else {
            1
        };
        if bytes[at - 1..].starts_with(b"/*") {
            // It is never closed, which the reader reports. Searching again would be quadratic.
            break;
        }
    }
    // Whole characters were replaced, so it is still UTF-8.
    let blanked = blanked.and_then(|bytes| String::from_utf8(bytes).ok());
    blanked.map_or(Cow::Borrowed(text), Cow::Owned)
}

fn comment_length(rest: &[u8]) -> Option<usize> {
    match rest {
        [b'/', b'/', ..] => Some(
            rest.iter()
                .take_while(|byte| !b"\r\n".contains(byte))
                .count(),
        ),
        [b'/', b'*', inside @ ..] => Some(inside.windows(2).position(|end| end == b"*/")? + 4),
        _ => None,
    }
}

/// With both quotes, or to the end if it is not closed.
fn string_length(rest: &[u8]) -> usize {
    let mut at = 1;
    while at < rest.len() && rest[at] != b'"' {
        at += if rest[at] == b'\\' { 2 } else { 1 };
    }
    rest.len().min(at + 1)
}

/// The value of a JSON number that is whole, such as `40`, `40.0` or `4e1`. Nothing is rounded.
///
/// ```
/// use vitrine_format::json::whole_number;
///
/// assert_eq!(whole_number("2.5e3"), Some(2500));
/// assert_eq!(whole_number("40.000000000000000001"), None);
/// ```
pub fn whole_number(text: &str) -> Option<i128> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    let shift = exponent
        .parse::<i64>()
        .ok()?
        .checked_sub(fraction.len() as i64)?;
    let value: i128 = match fraction {
        "" => whole.parse().ok()?,
        _ => [whole, fraction].concat().parse().ok()?,
    };
    if value == 0 {
        return Some(0);
    }
    let scale = 10_i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    if shift >= 0 {
        value.checked_mul(scale)
    } else {
        (value % scale == 0).then_some(value / scale)
    }
}
