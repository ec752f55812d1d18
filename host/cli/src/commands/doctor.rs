//! `vitrine doctor`.

use std::fmt::Write as _;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use vitrine_format::{AssetKind, FileError, Hash, escape};
use vitrine_host::assets::Sounds;
use vitrine_host::render::Picture;
use vitrine_host::world::Rng;
use vitrine_host::{Backend, Facts, Game, Input, Run, Shot, ShotError, Studio, TraceWriter, Usage};

use crate::error::Result;
use crate::game_args::GameArgs;
use crate::machine::{self, Finding};
use crate::output::{self, Status};
use crate::run_args;

/// Every tick is drawn, so a huge `inspect_resolution` is cut down to this.
const LARGEST_SIDE: u32 = 1024;

#[derive(Args)]
#[command(
    after_help = "A game is played with seeded random buttons: on both engines, and once rewinding every \
tick. The exit code is 3 if one of those runs fails.\n\nExample:\n  vitrine doctor game.wasm"
)]
pub struct Doctor {
    #[command(flatten)]
    game: GameArgs,
    /// Start as this scenario file, or the project's of this name, does; its input is not used
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// How many ticks each run plays
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = run_args::ticks())]
    ticks: u64,
    /// Print a JSON report instead of text
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    verdict: &'static str,
    machine: Vec<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<GameReport>,
}

#[derive(Serialize)]
struct GameReport {
    name: String,
    game_hash: Hash,
    #[serde(flatten)]
    facts: Facts,
    asset_bytes: usize,
    warnings: Vec<FileError>,
    limits: Vec<Usage>,
    checks: Vec<Finding>,
}

impl Doctor {
    pub fn run(self) -> Result {
        let game = self
            .game
            .names_a_game()
            .then(|| self.examine())
            .transpose()?;
        let passed = game
            .iter()
            .flat_map(|game| &game.checks)
            .all(|check| check.ok);
        let report = Report {
            ok: true,
            verdict: output::verdict(passed),
            machine: machine::findings(),
            game,
        };
        if self.json {
            output::report(&report)?;
        } else {
            output::print(report.to_text().as_bytes())?;
        }
        Ok(Status::of_verdict(passed))
    }

    fn examine(&self) -> Result<GameReport> {
        let mut options = self.game.options()?;
        let mut load = |backend| {
            options.backend = backend;
            self.game.load_with(&options)
        };
        let (game, interpreted) = (load(Backend::Cranelift)?, load(Backend::Pulley)?);
        let inputs = random_inputs(self.ticks, game.project().manifest.players.into());

        let start = match &self.scenario {
            Some(given) => {
                let path = run_args::find_scenario(given, &self.game);
                game.start_of(&run_args::read_scenario(&path, &game)?)
            }
            None => game.default_start(),
        };
        let mut run = game.start(&start)?;
        let compiled = play(&mut run, &inputs);
        let interpreted = play(&mut interpreted.start(&start)?, &inputs);
        let mut rewinding = game.start(&start)?;
        let rewound = inputs
            .iter()
            .try_for_each(|input| rewinding.step_with_rewind(input));

        let ticks = self.ticks;
        let show = |played: &Played| match played {
            Ok((hash, fuel, _)) => format!("trace {hash} with {fuel} fuel"),
            Err(error) => error.to_string(),
        };
        let agreed = match compiled == interpreted {
            true => Ok("Cranelift and Pulley agree".into()),
            false => Err(format!(
                "Cranelift: {}; Pulley: {}",
                show(&compiled),
                show(&interpreted)
            )),
        };
        let played = compiled
            .as_ref()
            .map(|_| format!("{ticks} ticks give {}", show(&compiled)));
        let rewound = rewound.map(|()| format!("each of {ticks} ticks repeats after a rollback"));
        let mut checks = vec![
            check("run", played.map_err(ToString::to_string)),
            check("engines", agreed),
            check("rewind", rewound.map_err(|error| error.to_string())),
        ];
        checks.extend(check_sounds(&game));
        Ok(GameReport::new(&game, run.usage(), checks))
    }
}

fn check(name: &'static str, outcome: std::result::Result<String, String>) -> Finding {
    Finding {
        name,
        ok: outcome.is_ok(),
        detail: outcome.unwrap_or_else(|why| why),
        cure: None,
    }
}

/// No run decodes a sound, so this does, if the game has any.
fn check_sounds(game: &Game) -> Option<Finding> {
    let count = game.project().names(AssetKind::Sound).count();
    let outcome = match Sounds::of(game.project()).check() {
        Ok(()) => Ok(format!("{count} of {count} decode")),
        Err(errors) => Err(errors.to_string().replace('\n', "; ")),
    };
    (count > 0).then(|| check("sounds", outcome))
}

