//! One WebSocket, between a person and a room.

use std::num::NonZeroU32;
use std::sync::Weak;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use governor::{Quota, RateLimiter};
use tokio::sync::mpsc;
use tokio::time::{Instant, interval_at, timeout};
use vitrine_net::room::message::{LONGEST_PART, Notice, Request};

use super::members::Outgoing;
use super::room::{Entrant, Event};

const HELLO_WITHIN: Duration = Duration::from_secs(10);
/// A browser answers these even in a hidden tab. One who misses three is gone.
const PROBE_EVERY: Duration = Duration::from_secs(15);
const LONGEST_SEND: Duration = Duration::from_secs(60);
/// About ten seconds of messages.
const OUTBOX: usize = 512;

/// Carries messages until either side is done. `room` comes with its tick rate. If there is none,
/// that is said on the socket, since a browser cannot read why one does not open.
pub async fn carry(mut socket: WebSocket, room: Option<(mpsc::Sender<Event>, f32)>) {
    static LAST_ID: AtomicU64 = AtomicU64::new(0);
    let id = LAST_ID.fetch_add(1, Relaxed);
    let mut ended = Err("the room is gone; its link shows what became of it".into());
    if let Some((room, tick_rate)) = room {
        ended = talk(&mut socket, id, &room, tick_rate).await;
        let _ = room.send(Event::Exit(id)).await;
    }
    let farewell = async {
        if let Err(why) = ended {
            socket.send(Notice::Refused(why).to_bytes().into()).await?;
        }
        socket.send(Message::Close(None)).await?;
        // Closing with something unread would reset the connection, and lose the last words.
        while let Some(Ok(_)) = socket.recv().await {}
        Ok::<_, axum::Error>(())
    };
    let _ = timeout(HELLO_WITHIN, farewell).await;
}

fn read(message: &Message) -> Result<Option<Request>, String> {
    match message {
        Message::Binary(bytes) => Request::read(bytes)
            .map(Some)
            .map_err(|why| format!("a message is refused: {why}")),
        Message::Text(_) => Err("a room takes only binary messages".into()),
        _ => Ok(None),
    }
}

/// The error is a refusal to pass on.
async fn talk(
    socket: &mut WebSocket,
    id: u64,
    room: &mpsc::Sender<Event>,
    tick_rate: f32,
) -> Result<(), String> {
    let Ok(Some(Ok(first))) = timeout(HELLO_WITHIN, socket.recv()).await else {
        return Ok(());
    };
    let Some(Request::Hello { game, key, tick }) = read(&first)? else {
        return Err("a connection begins with a hello".into());
    };
    let (outbox, mut outgoing) = mpsc::channel(OUTBOX);
    let entrant = Entrant {
        id,
        outbox,
        game,
        key,
        tick,
    };
    room.send(Event::Enter(entrant))
        .await
        .map_err(|_| "the room is closed")?;

    // Twice what an honest player sends, whose network may hold it back for some seconds.
    let a_second = NonZeroU32::MIN.saturating_add(2 * tick_rate as u32 + 10);
    let burst = NonZeroU32::MIN.saturating_add(5 * a_second.get());
    let allowance = RateLimiter::direct(Quota::per_second(a_second).allow_burst(burst));
    let mut probes = interval_at(Instant::now() + PROBE_EVERY, PROBE_EVERY);
    let mut unanswered = 0;
    loop {
        let message = tokio::select! {
            incoming = socket.recv() => {
                let Some(Ok(message)) = incoming else { return Ok(()) };
                allowance.check().map_err(|_| "this connection sends too many messages")?;
                unanswered = 0;
                if let Some(request) = read(&message)? {
                    room.send(Event::Say(id, request)).await.map_err(|_| "the room is closed")?;
                }
                continue;
            }
            next = outgoing.recv() => match next {
                Some(Outgoing::Message(bytes)) => Some(Message::Binary(bytes)),
                Some(Outgoing::State(file)) if send_state(socket, &file).await.is_some() => continue,
                _ => None,
            },
            _ = probes.tick() => {
                unanswered += 1;
                (unanswered <= 3).then(|| Message::Ping(Default::default()))
            }
        };
        let Some(message) = message else {
            return Ok(());
        };
        if send(socket, message).await.is_none() {
            return Ok(());
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(LONGEST_SEND, socket.send(message)).await.ok()?.ok()
}

async fn send_state(socket: &mut WebSocket, file: &Weak<Vec<u8>>) -> Option<()> {
    let length = file.upgrade()?.len();
    for start in (0..length).step_by(LONGEST_PART) {
        let end = length.min(start + LONGEST_PART);
        let part = file.upgrade()?[start..end].to_vec();
        let is_last = end == length;
        send(socket, Notice::State { part, is_last }.to_bytes().into()).await?;
    }
    Some(())
}
