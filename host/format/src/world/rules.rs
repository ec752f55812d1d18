//! What stands on a world's ground: scatter, vegetation, sites and places.

use serde_json::{Value as Json, json};

use super::{Biome, feature::MAX_RADIUS};
use crate::{
    asset::AssetKind,
    error::Location,
    field::{Field, Object},
    table::{
        CELL, Checked, Counted, Custom, Integer, NAME, Number, Set, Table, Text, ValueType,
        by_hand, counted, needing, numbers, record,
    },
    unique::Names,
};

const MAX_RULES: usize = 256;
const MAX_SITE_RULES: usize = 64;
const MAX_PLACES: usize = 4096;
const CHANCE: Number = Number::Above(0.0, 1.0);
const PREFAB: Custom<PrefabUse> = Custom(prefab, NAME.1);
const BIOMES: Custom<()> = by_hand(|| Set(NAME).schema());

/// A prefab that a world names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrefabUse {
    /// The prefab's name.
    pub name: String,
    /// Where it is written, for errors.
    pub at: Location,
}

record! {
    /// A prefab of one cell, strewn everywhere.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Scatter, const SCATTER: ScatterKeys {
        /// It must fit one cell.
        pub prefab: PrefabUse = PREFAB, required;
        /// The share of cells that get it.
        pub density: f32 = CHANCE, required;
        /// The biomes that it is limited to.
        biomes: () = BIOMES, optional;
        /// The biomes that it is limited to; empty for any.
        pub biomes: Vec<String>;
    }
}

record! {
    /// A rule that plants.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Vegetation, const VEGETATION: VegetationKeys {
        /// Unique among features, vegetation and places. It seeds the rule.
        pub name: String = NAME, required;
        /// A prefab of one cell; not with a model.
        prefab: PrefabUse = PREFAB, optional;
        /// A model that is only drawn; not with a prefab.
        model: String = Text(|field| field.reference(AssetKind::Model), NAME.1), optional;
        /// The least and the greatest scale of a model.
        scale: [f32; 2] = Checked(
            numbers::<2>(Number::Above(0.0, 16.0)), |[min, max]| min <= max,
            "the first must not be greater than the second",
        ), or [0.8, 1.2];
        /// What it plants.
        pub growth: Growth;
        /// The share of cells that get it.
        pub density: f32 = CHANCE, required;
        /// The biomes that it is limited to.
        biomes: () = BIOMES, optional;
        /// The biomes that it is limited to; empty for any.
        pub biomes: Vec<String>;
        /// The centre of the area that it is limited to; with radius.
        cell: [i32; 2] = CELL, optional;
        /// That area's radius in cells; with cell.
        radius: u32 = Integer(1, MAX_RADIUS), optional;
        /// The area that it is limited to.
        pub area: Option<Area>;
        /// Where it is written, for errors.
        pub at: Location;
    }
}

/// What a rule of vegetation plants.
#[derive(Clone, Debug, PartialEq)]
pub enum Growth {
    /// Entities.
    Prefab(PrefabUse),
    /// Flora, which is only drawn.
    Model {
        /// The model's name.
        name: String,
        /// The least and the greatest scale.
        scale: [f32; 2],
    },
}

/// A rough circle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The vertex at its centre.
    pub cell: [i32; 2],
    /// In cells.
    pub radius: u32,
}

record! {
    /// Prefabs that recur, at most one in each square region.
    #[derive(Clone, Debug, PartialEq)]
    pub struct SiteRule, const SITE: SiteKeys {
        /// Added to the prefab's tags, for others to keep their distance from.
        pub tag: String = NAME, required;
        /// A site is one of these.
        pub prefabs: Vec<PrefabUse> = Counted(1, MAX_RULES, "prefabs", PREFAB), required;
        /// A region's side in cells.
        pub spacing: u32 = Integer(2, 4096), required;
        /// The share of regions that try for a site.
        pub chance: f32 = CHANCE, or 1.0;
        /// The biomes that it is limited to.
        biomes: () = BIOMES, optional;
        /// The biomes that it is limited to; empty for any.
        pub biomes: Vec<String>;
        /// Where it is written, for errors.
        pub at: Location;
    }
}

record! {
    /// A prefab at a given cell.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Place, const PLACE: PlaceKeys {
        /// Unique among features, vegetation and places.
        pub name: String = NAME, required;
        /// What stands there.
        pub prefab: PrefabUse = PREFAB, required;
        /// The least corner of its footprint, once turned.
        pub cell: [i32; 2] = CELL, required;
        /// Degrees about Y.
        /// It is 0, 90, 180 or 270.
        pub rotation: u16 =
            Custom(rotation, || json!({"type": "integer", "enum": [0, 90, 180, 270]})), or 0;
        /// Where it is written, for errors.
        pub at: Location;
    }
}

pub(super) fn scatter_schema() -> Json {
    counted(SCATTER.schema(), 0, MAX_RULES)
}

pub(super) fn vegetation_schema() -> Json {
    let growths: [&[&str]; 2] = [&[VEGETATION.prefab.name], &[VEGETATION.model.name]];
    counted(needing(VEGETATION.schema(), &growths), 0, MAX_RULES)
}

