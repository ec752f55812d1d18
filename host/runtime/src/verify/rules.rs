//! What a server lets a recording use.

use std::collections::BTreeMap;

use serde_json::Value;
use vitrine_format::{Check, Expectation, Manifest, Scenario, quote};

use super::verification::{Rejection, RejectionKind};
use crate::game::Game;
use crate::start::Start;

const MOST_EXPECTATIONS: usize = 256;

/// What a recording may use, and the values to report. [`parse`](Self::parse) reads them.
///
/// The default allows the game's default start, any seed, no saves, 225,000 ticks and
/// 50,000,000,000 fuel, and reports no values.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// `None` is the game's default scene, unless it has a default world.
    pub(super) scenes: Option<Allowed<Vec<String>>>,
    /// `None` is the game's default world.
    pub(super) worlds: Option<Allowed<Vec<String>>>,
    /// A world's start cells.
    pub(super) at: Allowed<Vec<[i32; 2]>>,
    pub(super) seeds: Allowed<Vec<u64>>,
    pub(super) saves: Allowed<BTreeMap<String, Value>>,
    pub(super) max_ticks: u64,
    pub(super) max_fuel: u64,
    /// Checks whose verdict is ignored: only what they find is wanted.
    pub(super) values: BTreeMap<String, Check>,
    pub(super) scoring: Option<Scoring>,
}

/// How a board ranks runs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scoring {
    /// The name of the value that is the score.
    pub value: String,
    /// Where that value comes from.
    pub source: Check,
    /// Whether the lowest score is the best, as a time is.
    pub lowest_wins: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Allowed<T> {
    Any,
    Only(T),
}

impl<T> Allowed<T> {
    fn admits(&self, matches: impl FnOnce(&T) -> bool) -> bool {
        match self {
            Self::Any => true,
            Self::Only(only) => matches(only),
        }
    }
}

impl<T> Allowed<Vec<T>> {
    fn first(&self) -> Option<&T> {
        match self {
            Self::Any => None,
            Self::Only(only) => only.first(),
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            scenes: None,
            worlds: None,
            at: Allowed::Only(vec![[0, 0]]),
            seeds: Allowed::Any,
            saves: Allowed::Only(BTreeMap::new()),
            max_ticks: 225_000,
            max_fuel: 50_000_000_000,
            values: BTreeMap::new(),
            scoring: None,
        }
    }
}

impl Rules {
    /// How runs are ranked, if the rules name a score.
    pub fn scoring(&self) -> Option<&Scoring> {
        self.scoring.as_ref()
    }

    /// The most ticks in a run.
    pub fn max_ticks(&self) -> u64 {
        self.max_ticks
    }

    /// A start that they allow: a game's `default` one, or else the first that they list.
    pub fn start(&self, default: Start) -> Start {
        let admits = |names: &Option<Allowed<Vec<String>>>, name: &String| {
            (names.as_ref()).is_none_or(|names| names.admits(|names| names.contains(name)))
        };
        let is_allowed = match &default.world {
            Some(world) => admits(&self.worlds, world),
            None => admits(&self.scenes, &default.scene),
        };
        let scene = self.scenes.as_ref().and_then(Allowed::first);
        let world = self.worlds.as_ref().and_then(Allowed::first);
        let mut start = match (scene, world) {
            (Some(scene), _) if !is_allowed => default.in_scene(scene),
            (None, Some(world)) if !is_allowed => default.in_world(world, [0, 0]),
            _ => default,
        };
        if start.world.is_some() {
            start.at = self.at.first().copied().unwrap_or(start.at);
        }
        if let Allowed::Only(saves) = &self.saves {
            let texts = saves
                .iter()
                .map(|(name, it)| (name.clone(), it.to_string()));
            start.saves = texts.collect();
        }
        start
    }

    /// Everything that can be refused without running the game.
    pub(super) fn admit(&self, game: &Game, recording: &Scenario) -> Result<(), Rejection> {
        if let Some(made_with) = recording.game_hash.filter(|&it| it != game.hash()) {
            return Err(RejectionKind::OtherGame.because(format_args!(
                "the recording is of the game {made_with}, but this one is {}",
                game.hash()
            )));
        }
        let objection = self.objection(game, recording);
        objection.map_or(Ok(()), |why| Err(RejectionKind::Forbidden.because(why)))
    }

    fn objection(&self, game: &Game, recording: &Scenario) -> Option<String> {
        let manifest = &game.project().manifest;
        let Scenario {
            seed,
            ticks,
            invariants,
            ..
        } = recording;
        Some(
            if let Some(why) = self.objection_to_start(manifest, recording) {
                why
            } else if !self.seeds.admits(|seeds| seeds.contains(seed)) {
                format!("the seed {seed} is not among the rules' `seeds`")
            } else if let Some(name) = self.differing_save(&recording.saves) {
                format!(
                    "the starting save {} is not as in the rules' `saves`, which allow none by default; \"any\" allows all",
                    quote(name)
                )
            } else if *ticks > self.max_ticks {
                format!(
                    "the recording has {ticks} ticks, and the rules' `max_ticks` is {}",
                    self.max_ticks
                )
            } else if !invariants.is_empty() && *invariants != manifest.invariants {
                "the recording's `invariants` are not the game's own; leave them out".into()
            } else if recording.expect.len() > MOST_EXPECTATIONS {
                format!("the recording has more than the {MOST_EXPECTATIONS} expectations allowed")
            } else {
                return None;
            },
        )
    }

    fn objection_to_start(&self, manifest: &Manifest, recording: &Scenario) -> Option<String> {
        let default_world = manifest.default_world.as_ref();
        let default_scene = Some(&manifest.default_scene).filter(|_| default_world.is_none());
        let (what, name, allowed, default) = match &recording.world {
            Some(world) => ("world", world, &self.worlds, default_world),
            None => ("scene", &recording.scene, &self.scenes, default_scene),
        };
        let is_allowed = match allowed {
            Some(names) => names.admits(|names| names.contains(name)),
            None => Some(name) == default,
        };
        if !is_allowed {
            let name = quote(name);
            return Some(format!(
                "the {what} {name} is not among the rules' `{what}s`"
            ));
        }
        let at = recording.at;
        let is_allowed = recording.world.is_none() || self.at.admits(|cells| cells.contains(&at));
        (!is_allowed).then(|| format!("the start cell {at:?} is not among the rules' `at`"))
    }

    fn differing_save<'a>(&'a self, given: &'a BTreeMap<String, String>) -> Option<&'a String> {
        let Allowed::Only(wanted) = &self.saves else {
            return None;
        };
        let is_same = |name: &String| match (given.get(name), wanted.get(name)) {
            (Some(json), Some(wanted)) => {
                serde_json::from_str::<Value>(json).is_ok_and(|save| save == *wanted)
            }
            _ => false,
        };
        given
            .keys()
            .chain(wanted.keys())
            .find(|name| !is_same(name))
    }

    pub(super) fn value_names(&self) -> impl Iterator<Item = String> {
        self.values.keys().cloned()
    }

    pub(super) fn values_at(&self, tick: u64) -> impl Iterator<Item = Expectation> {
        let checks = self.values.values().cloned();
        checks.map(move |check| Expectation { tick, check })
    }
}
