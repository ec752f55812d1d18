//! Every kind of asset, good and bad.

mod bounds;
mod font_files;
mod fonts;
mod gltf;
mod gltf_files;
mod gltf_maps;
mod gltf_poses;
mod meshes;
mod models;
mod mutation;
mod outside;
mod rays;
mod rigs;
mod support;
mod terrain;
mod text;
mod text_peers;
mod text_rules;
mod textures;
mod tile_cells;
mod tile_maps;
mod world_limits;
mod world_models;
mod worlds;
