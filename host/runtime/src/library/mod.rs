//! The models, materials and textures that a game makes, and the lookup of any asset by name.

pub mod recipe;
mod stored;
pub mod terrain;
mod terrain_edits;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use vitrine_assets::{AssetLimits, Material, Mesh, Model, Part, Texture};
use vitrine_format::{Aabb, NAME_RULE, QUAD_MODEL, is_made_name, quote};
use vitrine_world::Naming;

use self::recipe::MaterialRecipe;
use crate::content::Content;
use crate::failure::Failure;

static QUAD: LazyLock<Arc<Model>> = LazyLock::new(|| {
    Arc::new(Model::new(vec![Part {
        mesh: Arc::new(Mesh::quad()),
        material: None,
    }]))
});

/// A made asset: what it was made from, and that with the names it uses looked up.
#[derive(Clone)]
struct Linked<R, T> {
    recipe: Arc<R>,
    asset: Arc<T>,
}

/// Each part's mesh and the name of its material.
pub type ModelRecipe = Vec<(Arc<Mesh>, String)>;

#[derive(Clone, Default)]
struct Tables {
    models: BTreeMap<Arc<str>, Linked<ModelRecipe, Model>>,
    materials: BTreeMap<Arc<str>, Linked<MaterialRecipe, Material>>,
    textures: BTreeMap<Arc<str>, Arc<Texture>>,
    vertices: u64,
    texels: u64,
    parts: usize,
}

/// All the assets of a run. Clones share everything until one is changed.
#[derive(Clone)]
pub struct Library {
    content: Arc<Content>,
    made: Arc<Tables>,
    /// Those of the made models, apart so that the world keeps no mesh or texture alive.
    bounds: Arc<BTreeMap<Arc<str>, Aabb>>,
    /// Likewise the sizes of the made textures.
    sizes: Arc<BTreeMap<Arc<str>, [u32; 2]>>,
    terrains: Arc<terrain::Terrains>,
}

impl Library {
    pub fn new(content: &Arc<Content>) -> Self {
        Self {
            content: content.clone(),
            made: Arc::default(),
            bounds: Arc::default(),
            sizes: Arc::default(),
            terrains: Arc::default(),
        }
    }

    /// What the game may call a model that it makes, and the materials of its parts.
    pub fn naming(&self) -> Naming {
        self.content.naming
    }

