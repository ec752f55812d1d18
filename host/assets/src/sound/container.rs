//! Opens a sound file by what it holds, whatever its name.

use std::borrow::Cow;
use std::io::Cursor;

use symphonia::core::formats::FormatReader;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::formats::{FlacReader, MpaReader, OggReader, WavReader};

use super::Refusal;
use super::wav::{self, Contents};

pub(super) struct Container<'a> {
    pub reader: Box<dyn FormatReader + 'a>,
    /// Whether its length is exact, so that fewer frames mean that some are lost.
    pub knows_its_length: bool,
}

pub(super) fn open(file: &[u8]) -> Result<Container<'_>, Refusal> {
    let (bytes, options) = (after_id3_tags(file), Default::default());
    let (reader, knows_its_length): (Box<dyn FormatReader>, _) = match bytes.first_chunk() {
        Some(b"RIFF" | b"RIFX" | b"RF64") => match wav::contents(bytes)? {
            Contents::Plain(plain) => {
                (Box::new(WavReader::try_new(stream(plain), options)?), false)
            }
            Contents::Mp3(frames) => (
                Box::new(MpaReader::try_new(stream(frames), options)?),
                false,
            ),
        },
        Some(b"OggS") => {
            // One page alone does not tell where it began.
            let is_exact = pages_of_sound(bytes)? > 1;
            (
                Box::new(OggReader::try_new(stream(bytes), options)?),
                is_exact,
            )
        }
        Some(b"fLaC") => {
            let bare = flac_without_tags(bytes).ok_or_else(Refusal::cut_short)?;
            (Box::new(FlacReader::try_new(stream(bare), options)?), true)
        }
        start if bytes.len() < file.len() || matches!(start, Some([0xff, 0xe0..=0xff, ..])) => {
            (Box::new(MpaReader::try_new(stream(bytes), options)?), false)
        }
        _ => return Err(Refusal::OtherFormat),
    };
    Ok(Container {
        reader,
        knows_its_length,
    })
}

fn stream<'a>(bytes: impl Into<Cow<'a, [u8]>>) -> MediaSourceStream<'a> {
    MediaSourceStream::new(Box::new(Cursor::new(bytes.into())), Default::default())
}

/// A cover picture in a tag could be taken for sound. Zeros may pad a tag, or stand for one.
fn after_id3_tags(mut bytes: &[u8]) -> &[u8] {
    while let [b'I', b'D', b'3', _, _, _, a, b, c, d, rest @ ..] = bytes {
        let size = [a, b, c, d]
            .iter()
            .fold(0, |size, &&digit| size << 7 | usize::from(digit & 0x7f));
        bytes = rest.get(size..).unwrap_or_default();
    }
    &bytes[bytes.iter().take_while(|&&byte| byte == 0).count()..]
}

/// The reader would allocate whatever a tag or a picture claims to need.
fn flac_without_tags(file: &[u8]) -> Option<Vec<u8>> {
    const LAST: u8 = 0x80;
    let (mut rest, mut stream_info) = (&file[4..], None);
    if let Some((before, [b'T', b'A', b'G', ..])) = rest.split_last_chunk::<128>() {
        rest = before;
    }
    loop {
        let &[kind, a, b, c] = rest.first_chunk()?;
        let block;
        (block, rest) = rest.split_at_checked(4 + u32::from_be_bytes([0, a, b, c]) as usize)?;
        let first = *stream_info.get_or_insert(block);
        if kind & LAST != 0 {
            return Some([b"fLaC", &[first[0] | LAST][..], &first[1..], rest].concat());
        }
    }
}

/// Counts an Ogg file's pages that end some sound. The reader would take a file that is cut short
/// for a shorter sound.
fn pages_of_sound(mut rest: &[u8]) -> Result<usize, Refusal> {
    fn split(page: &[u8]) -> Option<(i64, &[u8])> {
        let (header, rest) = page.split_first_chunk::<27>()?;
        let (lengths, body) = rest.split_at_checked(header[26].into())?;
        let length: usize = lengths.iter().map(|&length| usize::from(length)).sum();
        Some((
            i64::from_le_bytes(*header[6..].first_chunk()?),
            body.get(length..)?,
        ))
    }
    let mut pages = 0;
    while rest.starts_with(b"OggS") {
        let granule;
        (granule, rest) = split(rest).ok_or_else(Refusal::cut_short)?;
        pages += usize::from(granule > 0);
    }
    Ok(pages)
}
