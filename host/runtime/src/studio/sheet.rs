//! The sheet of a run: labelled screenshots, and one tile with the entities' paths.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use vitrine_assets::{Filter, Font, Image, Texture, Wrap};
use vitrine_format::{Camera, Color, Manifest, Projection};
use vitrine_render::{Frame, id_color};
use vitrine_world::EntityId;

use super::between::Moment;
use super::shot::{Shot, ShotError};
use super::{Studio, cameras, too_heavy};
use crate::float_mode::StandardFloats;
use crate::game::Game;
use crate::run::Run;

const WIDTH: u32 = 640;
const GAP: u32 = 4;
const BACKDROP: u32 = 0xff10_1014;
const LONGEST_TILE_SIDE: u32 = 2048;
const MOST_PATHS: usize = 256;
const MOST_POINTS: usize = 512;

/// Gathers a run's sheet, in memory that does not grow with the ticks.
pub struct Sheet {
    ticks: Vec<u64>,
    /// The size at which the game draws, as in the player.
    resolution: [u32; 2],
    tile: [u32; 2],
    columns: u32,
    image: Image,
    paths: BTreeMap<EntityId, Vec<[f32; 3]>>,
    /// A point is kept every this many ticks; it doubles as the paths fill up.
    stride: u64,
}

impl Sheet {
    /// The most screenshots on a sheet; further ones are left out.
    pub const MOST_SCREENSHOTS: usize = 63;

    /// A sheet with screenshots of `ticks`, which rise. Without a `tile_width` it is 640 wide.
    pub fn new(game: &Game, ticks: &[u64], tile_width: Option<u32>) -> Self {
        let ticks = ticks[..ticks.len().min(Self::MOST_SCREENSHOTS)].to_vec();
        let tiles = ticks.len() as u32 + 1;
        let columns = 2 + u32::from(tiles > 4) + u32::from(tiles > 9);
        let width = tile_width
            .unwrap_or((WIDTH - GAP * (columns + 1)) / columns)
            .clamp(1, LONGEST_TILE_SIDE);
        let resolution @ [across, down] = Manifest::drawable(game.project().manifest.resolution);
        let tile = [width, (width * down / across).clamp(1, LONGEST_TILE_SIDE)];
        let (width, height) = (
            columns * (tile[0] + GAP) + GAP,
            tiles.div_ceil(columns) * (tile[1] + GAP) + GAP,
        );
        let image = Image {
            width,
            height,
            pixels: vec![BACKDROP; width as usize * height as usize],
        };
        Self {
            ticks,
            resolution,
            tile,
            columns,
            image,
            paths: BTreeMap::new(),
            stride: 1,
        }
    }

    /// Looks at the run after each of its ticks, tick 0 included.
    ///
    /// # Errors
    /// If a screenshot cannot be taken; its tile stays empty.
    pub fn observe(&mut self, studio: &mut Studio, run: &mut Run) -> Result<(), ShotError> {
        self.follow(run);
        let Ok(place) = self.ticks.binary_search(&run.tick()) else {
            return Ok(());
        };
        // A HUD is laid out in pixels, so a frame of the tile's own size would crop it.
        let tile = studio.shoot(run, &self.shot())?.image.resized(self.tile);
        let tile = Arc::new(Texture::new(tile, [Wrap::Clamp; 2], false));
        let frame = studio.frame();
        frame.reset(self.tile[0], self.tile[1], Camera::default());
        frame.background = [0.0, 0.0, 0.0, 1.0];
        let whole = [0.0, 0.0, self.tile[0] as f32, self.tile[1] as f32];
        frame
            .overlay
            .image((&tile, Filter::Nearest), whole, whole, [1.0; 4]);
        self.paste(studio, run, place, &format!("tick {}", run.tick()))
    }

