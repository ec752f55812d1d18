//! Keys, from a window or from evdev.

use proptest::prelude::*;
use vitrine_player::console::HeldKeys;
use vitrine_player::controls::{Key, Keys};

use crate::{assert_paired, said, seeded};

fn typed(script: &[(Key, bool)]) -> String {
    let (mut keys, mut events) = (Keys::default(), Vec::new());
    for &(key, down) in script {
        keys.set(key, down, &mut events);
    }
    said(&mut events)
}

#[test]
fn a_button_is_held_until_all_of_its_keys_are_up() {
    let script = [
        (Key::W, true),
        (Key::W, true),
        (Key::Up, true),
        (Key::W, false),
        (Key::Up, false),
    ];
    assert_eq!(typed(&script[..4]), "+Up");
    assert_eq!(typed(&script), "+Up -Up");
    assert_eq!(typed(&[(Key::Z, false), (Key::F11, true)]), "");
}

#[test]
fn ctrl_with_q_is_home() {
    assert_eq!(
        typed(&[(Key::Q, true), (Key::Q, false), (Key::ControlLeft, true)]),
        ""
    );
    for ctrl in [Key::ControlLeft, Key::ControlRight] {
        for first_up in [ctrl, Key::Q] {
            assert_eq!(
                typed(&[(ctrl, true), (Key::Q, true), (first_up, false)]),
                "+Home -Home"
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn linuxs_codes_give_the_documented_controls() {
    use evdev::KeyCode as K;
    let table: [(&str, &[K]); 8] = [
        ("+Up", &[K::KEY_UP, K::KEY_W]),
        ("+Down", &[K::KEY_DOWN, K::KEY_S]),
        ("+Left", &[K::KEY_LEFT, K::KEY_A]),
        ("+Right", &[K::KEY_RIGHT, K::KEY_D]),
        ("+A", &[K::KEY_SPACE, K::KEY_Z]),
        ("+B", &[K::KEY_X, K::KEY_LEFTSHIFT, K::KEY_RIGHTSHIFT]),
        ("+Select", &[K::KEY_ENTER, K::KEY_KPENTER, K::KEY_TAB]),
        ("+Cancel", &[K::KEY_ESC, K::KEY_BACKSPACE]),
    ];
    let pressed = |codes: &[u16]| {
        let (mut keys, mut events) = (HeldKeys::default(), Vec::new());
        for &code in codes {
            keys.set(0, code, 1, &mut events);
        }
        said(&mut events)
    };
    for code in 0..0x300 {
        let row = table.iter().find(|row| row.1.contains(&K::new(code)));
        assert_eq!(pressed(&[code]), row.map_or("", |row| row.0), "code {code}");
    }
    for ctrl in [K::KEY_LEFTCTRL, K::KEY_RIGHTCTRL] {
        assert_eq!(pressed(&[ctrl.code(), K::KEY_Q.code()]), "+Home");
    }
}

#[test]
fn unplugging_a_keyboard_releases_only_its_own_keys() {
    let (space, x, enter) = (57, 45, 28);
    let (mut keys, mut events) = (HeldKeys::default(), Vec::new());
    for (keyboard, code, value) in [
        (0, enter, 2),
        (0, space, 1),
        (1, space, 1),
        (0, x, 1),
        (0, x, 2),
    ] {
        keys.set(keyboard, code, value, &mut events);
    }
    assert_eq!(said(&mut events), "+A +B");
    keys.unplug(0, &mut events);
    assert_eq!(said(&mut events), "-B");
    keys.set(1, space, 0, &mut events);
    assert_eq!(said(&mut events), "-A");
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_not_a_keyboard_is_passed_over() {
    use vitrine_player::console::Keyboards;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("event0"), [1; 240]).unwrap();
    let (mut keyboards, mut events) = (Keyboards::open_in(folder.path()).unwrap(), Vec::new());
    keyboards.poll(&mut events);
    assert_eq!((keyboards.count(), events.len()), (0, 0));
    let error = Keyboards::open_in(&folder.path().join("gone"))
        .err()
        .unwrap()
        .to_string();
    assert!(
        error.contains("gone") && error.contains("use a pad"),
        "{error}"
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn losing_the_focus_leaves_nothing_held(script in prop::collection::vec((0..7usize, any::<bool>()), 0..40)) {
        let some = [Key::W, Key::Up, Key::X, Key::ShiftLeft, Key::Q, Key::ControlLeft, Key::Tab];
        let (mut keys, mut events) = (Keys::default(), Vec::new());
        for (key, down) in script {
            keys.set(some[key], down, &mut events);
        }
        keys.release_all(&mut events);
        assert_paired(&events);
    }
}
