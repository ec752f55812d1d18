//! The files of a build, which never change.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use tokio_util::io::ReaderStream;

use crate::arcade::Arcade;
use crate::http::FOR_EVER;
use crate::refusal::{Result, internal, no_such};
use crate::store::builds;

/// Download a game file, its picture or its icon.
///
/// Earlier builds of a game stay, so that their runs can be watched.
#[utoipa::path(get, path = "/api/builds/{game_hash}/{file}",
    params(("game_hash" = String, Path), ("file" = String, Path, description = "`game.wasm`, `picture.png` or `icon.png`")),
    responses((status = OK, description = "The file", content(("application/wasm"), ("image/png")))))]
pub async fn get_build_file(
    State(arcade): State<Arc<Arcade>>,
    Path((hash, file)): Path<(String, String)>,
) -> Result<Response> {
    let hash = arcade
        .build(hash.parse().map_err(|_| no_such("build"))?)
        .await?
        .hash;
    if file == "game.wasm" {
        let file = tokio::fs::File::open(arcade.settings.build_path(hash))
            .await
            .map_err(internal)?;
        let length = [(
            header::CONTENT_LENGTH,
            file.metadata().await.map_err(internal)?.len(),
        )];
        let body = Body::from_stream(ReaderStream::with_capacity(file, 64 << 10));
        return Ok((
            [(header::CONTENT_TYPE, "application/wasm"), FOR_EVER],
            length,
            body,
        )
            .into_response());
    }
    let [icon, picture] = arcade
        .store
        .read(move |db| builds::images(db, hash))
        .await?;
    let png = match file.as_str() {
        "icon.png" => icon,
        "picture.png" => picture,
        _ => None,
    };
    let png = png.ok_or_else(|| no_such("file"))?;
    Ok(([(header::CONTENT_TYPE, "image/png"), FOR_EVER], png).into_response())
}
