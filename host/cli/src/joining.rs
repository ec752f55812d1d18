//! `play --join`: a room's game, and a place in that room.

use std::path::Path;

use vitrine_format::Scenario;
use vitrine_host::Game;
use vitrine_net::room::{Invitation, RoomMatch};
use vitrine_player::{Cartridge, Netplay, Scripted};

use crate::error::{Error, Result};
use crate::game_args::GameArgs;
use crate::netplay_args::NetplayArgs;
use crate::output;

/// `script` reads the file of `--input`, once the game is known.
pub fn cartridge(
    link: &str,
    args: &NetplayArgs,
    game: &GameArgs,
    script: impl FnOnce(&mut Cartridge) -> Result<Option<Scripted>>,
) -> Result<Cartridge> {
    let invitation: Invitation = link.parse().map_err(Error::usage)?;
    let mut cartridge = if game.is_given() {
        Cartridge::new(game.load()?, game.path())
    } else {
        let options = game.options()?;
        let file = invitation.download_game(options.limits.largest_game_file());
        let game = Game::load(&file.map_err(Error::new)?, &options)?;
        // Bindings and screenshots are kept by a game's place, and this one has only its bytes.
        let place = Path::new("/").join(game.hash().to_string());
        Cartridge::new(game, &place)
    };
    let game = cartridge.game.clone();
    let script = script(&mut cartridge)?.map(|script| script.inputs);

    // Only now, so that a seat does not wait for a download or a compile.
    let place = invitation.enter(game.hash(), args.players_secret()?.as_deref());
    let place = place.map_err(Error::new)?;
    match &place.key {
        Some(_) if invitation.has_key() => {}
        Some(key) => output::note(format_args!(
            "you have a seat; to return to it, join {}",
            invitation.with_key(key)
        )),
        None => output::note("you have no seat, and will watch"),
    }
    let start = Scenario::parse_for("the room's start", place.start.as_bytes(), game.controls())?;
    cartridge.start = game.start_of(&start);
    cartridge.keeps_saves = false;
    let delay = args.input_delay();
    cartridge.netplay = Some(Netplay {
        join: Box::new(move |play| {
            Ok(Box::new(RoomMatch::new(
                play,
                place.socket,
                place.key,
                delay,
            )?))
        }),
        script,
    });
    Ok(cartridge)
}
