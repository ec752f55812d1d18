//! A world's hills, plains, lakes and seas.

use serde_json::Value as Json;

use crate::{
    error::Location,
    field::Field,
    table::{CELL, Choice, FRACTION, Integer, NAME, Number, Table, ValueType, counted, record},
    unique::Names,
};

const MAX_FEATURES: usize = 4096;
pub(super) const MAX_RADIUS: u32 = 16384;

record! {
    /// A round change to the ground, with its defaults filled in.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Feature, const FEATURE: FeatureKeys {
        /// Unique among features, vegetation and places. It seeds the outline.
        pub name: String = NAME, required;
        /// What it does to the ground.
        pub kind: FeatureKind = Choice(&[
            ("hill", FeatureKind::Hill), ("plain", FeatureKind::Plain),
            ("lake", FeatureKind::Lake), ("sea", FeatureKind::Sea),
        ]), required;
        /// The vertex at its centre.
        pub cell: [i32; 2] = CELL, required;
        /// In cells.
        pub radius: u32 = Integer(1, MAX_RADIUS), required;
        /// Metres: what a hill adds, and requires; or the level of a plain or of water.
        pub height: Option<f32> = Number::Within(-1024.0, 1024.0), optional;
        /// Metres of water at the centre of a lake or a sea.
        pub depth: f32 = Number::Above(0.0, 256.0), optional;
        /// The cells over which it blends into the ground around it.
        pub falloff: u32 = Integer(0, MAX_RADIUS), optional;
        /// How far its outline strays from a circle.
        pub roughness: f32 = FRACTION, optional;
        /// Where it is written, for errors.
        pub at: Location;
    }
}

/// What a feature does to the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureKind {
    /// Raises or lowers it.
    Hill,
    /// Levels it.
    Plain,
    /// Digs it and fills it, by default to the height of the ground at its centre.
    Lake,
    /// Digs it and fills it, by default to the sea level.
    Sea,
}

impl FeatureKind {
    /// Whether it is a lake or a sea.
    pub fn holds_water(self) -> bool {
        matches!(self, Self::Lake | Self::Sea)
    }
}

pub(super) fn schema() -> Json {
    counted(FEATURE.schema(), 0, MAX_FEATURES)
}

pub(super) fn list<'a>(list: Option<Field<'a>>, names: &mut Names<'a>) -> Vec<Feature> {
    let list = list.filter(|list| list.count(0..=MAX_FEATURES, "features").is_some());
    list.map_or_else(Vec::new, |list| list.list(|field| feature(field, names)))
}

fn feature<'a>(field: Field<'a>, names: &mut Names<'a>) -> Option<Feature> {
    let object = FEATURE.open(field)?;
    names.claim(FEATURE.name.given(object));
    let name = FEATURE.name.value(object);
    let cell = FEATURE.cell.value(object);
    let radius = FEATURE.radius.read(object).unwrap_or(MAX_RADIUS);
    let kind = FEATURE.kind.read(object)?;
    let (depth, falloff, roughness) = match kind {
        FeatureKind::Hill => (0.0, radius, 0.2),
        FeatureKind::Plain => (0.0, (radius / 3).max(1), 0.1),
        FeatureKind::Lake => (2.0, (radius / 4).clamp(2, 16), 0.3),
        FeatureKind::Sea => (8.0, (radius / 8).clamp(4, 32), 0.3),
    };
    let height = if kind == FeatureKind::Hill {
        let height = object.require(FEATURE.height.name);
        height.and_then(|height| Number::Within(-256.0, 256.0).read(height))
    } else {
        FEATURE.height.read(object)
    };
    let mut given_depth = None;
    let mut widest = MAX_RADIUS;
    if kind.holds_water() {
        given_depth = FEATURE.depth.read(object);
    } else {
        FEATURE.depth.refuse(object, "is only for a lake or a sea");
        widest = radius;
    }
    let given_falloff = (FEATURE.falloff).read_with(object, |field| field.integer(0..=widest));
    Some(Feature {
        name,
        kind,
        cell,
        radius,
        height,
        depth: given_depth.unwrap_or(depth),
        falloff: given_falloff.unwrap_or(falloff),
        roughness: FEATURE.roughness.value(object).unwrap_or(roughness),
        at: field.location(),
    })
}
