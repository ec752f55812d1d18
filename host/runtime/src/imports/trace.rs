//! The interface `trace`.

use super::declare::imports;
use crate::cost;
use crate::footprint::JSON_BYTES;
use crate::wit::{Json, Text};

const INTERFACE: &str = "trace";

imports!(
    #[cost(SEARCH)]
    fn emit(call: Call, event: Text, fields: Json) {
        call.charge(event.len(), cost::ESCAPED_BYTE)?;
        // A longer name is refused before it is printed.
        let printed = (event.len() as u64).min(call.host.content.limits.event_bytes_per_tick);
        call.scratch(printed as usize + fields.len(), JSON_BYTES)?;
        call.world_mut()?.emit(&event, &fields)?;
        call.check_held()
    }
);
