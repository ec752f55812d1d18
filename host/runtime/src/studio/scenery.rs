//! Puts what is in view of an editor's map on a stage.

use vitrine_assets::tilemap::{Quad, Scenery, Sight};
use vitrine_format::{Color, ColorSpace, PixelLayer, PixelMap, srgb_to_linear};
use vitrine_render::{Frame, Instance, View};

use crate::failure::Failure;
use crate::host::Host;
use crate::map::CurrentMap;
use crate::stage::Stage;

/// A layer is drawn this far behind its z, so that an entity at that z is in front of it.
const BEHIND: f32 = 1.0 / 128.0;

/// An empty cell draws nothing, but takes time to look at.
const CELLS_A_TRIANGLE: u64 = 4;

/// Where a layer is seen: its pixel `p` is at the map's `p * scale + shift`.
struct Parallax {
    scale: f64,
    shift: [f64; 2],
}

impl Stage {
    pub(super) fn add_scenery(
        &mut self,
        host: &Host,
        current: &CurrentMap,
        scenery: &Scenery,
    ) -> Result<(), Failure> {
        let map = scenery.map();
        let view = self.frame.view;
        let tick_rate = f64::from(host.content.project.manifest.tick_rate);
        let milliseconds = (host.world.clock() as f64 * 1000.0 / tick_rate) as u64;
        let is_linear = self.frame.color_space == ColorSpace::Linear;
        let mut cells = 0;
        // Nearest first, so that less is drawn only to be covered.
        for &index in current.map.draw_order() {
            let layer = &map.layers[index];
            let z = layer.z - BEHIND;
            let Some([least, most]) = seen_at(&view, z) else {
                continue;
            };
            let parallax = Parallax::of(map, layer, &self.frame);
            let [left, top] = parallax.undo(map.to_pixels([least[0], most[1]]));
            let [right, bottom] = parallax.undo(map.to_pixels([most[0], least[1]]));
            let sight = Sight {
                cells: &current.cells,
                area: [left, top, right, bottom],
                milliseconds,
                kinds: Some(&host.content.kinds),
                is_reversed: !scenery.blends(index),
            };
            cells += scenery.cells_in_sight(index, &sight);
            host.check_triangles(cells / CELLS_A_TRIANGLE)?;
            scenery.each_quad(index, &sight, |quad| {
                let mut instance = parallax.instance(map, quad, z);
                if is_linear && quad.tint != Color::WHITE.to_f32() {
                    (instance.tint[..3].iter_mut()).for_each(|it| *it = srgb_to_linear(*it));
                }
                (self.queue).add_mesh(&view, (scenery.mesh(), quad.material), 0, instance);
                host.check_stage(self)
            })?;
        }
        Ok(())
    }
}

/// The least and greatest x and y that are in view at a z.
fn seen_at(view: &View, z: f32) -> Option<[[f32; 2]; 2]> {
    let crossings = view.edges().filter_map(|[from, to]| {
        let share = (z - from[2]) / (to[2] - from[2]);
        let point = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
        let is_found = (0.0..=1.0).contains(&share) && point.iter().all(|it| it.is_finite());
        is_found.then_some([point; 2])
    });
    crossings.reduce(|[least, most], [point, _]| {
        [
            [0, 1].map(|axis| least[axis].min(point[axis])),
            [0, 1].map(|axis| most[axis].max(point[axis])),
        ]
    })
}

impl Parallax {
    fn of(map: &PixelMap, layer: &PixelLayer, frame: &Frame) -> Self {
        let view = &frame.view;
        let [x, y, _] = view.camera.look_at;
        let middle = map.to_pixels([x, y]);
        let mut shift = [0, 1].map(|axis| {
            let away = middle[axis] - f64::from(layer.parallax_origin[axis]);
            away * (1.0 - f64::from(layer.parallax[axis]))
        });
        if view.is_orthographic() && view.camera.position[..2] == [x, y] {
            // The layer starts on a whole pixel of the frame. Tiles then share their edges whatever
            // the rounding, and a half goes the way that a sprite's edge does.
            let size = [frame.width, frame.height].map(f64::from);
            let zoom =
                size[1] * f64::from(view.projection[1][1]) / 2.0 / f64::from(map.pixels_per_unit);
            for axis in 0..2 {
                let start = (shift[axis] - middle[axis]) * zoom + size[axis] / 2.0;
                shift[axis] += ((start - 0.5 - 1.0 / 32.0).ceil() - start) / zoom;
            }
        }
        Self {
            scale: layer.parallax_scale.into(),
            shift,
        }
    }

    fn undo(&self, pixel: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (pixel[axis] - self.shift[axis]) / self.scale)
    }

    #[inline]
    fn instance(&self, map: &PixelMap, quad: &Quad, z: f32) -> Instance {
        let center = map.to_world([0, 1].map(|it| quad.center[it] * self.scale + self.shift[it]));
        let right = map.to_world(quad.across.map(|it| it * self.scale));
        let up = map.to_world(quad.down.map(|it| -it * self.scale));
        // Never the largest scale, which sets the radius for culling.
        let depth = right[0].abs().max(right[1].abs());
        let image = quad.material.texture.as_ref().map(|it| &it.levels[0]);
        let [wide, high] = image.map_or([1.0; 2], |it| [it.width, it.height].map(f64::from));
        let [left, top, width, height] = quad.region;
        Instance {
            matrix: [
                [right[0], up[0], 0.0, center[0]],
                [right[1], up[1], 0.0, center[1]],
                [0.0, 0.0, depth, z],
            ],
            tint: quad.tint,
            uv: [width / wide, height / high, left / wide, top / high].map(|it| it as f32),
            id: 0,
        }
    }
}
