//! Sound files, good and bad.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use vitrine_assets::{Sound, Sounds};
use vitrine_format::{Files, Project};

const OGG: &[u8] = include_bytes!("../../../sample-games/lane-runner/assets/sounds/crash.ogg");
const FLAC: &[u8] = include_bytes!("sounds/tone.flac");
const MP3: &[u8] = include_bytes!("sounds/tone.mp3");
const PCM: u16 = 1;
const FLOAT: u16 = 3;

fn project(files: &[(&str, &[u8])]) -> Project {
    let manifest = br#"{"vitrine":"project/1","name":"a"}"#;
    let files = (files.iter()).map(|&(name, bytes)| (format!("assets/sounds/{name}"), bytes));
    let files = files.chain([("vitrine.json".into(), &manifest[..])]);
    Project::load(Files::new(files).unwrap()).unwrap()
}

fn decode(name: &str, bytes: &[u8]) -> Result<Sound, String> {
    let project = project(&[(name, bytes)]);
    let decoded = Sounds::of(&project).decode().next().unwrap();
    decoded.map(|it| it.1).map_err(|error| error.to_string())
}

fn wav(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let (block, length) = (channels * bits / 8, data.len() as u32);
    let parts: [&[u8]; 12] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        data,
    ];
    parts.concat()
}

/// Changes bytes of `OGG`, and mends its pages' checksums so that the decoder sees the change.
fn edited_ogg(edit: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut file = OGG.to_vec();
    edit(&mut file);
    let starts = (0..OGG.len()).filter(|&at| OGG[at..].starts_with(b"OggS"));
    let bounds: Vec<usize> = starts.chain([OGG.len()]).collect();
    for pair in bounds.windows(2) {
        let page = &mut file[pair[0]..pair[1]];
        page[22..26].fill(0);
        let crc = page.iter().fold(0, |crc: u32, &byte| {
            let shift = |crc: u32, _| (crc << 1) ^ ((crc >> 31) * 0x04c1_1db7);
            (0..8).fold(crc ^ (u32::from(byte) << 24), shift)
        });
        page[22..26].copy_from_slice(&crc.to_le_bytes());
    }
    file
}

#[test]
fn each_sample_format_gives_the_same_frames() {
    let floats = [0.5f32, -0.25].map(f32::to_le_bytes).concat();
    for (format, bits, data) in [
        (PCM, 8, &[0xc0, 0x60][..]),
        (PCM, 16, &[0, 0x40, 0, 0xe0]),
        (PCM, 24, &[0, 0, 0x40, 0, 0, 0xe0]),
        (PCM, 32, &[0, 0, 0, 0x40, 0, 0, 0, 0xe0]),
        (FLOAT, 32, &floats),
    ] {
        let mono = decode("a.wav", &wav(format, 1, 8000, bits, data)).unwrap();
        assert_eq!((mono.rate, mono.frames), (8000, vec![[0.5; 2], [-0.25; 2]]));
        let stereo = decode("B.WAV", &wav(format, 2, 44100, bits, data)).unwrap();
        assert_eq!((stereo.rate, stereo.frames), (44100, vec![[0.5, -0.25]]));
    }
}

#[test]
fn wild_samples_are_brought_into_range() {
    let data = [f32::NAN, f32::INFINITY, -7.0]
        .map(f32::to_le_bytes)
        .concat();
    let sound = decode("a.wav", &wav(FLOAT, 1, 8000, 32, &data)).unwrap();
    assert_eq!(sound.frames, [[0.0; 2], [1.0; 2], [-1.0; 2]]);
}

#[test]
fn an_ogg_file_has_its_exact_length() {
    // 0.8 s at 22050 Hz. A loop would stumble over any padding.
    assert_eq!(decode("a.ogg", OGG).unwrap().frames.len(), 17640);
    assert_eq!(edited_ogg(|_| {}), OGG);
}

#[test]
fn an_ogg_file_may_start_at_any_granule() {
    let later = edited_ogg(|file| {
        for at in (0..OGG.len()).filter(|&at| OGG[at..].starts_with(b"OggS")) {
            let granule = i64::from_le_bytes(OGG[at + 6..at + 14].try_into().unwrap());
            if granule > 0 {
                file[at + 6..at + 14].copy_from_slice(&(granule + 1_000_000).to_le_bytes());
            }
        }
    });
    let [later, whole] = [&later, OGG].map(|file| decode("a.ogg", file).unwrap().frames);
    // Only the last page tells how much of the last block is padding.
    assert!(later.starts_with(&whole) && later.len() < whole.len() + 2048);
}

