//! Playing for a board, watching a run from one, and the name that stands on it.

use std::sync::Arc;

use axum::extract::{Path, State};
use maud::html;

use super::layout::{Page, heading, keys, name_form};
use super::words::{ago, length, value};
use crate::arcade::Arcade;
use crate::refusal::Result;

pub async fn ranked(State(arcade): State<Arc<Arcade>>, Path(id): Path<String>) -> Result<Page> {
    let game = arcade.library.get(&id)?;
    game.board()?;
    let build = &game.build;
    let body = html! {
        div.bar {
            (heading(&id, build, html! { "For the board" }))
            button #finish .primary hidden { "Finish and hand in" }
        }
        (name_form("Play"))
        section #outcome .card hidden {
            h2 role="status" {}
            p.sentence {}
            p.row {
                button #retry .primary hidden { "Hand it in again" }
                button #again .primary { "Play again" }
                a #watch .button hidden { "Watch it" }
                a.button href={ "/g/" (id) "#board" } { "See the board" }
            }
        }
        vitrine-player hidden data-game=(id) save-key={ "arcade " (id) } {}
        (keys(build))
    };
    Ok(Page::new(&build.facts.title, body)
        .playing(build)
        .with_script("ranked.js"))
}

pub async fn replay(State(arcade): State<Arc<Arcade>>, Path(id): Path<String>) -> Result<Page> {
    let run = arcade.run(&id).await?;
    let build = arcade.build(run.game_hash).await?;
    let recording = format!("/api/runs/{}/recording", run.id);
    let body = html! {
        div.bar { (heading(&run.game, &build, html! { "A run by " bdi { (run.player) } })) }
        @if run.status == "ranked" {
            vitrine-player autofocus src=(build.path("game.wasm")) recording=(recording) {}
            dl.facts {
                div { dt { "Score" } dd.score { (value(&run.score)) } }
                @if let Some(rank) = run.rank { div { dt { "Rank" } dd { (rank) } } }
                div { dt { "Length" } dd { (length(run.seconds)) } }
                div { dt { "Played" } dd { (ago(run.submitted)) } }
                div { dt { "Recording" } dd { a href=(recording) download={ (run.game) ".scenario.json" } { "Download" } } }
            }
        } @else if let Some(rejection) = &run.rejection {
            p.card { "It is not on the board: " (rejection.reason) "." }
        } @else {
            p.card { "It is still waiting to be replayed. " a href="" { "Look again" } }
        }
    };
    let title = format!("{}: a run by {}", build.facts.title, run.player);
    Ok(Page::new(&title, body).playing(&build))
}

pub async fn me() -> Page {
    let body = html! {
        h1 { "Your name" }
        (name_form("Take it"))
        section #known .card hidden {
            p { "You play as " strong { bdi #known-name {} } "." }
            details {
                summary { "Show your secret" }
                p { code #secret {} }
                p.hint {
                    "Keep a copy: it is the only way back to this name, here or on another device. "
                    "Whoever has it can play as you."
                }
                p { button #forget { "Forget it on this device" } }
            }
        }
        form #secret-form .card hidden {
            label for="old-secret" { "Or the secret of a name that you have" }
            div.row {
                input #old-secret name="secret" type="password" required autocomplete="off";
                button { "Use it" }
            }
            p.problem role="alert" {}
        }
    };
    Page::new("Your name", body).with_script("me.js")
}
