//! Who is asking. A handler that takes one of these runs for nobody else.

use std::sync::Arc;

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::header;
use axum::http::request::Parts;

use crate::arcade::Arcade;
use crate::http::guard::{IsOwner, bearer};
use crate::refusal::{Kind, Refusal, Result};
use crate::store::players::{self, Player};

pub struct Owner;

impl<S: Sync> FromRequestParts<S> for Owner {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let why = "this needs the owner's token, as `Authorization: Bearer TOKEN`";
        let is_owner = parts.extensions.get::<IsOwner>();
        is_owner
            .map(|_| Self)
            .ok_or_else(|| Kind::Unauthorized.because(why))
    }
}

impl FromRequestParts<Arc<Arcade>> for Player {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, arcade: &Arc<Arcade>) -> Result<Self> {
        let why = "this needs a player's secret, as `Authorization: Bearer SECRET`";
        let secret = bearer(&parts.headers)
            .ok_or_else(|| Kind::Unauthorized.because(why))?
            .to_owned();
        let found = arcade
            .store
            .read(move |db| players::with_secret(db, &secret))
            .await?;
        found.ok_or_else(|| Kind::Unauthorized.because("no player here has that secret"))
    }
}

/// One who gives no secret is a guest. A wrong one is still refused.
impl OptionalFromRequestParts<Arc<Arcade>> for Player {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, arcade: &Arc<Arcade>) -> Result<Option<Self>> {
        if !parts.headers.contains_key(header::AUTHORIZATION) {
            return Ok(None);
        }
        <Self as FromRequestParts<_>>::from_request_parts(parts, arcade)
            .await
            .map(Some)
    }
}
