//! Drives a host through its command line, and judges what it answers.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use vitrine_format::{Color, Hash, read_file};
use vitrine_host::assets::Image;

use crate::Case;
use crate::case::Render;

/// Why a case fails.
type Judged<T = ()> = Result<T, String>;

const LARGEST_OUTPUT: u64 = 256 << 20;

/// A host's command.
pub struct Host {
    /// The program.
    pub program: OsString,
    /// The arguments that come before the subcommand.
    pub arguments: Vec<OsString>,
    /// Passed as `--engine`.
    pub engine: Option<&'static str>,
    /// How long one command may take.
    pub timeout: Duration,
}

/// How a host fared on one case.
#[derive(Debug, Serialize)]
pub struct CaseResult {
    /// The case.
    pub name: String,
    /// The rule that it checks.
    pub rule: String,
    /// Whether the host kept it.
    pub pass: bool,
    /// If not, what the host did. It may quote the host: escape it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// How long the host took. It is no part of the verdict.
    pub milliseconds: u128,
}

impl Host {
    /// Runs cases on all cores, telling `progress` of each as it ends.
    pub fn run_all(
        &self,
        cases: &[Case],
        progress: impl Fn(&CaseResult) + Sync,
    ) -> Vec<CaseResult> {
        let run = |case: &Case| {
            let start = Instant::now();
            let why = self.judge(case).err();
            let (name, rule) = (case.name.clone(), case.rule.clone());
            CaseResult {
                name,
                rule,
                pass: why.is_none(),
                why,
                milliseconds: start.elapsed().as_millis(),
            }
        };
        cases
            .par_iter()
            .with_max_len(1)
            .map(run)
            .inspect(&progress)
            .collect()
    }

    fn judge(&self, case: &Case) -> Judged {
        let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
        let folder = folder.path();
        write(folder, "game.wasm", &case.game)?;
        if let Some(render) = &case.render {
            return self.check_picture(case, folder, render);
        }
        write(
            folder,
            "scenario.json",
            case.scenario.to_string().as_bytes(),
        )?;
        let (code, report) = self.call(
            case,
            folder,
            "simulate",
            &[("--scenario", "scenario.json"), ("--out", "run")],
            &[],
        )?;
        check_report(case, code, &report)?;
        if case.expect.refused.is_some() {
            return Ok(());
        }
        let trace = read(folder, "run/trace.jsonl").unwrap_or_default();
        if let Some(expected) = &case.trace {
            compare_traces(&trace, expected)?;
        }
        if code != 1 {
            same(
                "the trace hash",
                &report["trace_hash"],
                &json!(Hash::of(trace.as_bytes())),
            )?;
        }
        case.restore_at.map_or(Ok(()), |tick| {
            self.check_restore(case, folder, tick, &trace)
        })
    }

    fn check_picture(&self, case: &Case, folder: &Path, render: &Render) -> Judged {
        let mut flags = render.flags.clone();
        flags.push(format!("--tick={}", case.scenario["ticks"]));
        if let Some(row) = render.picture.first() {
            flags.extend([
                format!("--width={}", row.chars().count()),
                format!("--height={}", render.picture.len()),
            ]);
        }
        let (code, report) =
            self.call(case, folder, "render", &[("--out", "picture.png")], &flags)?;
        check_report(case, code, &report)?;
        if render.picture.is_empty() {
            return Ok(());
        }
        let png = read_file(folder.join("picture.png"), LARGEST_OUTPUT)
            .map_err(|error| error.to_string())?;
        let image = Image::decode_png(&png, 1 << 24).map_err(|error| error.to_string())?;
        let expected: Vec<char> = render.picture.concat().chars().collect();
        same(
            "the number of pixels",
            &json!(image.pixels.len()),
            &json!(expected.len()),
        )?;
        (0..)
            .zip(image.pixels.iter().zip(expected))
            .try_for_each(|(at, (pixel, symbol))| {
                let [a, r, g, b] = pixel.to_be_bytes();
                let what = format!("the pixel {},{}", at % image.width, at / image.width);
                same(
                    &what,
                    &json!(Color { r, g, b, a }.to_string()),
                    &json!(render.colors.get(&symbol)),
                )
            })
    }

    /// A snapshot restored in a new process must give the rest of the straight trace.
    fn check_restore(&self, case: &Case, folder: &Path, tick: u64, straight: &str) -> Judged {
        let scenario = &case.scenario;
        write(
            folder,
            "input.json",
            scenario
                .get("inputs")
                .unwrap_or(&json!([]))
                .to_string()
                .as_bytes(),
        )?;
        let mut take = vec![
            format!("--tick={tick}"),
            format!("--seed={}", scenario["seed"].as_u64().unwrap_or(0)),
        ];
        for key in ["scene", "world"] {
            take.extend(scenario[key].as_str().map(|name| format!("--{key}={name}")));
        }
        let at = scenario.get("at");
        take.extend(at.map(|at| format!("--at={},{}", at[0], at[1])));
        self.call(
            case,
            folder,
            "snapshot",
            &[("--input", "input.json"), ("--out", "kept")],
            &take,
        )?;
        let files = [
            ("--restore", "kept"),
            ("--input", "input.json"),
            ("--out", "rest.jsonl"),
        ];
        let ticks = format!(
            "--ticks={}",
            scenario["ticks"].as_u64().unwrap_or(0).saturating_sub(tick)
        );
        let (_, report) = self.call(case, folder, "snapshot", &files, &[ticks])?;
        let rest = read(folder, "rest.jsonl")
            .map_err(|_| format!("the restore gave no trace: {report}"))?;
        let expected: String = straight
            .split_inclusive('\n')
            .skip(tick as usize + 1)
            .collect();
        compare_traces(&rest, &expected).map_err(|why| format!("after a restore, {why}"))
    }

