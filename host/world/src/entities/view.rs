//! Reading an entity.

use std::fmt;
use std::sync::Arc;

use vitrine_format::{Aabb, SpriteStyle};

use super::{Clip, Entities, EntityId, Node, Record, Slot};
use crate::posing::{Playback, Posing};
use crate::transform::{Pose, apply, canonical_vector, columns};
use crate::{Matrix, Properties, Transform, sprite::Sprite};

/// An entity that is alive or was despawned in this tick.
///
/// Its world position, matrix and bounds are those of the last tick's end, or of its spawning.
#[derive(Clone, Copy)]
pub struct Entity<'a> {
    pub(super) entities: &'a Entities,
    pub(crate) slot: Slot,
}

impl<'a> Entity<'a> {
    #[inline]
    fn node(self) -> &'a Node {
        &self.entities.nodes[self.slot as usize]
    }

    #[inline]
    fn record(self) -> &'a Record {
        self.entities
            .records
            .get(self.slot)
            .as_ref()
            .expect("views are made only of filled slots")
    }

    /// Its id.
    #[inline]
    pub fn id(self) -> EntityId {
        self.node().id
    }

    /// False once it has been despawned.
    #[inline]
    pub fn is_alive(self) -> bool {
        self.node().alive
    }

    /// Its name, which is unique and never changes.
    pub fn name(self) -> &'a str {
        &self.record().name
    }

    /// Its kind, which never changes.
    pub fn kind(self) -> &'a str {
        &self.record().kind
    }

    /// The index of its kind among the game's kinds; none for a built-in or unknown kind.
    #[inline]
    pub fn behaviour(self) -> Option<u32> {
        self.entities.details[self.slot as usize].behaviour
    }

    /// Its parent.
    pub fn parent(self) -> Option<EntityId> {
        self.record().parent
    }

    /// Whether it is the entity with this id, or one of its descendants.
    #[inline]
    pub fn is_within(self, id: EntityId) -> bool {
        let mut lineage = self.entities.lineage(self.slot);
        lineage.any(|slot| self.entities.at(slot).id() == id)
    }

    /// Fills `ids` with its live children, in order.
    pub fn list_children(self, ids: &mut Vec<EntityId>) {
        let children = self.entities.children(self.slot);
        ids.clear();
        ids.extend(children.map(|slot| self.entities.at(slot).id()));
        ids.sort_unstable();
    }

    /// Its position, rotation and scale, relative to its parent.
    #[inline]
    pub fn transform(self) -> Transform {
        self.pose().at(*self.entities.positions.get(self.slot))
    }

    /// From its own space to the world's.
    #[inline]
    pub fn world_matrix(self) -> Matrix {
        let [x, y, z] = self.entities.details[self.slot as usize].axes;
        let origin = self.world_position();
        std::array::from_fn(|row| [x[row], y[row], z[row], origin[row]])
    }

    /// Takes a matrix into its own space on into the world's.
    pub fn in_world(self, local: &Matrix) -> Matrix {
        let slot = self.slot as usize;
        let own = (
            &self.entities.details[slot].axes,
            self.entities.places[slot].origin,
        );
        let (axes, origin) = columns(local);
        let [x, y, z] = axes.map(|axis| apply(own, axis, 0.0));
        let columns = [x, y, z, apply(own, origin, 1.0)].map(canonical_vector);
        std::array::from_fn(|row| columns.map(|column| column[row]))
    }

    /// Where its origin is in the world.
    #[inline]
    pub fn world_position(self) -> [f32; 3] {
        self.entities.places[self.slot as usize].origin.into()
    }

    /// The world box around its hitbox or, without one, its sprite or its model.
    #[inline]
    pub fn bounds(self) -> Option<Aabb> {
        (self.node().has_box).then(|| (*self.entities.broad.bounds(self.slot)).into())
    }

    /// Its hitbox or, without one, the local box of its sprite or its model.
    pub fn local_bounds(self) -> Option<Aabb> {
        self.entities.details[self.slot as usize].local_box
    }

    /// The local box that replaces its model's bounds.
    pub fn hitbox(self) -> Option<Aabb> {
        self.record().hitbox
    }

    /// The name of its model.
    pub fn model(self) -> Option<&'a str> {
        self.record().model.as_deref()
    }

    /// The name of its material.
    pub fn material(self) -> Option<&'a str> {
        self.record().material.as_deref()
    }

    /// The name of the texture that it shows in place of its model.
    #[inline]
    pub fn sprite(self) -> Option<&'a str> {
        self.shared_sprite()?.texture.as_deref()
    }

    /// How its sprite is shown, or would be.
    #[inline]
    pub fn sprite_style(self) -> SpriteStyle {
        self.shared_sprite().map(|it| it.style).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn shared_sprite(self) -> Option<&'a Arc<Sprite>> {
        self.record().sprite.as_ref()
    }

    /// The name of its clip.
    pub fn anim(self) -> Option<&'a str> {
        self.clip().map(|clip| &*clip.name)
    }

    /// The clip that it is playing.
    pub fn clip(self) -> Option<&'a Clip> {
        self.record().clip.as_ref()
    }

    /// That clip with its speed and manner.
    pub fn playback(self) -> Option<Playback> {
        let manner = self.posing().map(|it| it.manner.clone());
        let manner = manner.unwrap_or_default();
        let pace = manner.blend.as_ref().map_or(1.0, |blend| blend.pace);
        Some(Playback {
            clip: self.clip()?.clone(),
            speed: self.properties().anim_speed * pace,
            manner,
        })
    }

    /// What else poses its model.
    #[inline]
    pub fn posing(self) -> Option<&'a Posing> {
        self.record().posing.as_deref()
    }

    /// Whether it hides this very node of its model.
    pub fn hides_node(self, node: &str) -> bool {
        let hidden = self.posing().map_or(&[][..], |it| &it.hidden);
        hidden.binary_search_by(|it| (**it).cmp(node)).is_ok()
    }

    /// The node of its parent's model that it hangs on.
    pub fn parent_node(self) -> Option<&'a str> {
        self.record().mount().map(|it| &*it.node)
    }

    /// Its plain values.
    #[inline]
    pub fn properties(self) -> &'a Properties {
        &self.record().properties
    }

    /// Its tags, in the order that they were added.
    pub fn tags(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.record().tags.iter().map(|tag| &**tag)
    }

    /// Whether it has `tag`.
    pub fn has_tag(self, tag: &str) -> bool {
        self.tags().any(|own| own == tag)
    }

    /// Whether it is drawn.
    #[inline]
    pub fn visible(self) -> bool {
        self.properties().visible
    }

    /// Its place in the draw order.
    pub fn layer(self) -> i32 {
        self.properties().layer
    }

    /// Its cell of a sprite sheet.
    pub fn frame(self) -> i32 {
        self.properties().frame
    }

    /// The red, green, blue and alpha that multiply its colour.
    pub fn tint(self) -> [f32; 4] {
        self.properties().tint
    }

    #[inline]
    pub(crate) fn pose(self) -> Pose {
        *self.entities.poses.get(self.slot)
    }

    #[inline]
    pub(crate) fn revision(self) -> u64 {
        self.node().revision
    }

    pub(crate) fn parent_name(self) -> Option<&'a str> {
        self.node()
            .parent
            .get()
            .map(|slot| self.entities.at(slot).name())
    }
}

impl fmt::Debug for Entity<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "entity {} ({})", self.id(), self.name())
    }
}
