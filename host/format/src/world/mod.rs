//! World files: ground and things that follow from a seed, and exist only around a focus.

mod feature;
mod fit;
mod rules;

use serde_json::Value as Json;

pub use self::{
    feature::{Feature, FeatureKind},
    rules::{Area, Growth, Place, PrefabUse, Scatter, SiteRule, Vegetation},
};
use crate::{
    asset::AssetKind,
    color::Color,
    effects::{self, Haze, Post, Shadows, Sky},
    entity::{self, SceneEntity},
    error::{FileErrors, Location},
    field::{Field, Object},
    json::tree::Value,
    scene::{self, Camera, ColorSpace, Fog, Light, Scene},
    source,
    table::{COLOR, Custom, Integer, MATERIAL_NAME, NAME, Number, Table, by_hand, counted, record},
    unique::Names,
};

const TAG: &str = "world/1";
const MAX_BIOMES: usize = 256;
/// Beyond this many metres from the origin, an f32 no longer holds millimetres.
const MAX_REACH: f64 = 8192.0;
/// What the names of streamed entities start with.
const RESERVED: [&str; 3] = ["chunk_", "site_", "place_"];

record! {
    /// A world as its file describes it. Its ground is the XZ plane, cut into cells and chunks.
    #[derive(Clone, Debug, PartialEq)]
    pub struct StreamedWorld, const WORLD: WorldKeys {
        /// Its name, file, camera, light and the entities that are never streamed. It has no map.
        pub scene: Scene;
        /// Decides all that is generated. The run's seed plays no part.
        pub seed: u64 = Integer(0, u64::MAX), or 0;
        /// A cell's side in metres.
        pub cell: f32 = Number::Above(0.0, 64.0), or 1.0;
        /// A chunk's side in cells.
        pub chunk: u32 = Integer(4, 64), or 16;
        /// Chunks each way from the origin; at most 8192 metres.
        pub extent: u32 = Integer(1, 4096), or 512;
        /// Chunks that are loaded each way from the focus.
        pub view: u32 = Integer(1, 4), or 1;
        /// About how many cells wide a biome is.
        pub biome_scale: u32 = Integer(4, 4096), or 64;
        /// The view, from the start cell.
        camera: Camera = scene::CAMERA_TYPE, required;
        /// The one directional light.
        light: Light = scene::LIGHT_TYPE, or Light::default();
        /// The colour of empty pixels.
        background: Color = COLOR, or Scene::DEFAULT_BACKGROUND;
        /// Whether colours are lit as written, or decoded from sRGB first; linear with any effect.
        color_space: ColorSpace = scene::COLOR_SPACE_TYPE, or ColorSpace::default();
        /// Fog that thickens evenly with distance.
        fog: Fog = scene::FOG_TYPE, optional;
        /// An atmosphere, which replaces the background and the ambient light.
        sky: Sky = effects::SKY_TYPE, optional;
        /// Fog that thickens with depth and thins with height.
        haze: Haze = effects::HAZE_TYPE, optional;
        /// Has the light cast shadows.
        shadows: Shadows = effects::SHADOWS_TYPE, optional;
        /// Bloom, tone mapping and smooth edges; on with any other effect, unless it is false.
        post: Option<Post> = effects::POST_TYPE, optional;
        /// Placed from the start cell, and never streamed.
        entities: Vec<SceneEntity> = entity::LIST, or Vec::new();
        /// The kinds of ground.
        /// There is at least one.
        pub biomes: Vec<Biome> =
            Custom(biomes, || counted(BIOME.schema(), 1, MAX_BIOMES)), required;
        /// The shape of the ground, and its water.
        pub terrain: Landscape =
            Custom(|field| LANDSCAPE.open(field).map(read_landscape), || LANDSCAPE.schema()),
            or Landscape::default();
        /// Hills, plains, lakes and seas, which act in this order.
        features: () = by_hand(feature::schema), optional;
        /// Hills, plains, lakes and seas, which act in this order.
        pub features: Vec<Feature>;
        /// Prefabs of one cell, strewn everywhere.
        scatter: () = by_hand(rules::scatter_schema), optional;
        /// Prefabs of one cell, strewn everywhere.
        pub scatter: Vec<Scatter>;
        /// Plants: prefabs of one cell, or models that are only drawn.
        vegetation: () = by_hand(rules::vegetation_schema), optional;
        /// Plants: prefabs of one cell, or models that are only drawn.
        pub vegetation: Vec<Vegetation>;
        /// Prefabs that recur, at most one in each region.
        sites: () = by_hand(rules::sites_schema), optional;
        /// Prefabs that recur, at most one in each region.
        pub sites: Vec<SiteRule>;
        /// Prefabs at given cells.
        places: () = by_hand(rules::places_schema), optional;
        /// Prefabs at given cells.
        pub places: Vec<Place>;
    }
}

