//! What a material's maps must do in any renderer. Most rules compare a mapped square with one that
//! has, as plain numbers, what the map should give.

use std::sync::Arc;

use vitrine_assets::{
    ColorSpace, Filter, Glow, Image, Material, Mesh, Paint, Shading, SurfaceMap, SurfaceMaps,
    Texture, Wrap,
};
use vitrine_render::{Frame, Lighting};

use super::parts::{at, flat, quad};
use super::sprite_rules::Draw;

const SIDE: f32 = 4.0;

fn map(width: u32, pixels: &[u32]) -> SurfaceMap {
    let image = Image {
        width,
        height: pixels.len() as u32 / width,
        pixels: pixels.to_vec(),
    };
    let texture = Texture::new(image, [Wrap::Repeat; 2], true);
    SurfaceMap::new(Arc::new(texture), Filter::Nearest)
}

/// Its alpha must not count.
fn even([r, g, b]: [u8; 3]) -> Option<SurfaceMap> {
    Some(map(1, &[u32::from_be_bytes([7, r, g, b])]))
}

fn plain() -> Material {
    Material {
        albedo: Paint::from_linear([0.8, 0.5, 0.3, 1.0]),
        shading: Shading::Pbr,
        roughness: 0.7,
        two_sided: true,
        ..Material::default()
    }
}

fn mapped(maps: SurfaceMaps) -> Material {
    Material {
        maps: Arc::new(maps).into(),
        ..plain()
    }
}

fn square() -> Mesh {
    Mesh::clone(&quad([SIDE; 2], 1.0))
}

/// A mesh that fills the view, under a sun that tells x from y.
fn lit(mesh: Mesh, material: Material) -> Frame {
    let mut frame = flat(SIDE as u32, SIDE as u32);
    frame.color_space = ColorSpace::Linear;
    frame.lighting = Lighting {
        direction: [-0.6, -0.3, -0.7],
        color: [2.0; 3],
        ambient: [0.3; 3],
    };
    frame.add(&Arc::new(mesh), &Arc::new(material), [at(0.0, 0.0, 0.0)]);
    frame
}

