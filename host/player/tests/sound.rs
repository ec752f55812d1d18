//! The mixer against the samples that it renders, and sound's place in a run.

use std::f32::consts::{SQRT_2, TAU};
use std::path::Path;
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use vitrine_host::format::{Button, Files, pack, unpack};
use vitrine_host::{
    Game, Input, Options, Run, Snapshot, SoundChange, SoundCommand, SoundSettings, Start,
    TraceWriter, Voice, VoiceId,
};
use vitrine_player::sound::{Devices, Feed, SoundError, Speaker, Tape};

const RATE: u32 = 8000;
/// Long enough for a stop or a change to be over.
const GLIDE: usize = 400;
/// The tick at which the lane runner crashes, with seed 7 and no steering.
const CRASH: u64 = 91;

fn wav(samples: impl IntoIterator<Item = f32>) -> Vec<u8> {
    let data: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
    let length = data.len() as u32;
    let parts: [&[u8]; 8] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x03\0\x01\0",
        &RATE.to_le_bytes(),
        &(4 * RATE).to_le_bytes(),
        b"\x04\0\x20\0data",
        &length.to_le_bytes(),
        &data,
    ];
    parts.concat()
}

/// A sine of 100 Hz.
fn tone(frame: f32) -> f32 {
    0.2 * (TAU * frame / 80.0).sin()
}

/// Its value tells how far it has played.
fn ramp(frame: f32) -> f32 {
    frame / 10_000.0
}

fn file(wave: fn(f32) -> f32, frames: u16) -> Vec<u8> {
    wav((0..frames).map(|frame| wave(frame.into())))
}

fn speaker_for(game: &Game, rate: u32) -> (Speaker, Tape) {
    let (mut speaker, tape) = Speaker::on_tape(rate);
    speaker.load(game);
    (speaker, tape)
}

fn game_of(sounds: &[(&str, Vec<u8>)]) -> Game {
    let manifest = br#"{"vitrine":"project/1","name":"a"}"#.to_vec();
    let files = (sounds.iter()).map(|(name, it)| (format!("assets/sounds/{name}"), it.clone()));
    let files = Files::new(files.chain([("vitrine.json".into(), manifest)])).unwrap();
    Game::preview(&vitrine_build::idle_component(), files, &Options::default()).unwrap()
}

fn speaker() -> (Speaker, Tape) {
    static GAME: LazyLock<Game> = LazyLock::new(|| {
        game_of(&[
            ("tone.wav", file(tone, 800)),
            ("hum.wav", wav([0.01; 800])),
            ("bad.wav", b"RIFF".to_vec()),
        ])
    });
    speaker_for(&GAME, RATE)
}

fn voice(id: u64, sound: &str, [volume, pitch, pan]: [f32; 3]) -> Voice {
    Voice {
        id: VoiceId(id),
        sound: sound.into(),
        settings: SoundSettings { volume, pitch, pan },
    }
}

fn plain(id: u64, sound: &str) -> Voice {
    voice(id, sound, [1.0, 1.0, 0.0])
}

#[track_caller]
fn assert_hears(frames: &[[f32; 2]], expected: impl Fn(f32) -> [f32; 2]) {
    for (at, found) in frames.iter().enumerate() {
        let expected = expected(at as f32);
        let is_near = (0..2).all(|side| (found[side] - expected[side]).abs() < 2e-4);
        assert!(is_near, "frame {at}: {found:?} is not {expected:?}");
    }
}

#[track_caller]
fn assert_settles_at(tape: &mut Tape, expected: [f32; 2]) {
    tape.render(GLIDE);
    assert_hears(&tape.render(1000), |_| expected);
}

