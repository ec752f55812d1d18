//! The rules of a material's maps, in software.

use vitrine_render::{Mode, Picture, RenderLimits, Renderer, VectorPath};

use crate::map_rules;
use crate::sprite_rules::Draw;
use crate::support::pixels;

/// Each frame must also be the same without vector instructions.
fn keeps(rule: fn(Draw)) {
    rule(&mut |frame| {
        let mut renderer = Renderer::new(2);
        renderer.path = VectorPath::Plain;
        let mut picture = Picture::new(false);
        let limits = RenderLimits::default();
        renderer
            .render(frame, Mode::Color, &limits, &mut picture)
            .unwrap();
        assert_eq!(picture.image.pixels, pixels(frame));
        picture.image.pixels
    });
}

#[test]
fn a_normal_map_bends_the_normal_along_the_uvs() {
    keeps(map_rules::a_normal_map_bends_the_normal_along_the_uvs);
}

#[test]
fn blue_scales_metallic_and_green_roughness_as_stored() {
    keeps(map_rules::blue_scales_metallic_and_green_roughness_as_stored);
}

#[test]
fn occlusion_dims_only_ambient_light() {
    keeps(map_rules::occlusion_dims_only_ambient_light);
}

#[test]
fn a_map_has_its_own_uvs() {
    keeps(map_rules::a_map_has_its_own_uvs);
}
