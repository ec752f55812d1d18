//! The scene `questions` asks, in every tick, all that the host answers with a string or a list.

use vitrine_sdk::prelude::*;

pub fn update() {
    let [sign, knob] = ["sign", "knob"].map(|name| scene::find(name).unwrap());
    if tick() == 1 {
        saves::write("note", &[7]);
    }
    let texts = [sign.name(), sign.kind(), sign.model(), sign.material()];
    assert_eq!(texts, ["sign", "static", "cube", "sign"]);
    assert_eq!([sign.anim(), knob.anim()], ["rest", ""]);
    assert_eq!([scene::name(), run::name()], ["questions", "testbed"]);
    assert_eq!(sign.tags(), ["a", "b"]);
    assert_eq!(knob.tags(), ["a"]);
    assert_eq!(sign.clips(), ["blink", "rest"]);
    assert_eq!(saves::names(), ["note"]);
    assert_eq!(saves::read("note").unwrap(), Some([7]));
    assert_eq!([scene::entities(), scene::tagged("a")], [[sign, knob]; 2]);
    assert_eq!([sign.children(), sign.overlapping()], [[knob]; 2]);
}
