// Reads textures as the software renderer does.

override NEAREST = false;

// `nearest` looks this many pixels to the right of a pixel's centre and below it.
const NUDGE = 0.001953125;
const WRAP_REPEAT = 1.0;
const WRAP_MIRROR = 2.0;

// One level, ⌊log₄(texels ÷ pixels)⌋, with no blending between levels.
fn level_for(texture: texture_2d<f32>, uv: vec2f) -> f32 {
    let size = vec2f(textureDimensions(texture));
    let ratio = abs(determinant(mat2x2(dpdx(uv), dpdy(uv)))) * size.x * size.y;
    // The margin keeps an exact power of four on one side, whatever the rounding.
    return floor(log2(max(ratio, 1.0)) * 0.5 + 0.001);
}

fn sample(texture: texture_2d<f32>, how: sampler, uv: vec2f) -> vec4f {
    return textureSampleLevel(texture, how, uv, level_for(texture, uv));
}

// The texels of one mip level that may be shown.
struct Cell {
    level: u32,
    // What a coordinate is multiplied by.
    texels: vec2f,
    first: vec2f,
    last: vec2f,
    wrap: vec2f,
}

// `range` is an instance's: the size of its cell, and its corner.
fn cell_of(texture: texture_2d<f32>, wanted: f32, range: vec4f, wrap: vec2f) -> Cell {
    let size = vec2f(textureDimensions(texture));
    let start = floor(range.zw * size + 0.5);
    let stop = floor((range.zw + range.xy) * size + 0.5);
    let low = min(start, stop);
    let high = max(start, stop);
    // A range that leaves the texture asks for it to be wrapped.
    let is_a_part = (low >= vec2(0.0)) & (high <= size) & (high - low < size);
    let first = min(low, size - 1.0);
    let end = max(high, first + 1.0);

    // A level serves if some of its texels are made of the cell's alone.
    var level = min(u32(wanted), textureNumLevels(texture) - 1u);
    var share = ldexp(1.0, -i32(level));
    while level > 0u && any(is_a_part & (ceil(first * share) >= floor(end * share))) {
        level -= 1u;
        share *= 2.0;
    }
    let whole = max(floor(size * share), vec2(1.0));
    return Cell(
        level,
        select(whole, size * share, is_a_part),
        select(vec2(0.0), ceil(first * share), is_a_part),
        select(whole, floor(end * share), is_a_part) - 1.0,
        select(wrap, vec2(0.0), is_a_part),
    );
}

fn load(texture: texture_2d<f32>, cell: Cell, place: vec2f) -> vec4f {
    let round = floor((place + 0.5) / cell.texels);
    let repeated = place - round * cell.texels;
    let mirrored = select(repeated, cell.last - repeated, fract(round * 0.5) != vec2(0.0));
    var at = select(place, repeated, cell.wrap == vec2(WRAP_REPEAT));
    at = select(at, mirrored, cell.wrap == vec2(WRAP_MIRROR));
    return textureLoad(texture, vec2i(clamp(at, cell.first, cell.last)), cell.level);
}

// A sampler would reach into the next cell, and mix in the colour of clear texels.
fn sample_cell(texture: texture_2d<f32>, cell: Cell, uv: vec2f, is_see_through: bool) -> vec4f {
    if NEAREST {
        return load(texture, cell, floor(uv * cell.texels));
    }
    let place = floor(uv * cell.texels * 256.0 + 0.5) / 256.0 - 0.5;
    let corner = floor(place);
    let next = place - corner;
    let texels = mat4x4(
        load(texture, cell, corner),
        load(texture, cell, corner + vec2(1.0, 0.0)),
        load(texture, cell, corner + vec2(0.0, 1.0)),
        load(texture, cell, corner + 1.0),
    );
    let across = vec2(1.0 - next.x, next.x);
    let shares = vec4(across * (1.0 - next.y), across * next.y);
    if !is_see_through {
        return texels * shares;
    }
    let weights = shares * vec4(texels[0].a, texels[1].a, texels[2].a, texels[3].a);
    let alpha = dot(weights, vec4(1.0));
    return vec4((texels * weights).rgb / max(alpha, 1e-9), alpha);
}
