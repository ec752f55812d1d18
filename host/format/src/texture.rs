//! Texture files: pictures described by layers.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::{
    clip::{self, Clip, Sheet, TIMES},
    edge::{self, Edge},
    error::{FileErrors, Location},
    field::{Field, Object},
    layer::{Layer, layers},
    slice::{self, SliceKey},
    source,
    table::{
        Array, Bool, Custom, Integer, NAME, Table, Text, ValueType, by_hand, by_name, counted,
        integers, needing, record, string, table, with,
    },
};

const TAG: &str = "texture/1";
const MAX_SIDE: u32 = 4096;
const MAX_FRAMES: usize = 256;

/// The columns and rows of a sprite sheet.
pub(crate) const GRID: Array<Integer<u32>, 2> = integers(1, 256);

/// Pixels across and down, or one number for both.
const GAP: Custom<[u32; 2]> = Custom(
    |field| {
        if field.list_length().is_some() {
            integers(0, MAX_SIDE).read(field)
        } else {
            field.integer(0..=MAX_SIDE).map(|both| [both; 2])
        }
    },
    || json!({"anyOf": [Integer(0, MAX_SIDE).schema(), integers::<2>(0, MAX_SIDE).schema()]}),
);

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
        /// Pixels around the grid, which are cut away.
        pub margin: [u32; 2] = GAP, or [0; 2];
        /// Pixels between its cells, which are cut away.
        pub spacing: [u32; 2] = GAP, or [0; 2];
        /// Pictures of the given size, laid in a row.
        frames: () = by_hand(|| counted(FRAME.schema(), 1, MAX_FRAMES)), optional;
        /// Each frame's own layers. The frames are laid in a row.
        pub frames: Vec<Vec<Layer>>;
        /// Columns and rows of sprites: as given, or one row of `frames`, or 1 by 1.
        pub grid: [u32; 2];
        /// How long each frame shows, in milliseconds; cells past these are no frames.
        pub frame_ms: Option<Vec<u32>> = TIMES, optional;
        /// Animations; they need a grid or frames.
        clips: () = by_hand(|| by_name(clip::schema())), optional;
        /// Its animations, by name.
        pub clips: BTreeMap<String, Clip>;
        /// The clip shown when nothing else picks a frame.
        pub play: Option<String> = NAME, optional;
        /// Named rectangles, each as a list of keys.
        slices: () = by_hand(|| by_name(slice::schema())), optional;
        /// Its slices' keys, by name.
        pub slices: BTreeMap<String, Vec<SliceKey>>;
        /// The editor's file that it was converted from, which errors then name.
        source: String = Text(|field| field.path(), string), optional;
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

impl Texture {
    /// Reads a texture. `file` labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    /// The width and height of each of its frames.
    pub fn frame_size(&self) -> [u32; 2] {
        let cell = cell_size(self.size, self.grid, self.margin, self.spacing);
        cell.filter(|_| self.frames.is_empty()).unwrap_or(self.size)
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
        let margin = TEXTURE.margin.value(root);
        let spacing = TEXTURE.spacing.value(root);
        if grid_field.is_none() {
            TEXTURE.margin.refuse(root, "needs a grid");
            TEXTURE.spacing.refuse(root, "needs a grid");
        }
        let grid = match grid_field {
            Some(field) => own_grid(field, root, (size, margin, spacing), tiling),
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
        let frame_ms = TEXTURE.frame_ms.read_with(root, |field| {
            field.ensure(has_cells, "needs a grid or frames")?;
            field.count(1..=usize::from(last_cell) + 1, "times")?;
            TIMES.read(field).filter(|times| !times.is_empty())
        });
        let sheet = Sheet {
            last_cell: (frame_ms.as_ref()).map_or(last_cell, |times| (times.len() - 1) as u16),
            names: &names,
            frame_ms: frame_ms.as_deref(),
        };
        let clips = clips.map(|clips| clips.by_name(|field| clip::read(field, &sheet)));
        let slices = TEXTURE.slices.field(root).and_then(Field::any_object);
        let source = TEXTURE.source.value(root);
        let frame = match grid_field {
            Some(_) => size
                .zip(grid)
                .and_then(|(size, grid)| cell_size(size, grid, margin, spacing)),
            None => size,
        };
        let (edge, autotile) = borders(root, frame);
        Some(Self {
            edge,
            autotile,
            slices: slices.map(|it| it.by_name(slice::read)).unwrap_or_default(),
            clips: clips.unwrap_or_default(),
            play: TEXTURE
                .play
                .read_with(root, |field| clip::name(field, &names)),
            size: size?,
            size_at: match source {
                Some(_) => Location::START,
                None => TEXTURE.size.given(root)?.location(),
            },
            file: source.unwrap_or_else(|| field.document.file.to_owned()),
            margin,
            spacing,
            frame_ms,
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
    (size, margin, spacing): (Option<[u32; 2]>, [u32; 2], [u32; 2]),
    tiling: bool,
) -> Option<[u32; 2]> {
    field.ensure(
        TEXTURE.frames.given(root).is_none(),
        "cannot go with frames; remove one",
    )?;
    field.ensure(!tiling, "cannot go with tiling; remove one")?;
    let grid = GRID.read(field)?;
    let [width, height] = size?;
    let less = if [margin, spacing] == [[0; 2]; 2] {
        ""
    } else {
        ", less the margin on both sides and the spacing between cells"
    };
    field.ensure(
        cell_size(size?, grid, margin, spacing).is_some(),
        format_args!("must divide the size, {width} by {height}{less}"),
    )?;
    Some(grid)
}

/// The size of a grid's cells, if they fill `size`.
fn cell_size(
    size: [u32; 2],
    grid: [u32; 2],
    margin: [u32; 2],
    spacing: [u32; 2],
) -> Option<[u32; 2]> {
    let side = |axis: usize| {
        let gaps = 2 * margin[axis] + (grid[axis] - 1) * spacing[axis];
        let cells = size[axis].checked_sub(gaps)?;
        (cells > 0 && cells.is_multiple_of(grid[axis])).then(|| cells / grid[axis])
    };
    Some([side(0)?, side(1)?])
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
