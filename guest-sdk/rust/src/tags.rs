//! The tags of the contract's word lists.
//!
//! Generated from wit/ by `./dev bindings`. Do not edit.

/// The tags of `assets.bake-impostor`.
pub mod assets_bake_impostor {
    /// Words: as in `draw.effects`; it lights the model but is not drawn.
    pub const SKY: u32 = 1;
    /// Words: nine floats: direction, colour, ambient colour.
    pub const LIGHT: u32 = 2;
}

/// The tags of `assets.set-material`.
pub mod assets_set_material {
    /// Words: four floats.
    pub const ALBEDO: u32 = 1;
    /// Words: 0 vertex, 1 Blinn-Phong, 2 unlit, 3 PBR.
    pub const SHADING: u32 = 2;
    /// Words: 0 opaque, 1 blend, 2 cutout, 3 add; then the cutoff, a float.
    pub const ALPHA: u32 = 3;
    /// Words: none.
    pub const TWO_SIDED: u32 = 4;
    /// Words: none.
    pub const NEAREST_FILTER: u32 = 5;
    /// Words: columns and rows, 1 to 256.
    pub const GRID: u32 = 6;
    /// Words: specular, a float; then shininess, 1 to 1024.
    pub const GLOSS: u32 = 7;
    /// Words: two floats for PBR: metallic, 0 to 1; roughness, 0 to 1, of which 0.04 is the least used.
    pub const SURFACE: u32 = 8;
    /// Words: a float, 0 to 65504: PBR and unlit surfaces add their albedo times this.
    pub const EMISSION: u32 = 9;
    /// Words: none: it neither tests nor writes depth.
    pub const ON_TOP: u32 = 10;
}

/// The tags of `draw.effects`.
pub mod draw_effects {
    /// Words: thickness, altitude, ground colour; then a word that adds 1 to draw it and 2 for aerial perspective.
    pub const SKY: u32 = 1;
    /// Words: colour, start, end, density, height, falloff.
    pub const HAZE: u32 = 2;
    /// Words: the depth that they reach.
    pub const SHADOWS: u32 = 3;
    /// Words: exposure, bloom, its threshold, saturation, contrast; then a word, 1 for FXAA.
    pub const POST: u32 = 4;
    /// Words: position, colour, range.
    pub const POINT_LIGHT: u32 = 5;
    /// Words: those of a point light, direction, inner and outer cone width in radians.
    pub const SPOT_LIGHT: u32 = 6;
    /// Words: none: it drops the effects so far, with the file's and the entities' lights.
    pub const CLEAR: u32 = 7;
}

/// The tags of `draw.marks`.
pub mod draw_marks {
    /// Words: font, text, five floats (position, size, world units for each pixel), colour, 1 to put it on top, layer.
    pub const LABEL: u32 = 1;
    /// Words: six floats (two ends), colour.
    pub const LINE: u32 = 2;
    /// Words: those of a label, then a count of words, and settings as in `measure`.
    pub const SHAPED_LABEL: u32 = 3;
}

/// The tags of `draw.measure`.
pub mod draw_measure {
    /// Words: a float, 0 to 1000000: lines wrap at it, and are aligned within it instead of on x.
    pub const WIDTH: u32 = 1;
    /// Words: 0 left, 1 centre, 2 right, 3 start, 4 end.
    pub const ALIGN: u32 = 2;
    /// Words: what is at y: 0 the top, 1 the middle, 2 the bottom.
    pub const VERTICAL_ALIGN: u32 = 3;
    /// Words: a float, 0 to 100, in heights of a line.
    pub const LINE_SPACING: u32 = 4;
    /// Words: 0 left to right, 1 right to left; by default that of each paragraph's first letter.
    pub const DIRECTION: u32 = 5;
}

/// The tags of `draw.overlay`.
pub mod draw_overlay {
    /// Words: rectangle, colour.
    pub const RECTANGLE: u32 = 1;
    /// Words: five floats (two ends and the thickness), colour.
    pub const LINE: u32 = 2;
    /// Words: texture, source rectangle (zeros for all of it), target, tint, 1 to smooth it.
    pub const IMAGE: u32 = 3;
    /// Words: those of an image, then five floats: the left, top, right and bottom margins, and their scale.
    pub const NINE_SLICE: u32 = 4;
    /// Words: font, text, three floats (x, y, size), colour.
    pub const TEXT: u32 = 5;
    /// Words: font, text, two floats (x, y), colour; it is 14 pixels high and has a shadow.
    pub const DEBUG_TEXT: u32 = 6;
    /// Words: font, text, three floats (a point in the world), colour.
    pub const ANCHORED_DEBUG_TEXT: u32 = 7;
    /// Words: those of a text, then a count of words, and settings as in `measure`.
    pub const SHAPED_TEXT: u32 = 8;
}

/// The tags of `terrain.configure`.
pub mod terrain_configure {
    /// Words: 0 or 1.
    pub const VISIBLE: u32 = 1;
    /// Words: for the splat map: 0 nearest, 1 bilinear.
    pub const MAP_FILTER: u32 = 2;
    /// Words: for the layers: 0 nearest, 1 bilinear.
    pub const LAYER_FILTER: u32 = 3;
}

/// The tags of `terrain.create`.
pub mod terrain_create {
    /// Words: a float.
    pub const SPACING: u32 = 1;
    /// Words: three floats.
    pub const CENTRE: u32 = 2;
    /// Words: cells a side: a power of two from 2 that divides `columns` − 1 and `rows` − 1.
    pub const CHUNK_SIZE: u32 = 3;
    /// Words: from 1 to log₂ of the chunk size + 1.
    pub const LEVELS: u32 = 4;
    /// Words: a float: level 1 starts there, and each later level twice as far.
    pub const DETAIL_DISTANCE: u32 = 5;
}
