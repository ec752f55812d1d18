(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#key-order",
  "about": "Keys are sorted at every depth by their UTF-8 bytes, before escaping."
};)
(func $game.update
  (call $trace.emit (str "e") (str "{\"z\": {\"\\ud83d\\ude00\": 1, \"\\uff21\": 2, \"a\": 3, \"A\": 4, \"<\": 5}, \"b\": [2, 1]}")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"b":[2,1],"event":"e","z":{"\u003c":5,"A":4,"a":3,"Ａ":2,"😀":1}}],"tick":1}
;)