    /// Draws the paths, over the run as it ends.
    ///
    /// # Errors
    /// If the scene is too heavy to draw; the tile stays empty.
    pub fn add_paths(&mut self, studio: &mut Studio, run: &mut Run) -> Result<(), ShotError> {
        let _floats = StandardFloats::enter();
        for (&id, path) in &mut self.paths {
            path.extend(run.world().entity(id).map(|entity| entity.world_position()));
        }
        let scene = run.world().camera();
        let along_z =
            scene.position[..2] == scene.look_at[..2] && scene.position[2] > scene.look_at[2];
        let is_flat = along_z && matches!(scene.projection, Projection::Orthographic { .. });
        let (side, label) = if is_flat {
            ("front", "trajectories (xy)")
        } else {
            ("top", "trajectories (top)")
        };
        // All of a large map would be slow to draw, and would leave the paths too small to see.
        let map = cameras::map_corners(run, 128 * 128);
        let bounds = cameras::scene_box(run, self.paths.values().flatten().copied().chain(map));
        let camera =
            vitrine_render::preset(side, &bounds, self.tile[0] as f32 / self.tile[1] as f32);

        let stage = studio.stage();
        stage
            .set(
                &run.host,
                &Shot {
                    camera: side,
                    ..self.tile_shot()
                },
                camera.unwrap_or(scene),
                &Moment::NOW,
            )
            .map_err(|failure| too_heavy(run, failure))?;
        stage.finish();
        let Frame { overlay, view, .. } = &mut stage.frame;
        overlay.rect(
            [0.0, 0.0, self.tile[0] as f32, self.tile[1] as f32],
            [0.0, 0.0, 0.0, 0.55],
        );
        for (&id, path) in &self.paths {
            let [r, g, b] = id_color(id);
            for ends in path.windows(2) {
                overlay.world_line(
                    view,
                    self.tile,
                    [ends[0], ends[1]],
                    Color::rgb(r, g, b).to_f32(),
                );
            }
        }
        self.paste(studio, run, self.ticks.len(), label)
    }

    /// The sheet so far.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// How the game is asked to draw.
    pub fn shot(&self) -> Shot<'static> {
        Shot::new(self.resolution[0], self.resolution[1])
    }

    fn tile_shot(&self) -> Shot<'static> {
        Shot::new(self.tile[0], self.tile[1])
    }

    fn follow(&mut self, run: &Run) {
        let world = run.world();
        if world.events().count("scene_load") > 0 {
            self.paths.clear();
        }
        if !world.tick().is_multiple_of(self.stride) {
            return;
        }
        for entity in world
            .behaviours()
            .ids
            .iter()
            .take(MOST_PATHS)
            .filter_map(|&id| world.entity(id).ok())
        {
            if self.paths.len() < MOST_PATHS || self.paths.contains_key(&entity.id()) {
                self.paths
                    .entry(entity.id())
                    .or_default()
                    .push(entity.world_position());
            }
        }
        if self.paths.values().any(|path| path.len() >= MOST_POINTS) {
            self.stride *= 2;
            for path in self.paths.values_mut() {
                *path = path.iter().copied().step_by(2).collect();
            }
        }
    }

    /// Labels the studio's frame, renders it, and puts it in its place.
    fn paste(
        &mut self,
        studio: &mut Studio,
        run: &mut Run,
        place: usize,
        label: &str,
    ) -> Result<(), ShotError> {
        let stage = studio.stage();
        let font = Arc::new(Font::built_in());
        let [width, height] = font.measure(label, 8.0);
        let top = self.tile[1] as f32 - height - 4.0;
        stage
            .frame
            .overlay
            .rect([0.0, top, width + 4.0, height + 4.0], [0.0, 0.0, 0.0, 0.75]);
        let free = |_| Ok::<(), Infallible>(());
        let Ok(()) =
            stage
                .frame
                .overlay
                .text((&font, 8.0), (label, [2.0, top + 2.0]), [1.0; 4], free);

        let tile = &studio.develop(run, &self.tile_shot())?.image;
        let [left, top] = [
            (place as u32 % self.columns, 0),
            (place as u32 / self.columns, 1),
        ]
        .map(|(index, axis)| (GAP + index * (self.tile[axis] + GAP)) as usize);
        let rows = self
            .image
            .pixels
            .chunks_mut(self.image.width as usize)
            .skip(top);
        for (row, pixels) in rows.zip(tile.pixels.chunks(tile.width as usize)) {
            row[left..left + pixels.len()].copy_from_slice(pixels);
        }
        Ok(())
    }
}
