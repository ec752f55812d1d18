//! Turns a run of characters into glyphs with harfrust, and counts the work.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use harfrust::{
    Buffer, BufferFlags, Direction, FontFuncs, Script, ShapeOptions, ShapePlan, ShaperFont, Tag,
    font::{Blob, TableFunction},
};
use skrifa::{
    FontRef,
    raw::{TableProvider, tables::kern::SubtableKind},
};

use super::lookups::{Costs, Refusal};
use crate::budget::Budget;

/// harfrust allows itself work by the character, and as much for a short run as for this many.
const LEAST_CHARACTERS: usize = 8;
const STEPS_PER_CHARACTER: u64 = 2048;
const STEPS_PER_LOOKUP: u64 = 64;
/// A run may grow to this many glyphs for each of its characters.
const MAX_GROWTH: usize = 16;
const MAX_KERN_SUBTABLES: usize = 16;

type Tables = BTreeMap<Tag, Vec<u8>>;

/// A font as harfrust sees it: only the tables whose cost is known.
pub(super) struct Shaper {
    font: harfrust::Font,
    /// Of `GSUB` and of `GPOS`.
    costs: Arc<[Costs; 2]>,
}

/// Characters of one script and direction.
pub(super) struct Run<'a> {
    pub characters: &'a [char],
    /// What precedes and follows them on their line, which decides how letters join.
    pub context: [&'a [char]; 2],
    pub plan: &'a ShapePlan,
}

impl Shaper {
    /// It still composes accents, places marks and mirrors brackets.
    pub fn without_rules(bytes: &[u8]) -> Option<Self> {
        Some(Self {
            font: font_of(basic_tables(&FontRef::from_index(bytes, 0).ok()?))?,
            costs: Arc::default(),
        })
    }

    /// `None` if the font has no rules.
    pub fn with_rules(bytes: &[u8], budget: &mut Budget) -> Result<Option<Self>, Refusal> {
        let file = FontRef::from_index(bytes, 0).map_err(|_| Refusal::Unreadable)?;
        let mut tables = Tables::new();
        // Later versions add what variable fonts need, and lists that `Costs` does not read.
        for (tag, last_version) in [(b"GSUB", 0), (b"GPOS", 0), (b"GDEF", 2)] {
            let table = file.table_data(Tag::new(tag)).unwrap_or_default();
            if let [0, 1, high, low, rest @ ..] = table.as_bytes() {
                budget.take_bytes(table.len() as u64)?;
                let version = u16::from_be_bytes([*high, *low]).min(last_version);
                let copy = [&[0, 1], &version.to_be_bytes(), rest].concat();
                tables.insert(Tag::new(tag), copy);
            }
        }
        let length = |tag| tables.get(&Tag::new(tag)).map_or(0, Vec::len) as u64;
        // What harfrust allows itself for preparing the lookups, and keeps of the sets of marks.
        let total = length(b"GSUB") + length(b"GPOS") + length(b"GDEF");
        let preparing = (total * 64).clamp(1 << 20, 32 << 20);
        budget.take_bytes(32 * length(b"GDEF"))?;
        if let Some(kern) = listed_kerning(&file) {
            budget.work((kern.len() * MAX_KERN_SUBTABLES) as u64)?;
            budget.take_bytes(kern.len() as u64)?;
            tables.insert(Tag::new(b"kern"), kern.to_vec());
        }
        if tables.is_empty() {
            return Ok(None);
        }
        if total > 0 {
            budget.work(preparing)?;
        }
        let mut costs_of = |tag: &[u8; 4]| {
            let table = tables.get(&Tag::new(tag)).map_or(&[][..], Vec::as_slice);
            Costs::of(table, tag == b"GSUB", budget)
        };
        let costs = Arc::new([costs_of(b"GSUB")?, costs_of(b"GPOS")?]);
        tables.append(&mut basic_tables(&file));
        let font = font_of(tables).ok_or(Refusal::Unreadable)?;
        let shaper = Self { font, costs };
        let prepared = catch_unwind(AssertUnwindSafe(|| shaper.prepare_lookups()));
        prepared.ok().flatten().ok_or(Refusal::Unreadable)?;
        Ok(Some(shaper))
    }

    /// Whether it may give glyphs that no character maps to.
    pub fn substitutes(&self) -> bool {
        !self.costs[0].lookups.is_empty()
    }

