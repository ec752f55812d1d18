//! Reads a case, and makes its game and scenario.

use std::collections::BTreeMap;
use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use vitrine_format::{Files, MAX_JSON_BYTES, escape, pack, read_file};

use crate::guest;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// A case that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("the case {}: {}", escape(.name), escape(.why))]
pub struct CaseError {
    name: String,
    why: String,
}

/// The game file of a guest that is written as a case's is. `settings` may have a case's `kinds`,
/// `invariants`, `entities` and `files`.
///
/// # Errors
/// If either is malformed.
pub fn game(mut settings: Value, source: &str) -> Result<Vec<u8>, CaseError> {
    for key in ["vitrine", "rule", "about"] {
        settings[key] = "".into();
    }
    let header = serde_json::from_value::<Header>(settings).map_err(|error| error.to_string());
    let game = header.and_then(|header| header.game(source));
    game.map_err(|why| CaseError {
        name: "given".into(),
        why,
    })
}

/// The JSON at the top of a case.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    vitrine: String,
    rule: String,
    #[serde(rename = "about")]
    _about: String,
    #[serde(default)]
    kinds: Vec<String>,
    #[serde(default)]
    invariants: Vec<String>,
    #[serde(default)]
    entities: Vec<Value>,
    #[serde(default)]
    files: BTreeMap<String, Value>,
    #[serde(default)]
    scenario: Map<String, Value>,
    limits: Option<Value>,
    restore_at: Option<u64>,
    render: Option<Render>,
    #[serde(default)]
    expect: Expected,
}

/// A picture of the last tick, taken instead of the simulation.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Render {
    /// Flags for `render`.
    #[serde(default)]
    pub flags: Vec<String>,
    /// Rows of one character for each pixel.
    #[serde(default)]
    pub picture: Vec<String>,
    /// The colour that each character stands for.
    #[serde(default)]
    pub colors: BTreeMap<char, String>,
}

/// What a host must answer.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Expected {
    /// The report's `failure`.
    pub failure: Option<Value>,
    /// The game does not load, and the error has each of these words.
    pub refused: Option<Vec<String>>,
    /// Other keys of the report.
    #[serde(default)]
    pub report: Map<String, Value>,
}

/// One rule, and a game that shows whether a host keeps it.
pub struct Case {
    /// Its path among the cases, without the suffix.
    pub name: String,
    /// The page and heading of the docs that it checks.
    pub rule: String,
    /// The game file.
    pub game: Vec<u8>,
    /// The scenario file.
    pub scenario: Value,
    /// The limits file, if the case changes any.
    pub limits: Option<Value>,
    pub(crate) restore_at: Option<u64>,
    pub(crate) render: Option<Render>,
    pub(crate) expect: Expected,
    pub(crate) trace: Option<String>,
}

