//! Ground made of a grid of heights, which the host draws with the scene.
//!
//! A terrain is named like a [made asset](crate::assets). It outlives scene loads, and its edits
//! are part of snapshots.
//!
//! ```no_run
//! # use vitrine_sdk::prelude::*;
//! use vitrine_sdk::terrain::{Grid, Terrain};
//!
//! let ground = Terrain::from_fn("my:ground", Grid::new(129, 129), |x, z| 0.001 * x * z);
//! ground.set_layer(0, "grass", 5.0, 0.9);
//! if let Some(hit) = ground.raycast(vec3(0.0, 20.0, 30.0), vec3(0.0, -1.0, -1.0)) {
//!     ground.edit_circle(hit.x, hit.z, 5.0, |distance, height| height - (5.0 - distance));
//! }
//! ```

use glam::{Vec2, Vec3, vec2};

use crate::host::terrain as host;
use crate::tags::{terrain_configure as configure, terrain_create as create};

/// Where a terrain's samples lie, and how they are cut into chunks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// Samples along x: a multiple of `chunk_size`, plus 1.
    pub columns: u32,
    /// Samples along z, likewise.
    pub rows: u32,
    /// The distance between neighbouring samples.
    pub spacing: f32,
    /// The middle of the grid. Its y adds to every height.
    pub center: Vec3,
    /// The cells a side of a chunk: a power of two from 2.
    pub chunk_size: u32,
    /// The levels of detail; by default 4, or as many as a chunk allows.
    pub levels: Option<u32>,
    /// Where level 1 starts; by default 8 chunks away. Each later level starts twice as far.
    pub detail_distance: Option<f32>,
}

impl Grid {
    /// Samples 1 apart around the origin, in chunks of 32 cells.
    pub const fn new(columns: u32, rows: u32) -> Self {
        Self {
            columns,
            rows,
            spacing: 1.0,
            center: Vec3::ZERO,
            chunk_size: 32,
            levels: None,
            detail_distance: None,
        }
    }

    /// The x and z of a sample.
    pub fn position(&self, column: u32, row: u32) -> Vec2 {
        let from_middle = vec2(column as f32, row as f32) - self.last() / 2.0;
        vec2(self.center.x, self.center.z) + from_middle * self.spacing
    }

    fn last(&self) -> Vec2 {
        vec2(self.columns as f32, self.rows as f32) - 1.0
    }

    fn settings(&self) -> Vec<u32> {
        let [x, y, z] = self.center.to_array().map(f32::to_bits);
        let mut words = vec![create::SPACING, self.spacing.to_bits()];
        words.extend([create::CENTRE, x, y, z]);
        words.extend([create::CHUNK_SIZE, self.chunk_size]);
        if let Some(levels) = self.levels {
            words.extend([create::LEVELS, levels]);
        }
        if let Some(distance) = self.detail_distance {
            words.extend([create::DETAIL_DISTANCE, distance.to_bits()]);
        }
        words
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::new(33, 33)
    }
}

/// A rectangle of samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its first column.
    pub column: u32,
    /// Its first row.
    pub row: u32,
    /// How many columns it has.
    pub columns: u32,
    /// How many rows it has.
    pub rows: u32,
}

impl Area {
    fn samples(self) -> impl Iterator<Item = (u32, u32)> {
        let columns = self.column..self.column + self.columns;
        (self.row..self.row + self.rows)
            .flat_map(move |row| columns.clone().map(move |column| (column, row)))
    }

    /// The least area that holds these columns and rows.
    fn around(samples: &[(u32, u32)]) -> Option<Self> {
        let columns = samples.iter().map(|sample| sample.0);
        let rows = samples.iter().map(|sample| sample.1);
        let (column, row) = (columns.clone().min()?, rows.clone().min()?);
        Some(Self {
            column,
            row,
            columns: columns.max()? - column + 1,
            rows: rows.max()? - row + 1,
        })
    }

    fn to_host(self) -> host::Area {
        host::Area {
            column: self.column,
            row: self.row,
            columns: self.columns,
            rows: self.rows,
        }
    }
}

/// What an edit did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edit {
    /// The samples whose height changed.
    pub samples: u32,
    /// The chunks that were rebuilt.
    pub chunks: u32,
}

/// A terrain in the host. The default names none, and stands in until `init` makes one.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    name: String,
    grid: Grid,
}

fn bits(heights: &[f32]) -> Vec<u32> {
    heights.iter().copied().map(f32::to_bits).collect()
}

impl Terrain {
    /// Makes a visible, white terrain from its heights, row by row, or replaces one.
    pub fn new(name: &str, grid: Grid, heights: &[f32]) -> Self {
        host::create(
            name,
            grid.columns,
            grid.rows,
            &bits(heights),
            &grid.settings(),
        );
        Self {
            name: name.into(),
            grid,
        }
    }

