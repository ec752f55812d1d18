//! The interface `sound`.

use std::sync::Arc;

use vitrine_format::{NAME_RULE, is_name, quote};

use super::call::{Call, Reply, misuse};
use super::declare::imports;
use crate::cost;
use crate::failure::{Failure, unknown};
use crate::host::Host;
use crate::log::{LogLevel, LogLine};
use crate::sound::command::{SoundChange, SoundCommand, SoundSettings, Voice, VoiceId};
use crate::sound::fades::Fade;
use crate::sound::placed::{Anchor, Once, Source, checked_range, point_of};
use crate::wit::{Text, Vec3};
use crate::words::{COORDINATE, within};

const INTERFACE: &str = "sound";
/// For how long a sound that plays once keeps up with its place and the listener.
const FOLLOWED_SECONDS: f32 = 30.0;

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

    #[cost(SEARCH)]
    fn play_at(
        call: Call,
        name: Text,
        volume: f32,
        pitch: f32,
        on: u32,
        point: Vec3,
        range: (f32, f32),
        loops: bool,
    ) -> u64 {
        let range = checked_range(range.into())?;
        let (anchor, position) = place(call, on, point)?;
        call.charge(call.host.state.placed.sources().len(), cost::ITEM)?;
        let until = call.world().tick() + call.manifest().ticks_in(FOLLOWED_SECONDS);
        let host = call.change()?;
        let settings = SoundSettings {
            volume,
            pitch,
            pan: 0.0,
        }
        .in_range();
        let command = if loops {
            SoundCommand::Loop
        } else {
            SoundCommand::Play
        };
        let source = Source {
            voice: VoiceId(start(host, &name, settings, command)?),
            anchor,
            position,
            range,
            once: (!loops).then_some(Once {
                volume: settings.volume,
                until,
            }),
        };
        host.state.placed.add(source);
        // It may lose its place before anyone listens, as when the scene is left in this tick.
        let heard = host.ear().hear(&source, settings);
        if let Some(SoundCommand::Play(voice) | SoundCommand::Loop(voice)) =
            host.sounds.commands.last_mut()
        {
            voice.settings = heard;
        }
        Ok(source.voice.0)
    }

    fn set_place(call: Call, voice: u64, on: u32, point: Vec3) {
        let (anchor, position) = place(call, on, point)?;
        let placed = &mut call.change()?.state.placed;
        if let Some(index) = placed.index_of(VoiceId(voice)) {
            let source = &mut placed.sources_mut()[index];
            *source = Source {
                anchor,
                position,
                ..*source
            };
        }
        Ok(())
    }

    fn set_listener(call: Call, listener: u32) {
        if listener != 0 {
            call.entity(listener)?;
        }
        call.change()?.state.placed.listener = listener;
        Ok(())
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

/// What a game means by an entity, or 0, and a point; and where that is now.
fn place(call: &Call, on: u32, point: [f32; 3]) -> Reply<(Anchor, [f32; 3])> {
    within("a sound's place", point, COORDINATE)?;
    if on == 0 {
        return Ok((Anchor::World, point));
    }
    let entity = call.entity(on)?;
    call.charge(entity.depth(), cost::ITEM)?;
    let position = point_of(entity.present_matrix(), point).unwrap_or(point);
    Ok((Anchor::Entity(on, point), position))
}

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
    if host.state.placed.apply(&command) {
        outbox.commands.push(command);
    }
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
