//! A game's own controls in a window, with real key and pointer events.

use crate::playing::*;
use crate::support::*;
use crate::x_server::XServer;

const CONTROLS: usize = 6;

#[test]
fn controls_are_worked_typed_captured_recorded_and_rebound() {
    let (x, folder) = (XServer::start(), Folder::new());
    folder.copy(&repository().join("host/web/tests/controls"), "game");
    folder.run("build game --out g.wasm").passed();
    let arguments = "g.wasm --renderer software --record run.json";
    let shows = |words: &str| x.title_becomes(|title| title.contains(words));
    let playing = x.play(&folder, arguments);
    shows("jumps 0,");
    x.xdotool("key z keydown a mousemove 100 100 click 3");
    shows("jumps 1, shots 1, move -1,");
    x.xdotool("keyup a key n");
    shows("name _,");
    x.xdotool("key Z a space x BackSpace exclam");
    shows("jumps 1, shots 1, move 0, climb 0, name Za !_,");
    x.xdotool("key Return");
    shows("name Za !,");

    x.xdotool("key g");
    shows("looking 0,");
    // Further than the screen is wide.
    x.xdotool("mousemove_relative 900 0 mousemove_relative 900 0");
    shows("looking 1800,");

    x.choose(CONTROLS);
    x.xdotool("key space k ctrl+q space k");
    shows("jumps 2,");
    playing.terminate();
    playing.ends(0);
    replay(&folder, "g.wasm");
    assert!(folder.read("run.json").contains(r#""axes":{"move":-1}"#));
    assert!(folder.run("verify g.wasm run.json").code == 0);

    let playing = x.play(&folder, arguments);
    shows("jumps 0,");
    x.xdotool("key space z k click 3");
    shows("jumps 1, shots 1,");
    playing.terminate();
    playing.ends(0);
}
