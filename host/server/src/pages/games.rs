//! The list of games, and each game's page with its board.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use maud::{Markup, html};
use serde::Deserialize;

use super::layout::{Page, heading, keys, picture};
use super::words::{ago, length, value};
use crate::arcade::{Arcade, Room, Status};
use crate::library::listing::Listing;
use crate::refusal::Result;
use crate::store::runs::Run;
use vitrine_host::format::counted;

const ENTRIES: u32 = 25;

fn about(game: &Listing) -> Markup {
    html! {
        span.tags {
            @match game.build.facts.players {
                1 => span { "1 player" },
                most => span { "Up to " (most) " players" },
            }
            @if game.scoring().is_some() { span { "High scores" } }
        }
    }
}

pub async fn index(State(arcade): State<Arc<Arcade>>) -> Page {
    let preparing = arcade.library.preparing() as u64;
    let mut games = arcade.library.all();
    games.sort_by_cached_key(|game| game.build.facts.title.to_lowercase());
    let body = html! {
        h1 { "Games" }
        @if preparing > 0 {
            p.hint { "The server is preparing " (counted(preparing, "game")) ". " a href="/" { "Look again" } }
        } @else if games.is_empty() {
            p.hint { "There are none yet. A .wasm file that is put in the server's folder appears here." }
        }
        ul.games {
            @for game in &games {
                li { a href={ "/g/" (game.id) } {
                    (picture(&game.build))
                    strong { bdi { (game.build.facts.title) } }
                    (about(game))
                } }
            }
        }
    };
    Page::new("Arcade", body)
}

#[derive(Deserialize)]
pub struct Paging {
    #[serde(default)]
    after: u32,
}

pub async fn game(
    State(arcade): State<Arc<Arcade>>,
    Path(id): Path<String>,
    Query(Paging { after }): Query<Paging>,
) -> Result<Page> {
    let game = arcade.library.get(&id)?;
    let entries = match game.scoring() {
        Some(_) => Some(arcade.board(&game, after, ENTRIES).await?),
        None => None,
    };
    let rooms = arcade.listed_rooms(&game).await?;
    let facts = &game.build.facts;
    let is_alone = facts.players == 1;
    let body = html! {
        section.hero {
            (picture(&game.build))
            div {
                h1 { bdi { (facts.title) } }
                (about(&game))
                p.row {
                    @if entries.is_some() {
                        a.button.primary href={ "/g/" (id) "/ranked" } { "Play for the board" }
                        a.button href={ "/g/" (id) "/practice" } { "Practise" }
                    } @else {
                        a.button.primary[is_alone] href={ "/g/" (id) "/practice" } {
                            @if is_alone { "Play" } @else { "Play on this device" }
                        }
                    }
                }
                form #room-form data-game=(id) {
                    div.row {
                        button.primary[!is_alone && entries.is_none()] {
                            @if is_alone { "Let friends watch" } @else { "Play with friends" }
                        }
                        label { input type="checkbox" name="listed"; " Show the room to everyone" }
                    }
                    p.problem role="alert" {}
                }
            }
        }
        @if let Some((total, runs)) = &entries { (board(&game, *total, after, runs)) }
        @if !rooms.is_empty() { (room_list(&rooms)) }
    };
    Ok(Page::new(&facts.title, body).with_script("game.js"))
}

fn board(game: &Listing, total: u32, after: u32, runs: &[Run]) -> Markup {
    let lowest_wins = game.scoring().is_some_and(|scoring| scoring.lowest_wins);
    let next = after.saturating_add(ENTRIES);
    html! {
        h2 #board { "Board" }
        p.hint {
            @if total == 0 { "Nobody is on it yet. " }
            "The server plays every run again, and ranks the score that it finds."
            @if lowest_wins { " The lowest wins." }
        }
        @if !runs.is_empty() {
            table aria-labelledby="board" {
                thead { tr {
                    th.number { "Rank" } th.wide { "Player" } th.number { "Score" }
                    th.number.minor { "Length" } th.minor { "When" } th { span.unseen { "Replay" } }
                } }
                tbody { @for run in runs {
                    tr data-player=(run.player) {
                        td.number { (run.rank.unwrap_or_default()) }
                        td.wide { bdi { (run.player) } }
                        td.number.score { (value(&run.score)) }
                        td.number.minor { (length(run.seconds)) }
                        td.minor { (ago(run.submitted)) }
                        td { a href={ "/runs/" (run.id) } aria-label={ "Watch the run of " (run.player) } { "Watch" } }
                    }
                } }
            }
        }
        nav.row aria-label="More of the board" {
            @if after > 0 { a.button href={ "?after=" (after.saturating_sub(ENTRIES)) "#board" } { "Higher ranks" } }
            @if next < total { a.button href={ "?after=" (next) "#board" } { "Lower ranks" } }
        }
    }
}

fn room_list(rooms: &[Room]) -> Markup {
    html! {
        h2 #rooms { "Rooms" }
        table aria-labelledby="rooms" {
            thead { tr { th { "Code" } th.wide { "State" } th.minor { "Opened" } th { span.unseen { "Link" } } } }
            tbody { @for room in rooms.iter().filter(|room| room.status != Status::Over || room.has_recording) {
                @let free = room.seats.iter().filter(|seat| seat.is_none()).count() as u64;
                tr {
                    td { code { (room.code) } }
                    td.wide {
                        @match room.status {
                            Status::Waiting => "Waiting",
                            Status::Playing => "Playing",
                            Status::Over => "Over",
                        }
                        @if free > 0 { ", " (counted(free, "seat")) " free" }
                    }
                    td.minor { (ago(room.created)) }
                    td { a href={ "/r/" (room.code) } { @if free > 0 { "Join" } @else { "Watch" } } }
                }
            } }
        }
    }
}

pub async fn practice(State(arcade): State<Arc<Arcade>>, Path(id): Path<String>) -> Result<Page> {
    let game = arcade.library.get(&id)?;
    let build = &game.build;
    let body = html! {
        div.bar { (heading(&id, build, html! { @if game.scoring().is_some() { "Practice" } })) }
        vitrine-player autofocus src=(build.path("game.wasm")) save-key={ "arcade " (id) } {}
        (keys(build))
    };
    Ok(Page::new(&build.facts.title, body).playing(build))
}
