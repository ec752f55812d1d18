//! Measures a Vorbis file's codebooks before the decoder unpacks them, because a few kilobytes
//! can describe gigabytes. The layout is that of section 3.2.1 of the Vorbis I specification.

use std::io;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::io::{BitReaderRtl, ReadBitsRtl};

use super::Refusal;

/// Entries times dimensions, over all of a file's codebooks.
const MOST_VALUES: u64 = 1 << 21;
/// The identification header, and then the setup header's type and signature.
const BYTES_BEFORE: usize = 30 + 7;

pub(super) fn check(params: &AudioCodecParameters) -> Result<(), Refusal> {
    if params.codec != CODEC_ID_VORBIS {
        return Ok(());
    }
    let headers = params.extra_data.as_deref().unwrap_or_default();
    let setup = headers.get(BYTES_BEFORE..).unwrap_or_default();
    match are_small(&mut BitReaderRtl::new(setup)) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Refusal::damaged("its codebooks are too large")),
        Err(_) => Err(Refusal::damaged("its codebooks are cut short")),
    }
}

fn are_small(bits: &mut BitReaderRtl) -> io::Result<bool> {
    let mut values = 0;
    for _ in 0..=bits.read_bits_leq32(8)? {
        bits.ignore_bits(24)?;
        let dimensions = bits.read_bits_leq32(16)?.max(1);
        let entries = bits.read_bits_leq32(24)?;
        values += u64::from(entries) * u64::from(dimensions);
        if values > MOST_VALUES {
            return Ok(false);
        }
        skip_lengths(bits, entries)?;
        let multiplicands = match bits.read_bits_leq32(4)? {
            0 => continue,
            1 => whole_root(entries, dimensions),
            _ => entries * dimensions,
        };
        bits.ignore_bits(64)?;
        let width = bits.read_bits_leq32(4)? + 1;
        bits.ignore_bits(1 + multiplicands * width)?;
    }
    Ok(true)
}

fn skip_lengths(bits: &mut BitReaderRtl, entries: u32) -> io::Result<()> {
    let is_ordered = bits.read_bool()?;
    if is_ordered {
        bits.ignore_bits(5)?;
        let mut left = entries;
        while left > 0 {
            left = left.saturating_sub(bits.read_bits_leq32(left.ilog2() + 1)?);
        }
        return Ok(());
    }
    let is_sparse = bits.read_bool()?;
    for _ in 0..entries {
        if !is_sparse || bits.read_bool()? {
            bits.ignore_bits(5)?;
        }
    }
    Ok(())
}

/// The greatest number whose `power` is at most `value`.
fn whole_root(value: u32, power: u32) -> u32 {
    let fits = |root: &u32| root.checked_pow(power).is_some_and(|it| it <= value);
    (1..=value).take_while(fits).count() as u32
}