/// libsndfile encoded these from 1200 frames at 8000 Hz: 200 Hz on the left, 300 Hz on the right.
#[test]
fn each_encoding_gives_the_tone_that_it_was_made_from() {
    let tagged = [&b"ID3\x03\0\0\0\0\x01\0"[..], &[0xff; 128], MP3].concat();
    let in_wav = wav(0x55, 2, 8000, 0, MP3);
    let read = |name| {
        std::fs::read(
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("tests/sounds")
                .join(name),
        )
        .unwrap()
    };
    for (name, file, margin) in [
        ("tone.flac", FLAC.to_vec(), 1e-4),
        ("tagged.flac", [FLAC, b"TAG", &[0; 125]].concat(), 1e-4),
        ("padded.mp3", [&[0; 500], MP3].concat(), 0.03),
        ("tone.mp3", MP3.to_vec(), 0.03),
        ("Tagged.MP3", tagged, 0.03),
        ("mp3.wav", in_wav, 0.03),
        ("ima.wav", read("ima-adpcm.wav"), 0.03),
        ("ms.wav", read("ms-adpcm.wav"), 0.03),
        ("a.wav", read("a-law.wav"), 0.02),
        ("mu.wav", read("mu-law.wav"), 0.02),
        ("rifx.wav", read("rifx.wav"), 1e-4),
        ("rf64.wav", read("rf64.wav"), 0.01),
        ("extensible.wav", read("extensible.wav"), 1e-5),
    ] {
        let sound = decode(name, &file).unwrap();
        // ADPCM comes in whole blocks.
        let most = if ["ima.wav", "ms.wav"].contains(&name) {
            1520
        } else {
            1200
        };
        assert!(
            sound.rate == 8000 && (1200..=most).contains(&sound.frames.len()),
            "{name}: {}",
            sound.frames.len()
        );
        for (at, frame) in sound.frames.iter().enumerate().take(1100).skip(100) {
            let wave = |hertz: f32| (std::f32::consts::TAU * hertz * at as f32 / 8000.0).sin();
            let errors = [frame[0] - 0.5 * wave(200.0), frame[1] - 0.25 * wave(300.0)];
            assert!(
                errors.iter().all(|it| it.abs() < margin + 1e-4),
                "{name} at {at}: {errors:?}"
            );
        }
    }
}

#[test]
fn a_wav_file_with_untidy_chunks_gives_the_tidy_one_s_frames() {
    let tidy = wav(PCM, 1, 8000, 16, &[0, 0x40, 0, 0xe0, 0, 0x10, 0, 0x80]);
    let (head, format, data) = (&tidy[..12], &tidy[12..36], &tidy[36..]);
    let sized = |size: u32| [head, format, b"data", &size.to_le_bytes(), &data[8..]].concat();
    let long_format = [&b"fmt \x14\0\0\0"[..], &format[8..], &[2, 0, 0, 0]].concat();
    let mut twelve_bits = tidy.clone();
    twelve_bits[34] = 12;
    for (what, file) in [
        (
            "an odd list",
            [head, format, b"LIST\x05\0\0\0INFOx\0", data].concat(),
        ),
        (
            "no padding",
            [head, format, b"LIST\x05\0\0\0INFOx", data].concat(),
        ),
        (
            "a space for padding",
            [head, format, b"note\x01\0\0\0x ", data].concat(),
        ),
        (
            "junk first",
            [head, b"JUNK\x02\0\0\0..", format, data].concat(),
        ),
        (
            "a long fact",
            [head, format, b"fact\x08\0\0\0........", data].concat(),
        ),
        ("data first", [head, data, format].concat()),
        ("a tag after", [&tidy[..], b"id3 \xff\0\0\0..."].concat()),
        ("no size", [b"RIFF\0\0\0\0", &tidy[8..]].concat()),
        ("a stream", sized(u32::MAX)),
        ("never closed", sized(0)),
        ("cut short", [&sized(1000)[..], &[1]].concat()),
        ("a long format", [head, &long_format, data].concat()),
        ("12 bits", twelve_bits),
    ] {
        assert_eq!(
            decode("a.wav", &file),
            Ok(decode("a.wav", &tidy).unwrap()),
            "{what}"
        );
    }
}

#[test]
fn more_speakers_are_folded_into_two() {
    let data = [0.1f32, 0.2, 0.4, 0.9, 0.0, 0.2]
        .map(f32::to_le_bytes)
        .concat();
    let [left, right] = decode("a.wav", &wav(FLOAT, 6, 8000, 32, &data))
        .unwrap()
        .frames[0];
    assert!(
        (left - 0.3828).abs() < 1e-4 && (right - 0.6243).abs() < 1e-4,
        "{left} {right}"
    );
}

