//! The interface `log`. It works outside a run as well, so that a game can say why it does not start.

use super::declare::{Body, Define, Import};
use crate::cost;
use crate::failure::Failure;
use crate::wit::{LastWords, LogLevel, Text};

/// A linker that can define this file's imports.
pub trait Linker:
    Define<(LogLevel, Text), ()> + Define<(LastWords,), ()> + Define<(Text,), ()>
{
}

impl<L> Linker for L where
    L: Define<(LogLevel, Text), ()> + Define<(LastWords,), ()> + Define<(Text,), ()>
{
}

pub fn define(linker: &mut impl Linker) {
    linker.define(Import::<(LogLevel, Text), ()> {
        interface: "log",
        function: "write",
        cost: cost::CALL,
        body: Body::Anywhere(|host, (level, message)| {
            // Start functions run again in each new instance, so their lines are dropped.
            let Some(host) = host else { return Ok(()) };
            let limit = host.content.limits.log_bytes;
            Ok(host
                .log
                .write((host.world.tick(), level), &message, limit)?)
        }),
    });
    linker.define(Import::<(Text,), ()> {
        interface: "log",
        function: "note",
        cost: cost::CALL,
        body: Body::Anywhere(|host, (text,)| {
            if let Some(host) = host {
                host.log.note(&text);
            }
            Ok(())
        }),
    });
    linker.define(Import::<(LastWords,), ()> {
        interface: "log",
        function: "fail",
        // Running out of fuel here would hide the message.
        cost: 0,
        body: Body::Anywhere(|_, (message,)| Err(Failure::message(&message).into())),
    });
}