impl Case {
    /// The cases that come with this host, by name. Only those whose name `is_wanted` are built.
    ///
    /// # Errors
    /// If one is malformed.
    pub fn built_in(is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Self>, CaseError> {
        let files = BUILT_IN.dirs().flat_map(Dir::files);
        Self::parse_all(
            files
                .map(|file| {
                    (
                        file.path().to_string_lossy().into(),
                        file.contents().to_vec(),
                    )
                })
                .collect(),
            is_wanted,
        )
    }

    /// The same of the `.wat` cases in a folder and in the folders directly under it.
    ///
    /// # Errors
    /// If one is malformed or cannot be read.
    pub fn in_folder(
        folder: &Path,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<Self>, CaseError> {
        let error = |path: &Path, why: String| CaseError {
            name: path.display().to_string(),
            why,
        };
        let list = |folder: &Path| {
            let entries =
                std::fs::read_dir(folder).map_err(|cause| error(folder, cause.to_string()))?;
            Ok(entries
                .flatten()
                .map(|entry| entry.path())
                .collect::<Vec<_>>())
        };
        let mut files = BTreeMap::new();
        for entry in list(folder)? {
            for path in if entry.is_dir() {
                list(&entry)?
            } else {
                vec![entry]
            } {
                if path
                    .extension()
                    .is_some_and(|suffix| suffix.eq_ignore_ascii_case("wat"))
                {
                    let bytes = read_file(&path, MAX_JSON_BYTES)
                        .map_err(|cause| error(&path, cause.to_string()))?;
                    files.insert(
                        path.strip_prefix(folder)
                            .unwrap_or(&path)
                            .to_string_lossy()
                            .into(),
                        bytes,
                    );
                }
            }
        }
        Self::parse_all(files, is_wanted)
    }

    /// Whether the game is meant to be refused or to fail.
    pub fn misbehaves(&self) -> bool {
        self.expect.failure.is_some() || self.expect.refused.is_some()
    }

    fn parse_all(
        files: BTreeMap<String, Vec<u8>>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<Self>, CaseError> {
        let named = files.into_iter().map(|(path, bytes)| {
            let name = path.rsplit_once('.').map_or(&*path, |(name, _)| name);
            (name.replace('\\', "/"), bytes)
        });
        let parse = |(name, bytes): (String, Vec<u8>)| {
            let text = vitrine_format::decode_text(&bytes).map_err(|error| error.to_string());
            text.and_then(|text| Self::parse(&name, &text.replace("\r\n", "\n")))
                .map_err(|why| CaseError { name, why })
        };
        named
            .filter(|(name, _)| is_wanted(name))
            .map(parse)
            .collect()
    }

    fn parse(name: &str, text: &str) -> Result<Self, String> {
        let (header, rest) = (text
            .strip_prefix("(;")
            .and_then(|text| text.split_once(";)")))
        .ok_or("it must begin with its settings in a block comment")?;
        let header: Header = serde_json::from_str(header).map_err(|error| error.to_string())?;
        if header.vitrine != "case/1" {
            return Err("its tag must be \"case/1\"".into());
        }
        let (source, trace) = match rest.split_once("(;trace\n") {
            Some((source, trace)) => (
                source,
                Some(trace.trim_end().trim_end_matches(";)").to_owned()),
            ),
            None => (rest, None),
        };
        let Expected {
            failure,
            refused,
            report,
        } = &header.expect;
        if trace.is_none()
            && failure.is_none()
            && refused.is_none()
            && report.is_empty()
            && header
                .render
                .as_ref()
                .is_none_or(|render| render.picture.is_empty())
        {
            return Err("it expects nothing".into());
        }
        let mut scenario = json!({"vitrine": "scenario/1", "scene": "main", "ticks": 1});
        if header.scenario.contains_key("world") {
            scenario = json!({"vitrine": "scenario/1", "ticks": 1});
        }
        header
            .scenario
            .iter()
            .for_each(|(key, value)| scenario[key] = value.clone());
        Ok(Self {
            name: name.into(),
            game: header.game(source)?,
            rule: header.rule,
            scenario,
            limits: header.limits,
            restore_at: header.restore_at,
            render: header.render,
            expect: header.expect,
            trace,
        })
    }
}

impl Header {
    fn game(&self, source: &str) -> Result<Vec<u8>, String> {
        let code = guest::assemble(source, &self.kinds, &self.invariants)?;
        Ok(pack(&code, &self.project()?))
    }

    fn project(&self) -> Result<Files, String> {
        let camera = json!({"position": [0, 0, 10], "look_at": [0, 0, 0]});
        let mut files = BTreeMap::from([
            (
                "vitrine.json".into(),
                json!({"vitrine": "project/1", "name": "case"}),
            ),
            (
                "assets/scenes/main.scene.json".into(),
                json!({"vitrine": "scene/1", "camera": camera, "entities": self.entities}),
            ),
        ]);
        files.extend(self.files.clone());
        Files::new(
            files
                .into_iter()
                .map(|(path, json)| (path, json.to_string())),
        )
        .map_err(|error| error.to_string())
    }
}
