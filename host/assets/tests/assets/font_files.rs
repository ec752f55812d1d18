//! Tiny fonts of 1000 units to the em, with an ascent of 800 and a descent of 200.
//!
//! Every glyph advances by 600. Glyph 0 is blank, `A` is the square from (0, 0) to (500, 500),
//! and `B` is curved. `A` is kerned by −100 before `B`.

pub type Table = (&'static [u8; 4], Vec<u8>);

pub fn words(words: &[i32]) -> Vec<u8> {
    words
        .iter()
        .flat_map(|&word| (word as u16).to_be_bytes())
        .collect()
}

pub fn kern() -> Table {
    (b"kern", words(&[0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -100]))
}

/// Kerning by a listed pair, or by classes.
pub fn gpos(by_class: bool) -> Table {
    let pairs: &[i32] = match by_class {
        false => &[1, 12, 4, 0, 1, 18, 1, 1, 1, 1, 2, -100],
        true => &[2, 20, 4, 0, 26, 26, 1, 2, 0, -100, 1, 1, 1, 1, 2, 1, 1],
    };
    let (header, features, lookups) = (
        [1, 0, 10, 12, 26, 0],
        [1, 0x6b65, 0x726e, 8, 0, 1, 0],
        [1, 4, 2, 0, 1, 8],
    );
    (
        b"GPOS",
        words(&[&header[..], &features, &lookups, pairs].concat()),
    )
}

/// A lookup of a kind, which lists one subtable `copies` times.
pub fn lookup(kind: i32, copies: i32, subtable: &[i32]) -> Vec<i32> {
    let offsets = vec![6 + 2 * copies; copies as usize];
    [&[kind, 0, copies], &offsets[..], subtable].concat()
}

/// Substitutions, of which every script applies the first `applied`.
pub fn gsub(applied: i32, lookups: &[Vec<i32>]) -> Table {
    let mut table = vec![1, 0, 10, 30, 42 + 2 * applied];
    table.extend([1, 0x4446, 0x4c54, 8, 4, 0, 0, 0xffff, 1, 0]);
    table.extend([1, 0x6c69, 0x6761, 8, 0, applied]);
    table.extend(0..applied);
    table.push(lookups.len() as i32);
    let mut offset = 2 + 2 * lookups.len() as i32;
    for lookup in lookups {
        table.push(offset);
        offset += 2 * lookup.len() as i32;
    }
    table.extend(lookups.concat());
    (b"GSUB", words(&table))
}

/// Makes `AA` one `glyph`.
pub fn ligature(glyph: i32) -> Vec<i32> {
    lookup(4, 1, &[1, 8, 1, 14, 1, 1, 1, 1, 4, glyph, 2, 1])
}

/// Makes an `A` this many.
pub fn multiplying(count: i32) -> Vec<i32> {
    let copies = vec![1; count as usize];
    lookup(
        2,
        1,
        &[&[1, 8, 1, 14, 1, 1, 1, count], &copies[..]].concat(),
    )
}

/// Applies another lookup to an `A`, this many `times`.
pub fn calling(other: i32, times: i32) -> Vec<i32> {
    let calls = [0, other].repeat(times as usize);
    let rule = [&[3, 1, times, 8 + 4 * times], &calls[..], &[1, 1, 1]];
    lookup(5, 1, &rule.concat())
}

/// `B` is a parabola over the base from (0, 0) to (600, 0), with its top at 300.
pub fn true_type(kerning: Table) -> Vec<u8> {
    let square = [
        words(&[1, 0, 0, 500, 500, 3, 0]),
        vec![1; 4],
        words(&[0, 0, 500, 0, 0, 500, 0, -500]),
    ]
    .concat();
    let arch = [
        words(&[1, 0, 0, 600, 600, 2, 0]),
        vec![1, 0, 1],
        words(&[0, 300, 300, 0, 600, -600]),
        vec![0],
    ]
    .concat();
    let ends = [0, 0, square.len(), square.len() + arch.len()].map(|end| end as i32 / 2);
    font(
        [0, 1, 0, 0],
        vec![
            (b"loca", words(&ends)),
            (b"glyf", [square, arch].concat()),
            kerning,
        ],
    )
}

/// `A` is drawn by a subroutine, and `B` is blank.
pub fn open_type() -> Vec<u8> {
    let index = |items: &[&[u8]]| {
        let ends = items.iter().scan(1, |end, item| {
            *end += item.len() as u8;
            Some(*end)
        });
        [
            vec![0, items.len() as u8, 1, 1],
            ends.collect(),
            items.concat(),
        ]
        .concat()
    };
    let number = |value| [vec![28], words(&[value])].concat();
    let (rmoveto, hlineto, callgsubr, back, endchar, charstrings) = (21, 6, 29, 11, 14, 17);
    let square = [
        number(0),
        number(0),
        vec![rmoveto],
        number(500),
        number(500),
        number(-500),
        vec![hlineto, back],
    ]
    .concat();
    let head = |offset| {
        let top = [number(offset), vec![charstrings]].concat();
        [
            vec![1, 0, 4, 1],
            index(&[b"a"]),
            index(&[&top]),
            vec![0, 0],
            index(&[&square]),
        ]
        .concat()
    };
    let call = [number(-107), vec![callgsubr, endchar]].concat();
    let table = [
        head(head(0).len() as i32),
        index(&[&[endchar], &call, &[endchar]]),
    ]
    .concat();
    font(*b"OTTO", vec![(b"CFF ", table)])
}

fn font(version: [u8; 4], mut tables: Vec<Table>) -> Vec<u8> {
    let padded = |start: &[i32], count| words(&[start, &vec![0; count - start.len()]].concat());
    tables.extend([
        (
            b"head",
            padded(&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000], 27),
        ),
        (
            b"hhea",
            [padded(&[1, 0, 800, -200], 17), words(&[1])].concat(),
        ),
        (b"maxp", padded(&[1, 0, 3], 16)),
        (b"hmtx", words(&[600, 0, 0, 0])),
        (
            b"cmap",
            words(&[
                0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, 65, 0, 66, 0, 1,
            ]),
        ),
    ]);
    tables.sort();
    let mut file = [version.to_vec(), words(&[tables.len() as i32, 0, 0, 0])].concat();
    let mut offset = 12 + 16 * tables.len();
    for (tag, table) in &tables {
        file.extend(*tag);
        file.extend(words(&[0, 0, 0, offset as i32, 0, table.len() as i32]));
        offset += table.len();
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}
