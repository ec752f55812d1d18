//! Adds up the memory of a run, as [`footprint`](crate::footprint) describes.

use vitrine_render::RenderError;

use super::Host;
use crate::failure::Failure;
use crate::footprint::{Growth, Part, Sizes};
use crate::stage::Stage;

fn with_margin(limit: u64) -> u64 {
    limit.saturating_add(limit / 16)
}

impl Host {
    /// Checks that the run fits, with `more` bytes for a part beyond what the run's state shows.
    pub(crate) fn check_bytes(&self, part: Part, more: u64) -> Result<(), Failure> {
        let footprint = &self.footprint;
        let value = self.content.limits.run_bytes;
        let mut sizes = self.sizes();
        sizes[part as usize] = sizes[part as usize].saturating_add(more);
        let now = self.total(sizes);
        if now > value {
            let name = "run_bytes";
            return Err(Failure::Limit { name, value });
        }
        let old = footprint.most.get();
        let most = std::array::from_fn(|index| old[index].max(sizes[index]));
        if self.total(most) > with_margin(value) {
            let what = "more memory within `run_bytes`, beside what the run has needed before";
            return Err(Failure::System(what.into()));
        }
        footprint.most.set(most);
        footprint.peak.set(footprint.peak.get().max(now));
        Ok(())
    }

    /// Checks the run as it stands.
    pub(crate) fn check_held_bytes(&self) -> Result<(), Failure> {
        self.check_bytes(Part::World, 0)
    }

    /// The most that [`check_bytes`](Self::check_bytes) would allow for a part.
    pub(crate) fn room_for(&self, part: Part) -> u64 {
        let sizes = self.sizes();
        let most = self.footprint.most.get();
        let mut taken = std::array::from_fn(|index| most[index].max(sizes[index]));
        taken[part as usize] = sizes[part as usize];
        let limit = self.content.limits.run_bytes;
        let beside_the_past = with_margin(limit).saturating_sub(self.total(taken));
        beside_the_past.min(limit.saturating_sub(self.total(sizes)))
    }

    /// What a renderer's refusal means for the run. `taken` bytes of a part were not the renderer's.
    pub(crate) fn render_failure(&self, error: RenderError, (part, taken): (Part, u64)) -> Failure {
        let as_misuse = Failure::Misuse(error.to_string());
        match error {
            RenderError::Limit { name, value } => Failure::Limit { name, value },
            RenderError::Memory(bytes) => self
                .check_bytes(part, taken + bytes)
                .err()
                .unwrap_or(as_misuse),
            RenderError::Size(..) => as_misuse,
        }
    }

    pub(crate) fn note_kept_bytes(&self, bytes: u64) {
        let mut most = self.footprint.most.get();
        most[Part::Embedder as usize] = bytes;
        self.footprint.most.set(most);
    }

    /// Lets the game's memory grow, if the run still fits. An engine asks before the memory is made,
    /// and before the game's code grows it.
    ///
    /// # Errors
    /// If it does not fit. The engine ends the call with that failure.
    pub fn grow_memory(&mut self, growth: Growth) -> Result<(), Failure> {
        self.footprint.memory_bytes = growth.bytes;
        if growth.is_starting {
            self.footprint.start_bytes = growth.bytes;
        }
        self.check_held_bytes()
    }

    /// Holds a frame's count to the limit on triangles.
    #[inline]
    pub(crate) fn check_triangles(&self, count: u64) -> Result<(), Failure> {
        let value = self.content.limits.triangles;
        if count > value {
            let name = "triangles";
            return Err(Failure::Limit { name, value });
        }
        Ok(())
    }

    /// Holds what is queued on a stage so far to the limits on triangles and memory.
    #[inline]
    pub(crate) fn check_stage(&self, stage: &mut Stage) -> Result<(), Failure> {
        self.check_triangles(stage.triangles())?;
        if stage.held_bytes() > stage.room {
            self.count_stage(stage)?;
        }
        Ok(())
    }

    /// Counts a frame toward the run's memory. The host must not hold the stage meanwhile.
    pub(crate) fn count_stage(&self, stage: &mut Stage) -> Result<(), Failure> {
        stage.room = self.room_for(Part::Frame);
        self.check_bytes(Part::Frame, stage.held_bytes())
    }

    fn sizes(&self) -> Sizes {
        // The memory has an image beside it, and a converted string may be twice its size.
        let copies = if self.content.converts_strings { 4 } else { 2 };
        let mut sizes = Sizes::default();
        sizes[Part::Memory as usize] =
            copies * self.footprint.memory_bytes + self.footprint.start_bytes;
        sizes[Part::World as usize] = self.world.held_bytes()
            + self.state.map.as_ref().map_or(0, |map| map.held_bytes())
            + (self.state.streamed.as_ref()).map_or(0, |it| it.loaded.held_bytes());
        sizes[Part::Made as usize] = self.state.library.held_bytes();
        sizes[Part::Frame as usize] = self.stage.as_ref().map_or(0, |stage| stage.held_bytes());
        sizes
    }

    fn total(&self, sizes: Sizes) -> u64 {
        (sizes.into_iter()).fold(self.content.held_bytes, u64::saturating_add)
    }
}
