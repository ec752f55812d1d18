//! What a run begins in, looked up and checked before tick 0.

use vitrine_format::{FileErrors, Scene, StreamedWorld};
use vitrine_world::{World, WorldError};

use crate::content::Content;
use crate::error::StartError;
use crate::failure::{Failure, unknown};
use crate::game::Game;
use crate::host::Host;
use crate::map::CurrentMap;
use crate::start::Start;
use crate::streamed::{Streamed, prefabs_of};

pub enum Opening<'a> {
    Scene(&'a Scene, Option<CurrentMap>),
    World(&'a StreamedWorld, Streamed),
}

impl<'a> Opening<'a> {
    pub fn of(game: &'a Game, start: &Start) -> Result<Self, StartError> {
        let opening = Self::find(game.content(), start).map_err(StartError::Unknown)?;
        if !game.is_open() {
            let checked = opening.check_kinds(game);
            checked.map_err(|errors| errors.with_snippets(&game.project().files))?;
        }
        Ok(opening)
    }

    fn find(content: &'a Content, start: &Start) -> Result<Self, String> {
        if let Some(world) = &start.world {
            if !start.scene.is_empty() {
                return Err("the start has a scene and a world; choose one, with \
                            `Start::in_scene` or `Start::in_world`"
                    .into());
            }
            let (streamed, file) = Streamed::at(content, world, start.at)?;
            return Ok(Self::World(file, streamed));
        }
        let scenes = &content.project.scenes;
        let known = scenes.keys().map(String::as_str);
        let scene = scenes.get(&start.scene);
        let scene = scene.ok_or_else(|| {
            let hint = if content.project.worlds.is_empty() {
                ""
            } else {
                "; to start in a world, use --world, a scenario's `world` or the manifest's `default_world`"
            };
            unknown("scene", &start.scene, known) + hint
        })?;
        Ok(Self::Scene(scene, CurrentMap::of_scene(content, scene)?))
    }

    fn check_kinds(&self, game: &Game) -> Result<(), FileErrors> {
        self.scene().check_kinds(game.kinds())?;
        if let Self::World(file, _) = self {
            // It knows the kinds by hash, so many prefabs are quick to check.
            let judge: World = game.new_world(0, &[]);
            for prefab in prefabs_of(game.project(), file) {
                if let Err(WorldError::UnknownKinds(errors)) = judge.check_prefab(prefab) {
                    return Err(errors);
                }
            }
        }
        Ok(())
    }

    /// The scene, or the one that the world stands in.
    pub fn scene(&self) -> &'a Scene {
        match self {
            Self::Scene(scene, _) => scene,
            Self::World(file, _) => &file.scene,
        }
    }

    pub fn begin_load(self, host: &mut Host) -> Result<(), Failure> {
        match self {
            Self::Scene(scene, map) => host.begin_scene_load(scene, map),
            Self::World(file, streamed) => host.begin_world_load(streamed, file),
        }
    }
}
