// What every draw of a frame shares.

struct Lamp {
    position: vec3f,
    range: f32,
    color: vec3f,
    cone_start: f32,
    axis: vec3f,
    cone_slope: f32,
}

struct Cascade {
    to_clip: mat4x4f,
    end: f32,
    texel: f32,
}

// Matrices are by rows, so they multiply from the right.
struct Scene {
    to_clip: mat4x4f,
    to_eye: mat3x4f,
    eye: vec3f,
    is_orthographic: f32,
    to_light: vec3f,
    lamp_count: f32,
    light_color: vec3f,
    ambient: vec3f,
    fog_color: vec3f,
    fog_range: vec2f,
    size: vec2f,
    haze_color: vec3f,
    haze_density: f32,
    haze_start: f32,
    haze_slope: f32,
    haze_height: f32,
    haze_falloff: f32,
    ground: vec3f,
    sky_height: f32,
    sunward: vec3f,
    sky_thickness: f32,
    spread: vec2f,
    harmonics: array<vec3f, 9>,
    cascades: array<Cascade, 3>,
    lamps: array<Lamp, 64>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var sky_table: texture_2d<f32>;
@group(0) @binding(2) var shadow_maps: texture_depth_2d_array;

const PI = 3.14159265;
// Half floats must stay finite.
const BRIGHTEST = vec3(6e4);

fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

fn ease(share: f32) -> f32 {
    return smoothstep(0.0, 1.0, share);
}

