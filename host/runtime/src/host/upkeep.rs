//! What the host moves on by itself at the end of a tick: the following camera, fades and placed
//! sounds.

use super::Host;
use crate::cost;
use crate::words::COORDINATE;

impl Host {
    /// Returns the fuel that it took.
    #[inline]
    pub(crate) fn advance_feel(&mut self) -> u64 {
        let state = &mut self.state;
        let fades = state.fades.count() as u64;
        if fades > 0 {
            let commands = &mut self.sounds.commands;
            state.fades.advance(&mut state.voices, |command| {
                if state.placed.apply(&command) {
                    commands.push(command);
                }
            });
        }
        let sources = state.placed.sources().len() as u64;
        if sources > 0 {
            self.move_sounds();
        }
        let follows = self.state.feel.follow.is_some();
        if follows {
            self.move_camera();
        }
        (fades + u64::from(follows)) * cost::CLIP + sources * cost::SIGHTED
    }

    /// The least x and y and the greatest that a following camera may show.
    pub(crate) fn camera_bounds(&self) -> Option<[f32; 4]> {
        let of_map = || {
            let bounds = self.state.map.as_ref()?.bounds(&self.content);
            let corners = [bounds.min[0], bounds.min[1], bounds.max[0], bounds.max[1]];
            corners
                .iter()
                .all(|it| COORDINATE.contains(it))
                .then_some(corners)
        };
        self.state.feel.follow?.settings.bounds.or_else(of_map)
    }

    fn move_camera(&mut self) -> Option<()> {
        let bounds = self.camera_bounds();
        let follow = self.state.feel.follow.as_mut()?;
        let [x, y, _] = self
            .world
            .entity(follow.settings.target)
            .ok()?
            .world_position();
        let rests = self.world.is_paused() && follow.center.is_some();
        if !rests && COORDINATE.contains(&x) && COORDINATE.contains(&y) {
            let manifest = &self.content.project.manifest;
            let camera = follow.advance(self.world.camera(), [x, y], bounds, manifest);
            self.world.set_camera(camera);
        }
        Some(())
    }
}
