//! Finding entities in the XY plane by where they are now, in the middle of a tick.

use vitrine_format::Aabb;

use super::World;
use crate::{Entity, EntityId, WorldError, bounds::Bounds, motion::Rect};

/// Up to this many tagged entities are looked at one by one, which spares indexing what has moved.
const FEW: usize = 32;

/// What a search for entities had to do. The same on any host, so it can be charged for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchWork {
    /// The entities that it placed or looked at.
    pub entities: usize,
    /// Whether it searched among all entities.
    pub is_search: bool,
}

impl World {
    /// An entity's box around its position, and its position in the world, as the tick's end would
    /// place them now. `work` grows by the entities that this walks.
    ///
    /// # Errors
    /// If there is no such entity.
    pub fn present_place(
        &self,
        id: EntityId,
        work: &mut usize,
    ) -> Result<Option<(Aabb, [f32; 3])>, WorldError> {
        Ok(self.entities.present_place(self.entities.slot(id)?, work))
    }

    /// Visits each live entity whose present box overlaps or touches `area`, at any z, and that has
    /// one of `tags`, if there are any. One may be visited twice, and the order is not fixed. It
    /// changes nothing that can be seen.
    pub fn each_within(
        &mut self,
        area: Rect,
        tags: &[&str],
        mut visit: impl FnMut(Entity<'_>, Aabb),
    ) -> SearchWork {
        let [left, bottom, right, top] = area.outer();
        let area = Bounds::from(Aabb {
            min: [left, bottom, f32::MIN],
            max: [right, top, f32::MAX],
        });
        let entities = &mut self.entities;
        let tagged: usize = tags.iter().map(|tag| entities.tagged(tag).len()).sum();
        let mut work = SearchWork {
            entities: 0,
            is_search: tags.is_empty() || tagged > FEW,
        };
        let slots = &mut self.returned_ids;
        slots.clear();
        if work.is_search {
            entities.find_present(&area, slots, &mut work.entities);
        } else if tagged > 0 {
            slots.extend(
                tags.iter()
                    .flat_map(|tag| entities.tagged(tag))
                    .map(|it| it.slot),
            );
        }
        work.entities += slots.len();
        for entity in slots.iter().filter_map(|&slot| entities.living(slot)) {
            let is_unwanted = || !tags.is_empty() && !tags.iter().any(|tag| entity.has_tag(tag));
            if work.is_search && is_unwanted() {
                continue;
            }
            let bounds = entities.present_box(entity.slot, &mut work.entities);
            if let Some(bounds) = bounds.filter(|bounds| bounds.meets(&area)) {
                visit(entity, bounds.into());
            }
        }
        work
    }
}
