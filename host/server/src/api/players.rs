//! Players.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::callers::Owner;
use crate::arcade::Arcade;
use crate::random;
use crate::refusal::Result;
use crate::store::players::{self, Player};

/// A player's name.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Name {
    /// Up to 24 characters.
    name: String,
}

/// A player, with what proves it.
#[derive(Serialize, ToSchema)]
pub struct NewPlayer {
    name: String,
    /// The server keeps only its hash, so this is the one time that it is shown.
    secret: String,
}

/// Take a name.
#[utoipa::path(post, path = "/api/players", request_body = Name,
    responses((status = CREATED, description = "The player", body = NewPlayer)))]
pub async fn add_player(
    State(arcade): State<Arc<Arcade>>,
    Json(Name { name }): Json<Name>,
) -> Result<(StatusCode, Json<NewPlayer>)> {
    let secret = random::token();
    let kept = secret.clone();
    let Player { name, .. } = arcade
        .store
        .write(move |db| players::add(db, &name, &kept))
        .await?;
    Ok((StatusCode::CREATED, Json(NewPlayer { name, secret })))
}

/// Find whose a secret is.
#[utoipa::path(get, path = "/api/me", security(("player" = [])),
    responses((status = OK, description = "The player", body = Name)))]
pub async fn get_me(Player { name, .. }: Player) -> Json<Name> {
    Json(Name { name })
}

/// Remove a player, with their runs.
#[utoipa::path(delete, path = "/api/players/{name}", params(("name" = String, Path)), security(("owner" = [])),
    responses((status = NO_CONTENT, description = "They are gone")))]
pub async fn delete_player(
    _: Owner,
    State(arcade): State<Arc<Arcade>>,
    Path(name): Path<String>,
) -> Result<StatusCode> {
    arcade
        .store
        .write(move |db| players::remove(db, &name))
        .await?;
    Ok(StatusCode::NO_CONTENT)
}
