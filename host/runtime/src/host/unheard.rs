//! Ends a tick's changes, and warns of bodies that the game has not asked about.

use vitrine_format::quote;

use super::Host;
use crate::changes::Changes;

impl Host {
    #[inline]
    pub(crate) fn forget_changes(&mut self) {
        if !self.changes.is_idle() {
            self.warn_of_bodies();
            self.changes = Changes::default();
        }
    }

    fn warn_of_bodies(&mut self) {
        let first = (self.changes.untold()).find_map(|id| self.world.entity(id).ok());
        let Some(entity) = first.filter(|_| !self.has_warned_of_bodies) else {
            return;
        };
        self.has_warned_of_bodies = true;
        let message = format!(
            "the entity {} has a body or a collider, but this game has no physics; for Lua, add \
             \"physics\": \"3d\" or \"2d\" to vitrine.json; for Rust, turn on the feature physics-3d \
             or physics-2d of vitrine-sdk",
            quote(entity.name())
        );
        self.warn(message);
    }
}
