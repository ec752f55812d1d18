//! The interface `random`.

use super::declare::imports;

const INTERFACE: &str = "random";

imports!(
    fn next_u64(call: Call) -> u64 {
        Ok(call.world_mut()?.rng().u64())
    }

    fn next_f32(call: Call) -> f32 {
        Ok(call.world_mut()?.rng().f32())
    }

    fn next_f64(call: Call) -> f64 {
        Ok(call.world_mut()?.rng().f64())
    }

    fn below(call: Call, bound: u64) -> u64 {
        Ok(call.world_mut()?.rng().below(bound)?)
    }
);
