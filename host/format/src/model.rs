//! Model files: shapes described by numbers.

use serde_json::{Value as Json, json};

use crate::{
    asset::AssetKind,
    error::{FileErrors, Location},
    field::{Field, Object},
    geometry::Axis,
    json::whole_number,
    profile, source,
    table::{
        Bool, Choice, Custom, Integer, MATERIAL_NAME, NAME, Number, Rows, SCALE, Table, Text, VEC3,
        ValueType, Variant, Variants, by_hand, counted, non_empty, numbers, record, table,
    },
};

const TAG: &str = "model/1";
const MAX_LEVELS: usize = 4;
const AXES: Choice<Axis> = Choice(&[("x", Axis::X), ("y", Axis::Y), ("z", Axis::Z)]);

record! {
    /// A model made of parts.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Model, const MODEL: ModelKeys {
        /// The file's name less its suffix.
        pub name: String;
        /// The file that it was read from, for errors.
        pub file: String;
        /// The shapes that it is made of.
        parts: (Vec<Part>, Vec<Location>) =
            Custom(parts, || non_empty(PARTS.schema())), required;
        /// One or more parts, never merged.
        pub parts: Vec<Part>;
        /// Where each part is written, for errors.
        pub parts_at: Vec<Location>;
        /// Must equal the file's name.
        name: String = NAME, optional;
        /// Lengths are in metres.
        units: () = Choice(&[("m", ())]), optional;
        /// The point that is moved to the origin.
        pub pivot: Pivot = Choice(&[
            ("origin", Pivot::Origin), ("center", Pivot::Center),
            ("bottom-center", Pivot::BottomCenter),
        ]), or Pivot::default();
        /// The sharpest edge that counts as smooth.
        pub smooth_angle_deg: f32 = Number::Within(0.0, 180.0), or 30.0;
        /// A hint with no effect on the shape.
        pub symmetry: Option<Axis> = AXES, optional;
        /// A hint with no effect on the shape.
        pub triangle_budget: u32 = Integer(1, 1_000_000), or 20_000;
        /// Simpler versions for far away.
        /// There are up to four, by rising distance.
        pub lod: Vec<LevelOfDetail> =
            Custom(levels, || counted(LEVEL.schema(), 0, MAX_LEVELS)), or Vec::new();
        /// It is not drawn beyond this.
        pub draw_distance: Option<f32> = beyond(0.0), optional;
    }
}

/// The point of a model that moves to the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pivot {
    /// Nothing moves.
    #[default]
    Origin,
    /// The centre of its bounds.
    Center,
    /// The centre of the bottom of its bounds.
    BottomCenter,
}

record! {
    /// What to draw from some distance on.
    #[derive(Clone, Debug, PartialEq)]
    pub struct LevelOfDetail, const LEVEL: LevelKeys {
        /// It is drawn from here on; beyond the level before.
        pub distance: f32 = beyond(0.0), required;
        /// By default this model with half the segments.
        pub model: Option<String> =
            Text(|field| field.reference(AssetKind::Model), NAME.1), optional;
    }
}

const fn beyond(distance: f32) -> Number {
    Number::Above(distance, 100_000.0)
}

/// One piece of a model.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// A shape of its own.
    Solid(Solid),
    /// An earlier part as placed, reflected through the model's origin.
    Mirror {
        /// The coordinate that changes sign.
        axis: Axis,
        /// The index of the earlier part.
        of: usize,
        /// Replaces that part's material.
        material: Option<String>,
    },
}

record! {
    /// A shape that is scaled, then rotated, then moved.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Solid, const SOLID: SolidKeys {
        /// Its geometry.
        pub shape: Shape;
        /// In metres, relative to the parent. +Y is up and -Z forward.
        pub position: [f32; 3] = VEC3, or [0.0; 3];
        /// Degrees about X, Y and Z. It turns about Z, then X, then Y.
        pub rotation_deg: [f32; 3] = VEC3, or [0.0; 3];
        /// A negative factor mirrors.
        /// No factor is 0.
        pub scale: [f32; 3] = SCALE, or [1.0; 3];
        /// Wins over the entity's.
        pub material: Option<String> = MATERIAL_NAME, optional;
        /// How a texture is laid on; the default suits the shape.
        pub uv: UvMapping = Choice(&[
            ("box", UvMapping::Box), ("planar", UvMapping::Planar),
            ("cylindrical", UvMapping::Cylindrical), ("spherical", UvMapping::Spherical),
        ]), optional;
        /// Turns the part inside out.
        pub flip_normals: bool = Bool, or false;
    }
}

