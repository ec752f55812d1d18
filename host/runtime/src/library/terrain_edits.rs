//! Making, changing and removing a run's terrains.

use std::sync::Arc;

use vitrine_assets::terrain::{Grid, Terrain, TerrainError};
use vitrine_assets::{Filter, Material, Shading, Splat, SplatLayer};

use super::terrain::{Ground, Look};
use super::{Library, replace};
use crate::failure::{Failure, unknown};

impl Library {
    pub fn find_terrain(&self, name: &str) -> Option<&Terrain> {
        Some(&self.terrains.by_name.get(name)?.terrain)
    }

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
        let terrain = ground.terrain.clone();
        let mut look = Look::clone(&ground.look);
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

    pub(super) fn link_terrain(&mut self, name: &str, terrain: Arc<Terrain>, look: Look) {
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
}
