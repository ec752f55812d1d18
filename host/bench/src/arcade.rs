//! Runs `vitrine serve` and other servers, for the rows that measure them.

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};

use crate::{Result, repository, vitrine};

pub fn until<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> Result<T> {
    let began = Instant::now();
    while began.elapsed() < Duration::from_secs(120) {
        if let Some(found) = look() {
            return Ok(found);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Err(format!("{what} did not happen").into())
}

/// It is killed when dropped.
pub struct Process {
    child: Child,
    log: NamedTempFile,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let log = NamedTempFile::new()?;
        let file = File::create(log.path())?;
        let child = command.stdout(file.try_clone()?).stderr(file).spawn()?;
        Ok(Self { child, log })
    }

    /// Waits for `words` in its output, and gives the rest of their line.
    pub fn says(&self, words: &str) -> Result<String> {
        until(words, || {
            let log = std::fs::read_to_string(self.log.path()).ok()?;
            Some(log.split_once(words)?.1.split_once('\n')?.0.into())
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A folder on the disk that the repository is on: the system's temporary one may be memory.
pub fn folder() -> Result<TempDir> {
    Ok(TempDir::new_in(repository().join("target"))?)
}

/// A sample's game file and its rules.
pub fn sample_files(name: &str) -> Result<(Vec<u8>, Vec<u8>)> {
    let project = repository().join("sample-games").join(name);
    let game = vitrine_build::project(&project, &vitrine_import::read(&project)?)?;
    Ok((game, std::fs::read(project.with_extension("rules.json"))?))
}

/// A server of one sample, on the first core alone with all its helpers.
pub struct Arcade {
    _process: Process,
    pub host: String,
    agent: ureq::Agent,
}

impl Arcade {
    pub fn start(folder: &Path, name: &str) -> Result<Self> {
        let (game, rules) = sample_files(name)?;
        std::fs::write(folder.join(format!("{name}.wasm")), game)?;
        std::fs::write(folder.join(format!("{name}.rules.json")), rules)?;
        let mut command = Command::new("taskset");
        command
            .args(["-c", "0"])
            .arg(vitrine())
            .arg("serve")
            .arg(folder);
        let process = Process::start(command.args(["--listen", "127.0.0.1:0", "--rate", "1000"]))?;
        let address = process.says("is at http://")?;
        process.says(" is ready")?;
        Ok(Self {
            host: address.split('/').next().unwrap_or_default().into(),
            agent: ureq::Agent::config_builder().proxy(None).build().into(),
            _process: process,
        })
    }

    pub fn get(&self, path: &str) -> Result<String> {
        let mut response = self
            .agent
            .get(format!("http://{}{path}", self.host))
            .call()?;
        Ok(response.body_mut().read_to_string()?)
    }

    pub fn post(&self, path: &str, secret: Option<&str>, body: &[u8]) -> Result<Value> {
        let mut request = self.agent.post(format!("http://{}{path}", self.host));
        if let Some(secret) = secret {
            request = request.header("authorization", format!("Bearer {secret}"));
        }
        let mut response = request.content_type("application/json").send(body)?;
        Ok(serde_json::from_slice(&response.body_mut().read_to_vec()?)?)
    }

    pub fn metric(&self, name: &str) -> Result<f64> {
        let value = |line: &str| line.strip_prefix(name)?.trim().parse().ok();
        Ok(self
            .get("/metrics")?
            .lines()
            .find_map(value)
            .ok_or("a metric is missing")?)
    }
}

pub fn text(value: &Value) -> Result<&str> {
    Ok(value.as_str().ok_or("the server's answer lacks a text")?)
}
