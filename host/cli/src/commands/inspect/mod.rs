//! `vitrine inspect`.

mod editor_map;
mod findings;
mod map;
mod model;
mod paint;
mod rig;
mod texture;
mod world;
mod world_checks;
mod world_survey;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde::Serialize;
use serde_json::Value;
use vitrine_format::{AssetKind, LeftOut, Project, nearest, quote, write_atomic};
use vitrine_host::assets::{AssetLimits, Assets};

use self::findings::{Findings, Problem, Problems};
use self::rig::Contents;
use crate::error::{Error, Result};
use crate::game_args::MOST_WARNINGS;
use crate::output::{self, Status};
use crate::outputs::Outputs;

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine inspect map farm
  vitrine inspect world isle --at 200,-40 --out isle.png
  vitrine inspect model tree --project my-game
  vitrine inspect model hero --clip run --at 0.25")]
pub struct Inspect {
    /// The kind of asset
    #[arg(value_enum)]
    kind: Kind,
    /// The asset's name
    name: String,
    /// The project folder; its code is neither built nor run
    #[arg(long, value_name = "DIR", default_value = ".")]
    project: PathBuf,
    /// The cell in the middle of a world's picture, or the time in a model's clip [default: 0,0 or 0]
    #[arg(long, value_name = "X,Z|SECONDS", allow_hyphen_values = true)]
    at: Option<String>,
    /// Pose a model with one of its clips, by name or by its index from 0
    #[arg(long, value_name = "NAME|INDEX")]
    clip: Option<String>,
    /// Leave a map's objects out of its picture
    #[arg(long)]
    no_objects: bool,
    /// Draw only this frame of a texture, from 0, at its own size on a clear ground
    #[arg(long, value_name = "N")]
    frame: Option<u32>,
    /// The PNG to write [default: out/inspect_<kind>_<name>.png]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Map,
    World,
    Texture,
    Model,
}

#[derive(Serialize)]
struct Report<'a> {
    counts: Value,
    file: &'a str,
    height: u32,
    kind: String,
    name: &'a str,
    ok: bool,
    out: String,
    problems: Vec<Problem>,
    verdict: &'static str,
    width: u32,
    #[serde(flatten)]
    model: Option<Contents>,
}

