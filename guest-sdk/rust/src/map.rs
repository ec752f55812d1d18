//! The current tile map. Columns run along +X and rows along −Y, from 0.
//!
//! A game on a grid asks for a tag before it moves:
//!
//! ```no_run
//! # use vitrine_sdk::prelude::*;
//! # fn dig(me: Entity, step: Vec3) -> Result {
//! let ahead = map::cell((me.position() + step).truncate());
//! if !map::has(ahead, "solid") {
//!     me.translate(step);
//!     map::layer("ground")?.set(ahead, map::terrain("soil")?);
//! }
//! # Ok(()) }
//! ```
//!
//! A map from an editor is in place when its scene's behaviours start, and any other after that.
//! While there is none, any function but [`name`], [`load`] and [`unload`] ends the run.

use glam::{IVec2, UVec2, Vec2, Vec3};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::host::map as host;
use crate::{Aabb, Result};

/// The map's name, if there is one.
pub fn name() -> Option<String> {
    host::name()
}

/// Replaces the map with a fresh one from its file. The entities stay.
///
/// # Errors
/// If the project has no such map, after which there is none; or in a world.
pub fn load(name: &str) -> Result {
    Ok(host::load(Some(name))?)
}

/// Removes the map.
pub fn unload() {
    // Only a name can be refused.
    host::load(None).ok();
}

/// Its columns and rows.
pub fn size() -> IVec2 {
    UVec2::from(host::size()).as_ivec2()
}

/// A cell's width, in metres.
pub fn tile() -> f32 {
    host::tile()
}

/// Its top left corner.
pub fn origin() -> Vec3 {
    host::origin().into()
}

/// The box around its layers.
pub fn bounds() -> Aabb {
    host::bounds().into()
}

/// Its properties.
///
/// # Errors
/// If they do not have the shape of a `T`.
pub fn props<T: DeserializeOwned>() -> Result<T> {
    parse_props(&host::props(), || "the map".into())
}

/// The cells on the map that share a side with one: up to 4, or 6 among hexagons.
pub fn neighbours(cell: IVec2) -> Vec<IVec2> {
    let cells = host::neighbours(cell.x, cell.y);
    cells.into_iter().map(IVec2::from).collect()
}

/// A cell's tags in all layers, sorted.
pub fn tags(cell: IVec2) -> Vec<String> {
    host::tags(None, cell.x, cell.y)
}

/// The cell of a point, which may be off the map.
pub fn cell(point: Vec2) -> IVec2 {
    host::cell(point.x, point.y).into()
}

/// The centre of a cell, also of one off the map.
pub fn center(cell: IVec2) -> Vec2 {
    host::center(cell.x, cell.y).into()
}

/// Whether a cell is on the map.
pub fn contains(cell: IVec2) -> bool {
    cell.cmpge(IVec2::ZERO).all() && cell.cmplt(size()).all()
}

/// Whether a cell has a tag, in any layer. False off the map.
pub fn has(cell: IVec2, tag: &str) -> bool {
    host::has(None, cell.x, cell.y, tag)
}

/// Its layers, bottom first. Those without cells come after the others.
pub fn layers() -> Vec<Layer> {
    (0..host::layers().len() as u32).map(Layer).collect()
}

/// The layer with this name.
///
/// # Errors
/// If there is none.
pub fn layer(name: &str) -> Result<Layer> {
    index_of("layer", name, &host::layers()).map(Layer)
}

/// Its terrains, in file order.
pub fn terrains() -> Vec<Terrain> {
    (0..host::terrains().len() as u32).map(Terrain).collect()
}

/// The terrain with this name.
///
/// # Errors
/// If there is none.
pub fn terrain(name: &str) -> Result<Terrain> {
    index_of("terrain", name, &host::terrains()).map(Terrain)
}

/// Its objects, in file order.
pub fn objects() -> Vec<Object> {
    (0..).zip(host::objects()).map(Object::read).collect()
}

/// The object with this name.
pub fn object(name: &str) -> Option<Object> {
    let mut all = (0..).zip(host::objects());
    all.find(|(_, own)| own == name).map(Object::read)
}

pub(crate) fn parse_props<T: DeserializeOwned>(
    json: &str,
    owner: impl FnOnce() -> String,
) -> Result<T> {
    let parsed = serde_json::from_str(json);
    Ok(parsed.map_err(|error| format!("the props of {}: {error}", owner()))?)
}