#[test]
fn a_sound_plays_once_at_its_volume_pitch_and_pan() {
    for (settings @ [_, pitch, _], gains) in [
        ([1.0, 1.0, 0.0], [1.0, 1.0]),
        ([0.25, 1.0, 0.0], [0.25, 0.25]),
        ([4.0, 1.0, 0.0], [4.0, 4.0]),
        ([0.0, 1.0, 0.0], [0.0, 0.0]),
        ([1.0, 2.0, 0.0], [1.0, 1.0]),
        ([1.0, 0.5, 0.0], [1.0, 1.0]),
        ([1.0, 1.0, -1.0], [SQRT_2, 0.0]),
        ([1.0, 1.0, 0.5], [0.5f32.sqrt(), 1.5f32.sqrt()]),
    ] {
        let (mut speaker, mut tape) = speaker();
        speaker.play(&[SoundCommand::Play(voice(1, "tone", settings))]);
        let (frames, end) = (tape.render(2000), (800.0 / pitch) as usize);
        // Interpolation is inexact where the sound meets silence.
        let expected = |at: f32| gains.map(|gain| gain * tone((at + 4.0) * pitch));
        assert_hears(&frames[4..end - 4], expected);
        assert_hears(&frames[end + 4..], |_| [0.0; 2]);
    }
}

#[test]
fn a_sound_keeps_its_pitch_on_a_faster_device() {
    let (mut speaker, mut tape) = speaker_for(&game_of(&[("a.wav", file(tone, 800))]), 6 * RATE);
    speaker.play(&[SoundCommand::Play(plain(1, "a"))]);
    assert_hears(&tape.render(4000)[12..], |at| [tone(at / 6.0 + 2.0); 2]);
}

#[test]
fn a_loop_has_no_seam_and_ends_when_it_is_stopped() {
    let (mut speaker, mut tape) = speaker();
    speaker.play(&[SoundCommand::Loop(plain(1, "tone"))]);
    speaker.play(&[SoundCommand::Loop(plain(2, "hum"))]);
    assert_hears(&tape.render(4000), |at| [tone(at) + 0.01; 2]);
    speaker.play(&[1, 99].map(|id| SoundCommand::Stop(VoiceId(id))));
    assert_settles_at(&mut tape, [0.01; 2]);
    speaker.play(&[SoundCommand::Play(plain(3, "tone"))]);
    speaker.stop_all();
    assert_settles_at(&mut tape, [0.0; 2]);
}

#[test]
fn a_playing_voice_can_be_changed() {
    let (mut speaker, mut tape) = speaker();
    let change = |id, change| SoundCommand::Change(VoiceId(id), change);
    speaker.play(&[SoundCommand::Loop(plain(1, "hum"))]);
    speaker.play(&[change(1, SoundChange::Volume(3.0))]);
    assert_settles_at(&mut tape, [0.03; 2]);
    speaker.play(&[change(1, SoundChange::Pan(1.0))]);
    assert_settles_at(&mut tape, [0.0, 0.03 * SQRT_2]);

    speaker.play(&[SoundCommand::StopAll, SoundCommand::Loop(plain(2, "tone"))]);
    speaker.play(&[change(2, SoundChange::Pitch(3.0))]);
    tape.render(GLIDE);
    let second = tape.render(RATE as usize + 1);
    let rises = second
        .windows(2)
        .filter(|it| it[0][0] < 0.0 && it[1][0] >= 0.0);
    assert_eq!(rises.count(), 300);
}

#[test]
fn a_flood_of_effects_is_capped_and_leaves_room_for_music() {
    let (mut speaker, mut tape) = speaker();
    let flood = (1..1000).map(|id| SoundCommand::Play(plain(id, "hum")));
    let music = SoundCommand::Loop(plain(1000, "hum"));
    speaker.play(&flood.chain([music]).collect::<Vec<_>>());
    assert_hears(&tape.render(700), |_| [0.65; 2]);
    assert_settles_at(&mut tape, [0.01; 2]);
    speaker.play(&[SoundCommand::Play(plain(1001, "hum"))]);
    assert_hears(&tape.render(700), |_| [0.02; 2]);
}

#[test]
fn bad_and_missing_sounds_are_silent() {
    let (mut speaker, mut tape) = speaker();
    let refused: Vec<_> = speaker.refused().iter().map(|it| &it.file).collect();
    assert_eq!(refused, ["assets/sounds/bad.wav"]);
    speaker.play(
        &[(1, "bad"), (2, "none"), (3, "hum")]
            .map(|(id, name)| SoundCommand::Loop(plain(id, name))),
    );
    assert_settles_at(&mut tape, [0.01; 2]);
}