fn distance(a: &[u32], b: &[u32]) -> u8 {
    let channels = |pixels: &[u32]| {
        pixels
            .iter()
            .flat_map(|it| it.to_be_bytes())
            .collect::<Vec<_>>()
    };
    let pairs = channels(a).into_iter().zip(channels(b));
    pairs.map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

/// `found` must look as `expected` does, which must not be how the bare square looks.
#[track_caller]
fn assert_same(draw: Draw, found: &Frame, expected: &Frame, what: &str) {
    let found = draw(found);
    let expected = draw(expected);
    assert!(
        distance(&found, &expected) <= 1,
        "{what}: {found:x?} is not {expected:x?}"
    );
    let bare = draw(&lit(square(), plain()));
    assert!(distance(&bare, &expected) > 3, "{what} shows nothing");
}

/// Red leans toward rising u, and green toward falling v, however the UVs lie.
pub fn a_normal_map_bends_the_normal_along_the_uvs(draw: Draw) {
    // These bytes are (0.6, −0.2, 0.6).
    let normal = even([204, 102, 204]);
    type Change = fn([f32; 2]) -> [f32; 2];
    let cases: [(&str, Change, f32, [f32; 3]); 5] = [
        ("upright", |uv| uv, 1.0, [0.6, -0.2, 0.6]),
        ("scaled", |uv| uv, 0.5, [0.3, -0.1, 0.6]),
        ("mirrored in u", |[u, v]| [-u, v], 1.0, [-0.6, -0.2, 0.6]),
        (
            "mirrored in v",
            |[u, v]| [3.0 * u, -v],
            1.0,
            [0.6, 0.2, 0.6],
        ),
        // u rises upwards, and v to the right.
        ("turned", |[u, v]| [-v, u], 1.0, [0.2, 0.6, 0.6]),
    ];
    for (what, change, normal_scale, bent) in cases {
        let mut mesh = square();
        mesh.uvs = mesh.uvs.into_iter().map(change).collect();
        let maps = SurfaceMaps {
            normal: normal.clone(),
            normal_scale,
            ..SurfaceMaps::default()
        };
        let mut expected = square();
        expected.normals.fill(bent);
        assert_same(
            draw,
            &lit(mesh, mapped(maps)),
            &lit(expected, plain()),
            what,
        );
    }

    // Seen from behind, the front's normal (0.6, −0.2, −0.6) is turned round.
    let mut back = square();
    back.indices.reverse();
    back.normals.fill([0.0, 0.0, -1.0]);
    let mut expected = square();
    expected.normals.fill([-0.6, 0.2, 0.6]);
    let maps = SurfaceMaps {
        normal,
        ..SurfaceMaps::default()
    };
    assert_same(
        draw,
        &lit(back, mapped(maps)),
        &lit(expected, plain()),
        "a back",
    );
}

/// They are not sRGB, in the first mip level or in any other.
pub fn blue_scales_metallic_and_green_roughness_as_stored(draw: Draw) {
    // Clear and opaque texels count alike, so the mean is (128, 102, 204).
    let checks: Vec<u32> = (0..64 * 64)
        .map(|at| [0x0000_0099, 0xffff_ccff][(at + at / 64) % 2])
        .collect();
    for (what, metallic_roughness) in [
        ("even", even([0, 102, 204])),
        ("far", Some(map(64, &checks))),
    ] {
        let found = Material {
            metallic: 0.75,
            ..mapped(SurfaceMaps {
                metallic_roughness,
                ..SurfaceMaps::default()
            })
        };
        let expected = Material {
            metallic: 0.75 * 0.8,
            roughness: 0.7 * 0.4,
            ..plain()
        };
        assert_same(draw, &lit(square(), found), &lit(square(), expected), what);
    }
}

/// It leaves sunlight alone, and any surface that is drawn over it.
pub fn occlusion_dims_only_ambient_light(draw: Draw) {
    for (occlusion_strength, share) in [(1.0, 0.2), (0.5, 0.6)] {
        let material = mapped(SurfaceMaps {
            occlusion: even([51, 255, 255]),
            occlusion_strength,
            ..SurfaceMaps::default()
        });
        let mut expected = lit(square(), plain());
        expected.lighting.ambient = [0.3 * share; 3];
        let mut found = lit(square(), material);
        assert_same(draw, &found, &expected, "occlusion");

        found.add(&Arc::new(square()), &Arc::new(plain()), [at(0.0, 0.0, 1.0)]);
        assert_eq!(draw(&found), draw(&lit(square(), plain())));
    }
}

/// Also where the view's edges cut the mesh, and in both colour spaces.
pub fn a_map_has_its_own_uvs(draw: Draw) {
    const RED: u32 = 0xffff_0000;
    const GREEN: u32 = 0xff00_ff00;
    const BLUE: u32 = 0xff00_00ff;
    const WHITE: u32 = u32::MAX;
    let shift = [[1.0, 0.0, 0.5], [0.0, 1.0, 0.0]];
    // The second UVs are the first with u and v swapped. Each row names the view's quarters.
    let cases = [
        (false, SurfaceMap::IDENTITY, [RED, GREEN, BLUE, WHITE]),
        (false, shift, [GREEN, RED, WHITE, BLUE]),
        (true, SurfaceMap::IDENTITY, [RED, BLUE, GREEN, WHITE]),
        (true, shift, [GREEN, WHITE, RED, BLUE]),
    ];
    for (uses_second_uvs, transform, quarters) in cases {
        for (margin, space) in [
            (0.0, ColorSpace::Linear),
            (2.0, ColorSpace::Linear),
            (2.0, ColorSpace::Direct),
        ] {
            let glow = Glow {
                color: Paint::WHITE,
                map: Some(SurfaceMap {
                    uses_second_uvs,
                    transform,
                    ..map(2, &[RED, GREEN, BLUE, WHITE])
                }),
            };
            let material = Material {
                glow: Arc::new(glow).into(),
                ..plain()
            };
            let mut mesh = Mesh::clone(&quad([SIDE + 2.0 * margin; 2], 1.0));
            mesh.second_uvs = mesh.uvs.iter().map(|&[u, v]| [v, u]).collect();
            let mut frame = flat(SIDE as u32, SIDE as u32);
            frame.color_space = space;
            frame.lighting.ambient = [0.0; 3];
            // This one's vertices come first, and have no second UVs.
            frame.add(
                &Arc::new(square()),
                &Arc::new(plain()),
                [at(0.0, 0.0, -1.0)],
            );
            frame.add(
                &Arc::new(mesh),
                &Arc::new(material),
                [at(-margin, -margin, 0.0)],
            );
            let expected: Vec<u32> = (0..16)
                .map(|at| quarters[at / 8 * 2 + at % 4 / 2])
                .collect();
            assert_eq!(
                draw(&frame),
                expected,
                "{uses_second_uvs} {transform:?} {margin} {space:?}"
            );
        }
    }
}
