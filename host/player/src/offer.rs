//! Asks whether a new game file may have a copy of its namesake's saves.

use vitrine_host::format::{Button, ago};
use vitrine_player_core::hud::Hud;

use crate::card::Card;
use crate::link::{Link, Turn, lock};
use crate::notes::shown;
use crate::saves::{Offer, SaveFolder};
use crate::shared::Shared;
use crate::{PlayError, Viewport};

const SIZE: [u32; 2] = [320, 240];
/// The safe answer is first, so that a hasty press hands nothing to a stranger's game.
const ANSWERS: [&str; 2] = ["Start afresh", "Copy the saves"];

/// Makes the offer, if there is one. Returns whether to go on, which is not so if the player is
/// left meanwhile; the offer then stands.
pub fn make(
    saves: &mut SaveFolder,
    is_match: bool,
    shared: &Shared,
    link: &Link,
) -> Result<bool, PlayError> {
    let Some(offer) = saves.offer() else {
        return Ok(true);
    };
    let (settings, from) = (&shared.settings, shown(&offer.folder));
    let found = format!("another file of this game's name has saves, in {from}");
    // A script or the other players would wait for an answer.
    if is_match || settings.frame_limit.is_some() || settings.time_limit.is_some() {
        let to = shown(saves.path());
        shared
            .notes
            .say(format_args!("{found}; to use them, copy them to {to}"));
        return Ok(true);
    }
    link.state().presses = Some(Vec::new());
    shared.notes.say(format_args!(
        "{found}; choose on the screen whether to copy them"
    ));
    let answer = ask(&offer, shared, link);
    link.state().presses = None;
    let Some(copies) = answer? else {
        return Ok(false);
    };
    saves.answer(&offer, copies);
    shared.notes.say(if copies {
        "copied the saves"
    } else {
        "starting without them"
    });
    Ok(true)
}

fn ask(offer: &Offer, shared: &Shared, link: &Link) -> Result<Option<bool>, PlayError> {
    let (mut card, hud, mut cursor) = (Card::new(), Hud::default(), 0);
    let saved = format!(
        "They were saved {}.",
        ago(offer.saved.elapsed().unwrap_or_default())
    );
    let lines = [
        "Another file with this game's",
        "name has saves here.",
        &saved,
        "",
        "Copy them if you trust this file.",
        "You are asked only once.",
    ];
    loop {
        let Turn {
            leave,
            screen,
            needs_frame,
            presses,
        } = link.next_turn();
        if leave {
            return Ok(None);
        }
        for button in presses {
            match button {
                Button::Up | Button::Down => cursor = 1 - cursor,
                Button::A | Button::Select => return Ok(Some(cursor == 1)),
                _ => {}
            }
        }
        if let Some(viewport) = Viewport::new(SIZE, screen).filter(|_| needs_frame) {
            hud.draw_question(card.clear(SIZE), &lines, &ANSWERS, cursor);
            lock(&shared.display).show(&mut card, (screen, viewport.place), None)?;
        }
    }
}
