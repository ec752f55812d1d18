//! A guest on a thread whose floating-point mode some library has changed.
#![allow(unsafe_code, reason = "the mode is a CPU register")]

use std::arch::asm;
use std::hint::black_box;

use vitrine_native::{Compiled, Linked, Sandbox, Settings};

/// From now on, this thread flushes subnormals to zero.
fn flush_to_zero() {
    // SAFETY: the thread ends with its test, which relies on no subnormal of its own.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("ldmxcsr [{}]", in(reg) &0x9fc0_u32, options(nostack));
        #[cfg(target_arch = "aarch64")]
        asm!("msr fpcr, {}", in(reg) 1_u64 << 24, options(nostack));
    }
}

#[test]
fn a_guest_compiled_and_run_on_such_a_thread_keeps_its_subnormals() {
    // One quotient is folded by the compiler, and one is computed at run time.
    let code = wat::parse_str(
        r#"(component
        (core module $m (func (export "f") (param f32) (result i32)
            (i32.add
                (i32.reinterpret_f32 (f32.div (f32.const 0x1p-126) (f32.const 2)))
                (i32.reinterpret_f32 (f32.div (f32.const 0x1p-126) (local.get 0))))))
        (core instance $i (instantiate $m))
        (func (export "f") (param "by" f32) (result u32) (canon lift (core func $i "f"))))"#,
    );
    let run = || {
        flush_to_zero();
        assert_eq!((black_box(f32::MIN_POSITIVE) / black_box(2.0)).to_bits(), 0);
        let program = Compiled::load(&code.unwrap(), &Settings::default(), |_| Vec::new()).unwrap();
        let linker = wasmtime::component::Linker::new(program.component().engine());
        let linked = Linked::new(
            program,
            &linker,
            |_, _| Ok(()),
            |store, instance| instance.get_typed_func(store, "f"),
        );
        let mut guest = Sandbox::start(linked.unwrap(), &mut ()).unwrap();
        guest
            .instance
            .call(&mut (), |store, f| f.call(store, (4f32,)))
            .unwrap()
    };
    let sum: (u32,) = std::thread::spawn(run).join().unwrap();
    assert_eq!(sum, (0x0060_0000,));
}
