//! The interface `saves`.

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

    #[cost(SEARCH)]
    fn remove(call: Call, name: Text) {
        call.world_mut()?.remove_save(&name)?;
        Ok(())
    }

    fn names(call: Call) -> Texts {
        let names = call.world().saves().names();
        call.charge(names.len(), cost::CALL)?;
        Ok(buffers::texts(names))
    }
);
