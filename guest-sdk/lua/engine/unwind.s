# Lua's errors and yields, with neither exceptions nor setjmp.
#
# `unwind_raise` sets a flag. After each call that may lead to it, `vitrine build` adds code that
# returns at once if the flag is set; only `unwind_guard` is left without.
# This file is linked after all that can raise, so what follows it gets no checks either.

.globaltype __stack_pointer, i32
.globaltype unwinding, i32
unwinding:

.section .text.unwind_raise,"",@
.globl unwind_raise
.export_name unwind_raise, unwind_raise
unwind_raise:
    .functype unwind_raise () -> ()
    i32.const 1
    global.set unwinding
    end_function

# Calls its first argument with the other two, and stops any unwinding there.
.section .text.unwind_guard,"",@
.globl unwind_guard
.export_name unwind_guard, unwind_guard
unwind_guard:
    .functype unwind_guard (i32, i32, i32) -> ()
    .local i32
    global.get __stack_pointer
    local.set 3
    local.get 1
    local.get 2
    local.get 0
    call_indirect (i32, i32) -> ()
    i32.const 0
    global.set unwinding
    # Functions that returned early did not give their frames back.
    local.get 3
    global.set __stack_pointer
    end_function
