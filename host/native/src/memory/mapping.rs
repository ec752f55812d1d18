//! A range of address space whose start can be made readable and writable.
#![allow(unsafe_code, reason = "maps memory from the system")]

use std::io;
use std::ops::Range;
use std::ptr::NonNull;

/// Reserved address space. Opened bytes begin as zeros; the rest fault when touched.
pub struct Mapping {
    base: NonNull<u8>,
    reserved: usize,
}

// SAFETY: a mapping belongs to no thread, and this type never touches its bytes.
unsafe impl Send for Mapping {}
// SAFETY: as above.
unsafe impl Sync for Mapping {}

impl Mapping {
    pub fn reserve(reserved: usize) -> io::Result<Self> {
        let base = NonNull::new(system::reserve(reserved)).ok_or_else(io::Error::last_os_error)?;
        Ok(Self { base, reserved })
    }

    /// Makes the first `len` bytes usable, keeping those that already were.
    pub fn open(&self, len: usize) -> io::Result<()> {
        if len > self.reserved {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        // SAFETY: the range lies within this mapping.
        if len == 0 || unsafe { system::open(self.base.as_ptr(), len) } {
            Ok(())
        } else {
            Err(io::Error::last_os_error())
        }
    }

    /// Gives back the bytes in `range`, which fault from now on and are zeros once opened again.
    /// Its ends must be multiples of the system's page size.
    ///
    /// # Safety
    /// Nothing may be using those bytes.
    pub unsafe fn close(&self, range: Range<usize>) -> io::Result<()> {
        assert!(range.end <= self.reserved);
        // SAFETY: the range lies within this mapping, and the caller vouches that it is unused.
        if range.is_empty() || unsafe { system::close(self.base().add(range.start), range.len()) } {
            Ok(())
        } else {
            Err(io::Error::last_os_error())
        }
    }

    /// Asks for small pages, so that a sparsely used mapping stays small.
    pub fn keep_sparse(&self) {
        // SAFETY: advice on this mapping, which does not change its content.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::madvise(
                self.base.as_ptr().cast(),
                self.reserved,
                libc::MADV_NOHUGEPAGE,
            );
        }
    }

    /// Prepares for the first `len` bytes to be read, so that each blank page is not a fault.
    pub fn prepare_to_read(&self, len: usize) {
        #[cfg(target_os = "linux")]
        // SAFETY: advice on this mapping, which does not change its content. A kernel that does
        // not know it refuses, and the reads then fault as usual.
        unsafe {
            libc::madvise(
                self.base.as_ptr().cast(),
                len.min(self.reserved),
                libc::MADV_POPULATE_READ,
            );
        }
        #[cfg(not(target_os = "linux"))]
        let _ = len;
    }

    pub fn base(&self) -> *mut u8 {
        self.base.as_ptr()
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the whole range came from `system::reserve`, and its last owner is going.
        unsafe { system::release(self.base.as_ptr(), self.reserved) }
    }
}

#[cfg(unix)]
mod system {
    use std::ptr::null_mut;

    const FLAGS: libc::c_int = libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_NORESERVE;

    pub fn reserve(len: usize) -> *mut u8 {
        // SAFETY: a new anonymous mapping, at an address that the system picks.
        let base = unsafe { libc::mmap(null_mut(), len, libc::PROT_NONE, FLAGS, -1, 0) };
        if base == libc::MAP_FAILED {
            null_mut()
        } else {
            base.cast()
        }
    }

    pub unsafe fn open(base: *mut u8, len: usize) -> bool {
        // SAFETY: the caller owns the range.
        unsafe { libc::mprotect(base.cast(), len, libc::PROT_READ | libc::PROT_WRITE) == 0 }
    }

    pub unsafe fn close(base: *mut u8, len: usize) -> bool {
        let flags = FLAGS | libc::MAP_FIXED;
        // SAFETY: the caller owns the range, which a new mapping replaces in one step.
        unsafe { libc::mmap(base.cast(), len, libc::PROT_NONE, flags, -1, 0) != libc::MAP_FAILED }
    }

    pub unsafe fn release(base: *mut u8, len: usize) {
        // SAFETY: the caller owns the range.
        unsafe { libc::munmap(base.cast(), len) };
    }
}

#[cfg(windows)]
mod system {
    use windows_sys::Win32::System::Memory::{
        MEM_COMMIT, MEM_DECOMMIT, MEM_RELEASE, MEM_RESERVE, PAGE_NOACCESS, PAGE_READWRITE,
        VirtualAlloc, VirtualFree,
    };

    pub fn reserve(len: usize) -> *mut u8 {
        // SAFETY: a new reservation, at an address that the system picks.
        unsafe { VirtualAlloc(std::ptr::null(), len, MEM_RESERVE, PAGE_NOACCESS).cast() }
    }

    pub unsafe fn open(base: *mut u8, len: usize) -> bool {
        // SAFETY: the caller owns the range.
        unsafe { !VirtualAlloc(base.cast(), len, MEM_COMMIT, PAGE_READWRITE).is_null() }
    }

    pub unsafe fn close(base: *mut u8, len: usize) -> bool {
        // SAFETY: the caller owns the range.
        unsafe { VirtualFree(base.cast(), len, MEM_DECOMMIT) != 0 }
    }

    pub unsafe fn release(base: *mut u8, _len: usize) {
        // SAFETY: the caller owns the range.
        unsafe { VirtualFree(base.cast(), 0, MEM_RELEASE) };
    }
}