    pub fn has_same_bounds(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bounds, &other.bounds)
    }

    pub fn has_same_sizes(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.sizes, &other.sizes)
    }

    pub fn model(&self, name: &str) -> Option<&Arc<Model>> {
        let made = || self.made.models.get(name).map(|made| &made.asset);
        self.content
            .assets
            .model(name)
            .or_else(made)
            .or_else(|| (name == QUAD_MODEL).then(|| &*QUAD))
    }

    pub fn material(&self, name: &str) -> Option<&Arc<Material>> {
        self.content
            .assets
            .material(name)
            .or_else(|| self.made.materials.get(name).map(|made| &made.asset))
    }

    pub fn texture(&self, name: &str) -> Option<&Arc<Texture>> {
        self.content
            .assets
            .texture(name)
            .or_else(|| self.made.textures.get(name))
    }

    /// All the terrains, by name.
    pub fn terrains(&self) -> impl Iterator<Item = (&str, &terrain::Ground)> {
        self.terrains
            .by_name
            .iter()
            .map(|(name, ground)| (&**name, ground))
    }

    /// Model bounds as the world asks for them.
    pub fn bounds(&self) -> vitrine_world::ModelBounds {
        let packed = Self::new(&self.content);
        let made = self.bounds.clone();
        Arc::new(move |name| {
            let of_packed = packed.model(name).map(|model| model.bounds);
            of_packed.or_else(|| made.get(name).copied())
        })
    }

    /// The sizes of sprites as the world asks for them.
    pub fn sheets(&self) -> vitrine_world::Sheets {
        let content = self.content.clone();
        let made = self.sizes.clone();
        vitrine_world::Sheets {
            pixels_per_unit: content.project.manifest.pixels_per_unit,
            frame_sizes: Arc::new(move |name| {
                let of_packed = content.assets.texture(name).map(|it| it.frame_size());
                of_packed.or_else(|| made.get(name).copied())
            }),
        }
    }

    /// No less than the memory of the made assets.
    pub fn held_bytes(&self) -> u64 {
        let vertices = self.made.vertices + self.terrains.vertices;
        bytes_for([vertices, self.made.texels, self.made_count() as u64])
    }

    /// The made textures, materials, terrains and parts of models.
    pub fn made_count(&self) -> usize {
        self.made.textures.len()
            + self.made.materials.len()
            + self.made.parts
            + self.terrains.by_name.len()
    }

    /// What the project's and the made assets count against the limits.
    pub fn usage(&self) -> [(&'static str, u64); 3] {
        let assets = &self.content.assets;
        [
            (
                "vertices",
                assets.vertex_count() + self.made.vertices + self.terrains.vertices,
            ),
            ("texels", assets.texel_count() + self.made.texels),
            ("made_assets", self.made_count() as u64),
        ]
    }

    /// Checks that there is room for this much more of each thing in [`usage`](Self::usage).
    pub fn check_room(&self, more: [u64; 3]) -> Result<(), Failure> {
        let limits = &self.content.limits;
        let limits = [limits.vertices, limits.texels, limits.made_assets];
        for (((name, used), more), value) in self.usage().into_iter().zip(more).zip(limits) {
            if used.saturating_add(more) > value {
                return Err(Failure::Limit { name, value });
            }
        }
        Ok(())
    }

    /// Replaces or, with `None`, removes a model.
    pub fn set_model(&mut self, name: &str, recipe: Option<ModelRecipe>) -> Result<(), Failure> {
        check_made_name(name, self.naming())?;
        let new = recipe.map(|recipe| Linked {
            asset: self.link_model(&recipe),
            recipe: Arc::new(recipe),
        });
        let vertices = |model: &Linked<ModelRecipe, Model>| -> u64 {
            model
                .recipe
                .iter()
                .map(|(mesh, _)| recipe::vertex_count(mesh))
                .sum()
        };
        let made = Arc::make_mut(&mut self.made);
        let bounds = new.as_ref().map(|model| model.asset.bounds);
        let old = put(&mut made.models, name, new.clone());
        put(Arc::make_mut(&mut self.bounds), name, bounds);
        if let Some(new) = new {
            made.vertices += vertices(&new);
            made.parts += new.recipe.len();
        }
        if let Some(old) = old {
            made.vertices -= vertices(&old);
            made.parts -= old.recipe.len();
        }
        self.check_room([0; 3])
    }

    /// Likewise a material. [`relink`](Self::relink) must follow.
    pub fn set_material(
        &mut self,
        name: &str,
        recipe: Option<MaterialRecipe>,
    ) -> Result<(), Failure> {
        let new = recipe.map(|recipe| Linked {
            asset: self.link_material(&recipe),
            recipe: Arc::new(recipe),
        });
        replace(&mut Arc::make_mut(&mut self.made).materials, name, new)?;
        self.check_room([0; 3])
    }

    /// Likewise a texture. [`relink`](Self::relink) must follow.
    pub fn set_texture(&mut self, name: &str, texture: Option<Texture>) -> Result<(), Failure> {
        let size = |texture: &Texture| {
            texture
                .levels
                .first()
                .map_or(0, |image| image.pixels.len() as u64)
        };
        let made = Arc::make_mut(&mut self.made);
        let added = texture.as_ref().map_or(0, size);
        let frame_size = texture.as_ref().map(Texture::frame_size);
        let removed = replace(&mut made.textures, name, texture.map(Arc::new))?;
        if self.sizes.get(name) != frame_size.as_ref() {
            put(Arc::make_mut(&mut self.sizes), name, frame_size);
        }
        made.texels = made.texels + added - removed.as_deref().map_or(0, size);
        self.check_room([0; 3])
    }

    /// Has the users of the texture or material `name` take up its new content. Returns how many
    /// materials, terrains and parts of models that were.
    pub fn relink(&mut self, name: &str) -> usize {
        let mut count = self.relink_terrains(name);
        let before = self.clone();
        let mut changed = std::collections::BTreeSet::from([name]);
        for (user, made) in before
            .made
            .materials
            .iter()
            .filter(|(_, made)| made.recipe.texture == name)
        {
            let linked = Linked {
                asset: self.link_material(&made.recipe),
                recipe: made.recipe.clone(),
            };
            Arc::make_mut(&mut self.made)
                .materials
                .insert(user.clone(), linked);
            changed.insert(user);
            count += 1;
        }
        let is_stale = |recipe: &ModelRecipe| {
            recipe
                .iter()
                .any(|(_, material)| changed.contains(material.as_str()))
        };
        for (user, made) in before
            .made
            .models
            .iter()
            .filter(|(_, made)| is_stale(&made.recipe))
        {
            let linked = Linked {
                asset: self.link_model(&made.recipe),
                recipe: made.recipe.clone(),
            };
            Arc::make_mut(&mut self.made)
                .models
                .insert(user.clone(), linked);
            count += made.recipe.len();
        }
        count
    }

    fn link_material(&self, recipe: &MaterialRecipe) -> Arc<Material> {
        let texture = self.texture(&recipe.texture).cloned();
        let grid = recipe
            .grid
            .or(texture.as_ref().map(|texture| texture.grid))
            .unwrap_or([1, 1]);
        Arc::new(Material {
            texture,
            grid,
            ..recipe.plain.clone()
        })
    }

    fn link_model(&self, recipe: &ModelRecipe) -> Arc<Model> {
        let part = |(mesh, name): &(Arc<Mesh>, String)| {
            let material =
                (!name.is_empty()).then(|| self.material(name).cloned().unwrap_or_default());
            Part {
                mesh: mesh.clone(),
                material,
            }
        };
        Arc::new(Model::new(recipe.iter().map(part).collect()))
    }
}

