//! `vitrine completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::error::Result;
use crate::output::{self, Status};

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine completions bash > ~/.local/share/bash-completion/completions/vitrine
  vitrine completions zsh > ~/.zfunc/_vitrine
  vitrine completions fish > ~/.config/fish/completions/vitrine.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result {
        // The generator would panic on a closed pipe.
        let (mut script, mut command) = (Vec::new(), crate::Arguments::command());
        clap_complete::generate(self.shell, &mut command, "vitrine", &mut script);
        output::print(&script)?;
        Ok(Status::Success)
    }
}
