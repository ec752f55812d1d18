//! The schemas of models, materials and textures.

use serde_json::Value;

use super::vocabulary::*;
use crate::Material;

fn axis() -> Value {
    choice(&["x", "y", "z"])
}

fn grid() -> Value {
    pair(integer(1, 256))
}

pub fn model() -> Value {
    let distance = || positive_up_to(100_000.0);
    let level = object(&[
        required(
            "distance",
            distance(),
            "It is drawn from here on; beyond the level before.",
        ),
        optional(
            "model",
            name(),
            "By default this model with half the segments.",
        ),
    ]);
    file(
        "model/1",
        &[
            required("parts", non_empty(part()), "The shapes that it is made of."),
            optional("name", name(), "Must equal the file's name."),
            optional("units", choice(&["m"]), "Lengths are in metres."),
            optional(
                "pivot",
                choice(&["origin", "center", "bottom-center"]),
                "The point that is moved to the origin.",
            )
            .or("origin"),
            optional(
                "smooth_angle_deg",
                between(0.0, 180.0),
                "The sharpest edge that counts as smooth.",
            )
            .or(30),
            optional("symmetry", axis(), "A hint with no effect on the shape."),
            optional(
                "triangle_budget",
                integer(1, 1_000_000),
                "A hint with no effect on the shape.",
            )
            .or(20_000),
            optional(
                "lod",
                with(list(level), "maxItems", 4),
                "Simpler versions for far away.",
            ),
            optional("draw_distance", distance(), "It is not drawn beyond this."),
        ],
    )
}

fn part() -> Value {
    let material = optional("material", name(), "Wins over the entity's.");
    let surface = [
        material.clone(),
        optional(
            "uv",
            choice(&["box", "planar", "cylindrical", "spherical"]),
            "How a texture is laid on; the default suits the shape.",
        ),
        optional("flip_normals", boolean(), "Turns the part inside out.").or(false),
    ];
    let solid = |shape, about, keys: &[Key]| {
        variant(
            "shape",
            shape,
            about,
            &[keys, &surface, &placement()].concat(),
        )
    };
    let radius = || required("radius", positive(), "In metres.");
    let segments = || optional("segments", integer(3, 256), "Steps around Y.").or(16);
    let profile = |least, about| required("profile", counted(pair(number()), least, 1024), about);
    one_of(&[
        solid(
            "box",
            "A centred box.",
            &[required(
                "size",
                counted(positive(), 3, 3),
                "Along X, Y and Z.",
            )],
        ),
        solid(
            "plane",
            "A centred rectangle that faces up.",
            &[required("size", pair(positive()), "Along X and Z.")],
        ),
        solid(
            "cylinder",
            "A centred, upright cylinder.",
            &[
                radius(),
                required("height", positive(), "Along Y."),
                segments(),
            ],
        ),
        solid(
            "sphere",
            "A centred sphere.",
            &[
                radius(),
                segments(),
                optional("rings", integer(2, 128), "Steps from pole to pole.").or(8),
            ],
        ),
        solid(
            "lathe",
            "An outline turned about Y.",
            &[profile(2, "Points as [radius, y]."), segments()],
        ),
        solid(
            "extrude",
            "A polygon pushed along Z.",
            &[
                profile(3, "The corners of a simple polygon, as [x, y]."),
                required("depth", positive(), "Along Z."),
            ],
        ),
        variant(
            "shape",
            "mirror",
            "An earlier part, reflected.",
            &[
                required("axis", axis(), "The axis that is reversed."),
                required(
                    "of",
                    with(non_negative(), "type", "integer"),
                    "The index of an earlier part, from 0.",
                ),
                material,
            ],
        ),
    ])
}

pub fn material() -> Value {
    let fraction = || between(0.0, 1.0);
    file(
        "material/1",
        &[
            optional("albedo", color(), "Multiplies the texture.").or("#ffffff"),
            optional("texture", name(), "The texture to show."),
            optional(
                "shading",
                choice(&["vertex", "blinn-phong", "pbr", "unlit"]),
                "How it is lit.",
            )
            .or("vertex"),
            optional("unlit", boolean(), "Short for unlit shading.").or(false),
            optional(
                "specular",
                fraction(),
                "The highlight's strength; blinn-phong only.",
            )
            .or(0.4),
            optional(
                "shininess",
                integer(1, 1024),
                "The highlight's exponent; blinn-phong only.",
            )
            .or(Material::DEFAULT_SHININESS),
            optional("metallic", fraction(), "1 for bare metal; pbr only.").or(0),
            optional("roughness", between(0.04, 1.0), "Low is glossy; pbr only.").or(0.6),
            optional(
                "emission",
                between(0.0, 1000.0),
                "Adds the albedo times this; pbr and unlit only.",
            )
            .or(0),
            optional(
                "alpha",
                choice(&["opaque", "blend", "cutout"]),
                "What alpha does.",
            )
            .or("opaque"),
            optional(
                "cutoff",
                positive_up_to(1.0),
                "Pixels with less alpha are dropped; cutout only.",
            )
            .or(0.5),
            optional(
                "cull",
                choice(&["back", "none"]),
                "The faces that are not drawn.",
            )
            .or("back"),
            optional(
                "filter",
                choice(&["bilinear", "nearest"]),
                "Use nearest for pixel art.",
            )
            .or("bilinear"),
            optional(
                "grid",
                grid(),
                "The columns and rows of a sprite sheet; by default the texture's.",
            ),
        ],
    )
}

