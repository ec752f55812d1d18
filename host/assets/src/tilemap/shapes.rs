//! The tags of a map's cells, and the shapes that movers and rays meet.

use std::{borrow::Cow, collections::BTreeSet, ops::Range};

use vitrine_format::{Flips, Grid, PixelLayer, PixelMap, PixelTile, TileMap};

use super::{
    boxes::{Area, Boxes, NOWHERE, around, moved, union, widened},
    cells::Cells,
    map::Map,
};

/// The tag of what stops a mover.
pub const SOLID: &str = "solid";
/// The tag of what stops a mover only from above.
pub const ONE_WAY: &str = "one-way";

/// An area is widened by this share of a pixel, or of a plain cell, so rounding loses no neighbour.
const SLACK: f64 = 1.0 / 64.0;

/// Something on a map that has tags.
#[derive(Clone, Copy, Debug)]
pub struct MapShape<'a> {
    /// The corners of a convex outline, in either winding, or the two ends of a segment. They are
    /// in units of the world, and 16 at most.
    pub points: &'a [[f32; 2]],
    /// Those of its tile and its layer, or of its object.
    pub tags: &'a [String],
    /// Its column and row in its layer, unless it is an object's.
    pub cell: Option<[i32; 2]>,
}

/// What finds the shapes of an editor's map.
#[derive(Debug, Default)]
pub(super) struct Shapes {
    /// For each layer, the box around any shape of a cell, from its anchor.
    reaches: Vec<Area>,
    most_in_a_tile: u64,
    most_tags: u64,
    /// An object's index, and that of one of its shapes.
    of_objects: Vec<(u32, u32)>,
    boxes: Boxes,
}

/// Where a tile's middle is, from its cell's anchor. A tile on its side still stands on the anchor.
#[inline]
pub(super) fn middle(tile: &PixelTile, flips: Flips, grid: &Grid) -> [f64; 2] {
    let [width, height] = tile.size.map(f64::from);
    let is_on_its_side = flips.has(Flips::DIAGONAL) && !grid.is_hexagonal();
    let shift = if is_on_its_side {
        (height - width) / 2.0
    } else {
        0.0
    };
    tile.center.map(|at| f64::from(at) + shift)
}

/// The box around points from a tile's middle, from its anchor and however it is flipped.
pub(super) fn reach(
    tile: &PixelTile,
    points: impl IntoIterator<Item = [f64; 2]>,
    grid: &Grid,
) -> Area {
    let [left, top, right, bottom] = around(points);
    if left > right {
        return NOWHERE;
    }
    let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
    let flipped = (0..=Flips::ALL).map(Flips).map(|flips| {
        let corners = corners.map(|it| flips.apply(it, grid.is_hexagonal()));
        moved(around(corners), middle(tile, flips, grid))
    });
    flipped.fold(NOWHERE, union)
}

/// The columns and rows of a layer from whose anchors something within `reach` may touch an area.
pub(super) fn cells_reaching(
    map: &PixelMap,
    layer: &PixelLayer,
    area: Area,
    reach: Area,
) -> [Range<i32>; 2] {
    let area = moved(area, layer.offset.map(|it| -f64::from(it)));
    map.grid_of(layer)
        .anchored_in(widened(area, reach), layer.size)
}

impl Shapes {
    pub fn new(map: &PixelMap) -> Self {
        let of_tile = |tile: &PixelTile| {
            let points = tile.shapes.iter().flatten().map(|it| it.map(f64::from));
            reach(tile, points, &map.grid)
        };
        let of_tiles = map.tiles.iter().map(of_tile).fold(NOWHERE, union);
        let of_layer = |layer| {
            let grid = map.grid_of(layer);
            let own = moved(
                around(grid.corners([0, 0]).0),
                grid.anchor([0, 0]).map(|it| -it),
            );
            union(own, of_tiles)
        };
        let mut of_objects = Vec::new();
        let mut boxes = Vec::new();
        for (index, object) in (0..).zip(&map.objects) {
            for (nth, shape) in (0..).zip(&object.shapes) {
                of_objects.push((index, nth));
                boxes.push(around(shape.iter().map(|it| it.map(f64::from))));
            }
        }
        let most = |count: fn(&PixelTile) -> usize| map.tiles.iter().map(count).fold(1, usize::max);
        Self {
            reaches: map.layers.iter().map(of_layer).collect(),
            most_in_a_tile: most(|it| it.shapes.len()) as u64,
            most_tags: most(|it| it.tags.len()) as u64,
            of_objects,
            boxes: Boxes::new(boxes),
        }
    }

    /// Each layer that has cells, with the columns and rows whose shapes may touch an area.
    fn cells_near<'a>(
        &'a self,
        map: &'a PixelMap,
        area: Area,
    ) -> impl Iterator<Item = (usize, &'a PixelLayer, [Range<i32>; 2])> {
        let layers = map.layers.iter().enumerate();
        layers
            .filter(|(_, it)| it.size[0] > 0)
            .map(move |(index, layer)| {
                let near = cells_reaching(map, layer, area, self.reaches[index]);
                (index, layer, near)
            })
    }
}

/// The tags of a cell that has this terrain. A one-way layer makes its solid tiles one-way.
pub fn cell_tags(file: &TileMap, layer: usize, terrain: u32) -> Cow<'_, [String]> {
    let own = &file.terrains[terrain as usize].tags;
    let shared = file
        .pixels
        .as_ref()
        .map_or(&[][..], |it| &it.layers[layer].tags);
    if shared.is_empty() {
        return own.into();
    }
    let is_one_way = shared.iter().any(|tag| tag == ONE_WAY);
    let adds = |tag: &&String| !(shared.contains(tag) || is_one_way && *tag == SOLID);
    if !own.iter().any(|tag| adds(&tag)) {
        return shared.into();
    }
    own.iter().filter(adds).chain(shared).cloned().collect()
}

