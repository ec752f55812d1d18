//! Guests that make the host do as much as they can for their fuel, or hold as much memory.

use serde_json::{Value, json};

/// A guest in the form of a conformance case.
pub struct Guest {
    pub name: &'static str,
    /// Whether its work is in `draw`, and not in its ticks.
    pub draws: bool,
    pub settings: Value,
    pub source: String,
}

const SPAWN: &str = "(call $scene.spawn (i32.const 1000) (i32.const 16))";
/// The template at 1000 becomes a `static` with a unit hitbox.
const BOX: &str = r#"(i64.store (i32.const 1000) (i64.load (ref-str "static")))
    (i32.store8 (i32.const 1092) (i32.const 1))
    (v128.store (i32.const 1108) (v128.const f32x4 1 1 1 0))"#;
/// Its place becomes one of a row, with gaps.
const IN_A_ROW: &str =
    "(f32.store (i32.const 1032) (f32.convert_i32_u (i32.shl (local.get $n) (i32.const 1))))";
/// It gets 32 tags that nothing has had before.
const NEW_TAGS: &str = "(i64.store (i32.const 1080) (i64.const 0x20_0000_0800)) (call $new-tags)";
const LARGE: &str = "(i32.const 0x20000)";

/// What every guest can call.
const HELPERS: &str = r#"
(global $names (mut i32) (i32.const 0))
(func $new-name (param $at i32) (result i32 i32)
  (global.set $names (i32.add (global.get $names) (i32.const 1)))
  (i32.store (local.get $at) (i32.add (i32.and (global.get $names) (i32.const 0x0f0f0f0f)) (i32.const 0x61616161)))
  (i32.store offset=4 (local.get $at) (i32.add (i32.and (i32.shr_u (global.get $names) (i32.const 4)) (i32.const 0x0f0f0f0f)) (i32.const 0x61616161)))
  (local.get $at) (i32.const 8))
(func $new-tags (local $at i32)
  (loop $again
    (i32.store offset=2048 (local.get $at) (drop (call $new-name (i32.add (local.get $at) (i32.const 4096)))))
    (i32.store offset=2052 (local.get $at) (i32.const 8))
    (br_if $again (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 256)))))
(func $new-asset (result i32 i32)
  (i32.store (i32.const 3004) (i32.const 0x3a797979))
  (drop (drop (call $new-name (i32.const 3008))))
  (i32.const 3004) (i32.const 12))
;; A JSON list of `count` times the 8 bytes of `item`, and a 0.
(func $list (param $item i64) (param $count i32) (result i32 i32) (local $at i32)
  (i32.store8 (i32.const 0x20000) (i32.const 91))
  (loop $again
    (i64.store offset=0x20001 (local.get $at) (local.get $item))
    (br_if $again (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.shl (local.get $count) (i32.const 3)))))
  (i32.store16 offset=0x20001 (local.get $at) (i32.const 0x5d30))
  (i32.const 0x20000) (i32.add (local.get $at) (i32.const 3)))"#;

/// Runs `body` with `$n` from 0 to `count`.
fn times(count: u32, body: &str) -> String {
    format!(
        "(local.set $n (i32.const 0)) (loop $again {body}
          (br_if $again (i32.ne (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const {count}))))"
    )
}

fn list(item: &[u8; 8], count: u32) -> String {
    format!(
        "(call $list (i64.const {}) (i32.const {count}))",
        i64::from_le_bytes(*item)
    )
}

/// A guest with `pages` of memory, which runs `first` once and `each` in every tick.
fn guest(name: &'static str, pages: u32, first: &str, each: &str) -> Guest {
    let source = format!(
        "(memory $memory {pages}) {HELPERS}
        (func $cabi_realloc (param i32 i32 i32 i32) (result i32) {LARGE})
        (func $game.init (result i32) (local $n i32) {first} (i32.const 0))
        (func $game.update (local $n i32) {each})"
    );
    let settings = json!({"kinds": ["bot"], "entities": [{"name": "a", "kind": "bot"}]});
    Guest {
        name,
        draws: false,
        settings,
        source,
    }
}

impl Guest {
    fn and(mut self, source: &str) -> Self {
        self.source += source;
        self
    }

    fn with_file(mut self, path: &str, content: Value) -> Self {
        self.settings["files"][path] = content;
        self
    }

