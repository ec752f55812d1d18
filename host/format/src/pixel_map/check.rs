//! The rules of a map of version 2.

use std::collections::BTreeSet;

use super::{Cutting, Flips, Grid, PixelLayer, PixelMap, PixelObject, PixelTile, Stamp};
use crate::text::{NAME_RULE, is_name, is_relative_path, quote};

/// No length may be greater.
const MOST_PIXELS: f32 = 16_777_216.0;
const MOST_TAGS: usize = 64;
const MOST_TILE_SHAPES: usize = 256;

type Checked = Result<(), String>;

fn ensure(holds: bool, why: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(why()) }
}

fn lengths<'a>(lengths: impl IntoIterator<Item = &'a f32>) -> Checked {
    lengths.into_iter().try_for_each(|length| {
        ensure(length.abs() <= MOST_PIXELS, || {
            format!("has the number {length}, and the most is {MOST_PIXELS} either way")
        })
    })
}

fn fractions(values: &[f32]) -> Checked {
    let holds = values.iter().all(|it| (0.0..=1.0).contains(it));
    ensure(holds, || "has a tint or an opacity outside 0 to 1".into())
}

fn name(name: &str) -> Checked {
    ensure(is_name(name), || {
        format!("has the name {}; {NAME_RULE}", quote(name))
    })
}

fn at_most(count: usize, most: usize, what: &str) -> Checked {
    ensure(count <= most, || {
        format!("has {count} {what}, and the most is {most}")
    })
}

fn tags(tags: &[String]) -> Checked {
    at_most(tags.len(), MOST_TAGS, "tags")?;
    tags.iter().try_for_each(|tag| name(tag))
}

fn shapes(shapes: &[Vec<[f32; 2]>]) -> Checked {
    shapes.iter().try_for_each(|shape| {
        ensure(shape.len() >= 2, || "has a shape of under 2 corners".into())?;
        at_most(shape.len(), PixelMap::MAX_CORNERS, "corners in a shape")?;
        lengths(shape.as_flattened())
    })
}

fn index(index: u32, count: usize, what: &str) -> Checked {
    ensure((index as usize) < count, || {
        format!("names the {what} {index}, of {count}")
    })
}

fn grid(grid: &Grid, size: [u32; 2]) -> Checked {
    let [width, height] = grid.cell;
    ensure(grid.is_sound() && width.max(height) <= 1 << 16, || {
        format!("cannot have such cells of {width} by {height} pixels")
    })?;
    at_most(size[0] as usize, PixelMap::MAX_SIDE as usize, "columns")?;
    at_most(size[1] as usize, PixelMap::MAX_SIDE as usize, "rows")?;
    lengths(&grid.skew.map(|it| it as f32))?;
    lengths(&grid.start)
}

/// Checks each of a list, and that its name is its own.
fn each<T>(
    what: &str,
    list: &[T],
    name_of: fn(&T) -> &str,
    check: impl Fn(&T) -> Checked,
) -> Checked {
    let mut names = BTreeSet::new();
    list.iter().try_for_each(|item| {
        let own = name_of(item);
        let is_new = ensure(names.insert(own), || "is there twice".into());
        let checked = is_new.and_then(|()| name(own)).and_then(|()| check(item));
        checked.map_err(|why| format!("the {what} {} {why}", quote(own)))
    })
}

impl PixelMap {
    /// Checks every rule of the format.
    ///
    /// # Errors
    /// What breaks the first.
    pub fn check(&self) -> Result<(), String> {
        self.check_whole().map_err(|why| format!("the map {why}"))?;
        each("tile", &self.tiles, |it| &it.name, |it| self.check_tile(it))?;
        each(
            "layer",
            &self.layers,
            |it| &it.name,
            |it| self.check_layer(it),
        )?;
        each(
            "object",
            &self.objects,
            |it| &it.name,
            |it| self.check_object(it),
        )
    }

