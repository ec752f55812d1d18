//! A `memcmp` that goes by words. Rust's own for wasm goes by bytes, and every snapshot and
//! observation compares pages.
#![allow(unsafe_code, reason = "it takes the place of a C function")]

/// # Safety
/// Both pointers must lead to `count` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(first: *const u8, second: *const u8, count: usize) -> i32 {
    const WORD: usize = size_of::<u64>();
    // SAFETY: only asked for a word that ends within `count`.
    let word = |bytes: *const u8, at| unsafe { bytes.add(at).cast::<u64>().read_unaligned() };
    // SAFETY: only asked for a byte below `count`.
    let byte = |bytes: *const u8, at| i32::from(unsafe { bytes.add(at).read() });
    let mut at = 0;
    while count - at >= WORD && word(first, at) == word(second, at) {
        at += WORD;
    }
    while at < count {
        let difference = byte(first, at) - byte(second, at);
        if difference != 0 {
            return difference;
        }
        at += 1;
    }
    0
}
