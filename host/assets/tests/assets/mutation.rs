//! Seeded damage to binary files must never panic. `VITRINE_FUZZ_ROUNDS=100` tries 100 times as much.

use vitrine_assets::{AssetLimits, Assets, GlyphAtlas};

use crate::{font_files, fonts::lay_out, gltf_files, rigs, support::*, text};

fn survives(path: &str, good: &[u8], repair: fn(&mut [u8]), mut exercise: impl FnMut(Assets)) {
    let mut state = 0x2545_f491_4f6c_dd1d_u64;
    let mut below = |count: usize| {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        (state >> 16) as usize % count
    };
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..vitrine_testing::cases(2000) {
        let mut bytes = good.to_vec();
        for _ in 0..=below(3) {
            let at = below(bytes.len());
            bytes[at] = match below(4) {
                // Keeps JSON well formed.
                _ if bytes[at].is_ascii_digit() => b'0' + below(10) as u8,
                0 => [0, 1, 0x7f, 0x80, 0xff][below(5)],
                1 => bytes[at] ^ 1 << below(8),
                _ => below(256) as u8,
            };
        }
        repair(&mut bytes);
        if below(20) == 0 {
            bytes.truncate(below(bytes.len()));
        }
        match build_within(
            &[(path, &bytes)],
            AssetLimits {
                vertices: 1000,
                texels: 100_000,
                ..AssetLimits::default()
            },
        ) {
            Ok(assets) => {
                exercise(assets);
                accepted += 1;
            }
            Err(error) => {
                assert!(
                    error.starts_with(&format!("assets/{path}:"))
                        && !error.contains(char::is_control),
                    "{error}"
                );
                refused += 1;
            }
        }
    }
    assert!(
        accepted > 20 && refused > 20,
        "{accepted} accepted, {refused} refused"
    );
}

/// Lets damage past the checksums of a PNG's chunks.
fn fix_checksums(file: &mut [u8]) {
    let mut rest = &mut file[8..];
    while let Some(length) = rest
        .first_chunk()
        .map(|word| u32::from_be_bytes(*word) as usize)
        && let Some((chunk, after)) = rest.split_at_mut_checked(length + 12)
    {
        let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
        let crc = chunk[4..length + 8]
            .iter()
            .fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
        chunk[length + 8..].copy_from_slice(&(!crc).to_be_bytes());
        rest = after;
    }
}

#[test]
fn damaged_models() {
    let (mut document, buffer) = gltf_files::square();
    document["accessors"][0]["sparse"] = gltf_files::sparse();
    survives(
        "models/a.glb",
        &gltf_files::glb(&document, &buffer),
        |_| (),
        |assets| {
            let bounds = assets.model("a").unwrap().bounds;
            assert!(
                bounds
                    .min
                    .iter()
                    .chain(&bounds.max)
                    .all(|value| value.is_finite())
            );
        },
    );
}

#[test]
fn damaged_images() {
    let check = |assets: Assets| {
        let image = &assets.texture("a").unwrap().levels[0];
        assert_eq!(image.pixels.len() as u32, image.width * image.height);
    };
    survives(
        "textures/a.png",
        &png(3, &[1, 2, 3, 4, 5, 6]),
        fix_checksums,
        check,
    );
    survives("textures/a.png", &gltf_files::jpeg(), |_| (), check);
}

#[test]
fn damaged_animations() {
    let (document, buffer) = rigs::animated();
    let mut random = vitrine_testing::Seeded(1);
    let file = gltf_files::glb(&document, &buffer);
    let check = |assets: Assets| {
        let rig = assets.model("a").unwrap().rig.as_ref();
        if let Some(rig) = rig.filter(|it| !it.clips().is_empty() && !it.nodes().is_empty()) {
            rigs::check_random_mix(rig, &mut random);
        }
    };
    survives("models/a.glb", &file, |_| (), check);
}

#[test]
fn damaged_fonts() {
    let mut atlas = GlyphAtlas::default();
    let kerned = [font_files::kern(), font_files::gpos(true)].map(font_files::true_type);
    let lookups = [
        font_files::calling(2, 2),
        font_files::ligature(2),
        font_files::multiplying(3),
    ];
    let ruled = font_files::true_type(font_files::gsub(2, &lookups));
    for file in kerned.into_iter().chain([font_files::open_type(), ruled]) {
        survives(
            "fonts/a.ttf",
            &file,
            |_| (),
            |assets| {
                let font = assets.font("a").unwrap();
                lay_out(&mut atlas, font, "AB?\nBA", 20.0);
                let shaped = text::in_font(font, 20.0, "AAB\u{301} א", Default::default());
                atlas.place(&shaped, 1.0, |_| Ok::<_, ()>(())).unwrap();
                atlas.trim();
            },
        );
    }
}
