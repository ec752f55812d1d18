//! Shows the launcher until a game is chosen.

use std::path::PathBuf;

use vitrine_host::assets::Image;

use crate::card::Card;
use crate::launcher::Launcher;
use crate::link::{Link, Turn, lock};
use crate::shared::Shared;
use crate::{PlayError, Viewport};

const LONGEST_SIDE: u32 = 4096;

/// Returns the chosen game's file, or nothing if the launcher is left.
pub fn choose(
    launcher: &mut Launcher,
    shared: &Shared,
    link: &Link,
) -> Result<Option<PathBuf>, PlayError> {
    let mut card = Card::new();
    loop {
        let Turn {
            leave,
            screen,
            needs_frame,
            presses,
        } = link.next_turn();

        for button in presses {
            if let Some(path) = launcher.press(button) {
                return Ok(Some(path.into()));
            }
        }
        let takes_shot = shared.shot_is_due(0) || (leave && shared.owes_shot());
        let size = screen.map(|side| side.clamp(1, LONGEST_SIDE));
        if let Some(viewport) = Viewport::new(size, screen)
            && (needs_frame || takes_shot)
        {
            launcher.draw(card.clear(size));
            let mut copy = takes_shot.then(Image::default);
            lock(&shared.display).show(&mut card, (screen, viewport.place), copy.as_mut())?;
            copy.map_or(Ok(()), |image| shared.write_shot(&image))?;
        }
        if leave {
            return Ok(None);
        }
    }
}
