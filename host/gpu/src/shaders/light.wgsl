// Lights a PBR surface.

override SHADOWED = false;

struct Brdf {
    normal: vec3f,
    view: vec3f,
    // n · v.
    seen: f32,
    diffuse: vec3f,
    // F₀.
    reflectance: vec3f,
    roughness: f32,
}

fn grazing(cosine: f32) -> f32 {
    let rest = clamp(1.0 - cosine, 1e-4, 1.0);
    return (rest * rest) * (rest * rest) * rest;
}

fn direct_light(brdf: Brdf, to_light: vec3f) -> vec3f {
    let halfway = unit(to_light + brdf.view);
    let facing = saturate(dot(brdf.normal, to_light));
    let aligned = saturate(dot(brdf.normal, halfway));
    let q = (brdf.roughness * brdf.roughness) * (brdf.roughness * brdf.roughness);
    let fresnel = mix(brdf.reflectance, vec3(1.0), grazing(dot(brdf.view, halfway)));
    let spread = (1.0 - aligned * aligned) + aligned * aligned * q;
    let hidden = facing * sqrt(brdf.seen * brdf.seen * (1.0 - q) + q)
        + brdf.seen * sqrt(facing * facing * (1.0 - q) + q);
    let gloss = 0.5 * q / (spread * spread * hidden);
    return ((1.0 - fresnel) * brdf.diffuse + fresnel * gloss) * (facing / PI);
}

fn irradiance(n: vec3f) -> vec3f {
    let sum = scene.harmonics[0]
        + scene.harmonics[1] * n.x + scene.harmonics[2] * n.y + scene.harmonics[3] * n.z
        + scene.harmonics[4] * (n.x * n.y) + scene.harmonics[5] * (n.y * n.z) + scene.harmonics[6] * (n.z * n.x)
        + scene.harmonics[7] * (n.x * n.x - n.z * n.z) + scene.harmonics[8] * (3.0 * n.y * n.y - 1.0);
    return max(sum, vec3(0.0));
}

fn reflected_sky(way: vec3f) -> vec3f {
    let cosine = dot(way, scene.sunward) * inverseSqrt(max(dot(way.xz, way.xz), 1e-12));
    let place = sqrt(saturate(vec2(0.5 - 0.5 * cosine, way.y))) * 30.999;
    let at = vec2u(place);
    let share = fract(place);
    let upper = mix(textureLoad(sky_table, at, 0), textureLoad(sky_table, at + vec2(1u, 0u), 0), share.x);
    let lower = mix(textureLoad(sky_table, at + vec2(0u, 1u), 0), textureLoad(sky_table, at + 1u, 0), share.x);
    return toward_ground(mix(upper.rgb, lower.rgb, share.y), way.y);
}

// Karis's analytic fit.
fn environment_brdf(brdf: Brdf) -> vec3f {
    let r = brdf.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    let edge = min(r.x * r.x, exp2(-9.28 * brdf.seen)) * r.x + r.y;
    return brdf.reflectance * (r.z - 1.04 * edge) + (r.w + 1.04 * edge);
}

fn ambient_light(brdf: Brdf) -> vec3f {
    let at_edge = max(vec3(1.0 - brdf.roughness), brdf.reflectance);
    let fresnel = mix(brdf.reflectance, at_edge, grazing(brdf.seen));
    let mirrored = reflected_sky(reflect(-brdf.view, brdf.normal));
    let blurred = mix(mirrored, scene.harmonics[0], 0.8 * brdf.roughness);
    return (1.0 - fresnel) * brdf.diffuse * irradiance(brdf.normal) + blurred * environment_brdf(brdf);
}

fn lamp_strength(lamp: Lamp, to_lamp: vec3f, square: f32) -> f32 {
    let window = saturate(1.0 - square / (lamp.range * lamp.range));
    let inside = -lamp.cone_start - dot(to_lamp, lamp.axis);
    return window * window * ease(inside * lamp.cone_slope) / max(square, 0.001);
}

fn sun_shadow(index: u32, position: vec3f, normal: vec3f, facing: f32) -> f32 {
    const SIDE = 2048.0;
    let offset = 1.0 + sqrt(max(1.0 - facing * facing, 0.0)) / max(facing, 0.05);
    let point = position + normal * (offset * scene.cascades[index].texel);
    let clip = vec4(point, 1.0) * scene.cascades[index].to_clip;
    let at = vec2i(clamp((clip.xy * vec2(0.5, -0.5) + 0.5) * SIDE, vec2(1.0), vec2(SIDE - 2.0)));
    let depth = clip.z * 0.5 + (0.5 - 0.5 / SIDE);
    var lit = 0.0;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            lit += step(depth, textureLoad(shadow_maps, at + vec2(x, y), index, 0));
        }
    }
    return lit / 9.0;
}

// A shadow falls on the mesh itself, whatever a map does to its normal.
fn shade(brdf: Brdf, position: vec3f, depth: f32, mesh_normal: vec3f, ambient_share: f32) -> vec3f {
    var sunlight = scene.light_color;
    let facing = saturate(dot(brdf.normal, scene.to_light));
    if SHADOWED && facing > 0.0 && depth <= scene.cascades[2].end {
        let index = u32(depth > scene.cascades[0].end) + u32(depth > scene.cascades[1].end);
        sunlight *= sun_shadow(index, position, mesh_normal, saturate(dot(mesh_normal, scene.to_light)));
    }
    var color = ambient_light(brdf) * ambient_share + direct_light(brdf, scene.to_light) * sunlight;
    for (var index = 0u; index < u32(scene.lamp_count); index++) {
        let lamp = scene.lamps[index];
        let to_lamp = lamp.position - position;
        let strength = lamp_strength(lamp, unit(to_lamp), dot(to_lamp, to_lamp));
        if strength > 0.0 {
            color += direct_light(brdf, unit(to_lamp)) * lamp.color * strength;
        }
    }
    return color;
}

fn haze_share(depth: f32, y: f32) -> f32 {
    let thickness = depth * scene.haze_density;
    let share = max(saturate((depth - scene.haze_start) * scene.haze_slope), 1.0 - exp(-thickness * thickness));
    return share * exp(min((scene.haze_height - y) * scene.haze_falloff, 0.0));
}

