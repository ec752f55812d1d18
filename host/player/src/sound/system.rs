//! The system's own sound devices, through cpal.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{Devices, Feed, SoundError};

pub struct System;

impl Devices for System {
    type Stream = (cpal::Stream, Option<cpal::DeviceId>);

    fn open(&mut self, feed: Feed) -> Result<Self::Stream, SoundError> {
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or_else(|| SoundError::new("the system names none"))?;
        let config = device
            .default_output_config()
            .map_err(SoundError::new)?
            .config();
        let fill = move |samples: &mut [f32], _: &_| {
            feed.fill(samples, config.channels, config.sample_rate)
        };
        let stream = device
            .build_output_stream(config, fill, drop, None)
            .map_err(SoundError::new)?;
        stream.play().map_err(SoundError::new)?;
        Ok((stream, device.id().ok()))
    }

    fn is_default(&mut self, (_, id): &Self::Stream) -> bool {
        // There a stream follows the default by itself, and asking makes it crackle.
        if cfg!(target_os = "macos") {
            return true;
        }
        let default = cpal::default_host().default_output_device();
        default.is_none_or(|device| device.id().ok() == *id)
    }
}
