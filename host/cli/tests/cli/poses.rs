//! Animated models: in each language, and in `vitrine inspect model`.
//!
//! In `arm.gltf`, `Slide` takes the root 8 along x in a second, and `Rise` 8 up in three. `Reach`
//! takes the squares `Hand.R`, at x = 2, and `hat`, at y = 1, 8 along z in a second.

use serde_json::{Value, json};

use crate::controls::built_with;
use crate::pictures::image;
use crate::support::*;

const ARM: &str = include_str!("../poses/arm.gltf");

const LUA: &str = r#"function game.update()
  local arm, sword = scene.find("arm"), scene.find("sword")
  if engine.tick == 1 then
    arm.anim = "Slide"
    arm:set_anim_time(0.25)
    arm:blend_with("Rise", 0.5)
    arm:play_layer("Reach", { node = "Hand.R", loop = true, weight = 0.5, speed = 2 })
    arm:set_node_visible("hat", false)
    sword:attach(arm, "Hand.R")
    assert(#arm:clips() == 3 and arm:clip_length("Fly") == nil and arm:parent_node() == nil)
    assert(select(3, arm:node_axes("hat"))[3] == 1)
  elseif engine.tick == 3 then
    arm:stop_layer("Hand.R", 0.25)
    arm:fade_to("Slide", 9)
  elseif engine.tick == 4 then
    arm:play_once("Reach", 0.25)
  end
  local x, y, z = arm:node_position("Hand.R")
  trace("seen", { x = x, y = y, z = z, time = arm:anim_time(), layer = arm:layer_clip("Hand.R") or "",
    hat = arm:node_visible("hat"), on = sword:parent_node(), last = arm:nodes()[3], length = arm:clip_length("Rise") })
end"#;

const C: &str = r#"#include "vitrine.h"
static void update(void) {
    Entity arm = 1, sword = 2;
    if (run_tick() == 1) {
        scene_play(arm, STR("Slide"));
        pose_set_time(arm, 0.25f);
        pose_blend(arm, STR("Rise"), 0.5f);
        pose_play_layer(arm, STR("Reach"), STR("Hand.R"), 0, true, 0.5f, 2);
        pose_set_node_visible(arm, STR("hat"), false);
        cartridge_string_t refusal;
        scene_set_parent(sword, &arm, &refusal);
        pose_set_parent_node(sword, STR("Hand.R"));
    } else if (run_tick() == 3) {
        pose_stop_layer(arm, STR("Hand.R"), 0.25f);
    } else if (run_tick() == 4) {
        pose_play(arm, STR("Reach"), 0.25f, false);
    }
    pose_tuple4_vec3_vec3_vec3_vec3_t hand;
    pose_node_matrix(arm, STR("Hand.R"), &hand);
    cartridge_tuple2_string_f32_t layer = {0};
    if (!pose_layer(arm, STR("Hand.R"), &layer)) layer.f0 = *STR("");
    cartridge_string_t on;
    pose_parent_node(sword, &on);
    cartridge_list_string_t nodes;
    pose_nodes(STR("arm"), &nodes);
    float length = 0;
    pose_clip_length(STR("arm"), STR("Rise"), &length);
    event("seen", "{\"x\":%g,\"y\":%g,\"z\":%g,\"time\":%g,\"layer\":\"%.*s\",\"hat\":%s,\"on\":\"%.*s\",\"last\":\"%.*s\",\"length\":%g}",
          hand.f3.x, hand.f3.y, hand.f3.z, pose_time(arm), (int)layer.f0.len, layer.f0.ptr,
          pose_node_visible(arm, STR("hat")) ? "true" : "false", (int)on.len, on.ptr,
          (int)nodes.ptr[2].len, nodes.ptr[2].ptr, length);
}
const Game game = {.update = update};"#;

const RUST: &str = r#"use vitrine_sdk::prelude::*;
#[derive(Default)]
struct Named;
impl Game for Named {
    fn update(&mut self) {
        let [arm, sword] = ["arm", "sword"].map(|name| scene::find(name).unwrap());
        if tick() == 1 {
            arm.set_anim("Slide");
            arm.set_anim_time(0.25);
            arm.blend_with("Rise", 0.5);
            arm.play_layer(Layer::new("Reach").on("Hand.R").looping().weight(0.5).speed(2.0));
            arm.set_node_visible("hat", false);
            sword.attach(arm, "Hand.R").unwrap();
            assert_eq!(arm.model_clips(), ["Slide", "Rise", "Reach"]);
        } else if tick() == 3 {
            arm.stop_layer("Hand.R", 0.25);
            arm.fade_to("Slide", 9.0);
        } else if tick() == 4 {
            arm.play_once("Reach", 0.25);
        }
        let at = arm.node_position("Hand.R");
        event!("seen", x = at.x, y = at.y, z = at.z, time = arm.anim_time(),
            layer = arm.layer_clip("Hand.R").unwrap_or_default().0, hat = arm.is_node_visible("hat"),
            on = sword.parent_node(), last = arm.nodes()[2], length = arm.clip_length("Rise"));
    }
}
vitrine_sdk::export!(Named);"#;

const PYTHON: &str = r#"import vitrine
from vitrine import run, scene, trace
@vitrine.game
class Named:
    def update(self) -> None:
        arm, sword = scene.find("arm"), scene.find("sword")
        if run.tick() == 1:
            arm.anim = "Slide"
            arm.anim_time = 0.25
            arm.blend_with("Rise", 0.5)
            arm.play_layer("Reach", "Hand.R", loop=True, weight=0.5, speed=2)
            arm.set_node_visible("hat", False)
            sword.attach(arm, "Hand.R")
            assert arm.model_clips == ("Slide", "Rise", "Reach")
        elif run.tick() == 3:
            arm.stop_layer("Hand.R", 0.25)
            arm.fade_to("Slide", 9)
        elif run.tick() == 4:
            arm.play_once("Reach", 0.25)
        x, y, z = arm.node_position("Hand.R")
        trace.emit("seen", x=x, y=y, z=z, time=arm.anim_time, layer=(arm.layer_clip("Hand.R") or [""])[0],
            hat=arm.node_visible("hat"), on=sword.parent_node, last=arm.nodes[2], length=arm.clip_length("Rise"))
"#;

fn poses_a_model(language: &str, code: (&str, &str)) {
    let add_arm = |folder: &Folder| {
        let mut manifest: Value = serde_json::from_str(&folder.read("named/vitrine.json")).unwrap();
        manifest["tick_rate"] = 8.into();
        let arm = json!({"name": "arm", "kind": "static", "model": "arm"});
        let sword = json!({"name": "sword", "kind": "static", "hitbox": [[0, 0, 0], [1, 1, 1]]});
        let scene = json!({"vitrine": "scene/1", "camera": "2d", "entities": [arm, sword]});
        folder
            .write("named/vitrine.json", manifest.to_string())
            .write("named/assets/scenes/main.scene.json", scene.to_string())
            .write("named/assets/models/arm.gltf", ARM);
    };
    let Some(folder) = built_with(language, code, add_arm) else {
        return;
    };
    folder.run("simulate g.wasm --ticks 6 --out o").passed();
    let ticks = lines(&folder.read("o/trace.jsonl"));
    let seen = |tick: usize, keys: &[&str]| {
        Value::from_iter(
            keys.iter()
                .map(|&key| ticks[tick]["events"][0][key].clone()),
        )
    };
    // The blend halves the pace, and has the root at 4 times the time in both x and y.
    let expected = json!([
        [3, 1, 0, 0.25, "Reach"],
        [3.25, 1.25, 1, 0.3125, "Reach"],
        [3.5, 1.5, 2, 0.375, ""],
        [3.75, 1.75, 1.5, 0, ""],
        [3, 1, 0.5, 0.125, ""],
        [2, 0, 2, 0.25, ""],
    ]);
    let moving = (1..=6).map(|tick| seen(tick, &["x", "y", "z", "time", "layer"]));
    assert_eq!(Value::from_iter(moving), expected);
    let fixed = seen(1, &["hat", "on", "last", "length"]);
    assert_eq!(fixed, json!([false, "Hand.R", "hat", 3]));
    assert_eq!(
        ticks[2]["entities"][1]["position"],
        seen(2, &["x", "y", "z"])
    );
}

#[test]
fn lua_poses_a_model() {
    poses_a_model("lua", ("main.lua", LUA));
}

#[test]
fn c_poses_a_model() {
    poses_a_model("c", ("src/game.c", C));
}

#[test]
fn rust_poses_a_model() {
    poses_a_model("rust", ("src/lib.rs", RUST));
}

#[test]
fn python_poses_a_model() {
    poses_a_model("python", ("game.py", PYTHON));
}

fn with_arm(source: &str, limits: Value) -> Folder {
    let arm: Value = serde_json::from_str(ARM).unwrap();
    let entity = json!({"name": "a", "kind": "static", "model": "arm"});
    let settings = json!({"entities": [entity], "files": {"assets/models/arm.gltf": arm}});
    let folder = Folder::new().with_guest(settings, source);
    folder.write("limits.json", limits.to_string());
    folder
}

#[test]
fn an_unknown_clip_or_node_is_named_with_what_may_be_meant() {
    let run = |call: &str| {
        let folder = with_arm(&format!("(func $game.update {call})"), json!({}));
        folder.run("simulate g.wasm --ticks 3 --sheet false")
    };
    let played = run(r#"(call $scene.play (i32.const 1) (str "Sldie"))"#);
    let warning = r#"the model "arm" has no clip "Sldie"; did you mean "Slide"?"#;
    assert_eq!(
        played.stderr.matches(warning).count(),
        1,
        "{}",
        played.stderr
    );
    played.passed();
    let hidden = run(r#"(call $pose.set-node-visible (i32.const 1) (str "staff") (i32.const 0))"#);
    let error = r#"has no node "staff"; it has "root", "Hand.R", "hat""#;
    assert!(hidden.report["error"].as_str().unwrap().contains(error));
}

#[test]
fn posing_counts_toward_a_frame_s_limit_even_out_of_view() {
    let far =
        "(call $scene.set-position (i32.const 1) (f32.const 1e6) (f32.const 0) (f32.const 0))";
    let render = |clip: &str| {
        let source =
            format!(r#"(func $game.update {far} (call $scene.play (i32.const 1) (str "{clip}")))"#);
        // Three nodes, twice, and two parts.
        let folder = with_arm(&source, json!({"vitrine": "limits/1", "triangles": 7}));
        folder.run("render g.wasm --tick 1 --limits limits.json")
    };
    render("").passed();
    assert_eq!(render("Slide").report["failure"]["limit"], "triangles");
}

#[test]
fn inspect_lists_a_model_s_contents_and_draws_a_pose() {
    let folder = Folder::new();
    folder
        .write("vitrine.json", r#"{"vitrine": "project/1", "name": "a"}"#)
        .write("assets/models/arm.gltf", ARM);
    let report = folder.run("inspect model arm --out rest.png").passed();
    assert_eq!(
        report["bounds"],
        json!({"min": [0, 0, 0], "max": [3, 2, 0]})
    );
    let rise = json!({"index": 1, "name": "Rise", "nodes": 1, "seconds": 3});
    assert_eq!(report["clips"][1], rise);
    assert_eq!(report["materials"][0]["name"], "plain");

    let report = folder
        .run("inspect model arm --clip Reach --at 0.25 --out reach.png")
        .passed();
    assert_eq!(
        report["bounds"],
        json!({"min": [0, 0, 2], "max": [3, 2, 2]})
    );
    let hand = json!({"morph_targets": 0, "name": "Hand.R", "parent": "root", "position": [2, 0, 2], "triangles": 2});
    assert_eq!(report["nodes"][1], hand);
    // The views follow the bounds, so a model that has only moved fills the front one as before.
    let hand_in_front = |name| image(&folder, name).pixels[200 * 640 + 570];
    assert_eq!(["rest.png", "reach.png"].map(hand_in_front), [u32::MAX; 2]);
    let report = folder
        .run("inspect model arm --clip 0 --at 9 --out slide.png")
        .passed();
    assert_eq!(report["pose"], json!({"clip": "Slide", "seconds": 9}));
    assert_eq!(report["bounds"]["max"], json!([11, 2, 0]));
    assert_eq!(hand_in_front("slide.png"), u32::MAX);

    let refused = |flags: &str, words| {
        folder
            .run(&format!("inspect model arm {flags}"))
            .refused(&[words])
    };
    refused("--clip reach", "did you mean \"Reach\"?");
    refused("--clip 3", "the model has 3");
    assert_eq!(folder.run("inspect model arm --clip 0 --at -1").code, 2);

    folder.write(
        "assets/models/arm.gltf",
        ARM.replace("\"node\": 2", "\"node\": 7"),
    );
    let broken = folder.run("inspect model arm --clip Slide");
    assert_eq!(broken.code, 3);
    assert!(
        broken
            .stderr
            .contains("animations[2].channels[1]: there is no nodes[7]")
    );
}

#[test]
fn lua_s_spawn_takes_a_tint_and_points_to_the_calls_for_other_keys_of_a_file() {
    let source = r##"function game.update()
      local arm = scene.spawn { model = "arm", tint = "#ff0000", hidden_nodes = { "hat" } }
      trace("seen", { green = arm.tint[2] })
    end"##;
    let add_arm = |folder: &Folder| {
        folder.write("named/assets/models/arm.gltf", ARM);
    };
    let Some(folder) = built_with("lua", ("main.lua", source), add_arm) else {
        return;
    };
    let outcome = folder.run("simulate g.wasm --ticks 1 --out o");
    let warning = "main.lua:2: `spawn` does not read `hidden_nodes`; call `set_node_visible`";
    assert!(outcome.stderr.contains(warning), "{}", outcome.stderr);
    let events = &lines(&folder.read("o/trace.jsonl"))[1]["events"];
    assert_eq!(events[1]["green"], 0);
}
