(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#strings",
  "about": "Strings are decoded and escaped again."
};)
(func $game.update
  (call $trace.emit (str "e") (str "{\"s\": \"\\u0041\\/\\\"\\\\ \\u0008\\t\\n\\f\\r\\u001B <>& \\u2028\\u2029 \\u00e9\\ud83d\\ude00\"}")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"e","s":"A/\"\\ \b\t\n\f\r\u001b \u003c\u003e\u0026 \u2028\u2029 é😀"}],"tick":1}
;)
