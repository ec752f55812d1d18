//! The player's rules that need no device: time, input, the picture's place and the perf line.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use vitrine_host::Input;
use vitrine_host::format::{Button, Buttons};
use vitrine_player::controls::{Key, Source};
use vitrine_player::{Clock, DisplayChoice, FrameCost, Gatherer, Home, Perf, Viewport};

const KEY: Source = Source::Key(Key::Space);
const PAD: Source = Source::Pad(0);

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[test]
fn every_refresh_rate_gives_the_same_ticks() {
    for (rate, a_minute) in [(20.0, 1200), (60.0, 3600), (62.5, 3750)] {
        for refresh in [30, 60, 144] {
            let mut clock = Clock::new(rate);
            let at = |frame| Duration::from_secs(frame) / refresh as u32;
            let ticks: u64 = (1..=60 * refresh).map(|frame| clock.due(at(frame))).sum();
            assert_eq!(ticks, a_minute, "{rate} ticks a second at {refresh} Hz");
        }
    }
}

#[test]
fn a_stall_costs_five_ticks_and_its_backlog_is_dropped() {
    let mut clock = Clock::new(20.0);
    let due = [49, 50, 200, 10_020, 10_049, 10_050].map(|now| clock.due(ms(now)));
    assert_eq!(due, [0, 1, 3, 5, 0, 1]);
}

#[test]
fn a_tap_between_ticks_is_pressed_and_released_but_not_held() {
    let mut gatherer = Gatherer::default();
    gatherer.button(KEY, 0, Button::A, true);
    gatherer.button(KEY, 0, Button::A, false);
    let input = gatherer.take(&Input::default());
    let Buttons {
        pressed,
        held,
        released,
    } = input.players[0];
    assert_eq!([pressed, held, released], [16, 0, 16]);
    assert_eq!(gatherer.take(&input), Input::default());
}

#[test]
fn a_button_is_held_until_its_last_holder_lets_go() {
    let mut gatherer = Gatherer::default();
    gatherer.button(KEY, 0, Button::Left, true);
    gatherer.button(PAD, 0, Button::Left, true);
    gatherer.button(Source::Pad(1), 2, Button::Left, true);
    let first = gatherer.take(&Input::default());
    assert_eq!(first.players.map(|player| player.pressed), [4, 0, 4, 0]);
    gatherer.button(KEY, 0, Button::Left, false);
    assert_eq!(gatherer.take(&first), first.carried_over());
    gatherer.button(PAD, 0, Button::Left, false);
    let last = gatherer.take(&first);
    assert_eq!(last.players.map(|player| player.held), [0, 0, 4, 0]);
    gatherer.release_all();
    let released = gatherer.take(&last).players.map(|player| player.released);
    assert_eq!(released, [0, 0, 4, 0]);
}

#[test]
fn parts_of_a_notch_add_up() {
    let mut gatherer = Gatherer::default();
    let turned = [0.75, f64::NAN, 0.75, -2.5].map(|notches| {
        gatherer.turn_wheel(notches);
        gatherer.take(&Input::default()).pointer.wheel
    });
    assert_eq!(turned, [0, 0, 1, -2]);
}

#[test]
fn home_leaves_once_after_an_unbroken_second() {
    let (mut home, began) = (Home::default(), Instant::now());
    let at = |time| began + ms(time);
    assert!(home.set(KEY, true, at(0)));
    assert!(!home.set(KEY, false, at(900)));
    assert!(home.set(KEY, true, at(950)));
    assert!(!home.set(KEY, true, at(1000)));
    let left = [1949, 1950, 5000].map(|time| home.take_long_hold(at(time)));
    assert_eq!(left, [false, true, false]);
}

#[test]
fn low_resolutions_scale_by_whole_numbers_and_others_fill() {
    let at = |resolution, screen| {
        let viewport = Viewport::new(resolution, screen).unwrap();
        let sizes = [true, false].map(|on_gpu| viewport.frame_size(on_gpu));
        (viewport.place, sizes)
    };
    let (low, high) = ([320, 240], [800, 600]);
    assert_eq!(at(low, [1920, 1080]), ([320, 60, 1280, 960], [low; 2]));
    assert_eq!(at(low, [160, 160]), ([0, 20, 160, 120], [[160, 120]; 2]));
    let filled = ([240, 0, 1440, 1080], [[1440, 1080], high]);
    assert_eq!(at(high, [1920, 1080]), filled);
    assert_eq!(Viewport::new(high, [800, 0]), None);

    let viewport = Viewport::new(low, [1920, 1080]).unwrap();
    let points = [[320.0, 60.0], [1599.9, 1019.9], [319.0, 1020.0]];
    let expected = [[0, 0], [319, 239], [-1, 240]];
    assert_eq!(points.map(|point| viewport.to_game(point)), expected);
}

#[test]
fn the_perf_line_gives_means_and_marks_a_changing_count_of_commands() {
    let mut perf = Perf::new(ms(50));
    let mut period = |frames: [(u64, u64); 2]| {
        for (update, commands) in frames {
            perf.tick(ms(update), 1000 + update);
            perf.frame(&FrameCost {
                build: ms(1),
                submit: ms(2),
                present: ms(4),
                commands,
                ..FrameCost::default()
            });
        }
        perf.take_line("gpu (test)", ms(2000), 3 << 19)
    };
    let line = period([(2, 26), (48, 26)]);
    let expected = "perf: gpu (test), 2 frames in 2.0 s, update 25.00 ms, render 3.00 ms, \
        present 4.00 ms, worst 55.00 ms, 1 over 50.0 ms, stepped 2, rendered 2, build 1.00 ms, \
        submit 2.00 ms, overlay 0.00 ms, commands 26, fuel 1025, guest memory 1.5 MiB";
    assert!(line.starts_with(expected), "{line}");
    assert_eq!(line.contains(", self user "), cfg!(target_os = "linux"));
    assert!(period([(1, 25), (1, 27)]).contains("commands 26.0, "));
}

#[test]
fn a_display_is_named_or_refused() {
    let parse = |text: &str| text.parse::<DisplayChoice>();
    let device = |path: &str| Ok(DisplayChoice::Framebuffer(path.into(), None));
    assert_eq!(parse("framebuffer"), device("/dev/fb0"));
    assert_eq!(parse("framebuffer:/dev/fb1"), device("/dev/fb1"));
    assert!(parse("framebuffer:file:large").is_err());
    assert!(parse("window:1").is_err());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn waking_when_the_clock_says_gives_one_tick(rate in 1.0f32..=1000.0, hours in 0u64..1000) {
        let mut clock = Clock::new(rate);
        clock.due(Duration::from_secs(hours * 3600));
        for _ in 0..20 {
            prop_assert_eq!(clock.due(clock.next() - Duration::from_micros(10)), 0);
            prop_assert_eq!(clock.due(clock.next()), 1);
        }
    }

    #[test]
    fn the_picture_lies_centred_on_any_screen(
        resolution in [1u32..=8192, 1u32..=8192],
        screen in [1u32..=20_000, 1u32..=20_000],
    ) {
        let viewport = Viewport::new(resolution, screen).unwrap();
        for (axis, side) in screen.into_iter().enumerate() {
            let (before, size) = (viewport.place[axis], viewport.place[axis + 2]);
            prop_assert!(size > 0 && side - (2 * before + size) <= 1);
            prop_assert!((1..=8192).contains(&viewport.frame_size(true)[axis]));
        }
        let [.., width, height] = viewport.place.map(i64::from);
        let [across, down] = resolution.map(i64::from);
        prop_assert!((width * down - height * across).abs() <= across.max(down));
    }
}
