//! The interface `sound`.

use std::sync::Arc;

use vitrine_format::{NAME_RULE, is_name, quote};
use wasmtime::component::WasmStr;

use super::call::{Call, Interface, Reply, misuse};
use super::cost;
use crate::error::unknown;
use crate::host::Host;
use crate::{Failure, LogLevel, LogLine, SoundChange, SoundCommand, SoundSettings, Voice, VoiceId};

pub fn define(sound: &mut Interface) -> wasmtime::Result<()> {
    sound.ask("play", |call, args| start(call, args, SoundCommand::Play))?;
    sound.ask("start-loop", |call, args| {
        start(call, args, SoundCommand::Loop)
    })?;
    sound.tell("stop", |call, (id,)| {
        send(call.change()?, SoundCommand::Stop(VoiceId(id)))
    })?;
    sound.tell("stop-all", |call, ()| {
        send(call.change()?, SoundCommand::StopAll)
    })?;
    sound.tell("set-volume", |call, (id, volume)| {
        set(call, id, SoundChange::Volume(volume))
    })?;
    sound.tell("set-pitch", |call, (id, pitch)| {
        set(call, id, SoundChange::Pitch(pitch))
    })?;
    sound.tell("set-pan", |call, (id, pan)| {
        set(call, id, SoundChange::Pan(pan))
    })
}

fn start(
    call: &mut Call,
    (name, volume, pitch, pan): (WasmStr, f32, f32, f32),
    command: fn(Voice) -> SoundCommand,
) -> Reply<u64> {
    call.charge(1, cost::SEARCH)?;
    let name = call.text(&name)?;
    let host = call.change()?;
    let voice = Voice {
        sound: shared_name(host, &name)?,
        id: host.session.voices.next_id(),
        settings: SoundSettings { volume, pitch, pan }.in_range(),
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
    let (limits, outbox) = (&host.content.limits, &mut host.sounds);
    host.session.voices.apply(&command);
    outbox.commands.push(command);
    let (commands, loops) = (outbox.commands.len(), host.session.voices.loops().len());
    outbox.most_commands = outbox.most_commands.max(commands as u64);
    outbox.most_loops = outbox.most_loops.max(loops as u64);
    let within = |count: usize, name, value| match count as u64 <= value {
        true => Ok(()),
        false => Err(Failure::Limit { name, value }),
    };
    within(commands, "sounds_per_tick", limits.sounds_per_tick)?;
    Ok(within(loops, "sound_loops", limits.sound_loops)?)
}
