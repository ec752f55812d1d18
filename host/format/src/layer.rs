//! The layers of a texture file. They work in pixels from the top left, with y downwards.

use crate::{
    AssetKind, Color, Location,
    field::{Field, Object},
};

/// One coat of paint.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// What it paints.
    pub pattern: Pattern,
    /// Multiplies its alpha; from 0 to 1.
    pub opacity: f32,
    /// How its colour meets the one below.
    pub blend: Blend,
    /// Where it is written, for errors.
    pub at: Location,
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

/// A type's own fields and its reader.
type PatternRules = (&'static [&'static str], fn(Object<'_>) -> Option<Pattern>);

const PATTERNS: &[(&str, PatternRules)] = &[
    ("solid", (&["color"], solid)),
    ("noise", (&["color", "seed", "scale", "octaves"], noise)),
    ("stripes", (&["width", "colors", "angle_deg"], stripes)),
    (
        "rect",
        (&["xy", "size", "color", "corner", "outline"], rect),
    ),
    (
        "circle",
        (&["center", "radius", "color", "outline"], circle),
    ),
    ("gradient", (&["from", "to", "angle_deg"], gradient)),
    ("checker", (&["cells", "colors"], checker)),
    ("image", (&["path", "fit", "rect"], image)),
];

pub(crate) fn list(field: Field<'_>, least: usize) -> Vec<Layer> {
    field
        .count(least..=64, "layers")
        .map_or_else(Vec::new, |_| field.list(layer))
}

fn layer(field: Field<'_>) -> Option<Layer> {
    let layer = field.any_object()?;
    let (fields, pattern) = layer.require("type")?.choice(PATTERNS)?;
    layer.check_keys(&[fields, &["type", "opacity", "blend"]].concat());
    let blends = [
        ("normal", Blend::Normal),
        ("multiply", Blend::Multiply),
        ("screen", Blend::Screen),
        ("add", Blend::Add),
    ];
    Some(Layer {
        opacity: layer
            .get("opacity")
            .and_then(Field::fraction)
            .unwrap_or(1.0),
        blend: layer
            .text("blend")
            .and_then(|field| field.choice(&blends))
            .unwrap_or_default(),
        at: field.location(),
        pattern: pattern(layer)?,
    })
}

fn color(layer: Object<'_>, key: &str) -> Option<Color> {
    layer.require(key)?.parse()
}

fn pair<'a>(layer: Object<'a>, key: &str, read: fn(Field<'a>) -> Option<f32>) -> Option<[f32; 2]> {
    layer.require(key)?.array("numbers", read)
}

fn angle(layer: Object<'_>) -> f32 {
    layer
        .get("angle_deg")
        .and_then(Field::number)
        .unwrap_or(0.0)
}

fn optional_length(layer: Object<'_>, key: &str) -> f32 {
    let read = |field: Field<'_>| field.number_where("0 or more", |length| length >= 0.0);
    layer.get(key).and_then(read).unwrap_or(0.0)
}

fn solid(layer: Object<'_>) -> Option<Pattern> {
    color(layer, "color").map(Pattern::Solid)
}

fn noise(layer: Object<'_>) -> Option<Pattern> {
    Some(Pattern::Noise {
        seed: layer
            .get("seed")
            .and_then(|field| field.integer(i64::MIN..=i64::MAX))
            .unwrap_or(0),
        scale: layer
            .get("scale")
            .and_then(|field| field.positive_up_to(4096.0))
            .unwrap_or(8.0),
        octaves: layer
            .get("octaves")
            .and_then(|field| field.integer(1..=8))
            .unwrap_or(1),
        color: color(layer, "color")?,
    })
}

fn colors(layer: Object<'_>, most: usize) -> Option<Vec<Color>> {
    let field = layer.require("colors")?;
    field.count(2..=most, "colours")?;
    Some(field.list(Field::parse))
}

fn stripes(layer: Object<'_>) -> Option<Pattern> {
    let (width, colors) = (
        layer.require("width").and_then(Field::positive),
        colors(layer, 64),
    );
    Some(Pattern::Stripes {
        angle_deg: angle(layer),
        width: width?,
        colors: colors?,
    })
}

fn rect(layer: Object<'_>) -> Option<Pattern> {
    let (xy, size) = (
        pair(layer, "xy", Field::number),
        pair(layer, "size", Field::positive),
    );
    Some(Pattern::Rect {
        corner: optional_length(layer, "corner"),
        outline: optional_length(layer, "outline"),
        color: color(layer, "color")?,
        xy: xy?,
        size: size?,
    })
}

fn circle(layer: Object<'_>) -> Option<Pattern> {
    let center = pair(layer, "center", Field::number);
    let radius = layer.require("radius").and_then(Field::positive);
    Some(Pattern::Circle {
        outline: optional_length(layer, "outline"),
        color: color(layer, "color")?,
        center: center?,
        radius: radius?,
    })
}

fn gradient(layer: Object<'_>) -> Option<Pattern> {
    let (from, to) = (color(layer, "from"), color(layer, "to"));
    Some(Pattern::Gradient {
        angle_deg: angle(layer),
        from: from?,
        to: to?,
    })
}

fn checker(layer: Object<'_>) -> Option<Pattern> {
    let cells = layer
        .require("cells")
        .and_then(|field| field.integer(1..=4096));
    Some(Pattern::Checker {
        colors: colors(layer, 2)?.try_into().ok()?,
        cells: cells?,
    })
}

fn image(layer: Object<'_>) -> Option<Pattern> {
    let fits = [
        ("contain", Fit::Contain),
        ("cover", Fit::Cover),
        ("stretch", Fit::Stretch),
    ];
    let fit = layer
        .text("fit")
        .and_then(|field| field.choice(&fits))
        .unwrap_or_default();
    let rect = layer.get("rect").and_then(|field| {
        let rect: [u32; 4] = field.array("whole numbers", |number| number.integer(0..=8192))?;
        field.ensure(
            rect[2] > 0 && rect[3] > 0,
            "needs a width and a height greater than 0",
        )?;
        Some(rect)
    });
    let field = layer.require("path")?;
    let path = field.path()?;
    field.ensure(
        AssetKind::Texture.imported_stem(&path).is_some(),
        "must end in .png, .jpg or .jpeg",
    )?;
    Some(Pattern::Image { path, fit, rect })
}
