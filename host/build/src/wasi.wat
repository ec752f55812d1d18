;; Stand-ins for WASI preview 1. Their state is globals and a block of the game's own memory, so
;; snapshots hold it. `wasi.rs` puts the fields in a module.

(import "env" "memory" (memory 0))
(import "__main_module__" "cabi_realloc" (func $realloc (param i32 i32 i32 i32) (result i32)))
(import "vitrine:game/log@1.1.0" "write" (func $log (param i32 i32 i32)))
(import "vitrine:game/log@1.1.0" "fail" (func $fail (param i32 i32)))
(import "vitrine:game/run@1.1.0" "tick" (func $tick (result i64)))
(import "vitrine:game/run@1.1.0" "tick-rate" (func $tick_rate (result f64)))

;; Two lines, for stdout and stderr: each is its length and then 4096 bytes.
(global $lines (mut i32) (i32.const 0))
(global $random (mut i64) (i64.const 0))

(func $line (param $fd i32) (result i32)
  (if (i32.eqz (global.get $lines))
    (then
      (global.set $lines (call $realloc (i32.const 0) (i32.const 0) (i32.const 4) (i32.const 8200)))
      (i32.store (global.get $lines) (i32.const 0))
      (i32.store offset=4100 (global.get $lines) (i32.const 0))))
  (i32.add (global.get $lines) (i32.mul (i32.sub (local.get $fd) (i32.const 1)) (i32.const 4100))))

(func $continues (param $byte i32) (result i32)
  (i32.eq (i32.and (local.get $byte) (i32.const 0xc0)) (i32.const 0x80)))

;; The length of the UTF-8 character at `at`, or 0 if there is none.
(func $character (param $at i32) (param $end i32) (result i32)
  (local $point i32) (local $length i32) (local $index i32) (local $byte i32)
  (local.set $point (i32.load8_u (local.get $at)))
  (local.set $length (i32.clz (i32.xor (i32.shl (local.get $point) (i32.const 24)) (i32.const -1))))
  (if (i32.eqz (local.get $length)) (then (return (i32.const 1))))
  (block $invalid
    (br_if $invalid (i32.gt_u (i32.sub (local.get $length) (i32.const 2)) (i32.const 2)))
    (br_if $invalid (i32.gt_u (local.get $length) (i32.sub (local.get $end) (local.get $at))))
    (local.set $point (i32.and (local.get $point) (i32.shr_u (i32.const 0x7f) (local.get $length))))
    (local.set $index (i32.const 1))
    (loop $next
      (local.set $byte (i32.load8_u (i32.add (local.get $at) (local.get $index))))
      (br_if $invalid (i32.eqz (call $continues (local.get $byte))))
      (local.set $point
        (i32.or (i32.shl (local.get $point) (i32.const 6)) (i32.and (local.get $byte) (i32.const 0x3f))))
      (local.set $index (i32.add (local.get $index) (i32.const 1)))
      (br_if $next (i32.lt_u (local.get $index) (local.get $length))))
    (br_if $invalid (i32.gt_u (local.get $point) (i32.const 0x10ffff)))
    ;; A surrogate.
    (br_if $invalid (i32.eq (i32.shr_u (local.get $point) (i32.const 11)) (i32.const 0x1b)))
    ;; Only the shortest form counts.
    (br_if $invalid (i32.ne (local.get $length)
      (i32.add
        (i32.add (i32.const 1) (i32.ge_u (local.get $point) (i32.const 0x80)))
        (i32.add (i32.ge_u (local.get $point) (i32.const 0x800)) (i32.ge_u (local.get $point) (i32.const 0x10000))))))
    (return (local.get $length)))
  (i32.const 0))

;; Logs a line, with `?` for each byte that is not UTF-8. The level is `info` or `warning`.
(func $flush (param $fd i32)
  (local $line i32) (local $at i32) (local $end i32) (local $length i32)
  (local.set $line (call $line (local.get $fd)))
  (local.set $at (i32.add (local.get $line) (i32.const 4)))
  (local.set $end (i32.add (local.get $at) (i32.load (local.get $line))))
  (loop $next
    (if (i32.lt_u (local.get $at) (local.get $end))
      (then
        (local.set $length (call $character (local.get $at) (local.get $end)))
        (if (i32.eqz (local.get $length))
          (then (i32.store8 (local.get $at) (i32.const 63)) (local.set $length (i32.const 1))))
        (local.set $at (i32.add (local.get $at) (local.get $length)))
        (br $next))))
  (call $log (local.get $fd) (i32.add (local.get $line) (i32.const 4)) (i32.load (local.get $line)))
  (i32.store (local.get $line) (i32.const 0)))

(func $put (param $fd i32) (param $byte i32)
  (local $line i32)
  (if (i32.eq (local.get $byte) (i32.const 10)) (then (return (call $flush (local.get $fd)))))
  (local.set $line (call $line (local.get $fd)))
  ;; A long line is cut between characters.
  (if (i32.ge_u (i32.load (local.get $line))
        (select (i32.const 4096) (i32.const 4093) (call $continues (local.get $byte))))
    (then (call $flush (local.get $fd))))
  (i32.store8 offset=4 (i32.add (local.get $line) (i32.load (local.get $line))) (local.get $byte))
  (i32.store (local.get $line) (i32.add (i32.load (local.get $line)) (i32.const 1))))