/// The memory of so many made vertices, texels and assets. They count twice, since the last frame
/// keeps those that a tick replaces.
pub fn bytes_for([vertices, texels, assets]: [u64; 3]) -> u64 {
    2 * (vertices * AssetLimits::VERTEX_BYTES
        + texels * AssetLimits::TEXEL_BYTES
        + assets * AssetLimits::ASSET_BYTES)
}

fn replace<T>(
    table: &mut BTreeMap<Arc<str>, T>,
    name: &str,
    new: Option<T>,
) -> Result<Option<T>, Failure> {
    check_made_name(name, Naming::Strict)?;
    Ok(put(table, name, new))
}

fn put<T>(table: &mut BTreeMap<Arc<str>, T>, name: &str, new: Option<T>) -> Option<T> {
    match new {
        Some(new) => table.insert(name.into(), new),
        None => table.remove(name),
    }
}

fn check_made_name(name: &str, naming: Naming) -> Result<(), Failure> {
    let is_reserved = ["vitrine:", "world:"].iter().any(|it| name.starts_with(it));
    let cure = match naming {
        Naming::Strict if is_reserved || !is_made_name(name) => format!(
            "give a made asset two names with a `:` between, such as \"my:rock\"; for each, {NAME_RULE}"
        ),
        Naming::Open if is_reserved || !name.contains(':') || name.len() > Naming::LONGEST => {
            "give a made model at most 256 bytes with a `:`, not starting with `world:` or `vitrine:`"
                .into()
        }
        _ => return Ok(()),
    };
    Err(Failure::Misuse(format!("bad name {}; {cure}", quote(name))))
}
