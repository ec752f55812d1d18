// Places and shades meshes.

override OVERLAY: bool;
override LINEAR: bool;
override LIT_AT_VERTICES: bool;
override GLOSSY: bool;
override TEXTURED: bool;
override CUTOUT: bool;
override BLENDED: bool;
override FOGGED: bool;

struct Scene {
    // By rows, so it multiplies from the right.
    to_clip: mat4x4f,
    eye: vec3f,
    to_light: vec3f,
    light_color: vec3f,
    ambient: vec3f,
    fog_color: vec3f,
    fog_range: vec2f,
    size: vec2f,
}

struct Finish {
    albedo: vec4f,
    specular: f32,
    shininess: f32,
    cutoff: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var<uniform> finish: Finish;
@group(1) @binding(1) var image: texture_2d<f32>;
@group(1) @binding(2) var image_sampler: sampler;

struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @location(4) x: vec4f,
    @location(5) y: vec4f,
    @location(6) z: vec4f,
    @location(7) tint: vec4f,
    @location(8) cell: vec4f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    @location(2) normal: vec3f,
    @location(3) to_eye: vec3f,
}

fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

// Through the inverse transpose.
fn placed_normal(corner: Corner) -> vec3f {
    let cofactors = mat3x3(
        cross(corner.y.xyz, corner.z.xyz),
        cross(corner.z.xyz, corner.x.xyz),
        cross(corner.x.xyz, corner.y.xyz),
    );
    let normal = unit(corner.normal * cofactors);
    return select(normal, -normal, dot(corner.x.xyz, cofactors[0]) < 0.0);
}

@vertex
fn place(corner: Corner) -> Point {
    let world = vec4(corner.position, 1.0) * mat3x4(corner.x, corner.y, corner.z);
    let normal = placed_normal(corner);
    var color = finish.albedo * corner.tint * corner.color;
    if LIT_AT_VERTICES {
        let facing = max(dot(normal, scene.to_light), 0.0);
        color *= vec4(scene.ambient + scene.light_color * facing, 1.0);
    }
    var clip = vec4(world, 1.0) * scene.to_clip;
    clip.z = (clip.z + clip.w) * 0.5;
    if OVERLAY {
        clip = vec4((world.xy / scene.size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.5, 1.0);
    }
    return Point(clip, color, corner.uv * corner.cell.xy + corner.cell.zw, normal, scene.eye - world);
}

// One level, ⌊log₄(texels ÷ pixels)⌋, with no blending between levels.
fn sample(texture: texture_2d<f32>, how: sampler, uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(texture));
    let ratio = abs(determinant(mat2x2(dpdx(uv), dpdy(uv)))) * size.x * size.y;
    // The margin keeps an exact power of four on one side, whatever the rounding.
    return textureSampleLevel(texture, how, uv, floor(log2(max(ratio, 1.0)) * 0.5 + 0.001));
}

fn blinn_phong(color: vec3f, normal: vec3f, to_eye: vec3f) -> vec3f {
    let light = scene.ambient + scene.light_color * max(dot(normal, scene.to_light), 0.0);
    let facing = max(dot(normal, unit(to_eye + scene.to_light)), 1e-12);
    return min(color * light + pow(facing, finish.shininess) * finish.specular, vec3(1.0));
}

@fragment
fn shade(point: Point, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    var albedo = point.color;
    if TEXTURED {
        let texel = sample(image, image_sampler, point.uv);
        albedo *= select(texel, vec4(srgb_to_linear(texel.rgb), texel.a), LINEAR);
    }
    if CUTOUT && albedo.a < finish.cutoff {
        discard;
    }
    var color = albedo.rgb;
    if GLOSSY {
        let normal = unit(select(-point.normal, point.normal, is_front));
        color = blinn_phong(color, normal, unit(point.to_eye));
    }
    if FOGGED {
        let thickness = (length(point.to_eye) - scene.fog_range.x) / (scene.fog_range.y - scene.fog_range.x);
        color = mix(color, scene.fog_color, saturate(thickness));
    }
    // Half floats must stay finite.
    return vec4(min(color, vec3(6e4)), select(1.0, saturate(albedo.a), BLENDED));
}
