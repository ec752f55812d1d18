//! A handle to an entity, and all that can be asked of one or done to it.

use glam::{Affine3A, Quat, Vec3};
use serde::{Serialize, Serializer};

use crate::host::scene as host;
use crate::mirror::{self, POSITION, ROTATION, SCALE};
use crate::{Color, Result, math};

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Aabb {
    /// The least corner.
    pub min: Vec3,
    /// The greatest corner.
    pub max: Vec3,
}

impl Aabb {
    /// A box of this size around the origin.
    pub fn centered(size: Vec3) -> Self {
        Self {
            min: size * -0.5,
            max: size * 0.5,
        }
    }
}

/// A handle to an entity. In traced state it prints as its id.
///
/// A despawned entity can be used until the tick ends. After that, or after another scene has
/// loaded, only [`is_alive`](Self::is_alive), [`despawn`](Self::despawn) and [`with`](Self::with)
/// accept the handle; anything else ends the run with an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    scene: u32,
    id: u32,
}

impl Serialize for Entity {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.id)
    }
}

impl Entity {
    pub(crate) fn in_scene(id: u32, scene: u32) -> Self {
        Self { scene, id }
    }

    pub(crate) fn current(id: u32) -> Self {
        Self::in_scene(id, mirror::scene_number())
    }

    pub(crate) fn all(ids: Vec<u32>) -> Vec<Self> {
        ids.into_iter().map(Self::current).collect()
    }

    #[inline]
    pub(crate) fn id_in(self, scene: u32) -> Option<u32> {
        (self.scene == scene).then_some(self.id)
    }

    /// The id to give the host. Ids restart with each scene, so an old one would name a stranger.
    #[inline]
    #[track_caller]
    pub(crate) fn checked(self) -> u32 {
        let id = self.id_in(mirror::scene_number());
        id.expect("this entity belongs to a scene that is no longer loaded")
    }

    /// Its id, as the trace shows it.
    pub fn id(self) -> u32 {
        self.id
    }

    /// Its name.
    pub fn name(self) -> String {
        host::name(self.checked())
    }

    /// The name of its kind.
    pub fn kind(self) -> String {
        host::kind(self.checked())
    }

    /// What its scene's file or its map's object gave it.
    ///
    /// # Errors
    /// If that does not have the shape of a `T`.
    pub fn props<T: serde::de::DeserializeOwned>(self) -> Result<T> {
        let json = host::props(self.checked());
        crate::map::parse_props(&json, || format!("{:?}", self.name()))
    }

    /// Whether it is in the current scene and has not been despawned.
    pub fn is_alive(self) -> bool {
        self.id_in(mirror::scene_number()).is_some_and(host::alive)
    }

    /// Removes it and its descendants at once. Doing so again does nothing.
    pub fn despawn(self) {
        if let Some(id) = self.id_in(mirror::scene_number()) {
            mirror::note_despawned(&host::despawn(id));
        }
    }

