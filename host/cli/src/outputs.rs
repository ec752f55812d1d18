//! Checks the files that a command will write, before it does its work.

use std::path::{Path, PathBuf};

use vitrine_format::{Files, check_writable, escape, resolve_path};

use crate::error::{Error, Result};
use crate::output;

/// What a command reads and writes. No output may replace an input, or another output.
#[derive(Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    projects: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
}

impl Outputs {
    /// Adds files that the command reads. A folder stands for the project in it.
    #[must_use]
    pub fn reading<P: AsRef<Path>>(mut self, paths: impl IntoIterator<Item = P>) -> Self {
        for path in paths {
            let path = resolve_path(path.as_ref());
            if path.is_dir() {
                self.projects.push(path);
            } else {
                self.inputs.push(path);
            }
        }
        self
    }

    /// Checks a file that the command will write or remove.
    pub fn claim(&mut self, path: &Path) -> Result<()> {
        self.claim_in_place(path)?;
        Ok(check_writable(path)?)
    }

    /// As [`claim`](Self::claim), for a file that is not replaced but opened at once.
    pub fn claim_in_place(&mut self, path: &Path) -> Result<()> {
        let target = resolve_path(path);
        // A device, such as /dev/null, takes any number of outputs and loses nothing.
        if target.exists() && !target.is_file() {
            return Ok(());
        }
        let refuse = |what: &str| {
            let shown = escape(&output::path(path));
            Err(Error::usage(format!(
                "writing {shown} would replace {what}; name another file"
            )))
        };
        if self.claimed.iter().any(|other| is_same(other, &target)) {
            return refuse("another output of this command");
        }
        if self.inputs.iter().any(|input| is_same(input, &target)) {
            return refuse("an input of this command");
        }
        if self
            .projects
            .iter()
            .any(|folder| is_part_of(folder, &target))
        {
            return refuse("one of the project's own files");
        }
        self.claimed.push(target);
        Ok(())
    }

    /// Checks each of `paths`.
    pub fn claim_all<P: AsRef<Path>>(&mut self, paths: impl IntoIterator<Item = P>) -> Result<()> {
        paths
            .into_iter()
            .try_for_each(|path| self.claim(path.as_ref()))
    }
}

/// Both are resolved, but a hard link or another letter case is still another spelling.
fn is_same(a: &Path, b: &Path) -> bool {
    a == b || (a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false))
}

fn is_part_of(project: &Path, target: &Path) -> bool {
    let Some(inside) = target
        .strip_prefix(project)
        .ok()
        .filter(|_| target.is_file())
    else {
        return false;
    };
    // A project that cannot be read ends the command before it writes.
    let (files, left_out) = Files::read_listing(project).unwrap_or_default();
    // What is not packed is often the original of what is.
    let left_out = left_out.iter().map(|file| file.path.as_str());
    let mut paths = files.iter().map(|(path, _)| path).chain(left_out);
    vitrine_build::is_source(inside) || paths.any(|path| is_same(&project.join(path), target))
}
