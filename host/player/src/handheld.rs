//! Plays on a framebuffer: the devices on this thread, the game on another.

use crate::console::{Framebuffer, Keyboards, Terminal};
use crate::pads::Pads;
use crate::{Display, Notes, PlayError, Player, Program, Settings};

/// A file that stands in for a panel leaves the machine's keyboards and terminal alone.
pub fn play(
    (panel, is_device): (Framebuffer, bool),
    program: Program,
    settings: Settings,
    notes: &Notes,
) -> Result<(), PlayError> {
    let own = is_device.then(Terminal::take);
    // A service has no terminal, and a remote one is not the one that draws on the panel.
    let has_console = matches!(&own, Some(Ok(terminal)) if terminal.is_console());
    let front = (is_device && !has_console).then(Terminal::take_front);
    if let Some(Err(error)) = &front {
        notes.warn(error);
    }
    let mut problems = String::new();
    let mut pads = Pads::open()
        .inspect_err(|error| problems += &format!("; {error}"))
        .ok();
    let mut keyboards = is_device.then(Keyboards::open).and_then(|opened| {
        opened
            .inspect_err(|error| problems += &format!("; {error}"))
            .ok()
    });
    let devices = pads.as_ref().map_or(0, |pads| pads.names().len())
        + keyboards.as_ref().map_or(0, Keyboards::count);
    if devices == 0 {
        notes.warn(format_args!(
            "no input devices: plug in a pad or a keyboard, and check that /dev/input can be read{problems}"
        ));
    }

    let display = Display::framebuffer(panel, settings.renderer, notes);
    let mut player = Player::start(program, settings, display, notes)?;
    let mut events = Vec::new();
    loop {
        if let Some(pads) = &mut pads {
            pads.poll(&mut events);
        }
        if let Some(keyboards) = &mut keyboards {
            keyboards.poll(&mut events);
        }
        events.drain(..).for_each(|event| player.control(event));
        if let Some(result) = player.poll() {
            return result;
        }
        std::thread::sleep(Player::POLL_EVERY);
    }
}
