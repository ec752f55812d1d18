//! What the host keeps for one run, and what the imports see.

use std::fmt;
use std::sync::Arc;

use vitrine_assets::Paint;
use vitrine_format::{Color, ColorSpace, Input, Scene, SceneEntity, escape};
use vitrine_render::{Fog, Lighting};
use vitrine_world::{EntityId, Light, World, WorldError};
use wasmtime::component::{ComponentType, Lift};

use crate::Failure;
use crate::animation::Animations;
use crate::footprint::{Footprint, Part};
use crate::game::Content;
use crate::made::Library;
use crate::sound::{Outbox, Voices};
use crate::studio::Stage;

/// The most bytes of a window title that are kept.
pub const LONGEST_TITLE: usize = 256;

/// How much a log line matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ComponentType, Lift)]
#[component(enum)]
#[repr(u8)]
pub enum LogLevel {
    /// Detail.
    #[component(name = "debug")]
    Debug,
    /// Progress.
    #[component(name = "info")]
    Info,
    /// Something odd.
    #[component(name = "warning")]
    Warning,
    /// Something wrong.
    #[component(name = "error")]
    Error,
}

/// A line that the game logged. It displays escaped for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    /// When.
    pub tick: u64,
    /// How much it matters.
    pub level: LogLevel,
    /// The game's own text.
    pub message: String,
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = ["debug", "info", "warning", "error"][self.level as usize];
        write!(f, "tick {}: {level}: {}", self.tick, escape(&self.message))
    }
}

/// The lines that nobody has taken yet.
#[derive(Default)]
pub struct Log {
    lines: Vec<LogLine>,
    held_bytes: u64,
    /// Logged by the current tick or observation.
    pub counted_bytes: u64,
}

impl Log {
    const LINE_OVERHEAD: u64 = 32;

    pub fn write(
        &mut self,
        (tick, level): (u64, LogLevel),
        message: &str,
        limit: u64,
    ) -> Result<(), Failure> {
        let bytes = message.len() as u64 + Self::LINE_OVERHEAD;
        self.counted_bytes += bytes;
        if self.counted_bytes > limit {
            return Err(Failure::Limit {
                name: "log_bytes",
                value: limit,
            });
        }
        // A tick and its observations fit; beyond that, nobody is reading.
        if self.held_bytes < limit.saturating_mul(4) {
            self.held_bytes += bytes;
            self.lines.push(LogLine {
                tick,
                level,
                message: message.into(),
            });
        }
        Ok(())
    }

    /// For the host's own few warnings, which must not bring the game nearer to its limit.
    pub fn write_uncounted(&mut self, line: LogLine) {
        self.lines.push(line);
    }

    pub fn take(&mut self) -> Vec<LogLine> {
        self.held_bytes = 0;
        std::mem::take(&mut self.lines)
    }
}

/// What the running export may do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Name kinds and invariants, outside any run.
    Naming,
    Playing,
    Observing,
}

/// The state of a run that is neither the guest's nor the world's. Snapshots hold all of it.
#[derive(Clone)]
pub struct Session {
    pub library: Library,
    pub animations: Animations,
    pub fog: Option<Fog>,
    pub voices: Voices,
    pub seed: u64,
    pub input: Input,
    pub title: Option<Arc<str>>,
    pub wants_to_quit: bool,
    /// The fuel of all ticks so far.
    pub fuel: u64,
}

pub struct Host {
    pub content: Arc<Content>,
    pub world: World,
    pub session: Session,
    pub mode: Mode,
    /// Whether the game has loaded a scene in this tick.
    pub scene_loaded: bool,
    pub footprint: Footprint,
    pub log: Log,
    pub sounds: Outbox,
    /// The frame, while the game draws.
    pub stage: Option<Box<Stage>>,
}

impl Host {
    pub fn new(content: &Arc<Content>, world: World, seed: u64, mode: Mode) -> Self {
        let session = Session {
            library: Library::new(content),
            animations: Animations::default(),
            fog: None,
            voices: Voices::default(),
            seed,
            input: Input::default(),
            title: None,
            wants_to_quit: false,
            fuel: 0,
        };
        Self {
            content: content.clone(),
            world,
            session,
            mode,
            scene_loaded: false,
            footprint: Footprint::default(),
            log: Log::default(),
            sounds: Outbox::default(),
            stage: None,
        }
    }

    /// The current scene's colour space.
    pub fn color_space(&self) -> ColorSpace {
        let scene = self.content.project.scenes.get(self.world.scene());
        scene.map(|scene| scene.color_space).unwrap_or_default()
    }

    /// The world's light, as a renderer takes it.
    pub fn lighting(&self) -> Lighting {
        let (light, rgb) = (self.world.light(), |[r, g, b, _]: [f32; 4]| [r, g, b]);
        Lighting {
            direction: light.direction,
            color: rgb(light.color),
            ambient: rgb(light.ambient),
        }
    }

    /// Replaces the entities with a scene's, and takes its colours into its colour space.
    pub fn begin_scene_load(&mut self, scene: &Scene) -> Result<(), Failure> {
        // The old entities go first, so only what is more than they took needs room.
        let needed = self.world.bytes_for(&scene.entities);
        self.check_bytes(
            Part::World,
            needed.saturating_sub(self.world.entity_bytes()),
        )?;
        let ids = self.world.begin_scene_load(scene)?;
        self.session.animations = Animations::default();
        self.finish_entities(ids, &scene.entities)?;
        let world = &mut self.world;
        let paint = |color| Paint::from_srgb(color).get(scene.color_space);
        let (color, ambient) = (paint(scene.light.color), paint(scene.light.ambient));
        world.set_light(Light {
            color,
            ambient,
            ..world.light()
        });
        world.set_background(paint(scene.background));
        self.session.fog = scene.fog.map(|fog| {
            let [r, g, b, _] = paint(fog.color);
            Fog {
                color: [r, g, b],
                start: fog.start,
                end: fog.end,
            }
        });
        self.scene_loaded = true;
        Ok(())
    }

    /// Gives the entities of a scene or a prefab what the world does not: tints in the current
    /// scene's colour space, and clips that play.
    pub fn finish_entities(
        &mut self,
        ids: impl IntoIterator<Item = EntityId>,
        entities: &[SceneEntity],
    ) -> Result<(), WorldError> {
        let space = self.color_space();
        for (id, entity) in ids.into_iter().zip(entities) {
            if entity.tint != Color::WHITE {
                (self.world).set_tint(id, Paint::from_srgb(entity.tint).get(space))?;
            }
            if let Some(clip) = &entity.anim {
                (self.session.animations).play(&mut self.world, id, Some(clip))?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn advance_clips(&mut self) -> Result<(), WorldError> {
        let Session {
            animations,
            library,
            ..
        } = &mut self.session;
        if animations.0.is_empty() {
            return Ok(());
        }
        animations.advance(
            &mut self.world,
            library,
            self.content.project.manifest.tick_rate,
        )
    }
}