pub fn texture() -> Value {
    let frame = object(&[required(
        "layers",
        counted(layer(), 1, 64),
        "Painted over the shared layers.",
    )]);
    let clip = object(&[
        required(
            "frames",
            non_empty(integer(0, u16::MAX)),
            "Cells, counted from 0 by rows.",
        ),
        required("fps", positive_up_to(1000.0), "Frames a second."),
        optional(
            "loop",
            boolean(),
            "Otherwise it holds its last frame or goes on to next.",
        )
        .or(true),
        optional("next", name(), "The clip that follows; only without loop."),
    ]);
    let texture = file(
        "texture/1",
        &[
            required(
                "size",
                pair(integer(1, 4096)),
                "Width and height in pixels.",
            ),
            optional(
                "layers",
                with(list(layer()), "maxItems", 64),
                "Bottom first; required without frames.",
            ),
            optional("tiling", boolean(), "Sampling repeats, and noise wraps.").or(false),
            optional(
                "mipmaps",
                boolean(),
                "On by default, unless there is a grid or frames.",
            ),
            optional("grid", grid(), "Columns and rows, which divide the size."),
            optional(
                "frames",
                counted(frame, 1, 256),
                "Pictures of the given size, laid in a row.",
            ),
            optional(
                "clips",
                by_name(clip),
                "Animations; they need a grid or frames.",
            ),
            optional(
                "play",
                name(),
                "The clip shown when nothing else picks a frame.",
            ),
        ],
    );
    let painted = needing(Value::Null, &[&["layers"], &["frames"]]);
    with(texture, "allOf", [painted])
}

fn layer() -> Value {
    let common = [
        optional(
            "opacity",
            between(0.0, 1.0),
            "Multiplies the layer's alpha.",
        )
        .or(1),
        optional(
            "blend",
            choice(&["normal", "multiply", "screen", "add"]),
            "How it mixes with what is below.",
        )
        .or("normal"),
    ];
    let layer = |name, about, keys: &[Key]| variant("type", name, about, &[keys, &common].concat());
    let paint = || required("color", color(), "The colour to paint.");
    let angle = || optional("angle_deg", number(), "0 is rightwards and 90 downwards.").or(0);
    let outline = || {
        optional(
            "outline",
            non_negative(),
            "The width of an inner outline; 0 fills.",
        )
        .or(0)
    };
    let colors = |most| required("colors", counted(color(), 2, most), "Used in turn.");
    one_of(&[
        layer("solid", "One colour everywhere.", &[paint()]),
        layer(
            "noise",
            "A colour with noise as its coverage.",
            &[
                paint(),
                optional("seed", integer(i64::MIN, i64::MAX), "Picks the pattern.").or(0),
                optional("scale", positive_up_to(4096.0), "The scale of the pattern.").or(8),
                optional("octaves", integer(1, 8), "Levels of finer detail.").or(1),
            ],
        ),
        layer(
            "stripes",
            "Parallel bands.",
            &[
                required("width", positive(), "Of a band, in pixels."),
                colors(64),
                angle(),
            ],
        ),
        layer(
            "rect",
            "A rectangle.",
            &[
                required("xy", pair(number()), "Its top left, in pixels."),
                required("size", pair(positive()), "Its width and height."),
                optional("corner", non_negative(), "The radius of its corners.").or(0),
                paint(),
                outline(),
            ],
        ),
        layer(
            "circle",
            "A disc or a ring.",
            &[
                required("center", pair(number()), "In pixels from the top left."),
                required("radius", positive(), "In pixels."),
                paint(),
                outline(),
            ],
        ),
        layer(
            "gradient",
            "A linear mix of two colours.",
            &[
                required("from", color(), "The first colour."),
                required("to", color(), "The last colour."),
                angle(),
            ],
        ),
        layer(
            "checker",
            "A chequerboard.",
            &[
                required("cells", integer(1, 4096), "Along each side."),
                colors(2),
            ],
        ),
        layer(
            "image",
            "A PNG, centred.",
            &[
                required("path", png(), "Relative to the assets folder."),
                optional(
                    "fit",
                    choice(&["contain", "cover", "stretch"]),
                    "How it is scaled.",
                )
                .or("contain"),
                optional(
                    "rect",
                    counted(integer(0, 8192), 4, 4),
                    "The part to use, as [x, y, width, height].",
                ),
            ],
        ),
    ])
}