type Played = std::result::Result<(Hash, u64, Option<Hash>), vitrine_host::RunError>;

/// Plays, traces and draws every tick. Returns the trace hash, the fuel and the last picture's hash.
fn play(run: &mut Run, inputs: &[Input]) -> Played {
    let mut trace = TraceWriter::default();
    run.trace(&mut trace)?;
    let (mut studio, mut picture) = (Studio::new(0), None);
    let [width, height] = run
        .game()
        .project()
        .manifest
        .inspect_resolution
        .map(|side| side.min(LARGEST_SIDE));
    for (index, input) in inputs.iter().enumerate() {
        run.step(input)?;
        run.trace(&mut trace)?;
        match studio.shoot(run, &Shot::new(width, height)) {
            Err(ShotError::Failed(error) | ShotError::TooHeavy(error)) => return Err(error),
            shot => {
                picture = shot
                    .ok()
                    .filter(|_| index + 1 == inputs.len())
                    .map(Picture::hash)
            }
        }
    }
    Ok((trace.hash(), run.fuel_used(), picture))
}

/// Each button, action and axis changes about once in sixteen ticks.
fn random_inputs(ticks: u64, players: usize) -> Vec<Input> {
    let (mut rng, mut input) = (Rng::new(1), Input::default());
    let mut other = Rng::new(2);
    let next = |_| {
        for values in input.controls.iter_mut().take(players) {
            *values = values.carried_over();
            let flipped = (0..4).fold(u32::MAX, |all, _| all & other.u32());
            let held = values.actions.held;
            values.actions.set(flipped & !held, true);
            values.actions.set(flipped & held, false);
            for axis in &mut values.axes {
                if other.u32().is_multiple_of(16) {
                    *axis = ((other.u32() % 201) as i32 - 100) as i8;
                }
            }
        }
        for pad in input.players.iter_mut().take(players) {
            let flipped = rng
                .u32()
                .to_le_bytes()
                .into_iter()
                .fold(0xff, |all, byte| all & byte);
            (pad.pressed, pad.released) = (flipped & !pad.held, flipped & pad.held);
            pad.held ^= flipped;
        }
        input
    };
    (0..ticks).map(next).collect()
}

impl GameReport {
    fn new(game: &Game, limits: Vec<Usage>, checks: Vec<Finding>) -> Self {
        let project = game.project();
        Self {
            name: project.manifest.name.clone(),
            game_hash: game.hash(),
            facts: game.facts().clone(),
            asset_bytes: project.files.iter().map(|(_, bytes)| bytes.len()).sum(),
            warnings: game.warnings(),
            limits,
            checks,
        }
    }
}

impl Report {
    fn to_text(&self) -> String {
        let mut text = String::from("This machine\n");
        write_findings(&mut text, &self.machine, "none");
        let Some(game) = &self.game else { return text };
        let Facts {
            imports,
            features,
            code_bytes,
            modules,
            functions,
            ..
        } = &game.facts;
        let list = |names: &[String]| escape(&names.join(", "));
        let _ = write!(
            text,
            "\nThe game {}, {}\n  imports   {}\n  features  {}\n  code      {code_bytes} bytes, {modules} modules, \
             {functions} functions\n  assets    {} bytes\n",
            game.name,
            game.game_hash,
            list(imports),
            list(features),
            game.asset_bytes,
        );
        for warning in &game.warnings {
            let _ = writeln!(text, "  warning   {warning}");
        }
        let _ = writeln!(
            text,
            "\n{:<24}{:>14}{:>14}",
            "Limits", "most used", "allowed"
        );
        for Usage { name, used, limit } in &game.limits {
            let allowed = match limit {
                0 => format!("{:>14}", "any"),
                _ => format!("{limit:>14}{:>7.1}%", *used as f64 * 100.0 / *limit as f64),
            };
            let _ = writeln!(text, "  {name:<22}{used:>14}{allowed}");
        }
        text += "\nChecks\n";
        write_findings(&mut text, &game.checks, "FAIL");
        text
    }
}

fn write_findings(text: &mut String, findings: &[Finding], lacking: &str) {
    for Finding {
        name,
        ok,
        detail,
        cure,
    } in findings
    {
        // Further lines, such as a traceback's, are indented so that none passes for a finding.
        let lines: Vec<_> = detail.split('\n').map(escape).collect();
        let _ = writeln!(
            text,
            "  {:<6}{name:<13}{}",
            if *ok { "ok" } else { lacking },
            lines.join(&format!("\n{:21}", ""))
        );
        if let Some(cure) = cure {
            let _ = writeln!(text, "{:21}to get it: {cure}", "");
        }
    }
}
