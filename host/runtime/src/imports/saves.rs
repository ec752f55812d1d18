//! The interface `saves`.

use vitrine_world::WorldError;

use super::declare::imports;
use crate::footprint::JSON_BYTES;
use crate::wit::{Json, Text, Texts};
use crate::{buffers, cost};

const INTERFACE: &str = "saves";

imports!(
    fn read(call: Call, name: Text) -> Option<Text> {
        let json = call.world().saves().read(&name)?;
        call.charge(json.map_or(0, str::len), cost::BYTE)?;
        Ok(json.map(buffers::text))
    }

    #[cost(SEARCH)]
    fn write(call: Call, name: Text, json: Json) {
        call.scratch(json.len(), JSON_BYTES)?;
        call.world_mut()?.write_save(&name, &json)?;
        call.check_held()
    }

    fn read_exact(call: Call, name: Text) -> Option<Text> {
        let json = call.world().saves().read_exact(&name)?;
        call.charge(json.map_or(0, str::len), cost::BYTE)?;
        Ok(json.map(buffers::text))
    }

    #[cost(SEARCH)]
    fn write_exact(call: Call, name: Text, json: Json) -> Result<(), Text> {
        call.scratch(json.len(), JSON_BYTES)?;
        match call.world_mut()?.write_exact_save(&name, &json) {
            Ok(()) => call.check_held().map(Ok),
            Err(refusal @ (WorldError::BadName { .. } | WorldError::BadJson { .. })) => {
                Ok(Err(refusal.to_string()))
            }
            // A game that could catch a limit would run differently under another host's.
            Err(error) => Err(error.into()),
        }
    }

    #[cost(SEARCH)]
    fn remove(call: Call, name: Text) {
        call.world_mut()?.remove_save(&name)?;
        Ok(())
    }

    fn names(call: Call) -> Texts {
        call.texts(call.world().saves().names())
    }
);
