//! The JSON that is stored on the server.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use vitrine_host::Hash;

use super::error::{QueueError, Result};

/// Some bytes: in the message itself, or in the object store.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Text(String),
    Object(Hash),
}

impl Part {
    fn hash(&self) -> Hash {
        match self {
            Self::Text(text) => Hash::of(text.as_bytes()),
            Self::Object(hash) => *hash,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "vitrine", deny_unknown_fields)]
pub enum Job {
    #[serde(rename = "job/1")]
    V1 {
        game: Hash,
        recording: Part,
        #[serde(skip_serializing_if = "Option::is_none")]
        rules: Option<Part>,
    },
    #[serde(rename = "score-job/1")]
    Score {
        game: Hash,
        recording: Part,
        rules: Part,
        seed: u64,
    },
}

impl Job {
    pub fn id(&self) -> Hash {
        match self {
            Self::V1 {
                game,
                recording,
                rules,
            } => job_id(*game, recording.hash(), rules.as_ref().map(Part::hash)),
            Self::Score {
                game,
                recording,
                rules,
                seed,
            } => {
                let [recording, rules] = [recording, rules].map(Part::hash);
                Hash::of(format!("score-job/1 {game} {recording} {rules} {seed}").as_bytes())
            }
        }
    }
}

pub fn job_id(game: Hash, recording: Hash, rules: Option<Hash>) -> Hash {
    let rules = rules.map_or("none".into(), |rules| rules.to_string());
    Hash::of(format!("job/1 {game} {recording} {rules}").as_bytes())
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "vitrine")]
pub enum JobResult {
    #[serde(rename = "result/1")]
    V1 { verification: Part },
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "vitrine")]
pub enum FailedJob {
    #[serde(rename = "failed-job/1")]
    V1 {
        reason: String,
        deliveries: i64,
        message: Part,
    },
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).expect("messages have string keys")
}

pub fn decode<T: DeserializeOwned>(what: &'static str, bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes).map_err(|error| QueueError::Unusable(what, error.to_string()))
}
