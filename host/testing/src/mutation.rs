//! Seeded changes to JSON text and to bytes.

use crate::seeded::Seeded;

/// Good JSON with all that is easy to get wrong.
pub const JSON_SAMPLES: [&str; 4] = [
    r#"{"b": [1, -0.5, 1e3, 2E-7], "a": {"z": null, "": true, "\u0041": false}, "é": "x\n\ud83d\ude00"}"#,
    r#"[0, -0, 18446744073709551615, -9223372036854775808, 0.1, 1e21, 123456789012345678901, 5e-324]"#,
    r#" [ [], {}, [[{"k": [{}]}]], "\"\\\/\b\f\r\t<&>\u2028" ] "#,
    r#"{"n": 9007199254740993.0, "m": 1.5e19}"#,
];

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "0", "-0", "1", "-1", "2", "0.5", "-0.0", "255", "65536", "4294967296", "9223372036854775808",
    "18446744073709551616", "1e-46", "1e-400", "3e38", "1e39", "1e308", "1e999", "-1e999", "null", "true",
    "[]", "{}", "[[]]", "[0, 0, 0]", r#""""#, r#""a""#, r#""b""#, r#""..""#, r##""#é0000""##,
    r#""\u001b[2J""#, r#""\u0000""#, r#""\ud800""#, r#""no_overlap:,""#, r#""state.""#, r#""😀""#,
];

const PUNCTUATION: &[u8] = b"{}[],:\"\\ \n\r\t\0-+.eEu019/\x7f\x80\xc3\xff";

/// Changes to text and bytes.
impl Seeded {
    /// Any byte, but often one that means something in JSON.
    pub fn byte(&mut self) -> u8 {
        [
            self.below(256) as u8,
            PUNCTUATION[self.below(PUNCTUATION.len())],
        ][self.below(2)]
    }

    /// Changes whole tokens, which gets past the syntax; and often bytes too, or the encoding.
    pub fn mutate(&mut self, good: &str) -> Vec<u8> {
        let mut pieces: Vec<&str> = good.split_inclusive(['[', '{', ',', ':']).collect();
        let mut text = String::new();
        if self.below(4) == 0 {
            let first = self.below(pieces.len());
            let run = first..pieces.len().min(first + 1 + self.below(6));
            let copies = pieces[run.clone()].repeat(2 * self.below(2));
            pieces.splice(run, copies);
        }
        let changed = [(); 2].map(|()| self.below(pieces.len() * 3 / 2 + 1));
        for (index, piece) in pieces.iter().enumerate() {
            let token = piece.trim_end_matches(['[', '{', ',', ':', '}', ']']);
            if changed.contains(&index) && !token.trim().is_empty() {
                text.extend([VALUES[self.below(VALUES.len())], &piece[token.len()..]]);
            } else {
                text += piece;
            }
        }
        let mut bytes = match self.below(32) {
            0 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect(),
            _ => text.into_bytes(),
        };
        if self.below(2) == 0 {
            self.damage(&mut bytes);
        }
        bytes
    }

    /// Cuts, repeats, adds or changes a few bytes.
    pub fn damage(&mut self, bytes: &mut Vec<u8>) {
        for _ in 0..=self.below(3) {
            let at = self.below(bytes.len() + 1);
            let span = at..bytes.len().min(at + 1 + self.below(8));
            match self.below(9) {
                0 => bytes.truncate(at),
                1 => drop(bytes.drain(span)),
                2 => drop(bytes.splice(at..at, bytes[span].repeat(1 + self.below(4)))),
                3..6 => bytes.insert(at, self.byte()),
                _ => drop(bytes.splice(at..bytes.len().min(at + 1), [self.byte()])),
            }
        }
    }
}
