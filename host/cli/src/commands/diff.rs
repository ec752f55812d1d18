//! `vitrine diff`.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use serde_json::value::RawValue;
use vitrine_check::{Difference, TraceLine};
use vitrine_format::{DiskError, escape, quote};

use crate::error::{Error, Result};
use crate::output::{self, Status};

const LONGEST_LINE: u64 = 1 << 30;

#[derive(Args)]
#[command(
    after_help = "The exit code is 3 if the traces differ. If one begins later, as after a restore, they are \
compared from that tick.\n\nExample:\n  vitrine diff out/before/trace.jsonl out/after"
)]
pub struct Diff {
    /// A trace, or a folder that holds trace.jsonl
    a: PathBuf,
    /// Another
    b: PathBuf,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    same: bool,
    /// How many ticks are equal in both, before any difference.
    ticks: u64,
    #[serde(flatten)]
    difference: Option<Difference>,
}

struct Trace {
    path: PathBuf,
    reader: BufReader<File>,
    /// Empty at the end.
    line: String,
    number: u64,
}

impl Trace {
    fn open(given: &Path) -> Result<Self> {
        let path = if given.is_dir() {
            given.join("trace.jsonl")
        } else {
            given.into()
        };
        let file = File::open(&path).map_err(|cause| DiskError::Read {
            path: path.clone(),
            cause,
        })?;
        let mut trace = Self {
            path,
            reader: BufReader::new(file),
            line: String::new(),
            number: 0,
        };
        trace.advance()?;
        Ok(trace)
    }

    fn advance(&mut self) -> Result<()> {
        loop {
            self.line.clear();
            self.number += 1;
            let read = (&mut self.reader)
                .take(LONGEST_LINE)
                .read_line(&mut self.line);
            let read = read.map_err(|cause| DiskError::Read {
                path: self.path.clone(),
                cause,
            })?;
            if read == 0 || !self.text().is_empty() {
                return Ok(());
            }
        }
    }

    fn text(&self) -> &str {
        self.line.trim_start_matches('\u{feff}').trim()
    }

    fn parsed(&self) -> Result<Option<TraceLine<'_>>> {
        let parsed = (!self.line.is_empty())
            .then(|| TraceLine::parse(self.text()))
            .transpose();
        parsed.map_err(|error| {
            let cause = escape(&error.to_string().chars().take(200).collect::<String>());
            Error::new(format!(
                "line {} is not a line of a trace: {cause}",
                self.number
            ))
            .about(&self.path)
        })
    }

    fn tick(&self) -> Result<Option<u64>> {
        Ok(self.parsed()?.map(|line| line.tick))
    }
}

impl Diff {
    pub fn run(self) -> Result {
        let (mut a, mut b) = (Trace::open(&self.a)?, Trace::open(&self.b)?);
        let start = a.tick()?.max(b.tick()?);
        for trace in [&mut a, &mut b] {
            while trace.tick()?.is_some_and(|tick| Some(tick) < start) {
                trace.advance()?;
            }
        }
        let mut ticks = 0;
        let difference = loop {
            if a.line.is_empty() && b.line.is_empty() {
                break None;
            }
            if a.text() != b.text()
                && let Some(difference) = compare(a.parsed()?, b.parsed()?)
            {
                break Some(difference);
            }
            ticks += 1;
            a.advance()?;
            b.advance()?;
        };
        if let Some(difference) = &difference {
            output::note(describe(difference));
        }
        let same = difference.is_none();
        output::report(&Report {
            ok: true,
            same,
            ticks,
            difference,
        })?;
        Ok(Status::of_verdict(same))
    }
}

fn compare(a: Option<TraceLine>, b: Option<TraceLine>) -> Option<Difference> {
    let ticks = [&a, &b].map(|line| line.as_ref().map(|line| line.tick));
    match (a, b) {
        (Some(a), Some(b)) if a.tick == b.tick => a.difference(&b),
        _ => {
            let [a, b] = ticks.map(|tick| RawValue::from_string(tick?.to_string()).ok());
            Some(Difference {
                tick: ticks.into_iter().flatten().min()?,
                entity: None,
                field: "tick".into(),
                a,
                b,
            })
        }
    }
}

fn describe(
    Difference {
        tick,
        entity,
        field,
        a,
        b,
    }: &Difference,
) -> String {
    let show = |side: &Option<Box<RawValue>>| match side {
        Some(value) => escape(&value.get().chars().take(200).collect::<String>()),
        None => "absent".into(),
    };
    let entity = entity.as_ref().map_or(String::new(), |entity| {
        format!("entity {} ", quote(&entity.name))
    });
    let subject = format!("{entity}{}", escape(field));
    format!(
        "tick {tick}: {} is {} in A and {} in B",
        subject.trim_end(),
        show(a),
        show(b)
    )
}
