//! Tickets, the run that each is used for, and the boards that those make.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use vitrine_host::Hash;

use super::columns::{Hex, Json, now};
use crate::refusal::{Kind, Refusal, Result, no_such};

/// How long an expired ticket is remembered, so that its holder learns what became of it.
const EXPIRED_KEPT_MS: i64 = 86_400_000;

/// The right to one ranked run.
#[derive(Clone)]
pub struct Ticket {
    pub id: String,
    pub player: i64,
    pub game: String,
    pub build: Hash,
    pub rules: Hash,
    pub board: String,
    pub seed: u64,
    pub tick_rate: f64,
    pub issued: i64,
    /// `None` once it is used.
    pub expires: Option<i64>,
}

/// A run that was handed in.
#[derive(Serialize, ToSchema)]
pub struct Run {
    /// That of its ticket.
    pub id: String,
    pub game: String,
    /// The build that it was played on.
    #[schema(value_type = String)]
    pub game_hash: Hash,
    pub player: String,
    /// `pending`, `ranked`, `rejected`, or `failed` if the server could not replay it.
    pub status: String,
    /// Why it is `rejected` or `failed`.
    pub rejection: Option<Rejection>,
    /// What the server's replay gave.
    #[schema(value_type = Option<f64>)]
    pub score: Value,
    /// All the values that the rules name.
    pub values: Option<BTreeMap<String, Value>>,
    /// Its place on the board, if it is its player's best.
    pub rank: Option<u32>,
    /// Its last tick.
    pub ticks: u32,
    /// How long it took to play.
    pub seconds: f64,
    /// In milliseconds since 1970.
    pub submitted: i64,
}

/// Why a run is not ranked.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Rejection {
    /// One of the kinds of `vitrine verify`, or `claim`.
    pub kind: String,
    pub reason: String,
}

/// What a replay has found.
pub enum Verdict {
    Ranked {
        score: Value,
        cost: f64,
        values: BTreeMap<String, Value>,
    },
    Rejected(Rejection),
    /// It says nothing of the run, which is tried again when the server next starts.
    Failed(Rejection),
}

impl Verdict {
    pub fn status(&self) -> &'static str {
        match self {
            Self::Ranked { .. } => "ranked",
            Self::Rejected(_) => "rejected",
            Self::Failed(_) => "failed",
        }
    }
}

/// All that a replay needs.
pub struct Job {
    pub build: Hash,
    pub seed: u64,
    pub rules: String,
    pub ticks: u32,
    pub claim: Option<f64>,
    pub recording: Vec<u8>,
}

