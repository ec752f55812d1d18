//! `vitrine render --renderer gpu`, beside the software renderer.

use std::sync::LazyLock;

use vitrine_host::assets::Image;

use crate::pictures::{check_pixel_table, image};
use crate::support::*;

pub fn has_gpu() -> bool {
    static FOUND: LazyLock<bool> = LazyLock::new(|| vitrine_gpu::Gpu::headless().is_ok());
    if !*FOUND {
        skip("there is no GPU adapter; ./dev test installs lavapipe");
    }
    *FOUND
}

/// The tolerance that docs/spec/rendering.md states: the mean difference of a channel, and the most
/// pixels in any 8 by 8 square that differ by more than 32.
pub fn difference(a: &Image, b: &Image) -> (f64, usize) {
    assert_eq!((a.width, a.height), (b.width, b.height));
    let (mut sum, width) = (0, a.width as usize);
    let mut squares = vec![0; width.div_ceil(8) * (a.height as usize).div_ceil(8)];
    for (at, (a, b)) in a.pixels.iter().zip(&b.pixels).enumerate() {
        let (a, b) = (a.to_le_bytes(), b.to_le_bytes());
        let channels = [0, 1, 2, 3].map(|channel| u64::from(a[channel].abs_diff(b[channel])));
        sum += channels.iter().sum::<u64>();
        let square = at / width / 8 * width.div_ceil(8) + at % width / 8;
        squares[square] += usize::from(channels.iter().any(|&apart| apart > 32));
    }
    let mean = sum as f64 / (a.pixels.len() * 3) as f64;
    (mean, squares.into_iter().max().unwrap())
}

pub fn agree((mean, worst_square): (f64, usize)) -> bool {
    mean <= 1.0 && worst_square <= 20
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
