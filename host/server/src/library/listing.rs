//! A game that can be played here.

use vitrine_host::format::{Check, FileErrors, Scenario, decode_text};
use vitrine_host::{Hash, Rules, Scoring, Start};

use crate::refusal::{Kind, Result};
use crate::store::builds::Build;

const NO_RULES: &str = "{\"vitrine\": \"rules/1\"}\n";

/// A rules file, and what it says.
#[derive(Clone)]
pub struct RulesFile {
    pub text: String,
    pub rules: Rules,
}

impl Default for RulesFile {
    fn default() -> Self {
        Self {
            text: NO_RULES.into(),
            rules: Rules::default(),
        }
    }
}

impl RulesFile {
    pub fn parse(name: &str, bytes: &[u8]) -> std::result::Result<Self, FileErrors> {
        let rules = Rules::parse(name, bytes)?;
        let text = decode_text(bytes).unwrap_or_default().into();
        Ok(Self { text, rules })
    }
}

pub struct Listing {
    pub id: String,
    pub build: Build,
    pub rules: RulesFile,
}

impl Listing {
    pub fn scoring(&self) -> Option<&Scoring> {
        self.rules.rules.scoring()
    }

    /// Names its board. Runs compare for as long as the score means the same, whatever the build.
    pub fn board(&self) -> Result<String> {
        let scoring = self.scoring().ok_or_else(|| {
            Kind::NoBoard.because("this game has no board, because its rules name no score")
        })?;
        let best = if scoring.lowest_wins {
            "lowest"
        } else {
            "highest"
        };
        Ok(match &scoring.source {
            Check::Comparison { entity, path, .. } => format!("{best} entity {entity} {path}"),
            Check::Game { path, .. } => format!("{best} {path}"),
            Check::Count { trace, .. } => format!("{best} trace {trace}"),
        })
    }

    /// A scenario of one tick, which begins as a ranked run or a match from this seed must.
    pub fn start(&self, seed: u64) -> Result<String> {
        let facts = &self.build.facts;
        let in_scene = Start {
            scene: facts.scene.clone(),
            world: None,
            at: [0, 0],
            seed,
            // A scenario that lists none has the manifest's.
            invariants: Vec::new(),
            saves: Default::default(),
        };
        let default = match &facts.world {
            Some(world) => in_scene.in_world(world, [0, 0]),
            None => in_scene,
        };
        let scenario = Scenario {
            game_hash: Some(self.build.hash),
            ..self.rules.rules.start(default).scenario(1)
        };
        let refuse = |why| Kind::BadGame.because(format_args!("its rules allow no start: {why}"));
        scenario.to_json().map_err(refuse)
    }

    pub fn rules_hash(&self) -> Hash {
        Hash::of(self.rules.text.as_bytes())
    }
}
