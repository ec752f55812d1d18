//! `vitrine export`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde::Serialize;
use vitrine_build::export::{Player, System, WebHost};
use vitrine_format::{AtomicFile, Hash};

use crate::error::Result;
use crate::output::{self, Status};
use crate::outputs::Outputs;
use crate::shipping::{read_or_build, shipment, web_host};

#[derive(Clone, Copy, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Target {
    /// A zip for itch.io, or to unpack on any web server
    Web,
    /// One page that works from a disk
    Html,
    /// One executable for Linux on x86-64
    Linux,
    /// One executable for Linux on 64-bit ARM
    Arm64,
    /// One executable for Windows on x86-64
    Windows,
}

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine export my-game --for web --out my-game.zip
  vitrine export game.wasm --for windows --out my-game.exe")]
pub struct Export {
    /// A .wasm, or a project folder, which is built first if stale
    #[arg(default_value = ".")]
    game: PathBuf,
    /// Where it is to be played
    #[arg(long = "for", value_enum)]
    target: Target,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

#[derive(Serialize)]
struct Report<'a> {
    bytes: usize,
    #[serde(rename = "for")]
    target: Target,
    game_hash: Hash,
    ok: bool,
    out: String,
    project: &'a str,
}

/// What goes around the game.
enum Wrapper {
    Zip(WebHost<'static>),
    Page(WebHost<'static>),
    Executable(Player),
}

impl Target {
    fn wrapper(self) -> Result<Wrapper> {
        Ok(match self {
            Self::Web => Wrapper::Zip(web_host()?),
            Self::Html => Wrapper::Page(web_host()?),
            Self::Linux => Wrapper::Executable(Player::find(System::Linux)?),
            Self::Arm64 => Wrapper::Executable(Player::find(System::Arm64)?),
            Self::Windows => Wrapper::Executable(Player::find(System::Windows)?),
        })
    }

    /// Without one of these, the file does not open where it is meant to.
    fn suffixes(self) -> &'static [&'static str] {
        match self {
            Self::Web => &["zip"],
            Self::Html => &["html", "htm"],
            Self::Linux | Self::Arm64 => &[],
            Self::Windows => &["exe"],
        }
    }
}

impl Export {
    pub fn run(self) -> Result {
        // Both are much quicker to check than a game is to build.
        let wrapper = self.target.wrapper()?;
        let player = match &wrapper {
            Wrapper::Executable(player) => Some(player.path()),
            Wrapper::Zip(_) | Wrapper::Page(_) => None,
        };
        let mut outputs = Outputs::default().reading([&self.game]).reading(player);
        outputs.claim(&self.out)?;
        self.warn_of_suffix();

        let (built, game) = read_or_build(&self.game, |_| Ok(()))?;
        let manifest = &game.project().manifest;
        if player.is_none() && manifest.id.is_none() {
            output::warn(format_args!(
                r#"on a site such as itch.io, every game named "{}" shares its saves; before you publish, give the manifest an "id" of random letters and digits"#,
                manifest.name
            ));
        }

        let shipment = shipment(&built.file, &game);
        let bytes = match &wrapper {
            Wrapper::Zip(host) => host.zip(&shipment),
            Wrapper::Page(host) => host.html(&shipment).into(),
            Wrapper::Executable(player) => player.with_game(&shipment)?,
        };
        let mut file = AtomicFile::create(&self.out)?;
        if player.is_some() {
            file.make_executable();
        }
        file.write(&bytes)?;
        file.finish()?;
        output::report(&Report {
            bytes: bytes.len(),
            target: self.target,
            game_hash: game.hash(),
            ok: true,
            out: output::path(&self.out),
            project: &manifest.name,
        })?;
        Ok(Status::Success)
    }

    fn warn_of_suffix(&self) {
        let given = self.out.extension().unwrap_or_default();
        let wanted = self.target.suffixes();
        if !wanted.is_empty() && !wanted.iter().any(|it| given.eq_ignore_ascii_case(it)) {
            output::warn(format_args!(
                "the file will not open unless its name ends in .{}",
                wanted[0]
            ));
        }
    }
}
