// Bloom, tone mapping and FXAA.

struct Post {
    exposure: f32,
    bloom: f32,
    threshold: f32,
    saturation: f32,
    contrast: f32,
    fxaa: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(0) var<uniform> post: Post;
@group(1) @binding(1) var bilinear: sampler;
@group(2) @binding(0) var bloom: texture_2d<f32>;

fn sample_at(texture: texture_2d<f32>, texel: vec2f) -> vec4f {
    return textureSampleLevel(texture, bilinear, texel / vec2f(textureDimensions(texture)), 0.0);
}

fn bright_part(color: vec3f) -> vec3f {
    let brightest = max(max(color.r, color.g), color.b);
    let knee = saturate(brightest - post.threshold + 0.5);
    return color * (max(knee * knee * 0.5, brightest - post.threshold) / max(brightest, 1e-4));
}

@fragment
fn brighten(pixel: Pixel) -> @location(0) vec4f {
    return vec4(bright_part(sample_at(source, pixel.at.xy * 2.0).rgb), 1.0);
}

fn blur(at: vec2f, way: vec2f) -> vec4f {
    var weights = array(0.194595, 0.121622, 0.054054, 0.016216);
    var sum = sample_at(source, at) * 0.227027;
    for (var tap = 0; tap < 4; tap++) {
        let offset = way * (1.5 * f32(tap + 1));
        sum += (sample_at(source, at + offset) + sample_at(source, at - offset)) * weights[tap];
    }
    return sum;
}

@fragment
fn blur_across(pixel: Pixel) -> @location(0) vec4f {
    return blur(pixel.at.xy, vec2(1.0, 0.0));
}

@fragment
fn blur_down(pixel: Pixel) -> @location(0) vec4f {
    return blur(pixel.at.xy, vec2(0.0, 1.0));
}

fn tone_map(light: vec3f) -> vec3f {
    let x = clamp(light, vec3(0.0), vec3(6e4));
    return saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14));
}

fn grade(light: vec3f) -> vec3f {
    let color = tone_map(light);
    let grey = vec3(dot(color, vec3(0.2126, 0.7152, 0.0722)));
    return mix(vec3(0.5), mix(grey, color, post.saturation), post.contrast);
}

fn luma(color: vec3f) -> f32 {
    return dot(color, vec3(77.0, 150.0, 29.0) / 256.0);
}

// FXAA finds the luma in alpha.
@fragment
fn develop(pixel: Pixel) -> @location(0) vec4f {
    var light = textureLoad(source, vec2u(pixel.at.xy), 0).rgb * post.exposure;
    if post.bloom != 0.0 {
        light += sample_at(bloom, pixel.at.xy * 0.5).rgb * post.bloom;
    }
    let color = round(linear_to_srgb(saturate(grade(light))) * 255.0) / 255.0;
    return vec4(color, select(1.0, luma(color), post.fxaa != 0.0));
}

fn luma_of(color: vec4f) -> f32 {
    return round(color.a * 255.0);
}

fn luma_at(at: vec2i) -> f32 {
    return luma_of(textureLoad(source, clamp(at, vec2(0), vec2i(textureDimensions(source)) - 1), 0));
}

fn both_ways(at: vec2f, offset: vec2f) -> vec4f {
    return (sample_at(source, at + offset) + sample_at(source, at - offset)) * 0.5;
}

@fragment
fn fxaa(pixel: Pixel) -> @location(0) vec4f {
    let at = vec2i(pixel.at.xy);
    let center = textureLoad(source, at, 0);
    let north = vec2(luma_at(at - 1), luma_at(at + vec2(1, -1)));
    let south = vec2(luma_at(at + vec2(-1, 1)), luma_at(at + 1));
    let least = min(min(min(north.x, north.y), min(south.x, south.y)), luma_of(center));
    let most = max(max(max(north.x, north.y), max(south.x, south.y)), luma_of(center));
    if most - least <= max(most * 0.125, 16.0) {
        return vec4(center.rgb, 1.0);
    }
    let edge = vec2(dot(south - north, vec2(1.0)), dot(south + north, vec2(1.0, -1.0)));
    let damping = max(dot(south + north, vec2(1.0 / 32.0)), 2.0);
    let way = clamp(edge / (min(abs(edge.x), abs(edge.y)) + damping), vec2(-8.0), vec2(8.0));
    let narrow = both_ways(pixel.at.xy, way / 6.0);
    let wide = (narrow + both_ways(pixel.at.xy, way * 0.5)) * 0.5;
    return vec4(select(wide.rgb, narrow.rgb, luma_of(wide) < least || luma_of(wide) > most), 1.0);
}
