//! Sprites: unlit quads that show a frame of a texture, pixel for pixel.
//!
//! Under a 2D camera they ignore the depth buffer, where they would tie with maps and with one
//! another. The order of drawing decides instead, so the solids of their layers join that order.

use std::sync::Arc;

use vitrine_assets::{Alpha, Filter, Material, Mesh, Shading, Texture};
use vitrine_format::SpriteStyle;

use super::{ByAddress, Phase, Queue};
use crate::vector::{Affine, Vec3, axes, dot, placed_box};
use crate::{Frame, Instance, View, clips};

/// A sprite to draw once.
pub struct Sprite<'a> {
    /// Its texture.
    pub texture: &'a Arc<Texture>,
    /// The frame, which wraps around the sheet; or `None` for whatever the texture plays.
    pub frame: Option<i32>,
    /// How it is shown.
    pub style: SpriteStyle,
    /// How many of its pixels make one unit before `matrix`.
    pub pixels_per_unit: f32,
    /// The top three rows of its world matrix.
    pub matrix: Affine,
    /// Multiplies its texels.
    pub tint: [f32; 4],
    /// Lower layers are drawn first.
    pub layer: i32,
    /// Its entity, or 0.
    pub id: u32,
}

/// A texture's address, the index of an alpha rule in [`ALPHAS`], and whether depth is ignored.
type Key = (usize, usize, bool);

/// A frame's size, a style and the pixels of a unit, which decide a sprite's rectangle.
type Layout = ([u32; 2], SpriteStyle, f32);

/// A cutout is for hard edges. It looks the same, is quicker, and tells whose its pixels are.
const ALPHAS: [Alpha; 3] = [Alpha::Cutout(0.5), Alpha::Blend, Alpha::Add];

/// What sprites are made of.
pub struct Sprites {
    mesh: Arc<Mesh>,
    /// This frame's materials, each with its place among the queue's pairs.
    materials: ByAddress<Key, (Arc<Material>, u32)>,
    last: Option<(Key, u32)>,
    /// Those of the last frame, which a GPU may know already.
    earlier: ByAddress<Key, Arc<Material>>,
    /// The last sprite's, which the next mostly shares.
    rectangle: Option<(Layout, [f32; 4])>,
    /// The layers in which a 2D camera sees one, with repeats.
    layers: Vec<i32>,
}

impl Default for Sprites {
    fn default() -> Self {
        Self {
            mesh: Arc::new(Mesh::quad()),
            materials: ByAddress::default(),
            last: None,
            earlier: ByAddress::default(),
            rectangle: None,
            layers: Vec::new(),
        }
    }
}

impl Sprites {
    pub fn begin(&mut self) {
        self.earlier.clear();
        let used = self.materials.drain();
        (self.earlier).extend(used.map(|(key, (material, _))| (key, material)));
        self.last = None;
        self.layers.clear();
    }

    /// A sprite's width, its height and its middle, before its matrix.
    #[inline(always)]
    fn rectangle(&mut self, sprite: &Sprite) -> [f32; 4] {
        let (frame_size, style) = (sprite.texture.frame_size(), &sprite.style);
        if let Some(((last_size, last_style, last_scale), rectangle)) = &self.rectangle
            && (*last_size, *last_scale) == (frame_size, sprite.pixels_per_unit)
            && last_style == style
        {
            return *rectangle;
        }
        let place = |texel| style.place(texel, frame_size, sprite.pixels_per_unit);
        let [left, top] = place([0.0; 2]);
        let [right, bottom] = place(style.shown(frame_size));
        let rectangle = [
            right - left,
            top - bottom,
            (left + right) / 2.0,
            (top + bottom) / 2.0,
        ];
        self.rectangle = Some(((frame_size, *style, sprite.pixels_per_unit), rectangle));
        rectangle
    }
}

impl Queue {
    /// The place of a sprite's mesh and material among the pairs.
    fn pair_of(&mut self, sprite: &Sprite, is_flat: bool) -> u32 {
        let texture = sprite.texture;
        let is_hard = is_flat && !texture.has_soft_alpha && sprite.tint[3] == 1.0;
        let alpha = if sprite.style.adds {
            2
        } else {
            usize::from(!is_hard)
        };
        let key = (Arc::as_ptr(texture).addr(), alpha, is_flat);
        let make = || Material {
            texture: Some(texture.clone()),
            filter: Filter::Nearest,
            shading: Shading::Unlit,
            alpha: ALPHAS[alpha],
            two_sided: true,
            on_top: is_flat,
            ..Material::default()
        };
        if let Some((_, pair)) = self.sprites.last.filter(|(last, _)| *last == key) {
            return pair;
        }
        let known = self.sprites.materials.get(&key).map(|&(_, pair)| pair);
        let pair = known.unwrap_or_else(|| {
            let material = (self.sprites.earlier.remove(&key)).unwrap_or_else(|| Arc::new(make()));
            let pair = self.index_of((&self.sprites.mesh.clone(), &material));
            self.sprites.materials.insert(key, (material, pair));
            pair
        });
        self.sprites.last = Some((key, pair));
        pair
    }