(func (export "fd_write") (param $fd i32) (param $parts i32) (param $count i32) (param $out i32) (result i32)
  (local $at i32) (local $left i32) (local $written i32)
  (if (i32.gt_u (i32.sub (local.get $fd) (i32.const 1)) (i32.const 1)) (then (return (i32.const 8))))
  (loop $part
    (if (local.get $count)
      (then
        (local.set $at (i32.load (local.get $parts)))
        (local.set $left (i32.load offset=4 (local.get $parts)))
        (local.set $written (i32.add (local.get $written) (local.get $left)))
        (loop $byte
          (if (local.get $left)
            (then
              (call $put (local.get $fd) (i32.load8_u (local.get $at)))
              (local.set $at (i32.add (local.get $at) (i32.const 1)))
              (local.set $left (i32.sub (local.get $left) (i32.const 1)))
              (br $byte))))
        (local.set $parts (i32.add (local.get $parts) (i32.const 8)))
        (local.set $count (i32.sub (local.get $count) (i32.const 1)))
        (br $part))))
  (i32.store (local.get $out) (local.get $written))
  (i32.const 0))

;; Stdin is at its end.
(func (export "fd_read") (param $fd i32) (param i32 i32) (param $out i32) (result i32)
  (i32.store (local.get $out) (i32.const 0))
  (select (i32.const 8) (i32.const 0) (local.get $fd)))

;; The three streams pass for terminals, so that a C library writes each line when it ends.
(func (export "fd_fdstat_get") (param $fd i32) (param $out i32) (result i32)
  (if (i32.gt_u (local.get $fd) (i32.const 2)) (then (return (i32.const 8))))
  (i64.store (local.get $out) (i64.const 2))
  (i64.store offset=8 (local.get $out) (select (i64.const 64) (i64.const 2) (local.get $fd)))
  (i64.store offset=16 (local.get $out) (i64.const 0))
  (i32.const 0))

;; EBADF ends the search for open folders.
(func (export "fd_prestat_get") (param i32 i32) (result i32) (i32.const 8))

(func (export "args_sizes_get") (export "environ_sizes_get") (param i32 i32) (result i32)
  (i32.store (local.get 0) (i32.const 0))
  (i32.store (local.get 1) (i32.const 0))
  (i32.const 0))
(func (export "args_get") (export "environ_get") (param i32 i32) (result i32) (i32.const 0))
(func (export "sched_yield") (result i32) (i32.const 0))

(func $nanoseconds (param $ticks i64) (result i64)
  (i64.trunc_sat_f64_u (f64.div (f64.mul (f64.convert_i64_u (local.get $ticks)) (f64.const 1e9)) (call $tick_rate))))

(func (export "clock_time_get") (param i32 i64) (param $out i32) (result i32)
  (i64.store (local.get $out) (call $nanoseconds (call $tick)))
  (i32.const 0))

(func (export "clock_res_get") (param i32) (param $out i32) (result i32)
  (i64.store (local.get $out) (call $nanoseconds (i64.const 1)))
  (i32.const 0))

;; The low byte of each draw of SplitMix64. It asks the host for nothing, so it works everywhere.
(func (export "random_get") (param $at i32) (param $left i32) (result i32)
  (local $z i64)
  (loop $byte
    (if (local.get $left)
      (then
        (global.set $random (local.tee $z (i64.add (global.get $random) (i64.const 0x9e3779b97f4a7c15))))
        (local.set $z (i64.mul (i64.xor (local.get $z) (i64.shr_u (local.get $z) (i64.const 30))) (i64.const 0xbf58476d1ce4e5b9)))
        (local.set $z (i64.mul (i64.xor (local.get $z) (i64.shr_u (local.get $z) (i64.const 27))) (i64.const 0x94d049bb133111eb)))
        (i64.store8 (local.get $at) (i64.xor (local.get $z) (i64.shr_u (local.get $z) (i64.const 31))))
        (local.set $at (i32.add (local.get $at) (i32.const 1)))
        (local.set $left (i32.sub (local.get $left) (i32.const 1)))
        (br $byte))))
  (i32.const 0))

(func $put_number (param $number i32)
  (if (i32.ge_u (local.get $number) (i32.const 10))
    (then (call $put_number (i32.div_u (local.get $number) (i32.const 10)))))
  (call $put (i32.const 1) (i32.add (i32.const 48) (i32.rem_u (local.get $number) (i32.const 10)))))

(func (export "proc_exit") (param $status i32)
  (if (i32.load (call $line (i32.const 1))) (then (call $flush (i32.const 1))))
  (if (i32.load (call $line (i32.const 2))) (then (call $flush (i32.const 2))))
  (call $put_exit_message)
  (if (i32.lt_s (local.get $status) (i32.const 0))
    (then
      (call $put (i32.const 1) (i32.const 45))
      (local.set $status (i32.sub (i32.const 0) (local.get $status)))))
  (call $put_number (local.get $status))
  (call $fail (i32.add (global.get $lines) (i32.const 4)) (i32.load (global.get $lines)))
  (unreachable))
