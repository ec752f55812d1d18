//! Replays a stranger's recording under a server's rules.

mod meter;
pub mod rules;
mod rules_file;
pub mod tally;
pub mod verification;

use std::time::Duration;

use serde_json::Value;
use vitrine_format::{Expectation, Input, MAX_PLAYERS, Scenario};
use vitrine_world::{ExpectationResult, Referee, TraceWriter};

use self::meter::Meter;
use self::rules::{Allowed, Rules};
use self::verification::{Claim, Rejection, RejectionKind, Verification, reported};
use crate::float_mode::StandardFloats;
use crate::game::Game;
use crate::run::Run;

/// The largest recording that [`Game::verify`] reads.
pub const MAX_RECORDING_BYTES: u64 = 8 << 20;

/// With the most expectations and values, this keeps a verification under 1 MB as JSON.
const LARGEST_FINAL_STATE: usize = 128 << 10;

/// What a replay is to show.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// That the recording's trace hash is true, which needs every line of the trace.
    Hash,
    /// What one player has reached.
    Score,
}

impl Game {
    /// How long [`verify`](Self::verify) keeps on.
    pub const TIME_TO_VERIFY: Duration = Duration::from_secs(60);

    /// Replays a recording that nobody vouches for. The same game, limits, recording and rules
    /// give the same verification on every host, unless it is rejected as
    /// [`RejectionKind::System`]. So it is at the first tick's end after [`Self::TIME_TO_VERIFY`].
    ///
    /// ```no_run
    /// use vitrine_runtime::{Game, Rules};
    ///
    /// # fn serve(game: &Game) -> Result<(), Box<dyn std::error::Error>> {
    /// let rules = Rules::parse("rules.json", &std::fs::read("rules.json")?)?;
    /// let verification = game.verify(&std::fs::read("run.json")?, &rules);
    /// match verification.rejection {
    ///     None => println!("scored {}", verification.values["score"]),
    ///     Some(rejection) => println!("{rejection}"),
    /// }
    /// # Ok(())
    /// # }
    /// ```
    pub fn verify(&self, recording: &[u8], rules: &Rules) -> Verification {
        self.verify_for(recording, rules, Self::TIME_TO_VERIFY)
    }

    /// As [`verify`](Self::verify), but it gives up at the first tick's end after `time`.
    pub fn verify_for(&self, recording: &[u8], rules: &Rules, time: Duration) -> Verification {
        self.judge(recording, rules, Aim::Hash, time)
    }

    /// Finds what one player's run from `seed` has reached, several times faster than
    /// [`verify_for`](Self::verify_for). That seed replaces the rules' `seeds`, and only player 0
    /// may have input. The recording needs no hashes, and the verification has no `trace_hash`.
    ///
    /// ```no_run
    /// # fn rank(game: &vitrine_runtime::Game, rules: &vitrine_runtime::Rules, recording: &[u8]) {
    /// let found = game.score(recording, rules, 42, std::time::Duration::from_secs(60));
    /// if found.ok {
    ///     println!("scored {}", found.values["score"]);
    /// }
    /// # }
    /// ```
    pub fn score(
        &self,
        recording: &[u8],
        rules: &Rules,
        seed: u64,
        time: Duration,
    ) -> Verification {
        let rules = Rules {
            seeds: Allowed::Only(vec![seed]),
            ..rules.clone()
        };
        self.judge(recording, &rules, Aim::Score, time)
    }

    fn judge(&self, recording: &[u8], rules: &Rules, aim: Aim, time: Duration) -> Verification {
        let _floats = StandardFloats::enter();
        let mut found = Verification::blank();
        let mut meter = Meter::new(rules.max_fuel, self.clock(), time);
        let rejection = self
            .examine(recording, rules, aim, &mut meter, &mut found)
            .err();
        Verification {
            fuel: meter.used(),
            ok: rejection.is_none(),
            rejection,
            ..found
        }
    }

