// Passes over every pixel.

@group(0) @binding(0) var source: texture_2d<f32>;

@fragment
fn encode(pixel: Pixel) -> @location(0) vec4f {
    let light = saturate(textureLoad(source, vec2u(pixel.at.xy), 0));
    return vec4(linear_to_srgb(light.rgb), light.a);
}

fn nearest(share: vec2f) -> vec3f {
    let size = textureDimensions(source);
    return textureLoad(source, min(vec2u(share * vec2f(size)), size - 1u), 0).rgb;
}

@fragment
fn show(pixel: Pixel) -> @location(0) vec4f {
    return vec4(nearest(pixel.share), 1.0);
}

// For a surface that encodes whatever is written to it.
@fragment
fn show_decoded(pixel: Pixel) -> @location(0) vec4f {
    return vec4(srgb_to_linear(nearest(pixel.share)), 1.0);
}