#[test]
fn a_bad_file_is_refused_by_name() {
    let whole = wav(PCM, 1, 8000, 16, &[0; 100]);
    let huge_codebook = edited_ogg(|file| {
        let at = file.windows(3).position(|it| it == b"BCV").unwrap();
        file[at + 3..at + 8].copy_from_slice(&[32, 0, 0, 0, 2]);
    });
    for (bytes, why) in [
        (&b""[..], "is not WAV, Ogg Vorbis, MP3 or FLAC"),
        (b"FORM....AIFF", "is not WAV, Ogg Vorbis, MP3 or FLAC"),
        (b"ID3 and no music", "cannot be decoded"),
        (&FLAC[..FLAC.len() - 20], "cannot be decoded"),
        (&whole[..30], "cannot be decoded"),
        (&OGG[..OGG.len() - 1], "cut short"),
        (&OGG.repeat(2), "several sounds"),
        (&huge_codebook, "codebooks are too large"),
        (&wav(PCM, 1, 8000, 16, &[]), "holds no samples"),
        (&wav(PCM, 9, 8000, 16, &[0; 18]), "has 9 channels"),
        (&wav(PCM, 1, 999, 16, &[0; 2]), "rate of 999 Hz"),
        (&wav(PCM, 1, 192_001, 16, &[0; 2]), "rate of 192001 Hz"),
        (&wav(0x31, 1, 8000, 16, &[0; 2]), "export it again as PCM"),
    ] {
        let error = decode("bad.wav", bytes).map(drop).expect_err(why);
        assert!(error.starts_with("assets/sounds/bad.wav"), "{error}");
        assert!(error.contains(why), "{error}\nlacks: {why}");
    }
}

#[test]
fn the_limit_counts_the_frames_of_all_sounds() {
    let file = wav(PCM, 1, 8000, 8, &[0; 50]);
    let project = project(&[("a.wav", &file), ("b.wav", &file)]);
    Sounds::of(&project).within(100).check().unwrap();
    let error = Sounds::of(&project).within(99).check().unwrap_err();
    assert_eq!(error.errors.len(), 1);
    assert_eq!(error.errors[0].file, "assets/sounds/b.wav");
    assert!(error.to_string().contains("past the 99 frames"), "{error}");
}

/// The figures are libsndfile's.
#[test]
fn files_made_by_others_match_another_decoder() {
    let Some(root) = vitrine_testing::outside() else {
        return;
    };
    let read = |name| {
        let path = root.join("audio").join(name);
        decode(name, &std::fs::read(path).unwrap()).unwrap()
    };
    for (name, rate, frames, peak, rms) in [
        ("jump.ogg", 44100, 7403, 0.438, 0.1186),
        ("coin.ogg", 44100, 12643, 0.265, 0.0408),
        ("walking.ogg", 48000, 43243, 0.128, 0.0056),
    ] {
        let sound = read(name);
        assert_eq!((sound.rate, sound.frames.len()), (rate, frames), "{name}");
        let samples = sound.frames.as_flattened();
        let greatest = samples.iter().fold(0.0, |most, it| it.abs().max(most));
        let power = samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32;
        assert!((greatest - peak).abs() < 6e-4, "{name}: {greatest}");
        assert!((power.sqrt() - rms).abs() < 6e-5, "{name}: {power}");
    }
    let coin = read("coin.ogg");
    for (at, expected) in [
        (300, [-0.10213, -0.10213]),
        (1001, [-0.03111, -0.03111]),
        (2500, [0.02907, 0.02907]),
        (5003, [-0.00075, -0.00075]),
        (9000, [0.00004, 0.00004]),
    ] {
        let errors = [0, 1].map(|side| (coin.frames[at][side] - expected[side]).abs());
        assert!(errors[0].max(errors[1]) < 1e-5, "{at}: {errors:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_refused_or_gives_playable_frames(
        edits in prop::collection::vec((0..OGG.len(), any::<u8>()), 1..4),
    ) {
        let mut wave = wav(PCM, 2, 8000, 16, &[7; 64]);
        edits.iter().for_each(|&(at, byte)| wave[at % 44] = byte);
        let ogg = edited_ogg(|file| edits.iter().for_each(|&(at, byte)| file[at] = byte));
        let [flac, mp3] = [FLAC, MP3].map(|file| {
            let mut edited = file.to_vec();
            edits.iter().for_each(|&(at, byte)| edited[at % file.len()] = byte);
            edited
        });
        for sound in [wave, ogg, flac, mp3].iter().flat_map(|file| decode("a.wav", file)) {
            prop_assert!(!sound.frames.is_empty() && sound.rate >= 1000);
            prop_assert!(sound.frames.as_flattened().iter().all(|it| it.abs() <= 1.0));
        }
    }
}
