// Places and paints meshes.

override OVERLAY = false;
override CASTING = false;
override LINEAR = false;
override LIT_AT_VERTICES = false;
override GLOSSY = false;
override PBR = false;
override TEXTURED = false;
override SPLATTED = false;
override GLOWING = false;
override CUTOUT = false;
override BLENDED = false;
override ADDED = false;
override FOGGED = false;
override HAZY = false;
override AERIAL = false;

struct Finish {
    albedo: vec4f,
    specular: f32,
    shininess: f32,
    cutoff: f32,
    metallic: f32,
    layer_scales: vec4f,
    layer_roughness: vec4f,
    roughness: f32,
    emission: f32,
    has_map: f32,
    glow: vec3f,
    wrap: vec2f,
    glow_map: Lay,
    normal_map: Lay,
    metal_map: Lay,
    occlusion_map: Lay,
}

@group(1) @binding(0) var<uniform> finish: Finish;
@group(1) @binding(1) var image_sampler: sampler;
@group(1) @binding(2) var layer_sampler: sampler;
@group(1) @binding(3) var normal_sampler: sampler;
@group(1) @binding(4) var metal_sampler: sampler;
@group(1) @binding(5) var occlusion_sampler: sampler;
// The texture, or the splat map.
@group(1) @binding(6) var image: texture_2d<f32>;
// Or the map of a glow.
@group(1) @binding(7) var first_layer: texture_2d<f32>;
// Or the normal map.
@group(1) @binding(8) var second_layer: texture_2d<f32>;
// Or the metallic-roughness map.
@group(1) @binding(9) var third_layer: texture_2d<f32>;
// Or the occlusion map.
@group(1) @binding(10) var fourth_layer: texture_2d<f32>;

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
    @location(9) second_uv: vec2f,
}

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    @location(2) normal: vec3f,
    @location(3) to_eye: vec3f,
    @location(4) @interpolate(flat) cell: vec4f,
    @location(5) second_uv: vec2f,
}

// Through the inverse transpose.
fn placed_normal(rows: mat3x4f, stored: vec3f) -> vec3f {
    let cofactors = mat3x3(
        cross(rows[1].xyz, rows[2].xyz),
        cross(rows[2].xyz, rows[0].xyz),
        cross(rows[0].xyz, rows[1].xyz),
    );
    let normal = unit(stored * cofactors);
    return select(normal, -normal, dot(rows[0].xyz, cofactors[0]) < 0.0);
}

@vertex
fn place(corner: Corner) -> Point {
    return point_of(corner);
}