    /// Adds a sprite, unless `frame` does not show it. Within a layer, sprites go from back to
    /// front, then from top to bottom if they ask for it, and then in the order of their adding.
    pub fn add_sprite(&mut self, frame: &Frame, sprite: &Sprite) {
        let view = &frame.view;
        let is_flat = is_flat(view);
        let mut matrix = quad_matrix(&sprite.matrix, self.sprites.rectangle(sprite));
        if is_flat {
            snap(frame, &mut matrix);
        }
        let bounds = placed_box(&matrix, &self.sprites.mesh.bounds);
        self.counts.entities += 1;
        if view.excludes(bounds) {
            self.counts.culled += 1;
            self.culled_meshes += 1;
            return;
        }
        let (tick, tick_rate) = self.clock;
        let playing = || Some(clips::playing(sprite.texture, tick, tick_rate)?.into());
        let instance = Instance {
            matrix,
            tint: sprite.tint,
            uv: uv(sprite, sprite.frame.or_else(playing).unwrap_or(0)),
            id: sprite.id,
        };
        let pair = (self.pair_of(sprite, is_flat), Phase::Blended);
        self.triangles += 2;
        self.push_item(view, pair, (sprite.layer, instance), (bounds, true));
        if let Some(item) = self.items.last_mut().filter(|_| sprite.style.sorts_by_y) {
            item.height = sprite.matrix[1][3] + 0.0;
        }
        if is_flat && self.sprites.layers.last() != Some(&sprite.layer) {
            self.sprites.layers.push(sprite.layer);
        }
    }

    /// Has the solids that share a layer with a sprite be drawn from back to front with it.
    pub(super) fn order_solids_with_sprites(&mut self, view: &View) {
        let layers = &mut self.sprites.layers;
        if layers.is_empty() {
            return;
        }
        layers.sort_unstable();
        layers.dedup();
        for item in &mut self.items {
            if item.phase == Phase::Solid && layers.binary_search(&item.layer).is_ok() {
                // By its back, since a map's borders stand a little in front of their layer.
                let ([x, y, z], half) = self.bounds[item.index as usize];
                let depth = view.depth_of([x, y, z - half[2]]) + 0.0;
                item.depth = if depth.is_nan() { 0.0 } else { depth };
                item.phase = Phase::Blended;
            }
        }
    }
}

/// Whether a camera is orthographic and looks along −Z.
fn is_flat(view: &View) -> bool {
    let [x, y, z] = axes(&view.to_eye[2]);
    view.is_orthographic() && x == 0.0 && y == 0.0 && z > 0.0
}

/// The matrix that takes the unit quad to the sprite.
#[inline(always)]
fn quad_matrix(matrix: &Affine, [width, height, x, y]: [f32; 4]) -> Affine {
    let middle: Vec3 = [x, y, 0.0];
    let placed = |row: &[f32; 4]| {
        [
            row[0] * width,
            row[1] * height,
            row[2],
            row[3] + dot(axes(row), middle),
        ]
    };
    [placed(&matrix[0]), placed(&matrix[1]), placed(&matrix[2])]
}

/// Moves an upright quad by less than a pixel, so that its top left is a pixel's. Left to the
/// rasteriser, its two sides could be rounded in different ways.
fn snap(frame: &Frame, matrix: &mut Affine) {
    let view = &frame.view;
    let scale = f64::from(view.projection[1][1]) * f64::from(frame.height) / 2.0;
    let is_upright = |row: &[f32; 4]| f64::from(row[0].abs().min(row[1].abs())) * scale < 0.01;
    if !matrix[..2].iter().all(is_upright) {
        return;
    }
    for (axis, side, way) in [(0, frame.width, 1.0), (1, frame.height, -1.0)] {
        let row = &mut matrix[axis];
        let from_eye = f64::from(row[3]) - f64::from(view.camera.position[axis]);
        let half = f64::from(row[0].abs().max(row[1].abs())) / 2.0;
        let edge = f64::from(side) / 2.0 + (way * from_eye - half) * scale;
        // The first pixel that the rasteriser, which keeps sixteenths, would give a map's edge.
        let pixel = rounded_down(edge - 17.0 / 32.0) + 1.0;
        row[3] = (f64::from(row[3]) + (pixel - edge) * (way / scale)) as f32;
    }
}

/// Unlike `f64::floor`, it is never a call. It is exact for any place near a frame.
#[inline(always)]
fn rounded_down(value: f64) -> f64 {
    // Doubles from 2⁵² to 2⁵³ are the integers.
    const SHIFT: f64 = (3u64 << 51) as f64;
    let nearest = value + SHIFT - SHIFT;
    nearest - f64::from(u8::from(nearest > value))
}

fn uv(sprite: &Sprite, frame: i32) -> [f32; 4] {
    let [left, top, width, height] = sprite.texture.frame_rect(frame);
    let [x, y, width, height] = sprite.style.region.unwrap_or([0, 0, width, height]);
    let [across, down] = sprite.texture.size().map(|side| side as f32);
    [
        width as f32 / across,
        height as f32 / down,
        (left + x) as f32 / across,
        (top + y) as f32 / down,
    ]
}
