//! A frame with no game in it.

use vitrine_host::ShotError;
use vitrine_host::format::Camera;
use vitrine_host::render::{Frame, Mode, Picture, RenderLimits, Renderer};

use crate::display::Subject;

pub struct Card {
    frame: Frame,
    renderer: Renderer,
    picture: Picture,
}

impl Card {
    pub fn new() -> Self {
        Self {
            frame: Frame::new(1, 1, Camera::default()),
            renderer: Renderer::new(1),
            picture: Picture::new(false),
        }
    }

    /// Makes it black, to be drawn on.
    pub fn clear(&mut self, [width, height]: [u32; 2]) -> &mut Frame {
        self.frame.reset(width, height, Camera::default());
        &mut self.frame
    }
}

impl Subject for Card {
    fn for_gpu(&mut self) -> Result<&Frame, ShotError> {
        self.frame.overlay.finish();
        Ok(&self.frame)
    }

    fn in_software(&mut self) -> Result<&Picture, ShotError> {
        self.frame.overlay.finish();
        let limits = RenderLimits::default();
        self.renderer
            .render(&self.frame, Mode::Color, &limits, &mut self.picture)
            .map_err(|error| ShotError::BadShot(error.to_string()))?;
        Ok(&self.picture)
    }
}
