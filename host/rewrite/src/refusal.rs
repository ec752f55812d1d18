//! Why a component is not admitted.

use std::fmt;

use serde::Serialize;

/// One reason to refuse a component.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// What is wrong. It may quote the component's text: escape it.
    pub what: String,
    /// What its author can do.
    pub cure: String,
}

impl Problem {
    /// A problem with its cure.
    pub fn new(what: impl Into<String>, cure: impl Into<String>) -> Self {
        Self {
            what: what.into(),
            cure: cure.into(),
        }
    }

    pub(crate) fn malformed(error: impl fmt::Display) -> Self {
        Self::new(
            format!("it is not a valid component: {error}"),
            "build it again",
        )
    }

    pub(crate) fn invalid_once_metered(error: wasmparser::BinaryReaderError) -> Self {
        let what = format!(
            "once it is metered it is no longer valid: {}",
            error.message()
        );
        Self::new(what, "make that part smaller, or give it another name")
    }

    pub(crate) fn over_limit(what: &str, found: u64, name: &str, limit: u64) -> Option<Self> {
        (found > limit).then(|| {
            let what = format!("{what} is {found}, past the limit `{name}` of {limit}");
            Self::new(
                what,
                "make it smaller, or have the host's owner raise the limit",
            )
        })
    }
}

/// All the reasons for which a component is not admitted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Refusal {
    /// At least one.
    pub problems: Vec<Problem>,
}

impl Refusal {
    pub(crate) fn of(mut problems: Vec<Problem>) -> Self {
        const MOST: usize = 50;
        let mut seen = std::collections::HashSet::new();
        problems.retain(|problem| seen.len() < MOST && seen.insert(problem.what.clone()));
        Self { problems }
    }

    /// Refuses if there is any problem.
    pub fn if_any(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Self::of(problems))
        }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self {
            problems: vec![problem],
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the component is refused:")?;
        for Problem { what, cure } in &self.problems {
            write!(f, "\n  {}; {cure}", vitrine_format::escape(what))?;
        }
        Ok(())
    }
}
