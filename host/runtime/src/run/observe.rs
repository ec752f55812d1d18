//! Looking at a run, on a throw-away view: its trace, its frames and its invariants.

use vitrine_format::InvariantSpec;
use vitrine_world::TraceWriter;

use super::Run;
use crate::cost;
use crate::engine::Export;
use crate::error::RunError;
use crate::failure::Failure;
use crate::float_mode::StandardFloats;
use crate::footprint::{JSON_BYTES, LINE_BYTES, Part};
use crate::host::Mode;
use crate::stage::Stage;

const STATES: &str = "behaviour.states";
/// Stands for the game itself in the list that `states` is given.
const THE_GAME: u32 = 0;
/// Each byte of the game's own state, once it is parsed.
const PARSED_BYTES: u64 = 160;

impl Run {
    /// Makes this tick's line of the trace, and adds it to `trace`'s hash.
    ///
    /// # Errors
    /// If the game fails to give its state, which leaves the run intact.
    pub fn trace<'t>(&mut self, trace: &'t mut TraceWriter) -> Result<&'t str, RunError> {
        self.check_alive()?;
        let _floats = StandardFloats::enter();
        let mut ids = std::mem::take(&mut self.ids);
        if self.game.is_open() {
            ids.clear();
            ids.extend(self.world().entities().map(|entity| entity.id()));
        } else {
            ids.clone_from(&self.world().behaviours().ids);
        }
        let states = self.states(&ids);
        self.ids = ids;
        self.record(trace, &states?)
            .map_err(|failure| self.error(STATES, failure))?;
        Ok(trace.last_line())
    }

    /// The game's own state, which no trace holds; `None` if it gives none.
    ///
    /// # Errors
    /// If the game fails to give it, or it is not JSON. That leaves the run intact.
    pub fn game_state(&mut self) -> Result<Option<serde_json::Value>, RunError> {
        self.check_alive()?;
        let _floats = StandardFloats::enter();
        let states = self.states(&[THE_GAME])?;
        let line = states.lines().next().unwrap_or_default().trim();
        if line.is_empty() {
            return Ok(None);
        }
        self.count_observed(line.len() as u64 * cost::JSON_BYTE);
        let parsed = (self
            .host
            .check_bytes(Part::Trace, line.len() as u64 * PARSED_BYTES))
        .and_then(|()| {
            let refuse =
                |error| Failure::Misuse(format!("the game's own state is not JSON: {error}"));
            serde_json::from_str(line).map_err(refuse)
        });
        parsed.map_err(|failure| self.error(STATES, failure))
    }

    /// Asks the game for a line of state for each of `ids`.
    fn states(&mut self, ids: &[u32]) -> Result<String, RunError> {
        let value = self.game.limits().state_bytes;
        let mut states = String::new();
        if !ids.is_empty() {
            self.observe(Export::States {
                ids,
                most_bytes: value,
                text: &mut states,
            })?;
        }
        self.peaks.state_bytes = self.peaks.state_bytes.max(states.len() as u64);
        if states.len() as u64 > value {
            let name = "state_bytes";
            return Err(self.error(STATES, Failure::Limit { name, value }));
        }
        self.count_observed(states.len() as u64 * cost::STATE_BYTE);
        Ok(states)
    }

    fn record(&self, trace: &mut TraceWriter, states: &str) -> Result<(), Failure> {
        let host = &self.host;
        let for_states = states.len() as u64 * JSON_BYTES;
        host.check_bytes(Part::Trace, for_states)?;
        let most = (host.room_for(Part::Trace) - for_states) / LINE_BYTES;
        let lines = self.ids.iter().copied().zip(states.lines().map(str::trim));
        let stated = lines.filter(|(_, state)| *state != "null");
        trace.record_within(self.world(), stated, most.try_into().unwrap_or(usize::MAX))?;
        // A line that was broken off fails here.
        host.check_bytes(
            Part::Trace,
            for_states + trace.last_line().len() as u64 * LINE_BYTES,
        )
    }

    fn count_observed(&mut self, fuel: u64) {
        self.observed_fuel = self.observed_fuel.saturating_add(fuel);
    }

    /// The state that the game traces for the entity of this name, such as its score; `None` if
    /// there is no such entity or it has no state. Each call costs a line of the trace, so for
    /// many entities call [`trace`](Self::trace) once and then [`TraceWriter::state`].
    ///
    /// # Errors
    /// As for [`trace`](Self::trace).
    pub fn state_of(&mut self, entity: &str) -> Result<Option<serde_json::Value>, RunError> {
        let mut trace = TraceWriter::default();
        self.trace(&mut trace)?;
        let id = self.world().find(entity);
        let state = id.and_then(|id| trace.state(self.world(), id));
        Ok(state.and_then(|json| serde_json::from_str(json).ok()))
    }

    /// Lets the game add to the frame on a stage.
    pub(crate) fn draw(&mut self, stage: &mut Option<Box<Stage>>) -> Result<(), RunError> {
        self.check_alive()?;
        self.host.stage = stage.take();
        let drawn = self.observe(Export::Draw);
        *stage = self.host.stage.take();
        self.peaks.glyph_texels = self
            .peaks
            .glyph_texels
            .max(stage.as_ref().map_or(0, |stage| stage.glyph_texels));
        drawn
    }

    pub(super) fn check_invariants(&mut self) -> Result<(), RunError> {
        if self.invariants.is_empty() {
            return Ok(());
        }
        // A predicate that fails counts as false, so that the tick is still whole.
        let mut first_error = None;
        self.verdicts.clear();
        for position in 0..self.invariants.len() {
            let InvariantSpec::Game(name) = &self.invariants[position] else {
                continue;
            };
            // A preview has no predicates, and all its invariants hold.
            let mut holds = true;
            if let Some(index) = self.game.invariant_index(name, self.verdicts.len()) {
                first_error = self.observe(Export::Holds(index as u32, &mut holds)).err();
            }
            if first_error.is_some() {
                break;
            }
            self.verdicts.push(holds);
        }
        let mut verdicts = self.verdicts.iter().copied();
        let next_verdict = |_: &str| Ok::<_, RunError>(verdicts.next().unwrap_or(false));
        self.host.world.check_invariants(next_verdict)?;
        first_error.map_or(Ok(()), Err)
    }

    /// Calls an export on a throw-away view, with a budget of its own.
    fn observe(&mut self, export: Export) -> Result<(), RunError> {
        let name = export.name();
        let limit = self.game.limits().observation_fuel;
        let mut left = limit;
        self.host.mode = Mode::Observing;
        self.host.log.counted_bytes = 0;
        let result = self.guest.observe(&mut self.host, export, &mut left);
        self.host.mode = Mode::Playing;
        self.note_memory();
        let used = limit.saturating_sub(left);
        self.peaks.observation_fuel = self.peaks.observation_fuel.max(used);
        self.count_observed(used + cost::OBSERVATION);
        result.map_err(|fault| {
            let error = self.noted_error(name, fault.into_failure(("observation_fuel", limit)));
            self.end_if_broken(&error);
            error
        })?;
        self.host.log.forget_note();
        Ok(())
    }
}
