//! Files that others made, against their own pictures and figures.

use vitrine_assets::Image;
use vitrine_format::SliceKey;
use vitrine_testing::outside;

use crate::{frame, texture};

/// A name, its frames, and whether it loops.
type Tag = (&'static str, &'static [u16], bool);

/// A file, its size, its frames, how many of those have pictures, and its tags by name.
type Figures = (&'static str, [u32; 2], u32, usize, &'static [Tag]);

#[rustfmt::skip]
const FILES: [Figures; 12] = [
    ("asefile/basic-16x16", [16, 16], 1, 1, &[]),
    ("asefile/blend_saturation_bug", [32, 32], 1, 1, &[]),
    ("asefile/layers_and_tags", [16, 16], 4, 4, &[("t1", &[0, 1], true), ("t2", &[3], true), ("t3", &[1, 2, 3], true)]),
    ("asefile/transparency", [16, 16], 2, 2, &[]),
    ("asefile/indexed", [64, 64], 4, 1, &[]),
    ("asefile/grayscale", [64, 64], 1, 1, &[]),
    ("asefile/tilemap", [32, 32], 1, 1, &[]),
    ("asefile/slice_advanced", [32, 32], 4, 0, &[]),
    ("aseprite-tests/tags3", [4, 4], 12, 0,
        &[("forward", &[0, 1, 2, 3], true), ("pingpong", &[8, 9, 10, 11, 10, 9], true), ("reverse", &[7, 6, 5, 4], true)]),
    ("aseprite-tests/tags3x123reps", [4, 4], 9, 0,
        &[("forward", &[0, 1, 2], false), ("pingpong", &[6, 7, 8, 7, 6], false), ("reverse", &[5, 4, 3], false)]),
    ("aseprite-tests/groups3abc", [9, 11], 1, 0, &[]),
    ("nuclear-blaze/NuclearBlaze_by_deepnight", [576, 544], 1, 1, &[]),
];

/// The tileset's PNG was exported before these of its tiles, of 16 pixels, were drawn or added to.
const LATER_TILES: [[usize; 2]; 8] = [
    [3, 0],
    [8, 1],
    [8, 2],
    [9, 2],
    [2, 3],
    [3, 3],
    [4, 3],
    [3, 4],
];

#[test]
fn each_has_its_figures_and_its_pictures() {
    let Some(outside) = outside() else { return };
    let read = |file: String| std::fs::read(outside.join("aseprite").join(file)).unwrap();
    for (name, size, frames, pictures, tags) in FILES {
        let texture = texture(&read(format!("{name}.aseprite")));
        assert_eq!(texture.frame_size(), size, "{name}");
        assert_eq!(texture.frame_ms, vec![100; frames as usize], "{name}");
        let clips = texture.clips.iter();
        let clips = clips.map(|(name, clip)| (&name[..], &clip.frames[..], clip.looping));
        assert_eq!(Vec::from_iter(clips), tags, "{name}");
        for index in 0..pictures {
            let number = match frames {
                1 => String::new(),
                _ => format!("_{:02}", index + 1),
            };
            let picture = Image::decode_png(&read(format!("{name}{number}.png")), 1 << 20).unwrap();
            let found = frame(&texture, index as i32);
            assert_eq!(found.len(), picture.pixels.len(), "{name}");
            for (at, (found, expected)) in found.into_iter().zip(picture.pixels).enumerate() {
                let place = [at % size[0] as usize, at / size[0] as usize];
                let is_later = name.starts_with("nuclear-blaze")
                    && LATER_TILES.contains(&place.map(|it| it / 16));
                let agrees = found == expected || (expected >> 24 == 0 && (found == 0 || is_later));
                assert!(agrees, "{name}, frame {index}, at {place:?}");
            }
        }
    }
}

/// The values are those that the tests of its makers expect.
#[test]
fn slices_have_their_keys() {
    let Some(outside) = outside() else { return };
    let file = outside.join("aseprite/asefile/slice_advanced.aseprite");
    let texture = texture(&std::fs::read(file).unwrap());
    assert_eq!(
        Vec::from_iter(texture.slices.keys()),
        ["slice_1", "slice_2"]
    );
    let moving = &texture.slices["slice_1"];
    assert!(moving.iter().map(|key| key.frame).eq(0..4));
    assert_eq!(moving[0].pivot.map(|[x, _]| x), Some(4));
    let &SliceKey { center, .. } = texture.slice("slice_2", 3).unwrap();
    assert_eq!(center, Some([3, 3, 2, 2]));
}
