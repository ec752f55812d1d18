//! Puts a run's terrains into a frame.

use vitrine_render::Instance;

use super::Stage;
use crate::{Failure, Run};

impl Stage {
    /// Queues each chunk of each visible terrain, at its level of detail.
    pub(super) fn add_terrains(&mut self, run: &Run) -> Result<(), Failure> {
        for ground in run.session().library.visible_terrains() {
            for chunk in ground.terrain.chunks() {
                let view = &self.frame.view;
                let pair = (chunk.mesh(view.camera.position), &ground.material);
                self.queue.add_mesh(view, pair, 0, Instance::PLAIN);
                self.check_size(run.guest.host())?;
            }
        }
        Ok(())
    }
}
