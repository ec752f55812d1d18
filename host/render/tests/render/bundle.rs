//! The frame bundle's file.

use std::sync::Arc;

use vitrine_assets::Material;
use vitrine_render::{Bundle, BundleEntity, BundleHeader, CameraInfo, Instance, Mode};

use crate::support::*;

fn bundle() -> Bundle {
    let mut frame = flat(3, 2);
    frame.add(
        &quad([2.0, 1.0], 1.0),
        &Arc::new(Material::default()),
        [Instance {
            id: 7,
            ..Instance::PLAIN
        }],
    );
    let [view, proj] = BundleHeader::matrices(&frame.view);
    let entity = BundleEntity {
        id: 7,
        name: "tile".into(),
        kind: "static".into(),
        projected: 2,
        bbox: [0, 1, 2, 2],
    };
    let header = BundleHeader {
        width: 3,
        height: 2,
        scene: "main".into(),
        tick: 1,
        seed: 2,
        mode: Mode::Color,
        camera: CameraInfo::new("scene", &frame.view.camera),
        view,
        proj,
        entities: vec![entity],
    };
    Bundle {
        header,
        picture: render(&frame, Mode::Color),
    }
}

fn chunks(file: &[u8]) -> Vec<([u8; 4], Vec<u8>)> {
    let (mut rest, mut found) = (file.strip_prefix(b"VFR1").unwrap(), Vec::new());
    while let Some((kind, after)) = rest.split_first_chunk::<4>() {
        let length = u32::from_le_bytes(after[..4].try_into().unwrap()) as usize;
        found.push((*kind, after[4..4 + length].to_vec()));
        rest = &after[length + 8..];
    }
    found
}

fn file(chunks: &[([u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut file = b"VFR1".to_vec();
    for (kind, payload) in chunks {
        let checksum = crc32fast::hash(&[kind, &payload[..]].concat());
        file.extend(
            [
                kind,
                &(payload.len() as u32).to_le_bytes(),
                &payload[..],
                &checksum.to_le_bytes(),
            ]
            .concat(),
        );
    }
    file
}

#[test]
fn the_file_has_the_documented_layout() {
    let bytes = bundle().to_bytes();
    let found = chunks(&bytes);
    assert_eq!(file(&found), bytes);
    assert_eq!(
        found.iter().map(|chunk| &chunk.0).collect::<Vec<_>>(),
        [b"FRAM", b"COLR", b"DPTH", b"IDBF", b"NRML"]
    );
    assert_eq!(
        found[3].1,
        [0u32, 0, 0, 7, 7, 0].map(u32::to_le_bytes).concat()
    );
    assert_eq!(found[2].1[..4], 1f32.to_le_bytes());
    let header: serde_json::Value = serde_json::from_slice(&found[0].1).unwrap();
    // The eye is at (1.5, 1, 10), and a column-major matrix ends with its translation.
    assert_eq!(
        header["view"].as_array().unwrap()[12..],
        [-1.5, -1.0, -10.0, 1.0]
    );
    assert_eq!(header["camera"]["fov_deg"], 0.0);
}

#[test]
fn a_forged_bundle_is_refused_or_answers() {
    let (good, mut next, mut refused) = (chunks(&bundle().to_bytes()), numbers(9), 0);
    for _ in 0..5000 {
        let mut below = |count: usize| (next() * count as f32) as usize;
        let mut forged = good.clone();
        let payload = &mut forged[below(8).saturating_sub(3)].1;
        let at = below(payload.len());
        match below(3) {
            0 => payload[at] = b"0189-e\xff"[below(7)],
            1 => payload.insert(at, b'9'),
            _ => drop(payload.remove(at)),
        }
        let Ok(read) = Bundle::from_bytes(&file(&forged)) else {
            refused += 1;
            continue;
        };
        serde_json::to_string(&(read.coverage(), read.pixel(1, 1).unwrap())).unwrap();
    }
    assert!((1000..4500).contains(&refused), "{refused}");
}
