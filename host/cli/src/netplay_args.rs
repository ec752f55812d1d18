//! The arguments that make `play` a match, between peers or in a room.

use std::path::PathBuf;

use clap::Args;
use vitrine_net::peers::{Match, Peers, Seating, Secret};
use vitrine_net::rollback::{DEFAULT_INPUT_DELAY, MAX_INPUT_DELAY};
use vitrine_player::{Cartridge, Netplay, Scripted};

use crate::error::{Error, Result};
use crate::{output, secrets};

/// The server chooses how the game begins.
const NOT_IN_A_ROOM: [&str; 5] = ["scene", "world", "at", "seed", "watch"];

#[derive(Args)]
pub struct NetplayArgs {
    /// Play in a room of `vitrine serve`, by its link; without GAME, the game comes from there
    #[arg(long, value_name = "URL", group = "netplay", conflicts_with_all = NOT_IN_A_ROOM)]
    join: Option<String>,
    /// Play a match: each player's HOST:PORT in seat order, with your own as local:PORT
    #[arg(
        long,
        value_name = "A,B[,C,D]",
        group = "netplay",
        conflicts_with = "watch"
    )]
    peers: Option<Peers>,
    /// A file with the secret that all --peers share (or set VITRINE_PEERS_SECRET), or with your player's for --join
    #[arg(long, value_name = "FILE", requires = "netplay")]
    secret_file: Option<PathBuf>,
    /// In a match, let your buttons act this many ticks late, for fewer rollbacks [default: 2]
    #[arg(long, value_name = "N", requires = "netplay")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_INPUT_DELAY)))]
    input_delay: Option<u8>,
}

impl NetplayArgs {
    pub fn has_peers(&self) -> bool {
        self.peers.is_some()
    }

    pub fn room(&self) -> Option<&str> {
        self.join.as_deref()
    }

    pub fn input_delay(&self) -> u8 {
        self.input_delay.unwrap_or(DEFAULT_INPUT_DELAY)
    }

    /// It goes to whatever server a link names, so it never comes from the environment.
    #[cfg(feature = "join")]
    pub fn players_secret(&self) -> Result<Option<String>> {
        self.secret_file.as_deref().map(secrets::read).transpose()
    }

    /// Has the cartridge played with the peers, if there are any, and by the script, if there is one.
    pub fn apply(&self, cartridge: &mut Cartridge, script: Option<Scripted>) -> Result<()> {
        let Some(peers) = &self.peers else {
            if let Some(script) = script {
                cartridge.ticks = Box::new(script);
            }
            return Ok(());
        };
        let seats = peers.seats();
        let players = cartridge.game.project().manifest.players;
        if seats > usize::from(players) {
            return Err(Error::usage(format!(
                "--peers lists {seats} players, and the game's manifest allows {players}"
            )));
        }
        let secret = match secrets::from(self.secret_file.as_deref(), "VITRINE_PEERS_SECRET")? {
            Some(text) => Secret::new(&text).map_err(Error::usage)?,
            None => {
                output::warn(
                    "without --secret-file, anyone on the way can forge this match's packets",
                );
                Secret::default()
            }
        };
        let seating = Seating {
            seats,
            local: peers.local(),
            input_delay: self.input_delay(),
            last_tick: script.as_ref().and_then(|script| script.last_tick),
        };
        let wire = Box::new(peers.bind().map_err(Error::new)?);
        cartridge.netplay = Some(Netplay {
            join: Box::new(move |play| Ok(Box::new(Match::new(play, seating, wire, secret)?))),
            script: script.map(|script| script.inputs),
        });
        Ok(())
    }
}
