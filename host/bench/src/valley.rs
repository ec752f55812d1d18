//! The valley's frame in software, beside wgpu on lavapipe, and a tiny frame beside a large one.

use vitrine_gpu::Gpu;
use vitrine_host::assets::Image;
use vitrine_host::render::{Frame, Mode, Picture, RenderLimits, Renderer};
use vitrine_host::{Input, Shot, Studio};

use crate::measure::Bench;
use crate::{Result, sample};

fn frame(width: u32, height: u32) -> Result<Frame> {
    let game = sample("valley")?;
    let (mut run, mut studio) = (game.start(&game.default_start())?, Studio::new(1));
    for _ in 0..90 {
        run.step(&Input::default())?;
    }
    let frame = studio.compose(&mut run, &Shot::new(width, height))?;
    assert!(frame.commands() < 200, "{} draws", frame.commands());
    Ok(frame.clone())
}

fn painter(frame: Frame) -> impl FnMut() -> Result {
    let (mut renderer, mut picture) = (Renderer::new(0), Picture::new(false));
    let limits = RenderLimits::default();
    move || Ok(renderer.render(&frame, Mode::Color, &limits, &mut picture)?)
}

pub fn rows(bench: &mut Bench) -> Result {
    if bench.wants("valley-small") {
        let (small, large) = (painter(frame(32, 18)?), painter(frame(1024, 640)?));
        bench.compare(("valley-small", 0.05), (21, 4), small, large)?;
    }
    for (name, width, height) in [("valley", 1024, 640), ("valley-x10", 3238, 2024)] {
        if !bench.wants(name) {
            continue;
        }
        let mut gpu = Gpu::headless()?;
        if !gpu.adapter().contains("llvmpipe") {
            return Err(
                format!("{name}: set VK_ICD_FILENAMES so that lavapipe is the adapter").into(),
            );
        }
        let frame = &frame(width, height)?;
        let (mut renderer, mut picture) = (Renderer::new(0), Picture::new(false));
        let limits = RenderLimits::default();
        let ours = || Ok(renderer.render(frame, Mode::Color, &limits, &mut picture)?);
        let peer = || Ok(gpu.render(frame).and_then(|_| gpu.wait())?);
        bench.compare(
            (name, 0.15),
            (21, 1024 * 3 / width as usize + 1),
            ours,
            peer,
        )?;

        let mut theirs = Image::default();
        gpu.read_back(&mut theirs)?;
        let bytes = |image: &Image| image.pixels.clone().into_iter().flat_map(u32::to_le_bytes);
        let apart = bytes(&theirs).zip(bytes(&picture.image));
        let apart: usize = apart.map(|(a, b)| usize::from(a.abs_diff(b))).sum();
        assert!(
            apart < theirs.pixels.len() * 3,
            "{name}: the pictures differ"
        );
    }
    Ok(())
}
