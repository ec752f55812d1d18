(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#passing-values",
  "about": "A string of 10 bytes and 9 units, and one of 17 and 12, get twice their bytes and are then cut.",
  "scenario": {"saves": {"a": {"t": "é"}, "b": {"t": "é€😀"}}}
};)
(component
  (import "vitrine:game/saves@1.0.0" (instance $saves
    (export "read" (func (param "name" string) (result (option string))))))
  (import "vitrine:game/trace@1.0.0" (instance $trace
    (export "emit" (func (param "event" string) (param "fields" string)))))
  (core module $lib
    (memory (export "memory") 1)
    (global $calls (export "calls") (mut i32) (i32.const 0))
    (func $expect (export "expect") (param i32 i32)
      (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
    ;; Each call for a string must be the next of these. It moves the string, as a realloc may.
    (func (export "realloc") (param $old i32) (param $old-size i32) (param $align i32) (param $size i32) (result i32)
      (local $new i32)
      (if (i32.eq (local.get $align) (i32.const 4)) (then (return (i32.const 128))))
      (call $expect (local.get $align) (i32.const 2))
      (if (i32.eq (global.get $calls) (i32.const 0)) (then
        (call $expect (local.get $old-size) (i32.const 0)) (call $expect (local.get $size) (i32.const 20))))
      (if (i32.eq (global.get $calls) (i32.const 1)) (then
        (call $expect (local.get $old-size) (i32.const 20)) (call $expect (local.get $size) (i32.const 18))))
      (if (i32.eq (global.get $calls) (i32.const 2)) (then
        (call $expect (local.get $old-size) (i32.const 0)) (call $expect (local.get $size) (i32.const 34))))
      (if (i32.eq (global.get $calls) (i32.const 3)) (then
        (call $expect (local.get $old-size) (i32.const 34)) (call $expect (local.get $size) (i32.const 24))))
      (global.set $calls (i32.add (global.get $calls) (i32.const 1)))
      (local.set $new (i32.shl (global.get $calls) (i32.const 8)))
      (memory.copy (local.get $new) (local.get $old) (local.get $old-size))
      (local.get $new)))
  (core instance $lib (instantiate $lib))
  (core func $read (canon lower (func $saves "read") (memory (core memory $lib "memory")) (realloc (core func $lib "realloc")) string-encoding=utf16))
  (core func $emit (canon lower (func $trace "emit") (memory (core memory $lib "memory")) string-encoding=utf16))
  (core module $game
    (import "lib" "memory" (memory 1))
    (import "lib" "calls" (global $calls (mut i32)))
    (import "lib" "expect" (func $expect (param i32 i32)))
    (import "host" "read" (func $read (param i32 i32 i32)))
    (import "host" "emit" (func $emit (param i32 i32 i32 i32)))
    (data (i32.const 64) "a\00b\00")
    (func (export "update")
      (call $read (i32.const 64) (i32.const 1) (i32.const 16))
      (call $expect (i32.load (i32.const 24)) (i32.const 9))
      (call $emit (i32.const 64) (i32.const 1) (i32.load (i32.const 20)) (i32.load (i32.const 24)))
      (call $read (i32.const 66) (i32.const 1) (i32.const 16))
      (call $expect (i32.load (i32.const 24)) (i32.const 12))
      (call $emit (i32.const 66) (i32.const 1) (i32.load (i32.const 20)) (i32.load (i32.const 24)))
      (call $expect (global.get $calls) (i32.const 4)))
    (func (export "idle"))
    (func (export "empty") (result i32) (i32.const 0))
    (func (export "holds") (param i32) (result i32) (i32.const 1))
    (func (export "take") (param i32 i32))
    (func (export "states") (param i32 i32) (result i32) (i32.const 0)))
  (core instance $game (instantiate $game (with "lib" (instance $lib))
    (with "host" (instance (export "read" (func $read)) (export "emit" (func $emit))))))
  (type $newborn (record (field "id" u32) (field "kind" u32)))
  (export $named "newborn" (type $newborn))
  (func $init (result (result (error string))) (canon lift (core func $game "empty") (memory (core memory $lib "memory"))))
  (func $names (result (list string)) (canon lift (core func $game "empty") (memory (core memory $lib "memory"))))
  (func $update (canon lift (core func $game "update")))
  (func $draw (canon lift (core func $game "idle")))
  (func $holds (param "index" u32) (result bool) (canon lift (core func $game "holds")))
  (func $construct (param "newborns" (list $named))
    (canon lift (core func $game "take") (memory (core memory $lib "memory")) (realloc (core func $lib "realloc"))))
  (func $update-entities (param "ids" (list u32))
    (canon lift (core func $game "take") (memory (core memory $lib "memory")) (realloc (core func $lib "realloc"))))
  (func $states (param "ids" (list u32)) (result string)
    (canon lift (core func $game "states") (memory (core memory $lib "memory")) (realloc (core func $lib "realloc"))))
  (instance $as-game (export "init" (func $init)) (export "update" (func $update)) (export "draw" (func $draw))
    (export "invariants" (func $names)) (export "holds" (func $holds)))
  (instance $as-behaviour (export "kinds" (func $names)) (export "construct" (func $construct))
    (export "update" (func $update-entities)) (export "states" (func $states)))
  (export "vitrine:game/game@1.0.0" (instance $as-game))
  (export "vitrine:game/behaviour@1.0.0" (instance $as-behaviour)))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"a","t":"é"},{"event":"b","t":"é€😀"}],"tick":1}
;)
