//! Replacing the scene: with another, and its map, or with a world.

use vitrine_format::{Scene, StreamedWorld};

use super::Host;
use crate::failure::Failure;
use crate::footprint::Part;
use crate::map::CurrentMap;
use crate::streamed::pass::Pass;
use crate::streamed::{Streamed, prefabs_of};

impl Host {
    /// Replaces the entities with a scene's, if there is memory for them. `map` is the scene's.
    pub(crate) fn begin_scene_load(
        &mut self,
        scene: &Scene,
        map: Option<CurrentMap>,
    ) -> Result<(), Failure> {
        self.leave_scene(scene)?;
        self.world.begin_scene_load(scene)?;
        // The constructors of an editor's objects need their map. Veduta's see the last scene's.
        if map.as_ref().is_some_and(|it| it.map.scenery().is_some()) {
            self.state.map = map;
            self.next_map = None;
        } else {
            self.next_map = Some(map);
        }
        Ok(())
    }

    /// Ends the scene load that has begun, if one has.
    pub(crate) fn finish_scene_load(&mut self) -> Result<(), Failure> {
        if self.world.is_loading() {
            if let Some(map) = self.next_map.take() {
                self.state.map = map;
                self.changes.note_map();
            }
            self.world.finish_scene_load()?;
        }
        Ok(())
    }

    /// Replaces the entities with those of a world's file, and makes its first pass due.
    pub(crate) fn begin_world_load(
        &mut self,
        streamed: Streamed,
        file: &StreamedWorld,
    ) -> Result<(), Failure> {
        for prefab in prefabs_of(&self.content.project, file) {
            self.world.check_prefab(prefab)?;
        }
        self.leave_scene(&file.scene)?;
        let [x, z] = streamed.focus.map(|at| (at as f32 + 0.5) * file.cell);
        self.world.load_offset_scene(&file.scene, [x, 0.0, z])?;
        self.world.set_reach(Some(streamed.reach));
        self.world.set_quiet(true);
        self.pass = Some(Pass {
            start: Some(streamed.focus),
            ..Pass::default()
        });
        self.state.map = None;
        self.state.streamed = Some(streamed);
        Ok(())
    }

    /// Whether an export has left a load or a pass for the host to finish.
    #[inline]
    pub(crate) fn has_unfinished_load(&self) -> bool {
        self.world.is_loading() | self.pass.is_some()
    }

    fn leave_scene(&mut self, next: &Scene) -> Result<(), Failure> {
        self.state.streamed = None;
        self.state.feel.leave_scene();
        self.state.placed.leave_scene();
        self.pass = None;
        self.scene_loaded = true;
        self.changes.note_scene(&next.entities);
        // The old entities go first, so only what is more than they took needs room.
        let needed = self.world.bytes_for(&next.entities);
        let more = needed.saturating_sub(self.world.entity_bytes());
        self.check_bytes(Part::World, more)
    }
}
