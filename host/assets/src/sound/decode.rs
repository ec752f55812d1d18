//! Decodes one sound file.

use std::f32::consts::FRAC_1_SQRT_2;
use std::io::ErrorKind;
use std::panic::{AssertUnwindSafe, catch_unwind};

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;

use super::container::{self, Container};
use super::{Refusal, Sound, check_channels, codebooks};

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
    catch_unwind(AssertUnwindSafe(|| read(container::open(bytes)?, budget)))
        .unwrap_or_else(|_| Err(Refusal::damaged("its headers contradict its data")))
}

fn read(container: Container<'_>, budget: &mut FrameBudget) -> Result<Sound, Refusal> {
    let mut reader = container.reader;
    let no_track = || Refusal::damaged("it has no track of a known kind");
    let track = reader
        .default_track(TrackType::Audio)
        .ok_or_else(no_track)?;
    // A piece cut from a stream keeps the stream's count.
    let start = (track.start_ts.get()).saturating_add(track.delay.unwrap_or(0).into());
    let end = track.num_frames.filter(|_| container.knows_its_length);
    let (track_id, promised_frames) = (
        track.id,
        end.unwrap_or(0).saturating_sub(start.max(0) as u64),
    );
    let params = (track.codec_params.as_ref())
        .and_then(|params| params.audio())
        .ok_or_else(no_track)?;
    let rate = params.sample_rate.unwrap_or(0);
    check_channels(params.channels.as_ref().map_or(0, |all| all.count()))?;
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
            Err(Error::ResetRequired) => {
                return Err(Refusal::damaged(
                    "it holds several sounds, one after another",
                ));
            }
            Err(error) => return Err(error.into()),
        };
        let decoded = decoder.decode(&packet)?;
        let channels = decoded.spec().channels().count();
        check_channels(channels)?;
        budget.take(decoded.frames())?;
        decoded.copy_to_vec_interleaved(&mut samples);
        frames.extend(
            samples
                .chunks_exact(channels)
                .map(|frame| stereo(frame).map(in_range)),
        );
    }
    if (frames.len() as u64) < promised_frames {
        return Err(Refusal::cut_short());
    }
    match frames.is_empty() {
        true => Err(Refusal::Empty),
        false => Ok(Sound { rate, frames }),
    }
}

/// Folds speakers, in the order of WAV's usual layouts, into two. That for deep bass is left out.
fn stereo(frame: &[f32]) -> [f32; 2] {
    let (front, middle, others) = match *frame {
        [both] => return [both; 2],
        [left, right] => return [left, right],
        [left, right, centre] => ([left, right], centre, [0.0; 2]),
        [left, right, a, b] => ([left, right], 0.0, [a, b]),
        [left, right, centre, a, b] | [left, right, centre, _, a, b] => {
            ([left, right], centre, [a, b])
        }
        [left, right, centre, _, back, a, b] => ([left, right], centre + back, [a, b]),
        [left, right, centre, _, a, b, c, d] => ([left, right], centre, [a + c, b + d]),
        _ => return [0.0; 2],
    };
    [0, 1].map(|side| front[side] + (middle + others[side]) * FRAC_1_SQRT_2)
}

/// One NaN would silence the whole mix.
fn in_range(sample: f32) -> f32 {
    match sample.is_nan() {
        true => 0.0,
        false => sample.clamp(-1.0, 1.0),
    }
}
