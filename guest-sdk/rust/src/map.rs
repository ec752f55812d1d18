//! The current tile map. Columns run along +X and rows along −Y, from 0.
//!
//! Nothing collides with cells, so ask for a tag before moving:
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
//! A scene's map is put in place after its behaviours have started. While there is none, any
//! function but [`name`], [`load`] and [`unload`] ends the run.

use glam::{IVec2, UVec2, Vec2, Vec3};
use serde::de::DeserializeOwned;

use crate::Result;
use crate::host::map as host;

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

/// A cell's side, in metres.
pub fn tile() -> f32 {
    host::tile()
}

/// Its top left corner.
pub fn origin() -> Vec3 {
    host::origin().into()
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

/// Whether a cell's terrain has a tag, in any layer. False off the map.
pub fn has(cell: IVec2, tag: &str) -> bool {
    host::has(None, cell.x, cell.y, tag)
}

/// Its layers, bottom first.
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

    /// A cell's terrain; none if it is empty or off the map.
    pub fn get(self, cell: IVec2) -> Option<Terrain> {
        host::get(self.0, cell.x, cell.y).map(Terrain)
    }

    /// Paints a cell, or empties it with `None`. A cell off the map ends the run.
    pub fn set(self, cell: IVec2, terrain: impl Into<Option<Terrain>>) {
        host::set(self.0, cell.x, cell.y, terrain.into().map(|it| it.0));
    }

    /// Whether a cell's terrain has a tag. False off the map.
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
}

/// A named rectangle of cells, such as a door or a place to start. It is never drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    /// Its name.
    pub name: String,
    /// Its top left cell.
    pub at: IVec2,
    /// Its columns and rows.
    pub size: IVec2,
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
        let parsed = serde_json::from_str(&self.props);
        Ok(parsed.map_err(|error| format!("the props of {:?}: {error}", self.name))?)
    }
}
