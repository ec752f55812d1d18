//! The process's heap.
#![allow(unsafe_code, reason = "calls the C library's allocator")]

/// Hands freed memory back to the system. glibc would keep what the compiler's threads have used,
/// where the run that follows cannot use it.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and locks each arena while it looks at it.
    unsafe {
        libc::malloc_trim(0);
    }
}
