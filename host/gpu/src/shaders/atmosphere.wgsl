// Single scattering in the air. Lengths are in thicknesses of the atmosphere, and a point's lift
// is its squared distance from the planet's centre, less the radius's square.

const RADIUS = 100.0;
const TOP_LIFT = 2.0 * RADIUS + 1.0;
const RAYLEIGH = vec3(5.8, 13.5, 33.1) * 0.06;
const MIE = 21.0 * 0.06;
const SUN_RADIUS = 0.0047;

struct Scattered {
    radiance: vec3f,
    transmittance: vec3f,
}

// Rayleigh's e^(−7.5y) and Mie's e^(−50y), as powers of one exponential.
fn density(lift: f32) -> vec2f {
    let level = clamp(lift, 0.0, TOP_LIFT) * (0.5 / RADIUS);
    let root = exp((level - level * level * (0.5 / RADIUS)) * -2.5);
    let third = root * root * root;
    let fifth = third * root * root;
    let tenth = fifth * fifth;
    return vec2(third, tenth * tenth);
}

fn extinction(depths: vec2f) -> vec3f {
    return depths.y * (1.1 * MIE) + RAYLEIGH * depths.x;
}

fn transmittance(depths: vec2f) -> vec3f {
    return exp(-extinction(depths));
}

// Holds a step's dimming of its own light to 0.95 / (1 + τ).
fn thick_step(own: vec3f) -> vec3f {
    return max(exp(min(own, vec3(40.0))) * 0.95 / (1.0 + own), vec3(1.0));
}

fn length_to_top(lift: f32, rise: f32) -> f32 {
    return sqrt(max(rise * rise - lift + TOP_LIFT, 0.0)) - rise;
}

fn lift_along(lift: f32, rise: f32, along: f32) -> f32 {
    return lift + (rise + rise + along) * along;
}

// The viewer's lift, and distance from the planet's centre.
fn viewer() -> vec2f {
    return vec2(scene.sky_height * (2.0 * RADIUS + scene.sky_height), RADIUS + scene.sky_height);
}

fn scatter(way: vec3f, reach: f32, steps: vec2f) -> Scattered {
    let start = viewer();
    let mu = dot(way, scene.to_light);
    let step = reach / steps.x;
    var seen = vec2(0.0);
    var sums = mat2x3f();
    for (var index = 0.5; index < steps.x; index += 1.0) {
        let along = step * index;
        let lift = max(lift_along(start.x, way.y * start.y, along), 0.0);
        let here = density(lift);
        seen += here * step;

        let sun_rise = along * mu + start.y * scene.to_light.y;
        let sun_step = length_to_top(lift, sun_rise) / steps.y;
        var total = seen;
        for (var index = 0.5; index < steps.y; index += 1.0) {
            total += density(lift_along(lift, sun_rise, sun_step * index)) * sun_step;
        }
        let is_night = (sun_rise < 0.0) & (lift < sun_rise * sun_rise);
        let light = transmittance(total) * select(step, 0.0, is_night) * thick_step(extinction(here * step));
        sums += mat2x3(light * here.x, light * here.y);
    }
    const G = 0.76;
    const MIE_PHASE = 3.0 * (1.0 - G * G) / (8.0 * PI * (2.0 + G * G));
    let lobe = 22.0 * (1.0 + mu * mu);
    let peak = 1.0 + G * G - 2.0 * G * mu;
    let rayleigh = RAYLEIGH * (lobe * 3.0 / (16.0 * PI));
    let mie = lobe * MIE * MIE_PHASE / (peak * sqrt(peak));
    return Scattered(sums[0] * rayleigh + sums[1] * mie, transmittance(seen));
}

fn toward_ground(level: vec3f, y: f32) -> vec3f {
    return mix(level, scene.ground, sqrt(saturate(-y)));
}

fn sky_color(way: vec3f) -> Scattered {
    let level = unit(vec3(way.x, max(way.y, 0.0), way.z));
    let above = scatter(level, length_to_top(viewer().x, level.y * viewer().y), vec2(8.0, 4.0));
    return Scattered(toward_ground(above.radiance, way.y), above.transmittance);
}

fn backdrop(way: vec3f) -> vec3f {
    let sky = sky_color(way);
    let disc = ease(5.0 - distance(way, scene.to_light) * (4.0 / SUN_RADIUS));
    let glow = 0.01 * pow(max(dot(way, scene.to_light), 0.1), 24.0);
    let strength = select(0.0, 30.0 * (disc + glow), way.y > 0.0);
    return sky.radiance + scene.light_color * sky.transmittance * strength;
}

fn aerial_perspective(color: vec3f, veil: f32, way: vec3f, reach: f32) -> vec3f {
    let air = scatter(way, reach / scene.sky_thickness, vec2(4.0, 2.0));
    return color * air.transmittance + air.radiance * veil;
}

@fragment
fn paint_sky(pixel: Pixel) -> @location(0) vec4f {
    let lean = (pixel.share * 2.0 - 1.0) * vec2(1.0, -1.0) * scene.spread;
    let way = unit((scene.to_eye * vec3(lean, -1.0)).xyz);
    return vec4(clamp(backdrop(way), vec3(0.0), BRIGHTEST), 1.0);
}