#[test]
fn a_file_made_by_others_is_heard_whole() {
    let Some(root) = vitrine_testing::outside() else {
        return;
    };
    let jump = std::fs::read(root.join("audio/jump.ogg")).unwrap();
    let (mut speaker, mut tape) = speaker_for(&game_of(&[("jump.ogg", jump)]), 48000);
    speaker.play(&[SoundCommand::Play(plain(1, "jump"))]);
    // By libsndfile, it has 7403 frames at 44100 Hz and an RMS of 0.1186.
    let frames = tape.render(7403 * 48000 / 44100);
    let power = frames.iter().map(|it| it[0] * it[0]).sum::<f32>() / frames.len() as f32;
    assert!((power.sqrt() - 0.1186).abs() < 1e-3, "{power}");
    assert_settles_at(&mut tape, [0.0; 2]);
}

/// The lane runner, with no sound files but this music.
fn lane_runner_with(music: Option<Vec<u8>>) -> Game {
    let (code, files) = unpack(&LANE_RUNNER).unwrap();
    let files = files.unwrap();
    let kept = files.iter().filter(|(path, _)| !path.contains("/sounds/"));
    let music = music.as_deref().map(|it| ("assets/sounds/music.wav", it));
    let file = pack(&code, &Files::new(kept.chain(music)).unwrap());
    Game::load(&file, &Options::default()).unwrap()
}

static LANE_RUNNER: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../sample-games/lane-runner");
    vitrine_build::project(&folder, &Files::read(&folder).unwrap()).unwrap()
});

fn run_to(game: &Game, tick: u64) -> Run {
    let start = Start {
        seed: 7,
        ..game.default_start()
    };
    let mut run = game.start(&start).unwrap();
    (0..tick).for_each(|_| run.step(&Input::default()).unwrap());
    run
}

fn fly_again(run: &mut Run) {
    let mut input = Input::default();
    input.players[0].held = Button::A.bit();
    run.step(&input).unwrap();
}

#[test]
fn commands_last_a_tick_and_loops_survive_a_snapshot_file() {
    let game = lane_runner_with(None);
    let mut run = run_to(&game, 0);
    assert_eq!(run.sounds(), [SoundCommand::Loop(plain(1, "music"))]);
    run.step(&Input::default()).unwrap();
    assert_eq!(run.sounds(), []);
    let file = run.snapshot().unwrap().to_bytes();
    let snapshot = Snapshot::from_bytes(&file, &game).unwrap();

    let mut crashed = run_to(&game, CRASH);
    let commands = crashed.sounds().to_vec();
    assert!(
        matches!(&commands[..], [SoundCommand::StopAll, SoundCommand::Play(it)] if &*it.sound == "crash"),
        "{commands:?}"
    );
    assert_eq!(crashed.loops(), []);
    crashed.restore(&snapshot).unwrap();
    for mut run in [crashed, game.resume(&snapshot).unwrap()] {
        assert_eq!(run.sounds(), []);
        assert_eq!(run.loops(), [plain(1, "music")]);
        (1..CRASH).for_each(|_| run.step(&Input::default()).unwrap());
        assert_eq!(run.sounds(), commands);
    }
}

#[test]
fn following_a_run_gives_its_music_without_beginning_again() {
    let game = lane_runner_with(Some(file(ramp, 8000)));
    let (mut speaker, mut tape) = speaker_for(&game, RATE);
    let mut assert_at = |skip, frame: f32| {
        tape.render(skip);
        assert_hears(&tape.render(100), |at| [ramp(frame + at); 2]);
    };
    let fresh = run_to(&game, 0);
    speaker.follow_loops(&fresh);
    speaker.play(fresh.sounds());
    assert_at(0, 0.0);

    // The same music, under another voice's number.
    let mut second_flight = run_to(&game, CRASH);
    fly_again(&mut second_flight);
    let music = second_flight.loops()[0].id;
    assert_ne!(music, fresh.loops()[0].id);
    speaker.follow_loops(&second_flight);
    assert_at(GLIDE, 500.0);

    speaker.load(&game);
    speaker.follow_loops(&second_flight);
    assert_at(GLIDE, 1000.0);
    speaker.load(&lane_runner_with(Some(file(ramp, 7000))));
    speaker.follow_loops(&second_flight);
    assert_at(GLIDE, 400.0);

    speaker.play(&[SoundCommand::Stop(music)]);
    assert_settles_at(&mut tape, [0.0; 2]);
    speaker.follow_loops(&fresh);
    assert_hears(&tape.render(100), |at| [ramp(at); 2]);
    speaker.follow_loops(&run_to(&game, CRASH));
    assert_settles_at(&mut tape, [0.0; 2]);
}

