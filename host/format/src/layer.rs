//! The layers of a texture file. They work in pixels from the top left, with y downwards.

use crate::{
    asset::AssetKind,
    color::Color,
    error::Location,
    field::{Field, Object},
    table::{
        COLOR, Checked, Choice, Counted, Custom, FRACTION, IMAGE_PATH, Integer, Number, Rows,
        Table, Variant, Variants, integers, numbers, record, table,
    },
};

record! {
    /// One coat of paint.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Layer, const LAYER: LayerKeys {
        /// What it paints.
        pub pattern: Pattern;
        /// Multiplies the layer's alpha.
        pub opacity: f32 = FRACTION, or 1.0;
        /// How it mixes with what is below.
        pub blend: Blend = Choice(&[
            ("normal", Blend::Normal), ("multiply", Blend::Multiply),
            ("screen", Blend::Screen), ("add", Blend::Add),
        ]), or Blend::default();
        /// Where it is written, for errors.
        pub at: Location;
    }
}

/// How a layer's colour s meets the colour d below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// s.
    #[default]
    Normal,
    /// d·s.
    Multiply,
    /// 1 − (1 − d)(1 − s).
    Screen,
    /// min(1, d + s).
    Add,
}

/// How an image is scaled to a texture. It is always centred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// All of it shows.
    #[default]
    Contain,
    /// It fills the texture, and is cropped.
    Cover,
    /// It fills the texture, and is distorted.
    Stretch,
}

/// What a layer paints.
#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    /// One colour everywhere.
    Solid(Color),
    /// A colour with value noise as its coverage.
    Noise {
        /// The colour.
        color: Color,
        /// Picks the noise.
        seed: i64,
        /// Cells across the width, in the first octave.
        scale: f32,
        /// From 1 to 8.
        octaves: u32,
    },
    /// Parallel bands.
    Stripes {
        /// The width of each.
        width: f32,
        /// 2 to 64, in turn.
        colors: Vec<Color>,
        /// The direction in which the colours change: 0 is right and 90 is down.
        angle_deg: f32,
    },
    /// A rectangle.
    Rect {
        /// Its top left.
        xy: [f32; 2],
        /// Its width and height.
        size: [f32; 2],
        /// Its colour.
        color: Color,
        /// The radius of its corners.
        corner: f32,
        /// The width of its outline, which lies inside; 0 fills it.
        outline: f32,
    },
    /// A disc or ring.
    Circle {
        /// Its centre.
        center: [f32; 2],
        /// Its outer radius.
        radius: f32,
        /// Its colour.
        color: Color,
        /// The width of the ring; 0 fills it.
        outline: f32,
    },
    /// A linear gradient from corner to corner.
    Gradient {
        /// The first colour.
        from: Color,
        /// The last colour.
        to: Color,
        /// Its direction: 0 is right and 90 is down.
        angle_deg: f32,
    },
    /// A chequerboard.
    Checker {
        /// Cells along each side.
        cells: u32,
        /// The top left's colour, then the other.
        colors: [Color; 2],
    },
    /// A PNG or JPEG file.
    Image {
        /// Relative to the assets folder.
        path: String,
        /// How it is scaled.
        fit: Fit,
        /// The x, y, width and height of the part to use; not yet checked against the file.
        rect: Option<[u32; 4]>,
    },
}

// The keys of all patterns, from which `PATTERNS` gives each its own.
table! {
    const PATTERN: PatternKeys {
        /// The colour to paint.
        color: Color = COLOR, required;
        /// Picks the pattern.
        seed: i64 = Integer(i64::MIN, i64::MAX), or 0;
        /// The scale of the pattern.
        scale: f32 = Number::Above(0.0, 4096.0), or 8.0;
        /// Levels of finer detail.
        octaves: u32 = Integer(1, 8), or 1;
        /// Of a band, in pixels.
        width: f32 = Number::Positive, required;
        /// Used in turn.
        colors: Vec<Color> = Counted(2, 64, "colours", COLOR), required;
        /// 0 is rightwards and 90 downwards.
        angle_deg: f32 = Number::Any, or 0.0;
        /// Its top left, in pixels.
        xy: [f32; 2] = numbers::<2>(Number::Any), required;
        /// Its width and height.
        size: [f32; 2] = numbers::<2>(Number::Positive), required;
        /// The radius of its corners.
        corner: f32 = Number::NonNegative, or 0.0;
        /// The width of an inner outline; 0 fills.
        outline: f32 = Number::NonNegative, or 0.0;
        /// In pixels from the top left.
        center: [f32; 2] = numbers::<2>(Number::Any), required;
        /// In pixels.
        radius: f32 = Number::Positive, required;
        /// The first colour.
        from: Color = COLOR, required;
        /// The last colour.
        to: Color = COLOR, required;
        /// Along each side.
        cells: u32 = Integer(1, 4096), required;
        /// Used in turn.
        two_colors as "colors": Vec<Color> = Counted(2, 2, "colours", COLOR), required;
        /// Relative to the assets folder.
        path: String = Checked(
            IMAGE_PATH, |path| AssetKind::Texture.imported_stem(path).is_some(),
            "must end in .png, .jpg or .jpeg",
        ), required;
        /// How it is scaled.
        fit: Fit = Choice(&[
            ("contain", Fit::Contain), ("cover", Fit::Cover), ("stretch", Fit::Stretch),
        ]), or Fit::default();
        /// The part to use, as [x, y, width, height].
        rect: [u32; 4] = Checked(
            integers::<4>(0, 8192), |&[_, _, width, height]| width > 0 && height > 0,
            "needs a width and a height greater than 0",
        ), optional;
    }
}

