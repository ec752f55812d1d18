//! Aseprite files, as textures.
