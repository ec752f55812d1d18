//! The interface `sound`.

use std::sync::Arc;

use vitrine_format::{NAME_RULE, is_name, quote};

use super::call::{Call, Reply, misuse};
use super::declare::imports;
use crate::failure::{Failure, unknown};
use crate::host::Host;
use crate::log::{LogLevel, LogLine};
use crate::sound::command::{SoundChange, SoundCommand, SoundSettings, Voice, VoiceId};
use crate::sound::fades::Fade;
use crate::wit::Text;

const INTERFACE: &str = "sound";

imports!(
    #[cost(SEARCH)]
    fn play(call: Call, name: Text, volume: f32, pitch: f32, pan: f32) -> u64 {
        let settings = SoundSettings { volume, pitch, pan };
        start(call.change()?, &name, settings, SoundCommand::Play)
    }

    #[cost(SEARCH)]
    fn start_loop(call: Call, name: Text, volume: f32, pitch: f32, pan: f32) -> u64 {
        let settings = SoundSettings { volume, pitch, pan };
        start(call.change()?, &name, settings, SoundCommand::Loop)
    }

    fn stop(call: Call, voice: u64) {
        send(call.change()?, SoundCommand::Stop(VoiceId(voice)))
    }

    fn stop_all(call: Call) {
        send(call.change()?, SoundCommand::StopAll)
    }

    fn set_volume(call: Call, voice: u64, volume: f32) {
        set(call, voice, SoundChange::Volume(volume))
    }

    fn set_pitch(call: Call, voice: u64, pitch: f32) {
        set(call, voice, SoundChange::Pitch(pitch))
    }

    fn set_pan(call: Call, voice: u64, pan: f32) {
        set(call, voice, SoundChange::Pan(pan))
    }

    #[cost(SEARCH)]
    fn fade(call: Call, voice: u64, volume: f32, seconds: f32, stops: bool) {
        fade(call.change()?, VoiceId(voice), volume, seconds, stops);
        Ok(())
    }

    #[cost(ENTITY)]
    fn music(call: Call, name: Text, volume: f32, seconds: f32) -> u64 {
        let host = call.change()?;
        let state = &mut host.state;
        let playing = state
            .fades
            .music
            .take()
            .and_then(|id| state.voices.find(id));
        let playing = playing.map(|voice| (voice.id, *voice.sound == *name));
        let id = match playing {
            Some((id, true)) => id,
            _ => {
                if let Some((old, _)) = playing {
                    fade(host, old, 0.0, seconds, true);
                }
                if name.is_empty() {
                    return Ok(0);
                }
                let silent = SoundSettings::default().with(SoundChange::Volume(0.0));
                VoiceId(start(host, &name, silent, SoundCommand::Loop)?)
            }
        };
        host.state.fades.music = Some(id);
        // A game may name its music in every tick, which must not start the fade afresh.
        let wanted = in_range(volume);
        let is_under_way = |fade: &Fade| fade.volume == wanted && !fade.stops;
        if !host.state.fades.of(id).is_some_and(is_under_way) {
            fade(host, id, volume, seconds, false);
        }
        Ok(id.0)
    }
);

fn in_range(volume: f32) -> f32 {
    SoundSettings::default()
        .with(SoundChange::Volume(volume))
        .volume
}

fn fade(host: &mut Host, voice: VoiceId, volume: f32, seconds: f32, stops: bool) {
    let ticks = host
        .content
        .project
        .manifest
        .ticks_in(seconds.clamp(0.0, 600.0));
    if host.state.voices.find(voice).is_some() {
        host.state.fades.start(Fade {
            voice,
            volume: in_range(volume),
            ticks_left: ticks.max(1) as u32,
            stops,
        });
    }
}

fn start(
    host: &mut Host,
    name: &str,
    settings: SoundSettings,
    command: fn(Voice) -> SoundCommand,
) -> Reply<u64> {
    let voice = Voice {
        sound: shared_name(host, name)?,
        id: host.state.voices.next_id(),
        settings: settings.in_range(),
    };
    let id = voice.id.0;
    send(host, command(voice))?;
    Ok(id)
}

fn set(call: &mut Call, id: u64, change: SoundChange) -> Reply {
    let command = SoundCommand::Change(VoiceId(id), change.in_range());
    send(call.change()?, command)
}

/// A missing sound only warns, so that which sound files exist cannot change a run.
fn shared_name(host: &mut Host, name: &str) -> Reply<Arc<str>> {
    let known = &host.content.sound_names;
    if let Some(name) = known.get(name) {
        return Ok(name.clone());
    }
    if !is_name(name) {
        return Err(misuse(format!("{} is no name; {NAME_RULE}", quote(name))));
    }
    let (name, is_news) = host.sounds.note_missing(name);
    if is_news {
        host.log.write_uncounted(LogLine {
            tick: host.world.tick(),
            level: LogLevel::Warning,
            message: unknown("sound", &name, known.iter().map(|name| &**name)),
        });
    }
    Ok(name)
}

fn send(host: &mut Host, command: SoundCommand) -> Reply {
    let limits = &host.content.limits;
    let outbox = &mut host.sounds;
    host.state.voices.apply(&command);
    host.state.fades.apply(&command);
    outbox.commands.push(command);
    let commands = outbox.commands.len();
    let loops = host.state.voices.loops().len();
    outbox.most_commands = outbox.most_commands.max(commands as u64);
    outbox.most_loops = outbox.most_loops.max(loops as u64);
    let within = |count: usize, name, value| {
        if count as u64 > value {
            return Err(Failure::Limit { name, value });
        }
        Ok(())
    };
    within(commands, "sounds_per_tick", limits.sounds_per_tick)?;
    Ok(within(loops, "sound_loops", limits.sound_loops)?)
}
