//! The framebuffer, against a file of the same layout.

use proptest::prelude::*;
use vitrine_host::assets::Image;
use vitrine_player::console::{Channel, Framebuffer, Layout};

use crate::seeded;

fn image(width: u32, height: u32, pixels: Vec<u32>) -> Image {
    Image {
        width,
        height,
        pixels,
    }
}

/// The file after `image` has followed a white frame.
fn shown(layout: Layout, image: &Image, place: [u32; 4]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("panel");
    let mut panel = Framebuffer::open_file(&path, layout).unwrap();
    let [width, height] = panel.size();
    panel
        .present(&self::image(1, 1, vec![!0]), [0, 0, width, height])
        .unwrap();
    panel.present(image, place).unwrap();
    std::fs::read(path).unwrap()
}

#[test]
fn each_format_has_its_bytes() {
    let orange = image(1, 1, vec![0x00ff_8010]);
    let formats: [(&str, &[u8]); 6] = [
        ("rgb565", &[0x02, 0xfc]),
        ("bgr565", &[0x1f, 0x14]),
        ("xrgb8888", &[0x10, 0x80, 0xff, 0xff]),
        ("xbgr8888", &[0xff, 0x80, 0x10, 0xff]),
        ("rgbx8888", &[0xff, 0x10, 0x80, 0xff]),
        ("BGRX8888", &[0xff, 0xff, 0x80, 0x10]),
    ];
    for (name, bytes) in formats {
        let layout = format!("1x1,{name}").parse().unwrap();
        assert_eq!(shown(layout, &orange, [0, 0, 1, 1]), bytes, "{name}");
    }
    let ten_bits = [20, 10, 0].map(|offset| Channel { offset, bits: 10 });
    let deep = Layout::new([1, 1], 32, 4, ten_bits).unwrap();
    assert_eq!(
        shown(deep, &orange, [0, 0, 1, 1]),
        0xfff8_0840u32.to_le_bytes()
    );
}

#[test]
fn a_picture_is_doubled_between_bars_with_an_odd_stride() {
    let picture = image(2, 1, vec![0xff0000, 0x0000ff]);
    let row = [0, 0, 0, 0xf8, 0, 0xf8, 0x1f, 0, 0x1f, 0, 0, 0, 0];
    let layout = "6x4,rgb565,stride=13".parse().unwrap();
    assert_eq!(
        shown(layout, &picture, [1, 1, 4, 2]),
        [[0; 13], row, row, [0; 13]].concat()
    );
}

#[test]
fn an_empty_picture_or_a_far_place_gives_black() {
    let layout = "2x2,rgb565".parse().unwrap();
    assert_eq!(shown(layout, &image(0, 0, vec![]), [0, 0, 2, 2]), [0; 8]);
    assert_eq!(shown(layout, &image(1, 1, vec![!0]), [u32::MAX; 4]), [0; 8]);
}

#[test]
fn bad_layouts_say_what_is_wrong() {
    for (text, words) in [
        ("320x240", "write one like"),
        ("320x-1,rgb565", "write one like"),
        ("320x240,rgb565,pitch=704", "write one like"),
        ("320x240,rgb888", "use one of rgb565"),
        ("0x240,rgb565", "1 to 8192"),
        ("4000000000x1,xrgb8888", "1 to 8192"),
        ("320x240,rgb565,stride=639", "must be 640 to"),
        ("320x240,rgb565,stride=65537", "to 65536"),
    ] {
        let error = text.parse::<Layout>().unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
    for (depth, offsets, words) in [
        (24, [16, 8, 0], "16 or 32"),
        (32, [0, 0, 0], "true-colour"),
        (32, [25, 8, 0], "true-colour"),
    ] {
        let channels = offsets.map(|offset| Channel { offset, bits: 8 });
        let error = Layout::new([1, 1], depth, 4, channels)
            .unwrap_err()
            .to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_not_a_framebuffer_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes");
    let error = || Framebuffer::open(&path).err().unwrap().to_string();
    assert!(error().contains("`video` group"), "{}", error());
    std::fs::write(&path, "mine").unwrap();
    assert!(error().contains("not a framebuffer"), "{}", error());
    assert_eq!(std::fs::read(&path).unwrap(), b"mine");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_pixel_is_the_one_under_its_centre(
        [width, height, across, down] in prop::array::uniform4(1..12u32),
        [left, top, padding] in prop::array::uniform3(0..6u32),
        [wide, tall] in prop::array::uniform2(0..16u32),
    ) {
        let picture = image(across, down, (1..=across * down).collect());
        let stride = width * 4 + padding;
        let layout = format!("{width}x{height},xrgb8888,stride={stride}").parse().unwrap();
        let bytes = shown(layout, &picture, [left, top, wide, tall]);
        assert_eq!(bytes.len() as u32, stride * height);
        let under = |at: u32, start: u32, length: u32, source: u32| {
            let centre = f64::from(at) - f64::from(start) + 0.5;
            let inside = centre > 0.0 && centre < f64::from(length);
            inside.then(|| (centre * f64::from(source) / f64::from(length)) as u32)
        };
        for (x, y) in (0..width * height).map(|index| (index % width, index / width)) {
            let source = under(x, left, wide, across).zip(under(y, top, tall, down));
            let expected = 0xff00_0000 | source.map_or(0, |(x, y)| y * across + x + 1);
            assert_eq!(bytes[(y * stride + x * 4) as usize..][..4], expected.to_le_bytes());
        }
    }
}
