(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#open-games",
  "about": "Even an open game cannot make a model whose name starts with `world:`.",
  "kinds": ["*"],
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}, "refused": ["world:"]}
};)
(func $game.update
  (call $assets.remove-model (str "world:ground:0:0")))
