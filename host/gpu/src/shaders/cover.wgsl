// One triangle over the whole screen, at the far plane.

struct Pixel {
    @builtin(position) at: vec4f,
    // From 0 at the top left to 1 at the bottom right.
    @location(0) share: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Pixel {
    let share = vec2f(vec2(corner & 1u, corner >> 1u)) * 2.0;
    return Pixel(vec4(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 1.0, 1.0), share);
}

