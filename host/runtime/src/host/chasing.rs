//! Moves the third-person camera at the end of a tick, clear of what the scene puts in its way.

use smallvec::SmallVec;
use vitrine_assets::ray::Ray;

use super::Host;
use crate::cost;
use crate::fault::Fault;
use crate::feel::chase::Settings;
use crate::fuel::Fuel;
use crate::rays::{self, Filter, TERRAIN};
use crate::words::COORDINATE;

/// The tag of a streamed world's ground.
const GROUND: &str = "ground";

impl Host {
    /// A game decides how much its rays cost, so they are paid from the tick's own fuel.
    pub(crate) fn chase_target(&mut self, fuel: Fuel) -> Result<(), Fault> {
        let Some(mut chase) = self.state.feel.chase.clone() else {
            return Ok(());
        };
        let Ok(target) = self.world.entity(chase.settings.target) else {
            return Ok(());
        };
        let target = target.world_position();
        let rests = self.world.is_paused() && chase.trail.is_some();
        if rests || !target.iter().all(|value| COORDINATE.contains(value)) {
            return Ok(());
        }
        let settings = chase.settings.clone();
        let cast = |origin, direction, reach| match Ray::new(origin, direction, reach) {
            Some(ray) => self.camera_obstacle(&settings, &ray, fuel),
            None => Ok(None),
        };
        let manifest = &self.content.project.manifest;
        let camera = chase.advance(self.world.camera(), target, manifest, cast)?;
        self.world.set_camera(camera);
        self.state.feel.chase = Some(chase);
        Ok(())
    }

    /// The distance to the first thing on a ray that is in such a camera's way.
    pub(crate) fn camera_obstacle(
        &self,
        settings: &Settings,
        ray: &Ray,
        fuel: Fuel,
    ) -> Result<Option<f64>, Fault> {
        fuel.charge(cost::SEARCH)?;
        let mut tags: SmallVec<[&str; 8]> = settings.tags.iter().map(String::as_str).collect();
        if !tags.is_empty() {
            tags.extend([TERRAIN, GROUND]);
        }
        let filter = Filter {
            tags: &tags,
            ignore: settings.target,
        };
        Ok(rays::cast(self, ray, filter, fuel)?.map(|found| found.distance))
    }
}
