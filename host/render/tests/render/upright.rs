//! The fast path for upright quads against the triangles that they stand for.

use std::sync::Arc;

use vitrine_assets::{Alpha, Filter, Image, Material, Mesh, Paint, Texture, Wrap};
use vitrine_render::{
    Frame, Instance, Mode, Picture, RenderLimits, Renderer, Stats, VectorPath, View,
};

use crate::support::*;

struct Dice<N>(N);

impl<N: FnMut() -> f32> Dice<N> {
    fn share(&mut self) -> f32 {
        self.0()
    }

    fn below(&mut self, count: usize) -> usize {
        (self.share() * count as f32) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Whole, half and sixteenth pixels put centres on the edges of quads and of texels.
    fn place(&mut self, side: u32) -> f32 {
        let fineness = self.pick(&[1.0, 1.0, 2.0, 16.0, 32.0, 1000.0]);
        ((self.share() * (side + 24) as f32 - 12.0) * fineness).floor() / fineness
    }

    fn tint(&mut self) -> [f32; 4] {
        match self.below(40) {
            0 => [
                1.0,
                self.pick(&[f32::NAN, f32::INFINITY, -1.0, 1e38]),
                1.0,
                1.0,
            ],
            1..14 => [(); 4].map(|()| self.share() * 1.3),
            _ => [1.0; 4],
        }
    }

    fn texture(&mut self) -> Arc<Texture> {
        let sizes = [
            [16, 16],
            [64, 48],
            [35, 20],
            [1, 1],
            [5, 3],
            [2040, 6],
            [7, 1000],
        ];
        let [width, height] = self.pick(&sizes);
        let is_soft = self.one_in(2);
        let mut texel = || {
            let alpha = if is_soft {
                self.below(256)
            } else {
                self.pick(&[0, 255, 255])
            };
            (alpha << 24 | self.below(1 << 24)) as u32
        };
        let pixels = (0..width * height).map(|_| texel()).collect();
        let wrap = [(); 2].map(|()| self.pick(&[Wrap::Clamp, Wrap::Repeat, Wrap::Mirror]));
        Arc::new(Texture::new(
            Image {
                width,
                height,
                pixels,
            },
            wrap,
            self.one_in(2),
        ))
    }

    fn filter(&mut self) -> Filter {
        self.pick(&[Filter::Nearest, Filter::Nearest, Filter::Bilinear])
    }

    /// Left, top, width and height in texels: mostly a part of the image, and sometimes past it.
    fn region(&mut self, image: &Image) -> [f32; 4] {
        let [(x, width), (y, height)] = [image.width, image.height].map(|side| {
            let length = self.pick(&[16, 16, 8, 3, 21]).min(side);
            let start = self.below((side - length + 1) as usize) as f32;
            match self.below(12) {
                0 => (start - 20.0, 45.0),
                1 => (start + self.share(), length as f32 * 0.7),
                2 => (0.0, side.min(64) as f32),
                _ => (start, length as f32),
            }
        });
        [x, y, width, height]
    }

    fn zoom(&mut self) -> f32 {
        let any = 0.3 + 3.0 * self.share();
        self.pick(&[1.0, 1.0, 1.0, 1.0, 1.0, 2.0, 3.0, 8.0, 1.25, 0.5, 0.01, any])
    }

    /// A row of quads one unit wide, each split in its own way, and perhaps a stray triangle.
    fn mesh(&mut self) -> Arc<Mesh> {
        let (one, mut mesh) = (Mesh::quad(), Mesh::quad());
        mesh.indices.clear();
        let splits = [
            [0, 1, 2, 0, 2, 3],
            [3, 0, 2, 2, 0, 1],
            [0, 1, 2, 2, 3, 0],
            [0, 1, 2, 0, 3, 2],
        ];
        let count = self.pick(&[1, 1, 1, 3]);
        for nth in 0..count {
            if nth > 0 {
                let moved = |&[x, y, z]: &[f32; 3]| [x + nth as f32, y, z];
                mesh.positions.extend(one.positions.iter().map(moved));
                mesh.normals.extend(&one.normals);
                mesh.uvs
                    .extend((0..4).map(|corner| one.uvs[(corner + nth) % 4]));
            }
            let split = self.pick(&splits);
            mesh.indices
                .extend(split.map(|corner| corner + 4 * nth as u32));
        }
        if self.one_in(4) {
            mesh.colors = vec![Paint::as_given(self.tint()); 4 * count];
        }
        match self.below(30) {
            0 => mesh.normals[1] = [1.0, 0.0, 0.0],
            1 => mesh.uvs[2][0] += 0.25,
            2 => mesh.positions[3][2] += 0.25,
            3 | 4 => mesh
                .colors
                .iter_mut()
                .take(1)
                .for_each(|it| it.direct[0] = 0.1),
            5 => {
                mesh.indices
                    .extend((0..3).map(|corner| corner + 4 * count as u32));
                mesh.positions.extend(&one.positions[..3]);
                mesh.normals.extend(&one.normals[..3]);
                mesh.uvs.extend(&one.uvs[..3]);
                mesh.colors.clear();
            }
            _ => {}
        }
        Arc::new(mesh)
    }

    fn instance(&mut self, frame: &Frame, image: &Image) -> Instance {
        let [u, v, width, height] = self.region(image);
        let [wide, high] = [image.width as f32, image.height as f32];
        let zoom = self.zoom();
        let [across, down] = [width, height].map(|side| side * zoom * self.pick(&[1.0, 1.0, -1.0]));
        // A quarter turn that is made of a quaternion is not quite exact.
        let turns = [
            [1.0, 0.0],
            [1.0, 0.0],
            [1.0, 0.0],
            [0.0, 1.0],
            [6e-8, -0.999_999_94],
            [0.8, 0.6],
        ];
        let [cos, sin] = self.pick(&turns);
        let z = self.pick(&[0.0, 0.0, 0.0, 1.0, 2.5, -3.0, 9.0, -9.0, 20.0]);
        Instance {
            matrix: [
                [cos * across, -sin * down, 0.0, self.place(frame.width)],
                [sin * across, cos * down, 0.0, self.place(frame.height)],
                [0.0, 0.0, 1.0, z],
            ],
            tint: self.tint(),
            uv: [width / wide, height / high, u / wide, v / high],
            id: self.below(1000) as u32,
        }
    }

    fn frame(&mut self, textures: &[Arc<Texture>]) -> Frame {
        let sizes = [[96, 72], [67, 35], [8, 5], [5, 9], [160, 33], [1500, 4]];
        let [width, height] = self.pick(&sizes);
        let mut frame = flat(width, height);
        if self.one_in(8) {
            frame.view = View::new(deep(width, height).view.camera, 1.0);
        }
        frame.background = [(); 4].map(|()| self.share());
        for _ in 0..self.below(12) {
            let texture = self.pick(textures);
            let material = Material {
                texture: Some(texture.clone()).filter(|_| !self.one_in(10)),
                alpha: self.pick(&[
                    Alpha::Opaque,
                    Alpha::Cutout(0.5),
                    Alpha::Cutout(0.2),
                    Alpha::Blend,
                    Alpha::Add,
                ]),
                filter: self.filter(),
                two_sided: !self.one_in(3),
                on_top: self.one_in(10),
                emission: if self.one_in(30) { 0.5 } else { 0.0 },
                ..unlit(self.tint())
            };
            // So many that a chunk ends among them.
            let count = if self.one_in(200) {
                1100
            } else {
                self.below(6)
            };
            let instances: Vec<_> = (0..count)
                .map(|_| self.instance(&frame, &texture.levels[0]))
                .collect();
            frame.add(&self.mesh(), &Arc::new(material), instances);
        }
        for _ in 0..self.pick(&[0, 0, 6]) {
            let (texture, zoom) = (self.pick(textures), self.zoom());
            let source = self.region(&texture.levels[0]);
            let [x, y] = [self.place(width), self.place(height)];
            let target = [x, y, source[2] * zoom, source[3] * zoom];
            match self.below(4) {
                0 => frame.overlay.rect(target, self.tint()),
                1 => frame.overlay.line([x, y], [y, x], 2.0, self.tint()),
                _ => (frame.overlay).image((&texture, self.filter()), source, target, self.tint()),
            }
        }
        frame
    }
}

fn drawn(renderer: &mut Renderer, frame: &Frame, (mode, detailed): (Mode, bool)) -> Picture {
    let mut picture = Picture::new(detailed);
    let rendered = renderer.render(frame, mode, &RenderLimits::default(), &mut picture);
    rendered.unwrap();
    picture
}

#[test]
fn quads_give_the_pixels_and_the_counts_of_their_triangles() {
    let mut dice = Dice(numbers(17));
    let textures: Vec<_> = (0..40).map(|_| dice.texture()).collect();
    let (mut general, mut fast) = (Renderer::new(1), Renderer::new(1));
    general.finds_quads = false;
    let (mut quads, mut triangles) = (0, 0);
    for case in 0..vitrine_testing::cases(600) {
        let frame = dice.frame(&textures);
        let other = dice.pick(&[Mode::Ids, Mode::Overdraw, Mode::Depth]);
        let how = (
            if dice.one_in(12) { other } else { Mode::Color },
            dice.one_in(2),
        );
        fast.path = dice.pick(&[VectorPath::Best, VectorPath::Plain]);
        let (expected, found) = (
            drawn(&mut general, &frame, how),
            drawn(&mut fast, &frame, how),
        );
        assert!(found.image == expected.image, "the colours of case {case}");
        assert!(found.depth == expected.depth, "the depths of case {case}");
        assert!(found.ids == expected.ids, "the ids of case {case}");
        assert!(
            found.normals == expected.normals,
            "the normals of case {case}"
        );
        assert_eq!(
            Stats {
                quads: 0,
                ..found.stats
            },
            expected.stats,
            "case {case}"
        );
        quads += found.stats.quads;
        triangles += found.stats.drawn;
    }
    assert!(
        quads * 10 > triangles,
        "{quads} quads among {triangles} triangles"
    );
}

#[test]
fn the_sprites_of_a_2d_game_take_the_fast_path() {
    let image = Image {
        width: 256,
        height: 256,
        pixels: vec![u32::MAX; 256 * 256],
    };
    let sheet = Arc::new(Texture::new(image, [Wrap::Clamp; 2], true));
    let turns = [
        [1.0, 0.0, 0.0, 1.0],
        [-1.0, 0.0, 0.0, 1.0],
        [1.0, 0.0, 0.0, -1.0],
        [0.0, -1.0, 1.0, 0.0],
    ];
    let places = [
        [40.0, 30.0],
        [40.5, 30.5],
        [41.3, 29.9],
        [3.0, 30.0],
        [78.0, 2.0],
    ];
    let mut renderer = Renderer::new(1);
    for alpha in [Alpha::Opaque, Alpha::Cutout(0.5), Alpha::Blend, Alpha::Add] {
        for side in [16.0, 32.0, 48.0] {
            let material = Material {
                texture: Some(sheet.clone()),
                filter: Filter::Nearest,
                alpha,
                ..unlit([1.0, 0.5, 1.0, 1.0])
            };
            let sprite = |[a, b, c, d]: [f32; 4], [x, y]: [f32; 2]| Instance {
                matrix: [
                    [a * side, b * side, 0.0, x],
                    [c * side, d * side, 0.0, y],
                    [0.0, 0.0, 1.0, 0.0],
                ],
                uv: [1.0, 1.0, 13.0, 9.0].map(|cells| cells / 16.0),
                ..Instance::PLAIN
            };
            let sprites = turns
                .iter()
                .flat_map(|&turn| places.map(|at| sprite(turn, at)));
            let mut frame = flat(80, 60);
            frame.add(&Arc::new(Mesh::quad()), &Arc::new(material), sprites);
            let stats = drawn(&mut renderer, &frame, (Mode::Color, false)).stats;
            assert_eq!(stats.quads, stats.instances, "{alpha:?} at {side}");
        }
    }
}
