(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#canonical-json",
  "about": "Integers stay as written, and other numbers are printed as f64."
};)
(func $game.update
  (call $trace.emit (str "e") (str "{\"n\": [1.0, 1e2, 0.50, -0, -0.0, 1e-6, 1E-7, 1e20, 1e21, 25e20, 1e999, -1e999]}"))
  (call $trace.emit (str "e") (str "{\"n\": [9007199254740993, 9007199254740993.0, 5e-324]}"))
  (call $trace.emit (str "e") (str "{\"n\": [18446744073709551615, 18446744073709551616, -9223372036854775808]}")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"e","n":[1,100,0.5,-0,-0,0.000001,1e-7,100000000000000000000,1e+21,2.5e+21,"+Inf","-Inf"]},{"event":"e","n":[9007199254740993,9007199254740992,5e-324]},{"event":"e","n":[18446744073709551615,18446744073709552000,-9223372036854775808]}],"tick":1}
;)
