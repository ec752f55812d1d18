//! `vitrine conformance`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde::Serialize;
use vitrine_conformance::{Case, CaseResult, Host};
use vitrine_format::escape;

use crate::engine_args::Engine;
use crate::error::{Error, Result};
use crate::output::{self, Status};

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine conformance --engine pulley
  vitrine conformance --host 'qemu-aarch64 ./my-host' limits/")]
pub struct Conformance {
    /// Run only the cases whose names contain one of these
    filters: Vec<String>,
    /// The host's command, to which `simulate` and its arguments are appended [default: this one]
    #[arg(long, value_name = "COMMAND")]
    host: Option<String>,
    /// Pass --engine to the host
    #[arg(long, value_enum)]
    engine: Option<Engine>,
    /// A folder of cases to run instead of the built-in ones
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Fail a command that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    timeout: u32,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    verdict: &'static str,
    passed: usize,
    failed: usize,
    cases: Vec<CaseResult>,
}

impl Conformance {
    pub fn run(self) -> Result {
        let host = self.host()?;
        let is_wanted = |name: &str| {
            self.filters.is_empty() || self.filters.iter().any(|part| name.contains(part))
        };
        let cases = match &self.cases {
            Some(folder) => Case::in_folder(folder, is_wanted),
            None => Case::built_in(is_wanted),
        };
        let cases = cases.map_err(Error::new)?;
        if cases.is_empty() {
            return Err(Error::new("no case matches"));
        }
        let results = host.run_all(&cases, |result| match &result.why {
            None => output::note(format_args!("pass {}", escape(&result.name))),
            Some(why) => output::note(escape(&format!(
                "FAIL {} ({}): {why}",
                result.name, result.rule
            ))),
        });
        let passed = results.iter().filter(|result| result.pass).count();
        let failed = results.len() - passed;
        output::report(&Report {
            ok: true,
            verdict: output::verdict(failed == 0),
            passed,
            failed,
            cases: results,
        })?;
        Ok(Status::of_verdict(failed == 0))
    }

    fn host(&self) -> Result<Host> {
        let words = match &self.host {
            Some(command) => shlex::split(command)
                .unwrap_or_default()
                .into_iter()
                .map(Into::into)
                .collect(),
            None => vec![
                std::env::current_exe()
                    .map_err(Error::new)?
                    .into_os_string(),
            ],
        };
        let Some((program, arguments)) = words.split_first() else {
            return Err(Error::usage(
                "--host needs a command, with its quotes closed",
            ));
        };
        let engine = self.engine.map(|engine| {
            if engine == Engine::Pulley {
                "pulley"
            } else {
                "cranelift"
            }
        });
        let timeout = Duration::from_secs(self.timeout.into());
        Ok(Host {
            program: program.clone(),
            arguments: arguments.to_vec(),
            engine,
            timeout,
        })
    }
}
