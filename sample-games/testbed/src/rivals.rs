//! Scene `rivals`: each player's buttons reach the trace, the sound, the log and the saves.

use vitrine_sdk::prelude::*;

#[derive(Default)]
pub struct Rivals {
    hum: Option<sound::Voice>,
}

impl Rivals {
    pub fn update(&mut self) {
        for player in 0..4 {
            if input::player(player).just_pressed(Button::A) {
                event!("hit", player = player);
                sound::play(&format!("hit{player}"));
                log::info(format_args!("hit by {player}"));
                saves::write("hit", &[tick()]);
            }
        }
        // What follows depends on a held button, so a wrong guess brings it about.
        let (first, second) = (input::player(0), input::player(1));
        if !second.down(Button::Up) {
            if let Some(hum) = self.hum.take() {
                hum.stop();
            }
            return;
        }
        event!("up", player = 1);
        self.hum.get_or_insert_with(|| sound::start_loop("hum"));
        assert!(!first.just_pressed(Button::Select), "the trap is sprung");
        if first.just_pressed(Button::Cancel) {
            run::quit();
        }
    }
}
