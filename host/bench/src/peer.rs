//! Builds a program of `host/bench/peers`, and talks to it line by line.

use std::fmt::Display;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use crate::{Result, repository};

pub struct Peer {
    process: Child,
    input: BufWriter<ChildStdin>,
    output: BufReader<ChildStdout>,
}

impl Peer {
    pub fn start(package: &str) -> Result<Self> {
        Self::start_as(package, "release", None)
    }

    /// With link-time optimisation, and every instruction that this CPU has.
    pub fn start_tuned(package: &str) -> Result<Self> {
        Self::start_as(package, "tuned", Some("-Ctarget-cpu=native"))
    }

    fn start_as(package: &str, profile: &str, flags: Option<&str>) -> Result<Self> {
        let target = repository().join("target/peers");
        let built = Command::new(env!("CARGO"))
            .args([
                "build",
                "--profile",
                profile,
                "--locked",
                "-p",
                package,
                "--target-dir",
            ])
            .arg(&target)
            // Or rustup would obey a toolchain file that some dependency has in its folder.
            .env("RUSTC", Path::new(env!("CARGO")).with_file_name("rustc"))
            .envs(flags.map(|flags| ("RUSTFLAGS", flags)))
            .current_dir(repository().join("host/bench/peers"))
            .status()?;
        if !built.success() {
            return Err(format!("{package} did not build").into());
        }
        let mut process = Command::new(target.join(profile).join(package))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        Ok(Self {
            input: BufWriter::new(process.stdin.take().ok_or("no pipe to the peer")?),
            output: BufReader::new(process.stdout.take().ok_or("no pipe from the peer")?),
            process,
        })
    }

    pub fn tell(&mut self, line: impl Display) -> Result {
        Ok(writeln!(self.input, "{line}")?)
    }

    /// Has it play some ticks, and returns the words of its answer.
    pub fn play<const N: usize>(&mut self, ticks: usize) -> Result<[String; N]> {
        self.tell(ticks)?;
        self.input.flush()?;
        let mut line = String::new();
        self.output.read_line(&mut line)?;
        let words: Vec<String> = line.split_whitespace().map(Into::into).collect();
        Ok(words
            .try_into()
            .map_err(|_| format!("the peer answered {line:?}"))?)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Both fail only if it has already gone.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