/// A point among props, such as a corner of a polyline, in the world's units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Point {
    /// To the right.
    pub x: f32,
    /// Upwards.
    pub y: f32,
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

fn index_of(what: &str, name: &str, names: &[String]) -> Result<u32> {
    let index = names.iter().position(|own| own == name);
    let refusal = || {
        format!(
            "the map has no {what} {name:?}; it has {}",
            names.join(", ")
        )
    };
    Ok(index.ok_or_else(refusal)? as u32)
}

/// A layer of the current map. It is a place in that map's list, so ask again after a load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer(u32);

impl Layer {
    /// Its name.
    pub fn name(self) -> String {
        host::layers().swap_remove(self.0 as usize)
    }

    /// Its columns and rows, which may be its own.
    pub fn size(self) -> IVec2 {
        UVec2::from(host::layer_size(self.0)).as_ivec2()
    }

    /// Where it lies. An entity at this z is drawn over it, and under the next.
    pub fn z(self) -> f32 {
        host::layer_z(self.0)
    }

    /// As [`cell`], with its own grid and offset.
    pub fn cell(self, point: Vec2) -> IVec2 {
        host::layer_cell(self.0, point.x, point.y).into()
    }

    /// As [`center`], with its own grid and offset.
    pub fn center(self, cell: IVec2) -> Vec2 {
        host::layer_center(self.0, cell.x, cell.y).into()
    }

    /// Its properties.
    ///
    /// # Errors
    /// If they do not have the shape of a `T`.
    pub fn props<T: DeserializeOwned>(self) -> Result<T> {
        parse_props(&host::layer_props(self.0), || format!("{:?}", self.name()))
    }

    /// A cell's tags, sorted.
    pub fn tags(self, cell: IVec2) -> Vec<String> {
        host::tags(Some(self.0), cell.x, cell.y)
    }

    /// A cell's terrain; none if it is empty or off the map.
    pub fn get(self, cell: IVec2) -> Option<Terrain> {
        host::get(self.0, cell.x, cell.y).map(Terrain)
    }

    /// Paints a cell, or empties it with `None`. A cell off the map ends the run.
    pub fn set(self, cell: IVec2, terrain: impl Into<Option<Terrain>>) {
        host::set(self.0, cell.x, cell.y, terrain.into().map(|it| it.0));
    }

    /// Whether a cell has a tag. False off the map.
    pub fn has(self, cell: IVec2, tag: &str) -> bool {
        host::has(Some(self.0), cell.x, cell.y, tag)
    }
}

/// What a cell is painted with. It is a place in the current map's list, so ask again after a load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Terrain(u32);

impl Terrain {
    /// Its name.
    pub fn name(self) -> String {
        host::terrains().swap_remove(self.0 as usize)
    }

    /// Its tags.
    pub fn tags(self) -> Vec<String> {
        host::terrain_tags(self.0)
    }

    /// Its IntGrid value, or its editor's id.
    pub fn value(self) -> u32 {
        host::terrain_value(self.0)
    }

    /// Its properties.
    ///
    /// # Errors
    /// If they do not have the shape of a `T`.
    pub fn props<T: DeserializeOwned>(self) -> Result<T> {
        parse_props(&host::terrain_props(self.0), || {
            format!("{:?}", self.name())
        })
    }
}

/// A named place on the map, such as a door or a place to start.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// Its name.
    pub name: String,
    /// Its top left cell.
    pub at: IVec2,
    /// Its columns and rows.
    pub size: IVec2,
    /// The box around it in the world.
    pub bounds: Aabb,
    /// Its tags.
    pub tags: Vec<String>,
    props: String,
}

impl Object {
    fn read((index, name): (u32, String)) -> Self {
        let (column, row, columns, rows) = host::object_area(index);
        Self {
            name,
            at: UVec2::new(column, row).as_ivec2(),
            size: UVec2::new(columns, rows).as_ivec2(),
            bounds: host::object_bounds(index).into(),
            tags: host::object_tags(index),
            props: host::object_props(index),
        }
    }

    /// Whether it covers a cell.
    pub fn contains(&self, cell: IVec2) -> bool {
        cell.cmpge(self.at).all() && cell.cmplt(self.at + self.size).all()
    }

    /// Its `props`.
    ///
    /// # Errors
    /// If they do not have the shape of a `T`.
    pub fn props<T: DeserializeOwned>(&self) -> Result<T> {
        parse_props(&self.props, || format!("{:?}", self.name))
    }
}
