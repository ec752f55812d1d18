//! Times two things in turns, so that both meet the same machine.

use std::time::Instant;

use serde::Serialize;

use crate::Result;

#[derive(Serialize)]
pub struct Row {
    name: String,
    /// The median, over the rounds, of our time over the peer's.
    ratio: f64,
    target: f64,
}

pub struct Bench {
    wanted: Vec<String>,
    pub rows: Vec<Row>,
}

impl Bench {
    pub fn new(wanted: impl Iterator<Item = String>) -> Self {
        println!(
            "{:<16} {:>11} {:>11} {:>8} {:>15} {:>7}",
            "name", "ours", "peer", "ratio", "quartiles", "target"
        );
        Self {
            wanted: wanted.collect(),
            rows: Vec::new(),
        }
    }

    pub fn wants(&self, name: &str) -> bool {
        let picks = |wanted: &String| match wanted.strip_suffix('*') {
            Some(start) => name.starts_with(start),
            None => name == wanted,
        };
        self.wanted.is_empty() || self.wanted.iter().any(picks)
    }

    /// Runs `ours` and `peer` `rounds` × `repeats` times each, and records the row.
    pub fn compare(
        &mut self,
        row: (&str, f64),
        (rounds, repeats): (usize, usize),
        mut ours: impl FnMut() -> Result,
        mut peer: impl FnMut() -> Result,
    ) -> Result {
        let time = |work: &mut dyn FnMut() -> Result| -> Result<f64> {
            let start = Instant::now();
            (0..repeats).try_for_each(|_| work())?;
            Ok(start.elapsed().as_secs_f64() * 1e3 / repeats as f64)
        };
        let mut pairs = Vec::new();
        for _ in 0..rounds {
            pairs.push((time(&mut ours)?, time(&mut peer)?));
        }
        self.record(row, &pairs);
        Ok(())
    }

    /// Records a row that has no peer: the amount stands in the ratio's place.
    pub fn record_amount(&mut self, (name, target): (&str, f64), amount: f64, unit: &str) {
        let verdict = if amount <= target { "" } else { "  missed" };
        println!("{name:<16} {amount:>8.3} {unit:<39} {target:>7}{verdict}");
        self.rows.push(Row {
            name: name.into(),
            ratio: amount,
            target,
        });
    }

    /// Records a row from each round's milliseconds, ours and the peer's, and returns its ratio.
    pub fn record(&mut self, (name, target): (&str, f64), pairs: &[(f64, f64)]) -> f64 {
        let quartiles = |value: fn(&(f64, f64)) -> f64| {
            let mut values: Vec<f64> = pairs.iter().map(value).collect();
            values.sort_by(f64::total_cmp);
            [1, 2, 3].map(|quarter| values[quarter * values.len() / 4])
        };
        let ([_, ours, _], [_, peer, _]) = (quartiles(|pair| pair.0), quartiles(|pair| pair.1));
        let [low, ratio, high] = quartiles(|pair| pair.0 / pair.1);
        let verdict = if ratio <= target { "" } else { "  missed" };
        println!(
            "{name:<16} {ours:>8.3} ms {peer:>8.3} ms {ratio:>8.3} {low:>7.3}-{high:<7.3} {target:>7}{verdict}"
        );
        self.rows.push(Row {
            name: name.into(),
            ratio,
            target,
        });
        ratio
    }
}
