//! The map's shapes and the entities' boxes, as a motion is given them and charged for them.

use smallvec::SmallVec;
pub use vitrine_assets::tilemap::{ONE_WAY, SOLID};
use vitrine_world::motion::{Owner, Rect, Scenery, Shapes, Tiling};

use super::call::{Call, Reply, misuse};
use crate::cost;
use crate::fault::Fault;
use crate::wit::{CutName, Items, List, Name};
use crate::words::{COORDINATE, within};

pub const MOVER: &str = "mover";
const MOST_TAGS: usize = 16;
/// Short lists of shapes need no check of the run's memory.
const FEW_SIDES: usize = 1024;

pub type Filter = List<Name, { cost::CALL }, MOST_TAGS>;
pub type Point = (f32, f32);

/// The tags that a game gave, or `otherwise` for none.
pub fn tags_of<'a>(
    call: &mut Call,
    given: &'a Items<CutName>,
    otherwise: &[&'a str],
) -> Reply<SmallVec<[&'a str; 4]>> {
    for tag in &given.first {
        call.host.check_spelling(tag);
    }
    match given.count {
        0 => Ok(otherwise.into()),
        1..=MOST_TAGS => Ok(given.first.iter().map(|tag| &**tag).collect()),
        count => Err(misuse(format!(
            "{count} tags are given; use up to {MOST_TAGS}"
        ))),
    }
}

pub fn checked<const N: usize>(what: &str, values: impl Into<[f32; N]>) -> Reply<[f32; N]> {
    Ok(within(what, values.into(), COORDINATE)?)
}

pub struct Surroundings<'a, 'c> {
    pub call: &'a mut Call<'c>,
    /// Empty for everything.
    pub tags: &'a [&'a str],
    /// Entities that do not count, and nor do their descendants.
    pub ignored: [u32; 2],
    pub has_one_way: bool,
    pub has_movers: bool,
}

impl<'a, 'c> Surroundings<'a, 'c> {
    pub fn new(call: &'a mut Call<'c>, tags: &'a [&'a str], ignored: u32) -> Self {
        Self {
            call,
            tags,
            ignored: [ignored; 2],
            has_one_way: true,
            has_movers: true,
        }
    }

    pub fn gather_map(&self, area: Rect, shapes: &mut Shapes) -> Reply {
        let host = &*self.call.host;
        let Some(map) = &host.state.map else {
            return Ok(());
        };
        let area = area.outer();
        self.call
            .charge(1, map.shape_work(&host.content, area) * cost::SHAPE)?;
        let mut paid = Ok(());
        map.each_shape(&host.content, area, &mut |shape| {
            if paid.is_err() {
                return;
            }
            let has = |tag: &str| shape.tags.iter().any(|own| own == tag);
            let is_wanted = self.tags.is_empty() || self.tags.iter().any(|tag| has(tag));
            let is_one_way = has(ONE_WAY);
            if is_wanted && (self.has_one_way || !is_one_way) {
                let owner = shape.cell.map_or(Owner::Object, Owner::Cell);
                shapes.add_polygon(shape.points, owner, is_one_way);
            }
            let compared = shape.tags.len() * (1 + self.tags.len());
            let work = compared + shape.points.len().pow(2);
            paid = (self.call.charge(work, cost::SIDE)).and_then(|()| self.check_room(shapes));
        });
        paid
    }

    fn gather_entities(&mut self, area: Rect, shapes: &mut Shapes) -> Reply {
        let world = &mut self.call.host.world;
        let work = world.each_within(area, self.tags, |entity, bounds| {
            let is_one_way = entity.has_tag(ONE_WAY);
            let is_ignored = self.ignored.iter().any(|&id| entity.is_within(id))
                || (is_one_way && !self.has_one_way)
                || (!self.has_movers && entity.has_tag(MOVER));
            if !is_ignored {
                shapes.add_box(bounds.into(), Owner::Entity(entity.id()), is_one_way);
            }
        });
        self.call.charge_search(work, self.tags.len())?;
        self.check_room(shapes)
    }

    fn check_room(&self, shapes: &Shapes) -> Reply {
        if shapes.side_count() <= FEW_SIDES {
            return Ok(());
        }
        self.call.scratch(shapes.side_count(), Shapes::SIDE_BYTES)
    }
}

impl Call<'_> {
    /// Charges for a search among the entities, by this many tags.
    pub fn charge_search(&self, work: vitrine_world::SearchWork, tags: usize) -> Reply {
        // The trees are of three dimensions, so boxes that are spread in depth may all be looked at.
        let among_all = cost::SEARCH + self.world().held_count() as u64 * cost::SIDE;
        self.charge(work.is_search.into(), among_all)?;
        self.charge(work.entities, tags.max(1) as u64 * cost::SIGHTED)
    }
}

impl Scenery for Surroundings<'_, '_> {
    type Error = Fault;

    fn gather(&mut self, area: Rect, shapes: &mut Shapes) -> Reply {
        self.call.charge(1, cost::CALL)?;
        self.gather_map(area, shapes)?;
        self.gather_entities(area, shapes)
    }

    fn count(&mut self, sides: usize) -> Reply {
        self.call.charge(sides + 4, cost::SIDE)
    }

    fn tiling(&self) -> Option<Tiling> {
        let host = &*self.call.host;
        let map = host.state.map.as_ref()?;
        Some(Tiling {
            bounds: map.bounds(&host.content).into(),
            cell: map.file(&host.content).tile,
        })
    }
}
