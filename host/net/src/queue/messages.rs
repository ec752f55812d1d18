//! The JSON that is stored on the server.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use vitrine_host::Hash;

use super::error::{QueueError, Result};

/// Some bytes: in the message itself, or in the object store.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Text(String),
    Object(#[serde(deserialize_with = "hash")] Hash),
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
        #[serde(deserialize_with = "hash")]
        game: Hash,
        recording: Part,
        #[serde(skip_serializing_if = "Option::is_none")]
        rules: Option<Part>,
    },
}

impl Job {
    pub fn id(&self) -> Hash {
        let Self::V1 {
            game,
            recording,
            rules,
        } = self;
        job_id(*game, recording.hash(), rules.as_ref().map(Part::hash))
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

fn hash<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Hash, D::Error> {
    let text = String::deserialize(deserializer)?;
    text.parse().map_err(D::Error::custom)
}
