//! Reads one WAV or Ogg Vorbis file.

use std::io::{Cursor, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::formats::{OggReader, WavReader};

use super::{Refusal, Sound, codebooks};

/// Refused files keep what they took, so that this bounds the work as well as the memory.
pub(super) struct FrameBudget {
    used: usize,
    most: usize,
}

impl FrameBudget {
    pub fn new(most: usize) -> Self {
        Self { used: 0, most }
    }

    fn take(&mut self, frames: usize) -> Result<(), Refusal> {
        if frames > self.most - self.used {
            return Err(Refusal::TooLong(self.most));
        }
        self.used += frames;
        Ok(())
    }
}

pub(super) fn decode(bytes: &[u8], budget: &mut FrameBudget) -> Result<Sound, Refusal> {
    // The decoder asserts things about its input, and a stranger's file must not end the host.
    catch_unwind(AssertUnwindSafe(|| read(&mut *open(bytes)?, budget)))
        .unwrap_or_else(|_| Err(Refusal::damaged("its headers contradict its data")))
}

fn open(bytes: &[u8]) -> Result<Box<dyn FormatReader + '_>, Refusal> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    match bytes.first_chunk() {
        Some(b"RIFF") => Ok(Box::new(WavReader::try_new(stream, Default::default())?)),
        Some(b"OggS") => {
            check_whole_pages(bytes)?;
            Ok(Box::new(OggReader::try_new(stream, Default::default())?))
        }
        _ => Err(Refusal::OtherFormat),
    }
}

/// The reader would take an Ogg file that is cut short for a shorter sound.
fn check_whole_pages(mut rest: &[u8]) -> Result<(), Refusal> {
    fn after_page(page: &[u8]) -> Option<&[u8]> {
        let (header, rest) = page.split_first_chunk::<27>()?;
        let (lengths, body) = rest.split_at_checked(header[26].into())?;
        body.get(
            lengths
                .iter()
                .map(|&length| usize::from(length))
                .sum::<usize>()..,
        )
    }
    while rest.starts_with(b"OggS") {
        rest = after_page(rest).ok_or_else(|| Refusal::damaged("it is cut short"))?;
    }
    Ok(())
}

fn read(reader: &mut dyn FormatReader, budget: &mut FrameBudget) -> Result<Sound, Refusal> {
    let no_track = || Refusal::damaged("it has no track of a known kind");
    let track = reader
        .default_track(TrackType::Audio)
        .ok_or_else(no_track)?;
    let (track_id, promised_frames) = (track.id, track.num_frames.unwrap_or(0));
    let params = (track.codec_params.as_ref())
        .and_then(|params| params.audio())
        .ok_or_else(no_track)?;
    let rate = params.sample_rate.unwrap_or(0);
    let channels = params.channels.as_ref().map_or(0, |all| all.count());
    if !(1..=2).contains(&channels) {
        return Err(Refusal::Channels(channels));
    }
    if !(1000..=192_000).contains(&rate) {
        return Err(Refusal::Rate(rate));
    }
    codebooks::check(params)?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(params, &AudioDecoderOptions::default())?;

    let (mut frames, mut samples) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track_id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            // A file that was written as a stream does not say where it ends.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(error) => return Err(error.into()),
        };
        let decoded = decoder.decode(&packet)?;
        budget.take(decoded.frames())?;
        decoded.copy_to_vec_interleaved(&mut samples);
        let stereo = |frame: &[f32]| [frame[0], frame[channels - 1]].map(in_range);
        frames.extend(samples.chunks_exact(channels).map(stereo));
    }
    if (frames.len() as u64) < promised_frames {
        return Err(Refusal::damaged("it is cut short"));
    }
    match frames.is_empty() {
        true => Err(Refusal::Empty),
        false => Ok(Sound { rate, frames }),
    }
}

/// One NaN would silence the whole mix.
fn in_range(sample: f32) -> f32 {
    match sample.is_nan() {
        true => 0.0,
        false => sample.clamp(-1.0, 1.0),
    }
}