impl Inspect {
    pub fn run(self) -> Result {
        if self.clip.is_some() && self.kind != Kind::Model {
            return Err(Error::usage("--clip is only for a model"));
        }
        if self.at.is_some() && self.kind != Kind::World && self.clip.is_none() {
            return Err(Error::usage("--at is only for a world, or with --clip"));
        }
        if self.no_objects && self.kind != Kind::Map {
            return Err(Error::usage("--no-objects is only for a map"));
        }
        if self.frame.is_some() && self.kind != Kind::Texture {
            return Err(Error::usage("--frame is only for a texture"));
        }
        let (cell, seconds) = match self.kind {
            Kind::World => (self.parse_at(crate::run_args::cell)?, 0.0),
            _ => ([0; 2], self.parse_at(rig::seconds)?),
        };
        let name = self.name.as_str();
        let kind = match self.kind {
            Kind::Map => AssetKind::Map,
            Kind::World => AssetKind::World,
            Kind::Texture => AssetKind::Texture,
            Kind::Model => AssetKind::Model,
        };
        let mut project = self.read_project()?;
        // A converted texture goes by its editor's file.
        let converted = (project.textures.get(name)).filter(|_| self.kind == Kind::Texture);
        let file = converted.map(|it| it.file.clone());
        let file = file.or_else(|| project.path(kind, name).map(str::to_owned));
        let file = file.ok_or_else(|| unknown(&project, kind, name))?;
        let map_file = project.maps.get(name).filter(|_| self.kind == Kind::Map);
        let file = map_file.map_or(file, |map| map.file.clone());
        let default = || format!("out/inspect_{kind}_{name}.png").into();
        let out = self.out.clone().unwrap_or_else(default);
        Outputs::default().reading([&self.project]).claim(&out)?;
        if self.kind == Kind::World {
            world::stand_in_for_missing_prefabs(&mut project, name)?;
        }
        let assets = Assets::build(&project, &AssetLimits::default())?;

        let mut problems = Problems::about(&file);
        problems.add_missing(&project, [file.as_str()]);
        let fault = assets.rig_fault(name).filter(|_| self.kind == Kind::Model);
        for warning in assets.warnings.iter().filter(|it| it.file == file) {
            if Some(warning) != fault {
                problems.add_warning(warning.clone());
            }
        }
        let mut contents = None;
        // Only an image that could not be decoded has a name and no asset.
        let unusable = || Error::new(format!("the {kind} cannot be loaded")).about(file.as_ref());
        let Findings { counts, picture } = match self.kind {
            Kind::Map => {
                let map = assets.map(name).ok_or_else(unusable)?;
                match map.scenery() {
                    Some(scenery) => editor_map::inspect(map, scenery, !self.no_objects),
                    None => map::inspect(
                        &project,
                        &project.maps[name],
                        map,
                        !self.no_objects,
                        &mut problems,
                    ),
                }
            }
            Kind::World => world::inspect(&project, &assets, name, cell, &mut problems)?,
            Kind::Texture => {
                let texture = assets.texture(name).ok_or_else(|| {
                    assets.warnings.iter().for_each(output::warn_at);
                    unusable()
                })?;
                texture::inspect(
                    project.textures.get(name),
                    texture,
                    self.frame,
                    &mut problems,
                )?
            }
            Kind::Model => {
                let model = assets.model(name).ok_or_else(unusable)?;
                let cue = match (fault, &self.clip) {
                    (Some(fault), _) => {
                        problems.add_error(fault.clone());
                        None
                    }
                    (None, Some(clip)) => Some(rig::cue((name, model), clip, seconds)?),
                    (None, None) => None,
                };
                let pose = rig::pose(model, cue);
                let shown = contents.insert(Contents::of(model, cue, pose.as_ref()));
                let view = (pose.as_ref().filter(|_| cue.is_some()), shown.aabb);
                model::inspect(project.models.get(name), model, view, &mut problems)?
            }
        };
        write_atomic(&out, &picture.encode_png())?;
        let passed = !problems.has_errors();
        output::report(&Report {
            counts,
            file: &file,
            height: picture.height,
            kind: kind.to_string(),
            name,
            ok: true,
            out: output::path(&out),
            problems: problems.tell(&project.files),
            verdict: output::verdict(passed),
            width: picture.width,
            model: contents,
        })?;
        Ok(Status::of_verdict(passed))
    }

    fn parse_at<T: Default>(
        &self,
        parse: fn(&str) -> std::result::Result<T, &'static str>,
    ) -> Result<T> {
        let Some(text) = &self.at else {
            return Ok(T::default());
        };
        parse(text).map_err(|help| Error::usage(format!("--at is {}; {help}", quote(text))))
    }

    /// A file that was left out may be the very one that is asked for, so each gets its warning.
    fn read_project(&self) -> Result<Project> {
        let (files, left_out) = vitrine_import::read_listing(&self.project)?;
        if self.kind == Kind::Texture {
            texture::check_converted(&self.name, &files, &left_out)?;
        }
        let warnings = left_out.iter().filter_map(LeftOut::warning);
        warnings.take(MOST_WARNINGS).for_each(output::warn);
        Ok(Project::load(files)?)
    }
}

fn unknown(project: &Project, kind: AssetKind, name: &str) -> Error {
    const MOST_NAMES: usize = 20;
    let names: Vec<_> = project.names(kind).take(MOST_NAMES).collect();
    let hint = match nearest(name, project.names(kind)) {
        Some(near) => format!("did you mean {near:?}?"),
        None if names.is_empty() => "the project has none".to_owned(),
        None => format!("try one of {}", names.join(", ")),
    };
    Error::new(format!("there is no {kind} {}; {hint}", quote(name)))
}
