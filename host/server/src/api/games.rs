//! Games and their rules.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;
use vitrine_host::Hash;

use super::callers::Owner;
use crate::arcade::Arcade;
use crate::http::body;
use crate::library::LARGEST_RULES;
use crate::library::listing::Listing;
use crate::refusal::Result;

/// A game that can be played here.
#[derive(Serialize, ToSchema)]
pub struct Game {
    id: String,
    /// The game's own text.
    title: String,
    /// The SHA-256 of its file.
    #[schema(value_type = String)]
    game_hash: Hash,
    players: u8,
    tick_rate: f32,
    resolution: [u32; 2],
    /// The paths of its file and its picture.
    file: String,
    picture: Option<String>,
    /// Null if it has no board.
    score: Option<Score>,
    /// The most ticks in a run or a match.
    max_ticks: u64,
}

/// What a board ranks.
#[derive(Serialize, ToSchema)]
struct Score {
    /// The name of one of the rules' values.
    value: String,
    /// `highest` or `lowest`.
    best: &'static str,
}

impl From<Arc<Listing>> for Game {
    fn from(listing: Arc<Listing>) -> Self {
        let build = &listing.build;
        Self {
            id: listing.id.clone(),
            title: build.facts.title.clone(),
            game_hash: build.hash,
            players: build.facts.players,
            tick_rate: build.facts.tick_rate,
            resolution: build.facts.resolution,
            file: build.path("game.wasm"),
            picture: build.has_picture.then(|| build.path("picture.png")),
            score: listing.scoring().map(|scoring| Score {
                value: scoring.value.clone(),
                best: if scoring.lowest_wins {
                    "lowest"
                } else {
                    "highest"
                },
            }),
            max_ticks: listing.rules.rules.max_ticks(),
        }
    }
}

/// All the games.
#[derive(Serialize, ToSchema)]
pub struct Games {
    games: Vec<Game>,
    /// How many more are being loaded.
    preparing: usize,
}

/// List the games.
#[utoipa::path(get, path = "/api/games", responses((status = OK, description = "The games", body = Games)))]
pub async fn list_games(State(arcade): State<Arc<Arcade>>) -> Json<Games> {
    Json(Games {
        preparing: arcade.library.preparing(),
        games: arcade.library.all().into_iter().map(Game::from).collect(),
    })
}

/// Describe a game.
#[utoipa::path(get, path = "/api/games/{game}", params(("game" = String, Path)),
    responses((status = OK, description = "The game", body = Game)))]
pub async fn get_game(
    State(arcade): State<Arc<Arcade>>,
    Path(game): Path<String>,
) -> Result<Json<Game>> {
    Ok(Json(arcade.library.get(&game)?.into()))
}

/// Add or replace a game.
///
/// The answer comes once it is compiled. One that does not load is refused, and changes nothing.
#[utoipa::path(put, path = "/api/games/{game}", params(("game" = String, Path)), security(("owner" = [])),
    request_body(description = "The game file", content_type = "application/wasm"),
    responses((status = OK, description = "The game", body = Game)))]
pub async fn put_game(
    _: Owner,
    State(arcade): State<Arc<Arcade>>,
    Path(game): Path<String>,
    file: Body,
) -> Result<Json<Game>> {
    let file = body::of_owner(file, arcade.settings.options.limits.largest_game_file()).await?;
    Ok(Json(arcade.library.put_game(&game, file).await?.into()))
}

/// Remove a game.
///
/// Its file is deleted from the folder. Its rules and its board stay, in case it comes back.
#[utoipa::path(delete, path = "/api/games/{game}", params(("game" = String, Path)), security(("owner" = [])),
    responses((status = NO_CONTENT, description = "It is gone")))]
pub async fn delete_game(
    _: Owner,
    State(arcade): State<Arc<Arcade>>,
    Path(game): Path<String>,
) -> Result<StatusCode> {
    arcade.library.remove(&game).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Read a game's rules.
#[utoipa::path(get, path = "/api/games/{game}/rules", params(("game" = String, Path)),
    responses((status = OK, description = "The rules file", body = Object)))]
pub async fn get_rules(
    State(arcade): State<Arc<Arcade>>,
    Path(game): Path<String>,
) -> Result<impl IntoResponse> {
    let text = arcade.library.get(&game)?.rules.text.clone();
    Ok(([(header::CONTENT_TYPE, "application/json")], text))
}

/// Set a game's rules.
#[utoipa::path(put, path = "/api/games/{game}/rules", params(("game" = String, Path)), security(("owner" = [])),
    request_body(description = "A rules file", content = Object),
    responses((status = OK, description = "The game", body = Game)))]
pub async fn put_rules(
    _: Owner,
    State(arcade): State<Arc<Arcade>>,
    Path(game): Path<String>,
    file: Body,
) -> Result<Json<Game>> {
    let file = body::of_owner(file, LARGEST_RULES).await?;
    Ok(Json(arcade.library.put_rules(&game, file).await?.into()))
}
