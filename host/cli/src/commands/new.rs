//! `vitrine new`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use vitrine_format::{escape, is_name, write_atomic};

use crate::error::{Error, Result};
use crate::output::{self, Status};
use crate::scaffold::{self, Language, Template};

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine new my-game
  vitrine new my-game --template 3d --lang python")]
pub struct New {
    /// The folder to make, or one that holds none of the project's files
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game to begin from
    #[arg(long, value_enum, default_value_t)]
    template: Template,
    /// The language of its code
    #[arg(long, value_enum, default_value_t)]
    lang: Language,
}

#[derive(Serialize)]
struct Report<'a> {
    lang: Language,
    ok: bool,
    out: String,
    project: &'a str,
    template: Template,
}

impl New {
    pub fn run(self) -> Result {
        let name = name_for(&self.folder);
        let files = scaffold::project(&name, self.template, self.lang);
        // Another language's code, or Veduta's manifest, would be taken for this project's.
        let rivals = ["veduta.json", "Cargo.toml", "game.py", "src"];
        let taken = (files.keys().map(String::as_str).chain(rivals))
            .map(|path| self.folder.join(path))
            .find(|path| path.symlink_metadata().is_ok());
        if let Some(path) = taken {
            let error = Error::new("it exists already, so nothing was written; name a new folder");
            return Err(error.about(&path));
        }
        for (path, text) in &files {
            write_atomic(self.folder.join(path), text.as_bytes())?;
        }
        let out = output::path(&self.folder);
        let quoted = shlex::try_quote(&out).unwrap_or_default();
        output::note(format_args!(
            "next: cd {} && vitrine play --watch",
            escape(&quoted)
        ));
        output::report(&Report {
            lang: self.lang,
            ok: true,
            out,
            project: &name,
            template: self.template,
        })?;
        Ok(Status::Success)
    }
}

/// The folder's name in lower case, with a dash for each run of what a name may not hold.
fn name_for(folder: &Path) -> String {
    let folder = (folder.canonicalize()).unwrap_or_else(|_| folder.to_owned());
    let given = folder.file_name().unwrap_or_default().to_string_lossy();
    let words = given.split(|character: char| !character.is_ascii_alphanumeric());
    let mut name = (words.filter(|word| !word.is_empty()).collect::<Vec<_>>()).join("-");
    name.truncate(58);
    Some(name.to_ascii_lowercase())
        .filter(|name| is_name(name))
        .unwrap_or_else(|| "game".into())
}
