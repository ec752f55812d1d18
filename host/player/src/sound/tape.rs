//! Takes the mix as samples.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};

/// The mix of a [`Speaker::on_tape`](super::Speaker::on_tape). Time passes only as it is rendered.
pub struct Tape(pub(super) Renderer);

impl Tape {
    /// The next `count` frames, as left and right samples.
    pub fn render(&mut self, count: usize) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; count];
        self.fill(frames.as_flattened_mut(), 2);
        frames
    }

    pub(super) fn fill(&mut self, samples: &mut [f32], channels: u16) {
        self.0.on_start_processing();
        self.0.process(samples, channels);
    }
}

/// Catches the renderer, for a tape.
pub struct TapeBackend(pub Option<Renderer>);

impl Backend for TapeBackend {
    /// The rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(rate: u32, _buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), rate.max(1)))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
