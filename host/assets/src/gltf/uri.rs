//! The buffers and images that a file names.

use std::borrow::Cow;

use base64::{
    Engine,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use vitrine_format::{Project, quote};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// Three times the longest path, since every byte may be percent-encoded.
const MAX_PATH_URI_BYTES: usize = 3072;

pub(super) struct Resource<'a> {
    /// In the project; a data URI has none.
    pub path: Option<String>,
    pub bytes: Cow<'a, [u8]>,
}

/// What `uri` names in the file at `referrer`. Only the project's files can be reached.
pub(super) fn open<'a>(
    uri: &str,
    referrer: &str,
    project: &'a Project,
) -> Result<Resource<'a>, String> {
    if let Some((scheme, rest)) = uri.split_once(':')
        && scheme.eq_ignore_ascii_case("data")
    {
        let bytes = decode_data(rest).ok_or("its data URI is damaged; export it again")?;
        return Ok(Resource {
            path: None,
            bytes: bytes.into(),
        });
    }
    let path = resolve(uri, referrer).map_err(|why| {
        format!(
            "the URI {} {why}; put the file beside the model and give a relative path",
            quote(uri)
        )
    })?;
    let bytes = project.files.get(&path).ok_or_else(|| {
        format!(
            "there is no file {} among the assets; copy it there, minding letter case",
            quote(&path)
        )
    })?;
    Ok(Resource {
        path: Some(path),
        bytes: bytes.into(),
    })
}

fn decode_data(rest: &str) -> Option<Vec<u8>> {
    let (media_type, data) = rest.split_once(',')?;
    match (media_type.ends_with(";base64"), data.contains('%')) {
        (true, false) => BASE64.decode(data).ok(),
        (true, true) => BASE64.decode(percent_decode(data)).ok(),
        (false, _) => Some(percent_decode(data)),
    }
}

fn resolve(uri: &str, referrer: &str) -> Result<String, &'static str> {
    if uri.len() > MAX_PATH_URI_BYTES {
        return Err("is too long");
    }
    let decoded = String::from_utf8(percent_decode(uri)).map_err(|_| "is not UTF-8")?;
    if decoded.contains(':') || decoded.starts_with(['/', '\\']) {
        return Err("is remote or absolute, so it leaves the project");
    }
    let mut parts: Vec<&str> = referrer.split('/').collect();
    parts.pop();
    for part in decoded.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or("leaves the project")?),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

/// A `%` without two hex digits stands for itself, as careless exporters mean it.
fn percent_decode(text: &str) -> Vec<u8> {
    let (mut rest, mut decoded) = (text.as_bytes(), Vec::with_capacity(text.len()));
    while let Some(&first) = rest.first() {
        let digit = |at: usize| char::from(*rest.get(at)?).to_digit(16);
        let (byte, length) = match (first, digit(1), digit(2)) {
            (b'%', Some(high), Some(low)) => ((high * 16 + low) as u8, 3),
            _ => (first, 1),
        };
        decoded.push(byte);
        rest = &rest[length..];
    }
    decoded
}
