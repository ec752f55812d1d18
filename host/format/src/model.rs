//! Model files: shapes described by numbers.

use crate::{
    AssetKind, Axis, FileErrors, Location,
    field::{Field, Object},
    profile, source,
};

const FIELDS: &[&str] = &[
    "parts",
    "name",
    "units",
    "pivot",
    "smooth_angle_deg",
    "symmetry",
    "triangle_budget",
    "lod",
    "draw_distance",
];
const SOLID_FIELDS: &[&str] = &[
    "shape",
    "position",
    "rotation_deg",
    "scale",
    "material",
    "uv",
    "flip_normals",
];
const AXES: &[(&str, Axis)] = &[("x", Axis::X), ("y", Axis::Y), ("z", Axis::Z)];

/// A model made of parts.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The file's name less its suffix.
    pub name: String,
    /// The file that it was read from, for errors.
    pub file: String,
    /// One or more parts, never merged.
    pub parts: Vec<Part>,
    /// Where each part is written, for errors.
    pub parts_at: Vec<Location>,
    /// The point that moves to the origin once the parts are placed.
    pub pivot: Pivot,
    /// The sharpest edge, from 0 to 180 degrees, that is shaded as smooth.
    pub smooth_angle_deg: f32,
    /// A hint for checking tools, without effect on geometry.
    pub symmetry: Option<Axis>,
    /// A hint for checking tools, without effect on geometry.
    pub triangle_budget: u32,
    /// Up to four coarser levels, by rising distance.
    pub lod: Vec<LevelOfDetail>,
    /// The distance beyond which it is not drawn.
    pub draw_distance: Option<f32>,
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

/// What to draw from some distance on.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelOfDetail {
    /// Where this level begins.
    pub distance: f32,
    /// Another model; without one, this model with fewer segments and rings.
    pub model: Option<String>,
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

/// A shape that is scaled, then rotated, then moved.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    /// Its geometry.
    pub shape: Shape,
    /// Where its origin goes.
    pub position: [f32; 3],
    /// Applied about Z, then X, then Y.
    pub rotation_deg: [f32; 3],
    /// Has no zero component; a negative one mirrors.
    pub scale: [f32; 3],
    /// Wins over the entity's material.
    pub material: Option<String>,
    /// How textures lie on it.
    pub uv: UvMapping,
    /// Turns it inside out.
    pub flip_normals: bool,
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

impl Model {
    /// Reads a model. `file` names it and labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        let file = root.document.file;
        let root = root.tagged_root("model/1", FIELDS)?;
        let name = AssetKind::Model.name_of(file).unwrap_or(file);
        if let Some(field) = root.text("name")
            && field.string().is_some_and(|given| given != name)
        {
            field.must_be::<()>(format_args!("the file's name, {name:?}"));
        }
        root.text("units")
            .and_then(|field| field.choice(&[("m", ())]));
        let pivots = [
            ("origin", Pivot::Origin),
            ("center", Pivot::Center),
            ("bottom-center", Pivot::BottomCenter),
        ];
        let smooth_angle = root.get("smooth_angle_deg").and_then(|field| {
            field.number_where("from 0 to 180", |angle| (0.0..=180.0).contains(&angle))
        });
        let budget = root
            .get("triangle_budget")
            .and_then(|field| field.integer(1..=1_000_000));
        let (parts, parts_at) = root.require("parts").and_then(parts).unwrap_or_default();
        let lod = root.get("lod").map(levels).unwrap_or_default();
        let last_level = lod.last().map_or(0.0, |level| level.distance);
        Some(Self {
            name: name.to_owned(),
            file: file.to_owned(),
            parts,
            parts_at,
            pivot: root
                .text("pivot")
                .and_then(|field| field.choice(&pivots))
                .unwrap_or_default(),
            smooth_angle_deg: smooth_angle.unwrap_or(30.0),
            symmetry: root.text("symmetry").and_then(|field| field.choice(AXES)),
            triangle_budget: budget.unwrap_or(20_000),
            lod,
            draw_distance: root
                .get("draw_distance")
                .and_then(|field| distance(field, last_level)),
        })
    }
}

fn distance(field: Field<'_>, after: f32) -> Option<f32> {
    let wanted = format!("greater than {after} and at most 100000");
    field.number_where(&wanted, |distance| {
        distance > after && distance <= 100_000.0
    })
}

fn levels(field: Field<'_>) -> Vec<LevelOfDetail> {
    let mut last = 0.0;
    let levels = field.list(|level| {
        let level = level.object(&["distance", "model"])?;
        let model = level
            .text("model")
            .and_then(|field| field.reference(AssetKind::Model));
        last = distance(level.require("distance")?, last)?;
        Some(LevelOfDetail {
            distance: last,
            model,
        })
    });
    field.ensure(levels.len() <= 4, "may have at most 4 levels");
    levels
}

