//! Sections, fields and the input codec.

use proptest::prelude::*;
use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Actions, Buttons, Input, PlayerInput, Sections};

use crate::writing::any_input;

fn bytes_of(write: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut out = Writer::default();
    write(&mut out);
    out.0
}

#[test]
fn input_has_the_documented_bytes() {
    let mut input = Input::default();
    assert_eq!(bytes_of(|out| input.write(out)), [0; 5]);
    input.players[1] = Buttons {
        pressed: 1,
        held: 3,
        released: 4,
    };
    input.pointer.x = -2;
    input.pointer.held = 1;
    let pointer = [
        1, 15, 254, 255, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0,
    ];
    let expected = [&[0][..], &[1, 3, 1, 3, 4, 0], &[0, 0], &pointer].concat();
    assert_eq!(bytes_of(|out| input.write(out)), expected);
}

#[test]
fn controls_have_the_documented_bytes() {
    let mut input = PlayerInput::default();
    input.controls.actions = Actions {
        pressed: 1,
        held: 0x100,
        released: 0,
    };
    input.controls.axes[1] = -100;
    input.controls.motion = [-2, 3];
    input.controls.text.add("é");
    let expected = [
        &[2, 12, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0][..],
        &[3, 8, 0, 156, 0, 0, 0, 0, 0, 0],
        &[4, 4, 254, 255, 3, 0],
        &[5, 2, 0xc3, 0xa9, 0],
    ];
    assert_eq!(bytes_of(|out| input.write(out)), expected.concat());
    input.buttons.held = 1;
    assert_eq!(input.controls.text.add(&"x".repeat(31)), "x");
    assert_eq!(
        bytes_of(|out| input.write(out)).len(),
        PlayerInput::MOST_BYTES
    );
}

#[test]
fn a_record_that_this_host_would_misread_is_refused() {
    for (bytes, why) in [
        (&[6, 1, 9, 0][..], "field 6, which is newer than this host"),
        (&[3, 8, 101, 0, 0, 0, 0, 0, 0, 0, 0], "out of range"),
        (&[5, 1, 0x1b, 0], "cannot be typed"),
        (&[5, 1, 0xc3, 0], "cannot be typed"),
        (&[1, 3, 0, 0, 0, 1, 3, 0, 0, 0, 0], "out of order"),
        (&[1, 4, 0, 0, 0, 0, 0], "past its end"),
        (&[1, 2, 0, 0, 0], "ends early"),
        (&[1, 3, 0, 0, 0], "ends early"),
    ] {
        let Malformed(error) = PlayerInput::read(&mut Reader(bytes)).unwrap_err();
        assert!(error.contains(why), "{bytes:?}: {error}");
    }
}

#[test]
fn sections_may_come_in_any_order_but_none_may_be_lost() {
    let read = |tags: &[&[u8; 4]]| -> Result<(u8, Option<u8>), String> {
        let file = bytes_of(|out| {
            tags.iter()
                .for_each(|tag| out.section(tag, |out| out.u8(tag[0])))
        });
        let read = || {
            let mut sections = Sections::parse(&file)?;
            let first = sections.required(b"AAAA", |from| from.u8())?;
            let second = sections.optional(b"BBBB", |from| from.u8())?;
            sections.finish().map(|()| (first, second))
        };
        read().map_err(|Malformed(why)| why)
    };
    assert_eq!(read(&[b"BBBB", b"AAAA"]), Ok((b'A', Some(b'B'))));
    assert_eq!(read(&[b"AAAA"]), Ok((b'A', None)));
    for (tags, why) in [
        (&[b"BBBB"][..], r#"its section "AAAA" is missing"#),
        (&[b"AAAA", b"AAAA"], r#"its section "AAAA" is given twice"#),
        (
            &[b"AAAA", b"\x1b[2J"],
            r#"its section "\x1b[2J" is newer than this host; update Vitrine"#,
        ),
    ] {
        assert_eq!(read(tags), Err(why.into()));
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_input_is_read_back_and_a_player_fits_a_packet(input in any_input()) {
        let bytes = bytes_of(|out| input.write(out));
        let mut from = Reader(&bytes);
        prop_assert_eq!(Input::read(&mut from), Ok(input));
        prop_assert!(from.finish().is_ok());
        prop_assert!(bytes_of(|out| input.player(0).write(out)).len() <= PlayerInput::MOST_BYTES);
    }
}
