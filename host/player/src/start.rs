//! Finds a display, and plays on it.

use std::path::Path;

use crate::console::{Framebuffer, signals};
use crate::settings::FIRST_FRAMEBUFFER;
use crate::{DisplayChoice, Notes, PlayError, Program, Settings, handheld, window};

/// Plays until the program is left. Call it once, on the main thread.
///
/// # Errors
/// If there is no display, or the game fails. A launcher shows a game's failure and goes on.
pub fn play(program: Program, settings: Settings, notes: &Notes) -> Result<(), PlayError> {
    signals::listen();
    let panel = match &settings.display {
        DisplayChoice::Framebuffer(path, None) => (Framebuffer::open(path)?, true),
        DisplayChoice::Framebuffer(path, Some(layout)) => {
            (Framebuffer::open_file(path, *layout)?, false)
        }
        choice => match window::connect() {
            Ok(desktop) => return window::play(desktop, program, settings, notes),
            Err(error) if *choice == DisplayChoice::Window => return Err(error),
            Err(error) => match Framebuffer::open(Path::new(FIRST_FRAMEBUFFER)) {
                Ok(panel) => (panel, true),
                Err(framebuffer) => {
                    let window = Box::new(error);
                    return Err(PlayError::NoDisplay {
                        window,
                        framebuffer,
                    });
                }
            },
        },
    };
    handheld::play(panel, program, settings, notes)
}
