//! Physics behind one C function for each dimension, which `api/physics.c` calls.
//!
//! Nothing here calls Lua, so no Lua error passes through a frame of Rust's. A refusal is returned,
//! and C raises it.

#![cfg(any(feature = "2d", feature = "3d"))]

#[allow(unsafe_code, reason = "it is the boundary with C")]
mod boundary;

/// Compiles `requests.rs` for one dimension's `World`, behind a function that C can call.
macro_rules! dimension {
    ($module:ident, $function:ident) => {
        #[path = "."]
        mod $module {
            use vitrine_physics::$module::World;

            #[allow(clippy::duplicate_mod, reason = "it is compiled for each dimension")]
            mod requests;

            #[allow(unsafe_code, reason = "C finds it by its name")]
            #[unsafe(no_mangle)]
            extern "C" fn $function(call: &mut crate::boundary::Call) -> bool {
                call.answer(requests::answer)
            }
        }
    };
}

#[cfg(feature = "2d")]
dimension!(planar, physics_2d);
#[cfg(feature = "3d")]
dimension!(spatial, physics_3d);