#[test]
fn a_run_is_the_same_with_sound_and_without() {
    let play = |game: &Game| {
        let (mut speaker, mut tape) = speaker_for(game, RATE);
        let (mut run, mut lines, mut loudest) = (run_to(game, 0), Vec::new(), 0.0f32);
        for _ in 0..2 * CRASH {
            speaker.play(run.sounds());
            loudest = (tape.render(133).iter()).fold(loudest, |most, it| most.max(it[0]));
            lines.push(run.trace(&mut TraceWriter::default()).unwrap().to_owned());
            fly_again(&mut run);
        }
        let log: Vec<_> = run.take_log().into_iter().map(|it| it.message).collect();
        ((lines, run.fuel_used()), loudest, log)
    };
    let (heard, loudest, log) = play(&Game::load(&LANE_RUNNER, &Options::default()).unwrap());
    assert!(loudest > 0.1 && log.is_empty(), "{loudest} {log:?}");

    let (unheard, loudest, log) = play(&lane_runner_with(None));
    assert!(heard == unheard && loudest == 0.0);
    let warnings = log.iter().filter(|line| line.contains("music"));
    assert_eq!(warnings.count(), 1, "{log:?}");

    let (unheard, loudest, _) = play(&lane_runner_with(Some(b"junk".to_vec())));
    assert!(heard == unheard && loudest == 0.0);
}

/// Devices that are there at every second look.
struct Flickering(usize, mpsc::Sender<Feed>);

impl Devices for Flickering {
    type Stream = ();

    fn open(&mut self, feed: Feed) -> Result<(), SoundError> {
        self.0 += 1;
        match self.0 % 2 {
            0 => self.1.send(feed).map_err(SoundError::new),
            _ => Err(SoundError::new("unplugged")),
        }
    }

    fn is_default(&mut self, (): &()) -> bool {
        true
    }
}

#[test]
fn the_music_returns_with_each_device() {
    let game = Game::load(&LANE_RUNNER, &Options::default()).unwrap();
    let (sender, opened) = mpsc::channel();
    let (mut speaker, error) = Speaker::on(Flickering(0, sender));
    assert!(error.unwrap().to_string().contains("unplugged"));
    speaker.load(&game);
    speaker.play(run_to(&game, 0).sounds());
    // A device that asks for no more samples is lost.
    for rate in [44_100, 8000] {
        let feed = opened.recv_timeout(Duration::from_secs(120)).unwrap();
        let mut samples = vec![0.0; 2 * rate as usize];
        feed.fill(&mut samples, 2, rate);
        assert!(samples.iter().any(|&sample| sample > 0.01), "{rate}");
    }
}

/// Runs itself again as a child, whose ALSA configuration names the default device.
#[cfg(target_os = "linux")]
#[test]
fn opening_a_device_prints_nothing_even_if_there_is_none() {
    if std::env::var_os("VITRINE_TEST_CHILD").is_some() {
        return match Speaker::open() {
            Ok(_) => println!("a device is open"),
            Err(error) => println!("{error}"),
        };
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("alsa.conf");
    for (config, expected) in [
        ("", "no sound device could be opened: "),
        ("pcm.default { type null }", "a device is open"),
    ] {
        std::fs::write(&path, config).unwrap();
        let output = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--nocapture", "opening_a_device"])
            .env("VITRINE_TEST_CHILD", "1")
            .env("ALSA_CONFIG_PATH", &path)
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(printed.contains(expected), "{printed}");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    }
}