/// The geometry of a part, in metres.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A centred box.
    Box {
        /// Its extent on each axis.
        size: [f32; 3],
    },
    /// A centred rectangle that faces +Y.
    Plane {
        /// Its extent along X and Z.
        size: [f32; 2],
    },
    /// A centred, capped cylinder along Y.
    Cylinder {
        /// Its radius.
        radius: f32,
        /// Its length.
        height: f32,
        /// Steps around Y, from 3 to 256.
        segments: u32,
    },
    /// A centred sphere.
    Sphere {
        /// Its radius.
        radius: f32,
        /// Steps around Y, from 3 to 256.
        segments: u32,
        /// Steps from pole to pole, from 2 to 128.
        rings: u32,
    },
    /// An outline turned about Y.
    Lathe {
        /// 2 to 1024 points, each a radius and a height.
        profile: Vec<[f32; 2]>,
        /// Steps around Y, from 3 to 256.
        segments: u32,
    },
    /// A simple polygon given depth along Z.
    Extrude {
        /// 3 to 1024 points, each an x and a y.
        profile: Vec<[f32; 2]>,
        /// Its extent along Z, centred.
        depth: f32,
    },
}

/// How texture coordinates are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UvMapping {
    /// Each face is projected along the axis nearest its normal.
    Box,
    /// Every face is projected along the part's thinnest axis.
    Planar,
    /// Wrapped around Y.
    Cylindrical,
    /// By longitude and latitude.
    Spherical,
}

// The keys of all shapes, from which `PARTS` gives each its own.
table! {
    const SHAPE: ShapeKeys {
        /// Along X, Y and Z.
        box_size as "size": [f32; 3] = numbers::<3>(Number::Positive), required;
        /// Along X and Z.
        plane_size as "size": [f32; 2] = numbers::<2>(Number::Positive), required;
        /// In metres.
        radius: f32 = Number::Positive, required;
        /// Along Y.
        height: f32 = Number::Positive, required;
        /// Steps around Y.
        segments: u32 = Integer(3, 256), or 16;
        /// Steps from pole to pole.
        rings: u32 = Integer(2, 128), or 8;
        /// Points as [radius, y].
        outline as "profile": Vec<[f32; 2]> = profile::LATHE, required;
        /// The corners of a simple polygon, as [x, y].
        polygon as "profile": Vec<[f32; 2]> = profile::POLYGON, required;
        /// Along Z.
        depth: f32 = Number::Positive, required;
        /// The axis that is reversed.
        axis: Axis = AXES, required;
        /// The index of an earlier part, from 0.
        of: () = by_hand(|| json!({"type": "integer", "minimum": 0})), required;
    }
}

