//! The server's end of a helper.

use std::io;
use std::process::Stdio;
use std::time::Duration;

use futures_util::StreamExt;
use tokio::io::AsyncWriteExt;
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio_util::codec::{FramedRead, LengthDelimitedCodec};
use vitrine_host::Backend;

use super::protocol::{Answer, Setup, Task, decode, encode};
use crate::settings::Settings;

/// Why a helper gave no answer.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Lost {
    #[error("it took more than the {} s that this server allows", .0.as_secs_f64())]
    Late(Duration),
    #[error("the process that ran it has died")]
    Died,
    #[error("the server cannot start a process for it: {0}")]
    NotStarted(io::ErrorKind),
}

/// Dropping it kills the process.
pub struct Helper {
    pub input: ChildStdin,
    pub answers: Answers,
    _child: Child,
}

pub struct Answers(FramedRead<ChildStdout, LengthDelimitedCodec>);

impl Helper {
    pub async fn start(settings: &Settings, is_urgent: bool) -> Result<Self, Lost> {
        let (program, argument) = &settings.helper;
        let mut command = Command::new(program);
        command.arg(argument).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        for secret in [
            "VITRINE_OWNER_TOKEN",
            "VITRINE_NATS_TOKEN",
            "VITRINE_NATS_PASSWORD",
        ] {
            command.env_remove(secret);
        }
        // Ctrl+C is for the server, which needs its helpers to end the matches.
        #[cfg(unix)]
        command.process_group(0).arg0("vitrine");
        let mut child = command
            .spawn()
            .map_err(|error| Lost::NotStarted(error.kind()))?;
        let (input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or(Lost::Died)?;
        let frames = LengthDelimitedCodec::builder()
            .max_frame_length(u32::MAX as usize)
            .new_read(output);
        let mut helper = Self {
            input,
            answers: Answers(frames),
            _child: child,
        };
        let options = &settings.options;
        let setup = Setup {
            limits: serde_json::to_string(&options.limits).expect("limits have string keys"),
            uses_pulley: options.backend == Backend::Pulley,
            compile_cache: options.compile_cache.clone(),
            deadline: settings.deadline,
            is_urgent,
        };
        helper.send(encode(&setup)).await?;
        Ok(helper)
    }

    async fn send(&mut self, message: io::Result<Vec<u8>>) -> Result<(), Lost> {
        let message = message.map_err(|error| Lost::NotStarted(error.kind()))?;
        self.input.write_all(&message).await.map_err(|_| Lost::Died)
    }

    /// Gives it a task, and waits for the first answer.
    pub async fn ask(&mut self, task: &Task, time: Duration) -> Result<Answer, Lost> {
        let sent = tokio::time::timeout(time, self.send(encode(task))).await;
        sent.map_err(|_| Lost::Late(time))??;
        self.answers.next(time).await
    }
}

impl Answers {
    pub async fn next(&mut self, time: Duration) -> Result<Answer, Lost> {
        let frame = tokio::time::timeout(time, self.0.next()).await;
        let frame = frame.map_err(|_| Lost::Late(time))?.ok_or(Lost::Died)?;
        frame
            .and_then(|bytes| decode(&bytes))
            .map_err(|_| Lost::Died)
    }
}