fn point_of(corner: Corner) -> Point {
    let rows = mat3x4(corner.x, corner.y, corner.z);
    let world = vec4(corner.position, 1.0) * rows;
    let normal = placed_normal(rows, corner.normal);
    var color = finish.albedo * corner.tint * corner.color;
    if LIT_AT_VERTICES {
        let facing = max(dot(normal, scene.to_light), 0.0);
        color *= vec4(scene.ambient + scene.light_color * facing, 1.0);
    }
    var clip = vec4(world, 1.0) * scene.to_clip;
    clip.z = (clip.z + clip.w) * 0.5;
    // What is nearer the sun than the map reaches is flattened against its near plane.
    if CASTING {
        clip.z = max(clip.z, 0.0);
    }
    var uv = corner.uv * corner.cell.xy + corner.cell.zw;
    if OVERLAY {
        uv = corner.uv;
        clip = vec4((world.xy / scene.size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.5, 1.0);
    }
    return Point(clip, color, uv, normal, scene.eye - world, corner.cell, corner.second_uv);
}

fn blinn_phong(color: vec3f, normal: vec3f, to_eye: vec3f) -> vec3f {
    let light = scene.ambient + scene.light_color * max(dot(normal, scene.to_light), 0.0);
    let facing = max(dot(normal, unit(to_eye + scene.to_light)), 1e-12);
    return min(color * light + pow(facing, finish.shininess) * finish.specular, vec3(1.0));
}

fn color_of(texel: vec4f) -> vec4f {
    return select(texel, vec4(srgb_to_linear(texel.rgb), texel.a), LINEAR);
}

// The albedo, and the roughness.
fn splat(uv: vec2f, ground: vec2f) -> vec4f {
    var shares = sample(image, image_sampler, uv) * finish.has_map;
    shares = select(shares, vec4(1.0, 0.0, 0.0, 0.0), dot(shares, vec4(1.0)) < 1e-4);
    let layers = mat4x3(
        color_of(sample(first_layer, layer_sampler, ground * finish.layer_scales.x)).rgb,
        color_of(sample(second_layer, layer_sampler, ground * finish.layer_scales.y)).rgb,
        color_of(sample(third_layer, layer_sampler, ground * finish.layer_scales.z)).rgb,
        color_of(sample(fourth_layer, layer_sampler, ground * finish.layer_scales.w)).rgb,
    );
    return vec4(layers * shares, dot(finish.layer_roughness, shares)) / dot(shares, vec4(1.0));
}

fn texel_at(point: Point) -> vec4f {
    let level = level_for(image, point.uv);
    let nudge = select(vec2(0.0), (dpdx(point.uv) + dpdy(point.uv)) * NUDGE, NEAREST);
    if !NEAREST && !CUTOUT && !BLENDED && all(point.cell == vec4(1.0, 1.0, 0.0, 0.0)) {
        return textureSampleLevel(image, image_sampler, point.uv, level);
    }
    let cell = cell_of(image, level, point.cell, finish.wrap);
    return sample_cell(image, cell, point.uv + nudge, CUTOUT || BLENDED);
}

fn albedo_of(point: Point) -> vec4f {
    if TEXTURED {
        return point.color * color_of(texel_at(point));
    }
    return point.color;
}

@fragment
fn cut_out(point: Point) {
    if albedo_of(point).a < finish.cutoff {
        discard;
    }
}

@fragment
fn paint(point: Point, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let position = scene.eye - point.to_eye;
    var albedo = albedo_of(point);
    var roughness = finish.roughness;
    if SPLATTED {
        let mixed = splat(point.uv, position.xz);
        albedo *= vec4(mixed.rgb, 1.0);
        roughness = mixed.a;
    }
    var glow = vec3(0.0);
    if GLOWING {
        let uv = map_uv(finish.glow_map, point.uv, point.second_uv);
        glow = finish.glow * color_of(sample(first_layer, layer_sampler, uv)).rgb;
    }
    var metallic = finish.metallic;
    if METAL_MAPPED {
        let texel = sample(third_layer, metal_sampler, map_uv(finish.metal_map, point.uv, point.second_uv));
        roughness *= texel.g;
        metallic *= texel.b;
    }
    var ambient_share = 1.0;
    if OCCLUDED {
        let uv = map_uv(finish.occlusion_map, point.uv, point.second_uv);
        ambient_share += (sample(fourth_layer, occlusion_sampler, uv).r - 1.0) * finish.occlusion_map.factor;
    }
    let side = select(-1.0, 1.0, is_front);
    let mesh_normal = unit(point.normal) * side;
    var normal = mesh_normal;
    if NORMAL_MAPPED {
        let uv = map_uv(finish.normal_map, point.uv, point.second_uv);
        let scale = vec3(vec2(finish.normal_map.factor), 1.0);
        let slope = (sample(second_layer, normal_sampler, uv).rgb * 2.0 - 1.0) * scale;
        normal = unit(bent_normal(unit(point.normal), map_axes(uv, point.to_eye), slope)) * side;
    }
    if CUTOUT && albedo.a < finish.cutoff {
        discard;
    }
    let depth = dot(point.to_eye, scene.to_eye[2].xyz);
    let radial = length(point.to_eye);
    let view = select(unit(point.to_eye), scene.to_eye[2].xyz, scene.is_orthographic != 0.0);

    var color = albedo.rgb;
    if GLOSSY {
        color = blinn_phong(color, normal, unit(point.to_eye));
    } else if PBR {
        let seen = clamp(dot(normal, view), 1e-4, 1.0);
        let diffuse = color * (1.0 - metallic);
        let reflectance = mix(vec3(0.04), color, metallic);
        let brdf = Brdf(normal, view, seen, diffuse, reflectance, clamp(roughness, 0.04, 1.0));
        color = shade(brdf, position, depth, mesh_normal, ambient_share);
    }
    if !GLOSSY && !LIT_AT_VERTICES {
        color += point.color.rgb * finish.emission;
    }
    color += glow;
    // What lies behind an added surface has the light of the air already.
    let veil = select(1.0, 0.0, ADDED);
    if FOGGED {
        let share = (radial - scene.fog_range.x) / (scene.fog_range.y - scene.fog_range.x);
        color = mix(color, scene.fog_color * veil, saturate(share));
    }
    if HAZY {
        color = mix(color, scene.haze_color * veil, haze_share(depth, position.y));
    }
    if AERIAL {
        color = aerial_perspective(color, veil, -view, select(radial, depth, scene.is_orthographic != 0.0));
    }
    return vec4(clamp(color, vec3(0.0), BRIGHTEST), select(1.0, saturate(albedo.a), BLENDED));
}
