//! The most that each lookup of a `GSUB` or `GPOS` table can cost.
//!
//! harfrust limits some of its work, but not the rules that it tries at a glyph. Offsets may share
//! their targets, so a small table can hold millions of those.

use crate::budget::{Budget, OverBudget};

const MAX_LOOKUPS: usize = 8192;
/// The most lookups that all features list together.
const MAX_LISTED: u64 = 1 << 17;
const MAX_DEPTH: u32 = 32;
/// The most entries that are read, counting each as often as an offset leads to it.
const MAX_VISITS: u64 = 1 << 21;
const STEPS_PER_VISIT: u64 = 4;
/// No less than harfrust keeps of a lookup or a subtable, and of each set or coverage in that.
const SUBTABLE_BYTES: u64 = 2048;
const ENTRY_BYTES: u64 = 32;

/// Why a font's rules are not used.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("they are too many; use a simpler font")]
    TooMany,
    #[error("a lookup calls itself, or they nest more than {MAX_DEPTH} deep; use a simpler font")]
    TooDeep,
    #[error("they are damaged, or newer than OpenType 1.9; export the font again")]
    Unreadable,
    #[error("reading them {0}")]
    Budget(#[from] OverBudget),
}

impl From<Refusal> for String {
    fn from(refusal: Refusal) -> Self {
        refusal.to_string()
    }
}

/// In steps of about a nanosecond.
#[derive(Default)]
pub(super) struct Costs {
    /// Of trying each lookup at one glyph, with those that it calls.
    pub lookups: Vec<u64>,
    /// Of choosing the lookups for a script.
    pub plan: u64,
}

impl Costs {
    pub fn of(table: &[u8], substitutes: bool, budget: &mut Budget) -> Result<Self, Refusal> {
        let table = Data(table);
        let list = table.follow(4);
        let scripts = table.follow(2);
        let features = table.follow(3);
        let feature = |index| features.follow(3 + 3 * index);
        let listed: u64 = (0..features.word(0))
            .map(|index| feature(index).word(1) as u64)
            .sum();
        let most_features = (0..scripts.word(0))
            .map(|index| scripts.follow(3 + 3 * index).follow(0).word(2))
            .max();
        let searched = (scripts.word(0) + features.word(0) + most_features.unwrap_or(0)) as u64;
        budget.work(searched * STEPS_PER_VISIT)?;
        if list.word(0) > MAX_LOOKUPS || listed > MAX_LISTED {
            return Err(Refusal::TooMany);
        }
        let mut walk = Walk {
            list,
            substitutes,
            known: vec![None; list.word(0)],
            visits: 0,
            budget,
        };
        let lookups = (0..list.word(0)).map(|index| walk.lookup(index, 0));
        Ok(Self {
            lookups: lookups.collect::<Result<_, _>>()?,
            plan: 4 * (listed + searched),
        })
    }
}

/// A table, indexed by 16-bit words. It is zeros past its end.
#[derive(Clone, Copy)]
struct Data<'a>(&'a [u8]);

impl Data<'_> {
    fn word(self, index: usize) -> usize {
        match self.0.get(2 * index..2 * index + 2) {
            Some(&[high, low]) => u16::from_be_bytes([high, low]).into(),
            _ => 0,
        }
    }

    fn skip(self, bytes: usize) -> Self {
        Self(self.0.get(bytes..).unwrap_or_default())
    }

    /// Where the offset at `index` leads.
    fn follow(self, index: usize) -> Self {
        match self.word(index) {
            0 => Self(&[]),
            offset => self.skip(offset),
        }
    }

    /// The tables of a list of offsets, whose count is at `index`.
    fn children(self, index: usize) -> impl Iterator<Item = Self> {
        (1..=self.word(index)).map(move |child| self.follow(index + child))
    }
}

/// At one glyph many rules are tried, and at most one of them is applied.
#[derive(Clone, Copy, Default)]
struct Cost {
    tried: u64,
    applied: u64,
}

impl Cost {
    fn then(self, next: Self) -> Self {
        Self {
            tried: self.tried + next.tried,
            applied: self.applied.max(next.applied),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            tried: self.tried.max(other.tried),
            applied: self.applied.max(other.applied),
        }
    }

    fn of_trying(glyphs: usize) -> Self {
        Self {
            tried: 1 + glyphs as u64,
            applied: 0,
        }
    }
}

struct Walk<'a> {
    list: Data<'a>,
    substitutes: bool,
    known: Vec<Option<u64>>,
    visits: u64,
    budget: &'a mut Budget,
}

