// Reads a material's maps, each with its own UVs.

override NORMAL_MAPPED = false;
override METAL_MAPPED = false;
override OCCLUDED = false;

// How a map lies on a mesh.
struct Lay {
    // The rows that take (u, v, 1) to a place in it.
    across: vec3f,
    uses_second_uvs: f32,
    down: vec3f,
    // The scale of a normal map, or the strength of an occlusion map.
    factor: f32,
}

fn map_uv(lay: Lay, first: vec2f, second: vec2f) -> vec2f {
    let uv = vec3(select(first, second, lay.uses_second_uvs != 0.0), 1.0);
    return vec2(dot(lay.across, uv), dot(lay.down, uv));
}

// The ways that u rises and v falls across a triangle. Both are zero if its UVs lie in a line.
fn map_axes(uv: vec2f, to_eye: vec3f) -> mat2x3f {
    let b = dpdx(uv);
    let c = dpdy(uv);
    let to_second = -dpdx(to_eye);
    let to_third = -dpdy(to_eye);
    let side = sign(b.x * c.y - b.y * c.x);
    return mat2x3((to_second * c.y - to_third * b.y) * side, (to_second * c.x - to_third * b.x) * side);
}

fn bent_normal(normal: vec3f, axes: mat2x3f, slope: vec3f) -> vec3f {
    let tangent = unit(axes[0] - normal * dot(normal, axes[0]));
    let bitangent = cross(normal, tangent);
    let y = select(slope.y, -slope.y, dot(bitangent, axes[1]) < 0.0);
    return tangent * slope.x + bitangent * y + normal * slope.z;
}