type ReadPattern = fn(Object<'_>) -> Option<Pattern>;

#[rustfmt::skip]
const PATTERNS: Variants<ReadPattern> = Variants { key: "type", choices: &[
    ("solid", variant("One colour everywhere.", &[&PATTERN.color],
        |layer| PATTERN.color.read(layer).map(Pattern::Solid))),
    ("noise", variant("A colour with noise as its coverage.",
        &[&PATTERN.color, &PATTERN.seed, &PATTERN.scale, &PATTERN.octaves],
        |layer| Some(Pattern::Noise {
            seed: PATTERN.seed.value(layer),
            scale: PATTERN.scale.value(layer),
            octaves: PATTERN.octaves.value(layer),
            color: PATTERN.color.read(layer)?,
        }))),
    ("stripes", variant("Parallel bands.", &[&PATTERN.width, &PATTERN.colors, &PATTERN.angle_deg],
        |layer| Some(Pattern::Stripes {
            width: PATTERN.width.value(layer),
            colors: PATTERN.colors.value(layer),
            angle_deg: PATTERN.angle_deg.value(layer),
        }))),
    ("rect", variant("A rectangle.",
        &[&PATTERN.xy, &PATTERN.size, &PATTERN.color, &PATTERN.corner, &PATTERN.outline],
        |layer| Some(Pattern::Rect {
            xy: PATTERN.xy.value(layer),
            size: PATTERN.size.value(layer),
            corner: PATTERN.corner.value(layer),
            outline: PATTERN.outline.value(layer),
            color: PATTERN.color.read(layer)?,
        }))),
    ("circle", variant("A disc or a ring.",
        &[&PATTERN.center, &PATTERN.radius, &PATTERN.color, &PATTERN.outline],
        |layer| Some(Pattern::Circle {
            center: PATTERN.center.value(layer),
            radius: PATTERN.radius.value(layer),
            outline: PATTERN.outline.value(layer),
            color: PATTERN.color.read(layer)?,
        }))),
    ("gradient", variant("A linear mix of two colours.",
        &[&PATTERN.from, &PATTERN.to, &PATTERN.angle_deg],
        |layer| {
            let from = PATTERN.from.read(layer);
            let to = PATTERN.to.read(layer);
            let angle_deg = PATTERN.angle_deg.value(layer);
            Some(Pattern::Gradient { from: from?, to: to?, angle_deg })
        })),
    ("checker", variant("A chequerboard.", &[&PATTERN.cells, &PATTERN.two_colors],
        |layer| Some(Pattern::Checker {
            cells: PATTERN.cells.value(layer),
            colors: PATTERN.two_colors.read(layer)?.try_into().ok()?,
        }))),
    ("image", variant("A PNG, centred.", &[&PATTERN.path, &PATTERN.fit, &PATTERN.rect],
        |layer| Some(Pattern::Image {
            fit: PATTERN.fit.value(layer),
            rect: PATTERN.rect.value(layer),
            path: PATTERN.path.read(layer)?,
        }))),
]};

const fn variant(about: &'static str, own: Rows, reader: ReadPattern) -> Variant<ReadPattern> {
    Variant {
        about,
        own,
        common: LayerKeys::ROWS,
        reader,
    }
}

/// A list of `least` layers or more.
pub(crate) const fn layers(least: usize) -> Counted<Custom<Layer>> {
    Counted(least, 64, "layers", Custom(layer, || PATTERNS.schema()))
}

fn layer(field: Field<'_>) -> Option<Layer> {
    let layer = field.any_object()?;
    let pattern = PATTERNS.open(layer)?;
    Some(Layer {
        opacity: LAYER.opacity.value(layer),
        blend: LAYER.blend.value(layer),
        at: field.location(),
        pattern: pattern(layer)?,
    })
}