type ReadShape = fn(Object<'_>) -> Option<Shape>;

#[derive(Clone, Copy)]
enum PartReader {
    /// With the shape's default mapping.
    Solid(UvMapping, ReadShape),
    Mirror,
}

#[rustfmt::skip]
const PARTS: Variants<PartReader> = Variants { key: "shape", choices: &[
    ("box", solid("A centred box.", UvMapping::Box, &[&SHAPE.box_size],
        |part| Some(Shape::Box { size: SHAPE.box_size.read(part)? }))),
    ("plane", solid("A centred rectangle that faces up.", UvMapping::Planar, &[&SHAPE.plane_size],
        |part| Some(Shape::Plane { size: SHAPE.plane_size.read(part)? }))),
    ("cylinder", solid("A centred, upright cylinder.", UvMapping::Cylindrical,
        &[&SHAPE.radius, &SHAPE.height, &SHAPE.segments],
        |part| {
            let radius = SHAPE.radius.read(part);
            let height = SHAPE.height.read(part);
            let segments = SHAPE.segments.value(part);
            Some(Shape::Cylinder { radius: radius?, height: height?, segments })
        })),
    ("sphere", solid("A centred sphere.", UvMapping::Spherical,
        &[&SHAPE.radius, &SHAPE.segments, &SHAPE.rings],
        |part| Some(Shape::Sphere {
            rings: SHAPE.rings.value(part),
            segments: SHAPE.segments.value(part),
            radius: SHAPE.radius.read(part)?,
        }))),
    ("lathe", solid("An outline turned about Y.", UvMapping::Cylindrical,
        &[&SHAPE.outline, &SHAPE.segments],
        |part| Some(Shape::Lathe {
            profile: SHAPE.outline.value(part),
            segments: SHAPE.segments.value(part),
        }))),
    ("extrude", solid("A polygon pushed along Z.", UvMapping::Box, &[&SHAPE.polygon, &SHAPE.depth],
        |part| Some(Shape::Extrude {
            profile: SHAPE.polygon.value(part),
            depth: SHAPE.depth.read(part)?,
        }))),
    ("mirror", Variant { about: "An earlier part, reflected.",
        own: &[], common: &[&SHAPE.axis, &SHAPE.of, &SOLID.material], reader: PartReader::Mirror }),
]};

const fn solid(
    about: &'static str,
    uv: UvMapping,
    own: Rows,
    read: ReadShape,
) -> Variant<PartReader> {
    Variant {
        about,
        own,
        common: SolidKeys::ROWS,
        reader: PartReader::Solid(uv, read),
    }
}

impl Model {
    /// Reads a model. `file` names it and labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        let file = root.document.file;
        let root = MODEL.open_file(root, TAG)?;
        let name = AssetKind::Model.name_of(file).unwrap_or(file);
        if let Some(field) = MODEL.name.field(root)
            && field.string().is_some_and(|given| given != name)
        {
            field.must_be::<()>(format_args!("the file's name, {name:?}"));
        }
        MODEL.units.read(root);
        let smooth_angle_deg = MODEL.smooth_angle_deg.value(root);
        let triangle_budget = MODEL.triangle_budget.value(root);
        let (parts, parts_at) = MODEL.parts.value(root);
        let lod = MODEL.lod.value(root);
        let last_level = lod.last().map_or(0.0, |level| level.distance);
        Some(Self {
            name: name.to_owned(),
            file: file.to_owned(),
            parts,
            parts_at,
            pivot: MODEL.pivot.value(root),
            smooth_angle_deg,
            symmetry: MODEL.symmetry.value(root),
            triangle_budget,
            lod,
            draw_distance: MODEL
                .draw_distance
                .read_with(root, |field| beyond(last_level).read(field)),
        })
    }
}

pub(crate) fn schema() -> Json {
    MODEL.file_schema(TAG)
}

fn levels(field: Field<'_>) -> Option<Vec<LevelOfDetail>> {
    let mut distance = 0.0;
    let levels = field.list(|level| {
        let level = LEVEL.open(level)?;
        let model = LEVEL.model.value(level);
        distance = LEVEL
            .distance
            .read_with(level, |field| beyond(distance).read(field))?;
        Some(LevelOfDetail { distance, model })
    });
    field.ensure(
        levels.len() <= MAX_LEVELS,
        format_args!("may have at most {MAX_LEVELS} levels"),
    );
    Some(levels)
}

fn parts(field: Field<'_>) -> Option<(Vec<Part>, Vec<Location>)> {
    let elements = field.elements()?;
    field.ensure(elements.len() > 0, "needs at least one part")?;
    let read = |(index, field): (usize, Field<'_>)| Some((part(field, index)?, field.location()));
    Some(elements.enumerate().filter_map(read).unzip())
}

fn part(field: Field<'_>, index: usize) -> Option<Part> {
    let part = field.any_object()?;
    let material = SOLID.material.value(part);
    let PartReader::Solid(uv, shape) = PARTS.open(part)? else {
        return mirror(part, index, material);
    };
    Some(Part::Solid(Solid {
        position: SOLID.position.value(part),
        rotation_deg: SOLID.rotation_deg.value(part),
        scale: SOLID.scale.value(part),
        material,
        uv: SOLID.uv.value(part).unwrap_or(uv),
        flip_normals: SOLID.flip_normals.value(part),
        shape: shape(part)?,
    }))
}

fn mirror(part: Object<'_>, index: usize, material: Option<String>) -> Option<Part> {
    let axis = SHAPE.axis.read(part);
    let source = SHAPE.of.field(part)?;
    let of = whole_number(source.source()).and_then(|of| usize::try_from(of).ok());
    let of = of.filter(|&of| of < index);
    let of = of.or_else(|| source.must_be("the index of an earlier part, counted from 0"))?;
    Some(Part::Mirror {
        axis: axis?,
        of,
        material,
    })
}