    /// Runs `visit` on its behaviour. Returns `None` if the entity is not alive, its behaviour is
    /// not a `B`, or that behaviour is the one that is running.
    pub fn with<B: 'static, R>(self, visit: impl FnOnce(&mut B) -> R) -> Option<R> {
        mirror::lend_behaviour(self, |_, state| state.downcast_mut().map(visit)).flatten()
    }

    /// Its position relative to its parent.
    #[inline]
    pub fn position(self) -> Vec3 {
        mirror::transform(self.checked()).position
    }

    /// Moves it to a position.
    #[inline(always)]
    pub fn set_position(self, position: Vec3) {
        mirror::change(self.checked(), POSITION, |local| local.position = position);
    }

    /// Moves it by an offset.
    #[inline(always)]
    pub fn translate(self, offset: Vec3) {
        mirror::change(self.checked(), POSITION, |local| local.position += offset);
    }

    /// Its rotation relative to its parent.
    #[inline]
    pub fn rotation(self) -> Quat {
        Quat::from_array(mirror::transform(self.checked()).rotation)
    }

    /// Sets its rotation.
    #[inline]
    pub fn set_rotation(self, rotation: Quat) {
        mirror::change(self.checked(), ROTATION, |local| {
            local.rotation = rotation.to_array()
        });
    }

    /// Sets its rotation as a scene file's `rotation_deg` does.
    pub fn set_rotation_degrees(self, degrees: Vec3) {
        self.set_rotation(math::rotation_from_degrees(degrees));
    }

    /// Turns it further, about its parent's axes.
    pub fn rotate(self, turn: Quat) {
        self.set_rotation((turn * self.rotation()).normalize());
    }

    /// Its scale relative to its parent.
    #[inline]
    pub fn scale(self) -> Vec3 {
        mirror::transform(self.checked()).scale
    }

    /// Sets its scale. A negative component mirrors it.
    #[inline]
    pub fn set_scale(self, scale: Vec3) {
        mirror::change(self.checked(), SCALE, |local| local.scale = scale);
    }

    /// Its position in the world when the last tick ended, or when it was spawned.
    pub fn world_position(self) -> Vec3 {
        host::world_position(self.checked()).into()
    }

    /// Its world matrix at that moment.
    pub fn world_matrix(self) -> Affine3A {
        crate::convert::affine(host::world_matrix(self.checked()))
    }

    /// Its bounds in the world at that moment, if it has a hitbox or a known model.
    pub fn bounds(self) -> Option<Aabb> {
        host::bounds(self.checked()).map(Aabb::from)
    }

    /// The other live entities whose [`bounds`](Self::bounds) overlap its own, in id order.
    pub fn overlapping(self) -> Vec<Self> {
        Self::all(host::overlapping(self.checked()))
    }

    /// Those of them that have a tag.
    pub fn overlapping_tagged(self, tag: &str) -> Vec<Self> {
        Self::all(host::overlapping_tagged(self.checked(), tag))
    }

    /// Its hitbox.
    pub fn hitbox(self) -> Option<Aabb> {
        host::hitbox(self.checked()).map(Aabb::from)
    }

    /// Sets the local bounds that replace its model's.
    pub fn set_hitbox(self, hitbox: impl Into<Option<Aabb>>) {
        host::set_hitbox(self.checked(), hitbox.into().map(Into::into));
    }

    /// Its parent.
    pub fn parent(self) -> Option<Self> {
        host::parent(self.checked()).map(Self::current)
    }

    /// Changes or removes its parent, keeping the local transform.
    ///
    /// # Errors
    /// If the parent is not alive, or is this entity or one of its descendants.
    pub fn set_parent(self, parent: impl Into<Option<Self>>) -> Result {
        Ok(host::set_parent(
            self.checked(),
            parent.into().map(Self::checked),
        )?)
    }

    /// Its live children, in id order.
    pub fn children(self) -> Vec<Self> {
        Self::all(host::children(self.checked()))
    }

    /// Its tags.
    pub fn tags(self) -> Vec<String> {
        host::tags(self.checked())
    }

    /// Whether it has a tag.
    pub fn has_tag(self, tag: &str) -> bool {
        host::has_tag(self.checked(), tag)
    }

    /// Adds a tag, unless it has it.
    pub fn add_tag(self, tag: &str) {
        host::add_tag(self.checked(), tag);
    }

    /// Removes a tag, if it has it.
    pub fn remove_tag(self, tag: &str) {
        host::remove_tag(self.checked(), tag);
    }

    /// The name of its model, or an empty string.
    pub fn model(self) -> String {
        host::model(self.checked())
    }

    /// Sets its model; an empty name removes it.
    pub fn set_model(self, model: &str) {
        host::set_model(self.checked(), model);
    }

    /// The name of its material, or an empty string.
    pub fn material(self) -> String {
        host::material(self.checked())
    }

    /// Sets the material of the parts that name none.
    pub fn set_material(self, material: &str) {
        host::set_material(self.checked(), material);
    }

    /// Whether it is drawn.
    pub fn is_visible(self) -> bool {
        host::visible(self.checked())
    }

    /// Shows or hides it, but not its children. A hidden entity still collides.
    pub fn set_visible(self, visible: bool) {
        host::set_visible(self.checked(), visible);
    }

    /// Its place in the drawing order.
    pub fn layer(self) -> i32 {
        host::layer(self.checked())
    }

    /// Sets its layer, from −1000 to 1000. Higher ones are drawn later.
    pub fn set_layer(self, layer: i32) {
        host::set_layer(self.checked(), layer);
    }

    /// The cell of its sprite sheet.
    pub fn frame(self) -> u16 {
        host::frame(self.checked())
    }

    /// Picks that cell, counting by rows from the top left.
    pub fn set_frame(self, frame: u16) {
        host::set_frame(self.checked(), frame);
    }

    /// The clip that it plays, or an empty string.
    pub fn anim(self) -> String {
        host::anim(self.checked())
    }

    /// Plays a clip, unless it is playing already; an empty name stops it.
    pub fn set_anim(self, clip: &str) {
        if self.anim() != clip {
            self.play(clip);
        }
    }

    /// Starts a clip from its beginning.
    pub fn play(self, clip: &str) {
        host::play(self.checked(), clip);
    }

    /// Whether its clip has no loop and no `next`, and has reached its end.
    pub fn is_anim_done(self) -> bool {
        host::anim_done(self.checked())
    }

    /// The clips of its textures. See also [`model_clips`](Self::model_clips).
    pub fn clips(self) -> Vec<String> {
        host::clips(self.checked())
    }

    /// The colour that multiplies its materials.
    pub fn tint(self) -> Color {
        host::tint(self.checked()).into()
    }

    /// Sets that colour. It is drawn but not traced.
    pub fn set_tint(self, tint: Color) {
        host::set_tint(self.checked(), tint.into());
    }
}
