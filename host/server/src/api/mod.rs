//! The HTTP API. Its description is made from the handlers, so it cannot fall behind them.

mod builds;
mod callers;
mod games;
mod players;
pub mod rooms;
mod runs;

use std::sync::Arc;

use axum::routing::get;
use axum::{Json, Router};
use utoipa::OpenApi;
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::arcade::Arcade;
use crate::refusal::Refusal;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Vitrine arcade",
        description = "Games, ranked runs, boards and rooms. Every error is a Refusal."
    ),
    paths(rooms::connect),
    components(schemas(Refusal))
)]
struct Description;

pub fn routes() -> Router<Arc<Arcade>> {
    let (router, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(games::list_games))
        .routes(routes!(
            games::get_game,
            games::put_game,
            games::delete_game
        ))
        .routes(routes!(games::get_rules, games::put_rules))
        .routes(routes!(builds::get_build_file))
        .routes(routes!(players::add_player))
        .routes(routes!(players::get_me))
        .routes(routes!(players::delete_player))
        .routes(routes!(runs::issue_ticket))
        .routes(routes!(runs::submit_run))
        .routes(routes!(runs::get_run, runs::delete_run))
        .routes(routes!(runs::get_run_recording))
        .routes(routes!(runs::get_board))
        .routes(routes!(rooms::list_rooms, rooms::open_room))
        .routes(routes!(rooms::get_room, rooms::close_room))
        .routes(routes!(rooms::take_seat))
        .routes(routes!(rooms::get_match_recording))
        .split_for_parts();
    complete(&mut description);
    router.route("/api/openapi.json", get(async || Json(description)))
}

/// Adds what all operations have in common.
fn complete(description: &mut utoipa::openapi::OpenApi) {
    let components = description.components.get_or_insert_default();
    for (name, about) in [
        ("owner", "The owner's token"),
        ("player", "A player's secret"),
    ] {
        let scheme = HttpBuilder::new()
            .scheme(HttpAuthScheme::Bearer)
            .description(Some(about));
        components.add_security_scheme(name, SecurityScheme::Http(scheme.build()));
    }
    let content = Content::new(Some(Ref::from_schema_name("Refusal")));
    let refusal = ResponseBuilder::new()
        .description("A refusal")
        .content("application/json", content)
        .build();
    for path in description.paths.paths.values_mut() {
        for operation in [
            &mut path.get,
            &mut path.put,
            &mut path.post,
            &mut path.delete,
        ]
        .into_iter()
        .flatten()
        {
            operation
                .responses
                .responses
                .insert("default".into(), refusal.clone().into());
        }
    }
}
