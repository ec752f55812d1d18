//! The interface `run`.

use super::declare::imports;
use crate::host::LONGEST_TITLE;
use crate::wit::{Aabb, Text, Texts};
use crate::{buffers, cost};

const INTERFACE: &str = "run";

imports!(
    fn tick(call: Call) -> u64 {
        Ok(call.world().tick())
    }

    fn dt(call: Call) -> f32 {
        Ok(call.manifest().dt())
    }

    fn tick_rate(call: Call) -> f64 {
        Ok(call.manifest().tick_rate.into())
    }

    fn seed(call: Call) -> u64 {
        Ok(call.host.state.seed)
    }

    fn name(call: Call) -> Text {
        Ok(buffers::text(&call.manifest().name))
    }

    fn title(call: Call) -> Text {
        let title = &call.manifest().title;
        call.charge(title.len(), cost::BYTE)?;
        Ok(buffers::text(title))
    }

    fn invariants(call: Call) -> Texts {
        call.charge(call.world().game_invariants().count(), cost::CALL)?;
        Ok(buffers::texts(call.world().game_invariants()))
    }

    fn resolution(call: Call) -> (u32, u32) {
        Ok(call.manifest().resolution.into())
    }

    fn bounds(call: Call) -> Aabb {
        Ok(call.manifest().bounds)
    }

    fn players(call: Call) -> u32 {
        Ok(call.manifest().players.into())
    }

    fn set_title(call: Call, title: Text) {
        let title = &title[..title.floor_char_boundary(LONGEST_TITLE)];
        let state = &mut call.change()?.state;
        // Games set it in every tick, which should not allocate.
        if state.title.as_deref() != Some(title) {
            state.title = Some(title.into());
        }
        Ok(())
    }

    fn quit(call: Call) {
        call.change()?.state.wants_to_quit = true;
        Ok(())
    }
);