pub(super) fn sites_schema() -> Json {
    counted(SITE.schema(), 0, MAX_SITE_RULES)
}

pub(super) fn places_schema() -> Json {
    counted(PLACE.schema(), 0, MAX_PLACES)
}

/// Reads the lists of one world.
pub(super) struct Reader<'a, 'b> {
    /// Features, vegetation and places share these.
    pub names: Names<'a>,
    /// Nothing if the file's list is bad.
    biomes: Option<&'b [Biome]>,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(biomes: Option<&'b [Biome]>) -> Self {
        let names = Names::default();
        Self { names, biomes }
    }

    pub fn scatter(&self, list: Option<Field<'a>>) -> Vec<Scatter> {
        each(list, MAX_RULES, "rules", |field| {
            let object = SCATTER.open(field)?;
            Some(Scatter {
                density: SCATTER.density.value(object),
                biomes: self.biomes(SCATTER.biomes.field(object)),
                prefab: SCATTER.prefab.read(object)?,
            })
        })
    }

    pub fn vegetation(&mut self, list: Option<Field<'a>>) -> Vec<Vegetation> {
        each(list, MAX_RULES, "rules", |field| {
            let object = VEGETATION.open(field)?;
            self.names.claim(VEGETATION.name.given(object));
            Some(Vegetation {
                name: VEGETATION.name.value(object),
                density: VEGETATION.density.value(object),
                biomes: self.biomes(VEGETATION.biomes.field(object)),
                area: area(object),
                at: field.location(),
                growth: growth(object)?,
            })
        })
    }

    pub fn sites(&self, list: Option<Field<'a>>) -> Vec<SiteRule> {
        each(list, MAX_SITE_RULES, "rules", |field| {
            let object = SITE.open(field)?;
            Some(SiteRule {
                tag: SITE.tag.value(object),
                prefabs: SITE.prefabs.value(object),
                spacing: SITE.spacing.value(object),
                chance: SITE.chance.value(object),
                biomes: self.biomes(SITE.biomes.field(object)),
                at: field.location(),
            })
        })
    }

    pub fn places(&mut self, list: Option<Field<'a>>) -> Vec<Place> {
        each(list, MAX_PLACES, "places", |field| {
            let object = PLACE.open(field)?;
            self.names.claim(PLACE.name.given(object));
            Some(Place {
                name: PLACE.name.value(object),
                cell: PLACE.cell.value(object),
                rotation: PLACE.rotation.value(object),
                at: field.location(),
                prefab: PLACE.prefab.read(object)?,
            })
        })
    }

    fn biomes(&self, list: Option<Field<'_>>) -> Vec<String> {
        let biome = |field: Field<'_>| {
            let name = field.name()?;
            let known = self.biomes?.iter().map(|biome| biome.name.as_str());
            if !known.clone().any(|known| known == name) {
                field.report_unknown("biome", &name, known);
            }
            Some(name)
        };
        list.map_or_else(Vec::new, |list| list.set(biome))
    }
}

fn each<'a, T>(
    list: Option<Field<'a>>,
    most: usize,
    noun: &str,
    read: impl FnMut(Field<'a>) -> Option<T>,
) -> Vec<T> {
    let list = list.filter(|list| list.count(0..=most, noun).is_some());
    list.map_or_else(Vec::new, |list| list.list(read))
}

fn prefab(field: Field<'_>) -> Option<PrefabUse> {
    Some(PrefabUse {
        name: field.reference(AssetKind::Prefab)?,
        at: field.location(),
    })
}

fn rotation(field: Field<'_>) -> Option<u16> {
    match crate::json::whole_number(field.source()) {
        Some(degrees @ (0 | 90 | 180 | 270)) => Some(degrees as u16),
        _ => field.must_be("0, 90, 180 or 270"),
    }
}

fn growth(object: Object<'_>) -> Option<Growth> {
    let prefab = VEGETATION.prefab.given(object);
    if let Some(field) = prefab.filter(|field| !field.is_blank()) {
        VEGETATION
            .model
            .refuse(object, "cannot go with prefab; remove one");
        VEGETATION.scale.refuse(object, "is only for a model");
        return PREFAB.read(field).map(Growth::Prefab);
    }
    if VEGETATION.model.given(object).is_none() {
        return object.field.fail("needs a prefab or a model");
    }
    Some(Growth::Model {
        scale: VEGETATION.scale.value(object),
        name: VEGETATION.model.read(object)?,
    })
}

fn area(object: Object<'_>) -> Option<Area> {
    let keys = [VEGETATION.cell.name, VEGETATION.radius.name];
    match keys.map(|key| object.get(key).is_some()) {
        [true, false] => VEGETATION.cell.refuse(object, "needs a radius"),
        [false, true] => VEGETATION.radius.refuse(object, "needs a cell"),
        _ => {}
    }
    let cell = VEGETATION.cell.read(object);
    let radius = VEGETATION.radius.read(object);
    Some(Area {
        cell: cell?,
        radius: radius?,
    })
}
