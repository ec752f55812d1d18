//! `vitrine render --renderer gpu`, beside the software renderer.

use std::sync::LazyLock;

use vitrine_host::assets::Image;
pub use vitrine_testing::frames::tolerance::{agree, difference};

use crate::pictures::{check_pixel_table, image};
use crate::support::*;

pub fn has_gpu() -> bool {
    static FOUND: LazyLock<bool> = LazyLock::new(|| vitrine_gpu::Gpu::headless().is_ok());
    if !*FOUND {
        skip("there is no GPU adapter; ./dev test installs lavapipe");
    }
    *FOUND
}

pub fn both(folder: &Folder, arguments: &str) -> [Image; 2] {
    ["software", "gpu"].map(|renderer| {
        let command = format!("render {arguments} --renderer {renderer} --out {renderer}.png");
        let report = folder.run(&command).passed();
        assert_eq!(report["adapter"].is_string(), renderer == "gpu");
        image(folder, &format!("{renderer}.png"))
    })
}

#[test]
fn the_gpu_meets_the_lane_runners_pixel_table() {
    if has_gpu() {
        check_pixel_table("gpu", 2.0);
    }
}

#[test]
fn the_gpu_agrees_with_the_software_renderer_on_every_sample() {
    if !has_gpu() {
        return;
    }
    for (sample, flags) in [
        ("lane-runner", "--tick 60 --seed 7"),
        ("coins", "--tick 10"),
        ("coins", "--scene cave --width 640 --height 480"),
        ("draw-cost", "--scene n200 --tick 5"),
        ("reference-run", "--tick 20"),
        ("testbed", "--scene gallery --tick 1"),
        ("testbed", "--scene gallery --camera iso"),
    ] {
        let folder = Folder::new().with(sample);
        let [software, gpu] = both(&folder, &format!("{sample}.wasm {flags}"));
        let apart = difference(&software, &gpu);
        assert!(agree(apart), "{sample} {flags}: {apart:?}");
    }
}

#[test]
fn the_renderers_agree_on_a_map_and_on_a_world() {
    if !has_gpu() {
        return;
    }
    let folder = Folder::new().with("testbed");
    // Each is seen at two moments, which differ: so both renderers follow the changes.
    for moments in [
        ["--scene yard", "--scene yard --tick 2"],
        ["--world isle", "--world isle --tick 8"],
    ] {
        let [before, after] = moments.map(|flags| {
            let [software, gpu] = both(&folder, &format!("testbed.wasm {flags}"));
            let apart = difference(&software, &gpu);
            assert!(agree(apart), "{flags}: {apart:?}");
            gpu
        });
        assert!(!agree(difference(&before, &after)), "{moments:?}");
    }
}

#[test]
fn one_missing_coin_breaks_the_tolerance() {
    let folder = Folder::new().with("coins");
    folder.copy(&sample_folder("coins").join("assets"), "assets");
    let manifest = std::fs::read(sample_folder("coins").join("vitrine.json")).unwrap();
    folder.write("vitrine.json", manifest);
    let path = "assets/scenes/meadow.scene.json";
    let mut scene: serde_json::Value = serde_json::from_str(&folder.read(path)).unwrap();
    let mut entities = scene["entities"].as_array_mut().unwrap().iter_mut();
    entities.find(|entity| entity["name"] == "face_1").unwrap()["visible"] = false.into();
    folder.write(path, scene.to_string());
    folder.run("render coins.wasm --out all.png").passed();
    let hidden = folder.run("render coins.wasm --project . --out less.png");
    hidden.passed();
    let apart = difference(&image(&folder, "all.png"), &image(&folder, "less.png"));
    assert!(!agree(apart), "{apart:?}");
}

#[test]
fn without_an_adapter_the_error_names_the_cure() {
    let folder = Folder::new().with("lane-runner");
    let mut vitrine = crate::support::vitrine();
    vitrine.env("WGPU_BACKEND", "none");
    folder
        .run_program(vitrine, "render lane-runner.wasm --renderer gpu", [""; 0])
        .refused(&["no GPU adapter", "Vulkan driver"]);
}
