//! Files made by others, in the folder that `VITRINE_OUTSIDE` names, against the figures that
//! come with them.

use std::{fs, path::Path};

use vitrine_assets::{Assets, Image};

use crate::support::*;

/// Builds the files below `folder` as if they lay in `prefix` in the assets folder.
pub fn build_folder(folder: &Path, prefix: &str) -> Assets {
    let (mut files, mut folders) = (Vec::new(), vec![(folder.to_owned(), prefix.to_owned())]);
    while let Some((folder, prefix)) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = format!("{prefix}{}", entry.file_name().to_str().unwrap());
            match fs::read(entry.path()) {
                Ok(bytes) => files.push((name, bytes)),
                Err(_) => folders.push((entry.path(), name + "/")),
            }
        }
    }
    let files: Vec<_> = files
        .iter()
        .map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
        .collect();
    build(&files).unwrap()
}

/// The cells of each row of the table of expected figures.
fn expected(folder: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(folder.join("SOURCE.md")).unwrap();
    let rows = text
        .split("## Expected figures")
        .nth(1)
        .unwrap()
        .lines()
        .filter(|line| line.starts_with('|'));
    rows.skip(2)
        .map(|row| {
            row.split('|')
                .skip(1)
                .map(|cell| cell.trim_matches([' ', '†']).to_owned())
                .collect()
        })
        .collect()
}

fn numbers<const N: usize>(cell: &str) -> [f32; N] {
    let numbers: Vec<_> = cell
        .split([',', 'x'])
        .map(|number| number.trim().parse().unwrap())
        .collect();
    numbers.try_into().unwrap()
}

fn triangle_count(assets: &Assets, model: &str) -> usize {
    assets
        .model(model)
        .unwrap()
        .parts
        .iter()
        .flat_map(|part| triangles(&part.mesh))
        .count()
}

#[test]
fn png_suite() {
    let Some(folder) = vitrine_testing::outside().map(|root| root.join("png")) else {
        return;
    };
    let (assets, rows) = (build_folder(&folder, "textures/"), expected(&folder));
    assert!(rows.len() >= 22);
    for row in rows {
        let Image {
            width,
            height,
            pixels,
        } = &assets
            .texture(row[0].trim_end_matches(".png"))
            .unwrap()
            .levels[0];
        let rgba = |at: u32| {
            pixels[at as usize]
                .rotate_left(8)
                .to_be_bytes()
                .map(f32::from)
        };
        let found = (
            [*width as f32, *height as f32],
            rgba(0),
            rgba(height / 2 * width + width / 2),
        );
        assert_eq!(
            found,
            (numbers(&row[1]), numbers(&row[2]), numbers(&row[3])),
            "{}",
            row[0]
        );
    }
}

#[test]
fn gltf_models() {
    let Some(folder) = vitrine_testing::outside().map(|root| root.join("gltf")) else {
        return;
    };
    let (assets, rows) = (build_folder(&folder, "models/"), expected(&folder));
    assert!(rows.len() >= 12);
    for row in rows {
        let name = Path::new(&row[0])
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap()
            .to_lowercase();
        assert_eq!(triangle_count(&assets, &name).to_string(), row[1], "{name}");
        let bounds = assets.model(&name).unwrap().bounds;
        // The table has it unskinned, and a note below it gives its pose.
        let [min, max] = match name.as_str() {
            "03_skinned_cylinder" => [[-1.0, -1.0159, -4.2612], [1.0, 1.8977, 0.0]],
            _ => [numbers(&row[2]), numbers(&row[3])],
        };
        assert_near(bounds.min, min, 0.001);
        assert_near(bounds.max, max, 0.001);
    }
    assert_eq!(assets.warnings, []);
}

#[test]
fn veduta_assets() {
    let Some(folder) = vitrine_testing::outside().map(|root| root.join("veduta")) else {
        return;
    };
    for other in [
        "script/testdata/game/assets",
        "template/assets",
        "template/common/assets",
        "testdata/assets",
        "testdata/twod/assets",
    ] {
        build_folder(&folder.join(other), "");
    }
    let assets = build_folder(&folder.join("testdata/models"), "models/");
    for (name, count) in [
        ("box", 12),
        ("crate", 12 + 48 + 224 + 2 + 12 + 64 + 48),
        ("cylinder", 64),
        ("extrude", 24),
        ("flipped", 24),
        ("lathe", 24 * 16),
        ("mirror", 12 + 2 * 48 + 2 * 120),
        ("plane", 2),
        ("sphere", 224),
    ] {
        assert_eq!(triangle_count(&assets, name), count, "{name}");
        for (index, part) in assets.model(name).unwrap().parts.iter().enumerate() {
            assert_normals_face_front(&part.mesh);
            let is_outwards = (name, index) != ("flipped", 1);
            let is_plane = part.mesh.indices.len() == 6;
            assert!(
                is_plane || (is_closed(&part.mesh) && (volume(&part.mesh) > 0.0) == is_outwards),
                "{name}"
            );
        }
    }
    let assets = build_folder(&folder.join("testdata/textures"), "textures/");
    let levels = |name| &assets.texture(name).unwrap().levels;
    assert_eq!(levels("solid")[6].pixels, [0xff94_8d66]);
    assert_eq!(levels("gradient")[0].pixels[0], 0xffff_8800);
    assert_eq!(levels("gradient")[0].pixels[128 * 64 - 1], 0xff00_113f);
    assert_eq!(levels("crate_wood").len(), 8);
}
