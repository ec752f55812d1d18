//! Texture files: pictures described by layers.

use std::collections::BTreeMap;

use crate::{
    FileErrors, Layer, Location,
    field::{Field, Object},
    layer, source,
    text::{NAME_RULE, is_name},
};

const FIELDS: &[&str] = &[
    "size", "tiling", "mipmaps", "layers", "grid", "frames", "clips", "play", "edge", "autotile",
];
const MAX_SIDE: u32 = 4096;

/// A texture as its file describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// The file that it was read from, for errors.
    pub file: String,
    /// The width and height of the picture, or of each of its `frames`.
    pub size: [u32; 2],
    /// Where the size is written, for errors.
    pub size_at: Location,
    /// Whether sampling repeats and noise wraps.
    pub tiling: bool,
    /// Whether smaller levels are made.
    pub mipmaps: bool,
    /// Bottom first; shared by all frames.
    pub layers: Vec<Layer>,
    /// Each frame's own layers. The frames are laid in a row.
    pub frames: Vec<Vec<Layer>>,
    /// Columns and rows of sprites: as given, or one row of `frames`, or 1 by 1.
    pub grid: [u32; 2],
    /// Its animations, by name.
    pub clips: BTreeMap<String, Clip>,
    /// The clip shown when nothing else picks a frame.
    pub play: Option<String>,
}

/// An animation through the cells of a texture.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// One or more cells, counted by rows from the top left.
    pub frames: Vec<u16>,
    /// Steps a second, above 0 and at most 1000.
    pub fps: f32,
    /// Whether it starts again at its end.
    pub looping: bool,
    /// The clip of the same texture that follows it, if it does not loop.
    pub next: Option<String>,
}

impl Texture {
    /// Reads a texture. `file` labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    pub(crate) fn read(field: Field<'_>) -> Option<Self> {
        let root = field.tagged_root("texture/1", FIELDS)?;
        for key in ["edge", "autotile"] {
            if root.get(key).is_some_and(|field| field.source() != "false") {
                root.refuse(key, "is only for tile maps, which are not supported yet");
            }
        }
        let size_field = root.require("size");
        let size = size_field
            .and_then(|field| field.array("whole numbers", |side| side.integer(1..=MAX_SIDE)));
        let tiling = root.get("tiling").and_then(Field::bool).unwrap_or(false);
        let has_cells = root.get("grid").or(root.get("frames")).is_some();
        let mipmaps = root
            .get("mipmaps")
            .and_then(Field::bool)
            .unwrap_or(!has_cells);
        let (layers, frames) = match root.get("frames") {
            Some(list) => {
                let shared = root.get("layers").map(|field| layer::list(field, 0));
                (shared, frames(list, size))
            }
            None => (
                root.require("layers").map(|field| layer::list(field, 1)),
                Some(Vec::new()),
            ),
        };
        let grid = match root.get("grid") {
            Some(field) => own_grid(field, root, size, tiling),
            None => frames
                .as_ref()
                .map(|frames| [frames.len().max(1) as u32, 1]),
        };
        let clips = root.get("clips").and_then(Field::any_object);
        if clips.is_some_and(|clips| clips.members().next().is_some()) && !has_cells {
            root.refuse("clips", "needs a grid or frames");
        }
        let mut names: Vec<_> = clips
            .into_iter()
            .flat_map(Object::members)
            .map(|(name, _)| name)
            .collect();
        names.sort_unstable();
        let last_cell = grid
            .filter(|_| has_cells)
            .map_or(u16::MAX, |[columns, rows]| (columns * rows - 1) as u16);
        let read_clip = |(name, field): (&str, Field<'_>)| {
            field.ensure(is_name(name), format_args!("is not a name; {NAME_RULE}"))?;
            Some((name.to_owned(), clip(field, last_cell, &names)?))
        };
        Some(Self {
            file: field.document.file.to_owned(),
            clips: clips
                .into_iter()
                .flat_map(Object::members)
                .filter_map(read_clip)
                .collect(),
            play: root.text("play").and_then(|field| clip_name(field, &names)),
            size: size?,
            size_at: size_field?.location(),
            tiling,
            mipmaps,
            layers: layers.unwrap_or_default(),
            frames: frames?,
            grid: grid?,
        })
    }
}

pub(crate) fn grid(field: Field<'_>) -> Option<[u32; 2]> {
    field.array("whole numbers", |count| count.integer(1..=256))
}

fn own_grid(
    field: Field<'_>,
    root: Object<'_>,
    size: Option<[u32; 2]>,
    tiling: bool,
) -> Option<[u32; 2]> {
    field.ensure(
        root.get("frames").is_none(),
        "cannot go with frames; remove one",
    )?;
    field.ensure(!tiling, "cannot go with tiling; remove one")?;
    let ([columns, rows], [width, height]) = (grid(field)?, size?);
    field.ensure(
        width % columns == 0 && height % rows == 0,
        format_args!("must divide the size, {width} by {height}"),
    )?;
    Some([columns, rows])
}

fn frames(field: Field<'_>, size: Option<[u32; 2]>) -> Option<Vec<Vec<Layer>>> {
    let count = field.count(1..=256, "frames")?;
    let row = size.map_or(0, |[width, _]| width * count as u32);
    field.ensure(
        row <= MAX_SIDE,
        format_args!("would make a row {row} pixels wide, and the most is {MAX_SIDE}"),
    );
    let frames = field.list(|frame| {
        Some(layer::list(
            frame.object(&["layers"])?.require("layers")?,
            1,
        ))
    });
    (frames.len() == count).then_some(frames)
}

fn clip(field: Field<'_>, last_cell: u16, names: &[&str]) -> Option<Clip> {
    let clip = field.object(&["frames", "fps", "loop", "next"])?;
    let looping = clip.get("loop").and_then(Field::bool).unwrap_or(true);
    if looping {
        clip.refuse("next", "needs \"loop\": false");
    }
    let next = clip.text("next").and_then(|field| clip_name(field, names));
    let fps = clip
        .require("fps")
        .and_then(|field| field.positive_up_to(1000.0));
    let frames = clip.require("frames")?;
    frames.ensure(frames.elements()?.len() > 0, "needs at least one frame")?;
    Some(Clip {
        frames: frames.list(|frame| frame.integer(0..=last_cell)),
        fps: fps?,
        looping,
        next,
    })
}

fn clip_name(field: Field<'_>, sorted_names: &[&str]) -> Option<String> {
    let name = field.string()?;
    if sorted_names.binary_search(&name).is_err() {
        field.report_unknown("clip", name, sorted_names.iter().copied());
    }
    Some(name.to_owned())
}
