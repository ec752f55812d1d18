//! How each terrain is drawn.

use std::{collections::BTreeMap, sync::Arc};

use vitrine_format::{Alpha, FileError, Filter, MapTerrain, Project, Shading};

use super::atlas::{Atlas, frame_size};
use crate::{Material, Texture, Wrap, assets::Named, budget::Budget};

const CUTOUT: Alpha = Alpha::Cutout(0.5);

#[derive(Debug)]
pub(super) struct Look {
    pub material: Arc<Material>,
    pub fill: Fill,
    /// 0 without an edge.
    pub priority: u16,
    /// What it spills over its neighbours.
    pub border: Option<(Atlas, Arc<Material>)>,
    /// The longer side of its frame or its tile, in texels.
    pub texels: u32,
}

/// How a terrain fills its own cells.
#[derive(Debug)]
pub(super) enum Fill {
    /// A quad for each.
    Single,
    /// Its texture repeats, so a quad covers many.
    Merged,
    Autotile(Atlas),
}

/// Makes looks. All maps share a texture's atlas.
pub(super) struct Looks<'a> {
    project: &'a Project,
    textures: &'a Named<Texture>,
    materials: &'a Named<Material>,
    atlases: BTreeMap<&'a str, Result<Atlas, FileError>>,
}

impl<'a> Looks<'a> {
    pub fn new(
        project: &'a Project,
        textures: &'a Named<Texture>,
        materials: &'a Named<Material>,
    ) -> Self {
        Self {
            project,
            textures,
            materials,
            atlases: BTreeMap::new(),
        }
    }

    /// A missing texture or material leaves a terrain white.
    pub fn of(&mut self, terrain: &'a MapTerrain, budget: &mut Budget) -> Result<Look, FileError> {
        let (material, texture_name) = self.material(terrain);
        let texture = material.texture.as_deref();
        let repeats = texture.is_some_and(|it| it.wrap == [Wrap::Repeat; 2] && it.grid == [1, 1]);
        let mut look = Look {
            fill: if repeats && material.grid == [1, 1] {
                Fill::Merged
            } else {
                Fill::Single
            },
            priority: 0,
            border: None,
            texels: texture.map_or(1, |it| frame_size(it).into_iter().fold(1, u32::max)),
            material: material.clone(),
        };
        let file = texture_name.and_then(|name| self.project.textures.get_key_value(name));
        let file = file.filter(|(_, file)| file.autotile || file.edge.is_some());
        let (Some(texture), Some((name, file))) = (texture, file) else {
            return Ok(look);
        };
        let atlas = self.atlases.entry(name).or_insert_with(|| {
            let atlas = match &file.edge {
                Some(edge) => Atlas::of_borders(texture, edge, budget),
                None => Atlas::of_tiles(texture, budget),
            };
            let msg = |why| format!("size: on a tile map, the texture {why}");
            atlas.map_err(|why| FileError::new(&file.file, file.size_at, msg(why)))
        });
        let atlas = atlas.clone()?;
        let mut cut = Material {
            texture: Some(atlas.texture.clone()),
            grid: atlas.texture.grid,
            ..Material::clone(&material)
        };
        if let Some(edge) = &file.edge {
            cut.two_sided = true;
            if cut.alpha == Alpha::Opaque {
                cut.alpha = CUTOUT;
            }
            look.priority = edge.priority;
            look.border = Some((atlas, Arc::new(cut)));
        } else {
            look.material = Arc::new(cut);
            look.texels = atlas.piece[0];
            look.fill = Fill::Autotile(atlas);
        }
        Ok(look)
    }

    /// A terrain's material, and the name of that material's texture.
    fn material(&self, terrain: &'a MapTerrain) -> (Arc<Material>, Option<&'a str>) {
        if let Some(name) = &terrain.material
            && let Some(material) = self.materials.get(name)
        {
            let file = self.project.materials.get(name);
            return (material.clone(), file.and_then(|it| it.texture.as_deref()));
        }
        let name = terrain.texture.as_deref();
        let texture = name.and_then(|name| self.textures.get(name));
        let material = Material {
            grid: texture.map_or([1, 1], |texture| texture.grid),
            texture: texture.cloned(),
            shading: Shading::Unlit,
            two_sided: true,
            filter: Filter::Nearest,
            alpha: CUTOUT,
            ..Material::default()
        };
        (Arc::new(material), name)
    }
}
