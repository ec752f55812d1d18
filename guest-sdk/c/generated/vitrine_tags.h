// The tags of the contract's word lists.
// Generated from wit/ by `./dev bindings`. Do not edit.
#ifndef VITRINE_TAGS_H
#define VITRINE_TAGS_H

// The tags of `assets_bake_impostor`.
enum {
    // Words: as in `draw.effects`; it lights the model but is not drawn.
    ASSETS_BAKE_IMPOSTOR_SKY = 1,
    // Words: nine floats: direction, colour, ambient colour.
    ASSETS_BAKE_IMPOSTOR_LIGHT = 2,
};

// The tags of `assets_set_material`.
enum {
    // Words: four floats.
    ASSETS_SET_MATERIAL_ALBEDO = 1,
    // Words: 0 vertex, 1 Blinn-Phong, 2 unlit, 3 PBR.
    ASSETS_SET_MATERIAL_SHADING = 2,
    // Words: 0 opaque, 1 blend, 2 cutout, 3 add; then the cutoff, a float.
    ASSETS_SET_MATERIAL_ALPHA = 3,
    // Words: none.
    ASSETS_SET_MATERIAL_TWO_SIDED = 4,
    // Words: none.
    ASSETS_SET_MATERIAL_NEAREST_FILTER = 5,
    // Words: columns and rows, 1 to 256.
    ASSETS_SET_MATERIAL_GRID = 6,
    // Words: specular, a float; then shininess, 1 to 1024.
    ASSETS_SET_MATERIAL_GLOSS = 7,
    // Words: two floats for PBR: metallic, 0 to 1; roughness, 0 to 1, of which 0.04 is the least used.
    ASSETS_SET_MATERIAL_SURFACE = 8,
    // Words: a float, 0 to 65504: PBR and unlit surfaces add their albedo times this.
    ASSETS_SET_MATERIAL_EMISSION = 9,
    // Words: none: it neither tests nor writes depth.
    ASSETS_SET_MATERIAL_ON_TOP = 10,
};

// The tags of `draw_effects`.
enum {
    // Words: thickness, altitude, ground colour; then a word that adds 1 to draw it and 2 for aerial perspective.
    DRAW_EFFECTS_SKY = 1,
    // Words: colour, start, end, density, height, falloff.
    DRAW_EFFECTS_HAZE = 2,
    // Words: the depth that they reach.
    DRAW_EFFECTS_SHADOWS = 3,
    // Words: exposure, bloom, its threshold, saturation, contrast; then a word, 1 for FXAA.
    DRAW_EFFECTS_POST = 4,
    // Words: position, colour, range.
    DRAW_EFFECTS_POINT_LIGHT = 5,
    // Words: those of a point light, direction, inner and outer cone width in radians.
    DRAW_EFFECTS_SPOT_LIGHT = 6,
    // Words: none: it drops the effects so far, with the file's and the entities' lights.
    DRAW_EFFECTS_CLEAR = 7,
};

// The tags of `draw_marks`.
enum {
    // Words: font, text, five floats (position, size, world units for each pixel), colour, 1 to put it on top, layer.
    DRAW_MARKS_LABEL = 1,
    // Words: six floats (two ends), colour.
    DRAW_MARKS_LINE = 2,
    // Words: those of a label, then a count of words, and settings as in `measure`.
    DRAW_MARKS_SHAPED_LABEL = 3,
};

// The tags of `draw_measure`.
enum {
    // Words: a float, 0 to 1000000: lines wrap at it, and are aligned within it instead of on x.
    DRAW_MEASURE_WIDTH = 1,
    // Words: 0 left, 1 centre, 2 right, 3 start, 4 end.
    DRAW_MEASURE_ALIGN = 2,
    // Words: what is at y: 0 the top, 1 the middle, 2 the bottom.
    DRAW_MEASURE_VERTICAL_ALIGN = 3,
    // Words: a float, 0 to 100, in heights of a line.
    DRAW_MEASURE_LINE_SPACING = 4,
    // Words: 0 left to right, 1 right to left; by default that of each paragraph's first letter.
    DRAW_MEASURE_DIRECTION = 5,
};

// The tags of `draw_overlay`.
enum {
    // Words: rectangle, colour.
    DRAW_OVERLAY_RECTANGLE = 1,
    // Words: five floats (two ends and the thickness), colour.
    DRAW_OVERLAY_LINE = 2,
    // Words: texture, source rectangle (zeros for all of it), target, tint, 1 to smooth it.
    DRAW_OVERLAY_IMAGE = 3,
    // Words: those of an image, then five floats: the left, top, right and bottom margins, and their scale.
    DRAW_OVERLAY_NINE_SLICE = 4,
    // Words: font, text, three floats (x, y, size), colour.
    DRAW_OVERLAY_TEXT = 5,
    // Words: font, text, two floats (x, y), colour; it is 14 pixels high and has a shadow.
    DRAW_OVERLAY_DEBUG_TEXT = 6,
    // Words: font, text, three floats (a point in the world), colour.
    DRAW_OVERLAY_ANCHORED_DEBUG_TEXT = 7,
    // Words: those of a text, then a count of words, and settings as in `measure`.
    DRAW_OVERLAY_SHAPED_TEXT = 8,
};

// The tags of `terrain_configure`.
enum {
    // Words: 0 or 1.
    TERRAIN_CONFIGURE_VISIBLE = 1,
    // Words: for the splat map: 0 nearest, 1 bilinear.
    TERRAIN_CONFIGURE_MAP_FILTER = 2,
    // Words: for the layers: 0 nearest, 1 bilinear.
    TERRAIN_CONFIGURE_LAYER_FILTER = 3,
};

// The tags of `terrain_create`.
enum {
    // Words: a float.
    TERRAIN_CREATE_SPACING = 1,
    // Words: three floats.
    TERRAIN_CREATE_CENTRE = 2,
    // Words: cells a side: a power of two from 2 that divides `columns` − 1 and `rows` − 1.
    TERRAIN_CREATE_CHUNK_SIZE = 3,
    // Words: from 1 to log₂ of the chunk size + 1.
    TERRAIN_CREATE_LEVELS = 4,
    // Words: a float: level 1 starts there, and each later level twice as far.
    TERRAIN_CREATE_DETAIL_DISTANCE = 5,
};

#endif
