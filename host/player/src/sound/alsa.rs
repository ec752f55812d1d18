//! ALSA prints several lines to stderr for each device that it fails to open.

#![allow(unsafe_code, reason = "only the C library can be told not to print")]

use std::ffi::{c_char, c_int};
use std::sync::Once;

type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);

#[link(name = "asound")]
unsafe extern "C" {
    fn snd_lib_error_set_handler(handler: Handler) -> c_int;
}

extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {}

/// Drops ALSA's messages, on every thread. Its calls still return their errors.
pub fn keep_quiet() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // SAFETY: the call only stores the pointer. ALSA passes the handler further arguments, as
        // to `printf`; in every Linux C ABI the caller removes those, and `ignore` reads none.
        unsafe { snd_lib_error_set_handler(ignore) };
    });
}