impl Walk<'_> {
    fn visit(&mut self, count: usize, bytes_each: u64) -> Result<(), Refusal> {
        let count = count as u64;
        self.visits += count;
        if self.visits > MAX_VISITS {
            return Err(Refusal::TooMany);
        }
        self.budget.work(count * STEPS_PER_VISIT)?;
        Ok(self.budget.take_bytes(count * bytes_each)?)
    }

    fn lookup(&mut self, index: usize, depth: u32) -> Result<u64, Refusal> {
        match self.known.get(index) {
            None => return Ok(1),
            Some(&Some(steps)) => return Ok(steps),
            Some(None) if depth > MAX_DEPTH => return Err(Refusal::TooDeep),
            Some(None) => {}
        }
        let lookup = self.list.follow(1 + index);
        self.visit(1 + lookup.word(2), SUBTABLE_BYTES)?;
        let extension = if self.substitutes { 7 } else { 9 };
        let mut cost = Cost::of_trying(lookup.word(2));
        for mut subtable in lookup.children(2) {
            let mut kind = lookup.word(0);
            if kind == extension {
                kind = subtable.word(1);
                subtable = subtable.skip(subtable.word(2) << 16 | subtable.word(3));
            }
            cost = cost.then(self.subtable(kind, subtable, depth)?);
        }
        let steps = (cost.tried + cost.applied).min(u32::MAX.into());
        self.known[index] = Some(steps);
        Ok(steps)
    }

    fn subtable(&mut self, kind: usize, table: Data, depth: u32) -> Result<Cost, Refusal> {
        /// Making a glyph, as against comparing one.
        const STEPS_PER_OUTPUT: u64 = 8;
        // Positioning has the contexts of substitution, under other numbers.
        let kind = match (self.substitutes, kind) {
            (true, kind) => kind,
            (false, 7 | 8) => kind - 2,
            (false, 2) if table.word(0) == 1 => {
                self.visit(table.word(4), ENTRY_BYTES)?;
                1
            }
            (false, 2) if table.word(0) > 2 => return Err(Refusal::Unreadable),
            (false, _) => 1,
        };
        let is_chained = kind == 6;
        match (kind, table.word(0)) {
            (2, 1) => {
                self.visit(table.word(2), 0)?;
                let longest = table.children(2).map(|sequence| sequence.word(0)).max();
                Ok(Cost {
                    tried: 0,
                    applied: longest.unwrap_or(0) as u64 * STEPS_PER_OUTPUT,
                })
            }
            (4, 1) => self.sets(table, 2, |_, rule| Ok(Cost::of_trying(rule.word(1)))),
            (5 | 6, format @ (1 | 2)) => {
                let classes = if is_chained { 3 } else { 1 };
                let count_at = 2 + (format - 1) * classes;
                self.sets(table, count_at, |walk, rule| {
                    walk.rule(rule, is_chained, 1, depth)
                })
            }
            (5 | 6, 3) => self.rule(table.skip(2), is_chained, 0, depth),
            (8, 1) => {
                let glyphs = table.word(2) + table.word(3 + table.word(2));
                self.visit(glyphs, ENTRY_BYTES)?;
                Ok(Cost::of_trying(glyphs))
            }
            (2 | 4 | 5 | 6 | 8, 1..) => Err(Refusal::Unreadable),
            _ => Ok(Cost::default()),
        }
    }

    /// A glyph picks one of a subtable's sets, and each rule of that is tried.
    fn sets(
        &mut self,
        table: Data,
        count_at: usize,
        of_rule: impl Fn(&mut Self, Data) -> Result<Cost, Refusal>,
    ) -> Result<Cost, Refusal> {
        self.visit(table.word(count_at), ENTRY_BYTES)?;
        let mut worst = Cost::default();
        for set in table.children(count_at) {
            self.visit(set.word(0), 0)?;
            let mut cost = Cost::default();
            for rule in set.children(0) {
                cost = cost.then(of_rule(self, rule)?);
            }
            worst = worst.or(cost);
        }
        Ok(worst)
    }

    /// `implied` is 1 if the input's first glyph is not listed, and 0 in a rule of coverages.
    fn rule(
        &mut self,
        rule: Data,
        is_chained: bool,
        implied: usize,
        depth: u32,
    ) -> Result<Cost, Refusal> {
        let listed = |at| rule.word(at).saturating_sub(implied);
        let (calls, first_call) = if is_chained {
            let input = 1 + rule.word(0);
            let lookahead = input + 1 + listed(input);
            let calls = lookahead + 1 + rule.word(lookahead);
            (rule.word(calls), calls + 1)
        } else {
            (rule.word(1), 2 + listed(0))
        };
        let glyphs = first_call - if is_chained { 4 } else { 2 };
        if implied == 0 {
            self.visit(glyphs, ENTRY_BYTES)?;
        }
        self.visit(calls, 0)?;
        let mut cost = Cost::of_trying(glyphs);
        for call in 0..calls {
            cost.applied += self.lookup(rule.word(first_call + 2 * call + 1), depth + 1)?;
        }
        Ok(cost)
    }
}
