//! Has gilrs look for pads by itself on a machine that runs no udev, where it would find none.
#![expect(
    unsafe_code,
    reason = "gilrs takes this setting only from the environment"
)]

/// Call it first in `main`.
pub fn do_without_if_absent() {
    if !std::path::Path::new("/run/udev/data").exists() {
        // SAFETY: the process has no other thread yet.
        unsafe { std::env::set_var("GILRS_DISABLE_UDEV", "1") };
    }
}
