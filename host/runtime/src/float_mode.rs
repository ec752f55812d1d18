//! Guards against a thread whose rounding or flush-to-zero mode was changed.
#![allow(unsafe_code, reason = "the mode is a CPU register")]

use std::marker::PhantomData;

/// While this lives, the thread rounds to nearest and keeps subnormals.
///
/// Audio and graphics libraries sometimes change these modes on a thread that they share.
pub struct StandardFloats {
    changed_from: Option<register::Word>,
    on_this_thread: PhantomData<*const ()>,
}

impl StandardFloats {
    /// Sets the standard mode; dropping the guard puts the thread's own back.
    #[inline]
    #[must_use]
    pub fn enter() -> Self {
        let found = register::read();
        let changed = found & register::MODE_BITS != register::STANDARD;
        if changed {
            register::write(register::STANDARD);
        }
        Self {
            changed_from: changed.then_some(found),
            on_this_thread: PhantomData,
        }
    }
}

impl Drop for StandardFloats {
    #[inline]
    fn drop(&mut self) {
        if let Some(found) = self.changed_from {
            register::write(found);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod register {
    use std::arch::asm;

    pub type Word = u32;
    /// All of MXCSR but the sticky exception flags.
    pub const MODE_BITS: Word = 0xffc0;
    pub const STANDARD: Word = 0x1f80;

    #[inline]
    pub fn read() -> Word {
        let mut word: Word = 0;
        // SAFETY: stores MXCSR into a live local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &mut word, options(nostack, preserves_flags)) };
        word
    }

    pub fn write(word: Word) {
        // SAFETY: the word is the mode that Rust assumes, or one that this thread had before.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &word, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub type Word = u64;
    pub const MODE_BITS: Word = !0;
    pub const STANDARD: Word = 0;

    #[inline]
    pub fn read() -> Word {
        let word: Word;
        // SAFETY: reading FPCR has no effect.
        unsafe { asm!("mrs {}, fpcr", out(reg) word, options(nostack, preserves_flags)) };
        word
    }

    pub fn write(word: Word) {
        // SAFETY: the word is the mode that Rust assumes, or one that this thread had before.
        unsafe { asm!("msr fpcr, {}", in(reg) word, options(nostack, preserves_flags)) };
    }
}

/// WebAssembly has one mode.
#[cfg(target_arch = "wasm32")]
mod register {
    pub type Word = u32;
    pub const MODE_BITS: Word = !0;
    pub const STANDARD: Word = 0;

    pub fn read() -> Word {
        STANDARD
    }

    pub fn write(_word: Word) {}
}

#[cfg(not(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_arch = "wasm32"
)))]
compile_error!("Vitrine can guard the floating-point mode on x86-64, aarch64 and wasm32 only");

#[cfg(test)]
mod tests {
    use super::*;
    use std::hint::black_box;

    #[cfg(target_arch = "x86_64")]
    const FLUSH_TO_ZERO: register::Word = register::STANDARD | 0x8040;
    #[cfg(target_arch = "aarch64")]
    const FLUSH_TO_ZERO: register::Word = 1 << 24;

    #[inline(never)]
    fn subnormal_bits() -> u32 {
        black_box(black_box(f32::MIN_POSITIVE) / black_box(2.0)).to_bits()
    }

    #[test]
    fn subnormals_survive_inside_the_guard_and_the_mode_comes_back() {
        register::write(FLUSH_TO_ZERO);
        let before = subnormal_bits();
        let guard = StandardFloats::enter();
        let inside = subnormal_bits();
        drop(guard);
        let after = subnormal_bits();
        register::write(register::STANDARD);
        assert_eq!((before, inside, after), (0, 0x0040_0000, 0));
    }
}
