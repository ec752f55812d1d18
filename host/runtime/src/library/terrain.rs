//! A terrain, how it is drawn, and the words that describe both.

use std::collections::BTreeMap;
use std::sync::Arc;

use vitrine_assets::terrain::{Grid, Terrain};
use vitrine_assets::{Material, SplatLayer};

use super::recipe::check_reference;
use crate::failure::Failure;
use crate::tags::{terrain_configure, terrain_create};
use crate::words::{Words, bad_setting};

/// All of a run's terrains, and what they count against the limit on vertices.
#[derive(Clone, Default)]
pub struct Terrains {
    pub by_name: BTreeMap<Arc<str>, Ground>,
    pub vertices: u64,
}

/// A terrain and how it is drawn.
#[derive(Clone)]
pub struct Ground {
    pub terrain: Arc<Terrain>,
    pub material: Arc<Material>,
    pub(super) look: Arc<Look>,
}

impl Ground {
    pub fn is_visible(&self) -> bool {
        self.look.visible
    }
}

#[derive(Clone)]
pub struct Look {
    pub(super) visible: bool,
    pub(super) smooth_map: bool,
    pub(super) smooth_layers: bool,
    pub(super) map: String,
    /// Each layer's texture, repeat length and roughness.
    pub(super) layers: [(String, [f32; 2]); 4],
}

impl Default for Look {
    fn default() -> Self {
        let layer = SplatLayer::default();
        Self {
            visible: true,
            smooth_map: true,
            smooth_layers: true,
            map: String::new(),
            layers: std::array::from_fn(|_| (String::new(), [layer.repeat, layer.roughness])),
        }
    }
}

impl Look {
    pub fn configure(&mut self, settings: &[u32]) -> Result<(), Failure> {
        let mut words = Words(settings);
        while let Some(tag) = words.next() {
            match (tag, words.word()?) {
                (terrain_configure::VISIBLE, on @ 0..=1) => self.visible = on == 1,
                (terrain_configure::MAP_FILTER, on @ 0..=1) => self.smooth_map = on == 1,
                (terrain_configure::LAYER_FILTER, on @ 0..=1) => self.smooth_layers = on == 1,
                _ => return Err(bad_setting(tag)),
            }
        }
        Ok(())
    }

    pub fn set_map(&mut self, texture: &str) -> Result<(), Failure> {
        check_reference(texture)?;
        self.map = texture.into();
        Ok(())
    }

    pub fn set_layer(
        &mut self,
        index: u32,
        texture: &str,
        [repeat, roughness]: [f32; 2],
    ) -> Result<(), Failure> {
        check_reference(texture)?;
        let fits = (1e-6..=1e9).contains(&repeat) && (0.0..=1.0).contains(&roughness);
        let layer = self.layers.get_mut(index as usize).filter(|_| fits);
        *layer.ok_or_else(|| {
            Failure::Misuse(format!(
                "layer {index} with the repeat length {repeat:?} and the roughness {roughness:?} is out of range; use layer 0 to 3, a length of 1e-6 to 1e9 and a roughness of 0 to 1"
            ))
        })? = (texture.into(), [repeat, roughness]);
        Ok(())
    }

    pub(super) fn uses(&self, texture: &str) -> bool {
        self.map == texture || self.layers.iter().any(|(name, _)| name == texture)
    }
}

/// The checked grid that the settings of `terrain.create` describe.
pub fn make_grid([columns, rows]: [u32; 2], settings: &[u32]) -> Result<Grid, Failure> {
    let mut grid = Grid::new(columns, rows);
    let mut words = Words(settings);
    while let Some(tag) = words.next() {
        match tag {
            terrain_create::SPACING => [grid.spacing] = words.floats()?,
            terrain_create::CENTRE => grid.center = words.floats()?,
            terrain_create::CHUNK_SIZE => grid.chunk_size = words.word()?,
            terrain_create::LEVELS => grid.levels = Some(words.word()?),
            terrain_create::DETAIL_DISTANCE => {
                grid.detail_distance = Some(f32::from_bits(words.word()?))
            }
            _ => return Err(bad_setting(tag)),
        }
    }
    grid.check()?;
    Ok(grid)
}

/// The inverse of [`make_grid`].
pub(super) fn settings_of(grid: &Grid) -> Vec<u32> {
    let Grid {
        size: _,
        spacing,
        center,
        chunk_size,
        levels,
        detail_distance,
    } = *grid;
    let [x, y, z] = center.map(f32::to_bits);
    let mut words = vec![terrain_create::SPACING, spacing.to_bits()];
    words.extend([terrain_create::CENTRE, x, y, z]);
    words.extend([terrain_create::CHUNK_SIZE, chunk_size]);
    if let Some(levels) = levels {
        words.extend([terrain_create::LEVELS, levels]);
    }
    if let Some(distance) = detail_distance {
        words.extend([terrain_create::DETAIL_DISTANCE, distance.to_bits()]);
    }
    words
}