record! {
    /// A kind of ground.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Biome, const BIOME: BiomeKeys, fn read_biome {
        /// Unique among the biomes.
        pub name: String = NAME, required;
        /// A material with a tiling texture.
        pub ground: String = MATERIAL_NAME, required;
        /// Its share of the world, beside the others' weights.
        pub weight: u32 = Integer(1, 1000), or 1;
        /// Where it is written, for errors.
        pub at: Location;
    }
}

record! {
    /// The shape of a world's ground before its features, and its water.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Landscape, const LANDSCAPE: LandscapeKeys, fn read_landscape {
        /// The most metres that the ground rises and falls.
        pub relief: f32 = Number::Within(0.0, 256.0), or 0.0;
        /// About how many cells wide a rise is.
        pub relief_scale: u32 = Integer(4, 4096), or 48;
        /// Ground below this height is under water.
        pub sea_level: Option<f32> = Number::Within(-1024.0, 1024.0), optional;
        /// The water's material.
        pub water: Option<String> = MATERIAL_NAME, optional;
        /// Metres at which the ground gets coarser; 0 stands for two chunks.
        pub lod_distance: f32 = Number::Within(0.0, 100_000.0), or 0.0;
    }
}

impl Default for Landscape {
    fn default() -> Self {
        Self {
            relief: LANDSCAPE.relief.default(),
            relief_scale: LANDSCAPE.relief_scale.default(),
            sea_level: None,
            water: None,
            lod_distance: LANDSCAPE.lod_distance.default(),
        }
    }
}

impl StreamedWorld {
    /// Reads a world. `file` names it and labels its errors. Whether its prefabs fit is left to
    /// [`check_fit`](Self::check_fit).
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        let file = root.document.file;
        let root = WORLD.open_file(root, TAG)?;
        let biomes = WORLD.biomes.read(root);
        let mut rules = rules::Reader::new(biomes.as_deref());
        let features = WORLD.features.field(root);
        let world = Self {
            scene: Scene {
                name: AssetKind::World.name_of(file).unwrap_or(file).to_owned(),
                file: file.to_owned(),
                camera: WORLD.camera.value(root),
                light: WORLD.light.value(root),
                background: WORLD.background.value(root),
                color_space: WORLD.color_space.value(root),
                fog: WORLD.fog.value(root),
                entities: WORLD.entities.value(root),
                map: None,
                effects: None,
            }
            .with_effects(root),
            seed: WORLD.seed.value(root),
            cell: WORLD.cell.value(root),
            chunk: WORLD.chunk.value(root),
            extent: WORLD.extent.value(root),
            view: WORLD.view.value(root),
            biome_scale: WORLD.biome_scale.value(root),
            terrain: WORLD.terrain.value(root),
            features: feature::list(features, &mut rules.names),
            scatter: rules.scatter(WORLD.scatter.field(root)),
            vegetation: rules.vegetation(WORLD.vegetation.field(root)),
            sites: rules.sites(WORLD.sites.field(root)),
            places: rules.places(WORLD.places.field(root)),
            biomes: biomes.unwrap_or_default(),
        };
        world.check_reach(root);
        check_reserved(root);
        Some(world)
    }

    fn check_reach(&self, root: Object<'_>) {
        let reach = self.cell * (self.chunk * self.extent) as f32;
        let blamed = [WORLD.extent.name, WORLD.chunk.name, WORLD.cell.name];
        let blamed = blamed.into_iter().find_map(|key| root.get(key));
        blamed.unwrap_or(root.field).ensure(
            f64::from(reach) <= MAX_REACH,
            format_args!(
                "cell times chunk times extent is {reach} metres, and the most is {MAX_REACH}; \
                 lower extent"
            ),
        );
    }
}

pub(crate) fn schema() -> Json {
    WORLD.file_schema(TAG)
}

fn biomes(list: Field<'_>) -> Option<Vec<Biome>> {
    list.count(1..=MAX_BIOMES, "biomes")?;
    let mut names = Names::default();
    Some(list.list(|field| {
        let object = BIOME.open(field)?;
        names.claim(BIOME.name.given(object));
        Some(read_biome(object, field.location()))
    }))
}

/// What is of the wrong type has had its error from the list's own reader.
fn check_reserved(root: Object<'_>) {
    let lists = ["entities", "features", "vegetation", "places"];
    let lists = lists.into_iter().filter_map(|key| root.get(key));
    let lists = lists.filter(|list| matches!(list.node.value, Value::Array(_)));
    let items = lists.filter_map(Field::elements).flatten();
    let objects = items.filter(|item| matches!(item.node.value, Value::Object(_)));
    for field in objects.filter_map(|item| item.any_object()?.get("name")) {
        if let Value::String(name) = &field.node.value
            && let Some(start) = RESERVED.iter().find(|start| name.starts_with(**start))
        {
            field.report(format_args!(
                "names that start with {start} are for streamed entities; choose another"
            ));
        }
    }
}
