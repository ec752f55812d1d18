//! The terrains that a game makes, with their textures looked up.

use std::collections::BTreeMap;
use std::sync::Arc;

use vitrine_assets::terrain::{Grid, Terrain, TerrainError};
use vitrine_assets::{Filter, Material, Shading, Splat, SplatLayer};
use vitrine_format::binary::{Malformed, Reader, Writer};

use super::recipe::{MaterialRecipe, check_reference};
use super::{Library, replace};
use crate::Failure;
use crate::error::unknown;
use crate::words::{Words, bad_setting};

impl From<TerrainError> for Failure {
    fn from(error: TerrainError) -> Self {
        Self::Misuse(error.to_string())
    }
}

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
    look: Arc<Look>,
}

#[derive(Clone)]
pub struct Look {
    visible: bool,
    smooth_map: bool,
    smooth_layers: bool,
    map: String,
    /// Each layer's texture, repeat length and roughness.
    layers: [(String, [f32; 2]); 4],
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
                (1, on @ 0..=1) => self.visible = on == 1,
                (2, on @ 0..=1) => self.smooth_map = on == 1,
                (3, on @ 0..=1) => self.smooth_layers = on == 1,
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

    fn uses(&self, texture: &str) -> bool {
        self.map == texture || self.layers.iter().any(|(name, _)| name == texture)
    }
}

/// The checked grid that the settings of `terrain.create` describe.
pub fn make_grid([columns, rows]: [u32; 2], settings: &[u32]) -> Result<Grid, Failure> {
    let (mut grid, mut words) = (Grid::new(columns, rows), Words(settings));
    while let Some(tag) = words.next() {
        match tag {
            1 => [grid.spacing] = words.floats()?,
            2 => grid.center = words.floats()?,
            3 => grid.chunk_size = words.word()?,
            4 => grid.levels = Some(words.word()?),
            5 => grid.detail_distance = Some(f32::from_bits(words.word()?)),
            _ => return Err(bad_setting(tag)),
        }
    }
    grid.check()?;
    Ok(grid)
}

/// The inverse of [`make_grid`].
fn settings_of(grid: &Grid) -> Vec<u32> {
    let Grid {
        size: _,
        spacing,
        center,
        chunk_size,
        levels,
        detail_distance,
    } = *grid;
    let [x, y, z] = center.map(f32::to_bits);
    let mut words = vec![1, spacing.to_bits(), 2, x, y, z, 3, chunk_size];
    words.extend(levels.into_iter().flat_map(|levels| [4, levels]));
    words.extend(
        detail_distance
            .into_iter()
            .flat_map(|far| [5, far.to_bits()]),
    );
    words
}

impl Library {
    pub fn terrain(&self, name: &str) -> Result<&Ground, Failure> {
        let all = &self.terrains.by_name;
        all.get(name).ok_or_else(|| {
            Failure::Misuse(unknown("terrain", name, all.keys().map(|name| &**name)))
        })
    }

    pub fn visible_terrains(&self) -> impl Iterator<Item = &Ground> {
        let all = self.terrains.by_name.values();
        all.filter(|ground| ground.look.visible)
    }

    pub fn remove_terrain(&mut self, name: &str) -> Result<(), Failure> {
        let terrains = Arc::make_mut(&mut self.terrains);
        if let Some(old) = replace(&mut terrains.by_name, name, None)? {
            terrains.vertices -= old.terrain.grid().vertices();
        }
        Ok(())
    }

    /// Makes or replaces a terrain. Nothing is built unless there is room for it.
    pub fn create_terrain(
        &mut self,
        name: &str,
        grid: Grid,
        heights: &[f32],
    ) -> Result<(), Failure> {
        self.remove_terrain(name)?;
        self.check_room([grid.vertices(), 0, 1])?;
        let terrain = Arc::new(Terrain::new(grid, heights)?);
        self.link_terrain(name, terrain, Look::default());
        Arc::make_mut(&mut self.terrains).vertices += grid.vertices();
        Ok(())
    }

