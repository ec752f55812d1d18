//! The buffers and images that a file names.

use std::borrow::Cow;

use base64::{
    Engine,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use vitrine_format::{
    Project,
    gltf::{percent_decode, resolve},
    quote,
};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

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
