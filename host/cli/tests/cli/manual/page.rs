//! Splits a page of the manual into prose and fenced blocks.

use std::path::{Path, PathBuf};

use crate::support::repository;

pub struct Page {
    /// From the repository's root.
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    prose: Vec<String>,
}

pub struct Block {
    /// The page and the line of the opening fence.
    pub place: String,
    pub language: String,
    /// What follows the language on the fence. Readers do not see it.
    pub note: String,
    pub text: String,
}

impl Page {
    /// The README and every page under `docs`.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut paths = vec![PathBuf::from("README.md")];
        find_pages(Path::new("docs"), &mut paths);
        paths.into_iter().map(Self::read)
    }

    pub fn read(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let text = std::fs::read_to_string(repository().join(&path)).unwrap();
        let (mut blocks, mut prose) = (Vec::new(), Vec::new());
        let mut lines = text.lines().zip(1..);
        while let Some((line, number)) = lines.next() {
            let Some(fence) = line.strip_prefix("```") else {
                prose.push(line.into());
                continue;
            };
            let (language, note) = fence.split_once(' ').unwrap_or((fence, ""));
            let inside = lines.by_ref().take_while(|&(line, _)| line != "```");
            blocks.push(Block {
                place: format!("{}:{number}", path.display()),
                language: language.into(),
                note: note.into(),
                text: inside.flat_map(|(line, _)| [line, "\n"]).collect(),
            });
        }
        Self {
            path,
            blocks,
            prose,
        }
    }

    /// The targets of its links and images.
    pub fn links(&self) -> impl Iterator<Item = &str> {
        (self.prose.iter())
            .flat_map(|line| line.split('`').step_by(2))
            .flat_map(|outside_code| outside_code.split("](").skip(1))
            .filter_map(|rest| Some(rest.split_once(')')?.0))
    }

    /// Its headings, as GitHub spells them in links.
    pub fn anchors(&self) -> impl Iterator<Item = String> {
        let headings = self.prose.iter().filter(|line| line.starts_with('#'));
        headings.map(|heading| {
            (heading.trim_start_matches(['#', ' ']).to_lowercase())
                .replace(' ', "-")
                .replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
        })
    }
}

fn find_pages(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in std::fs::read_dir(repository().join(folder)).unwrap() {
        let entry = entry.unwrap();
        let path = folder.join(entry.file_name());
        if entry.path().is_dir() {
            find_pages(&path, found);
        } else if path.extension().is_some_and(|suffix| suffix == "md") {
            found.push(path);
        }
    }
}
