//! The outside of a glTF file: its container, and the other files that it names.

/// Three times the longest path, since every byte may be percent-encoded.
const MAX_PATH_URI_BYTES: usize = 3072;

/// Why a file has no glTF JSON in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ContainerError {
    /// It has no bytes.
    #[error("the file is empty")]
    Empty,
    /// A GLB file ends too soon.
    #[error("the GLB file is cut short; export it again")]
    CutShort,
    /// A GLB file is of this other version.
    #[error("GLB version {0} is not supported; export it as glTF 2.0")]
    Version(u64),
    /// A GLB file has other chunks only.
    #[error("the GLB file has no JSON chunk; export it again")]
    NoJson,
}

/// The paths of the buffers and images that the file at `path` names. A damaged file names none.
#[cfg(feature = "disk")]
pub(crate) fn named_files(path: &str, bytes: &[u8]) -> Vec<String> {
    #[derive(Default, serde::Deserialize)]
    #[serde(default)]
    struct Lists {
        buffers: Vec<Item>,
        images: Vec<Item>,
    }
    #[derive(serde::Deserialize)]
    struct Item {
        uri: Option<String>,
    }
    let text = split(bytes).map(|(text, _)| text).unwrap_or_default();
    let Lists { buffers, images } = serde_json::from_slice(text).unwrap_or_default();
    let uris = buffers
        .into_iter()
        .chain(images)
        .filter_map(|item| item.uri);
    uris.filter_map(|uri| resolve(&uri, path).ok()).collect()
}

/// The `length` bytes at `offset`, if there are that many.
pub fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes
        .get(usize::try_from(offset).ok()?..)?
        .get(..usize::try_from(length).ok()?)
}

/// The JSON and the binary chunk. The content tells GLB from glTF, not the suffix.
///
/// # Errors
/// If the file is empty, or is a damaged GLB file.
pub fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), ContainerError> {
    if bytes.is_empty() {
        return Err(ContainerError::Empty);
    }
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes), None));
    }
    let word = |bytes: &[u8], at: usize| {
        let word = bytes
            .get(at..)
            .and_then(<[u8]>::first_chunk)
            .ok_or(ContainerError::CutShort)?;
        Ok(u64::from(u32::from_le_bytes(*word)))
    };
    let version = word(bytes, 4)?;
    if version != 2 {
        return Err(ContainerError::Version(version));
    }
    let mut rest =
        slice(bytes, 12, word(bytes, 8)?.saturating_sub(12)).ok_or(ContainerError::CutShort)?;
    let (mut text, mut binary) = (None, None);
    while rest.len() >= 8 {
        let content = slice(rest, 8, word(rest, 0)?).ok_or(ContainerError::CutShort)?;
        match &rest[4..8] {
            b"JSON" => text = text.or(Some(content)),
            b"BIN\0" => binary = binary.or(Some(content)),
            _ => {}
        }
        rest = &rest[8 + content.len()..];
    }
    let mut text = text.ok_or(ContainerError::NoJson)?;
    // Some exporters pad with zeros, not spaces.
    while let [kept @ .., 0] = text {
        text = kept;
    }
    Ok((text, binary))
}

/// The path in the project that `uri` names in the file at `referrer`.
///
/// # Errors
/// What is wrong with the URI, as the rest of a sentence.
pub fn resolve(uri: &str, referrer: &str) -> Result<String, &'static str> {
    if uri.len() > MAX_PATH_URI_BYTES {
        return Err("is too long");
    }
    let decoded = String::from_utf8(percent_decode(uri)).map_err(|_| "is not UTF-8")?;
    crate::text::path_beside(referrer, &decoded)
}

/// A `%` without two hex digits stands for itself, as careless exporters mean it.
pub fn percent_decode(text: &str) -> Vec<u8> {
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
