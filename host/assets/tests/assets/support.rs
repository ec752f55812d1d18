//! Projects made in memory, and checks that several tests share.

use std::collections::BTreeMap;

use vitrine_assets::{AssetLimits, Assets, Image, Mesh};
use vitrine_format::{Files, Project};

/// Builds files whose paths start in the assets folder. Errors come as they are printed.
pub fn build_within(files: &[(&str, &[u8])], limits: AssetLimits) -> Result<Assets, String> {
    let manifest = (
        "vitrine.json".to_owned(),
        &br#"{"vitrine":"project/1","name":"a"}"#[..],
    );
    let files = files
        .iter()
        .map(|&(path, bytes)| (format!("assets/{path}"), bytes));
    let project = Project::load(Files::new(files.chain([manifest])).unwrap());
    project
        .and_then(|project| Assets::build(&project, &limits))
        .map_err(|errors| errors.to_string())
}

pub fn build(files: &[(&str, &[u8])]) -> Result<Assets, String> {
    build_within(files, AssetLimits::default())
}

#[track_caller]
pub fn assert_refused(result: Result<Assets, String>, expected: &str) {
    let error = result.map(drop).expect_err(expected);
    assert!(error.contains(expected), "{error}\nlacks: {expected}");
}

#[track_caller]
pub fn assert_near<const N: usize>(found: [f32; N], expected: [f32; N], margin: f32) {
    let is_near = found
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() <= margin);
    assert!(is_near, "{found:?} is not {expected:?}");
}

pub fn png(width: u32, pixels: &[u32]) -> Vec<u8> {
    Image {
        width,
        height: pixels.len() as u32 / width,
        pixels: pixels.to_vec(),
    }
    .encode_png()
}

/// A PNG whose header claims another size.
pub fn png_claiming(width: u32, height: u32) -> Vec<u8> {
    let mut file = png(1, &[0]);
    file[16..24].copy_from_slice(&[width.to_be_bytes(), height.to_be_bytes()].concat());
    file
}

pub fn triangles(mesh: &Mesh) -> impl Iterator<Item = [usize; 3]> {
    mesh.indices
        .as_chunks::<3>()
        .0
        .iter()
        .map(|triangle| triangle.map(|index| index as usize))
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Twice the area, along the front's normal.
fn area_vector(mesh: &Mesh, triangle: [usize; 3]) -> [f32; 3] {
    let [a, b, c] = triangle.map(|index| mesh.positions[index]);
    let [u, v] = [b, c].map(|point| [0, 1, 2].map(|axis| point[axis] - a[axis]));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
}

/// Negative for a mesh that is inside out.
pub fn volume(mesh: &Mesh) -> f32 {
    triangles(mesh)
        .map(|triangle| dot(mesh.positions[triangle[0]], area_vector(mesh, triangle)) / 6.0)
        .sum()
}

/// Every triangle has an area, and unit normals on its front.
#[track_caller]
pub fn assert_normals_face_front(mesh: &Mesh) {
    for triangle in triangles(mesh) {
        for normal in triangle.map(|index| mesh.normals[index]) {
            assert_near([dot(normal, normal)], [1.0], 1e-5);
            assert!(
                dot(normal, area_vector(mesh, triangle)) > 0.0,
                "{triangle:?}"
            );
        }
    }
}

/// Every edge is walked once in each direction.
pub fn is_closed(mesh: &Mesh) -> bool {
    let mut walks = BTreeMap::new();
    for triangle in triangles(mesh) {
        let [a, b, c] = triangle.map(|index| mesh.positions[index].map(f32::to_bits));
        for edge in [(a, b), (b, c), (c, a)] {
            *walks.entry(edge).or_insert(0) += 1;
        }
    }
    walks.keys().all(|&(a, b)| walks.get(&(b, a)) == Some(&1))
}