fn parts(field: Field<'_>) -> Option<(Vec<Part>, Vec<Location>)> {
    let elements = field.elements()?;
    field.ensure(elements.len() > 0, "needs at least one part")?;
    let read = |(index, field): (usize, Field<'_>)| Some((part(field, index)?, field.location()));
    Some(elements.enumerate().filter_map(read).unzip())
}

/// A shape's own fields, its default mapping and its reader.
type ShapeRules = (
    &'static [&'static str],
    UvMapping,
    fn(Object<'_>) -> Option<Shape>,
);

const SHAPES: &[(&str, Option<ShapeRules>)] = &[
    ("box", Some((&["size"], UvMapping::Box, cuboid))),
    ("plane", Some((&["size"], UvMapping::Planar, plane))),
    (
        "cylinder",
        Some((
            &["radius", "height", "segments"],
            UvMapping::Cylindrical,
            cylinder,
        )),
    ),
    (
        "sphere",
        Some((
            &["radius", "segments", "rings"],
            UvMapping::Spherical,
            sphere,
        )),
    ),
    (
        "lathe",
        Some((&["profile", "segments"], UvMapping::Cylindrical, lathe)),
    ),
    (
        "extrude",
        Some((&["profile", "depth"], UvMapping::Box, extrude)),
    ),
    ("mirror", None),
];

fn part(field: Field<'_>, index: usize) -> Option<Part> {
    let part = field.any_object()?;
    let material = part
        .text("material")
        .and_then(|field| field.reference(AssetKind::Material));
    let Some((fields, uv, shape)) = part.require("shape")?.choice(SHAPES)? else {
        return mirror(part, index, material);
    };
    part.check_keys(&[fields, SOLID_FIELDS].concat());
    let mappings = [
        ("box", UvMapping::Box),
        ("planar", UvMapping::Planar),
        ("cylindrical", UvMapping::Cylindrical),
        ("spherical", UvMapping::Spherical),
    ];
    Some(Part::Solid(Solid {
        position: part
            .get("position")
            .and_then(Field::vec3)
            .unwrap_or_default(),
        rotation_deg: part
            .get("rotation_deg")
            .and_then(Field::vec3)
            .unwrap_or_default(),
        scale: part.get("scale").and_then(Field::scale).unwrap_or([1.0; 3]),
        material,
        uv: part
            .text("uv")
            .and_then(|field| field.choice(&mappings))
            .unwrap_or(uv),
        flip_normals: part
            .get("flip_normals")
            .and_then(Field::bool)
            .unwrap_or(false),
        shape: shape(part)?,
    }))
}

fn mirror(part: Object<'_>, index: usize, material: Option<String>) -> Option<Part> {
    part.check_keys(&["shape", "axis", "of", "material"]);
    let axis = part.require("axis").and_then(|field| field.choice(AXES));
    let source = part.require("of")?;
    let of = crate::json::whole_number(source.source()).and_then(|of| usize::try_from(of).ok());
    let of = of.filter(|&of| of < index);
    let of = of.or_else(|| source.must_be("the index of an earlier part, counted from 0"))?;
    Some(Part::Mirror {
        axis: axis?,
        of,
        material,
    })
}

fn length(part: Object<'_>, key: &str) -> Option<f32> {
    part.require(key)?.positive()
}

fn segments(part: Object<'_>) -> u32 {
    part.get("segments")
        .and_then(|field| field.integer(3..=256))
        .unwrap_or(16)
}

fn cuboid(part: Object<'_>) -> Option<Shape> {
    Some(Shape::Box {
        size: part.require("size")?.array("numbers", Field::positive)?,
    })
}

fn plane(part: Object<'_>) -> Option<Shape> {
    Some(Shape::Plane {
        size: part.require("size")?.array("numbers", Field::positive)?,
    })
}

fn cylinder(part: Object<'_>) -> Option<Shape> {
    let (radius, height) = (length(part, "radius"), length(part, "height"));
    Some(Shape::Cylinder {
        segments: segments(part),
        radius: radius?,
        height: height?,
    })
}

fn sphere(part: Object<'_>) -> Option<Shape> {
    let rings = part
        .get("rings")
        .and_then(|field| field.integer(2..=128))
        .unwrap_or(8);
    Some(Shape::Sphere {
        segments: segments(part),
        rings,
        radius: length(part, "radius")?,
    })
}

fn lathe(part: Object<'_>) -> Option<Shape> {
    let profile = part.require("profile").and_then(profile::lathe);
    Some(Shape::Lathe {
        segments: segments(part),
        profile: profile?,
    })
}

fn extrude(part: Object<'_>) -> Option<Shape> {
    let profile = part.require("profile").and_then(profile::polygon);
    Some(Shape::Extrude {
        depth: length(part, "depth")?,
        profile: profile?,
    })
}
