//! Tickets, runs and boards.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::time::{Instant, timeout_at};
use utoipa::{IntoParams, ToSchema};
use vitrine_host::format::json::strict;
use vitrine_host::format::{MAX_TICKS, decode_text};
use vitrine_host::{Hash, MAX_RECORDING_BYTES};

use super::callers::Owner;
use crate::arcade::Arcade;
use crate::http::body;
use crate::random;
use crate::refusal::{Kind, Result, internal};
use crate::store::columns::now;
use crate::store::players::Player;
use crate::store::runs::{self, Run};
use crate::sync::blocking;

/// A ticket lasts this much longer than the longest run, for pauses.
const SPARE_MS: i64 = 3_600_000;
/// No two clocks quite agree.
const DRIFT: f64 = 0.001;
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// So that no player fills the queue for everyone.
const MOST_PENDING: u32 = 4;
const MOST_ENTRIES: u32 = 100;

/// The right to one ranked run.
#[derive(Serialize, ToSchema)]
pub struct Ticket {
    /// It is also the id of its run.
    id: String,
    game: String,
    #[schema(value_type = String)]
    game_hash: Hash,
    /// The run must begin from it.
    seed: u64,
    /// A scenario that begins as the run must.
    #[schema(value_type = Object)]
    start: Box<RawValue>,
    /// In milliseconds since 1970.
    expires: i64,
}

/// Take a ticket, and then begin to play.
#[utoipa::path(post, path = "/api/games/{game}/tickets", params(("game" = String, Path)), security(("player" = [])),
    responses((status = CREATED, description = "The ticket", body = Ticket)))]
pub async fn issue_ticket(
    player: Player,
    State(arcade): State<Arc<Arcade>>,
    Path(game): Path<String>,
) -> Result<(StatusCode, Json<Ticket>)> {
    let listing = arcade.library.get(&game)?;
    let seed = random::seed();
    let tick_rate = f64::from(listing.build.facts.tick_rate);
    let longest = (listing.rules.rules.max_ticks() as f64 * 1000.0 / tick_rate) as i64;
    let ticket = Ticket {
        id: random::token(),
        game,
        game_hash: listing.build.hash,
        seed,
        start: RawValue::from_string(listing.start(seed)?).map_err(internal)?,
        expires: now() + longest + SPARE_MS,
    };
    let row = runs::Ticket {
        id: ticket.id.clone(),
        player: player.id,
        game: ticket.game.clone(),
        build: ticket.game_hash,
        rules: listing.rules_hash(),
        board: listing.board()?,
        seed,
        tick_rate,
        issued: now(),
        expires: Some(ticket.expires),
    };
    arcade.store.write(move |db| runs::issue(db, &row)).await?;
    Ok((StatusCode::CREATED, Json(ticket)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Handing {
    /// The score that the player saw. If the replay gives another, the run is rejected.
    claim: Option<f64>,
    /// Whether to wait up to 30 seconds for the verdict.
    wait: Option<bool>,
}

/// What the door reads of a recording. The replay reads the whole, and has the last word.
#[derive(Deserialize)]
struct Outline {
    #[serde(default)]
    seed: u64,
    ticks: u32,
}

fn outline(recording: &[u8]) -> Result<Outline> {
    let unreadable =
        |why: String| Kind::Invalid.because(format_args!("the body is no recording: {why}"));
    let text = decode_text(recording).map_err(|why| unreadable(why.to_string()))?;
    let outline: Outline =
        serde_json::from_str(&strict(&text)).map_err(|why| unreadable(why.to_string()))?;
    let fits = (1..=MAX_TICKS).contains(&outline.ticks.into());
    fits.then_some(outline)
        .ok_or_else(|| unreadable(format!("`ticks` must be from 1 to {MAX_TICKS}")))
}

fn check_is_good(ticket: &runs::Ticket, player: &Player) -> Result {
    match ticket.expires {
        _ if ticket.player != player.id => {
            Err(Kind::Forbidden.because("this ticket is another player's"))
        }
        None => Err(runs::used_ticket()),
        Some(expires) if now() > expires => {
            Err(Kind::TicketExpired.because("this ticket has expired; take a new one"))
        }
        Some(_) => Ok(()),
    }
}

fn check_fits(ticket: &runs::Ticket, run: &Outline, received: i64) -> Result {
    if run.seed != ticket.seed {
        let why = format!(
            "the run has the seed {}, and its ticket {}",
            run.seed, ticket.seed
        );
        return Err(Kind::OtherSeed.because(why));
    }
    let played = f64::from(run.ticks - 1) / ticket.tick_rate;
    let age = (received - ticket.issued) as f64 / 1000.0;
    if age < played * (1.0 - DRIFT) {
        let why =
            format!("the run takes {played:.1} s to play, and its ticket is only {age:.1} s old");
        return Err(Kind::TooEarly.because(why));
    }
    Ok(())
}

/// Hand in the one run of a ticket.
///
/// Once this has answered, the run is on the disk and will be replayed. A refusal does not use the ticket up.
#[utoipa::path(post, path = "/api/tickets/{ticket}/run", params(("ticket" = String, Path), Handing),
    security(("player" = [])), request_body(description = "A recording, of up to 8 MiB", content = Object),
    responses((status = ACCEPTED, description = "The run", body = Run)))]
pub async fn submit_run(
    player: Player,
    State(arcade): State<Arc<Arcade>>,
    Path(id): Path<String>,
    Query(Handing { claim, wait }): Query<Handing>,
    recording: Body,
) -> Result<(StatusCode, Json<Run>)> {
    let wanted = id.clone();
    let ticket = arcade
        .store
        .read(move |db| runs::ticket(db, &wanted))
        .await?;
    check_is_good(&ticket, &player)?;
    arcade.library.get(&ticket.game)?;
    if claim.is_some_and(|claim| !claim.is_finite()) {
        return Err(Kind::Invalid.because("a claim must be a finite number"));
    } else if arcade.judging.is_full() {
        return Err(Kind::Busy.because("too many runs wait to be replayed; hand it in again later"));
    }
    let upload = body::of_stranger(recording, MAX_RECORDING_BYTES).await?;
    let received = now();
    let bytes = upload.bytes.clone();
    let run = blocking(move || outline(&bytes)).await?;
    check_fits(&ticket, &run, received)?;
    // On a task of its own, so that a run that is stored is also judged if its sender hangs up.
    let keeper = arcade.clone();
    let keep = tokio::spawn(async move {
        let id = ticket.id.clone();
        let most_pending = MOST_PENDING * keeper.settings.rate;
        let stored = keeper.store.write(move |db| {
            if runs::pending_of(db, player.id)? >= most_pending {
                return Err(Kind::TooMany
                    .because("too many of your runs wait to be replayed; hand it in again later"));
            }
            runs::submit(db, &id, run.ticks, claim, &upload.bytes)
        });
        stored
            .await
            .map(|()| keeper.judging.add(ticket.game, ticket.id))
    });
    keep.await.map_err(internal)??;
    Ok((
        StatusCode::ACCEPTED,
        Json(verdict(&arcade, &id, wait).await?),
    ))
}

async fn verdict(arcade: &Arcade, id: &str, wait: Option<bool>) -> Result<Run> {
    let mut verdicts = arcade.judging.verdicts.subscribe();
    let until = Instant::now() + LONGEST_WAIT;
    loop {
        let run = arcade.run(id).await?;
        if run.status != "pending" || wait != Some(true) {
            return Ok(run);
        }
        // If it has missed some verdicts, it looks again too.
        let is_ours = async { while verdicts.recv().await.is_ok_and(|judged| judged != id) {} };
        if timeout_at(until, is_ours).await.is_err() {
            return Ok(run);
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Waiting {
    /// Whether to wait up to 30 seconds for the verdict.
    wait: Option<bool>,
}

/// Read a run's verdict.
#[utoipa::path(get, path = "/api/runs/{run}", params(("run" = String, Path), Waiting),
    responses((status = OK, description = "The run", body = Run)))]
pub async fn get_run(
    State(arcade): State<Arc<Arcade>>,
    Path(id): Path<String>,
    Query(Waiting { wait }): Query<Waiting>,
) -> Result<Json<Run>> {
    verdict(&arcade, &id, wait).await.map(Json)
}

/// Remove a run.
///
/// On the board, its player's next best takes its place.
#[utoipa::path(delete, path = "/api/runs/{run}", params(("run" = String, Path)), security(("owner" = [])),
    responses((status = NO_CONTENT, description = "It is gone")))]