    fn checking(mut self, invariant: &str) -> Self {
        self.settings["invariants"] = json!(["fine"]);
        self.with_file(
            "vitrine.json",
            json!({"vitrine": "project/1", "name": "g", "invariants": [invariant]}),
        )
    }

    /// Makes a call in `draw` until a limit is met.
    fn drawing(mut self, call: &str) -> Self {
        self.draws = true;
        self.and(&format!(
            "(func $game.draw (loop $forever {call} (br $forever)))"
        ))
    }

    fn stating(self, text: &str) -> Self {
        self.and(&format!(
            "(func $behaviour.states (param i32 i32) (result i32) (local $length i32)
              (i32.store (i32.const 32) (local.set $length {text}))
              (i32.store (i32.const 36) (local.get $length)) (i32.const 32))"
        ))
    }
}

/// The peer: arithmetic on a word of memory.
pub fn plain_loop() -> Guest {
    let step = "(i32.store (i32.const 32) (i32.add (i32.mul (i32.load (i32.const 32)) (i32.const 33)) (local.get $n)))";
    guest("plain", 3, "", &times(1_000_000, step))
}

/// Each finishes its ticks under the default limits.
pub fn busy() -> Vec<Guest> {
    let crowd = format!("{BOX} {}", times(20_000, &format!("{IN_A_ROW} {SPAWN}")));
    let id = "(i32.add (local.get $n) (i32.const 2))";
    let touch = times(
        50_000,
        "(i32.store offset=0x20000 (i32.shl (local.get $n) (i32.const 12)) (global.get $names))",
    );
    let touch = format!("(global.set $names (i32.add (global.get $names) (i32.const 1))) {touch}");
    let holds = |body: &str| {
        format!("(func $game.holds (param i32) (result i32) (local $n i32) {body} (i32.const 1))")
    };
    let newest = "(call $scene.despawn (i32.load (i32.const 16)) (i32.const 32))";
    let scene = json!({
        "vitrine": "scene/1", "camera": {"position": [0, 0, 1], "look_at": [0, 0, 0]},
        "entities": (0..1000).map(|n| json!({"name": format!("e{n}"), "kind": "static", "tags": [format!("t{n}")]})).collect::<Vec<_>>(),
    });
    // One part at 1200, whose three corners lie at 2000.
    let set_model = r#"(i64.store (i32.const 1200) (i64.const 0x9_0000_07d0))
        (call $assets.set-model (str "my:m") (i32.const 1200) (i32.const 1))"#;
    let set_material = |name: &str| {
        format!(r#"(call $assets.set-material {name} (str "my:t") (i32.const 0) (i32.const 0))"#)
    };
    let set_texture = |side: u32| {
        format!(
            r#"(call $assets.set-texture (str "my:t") (i32.const {side}) (i32.const {side}) {LARGE} (i32.const {}) (i32.const 2))"#,
            side * side
        )
    };
    let terrain = format!(
        r#"(call $terrain.create (str "my:t") (i32.const 257) (i32.const 257) {LARGE} (i32.const 66049) (i32.const 0) (i32.const 0))"#
    );
    let commands = |name, import: &str, words: &[u32]| {
        let store = |(at, word): (usize, &u32)| {
            let (offset, stride) = (0x20000 + 4 * at, 4 * words.len());
            format!(
                "(i32.store offset={offset} (i32.mul (local.get $n) (i32.const {stride})) (i32.const {word}))"
            )
        };
        let fill = times(
            1000,
            &words.iter().enumerate().map(store).collect::<String>(),
        );
        let call = format!(
            r#"(call $draw.{import} {LARGE} (i32.const {}) (str "my:t"))"#,
            1000 * words.len()
        );
        guest(name, 8, &format!("{} {fill}", set_texture(1)), "").drawing(&call)
    };
    let one = 1f32.to_bits();
    // 30,000 triangles at the origin, so that no tree tells them apart.
    let heap = r#"(i64.store (i32.const 1232) (i64.const 0x1_5f90_0002_0000))
        (call $scene.set-model (i32.const 1) (str "my:m"))"#;
    let ray = "(call $rays.cast (f32.const 0) (f32.const 0) (f32.const 1) (f32.const 0) (f32.const 0) (f32.const -1)
        (f32.const 9) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 32))";
    let chain = (1..1000).map(|child| json!({"children": [child]}));
    let chain =
        json!({"asset": {"version": "2.0"}, "nodes": Vec::from_iter(chain.chain([json!({})]))});
    let quads = format!(
        r#"(call $draw.instances (str "vitrine:quad") (str "") (i32.const 0) {LARGE} (i32.const 17000))"#
    );
    vec![
        guest("empty ticks", 3, "", ""),
        guest("a large memory at rest", 4000, "", ""),
        guest("dirty pages", 3200, "", &touch).checking("fine"),
        guest("dirty observations", 3200, "", "").checking("fine").and(&holds(&touch)),
        guest("growth in observations", 1600, "", "").checking("fine").and(&holds("(drop (memory.grow (i32.const 16)))")),
        guest("one page of growth", 3, "", "").checking("fine").and(&holds("(i32.store (i32.shl (memory.grow (i32.const 1)) (i32.const 16)) (i32.const 1))")),
        guest("a crowd at rest", 8, &crowd, ""),
        guest("a crowd that is checked", 8, &crowd, "").checking("finite_positions"),
        guest("moving", 8, &crowd, &times(20_000, &format!("(call $scene.set-position {id} (f32.convert_i32_u (i32.shl (local.get $n) (i32.const 1))) (f32.mul (call $random.next-f32) (f32.const 1e4)) (f32.const 0))"))),
        guest("contacts", 8, &format!("{BOX} {}", times(300, SPAWN)), &times(300, &format!("(call $scene.set-position {id} (f32.mul (call $random.next-f32) (f32.const 0.5)) (f32.const 0) (f32.const 0))"))),
        guest("overlap queries", 8, &crowd, &times(20_000, &format!("(call $scene.overlapping {id} (i32.const 32))"))),
        guest("rays at a heap", 8, &format!("{heap} {set_model}"), &times(20, ray)),
        guest("deep nodes", 8, r#"(call $scene.set-model (i32.const 1) (str "chain"))"#, &times(50, r#"(call $pose.node-matrix (i32.const 1) (str "node_999") (i32.const 32))"#)).with_file("assets/models/chain.gltf", chain),
        guest("listing", 8, &crowd, &times(50, "(call $scene.entities (i32.const 32))")),
        guest("spawning", 8, BOX, &times(2000, &format!("{SPAWN} {newest}"))),
        guest("new tags", 8, BOX, &times(500, &format!("{NEW_TAGS} {SPAWN} {newest}"))),
        guest("parents", 8, &crowd, &times(20_000, &format!("(call $scene.set-parent {id} (i32.wrap_i64 (i64.and (call $run.tick) (i64.const 1))) (i32.const 1) (i32.const 32))"))),
        guest("scene loads", 8, "", r#"(call $scene.load (str "other") (i32.const 32)) (call $scene.finish-load)"#).with_file("assets/scenes/other.scene.json", scene),
        guest("unknown scenes", 8, "", &times(1000, r#"(call $scene.load (str "a-name-that-is-long-and-not-like-that-of-any-scene") (i32.const 32))"#)),
        guest("events", 8, "", &times(2000, r#"(call $trace.emit (call $new-name (i32.const 3000)) (str "{}"))"#)),
        guest("saved numbers", 20, "", &format!(r#"(call $saves.write (str "s") {})"#, list(b"1e9,1e9,", 20_000))),
        guest("stated numbers", 20, "", "").stating(&list(b"1,1,1,1,", 50_000)),
        guest("stated floats", 20, "", "").stating(&list(b"1e9,1e9,", 50_000)),
        guest("stated objects", 20, "", "").stating(&list(br#"{"a":1},"#, 50_000)),
        guest("logging", 8, "", &times(5000, r#"(call $log.write (i32.const 0) (str "x"))"#)),
        guest("sounds", 8, "", &times(1000, r#"(drop (call $sound.play (str "s") (f32.const 1) (f32.const 1) (f32.const 0)))"#)),
        guest("measuring", 8, "", &times(100, &format!(r#"(call $assets.measure-text (str "") (f32.const 8) {LARGE} (i32.const 1000) (i32.const 32))"#))),
        guest("models under a crowd", 8, &crowd, &times(10, set_model)),
        guest("textures", 70, "", &set_texture(1024)),
        guest("textures in use", 8, &times(2000, &set_material("(call $new-asset)")), &times(10, &set_texture(1))),
        guest("terrains", 8, "", &terrain),
        guest("impostors", 8, "", r#"(call $assets.bake-impostor (str "my:far") (str "vitrine:quad") (str "") (i32.const 16) (i32.const 256) (f32.const 0) (i32.const 0) (i32.const 0))"#),
        guest("instances", 8, "", "").drawing(&quads),
        guest("billboards", 8, "", "").drawing(&format!(r#"(call $draw.billboards (str "") (i32.const 0) (i32.const 0) {LARGE} (i32.const 15000))"#)),
        commands("rectangles", "overlay", &[1, 0, 0, one, one, 0]),
        commands("nine-slices", "overlay", &[4, 0, 4, 0, 0, 0, 0, 0, 0, one, one, 0, 0, 0, 0, 0, 0, one]),
        commands("lines", "marks", &[2, 0, 0, 0, one, one, 0, one, one, one, one]),
    ]
}

/// Each takes memory until a limit stops it, while holding a large memory that it has written.
pub fn greedy() -> Vec<Guest> {
    let filled = |name, first: &str, each: &str| {
        let fill = "(memory.fill (i32.const 0x2100000) (i32.const 1) (i32.const 0xd000000))";
        guest(name, 4000, &format!("{fill} {first}"), each)
    };
    let texture = format!(
        "(call $assets.set-texture (call $new-asset) (i32.const 2048) (i32.const 2048) {LARGE} (i32.const 0x400000) (i32.const 2))"
    );
    let terrain = format!(
        "(call $terrain.create (call $new-asset) (i32.const 513) (i32.const 513) {LARGE} (i32.const 263169) (i32.const 0) (i32.const 0))"
    );
    let crowd = times(
        10_000,
        &format!(
            "(f32.store (i32.const 1036) (f32.mul (call $random.next-f32) (f32.const 1e6))) {IN_A_ROW} {SPAWN}"
        ),
    );
    let rectangles = times(
        1000,
        "(i32.store offset=0x20000 (i32.mul (local.get $n) (i32.const 24)) (i32.const 1))",
    );
    let manifest = json!({"vitrine": "project/1", "name": "g", "resolution": [3840, 2160]});
    let code = |name, count: usize, (piece, pieces): (&str, usize)| {
        let function = format!("(func (param f32 i32) {})", piece.repeat(pieces));
        filled(name, "", "").and(&function.repeat(count))
    };
    vec![
        code(
            "many stores",
            20,
            (
                "(i32.store (local.get 1) (local.tee 1 (i32.load (local.get 1))))",
                50_000,
            ),
        ),
        code(
            "many branches",
            10,
            (
                "(if (local.get 1) (then (local.set 1 (i32.load (local.get 1)))))",
                12_000,
            ),
        ),
        code(
            "many functions",
            55_000,
            ("(drop (i32.load (local.get 1)))", 1),
        ),
        filled(
            "tags",
            BOX,
            &times(
                3000,
                &format!(
                    "(f32.store (i32.const 1036) (f32.mul (call $random.next-f32) (f32.const 1e6))) {IN_A_ROW} {NEW_TAGS} {SPAWN}"
                ),
            ),
        ),
        guest(
            "tags alone",
            3,
            BOX,
            &times(
                5000,
                &format!(
                    "(f32.store (i32.const 1036) (f32.mul (call $random.next-f32) (f32.const 1e6))) {IN_A_ROW} {NEW_TAGS} {SPAWN}"
                ),
            ),
        ),
        filled("entities", BOX, &crowd),
        filled("textures", "", &texture),
        guest("textures alone", 300, "", &texture),
        filled("terrains", "", &terrain),
        filled("states", "", "").stating(&list(b"1e9,1e9,", 1_500_000)),
        guest("states alone", 600, "", "").stating(&list(b"1e9,1e9,", 4_000_000)),
        guest("objects", 600, "", "").stating(&list(br#"{"a":1},"#, 4_000_000)),
        filled("rectangles", &rectangles, "")
            .with_file("vitrine.json", manifest)
            .drawing(&format!(
                r#"(call $draw.overlay {LARGE} (i32.const 6000) (str ""))"#
            )),
    ]
}