pub fn issue(db: &Connection, it: &Ticket) -> Result {
    db.prepare_cached("DELETE FROM tickets WHERE expires < ?")?
        .execute([now() - EXPIRED_KEPT_MS])?;
    let seed = it.seed.cast_signed();
    let row = params![
        it.id,
        it.player,
        it.game,
        Hex(it.build),
        Hex(it.rules),
        it.board,
        seed,
        it.tick_rate,
        it.issued,
        it.expires
    ];
    db.prepare_cached("INSERT INTO tickets VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
        .execute(row)?;
    Ok(())
}

pub fn ticket(db: &Connection, id: &str) -> Result<Ticket> {
    let found = db
        .prepare_cached("SELECT * FROM tickets WHERE id = ?")?
        .query_row([id], |row| {
            Ok(Ticket {
                id: id.into(),
                player: row.get("player")?,
                game: row.get("game")?,
                build: row.get::<_, Hex>("build")?.0,
                rules: row.get::<_, Hex>("rules")?.0,
                board: row.get("board")?,
                seed: row.get::<_, i64>("seed")?.cast_unsigned(),
                tick_rate: row.get("tick_rate")?,
                issued: row.get("issued")?,
                expires: row.get("expires")?,
            })
        });
    found.optional()?.ok_or_else(|| no_such("ticket"))
}

pub fn used_ticket() -> Refusal {
    Kind::TicketUsed.because("this ticket has had its run; take a new one")
}

/// Uses a ticket up. Of any number of calls for it, one succeeds.
pub fn submit(
    db: &Connection,
    ticket: &str,
    ticks: u32,
    claim: Option<f64>,
    recording: &[u8],
) -> Result {
    let spend = "UPDATE tickets SET expires = NULL WHERE id = ? AND expires NOT NULL";
    if db.prepare_cached(spend)?.execute([ticket])? == 0 {
        return Err(used_ticket());
    }
    let add =
        "INSERT INTO runs (ticket, ticks, claim, submitted, status) VALUES (?, ?, ?, ?, 'pending')";
    let number = db
        .prepare_cached(add)?
        .insert((ticket, ticks, claim, now()))?;
    db.prepare_cached("INSERT INTO recordings VALUES (?, ?)")?
        .execute((number, recording))?;
    Ok(())
}

/// How many of a player's runs wait for a verdict.
pub fn pending_of(db: &Connection, player: i64) -> Result<u32> {
    // The first test is that of an index, and `CROSS` has the few runs looked at first.
    let mut query = db.prepare_cached(
        "SELECT count(*) FROM runs CROSS JOIN tickets ON id = ticket
         WHERE status IN ('pending', 'failed') AND status = 'pending' AND player = ?",
    )?;
    Ok(query.query_row([player], |row| row.get(0))?)
}

/// The game and id of each run without a verdict, oldest first.
pub fn unjudged(db: &Connection) -> Result<Vec<(String, String)>> {
    let mut query = db.prepare(
        "SELECT game, id FROM runs JOIN tickets ON id = ticket
         WHERE status IN ('pending', 'failed') ORDER BY number",
    )?;
    let runs = query.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
    Ok(runs.collect::<rusqlite::Result<_>>()?)
}

/// `None` if the run has been removed.
pub fn job(db: &Connection, id: &str) -> Result<Option<Job>> {
    let mut query = db.prepare_cached(
        "SELECT build, seed, rules.file, ticks, claim, recordings.file
         FROM runs JOIN tickets ON id = ticket JOIN rules ON hash = tickets.rules JOIN recordings ON run = number
         WHERE id = ?",
    )?;
    let found = query.query_row([id], |row| {
        Ok(Job {
            build: row.get::<_, Hex>(0)?.0,
            seed: row.get::<_, i64>(1)?.cast_unsigned(),
            rules: row.get(2)?,
            ticks: row.get(3)?,
            claim: row.get(4)?,
            recording: row.get(5)?,
        })
    });
    Ok(found.optional()?)
}

pub fn judge(db: &Connection, id: &str, verdict: &Verdict) -> Result {
    let mut update = db.prepare_cached(
        "UPDATE runs SET status = ?, rejection = ?, score = ?, found_values = ?, cost = ? WHERE ticket = ?",
    )?;
    let status = verdict.status();
    let null = rusqlite::types::Null;
    let changed = match verdict {
        Verdict::Ranked {
            score,
            cost,
            values,
        } => update.execute((status, null, Json(score), Json(values), cost, id))?,
        Verdict::Rejected(why) | Verdict::Failed(why) => {
            update.execute((status, Json(why), null, null, null, id))?
        }
    };
    match verdict {
        Verdict::Ranked { .. } if changed > 0 => choose_best(db, &ticket(db, id)?)?,
        Verdict::Rejected(_) => {
            let forget =
                "DELETE FROM recordings WHERE run = (SELECT number FROM runs WHERE ticket = ?)";
            db.prepare_cached(forget)?.execute([id])?;
        }
        _ => {}
    }
    Ok(())
}

/// Its ticket stays used, and its player's next best run takes its place.
pub fn remove(db: &Connection, id: &str) -> Result {
    if db.execute("DELETE FROM runs WHERE ticket = ?", [id])? == 0 {
        return Err(no_such("run"));
    }
    choose_best(db, &ticket(db, id)?)
}

fn choose_best(db: &Connection, of: &Ticket) -> Result {
    let mut statement = db.prepare_cached(
        "INSERT OR REPLACE INTO entries
         SELECT number, game, board, player, cost FROM tickets JOIN runs ON id = ticket
         WHERE player = ? AND game = ? AND board = ? AND status = 'ranked'
         ORDER BY cost, number LIMIT 1",
    )?;
    statement.execute((of.player, &of.game, &of.board))?;
    Ok(())
}

const RUNS: &str = "SELECT ticket, tickets.game, build, name, status, rejection, score, found_values, ticks, tick_rate, submitted
    FROM runs JOIN tickets ON tickets.id = ticket JOIN players ON players.id = tickets.player";

fn read_run(row: &Row) -> rusqlite::Result<Run> {
    let ticks: u32 = row.get("ticks")?;
    Ok(Run {
        id: row.get("ticket")?,
        game: row.get("game")?,
        game_hash: row.get::<_, Hex>("build")?.0,
        player: row.get("name")?,
        status: row.get("status")?,
        rejection: row.get::<_, Json<_>>("rejection")?.0,
        score: row.get::<_, Json<_>>("score")?.0,
        values: row.get::<_, Json<_>>("found_values")?.0,
        rank: None,
        ticks,
        seconds: f64::from(ticks) / row.get::<_, f64>("tick_rate")?,
        submitted: row.get("submitted")?,
    })
}

pub fn find(db: &Connection, id: &str) -> Result<Run> {
    let found = db
        .prepare_cached(&format!("{RUNS} WHERE ticket = ?"))?
        .query_row([id], read_run);
    let run = found.optional()?.ok_or_else(|| no_such("run"))?;
    let mut rank = db.prepare_cached(
        "SELECT (SELECT count(*) FROM entries AS other WHERE other.game = own.game AND other.board = own.board
                 AND (other.cost, other.run) <= (own.cost, own.run))
         FROM entries AS own JOIN runs ON run = number WHERE ticket = ?",
    )?;
    let rank = rank.query_row([id], |row| row.get(0)).optional()?;
    Ok(Run { rank, ..run })
}

