//! A room's page: its match while that goes on, and then its result.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use maud::{Markup, html};
use serde::Deserialize;

use super::layout::{Page, heading, keys};
use super::words::{length, value};
use crate::arcade::{Arcade, Room};
use crate::http::guard::policy;
use crate::random;
use crate::refusal::Result;
use crate::store::builds::Build;
use crate::store::rooms::{Ending, MatchResult};

#[derive(Deserialize)]
pub struct Typed {
    code: String,
}

pub async fn join(Query(typed): Query<Typed>) -> Redirect {
    // People paste a whole link too.
    let link = typed.code.split(['?', '#']).next().unwrap_or_default();
    let code = link.rsplit_once("/r/").map_or(link, |(_, code)| code);
    Redirect::to(&format!("/r/{}", random::code_of(code)))
}

pub async fn room(State(arcade): State<Arc<Arcade>>, Path(code): Path<String>) -> Result<Response> {
    let row = arcade.find_room(&code).await?;
    let holder = row.host.as_ref().map_or("", |(origin, _)| origin);
    let policy = [(header::CONTENT_SECURITY_POLICY, policy(holder))];
    let build = arcade.build(row.build).await?;
    let room = arcade.look_into(row).await?;
    let title = format!("{}: room {}", build.facts.title, room.code);
    let page = match &room.result {
        Some(result) => Page::new(&title, over(&room, &build, result)).with_script("game.js"),
        None => Page::new(&title, live(&room, &build)).with_script("room.js"),
    };
    Ok((policy, page.playing(&build)).into_response())
}

fn live(room: &Room, build: &Build) -> Markup {
    html! {
        div.bar {
            (heading(&room.game, build, html! { "Room " code { (room.code) } }))
            button #copy { "Copy the link" }
            button #begin .primary hidden { "Start now" }
            a #result .button.primary hidden href={ "/r/" (room.code) } { "See the result" }
        }
        div.bar {
            p #status role="status" { "Loading the game." }
            ul #seats .tags aria-label="Who is here" {}
        }
        vitrine-player autofocus start=(room.start.get()) save-key={ "arcade " (room.game) }
            data-code=(room.code) data-socket=(room.socket) data-src=(build.path("game.wasm")) {}
        (keys(build))
        p #invitation .hint {
            "Send this page's link or its code, or " a href={ (room.link) "?watch" } { "the link for watching" } ". With Vitrine installed: "
            code { "vitrine play --join " span #link data-link=(room.link) {} }
        }
    }
}

fn over(room: &Room, build: &Build, result: &MatchResult) -> Markup {
    let recording = format!("/api/rooms/{}/recording", room.code);
    let seconds = result.ticks as f64 / f64::from(build.facts.tick_rate);
    html! {
        div.bar { (heading(&room.game, build, html! { "The match in " code { (room.code) } }))
            form #room-form data-game=(room.game) {
                button.primary { "Open another room" }
                p.problem role="alert" {}
            }
        }
        p {
            @match result.ending {
                Ending::Quit => "The game was played to its end.",
                Ending::LastTick => "Its time ran out.",
                Ending::Deserted => "Its players left.",
                Ending::Closed => "The server closed it.",
                Ending::Failed => { "It has no result: " (result.error.as_deref().unwrap_or_default()) },
            }
        }
        dl.facts {
            @for (seat, player) in result.players.iter().enumerate() {
                div {
                    dt { "Player " (seat + 1) }
                    dd { bdi { (player.as_ref().map_or("Nobody", |it| it.name.as_deref().unwrap_or("A guest"))) } }
                }
            }
            @for (name, found) in &result.values {
                div { dt { (name.replace('_', " ")) } dd { bdi { (value(found)) } } }
            }
            @if room.has_recording {
                div { dt { "Length" } dd { (length(seconds)) } }
                div { dt { "Recording" } dd { a href=(recording) download={ (room.game) ".scenario.json" } { "Download" } } }
            }
        }
        @if room.has_recording {
            vitrine-player autofocus src=(build.path("game.wasm")) recording=(recording) {}
        }
        @if let Some(hash) = result.trace_hash { p.hint { "The server's trace hash: " code { (hash) } } }
    }
}