    /// Returns the exit code and the report.
    fn call(
        &self,
        case: &Case,
        folder: &Path,
        verb: &str,
        files: &[(&str, &str)],
        more: &[String],
    ) -> Judged<(i32, Value)> {
        let mut command = Command::new(&self.program);
        command
            .args(&self.arguments)
            .arg(verb)
            .arg(folder.join("game.wasm"))
            .args(more);
        for (flag, file) in files {
            command.arg(flag).arg(folder.join(file));
        }
        if let Some(limits) = &case.limits {
            write(folder, "limits.json", limits.to_string().as_bytes())?;
            command.arg("--limits").arg(folder.join("limits.json"));
        }
        command.args(self.engine.iter().flat_map(|engine| ["--engine", engine]));
        let code = self
            .wait_for(command, folder)
            .map_err(|error| format!("{verb} did not finish: {error}"))?;

        let (stdout, stderr) = (read(folder, "stdout")?, read(folder, "stderr")?);
        if [&stdout, &stderr]
            .iter()
            .any(|text| text.contains(|c: char| c.is_control() && !"\r\n\t".contains(c)))
        {
            return Err("it printed a control character, which could steer a terminal".into());
        }
        let report = serde_json::from_str(&stdout);
        Ok((
            code,
            report.map_err(|_| {
                format!(
                    "{verb} ended with {code} and no report: {}",
                    excerpt(&stderr)
                )
            })?,
        ))
    }

    fn wait_for(&self, mut command: Command, folder: &Path) -> std::io::Result<i32> {
        command
            .stdin(Stdio::null())
            .stdout(File::create(folder.join("stdout"))?);
        let mut child = command
            .stderr(File::create(folder.join("stderr"))?)
            .spawn()?;
        let deadline = Instant::now() + self.timeout;
        while Instant::now() < deadline {
            if let Some(status) = child.try_wait()? {
                return status
                    .code()
                    .ok_or_else(|| std::io::Error::other(status.to_string()));
            }
            std::thread::sleep(Duration::from_millis(3));
        }
        child.kill()?;
        child.wait()?;
        Err(std::io::ErrorKind::TimedOut.into())
    }
}

fn check_report(case: &Case, code: i32, report: &Value) -> Judged {
    let expect = &case.expect;
    let failing_verdict = expect
        .report
        .get("verdict")
        .is_some_and(|verdict| verdict == "fail");
    let expected_code = if case.misbehaves() {
        1
    } else if failing_verdict {
        3
    } else {
        0
    };
    if code != expected_code {
        return Err(format!(
            "the exit code is {code}, expected {expected_code}: {}",
            excerpt(&report.to_string())
        ));
    }
    let error = report["error"].as_str().unwrap_or_default();
    same(
        "failure",
        &report["failure"],
        expect.failure.as_ref().unwrap_or(&Value::Null),
    )
    .map_err(|why| format!("{why}: {}", excerpt(error)))?;
    if let Some(word) = expect
        .refused
        .iter()
        .flatten()
        .find(|word| !error.contains(*word))
    {
        return Err(format!(
            "the error does not mention {word:?}: {}",
            excerpt(error)
        ));
    }
    expect
        .report
        .iter()
        .try_for_each(|(key, value)| same(key, &report[key], value))
}

fn same(what: &str, actual: &Value, expected: &Value) -> Judged {
    match actual == expected {
        true => Ok(()),
        false => Err(format!(
            "{what} is {}, expected {expected}",
            excerpt(&actual.to_string())
        )),
    }
}

fn compare_traces(actual: &str, expected: &str) -> Judged {
    let [mut actual, mut expected] = [actual, expected].map(|trace| trace.split_inclusive('\n'));
    for number in 1.. {
        match (actual.next(), expected.next()) {
            (None, None) => break,
            (actual, expected) if actual == expected => {}
            (actual, expected) => {
                let [actual, expected] =
                    [actual, expected].map(|line| excerpt(line.unwrap_or("missing")));
                return Err(format!(
                    "line {number} of the trace is {actual}, expected {expected}"
                ));
            }
        }
    }
    Ok(())
}

fn excerpt(text: &str) -> String {
    text.trim_end().chars().take(2000).collect()
}

fn write(folder: &Path, name: &str, bytes: &[u8]) -> Judged {
    std::fs::write(folder.join(name), bytes)
        .map_err(|error| format!("cannot write {name}: {error}"))
}

fn read(folder: &Path, name: &str) -> Judged<String> {
    let bytes = read_file(folder.join(name), LARGEST_OUTPUT).map_err(|error| error.to_string())?;
    String::from_utf8(bytes).map_err(|_| format!("{name} is not UTF-8"))
}