    fn examine(
        &self,
        recording: &[u8],
        rules: &Rules,
        aim: Aim,
        meter: &mut Meter,
        found: &mut Verification,
    ) -> Result<(), Rejection> {
        let scenario = read(self, recording, meter)?;
        found.scene = scenario.world.is_none().then(|| scenario.scene.clone());
        found.world.clone_from(&scenario.world);
        found.at = scenario.world.as_ref().map(|_| scenario.at);
        found.seed = Some(scenario.seed);
        if aim == Aim::Hash && scenario.game_hash.and(scenario.trace_hash).is_none() {
            return Err(RejectionKind::Unreadable.because(
                "a recording needs a game_hash and a trace_hash; make one with `vitrine play --record`",
            ));
        }
        rules.admit(self, &scenario)?;

        let values = rules.values_at(scenario.ticks);
        let asked: Vec<_> = scenario.expect.iter().cloned().chain(values).collect();
        let mut run = self.start(&self.start_of(&scenario))?;
        let played = play(&mut run, &scenario, &asked, aim, meter);
        found.ticks = run.tick();
        let (referee, trace) = played?;

        let outcome = referee.finish();
        let (claims, values) = outcome.expectations.split_at(scenario.expect.len());
        let claim = |result: &ExpectationResult| Claim {
            actual: reported(result),
            holds: result.pass,
        };
        found.expectations = claims.iter().map(claim).collect();
        found.values = rules
            .value_names()
            .zip(values.iter().map(reported))
            .collect();
        found.final_state = Some(trace.last_line())
            .filter(|line| line.len() <= LARGEST_FINAL_STATE)
            .and_then(|line| serde_json::from_str(line).ok());
        if let Some(claimed) = scenario.trace_hash.filter(|_| aim == Aim::Hash) {
            found.trace_hash = Some(trace.hash().to_string());
            found.hash_holds = claimed == trace.hash();
            if !found.hash_holds {
                let why = format!("the trace hash is {}, not {claimed}", trace.hash());
                return Err(RejectionKind::Hash.because(why));
            }
        }
        if let Some(why) = claims.iter().find_map(ExpectationResult::failure) {
            return Err(RejectionKind::Expectation.because(why));
        }
        if let Some(violation) = outcome.violations.first() {
            return Err(RejectionKind::Invariant.because(violation));
        }
        let mut named = rules.value_names().zip(values);
        let absent = named.find(|(_, value)| reported(value).is_null());
        absent.map_or(Ok(()), |(name, value)| Err(no_value(&name, value)))
    }
}

fn read(game: &Game, recording: &[u8], meter: &mut Meter) -> Result<Scenario, Rejection> {
    if recording.len() as u64 > MAX_RECORDING_BYTES {
        let why = format!("the recording is larger than the {MAX_RECORDING_BYTES} bytes allowed");
        return Err(RejectionKind::Unreadable.because(why));
    }
    meter.count_json(recording.len())?;
    Scenario::parse_for("recording", recording, game.controls())
        .map_err(|errors| RejectionKind::Unreadable.because(errors))
}

/// Plays to the last tick. Each piece of work is paid for before the next one begins.
fn play(
    run: &mut Run,
    scenario: &Scenario,
    asked: &[Expectation],
    aim: Aim,
    meter: &mut Meter,
) -> Result<(Referee, TraceWriter), Rejection> {
    let mut referee = Referee::new(asked);
    let mut trace = TraceWriter::default();
    let mut inputs = scenario.inputs.clone();
    for tick in 0..=scenario.ticks {
        if tick > 0 {
            if run.has_quit() {
                return Err(RejectionKind::Forbidden.because(format_args!(
                    "the game quit at tick {}, and the recording goes on to tick {}",
                    run.tick(),
                    scenario.ticks
                )));
            }
            meter.check_time()?;
            let input = inputs.input(tick);
            if aim == Aim::Score {
                check_is_alone(&input, tick)?;
            }
            run.step(&input)?;
        }
        meter.count_game(run)?;
        // An entity's state is read from its line.
        if aim == Aim::Hash || tick == scenario.ticks || referee.is_due(tick) {
            meter.count_line(run.trace(&mut trace)?)?;
        }
        if let bytes @ 1.. = referee.game_state_wanted(tick) {
            meter.count_lookup(bytes)?;
            referee.set_game_state(run.game_state()?);
        }
        meter.count_game(run)?;
        let world = run.world();
        let mut paid = Ok(());
        referee.observe(world, |id| {
            let state = trace.state(world, id).filter(|_| paid.is_ok())?;
            paid = meter.count_lookup(state.len());
            paid.is_ok().then_some(state)
        });
        paid?;
    }
    Ok((referee, trace))
}

fn check_is_alone(input: &Input, tick: u64) -> Result<(), Rejection> {
    match (1..MAX_PLAYERS).find(|&player| input.player(player) != Default::default()) {
        Some(player) => Err(RejectionKind::Forbidden.because(format_args!(
            "tick {tick} has input for player {player}, and a ranked run is player 0's alone"
        ))),
        None => Ok(()),
    }
}

fn no_value(name: &str, result: &ExpectationResult) -> Rejection {
    let why = match (&result.error, &result.actual) {
        (Some(error), Value::Null) => error,
        (None, Value::Null) => "it is null",
        _ => "it is over 1 KiB",
    };
    RejectionKind::Value.because(format_args!(
        "the rules' value \"{name}\" cannot be reported: {why}"
    ))
}
