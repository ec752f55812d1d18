//! Secrets, seeds and codes that nobody can guess.

use vitrine_host::Hash;

/// No two of these are easily mistaken, and without vowels they spell nothing.
const CODE_LETTERS: &[u8] = b"23456789BCDFGHJKMNPQRSTVWXZ";
const CODE_LENGTH: usize = 7;

fn number() -> u64 {
    getrandom::u64().expect("the system has random numbers")
}

/// 128 bits, in hex.
pub fn token() -> String {
    format!("{:016x}{:016x}", number(), number())
}

/// It has 53 bits, so that JavaScript reads it whole.
pub fn seed() -> u64 {
    number() >> 11
}

/// A room's code.
pub fn code() -> String {
    let letter = |_| char::from(CODE_LETTERS[(number() % CODE_LETTERS.len() as u64) as usize]);
    (0..CODE_LENGTH).map(letter).collect()
}

/// A code as someone has typed it, in any case and with any spaces or dashes.
pub fn code_of(typed: &str) -> String {
    let letters = typed.chars().filter(char::is_ascii_alphanumeric);
    letters.map(|it| it.to_ascii_uppercase()).collect()
}

/// What is kept of a secret. Comparing two of these tells nothing of it, however long that takes.
pub fn digest(secret: &str) -> Hash {
    Hash::of(secret.as_bytes())
}
