//! Finds the format and the samples of a WAV file. Editors and recorders get its sizes and its
//! padding wrong in many ways, and the decoder takes none of them, so it is given a plain file.

use super::Refusal;

const PCM: u16 = 0x01;
const MS_ADPCM: u16 = 0x02;
const FLOAT: u16 = 0x03;
const A_LAW: u16 = 0x06;
const MU_LAW: u16 = 0x07;
const IMA_ADPCM: u16 = 0x11;
const MP3: u16 = 0x55;
/// The real tag starts its sub-format.
const EXTENSIBLE: u16 = 0xfffe;

/// What a WAV file holds.
pub(super) enum Contents<'a> {
    /// A little-endian file with a format, its samples, and nothing else.
    Plain(Vec<u8>),
    Mp3(&'a [u8]),
}

/// A RIFF, RIFX or RF64 file.
pub(super) fn contents(file: &[u8]) -> Result<Contents<'_>, Refusal> {
    let order = Order {
        is_big: file.starts_with(b"RIFX"),
    };
    let (format, data) = chunks(file, order)?;
    let field = |at| order.number(format, at, 2).map(|value| value as u16);
    let cut_short = || Refusal::damaged("its format is cut short");
    let (Some(mut tag), Some(channels), Some(rate), Some(mut block), Some(mut bits)) = (
        field(0),
        field(2),
        order.number(format, 4, 4),
        field(12),
        field(14),
    ) else {
        return Err(cut_short());
    };
    if tag == EXTENSIBLE {
        tag = order.number(format, 24, 4).ok_or_else(cut_short)? as u16;
    }
    super::check_channels(channels.into())?;
    let mut extension = Vec::new();
    match tag {
        MP3 => return Ok(Contents::Mp3(data)),
        PCM | FLOAT => {
            // 24 bits may lie in 32, and 12 in 16.
            let width = bits.div_ceil(8).min(8);
            let width = if (width, block) == (3, 4 * channels) {
                4
            } else {
                width
            };
            (bits, block) = (8 * width, width * channels);
        }
        A_LAW | MU_LAW => (block, extension) = (channels, vec![0; 2]),
        // The decoder wants this much more to be there, and reads none of it.
        MS_ADPCM => extension = [&[32][..], &[0; 33]].concat(),
        IMA_ADPCM => extension = vec![2, 0, 0, 0],
        _ => {
            return Err(Refusal::damaged(&format!(
                "its encoding, {tag:#06x}, is not supported"
            )));
        }
    }
    let data = &data[..data.len() - data.len() % usize::from(block.max(1))];
    let format_bytes = 16 + extension.len() as u32;
    let parts: [&[u8]; 14] = [
        b"RIFF",
        &(20 + format_bytes + data.len() as u32).to_le_bytes(),
        b"WAVEfmt ",
        &format_bytes.to_le_bytes(),
        &tag.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &rate.wrapping_mul(block.into()).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        &extension,
        b"data",
        &(data.len() as u32).to_le_bytes(),
        data,
    ];
    let mut plain = parts.concat();
    if order.is_big && matches!(tag, PCM | FLOAT) && bits > 8 {
        let start = plain.len() - data.len();
        let samples = plain[start..].chunks_exact_mut(usize::from(bits / 8));
        samples.for_each(<[u8]>::reverse);
    }
    Ok(Contents::Plain(plain))
}

#[derive(Clone, Copy)]
struct Order {
    is_big: bool,
}

impl Order {
    fn number(self, bytes: &[u8], at: usize, length: usize) -> Option<u32> {
        let digits = bytes.get(at..at + length)?.iter();
        let append = |number: u32, &digit: &u8| number << 8 | u32::from(digit);
        Some(if self.is_big {
            digits.fold(0, append)
        } else {
            digits.rfold(0, append)
        })
    }
}

/// The `fmt ` and `data` chunks, in either order. The size of the whole is not asked.
fn chunks(file: &[u8], order: Order) -> Result<(&[u8], &[u8]), Refusal> {
    let starts_a_chunk = |bytes: &[u8]| {
        let name = bytes.first_chunk::<4>();
        name.is_some_and(|name| name.iter().all(|byte| (b' '..=b'~').contains(byte)))
    };
    let (mut format, mut data, mut long_size) = (None, None, None);
    let mut rest = file.get(12..).unwrap_or_default();
    while let Some((header, after)) = rest.split_first_chunk::<8>() {
        let size = match (&header[..4], order.number(header, 4, 4).unwrap_or(0)) {
            (b"data", u32::MAX) => long_size.unwrap_or(u32::MAX),
            // A recorder that was stopped has not gone back to write it.
            (b"data", 0) if !starts_a_chunk(after) => u32::MAX,
            (_, size) => size,
        };
        let body;
        (body, rest) = after.split_at(after.len().min(size as usize));
        match &header[..4] {
            b"fmt " => format = format.or(Some(body)),
            b"data" => data = data.or(Some(body)),
            b"ds64" => long_size = order.number(body, 8, 4),
            _ => {}
        }
        // An odd chunk should be followed by a byte of padding.
        if size % 2 == 1 && (!starts_a_chunk(rest) || rest[1..].starts_with(b"data")) {
            rest = rest.get(1..).unwrap_or_default();
        }
    }
    let lacks = |name| Refusal::damaged(&format!("it has no {name} chunk"));
    Ok((
        format.ok_or_else(|| lacks("format"))?,
        data.ok_or_else(|| lacks("data"))?,
    ))
}
