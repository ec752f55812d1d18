//! Sprites, the speed of clips, and the pause that stops them.

use vitrine_format::SpriteStyle;

use super::World;
use crate::sprite::{Sheets, Sprite};
use crate::{EntityId, Properties, WorldError};

impl World {
    /// Sets or clears the texture that an entity shows in place of its model. An unknown one gives
    /// no bounds.
    pub fn set_sprite(&mut self, id: EntityId, texture: Option<&str>) -> Result<(), WorldError> {
        let style = self.entity(id)?.sprite_style();
        self.replace_sprite(id, texture, style)
    }

    /// Changes how its sprite is shown, as in `world.edit_sprite(id, |it| it.adds = true)`.
    ///
    /// # Errors
    /// If a value is then out of range. Nothing has then changed.
    pub fn edit_sprite(
        &mut self,
        id: EntityId,
        change: impl FnOnce(&mut SpriteStyle),
    ) -> Result<(), WorldError> {
        let sprite = self.entity(id)?.shared_sprite().cloned();
        let mut style = self.entity(id)?.sprite_style();
        change(&mut style);
        let texture = sprite.as_ref().and_then(|it| it.texture.as_deref());
        self.replace_sprite(id, texture, style)
    }

    fn replace_sprite(
        &mut self,
        id: EntityId,
        texture: Option<&str>,
        style: SpriteStyle,
    ) -> Result<(), WorldError> {
        let entity = self.entities.at(self.entities.slot(id)?);
        if entity.sprite() != texture || entity.sprite_style() != style {
            Sprite::check(texture, &style)?;
            let sprite = Sprite::new(texture, style, &mut self.names);
            self.entities.set_sprite(entity.slot, sprite);
        }
        Ok(())
    }

    /// How many of the entities that are held have a sprite or a style for one.
    pub fn sprite_count(&self) -> usize {
        self.entities.sprite_count()
    }

    /// As [`set_models`](Self::set_models), for sprites.
    pub fn set_sheets(&mut self, sheets: Sheets) {
        self.entities.set_sheets(sheets);
    }

    /// Sets how many times faster an entity's clips play, from this tick's step on. The clip that
    /// is playing goes on from where it is.
    pub fn set_anim_speed(&mut self, id: EntityId, anim_speed: f32) -> Result<(), WorldError> {
        let entity = self.entity(id)?;
        let slot = entity.slot;
        if anim_speed == entity.properties().anim_speed {
            return Ok(());
        }
        let clip = self.anchored(entity);
        self.edit(id, |it: &mut Properties| it.anim_speed = anim_speed)?;
        self.entities.set_clip(slot, clip);
        Ok(())
    }

    /// Whether behaviours, clips and collisions are stopped. Loading a scene ends a pause.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.globals.is_paused
    }

    /// Pauses or resumes the scene.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.globals.is_paused = is_paused;
    }

    /// How many of the run's ticks did not begin paused. Without pauses it is the tick.
    #[inline]
    pub fn clock(&self) -> u64 {
        self.globals.tick - self.globals.paused_ticks
    }
}
