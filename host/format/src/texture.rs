//! Texture files: pictures described by layers.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::{
    edge::{self, Edge},
    error::{FileErrors, Location},
    field::{Field, Object},
    layer::{Layer, layers},
    source,
    table::{
        Array, Bool, Custom, Integer, NAME, Number, Table, ValueType, by_hand, by_name, counted,
        integers, needing, non_empty, record, table, with,
    },
};

const TAG: &str = "texture/1";
const MAX_SIDE: u32 = 4096;
const MAX_FRAMES: usize = 256;

/// The columns and rows of a sprite sheet.
pub(crate) const GRID: Array<Integer<u32>, 2> = integers(1, 256);

record! {
    /// A texture as its file describes it.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Texture, const TEXTURE: TextureKeys {
        /// The file that it was read from, for errors.
        pub file: String;
        /// Width and height in pixels.
        /// With `frames`, it is the size of each.
        pub size: [u32; 2] = integers::<2>(1, MAX_SIDE), required;
        /// Where the size is written, for errors.
        pub size_at: Location;
        /// Sampling repeats, and noise wraps.
        pub tiling: bool = Bool, or false;
        /// On by default, unless there is a grid or frames.
        pub mipmaps: bool = Bool, optional;
        /// Bottom first; required without frames.
        /// All frames share them.
        pub layers: Vec<Layer> = layers(0), optional;
        /// Columns and rows, which divide the size.
        grid: [u32; 2] = GRID, optional;
        /// Pictures of the given size, laid in a row.
        frames: () = by_hand(|| counted(FRAME.schema(), 1, MAX_FRAMES)), optional;
        /// Each frame's own layers. The frames are laid in a row.
        pub frames: Vec<Vec<Layer>>;
        /// Columns and rows of sprites: as given, or one row of `frames`, or 1 by 1.
        pub grid: [u32; 2];
        /// Animations; they need a grid or frames.
        clips: () = by_hand(|| by_name(CLIP.schema())), optional;
        /// Its animations, by name.
        pub clips: BTreeMap<String, Clip>;
        /// The clip shown when nothing else picks a frame.
        pub play: Option<String> = NAME, optional;
        /// On a tile map, it spills over the cells around it.
        edge: () = by_hand(edge::schema), optional;
        /// On a tile map, it spills over the cells around it.
        pub edge: Option<Edge>;
        /// On a tile map, each frame is 6 by 3 tiles, picked by a cell's neighbours.
        pub autotile: bool = Bool, or false;
    }
}

table! {
    const FRAME: FrameKeys {
        /// Painted over the shared layers.
        layers: Vec<Layer> = layers(1), required;
    }
}

record! {
    /// An animation through the cells of a texture.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Clip, const CLIP: ClipKeys {
        /// Cells, counted from 0 by rows.
        /// There is at least one.
        pub frames: Vec<u16> =
            Custom(|field| cells(field, u16::MAX), || non_empty(Integer(0, u16::MAX).schema())),
            required;
        /// Frames a second.
        pub fps: f32 = Number::Above(0.0, 1000.0), required;
        /// Otherwise it holds its last frame or goes on to next.
        pub looping as "loop": bool = Bool, or true;
        /// The clip that follows; only without loop.
        pub next: Option<String> = NAME, optional;
    }
}

impl Texture {
    /// Reads a texture. `file` labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    pub(crate) fn read(field: Field<'_>) -> Option<Self> {
        let root = TEXTURE.open_file(field, TAG)?;
        let size = TEXTURE.size.read(root);
        let tiling = TEXTURE.tiling.value(root);
        let grid_field = TEXTURE.grid.field(root);
        let frames_field = TEXTURE.frames.field(root);
        let has_cells = grid_field.or(frames_field).is_some();
        let mipmaps = TEXTURE.mipmaps.value(root).unwrap_or(!has_cells);
        let layers = if frames_field.is_some() {
            TEXTURE.layers.read(root)
        } else {
            let list = root.require(TEXTURE.layers.name);
            list.and_then(|list| layers(1).read(list))
        };
        let frames = frames_field.map_or(Some(Vec::new()), |list| frames(list, size));
        let grid = match grid_field {
            Some(field) => own_grid(field, root, size, tiling),
            None => frames
                .as_ref()
                .map(|frames| [frames.len().max(1) as u32, 1]),
        };
        let clips = TEXTURE.clips.field(root).and_then(Field::any_object);
        if clips.is_some_and(|clips| clips.members().next().is_some()) && !has_cells {
            TEXTURE.clips.refuse(root, "needs a grid or frames");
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
        let clips = clips.map(|clips| clips.by_name(|field| clip(field, last_cell, &names)));
        let frame = match grid_field {
            Some(_) => size
                .zip(grid)
                .map(|(size, grid)| [size[0] / grid[0], size[1] / grid[1]]),
            None => size,
        };
        let (edge, autotile) = borders(root, frame);
        Some(Self {
            edge,
            autotile,
            file: field.document.file.to_owned(),
            clips: clips.unwrap_or_default(),
            play: TEXTURE
                .play
                .read_with(root, |field| clip_name(field, &names)),
            size: size?,
            size_at: TEXTURE.size.given(root)?.location(),
            tiling,
            mipmaps,
            layers: layers.unwrap_or_default(),
            frames: frames?,
            grid: grid?,
        })
    }
}