pub async fn delete_run(
    _: Owner,
    State(arcade): State<Arc<Arcade>>,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    arcade.store.write(move |db| runs::remove(db, &id)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Download the recording of a ranked run.
#[utoipa::path(get, path = "/api/runs/{run}/recording", params(("run" = String, Path)),
    responses((status = OK, description = "The recording, as it was handed in", body = Object)))]
pub async fn get_run_recording(
    State(arcade): State<Arc<Arcade>>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse> {
    arcade.run(&id).await?;
    let file = arcade
        .store
        .read(move |db| runs::recording(db, &id))
        .await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], file))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Page {
    /// How many of the best to pass over.
    offset: Option<u32>,
    /// How many to give: 100 by default, and at most.
    limit: Option<u32>,
}

/// Each player's best run, best first. The earlier of two equal runs comes first.
#[derive(Serialize, ToSchema)]
pub struct Board {
    /// How many entries it has in all.
    total: u32,
    entries: Vec<Run>,
}

/// Read a game's board.
#[utoipa::path(get, path = "/api/games/{game}/board", params(("game" = String, Path), Page),
    responses((status = OK, description = "A part of the board", body = Board)))]
pub async fn get_board(
    State(arcade): State<Arc<Arcade>>,
    Path(game): Path<String>,
    Query(page): Query<Page>,
) -> Result<Json<Board>> {
    let count = page.limit.unwrap_or(MOST_ENTRIES).min(MOST_ENTRIES);
    let listing = arcade.library.get(&game)?;
    let (total, entries) = arcade
        .board(&listing, page.offset.unwrap_or(0), count)
        .await?;
    Ok(Json(Board { total, entries }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_is_good_from_the_length_of_its_run_until_it_expires() {
        let player = Player {
            id: 1,
            name: "a".into(),
        };
        let ticket = |expires| runs::Ticket {
            id: String::new(),
            player: 1,
            game: String::new(),
            build: Hash([0; 32]),
            rules: Hash([0; 32]),
            board: String::new(),
            seed: 7,
            tick_rate: 50.0,
            issued: 1000,
            expires: Some(expires),
        };
        let kind = |checked: Result| checked.err().map(|refusal| refusal.kind);
        let good = ticket(now() + SPARE_MS);
        assert_eq!(kind(check_is_good(&good, &player)), None);
        let expired = check_is_good(&ticket(now() - 1), &player);
        assert_eq!(kind(expired), Some(Kind::TicketExpired));

        // Its ticks lie 100 seconds apart, and a tenth of a second is allowed for the clocks.
        let run = Outline {
            seed: 7,
            ticks: 5001,
        };
        assert_eq!(kind(check_fits(&good, &run, 100_901)), None);
        assert_eq!(kind(check_fits(&good, &run, 100_899)), Some(Kind::TooEarly));
    }
}
