//! The rules for sprites, in software.

use crate::sprite_rules;
use crate::support::pixels;

#[test]
fn a_cell_shows_no_other_s_texels() {
    sprite_rules::a_cell_shows_no_other_s_texels(&mut pixels);
}

#[test]
fn at_one_to_one_each_texel_shows_once() {
    sprite_rules::at_one_to_one_each_texel_shows_once(&mut pixels);
}

#[test]
fn clear_texels_darken_no_edge() {
    sprite_rules::clear_texels_darken_no_edge(&mut pixels);
}

#[test]
fn an_opaque_texture_s_mip_levels_ignore_alpha() {
    sprite_rules::an_opaque_texture_s_mip_levels_ignore_alpha(&mut pixels);
}

#[test]
fn a_glow_shows_in_the_dark_where_its_map_is_bright() {
    sprite_rules::a_glow_shows_in_the_dark_where_its_map_is_bright(&mut pixels);
}
