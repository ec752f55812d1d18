//! What the SDK's 2D and 3D physics share: the host, and their place in a tick.

use glam::{Quat, Vec3};
use vitrine_physics::Scene;

use crate::mirror::{self, POSITION, ROTATION};
use crate::{host, run};

#[cfg(all(feature = "physics-2d", feature = "physics-3d", target_arch = "wasm32"))]
compile_error!("a game has one physics; turn off `physics-2d` or `physics-3d`");

/// Runs as a tick begins.
pub fn step() {
    #[cfg(feature = "physics-2d")]
    or_end(crate::physics2d::step());
    #[cfg(feature = "physics-3d")]
    or_end(crate::physics3d::step());
}

/// Runs before an export returns, since the host forgets a tick's declarations when that ends.
pub fn catch_up() {
    #[cfg(feature = "physics-2d")]
    or_end(crate::physics2d::catch_up());
    #[cfg(feature = "physics-3d")]
    or_end(crate::physics3d::catch_up());
}

/// Ends the run with an error that the game has no way to get.
pub fn or_end<T>(result: Result<T, vitrine_physics::Error>) -> T {
    result.unwrap_or_else(|error| {
        host::log::fail(&error.to_string());
        unreachable!("the run has ended")
    })
}

pub struct Host;

impl Scene for Host {
    fn dt(&self) -> f32 {
        run::dt()
    }

    fn is_paused(&self) -> bool {
        host::scene::paused()
    }

    fn is_alive(&self, id: u32) -> bool {
        host::scene::alive(id)
    }

    fn name(&self, id: u32) -> String {
        host::scene::name(id)
    }

    fn model(&self, id: u32) -> String {
        host::scene::model(id)
    }

    fn children(&self, id: u32) -> Vec<u32> {
        host::scene::children(id)
    }

    fn place(&self, moved: &[(u32, Vec3, Quat)]) {
        for &(id, position, rotation) in moved {
            mirror::change(id, POSITION | ROTATION, |local| {
                local.position = position;
                local.rotation = rotation.to_array();
            });
        }
    }

    fn model_triangles(&self, model: &str) -> Option<(Vec<u32>, Vec<u32>)> {
        host::assets::model_triangles(model)
    }

    fn changes(&self) -> String {
        host::bodies::changes()
    }

    fn places(&self, ids: &[u32]) -> Vec<u32> {
        mirror::flush();
        host::bodies::places(ids)
    }

    fn local_bounds(&self, id: u32) -> Option<[Vec3; 2]> {
        host::bodies::local_bounds(id).map(|it| [it.min.into(), it.max.into()])
    }

    fn terrain_grid(&self, name: &str) -> Vec<u32> {
        host::bodies::terrain_grid(name)
    }

    fn map_shapes(&self, tags: &[String]) -> Vec<u32> {
        host::bodies::map_shapes(tags)
    }
}
