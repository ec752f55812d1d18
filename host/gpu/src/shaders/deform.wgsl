
// Morphs and skins a mesh's vertices. `deform.rs` describes the two tables.

@group(2) @binding(0) var poses: texture_2d<u32>;
@group(3) @binding(0) var deformation: texture_2d<u32>;

const TABLE_WIDTH = 8192u;

fn entry(table: texture_2d<u32>, at: u32) -> vec4u {
    return textureLoad(table, vec2(at % TABLE_WIDTH, at / TABLE_WIDTH), 0);
}

fn floats(table: texture_2d<u32>, at: u32) -> vec4f {
    return bitcast<vec4f>(entry(table, at));
}

// `pose` holds where its joints and its morphs begin, where those end, and the sets of a vertex.
@vertex
fn place_deformed(stored: Corner, @builtin(vertex_index) vertex: u32, @location(10) pose: vec4u) -> Point {
    var corner = stored;
    for (var at = pose.y; at < pose.z; at++) {
        let morph = entry(poses, at);
        let moves = entry(deformation, morph.x).x + 2u * vertex;
        let weight = bitcast<f32>(morph.y);
        corner.position += floats(deformation, moves).xyz * weight;
        corner.normal += floats(deformation, moves + 1u).xyz * weight;
    }
    if pose.w > 0u {
        let influences = entry(deformation, 0u).y + 2u * pose.w * vertex;
        var skin = mat3x4f();
        for (var four = 0u; four < pose.w; four++) {
            let joints = pose.x + 3u * entry(deformation, influences + 2u * four);
            let weights = floats(deformation, influences + 2u * four + 1u);
            for (var nth = 0; nth < 4; nth++) {
                let at = joints[nth];
                skin += mat3x4(floats(poses, at), floats(poses, at + 1u), floats(poses, at + 2u)) * weights[nth];
            }
        }
        corner.position = vec4(corner.position, 1.0) * skin;
        corner.normal = placed_normal(skin, corner.normal);
    }
    return point_of(corner);
}