    pub fn edit_terrain<R>(
        &mut self,
        name: &str,
        edit: impl FnOnce(&mut Terrain) -> Result<R, TerrainError>,
    ) -> Result<R, Failure> {
        let mut ground = self.terrain(name)?.clone();
        let reply = edit(Arc::make_mut(&mut ground.terrain))?;
        let terrains = Arc::make_mut(&mut self.terrains);
        terrains.by_name.insert(name.into(), ground);
        Ok(reply)
    }

    pub fn restyle_terrain(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Look) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let ground = self.terrain(name)?;
        let (terrain, mut look) = (ground.terrain.clone(), Look::clone(&ground.look));
        change(&mut look)?;
        self.link_terrain(name, terrain, look);
        Ok(())
    }

    /// Has the terrains that use a texture take up its new content, and counts them.
    pub(super) fn relink_terrains(&mut self, texture: &str) -> usize {
        let before = self.terrains.clone();
        let mut count = 0;
        for (name, ground) in &before.by_name {
            if ground.look.uses(texture) {
                self.link_terrain(name, ground.terrain.clone(), Look::clone(&ground.look));
                count += 1;
            }
        }
        count
    }

    fn link_terrain(&mut self, name: &str, terrain: Arc<Terrain>, look: Look) {
        let filter = |smooth| [Filter::Nearest, Filter::Bilinear][usize::from(smooth)];
        let layer = |(name, [repeat, roughness]): &(String, [f32; 2])| SplatLayer {
            texture: self.texture(name).cloned(),
            repeat: *repeat,
            roughness: *roughness,
        };
        let material = Arc::new(Material {
            shading: Shading::Pbr,
            filter: filter(look.smooth_layers),
            splat: Some(Arc::new(Splat {
                map: self.texture(&look.map).cloned(),
                map_filter: filter(look.smooth_map),
                layers: look.layers.each_ref().map(layer),
            })),
            ..Material::default()
        });
        let ground = Ground {
            terrain,
            material,
            look: Arc::new(look),
        };
        let terrains = Arc::make_mut(&mut self.terrains);
        terrains.by_name.insert(name.into(), ground);
    }

    pub(super) fn write_terrains(&self, out: &mut Writer) {
        out.list(&self.terrains.by_name, |out, (name, ground)| {
            let grid = ground.terrain.grid();
            let Look {
                visible,
                smooth_map,
                smooth_layers,
                map,
                layers,
            } = &*ground.look;
            out.text(name);
            grid.size.into_iter().for_each(|side| out.u32(side));
            out.list(settings_of(grid), Writer::u32);
            let heights = ground.terrain.heights(grid.samples());
            out.list(heights.into_iter().flatten(), Writer::f32);
            for &flag in [visible, smooth_map, smooth_layers] {
                out.bool(flag);
            }
            out.text(map);
            for (texture, numbers) in layers {
                out.text(texture);
                out.floats(numbers);
            }
        });
    }

    pub(super) fn read_terrain(&mut self, from: &mut Reader) -> Result<(), Malformed> {
        let (name, size) = (from.text()?, [from.u32()?, from.u32()?]);
        let settings = from.list(("settings", MaterialRecipe::MOST_WORDS), Reader::u32)?;
        let heights = from.list(("heights", from.0.len() / 4), Reader::f32)?;
        self.create_terrain(name, make_grid(size, &settings)?, &heights)?;
        let mut look = Look {
            visible: from.bool()?,
            smooth_map: from.bool()?,
            smooth_layers: from.bool()?,
            ..Look::default()
        };
        look.set_map(from.text()?)?;
        for index in 0..4 {
            look.set_layer(index, from.text()?, from.floats()?)?;
        }
        self.link_terrain(name, self.terrain(name)?.terrain.clone(), look);
        Ok(())
    }
}
