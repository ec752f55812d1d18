//! The interface `sound`.

use std::sync::Arc;

use vitrine_format::{NAME_RULE, is_name, quote};

use super::call::{Call, Reply, misuse};
use super::declare::imports;
use crate::failure::{Failure, unknown};
use crate::host::Host;
use crate::log::{LogLevel, LogLine};
use crate::sound::command::{SoundChange, SoundCommand, SoundSettings, Voice, VoiceId};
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
);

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