    fn check_whole(&self) -> Checked {
        let is_path = self.source.is_empty() || is_relative_path(&self.source);
        ensure(is_path, || {
            "has a source that is no path within a project".into()
        })?;
        let is_scale = (0.001..=10_000.0).contains(&self.pixels_per_unit);
        ensure(is_scale, || {
            "needs a pixels_per_unit from 0.001 to 10000".into()
        })?;
        let has_area = !self.size.contains(&0) && !self.extent.contains(&0);
        ensure(has_area, || "has no width or no height".into())?;
        grid(&self.grid, self.size)?;
        lengths(&self.extent.map(|it| it as f32))?;
        lengths(&self.margins.map(|it| it as f32))?;
        at_most(self.layers.len(), Self::MAX_LAYERS, "layers")?;
        at_most(self.tiles.len(), Self::MAX_ITEMS, "kinds of tile")?;
        at_most(self.objects.len(), Self::MAX_ITEMS, "objects")?;
        let cells = self
            .layers
            .iter()
            .map(|it| u64::from(it.size[0]) * u64::from(it.size[1]));
        let cells = cells.fold(0, u64::saturating_add);
        ensure(cells <= Self::MAX_CELLS, || {
            format!(
                "has {cells} cells in all its layers, and the most is {}",
                Self::MAX_CELLS
            )
        })?;
        self.textures.iter().try_for_each(|it| name(it))
    }

    fn check_cutting(&self, cutting: &Cutting) -> Checked {
        index(cutting.texture, self.textures.len(), "texture")?;
        lengths(&cutting.region)
    }

    fn check_placed(&self, tile: u32, flips: Flips) -> Checked {
        ensure(flips.0 <= Flips::ALL, || {
            format!("has the flips {}", flips.0)
        })?;
        index(tile, self.tiles.len(), "tile")
    }

    fn check_tile(&self, tile: &PixelTile) -> Checked {
        let mut cuttings = tile
            .cutting
            .iter()
            .chain(tile.frames.iter().map(|it| &it.0));
        cuttings.try_for_each(|it| self.check_cutting(it))?;
        lengths(tile.size.iter().chain(&tile.center))?;
        at_most(tile.shapes.len(), MOST_TILE_SHAPES, "convex shapes")?;
        shapes(&tile.shapes)?;
        tags(&tile.tags)
    }

    fn check_layer(&self, layer: &PixelLayer) -> Checked {
        grid(self.grid_of(layer), layer.size)?;
        lengths([layer.offset, layer.parallax, layer.parallax_origin].as_flattened())?;
        lengths([&layer.z, &layer.parallax_scale])?;
        ensure(layer.parallax_scale > 0.0, || {
            "needs a scale above 0".into()
        })?;
        fractions(&layer.tint)?;
        let mut left = layer.size[0] * layer.size[1];
        for word in layer.cells.words() {
            let (count, cell) = word.ok_or("has a word among its cells that is no cell")?;
            left = left
                .checked_sub(count)
                .ok_or("has more cells than its size says")?;
            cell.map_or(Ok(()), |(tile, flips)| self.check_placed(tile, flips))?;
        }
        for Stamp(tile, flips, corner, opacity, _) in layer.stamps.iter().flatten() {
            self.check_placed(*tile, *flips)?;
            lengths(corner)?;
            fractions(&[*opacity])?;
        }
        if let Some(image) = &layer.image {
            self.check_cutting(&image.cutting)?;
            ensure(image.size.iter().all(|&it| it > 0.0), || {
                "has an empty image".into()
            })?;
            lengths(&image.size)?;
        }
        tags(&layer.tags)
    }

    fn check_object(&self, object: &PixelObject) -> Checked {
        object.class.as_deref().map_or(Ok(()), name)?;
        index(object.layer, self.layers.len(), "layer")?;
        lengths([object.center, object.size, [object.rotation; 2]].as_flattened())?;
        ensure(object.size.iter().all(|&it| it >= 0.0), || {
            "has a negative size".into()
        })?;
        if let Some(look) = &object.look {
            self.check_placed(look.tile, look.flips)?;
            lengths([look.offset, look.size, [look.order; 2]].as_flattened())?;
            fractions(&[look.opacity])?;
        }
        shapes(&object.shapes)?;
        tags(&object.tags)
    }
}
