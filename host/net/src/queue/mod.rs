//! Verifies recordings on many machines, through a NATS JetStream server.
//!
//! A [`Submitter`] puts jobs in a queue, and any number of [`Worker`]s take them. A job's id is
//! made from its game, recording and rules, and its result is written once under that id, so it
//! does no harm to submit or deliver a job twice. Those two block, and so must not be used from an
//! async task; [`Client`] is for that.

mod client;
mod connection;
mod error;
mod games;
mod log;
mod messages;
mod signals;
mod storage;
mod submitter;
mod timed;
mod worker;

pub use async_nats;
pub use client::{Client, Outcome};
pub use connection::{Connection, Credentials};
pub use error::QueueError;
pub use log::Event;
pub use signals::Signals;
pub use submitter::Submitter;
pub use worker::Worker;