pub(crate) fn schema() -> Json {
    let painted = needing(json!({}), &[&[TEXTURE.layers.name], &[TEXTURE.frames.name]]);
    with(TEXTURE.file_schema(TAG), "allOf", [painted])
}

/// The `edge` and `autotile` of a texture whose frames have the size `frame`, if that is known.
fn borders(root: Object<'_>, frame: Option<[u32; 2]>) -> (Option<Edge>, bool) {
    // Released files may turn either off with `false` or `""`.
    let is_on = |field: &Field<'_>| !field.is_blank() && field.source() != "false";
    let edge = TEXTURE.edge.given(root).filter(is_on);
    let autotile = TEXTURE.autotile.given(root).filter(is_on);
    let autotile = autotile.filter(|field| field.bool().is_some());
    if let Some(field) = autotile {
        field.ensure(edge.is_none(), "cannot go with edge; remove one");
        if let Some(frame) = frame {
            edge::check_autotile(field, frame);
        }
    }
    (
        edge.and_then(|field| edge::read(field, frame)),
        autotile.is_some(),
    )
}

fn own_grid(
    field: Field<'_>,
    root: Object<'_>,
    size: Option<[u32; 2]>,
    tiling: bool,
) -> Option<[u32; 2]> {
    field.ensure(
        TEXTURE.frames.given(root).is_none(),
        "cannot go with frames; remove one",
    )?;
    field.ensure(!tiling, "cannot go with tiling; remove one")?;
    let [columns, rows] = GRID.read(field)?;
    let [width, height] = size?;
    field.ensure(
        width % columns == 0 && height % rows == 0,
        format_args!("must divide the size, {width} by {height}"),
    )?;
    Some([columns, rows])
}

fn frames(field: Field<'_>, size: Option<[u32; 2]>) -> Option<Vec<Vec<Layer>>> {
    let count = field.count(1..=MAX_FRAMES, "frames")?;
    let row = size.map_or(0, |[width, _]| width * count as u32);
    field.ensure(
        row <= MAX_SIDE,
        format_args!("would make a row {row} pixels wide, and the most is {MAX_SIDE}"),
    );
    let frames = field.list(|frame| {
        let frame = FRAME.open(frame)?;
        // A frame with bad layers still counts, so that clips are checked against the grid.
        FRAME.layers.field(frame).map(|_| FRAME.layers.value(frame))
    });
    (frames.len() == count).then_some(frames)
}

fn clip(field: Field<'_>, last_cell: u16, names: &[&str]) -> Option<Clip> {
    let clip = CLIP.open(field)?;
    let looping = CLIP.looping.value(clip);
    if looping {
        CLIP.next.refuse(clip, "needs \"loop\": false");
    }
    let next = CLIP.next.read_with(clip, |field| clip_name(field, names));
    let fps = CLIP.fps.read(clip);
    let frames = CLIP.frames.read_with(clip, |field| cells(field, last_cell));
    Some(Clip {
        frames: frames?,
        fps: fps?,
        looping,
        next,
    })
}

fn cells(field: Field<'_>, last_cell: u16) -> Option<Vec<u16>> {
    field.ensure(field.elements()?.len() > 0, "needs at least one frame")?;
    Some(field.list(|cell| cell.integer(0..=last_cell)))
}

fn clip_name(field: Field<'_>, sorted_names: &[&str]) -> Option<String> {
    let name = field.string()?;
    if sorted_names.binary_search(&name).is_err() {
        field.report_unknown("clip", name, sorted_names.iter().copied());
    }
    Some(name.to_owned())
}