fn in_pixels(map: &PixelMap, [left, bottom, right, top]: [f32; 4]) -> Area {
    let [left, top] = map.to_pixels([left, top]);
    let [right, bottom] = map.to_pixels([right, bottom]);
    // A unit far from the origin is coarser than the slack.
    let slack = |at: f64| SLACK + at.abs().min(1e9) * f64::from(f32::EPSILON);
    [
        left - slack(left),
        top - slack(top),
        right + slack(right),
        bottom + slack(bottom),
    ]
}

fn count([columns, rows]: &[Range<i32>; 2]) -> u64 {
    columns.len() as u64 * rows.len() as u64
}

impl Map {
    /// No less than what [`each_shape`](Self::each_shape) returns for an area.
    pub fn shape_work(&self, file: &TileMap, area: [f32; 4]) -> u64 {
        let Some(map) = &file.pixels else {
            return 2 * file.layers.len() as u64 * count(&self.plain_cells_near(file, area));
        };
        let area = in_pixels(map, area);
        let shapes = &self.shapes;
        let of_layer = |(_, layer, cells): (usize, &PixelLayer, _)| {
            let joined =
                u64::from(!layer.tags.is_empty()) * (layer.tags.len() as u64 + shapes.most_tags);
            1 + count(&cells) * (1 + shapes.most_in_a_tile + joined)
        };
        shapes.cells_near(map, area).map(of_layer).sum::<u64>() + shapes.boxes.work(area)
    }

    /// Visits each shape that may touch an area, given as its least x and y and then its greatest:
    /// by layer, row and column, and then the objects but those of `kinds`. Returns how many
    /// cells and shapes it looked at.
    pub fn each_shape(
        &self,
        (file, cells, kinds): (&TileMap, &Cells, &BTreeSet<String>),
        area: [f32; 4],
        visit: &mut dyn FnMut(MapShape),
    ) -> u64 {
        let Some(map) = &file.pixels else {
            return self.each_plain_shape(file, cells, area, visit);
        };
        let area = in_pixels(map, area);
        let mut work = self.shapes.boxes.work(area);
        let mut points = [[0.0; 2]; PixelMap::MAX_CORNERS];
        let mut give = |pixels: &mut dyn Iterator<Item = [f64; 2]>, tags: &[String], cell| {
            let places = points.iter_mut().zip(pixels);
            let count = places.map(|(point, at)| *point = map.to_world(at)).count();
            let points = &points[..count];
            visit(MapShape { points, tags, cell });
        };
        for (index, layer, near) in self.shapes.cells_near(map, area) {
            work += 1 + count(&near);
            let grid = map.grid_of(layer);
            let offset = layer.offset.map(f64::from);
            let mut last = (u32::MAX, Cow::default());
            for (at, terrain, flips) in cells.painted_in(index, near) {
                if last.0 != terrain {
                    last = (terrain, cell_tags(file, index, terrain));
                    work += u64::from(!layer.tags.is_empty()) * last.1.len() as u64;
                }
                let tags = &*last.1;
                if tags.is_empty() {
                    continue;
                }
                let tile = &map.tiles[terrain as usize];
                work += tile.shapes.len().max(1) as u64;
                if tile.shapes.is_empty() {
                    let (corners, count) = grid.corners(at);
                    let corners = corners[..count].iter();
                    give(
                        &mut corners.map(|&[x, y]| [x + offset[0], y + offset[1]]),
                        tags,
                        Some(at),
                    );
                }
                for shape in &tile.shapes {
                    let anchor = grid.anchor(at);
                    let middle = middle(tile, flips, grid);
                    let place = |point: &[f32; 2]| {
                        let point = flips.apply(point.map(f64::from), grid.is_hexagonal());
                        [0, 1].map(|axis| point[axis] + middle[axis] + anchor[axis] + offset[axis])
                    };
                    give(&mut shape.iter().map(place), tags, Some(at));
                }
            }
        }
        for index in self.shapes.boxes.touching(area) {
            let (object, nth) = self.shapes.of_objects[index];
            let object = &map.objects[object as usize];
            if !object.is_of(kinds) {
                let corners = object.shapes[nth as usize].iter();
                give(&mut corners.map(|it| it.map(f64::from)), &object.tags, None);
            }
        }
        work
    }

    fn plain_cells_near(
        &self,
        file: &TileMap,
        [left, bottom, right, top]: [f32; 4],
    ) -> [Range<i32>; 2] {
        let slack = file.tile * SLACK as f32;
        let first = self.cell_at(left - slack, top + slack);
        let last = self.cell_at(right + slack, bottom - slack);
        [0, 1].map(|axis| {
            first[axis].max(0)..last[axis].saturating_add(1).min(file.size[axis] as i32)
        })
    }

    fn each_plain_shape(
        &self,
        file: &TileMap,
        cells: &Cells,
        area: [f32; 4],
        visit: &mut dyn FnMut(MapShape),
    ) -> u64 {
        let near = self.plain_cells_near(file, area);
        let mut work = file.layers.len() as u64 * count(&near);
        for layer in 0..file.layers.len() {
            for (at, terrain, _) in cells.painted_in(layer, near.clone()) {
                let tags = &file.terrains[terrain as usize].tags;
                if !tags.is_empty() {
                    let [left, top] = self.point(at.map(|it| it as f32));
                    let [right, bottom] = self.point(at.map(|it| (it + 1) as f32));
                    let points = &[[left, top], [right, top], [right, bottom], [left, bottom]];
                    let cell = Some(at);
                    visit(MapShape { points, tags, cell });
                    work += 1;
                }
            }
        }
        work
    }
}
