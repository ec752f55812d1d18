//! Scenes for the player: `echo` tells its input in the title, `farewell` writes one save, and
//! `stuck-*` then stop answering.

use vitrine_sdk::prelude::*;

const LAST_ANSWER: u64 = 3;

/// Each press of A is counted in a save.
pub fn echo() {
    let [mut presses] = saves::read("presses").unwrap().unwrap_or([0u32]);
    if input::just_pressed(Button::A) {
        presses += 1;
        saves::write("presses", &[presses]);
    }
    let (pointer, steering) = (input::pointer(), input::dpad().x);
    let (IVec2 { x, y }, click) = (pointer.position(), pointer.down(PointerButton::Left));
    run::set_title(&format!(
        "presses {presses}, steering {steering}, pointer {x} {y} {click}"
    ));
}

pub fn say_farewell() {
    if tick() == LAST_ANSWER {
        saves::write("farewell", &[true]);
        run::set_title("farewell");
    }
}

/// Spins until the fuel is gone, once the farewell is `delay` ticks old.
pub fn hang_after(delay: u64) {
    while std::hint::black_box(tick()) >= LAST_ANSWER + delay {}
}