    /// harfrust prepares a lookup at its first use, until an allowance for the font is spent. So
    /// that no picture depends on what was drawn before, this has it prepare them all, in order,
    /// by following a plan that lists every one and applying none. `None` if it drops any.
    fn prepare_lookups(&self) -> Option<()> {
        let counts = [0, 1].map(|table| self.costs[table].lookups.len());
        let listing = font_of(Tables::from([
            (Tag::new(b"GSUB"), table_listing(counts[0])),
            (Tag::new(b"GPOS"), table_listing(counts[1])),
        ]))?;
        let plan = ShapePlan::new(&listing, Direction::LeftToRight, None, None, &[]);
        let mut buffer = Buffer::new();
        buffer.push_str("a");
        buffer.set_direction(Direction::LeftToRight);
        let prepared = Arc::new(AtomicU64::new(0));
        let counter = prepared.clone();
        buffer.set_message_function(Some(Box::new(move |_, _, message| {
            let is_lookup = started_lookup(message).is_some();
            counter.fetch_add(is_lookup.into(), Relaxed);
            !is_lookup
        })));
        let options = ShapeOptions::new().plan(Some(&plan));
        harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, options).ok()?;
        (prepared.load(Relaxed) == (counts[0] + counts[1]) as u64).then_some(())
    }

    pub fn plan(&self, script: Script, direction: Direction) -> Option<ShapePlan> {
        let plan = || ShapePlan::new(&self.font, direction, Some(script), None, &[]);
        catch_unwind(AssertUnwindSafe(plan)).ok()
    }

    /// What a run costs before its lookups, whether or not its plan is at hand.
    pub fn steps_for(&self, characters: usize) -> u64 {
        let plan: u64 = self.costs.iter().map(|costs| costs.plan).sum();
        plan + characters.max(LEAST_CHARACTERS) as u64 * STEPS_PER_CHARACTER
    }

    /// The glyphs from left to right, or `None` if the font's rules run away; and the steps that
    /// its lookups cost. It applies no lookup that would take those past `allowance`.
    pub fn shape(&self, face: &dyn FontFuncs, run: &Run, allowance: u64) -> (Option<Buffer>, u64) {
        let mut buffer = Buffer::new();
        for (index, &character) in (0..).zip(run.characters) {
            buffer.push(character.into(), index);
        }
        let [before, after] = run.context;
        buffer.set_pre_context_codepoints(&nearest(before.iter().rev()));
        buffer.set_post_context_codepoints(&nearest(after.iter()));
        buffer.set_direction(run.plan.direction());
        buffer.set_script(run.plan.script());
        let mut flags = BufferFlags::REMOVE_DEFAULT_IGNORABLES;
        flags.set(BufferFlags::BEGINNING_OF_TEXT, before.is_empty());
        flags.set(BufferFlags::END_OF_TEXT, after.is_empty());
        buffer.set_flags(flags);

        let most_glyphs = MAX_GROWTH * run.characters.len().max(LEAST_CHARACTERS);
        let spent = Arc::new(AtomicU64::new(0));
        let meter = spent.clone();
        let costs = self.costs.clone();
        let mut table = 0;
        buffer.set_message_function(Some(Box::new(move |buffer, _, message| {
            if message.starts_with("start table GPOS") {
                table = 1;
            }
            let Some(lookup) = started_lookup(message) else {
                return true;
            };
            if buffer.len() > most_glyphs || meter.load(Relaxed) > allowance {
                return false;
            }
            let each = costs[table].lookups.get(lookup).copied().unwrap_or(0);
            let steps = STEPS_PER_LOOKUP + buffer.len() as u64 * each;
            meter.fetch_add(steps, Relaxed) + steps <= allowance
        })));
        let shaped = catch_unwind(AssertUnwindSafe(|| {
            let font = ShaperFont::new(&self.font).with_font_funcs(Some(face));
            harfrust::shape(&font, &mut buffer, ShapeOptions::new().plan(Some(run.plan)))
        }));
        let is_sound = matches!(shaped, Ok(Ok(())))
            && buffer.allocation_successful()
            && buffer.len() <= most_glyphs;
        (is_sound.then_some(buffer), spent.load(Relaxed))
    }
}

/// harfrust asks before each lookup, in a message that is its only way to be stopped.
fn started_lookup(message: &str) -> Option<usize> {
    let (index, _) = message.strip_prefix("start lookup ")?.split_once(' ')?;
    index.parse().ok()
}

/// As much context as harfrust reads.
fn nearest<'a>(characters: impl Iterator<Item = &'a char>) -> Vec<u32> {
    characters.take(5).map(|&it| it.into()).collect()
}

fn font_of(tables: Tables) -> Option<harfrust::Font> {
    let blobs: BTreeMap<_, _> = (tables.into_iter())
        .map(|(tag, table)| (tag, Blob::from(table)))
        .collect();
    let find = TableFunction::new(Arc::new(move |tag| blobs.get(&tag).cloned()));
    harfrust::Font::new(find, 0)
}

/// Those that give the size of the em and the number of glyphs.
fn basic_tables(file: &FontRef) -> Tables {
    const LONGEST: usize = 54;
    let copy = |tag| {
        let table = file.table_data(tag)?.as_bytes();
        Some((tag, table[..table.len().min(LONGEST)].to_vec()))
    };
    let tags = [b"head", b"maxp"].map(Tag::new);
    tags.into_iter().filter_map(copy).collect()
}

/// The `kern` table, if it is a few lists of pairs.
fn listed_kerning<'a>(file: &FontRef<'a>) -> Option<&'a [u8]> {
    for (index, subtable) in file.kern().ok()?.subtables().enumerate() {
        let is_list = matches!(subtable.ok()?.kind(), Ok(SubtableKind::Format0(_)));
        if !is_list || index == MAX_KERN_SUBTABLES {
            return None;
        }
    }
    Some(file.table_data(Tag::new(b"kern"))?.as_bytes())
}

/// A `GSUB` or `GPOS` table whose default script requires a feature of `count` empty lookups.
fn table_listing(count: usize) -> Vec<u8> {
    const DFLT: [u16; 2] = [0x4446, 0x4c54];
    let count = count as u16;
    let header = [1, 0, 10, 28, 40 + 2 * count];
    let scripts = [1, DFLT[0], DFLT[1], 8, 4, 0, 0, 0, 0];
    let features = [1, DFLT[0], DFLT[1], 8, 0, count];
    let start = header.into_iter().chain(scripts).chain(features);
    let lookups = [count].into_iter().chain((0..count).map(|_| 0));
    let words = start.chain(0..count).chain(lookups);
    words.flat_map(u16::to_be_bytes).collect()
}
