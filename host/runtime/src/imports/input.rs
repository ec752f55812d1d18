//! The interface `input`.

use super::declare::imports;
use crate::wit::{Buttons, Pointer};

const INTERFACE: &str = "input";

imports!(
    fn pad(call: Call, player: u32) -> Buttons {
        let players = &call.host.state.input.players;
        Ok(players.get(player as usize).copied().unwrap_or_default())
    }

    fn pointer(call: Call) -> Pointer {
        Ok(call.host.state.input.pointer)
    }
);