/// That of a ranked run.
pub fn recording(db: &Connection, id: &str) -> Result<Vec<u8>> {
    let query = "SELECT file FROM runs JOIN recordings ON run = number WHERE ticket = ? AND status = 'ranked'";
    let found = db.prepare_cached(query)?.query_row([id], |row| row.get(0));
    found.optional()?.ok_or_else(|| no_such("recording"))
}

/// How many entries a board has, and `count` of them after the best `skipped`. The earlier of two
/// equal runs comes first.
pub fn board(
    db: &Connection,
    game: &str,
    board: &str,
    skipped: u32,
    count: u32,
) -> Result<(u32, Vec<Run>)> {
    let mut total =
        db.prepare_cached("SELECT count(*) FROM entries WHERE game = ? AND board = ?")?;
    let mut page = db.prepare_cached(&format!(
        "{RUNS} WHERE number IN
         (SELECT run FROM entries WHERE game = ? AND board = ? ORDER BY cost, run LIMIT ? OFFSET ?)
         ORDER BY cost, number"
    ))?;
    let mut runs = Vec::new();
    for run in page.query_map((game, board, count, skipped), read_run)? {
        let rank = Some(skipped + runs.len() as u32 + 1);
        runs.push(Run { rank, ..run? });
    }
    Ok((total.query_row((game, board), |row| row.get(0))?, runs))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One without the players and builds that its rows name.
    fn database() -> Connection {
        let db = Connection::open_in_memory().unwrap();
        db.execute_batch(super::super::MIGRATIONS[0]).unwrap();
        db.pragma_update(None, "foreign_keys", false).unwrap();
        db
    }

    fn add_ticket(db: &Connection, id: &str, expires: i64) {
        let ticket = Ticket {
            id: id.into(),
            player: 1,
            game: "game".into(),
            build: Hash([0; 32]),
            rules: Hash([0; 32]),
            board: String::new(),
            seed: 7,
            tick_rate: 50.0,
            issued: 0,
            expires: Some(expires),
        };
        assert!(issue(db, &ticket).is_ok());
    }

    #[test]
    fn an_expired_ticket_is_remembered_for_a_day() {
        const HOUR: i64 = 3_600_000;
        let db = database();
        add_ticket(&db, "old", now() - 25 * HOUR);
        add_ticket(&db, "recent", now() - 23 * HOUR);
        add_ticket(&db, "new", now());
        let known = ["old", "recent"].map(|id| ticket(&db, id).is_ok());
        assert_eq!(known, [false, true]);
    }

    #[test]
    fn a_rejected_run_loses_its_recording_and_a_failed_one_waits_for_another_try() {
        let db = database();
        let why = || Rejection {
            kind: String::new(),
            reason: String::new(),
        };
        for id in ["rejected", "failed", "pending"] {
            add_ticket(&db, id, now());
            assert!(submit(&db, id, 1, None, id.as_bytes()).is_ok());
        }
        assert!(judge(&db, "rejected", &Verdict::Rejected(why())).is_ok());
        assert!(judge(&db, "failed", &Verdict::Failed(why())).is_ok());
        let kept = "SELECT group_concat(CAST(file AS TEXT)) FROM recordings";
        let kept = db.query_row(kept, [], |row| row.get::<_, String>(0));
        assert_eq!(kept.unwrap(), "failed,pending");
        let waiting = ["failed", "pending"].map(|id| ("game".into(), id.into()));
        assert_eq!(unjudged(&db).ok(), Some(waiting.into()));
    }

    #[test]
    fn a_run_that_was_removed_during_its_replay_needs_no_verdict() {
        let ranked = Verdict::Ranked {
            score: 1.into(),
            cost: -1.0,
            values: BTreeMap::new(),
        };
        assert!(judge(&database(), "gone", &ranked).is_ok());
    }
}
