//! The small interfaces: `run`, `input`, `random`, `trace`, `saves` and `log`.

use vitrine_sandbox::{Hosted, with_host};
use wasmtime::StoreContextMut;
use wasmtime::component::WasmStr;

use super::abi::{Aabb, Pad, Pointer};
use super::call::{ImportFailure, Interface};
use super::{answers, cost};
use crate::footprint::JSON_BYTES;
use crate::host::{Host, LONGEST_TITLE};
use crate::{Failure, LogLevel};

pub fn define_run(run: &mut Interface) -> wasmtime::Result<()> {
    run.ask("tick", |call, ()| Ok(call.world().tick()))?;
    run.ask("dt", |call, ()| Ok(call.manifest().dt()))?;
    run.ask("tick-rate", |call, ()| {
        Ok(f64::from(call.manifest().tick_rate))
    })?;
    run.ask("seed", |call, ()| Ok(call.host.session.seed))?;
    run.ask("name", |call, ()| Ok(answers::text(&call.manifest().name)))?;
    run.ask("resolution", |call, ()| {
        Ok(<(u32, u32)>::from(call.manifest().resolution))
    })?;
    run.ask("bounds", |call, ()| Ok(Aabb::from(call.manifest().bounds)))?;
    run.ask("players", |call, ()| Ok(u32::from(call.manifest().players)))?;
    run.tell("set-title", |call, (title,): (WasmStr,)| {
        let title = call.text(&title)?;
        let title = &title[..title.floor_char_boundary(LONGEST_TITLE)];
        let session = &mut call.change()?.session;
        if session.title.as_deref() != Some(title) {
            session.title = Some(title.into());
        }
        Ok(())
    })?;
    run.tell("quit", |call, ()| {
        call.change()?.session.wants_to_quit = true;
        Ok(())
    })
}

pub fn define_input(input: &mut Interface) -> wasmtime::Result<()> {
    input.ask("pad", |call, (player,): (u32,)| {
        let pad = call
            .host
            .session
            .input
            .players
            .get(player as usize)
            .copied()
            .unwrap_or_default();
        Ok(Pad {
            pressed: pad.pressed.into(),
            held: pad.held.into(),
            released: pad.released.into(),
        })
    })?;
    input.ask("pointer", |call, ()| {
        let vitrine_format::Pointer {
            x,
            y,
            wheel,
            pressed,
            held,
            released,
        } = call.host.session.input.pointer;
        Ok(Pointer {
            x,
            y,
            wheel,
            pressed: pressed.into(),
            held: held.into(),
            released: released.into(),
        })
    })
}

pub fn define_random(random: &mut Interface) -> wasmtime::Result<()> {
    random.ask("next-u64", |call, ()| Ok(call.world_mut()?.rng().u64()))?;
    random.ask("next-f32", |call, ()| Ok(call.world_mut()?.rng().f32()))?;
    random.ask("next-f64", |call, ()| Ok(call.world_mut()?.rng().f64()))?;
    random.ask("below", |call, (bound,)| {
        Ok(call.world_mut()?.rng().below(bound)?)
    })
}

pub fn define_trace(trace: &mut Interface) -> wasmtime::Result<()> {
    trace.tell("emit", |call, (event, fields): (WasmStr, WasmStr)| {
        call.charge(1, cost::SEARCH)?;
        let (event, fields) = (call.text(&event)?, call.json(&fields)?);
        call.charge(event.len(), cost::ESCAPED_BYTE)?;
        // A longer name is refused before it is printed.
        let printed = (event.len() as u64).min(call.host.content.limits.event_bytes_per_tick);
        call.scratch(printed as usize + fields.len(), JSON_BYTES)?;
        call.world_mut()?.emit(&event, &fields)?;
        call.check_held()
    })
}

pub fn define_saves(saves: &mut Interface) -> wasmtime::Result<()> {
    saves.ask("read", |call, (name,): (WasmStr,)| {
        let json = call.world().saves().read(&call.text(&name)?)?;
        call.charge(json.map_or(0, str::len), cost::BYTE)?;
        Ok(json.map(answers::text))
    })?;
    saves.tell("write", |call, (name, json): (WasmStr, WasmStr)| {
        call.charge(1, cost::SEARCH)?;
        let (name, json) = (call.text(&name)?, call.json(&json)?);
        call.scratch(json.len(), JSON_BYTES)?;
        call.world_mut()?.write_save(&name, &json)?;
        call.check_held()
    })?;
    saves.tell("remove", |call, (name,): (WasmStr,)| {
        let name = call.text(&name)?;
        call.world_mut()?.remove_save(&name)?;
        call.charge(1, cost::SEARCH)
    })?;
    saves.ask("names", |call, ()| {
        let names = call.world().saves().names();
        call.charge(names.len(), cost::CALL)?;
        Ok(answers::texts(names))
    })
}

/// These two work outside a run as well, so that a game can say why it does not start.
pub fn define_log(log: &mut Interface) -> wasmtime::Result<()> {
    type Store<'a> = StoreContextMut<'a, Hosted<Host>>;
    log.linker.func_wrap(
        "write",
        |mut store: Store, (level, message): (LogLevel, WasmStr)| {
            let bytes = message.to_str(&store)?.len();
            store
                .data()
                .charge(cost::CALL + bytes as u64 * cost::BYTE)?;
            let written = with_host(&mut store, |host, store| {
                let (tick, limit) = (host.world.tick(), host.content.limits.log_bytes);
                let text = message.to_str(store).unwrap_or_default();
                host.log.write((tick, level), &text, limit)
            });
            Ok(written.unwrap_or(Ok(())).map_err(ImportFailure)?)
        },
    )?;
    log.linker.func_wrap(
        "fail",
        |store: Store, (message,): (WasmStr,)| -> wasmtime::Result<()> {
            Err(ImportFailure(Failure::message(&message.to_str(&store)?)).into())
        },
    )
}
