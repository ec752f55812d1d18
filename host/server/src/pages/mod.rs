//! The arcade's pages. They are made here, where `html!` escapes every name and title; their
//! scripts are in `host/web/arcade`.

mod assets;
mod games;
mod layout;
mod rooms;
mod runs;
mod words;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use maud::html;

pub use self::assets::Assets;
use self::layout::Page;
use crate::arcade::Arcade;
use crate::refusal::{Kind, Refusal};

pub fn routes(assets: Arc<Assets>) -> Router<Arc<Arcade>> {
    Router::new()
        .route("/", get(games::index))
        .route("/g/{game}", get(games::game))
        .route("/g/{game}/practice", get(games::practice))
        .route("/g/{game}/ranked", get(runs::ranked))
        .route("/runs/{run}", get(runs::replay))
        .route("/me", get(runs::me))
        .route("/join", get(rooms::join))
        .route("/r/{code}", get(rooms::room))
        .route(
            "/assets/{version}/{name}",
            get(assets::serve).with_state(assets),
        )
}

/// Makes the whole of a [`Page`], and a page of a refusal if a person has asked.
pub async fn finish(State(assets): State<Arc<Assets>>, request: Request, next: Next) -> Response {
    let accepted = request
        .headers()
        .get(header::ACCEPT)
        .and_then(|it| it.to_str().ok());
    let is_person = accepted.is_some_and(|it| it.contains("text/html"))
        && !request.uri().path().starts_with("/api/");
    let mut response = next.run(request).await;
    let refusal = response
        .extensions_mut()
        .remove::<Refusal>()
        .filter(|_| is_person);
    let Some(page) = response
        .extensions_mut()
        .remove()
        .or(refusal.map(explained))
    else {
        return response;
    };
    let (mut parts, _) = response.into_parts();
    parts.headers.remove(header::CONTENT_TYPE);
    parts.headers.remove(header::CONTENT_LENGTH);
    (parts, Html(Page::render(&page, &assets.folder()))).into_response()
}

fn explained(refusal: Refusal) -> Page {
    let title = if refusal.kind == Kind::NotFound {
        "Not found"
    } else {
        "That did not work"
    };
    let body = html! {
        h1 { (title) }
        p.sentence { (refusal.error) "." }
        p { a.button href="/" { "See the games" } }
    };
    Page::new(title, body)
}