    /// Likewise, with the height that `height` gives for each sample's x and z.
    pub fn from_fn(name: &str, grid: Grid, mut height: impl FnMut(f32, f32) -> f32) -> Self {
        let all = Area {
            column: 0,
            row: 0,
            columns: grid.columns,
            rows: grid.rows,
        };
        let points = all
            .samples()
            .map(|(column, row)| grid.position(column, row));
        let heights: Vec<f32> = points.map(|at| height(at.x, at.y)).collect();
        Self::new(name, grid, &heights)
    }

    /// Where its samples lie.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Releases it.
    pub fn remove(self) {
        host::remove(&self.name);
    }

    /// Shows or hides it. A hidden terrain still answers questions.
    pub fn set_visible(&self, visible: bool) {
        host::configure(&self.name, &[configure::VISIBLE, visible.into()]);
    }

    /// Chooses bilinear or nearest filtering for the splat map and for the layers. Both start smooth.
    pub fn set_smooth(&self, splat_map: bool, layers: bool) {
        let map = [configure::MAP_FILTER, splat_map.into()];
        let layers = [configure::LAYER_FILTER, layers.into()];
        host::configure(&self.name, [map, layers].as_flattened());
    }

    /// Names the texture whose red, green, blue and alpha weigh layers 0 to 3.
    pub fn set_splat_map(&self, texture: &str) {
        host::set_splat_map(&self.name, texture);
    }

    /// Sets layer 0 to 3: its texture, the length after which that repeats, and its roughness.
    pub fn set_layer(&self, layer: u32, texture: &str, repeat: f32, roughness: f32) {
        host::set_layer(&self.name, layer, texture, repeat, roughness);
    }

    /// The ground's y at a point. Beyond an edge the ground continues level.
    pub fn height(&self, x: f32, z: f32) -> f32 {
        host::height(&self.name, x, z)
    }

    /// The ground's unit normal at the sample nearest to a point.
    pub fn normal(&self, x: f32, z: f32) -> Vec3 {
        host::normal(&self.name, x, z).into()
    }

    /// Where a ray first meets the ground, within twice the terrain's diagonal.
    pub fn raycast(&self, origin: Vec3, direction: Vec3) -> Option<Vec3> {
        host::raycast(&self.name, origin.into(), direction.into(), None).map(Vec3::from)
    }

    /// Where a ray first meets the ground, within `reach`.
    pub fn raycast_within(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Vec3> {
        host::raycast(&self.name, origin.into(), direction.into(), Some(reach)).map(Vec3::from)
    }

    /// A chunk's level of detail in this frame. Only `draw` may ask.
    pub fn level(&self, chunk: u32) -> u32 {
        host::level(&self.name, chunk)
    }

    /// The heights of an area, row by row.
    pub fn heights(&self, area: Area) -> Vec<f32> {
        let words = host::heights(&self.name, area.to_host());
        words.into_iter().map(f32::from_bits).collect()
    }

    /// Replaces the heights of an area, and returns how many chunks that rebuilt.
    pub fn set_heights(&self, area: Area, heights: &[f32]) -> u32 {
        host::set_heights(&self.name, area.to_host(), &bits(heights))
    }

    /// Gives each sample of an area the height that `change` makes of its x and z and its height.
    /// Only the chunks around those that change are rebuilt.
    pub fn edit(&self, area: Area, mut change: impl FnMut(Vec2, f32) -> f32) -> Edit {
        let (mut heights, mut changed) = (self.heights(area), Vec::new());
        for ((column, row), height) in area.samples().zip(&mut heights) {
            let new = change(self.grid.position(column, row), *height);
            if new != *height {
                *height = new;
                changed.push((column, row));
            }
        }
        let Some(least) = Area::around(&changed) else {
            return Edit::default();
        };
        let index = |(column, row)| (row - area.row) * area.columns + (column - area.column);
        let kept = least.samples().map(|at| heights[index(at) as usize]);
        Edit {
            samples: changed.len() as u32,
            chunks: self.set_heights(least, &kept.collect::<Vec<_>>()),
        }
    }

    /// Gives each sample nearer than `radius` to a point the height that `change` makes of its
    /// horizontal distance and its height. The point may lie outside the terrain.
    pub fn edit_circle(
        &self,
        x: f32,
        z: f32,
        radius: f32,
        mut change: impl FnMut(f32, f32) -> f32,
    ) -> Edit {
        let (grid, middle) = (&self.grid, vec2(x, z));
        let index = |point: Vec2| {
            let exact = (point - grid.position(0, 0)) / grid.spacing;
            exact.round().min(grid.last()).as_uvec2()
        };
        let (first, last) = (index(middle - radius), index(middle + radius));
        let area = Area {
            column: first.x,
            row: first.y,
            columns: last.x.saturating_sub(first.x) + 1,
            rows: last.y.saturating_sub(first.y) + 1,
        };
        self.edit(area, |at, height| match at.distance(middle) {
            distance if distance < radius => change(distance, height),
            _ => height,
        })
    }
}
