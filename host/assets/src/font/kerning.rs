//! Pair kerning, from the `GPOS` table or else the older `kern` table.

use std::collections::BTreeSet;

use skrifa::{
    FontRef, GlyphId16, Tag,
    raw::{
        FontData, FontRead,
        tables::{
            gpos::{Gpos, PairPos, PositionSubtables},
            kern::{Kern, Subtable0, SubtableKind},
        },
    },
};

/// These keep the cost of a character constant.
const MAX_LOOKUPS: usize = 16;
const MAX_SUBTABLES: usize = 64;

/// Copies of the two tables; empty where the font lacks one.
pub(super) struct Kerning {
    gpos: Vec<u8>,
    /// Those of any script's `kern` feature.
    lookups: Vec<u16>,
    kern: Vec<u8>,
}

/// Filled from the front. An array, so that laying out a text allocates nothing.
type Subtables<'a> = [Option<PairPos<'a>>; MAX_SUBTABLES];

/// The tables, opened for one text.
pub(super) struct Pairs<'a> {
    positioned: Subtables<'a>,
    listed: Option<Subtable0<'a>>,
}

impl Kerning {
    pub fn new(font: &FontRef<'_>) -> Self {
        let copy = |tag| {
            font.table_data(Tag::new(tag))
                .map(|table| table.as_bytes().to_vec())
        };
        let gpos = copy(b"GPOS").unwrap_or_default();
        Self {
            lookups: kerning_lookups(&gpos).unwrap_or_default(),
            gpos,
            kern: copy(b"kern").unwrap_or_default(),
        }
    }

    pub fn pairs(&self) -> Pairs<'_> {
        let positioned = self.positioned();
        Pairs {
            listed: positioned[0].is_none().then(|| self.listed()).flatten(),
            positioned,
        }
    }

    fn positioned(&self) -> Subtables<'_> {
        let (mut found, mut count) = ([const { None }; MAX_SUBTABLES], 0);
        let gpos = Gpos::read(FontData::new(&self.gpos));
        let Ok(list) = gpos.and_then(|gpos| gpos.lookup_list()) else {
            return found;
        };
        for &index in &self.lookups {
            let subtables = list
                .lookups()
                .get(index.into())
                .and_then(|lookup| lookup.subtables());
            if let Ok(PositionSubtables::Pair(subtables)) = subtables {
                for subtable in subtables.iter().take(MAX_SUBTABLES - count).flatten() {
                    found[count] = Some(subtable);
                    count += 1;
                }
            }
        }
        found
    }

    fn listed(&self) -> Option<Subtable0<'_>> {
        let subtables = Kern::read(FontData::new(&self.kern)).ok()?.subtables();
        let mut plain = subtables
            .take(MAX_SUBTABLES)
            .flatten()
            .filter(|table| table.is_horizontal() && !table.is_cross_stream());
        plain.find_map(|table| match table.kind() {
            Ok(SubtableKind::Format0(pairs)) => Some(pairs),
            _ => None,
        })
    }
}

fn kerning_lookups(gpos: &[u8]) -> Option<Vec<u16>> {
    let list = Gpos::read(FontData::new(gpos)).ok()?.feature_list().ok()?;
    let records = list
        .feature_records()
        .iter()
        .filter(|record| record.feature_tag() == Tag::new(b"kern"));
    let features = records.filter_map(|record| record.feature(list.offset_data()).ok());
    let indices =
        features.flat_map(|feature| feature.lookup_list_indices().iter().take(MAX_LOOKUPS));
    let distinct: BTreeSet<u16> = indices.map(|index| index.get()).collect();
    Some(distinct.into_iter().take(MAX_LOOKUPS).collect())
}

impl Pairs<'_> {
    /// What to add to the advance of `left`, in font units: the first value found for the pair.
    pub fn between(&self, left: u16, right: u16) -> i32 {
        let (left, right) = (GlyphId16::new(left), GlyphId16::new(right));
        match &self.listed {
            Some(pairs) => pairs.kerning(left.into(), right.into()),
            None => self
                .positioned
                .iter()
                .map_while(Option::as_ref)
                .find_map(|table| adjustment(table, left, right)),
        }
        .unwrap_or(0)
    }
}

fn adjustment(table: &PairPos<'_>, left: GlyphId16, right: GlyphId16) -> Option<i32> {
    let advance = match table {
        PairPos::Format1(table) => {
            let set = table
                .pair_sets()
                .get(table.coverage().ok()?.get(left)? as usize)
                .ok()?;
            set.find_pair_value_record(right)?
                .value_record1()
                .x_advance()
        }
        PairPos::Format2(table) => {
            table.coverage().ok()?.get(left)?;
            let first = table.class_def1().ok()?.get(left).try_into().ok()?;
            let second = table.class_def2().ok()?.get(right).try_into().ok()?;
            table.value_record_refs(first, second)?[0].x_advance()
        }
        _ => return None,
    };
    Some(advance.unwrap_or(0).into())
}
