//! The platformer in a window, and frames between ticks.

use crate::playing::*;
use crate::support::*;
use crate::x_server::XServer;

#[test]
fn ember_is_started_and_played_with_keys_and_its_recording_verifies() {
    let (x, folder) = (XServer::start(), Folder::new().with("ember"));
    let playing = x.play(&folder, "ember.wasm --renderer software --record run.json");
    // The window has its title while the game is still starting, when a tap is not yet a jump.
    until(
        || "a first frame".into(),
        || (x.pixel([100, 100]) != [0; 3]).then_some(()),
    );
    x.title_becomes(|title| title == "Ember");
    x.xdotool("key space");
    x.title_becomes(|title| title == "Ember: Sunset Meadow");
    x.xdotool("keydown Right");
    // The first spark lies on the way up the hill.
    until(
        || "no spark was taken".into(),
        || {
            x.xdotool("key space");
            let played = folder.run("simulate ember.wasm --scenario run.json --sheet false");
            played.report["events"]["despawn"].as_u64()
        },
    );
    playing.terminate();
    playing.ends(0);
    folder.run("verify ember.wasm run.json").passed();
}

#[test]
fn a_slow_game_that_interpolates_is_drawn_between_its_ticks() {
    let (x, folder) = (XServer::start(), Folder::new());
    let manifest = r#"{"vitrine": "project/1", "name": "slow", "script": "main.lua", "tick_rate": 2,
        "interpolate": true}"#;
    let script = "function game.draw()
          local share = vitrine.feel.between()
          if share > 0.2 and share < 0.8 then print('on the way') end
        end";
    folder
        .write("game/vitrine.json", manifest)
        .write("game/main.lua", script);
    folder.write(
        "game/assets/scenes/main.scene.json",
        r#"{"vitrine": "scene/1", "camera": "2d"}"#,
    );
    let playing = x.play(&folder, "game --renderer software --record run.json");
    playing.says("on the way");
    playing.terminate();
    playing.ends(0);
    replay(&folder, "game");
}
