//! Names, paths, and text that is safe to show.

/// What [`is_name`] asks for, worded for an error message.
pub const NAME_RULE: &str = "use 1 to 64 of a-z, 0-9, _ and -, starting with a letter or digit";

pub(crate) const PATH_RULE: &str =
    "use a relative path with / between its parts, and no drive letter or empty, . or .. part";

const MAX_PATH_BYTES: usize = 1024;
const MAX_QUOTED_CHARS: usize = 80;

/// Whether `text` can name an asset, entity, kind, tag, save or invariant.
pub fn is_name(text: &str) -> bool {
    let plain = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    let bytes = text.as_bytes();
    bytes.len() <= 64
        && bytes.first().is_some_and(plain)
        && bytes.iter().all(|b| plain(b) || matches!(b, b'_' | b'-'))
}

/// The most bytes in a label.
pub const LONGEST_LABEL: usize = 64;

/// What [`is_label`] asks for, worded for an error message.
pub const LABEL_RULE: &str = "use 1 to 64 bytes of text without control characters";

/// Whether `text` can name a clip or a model's node. Other programs choose those names.
pub fn is_label(text: &str) -> bool {
    (1..=LONGEST_LABEL).contains(&text.len()) && !text.contains(char::is_control)
}

/// Whether `text` can name an asset that a game makes: two names with a `:` between them.
pub fn is_made_name(text: &str) -> bool {
    text.split_once(':')
        .is_some_and(|(group, name)| is_name(group) && is_name(name))
}

pub(crate) fn is_relative_path(path: &str) -> bool {
    path.len() <= MAX_PATH_BYTES
        && !path.contains(|c: char| c == '\\' || c == ':' || c.is_control())
        && path.split('/').all(|part| !matches!(part, "" | "." | ".."))
}

/// The candidate that `wrong` is most likely a slip for, if any is close. Ties go to the first.
pub fn nearest<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Both bounds keep the quadratic edit distance cheap on huge inputs.
    const MAX_BYTES: usize = 128;
    const MAX_CANDIDATES: usize = 2000;
    if wrong.len() > MAX_BYTES {
        return None;
    }
    let wrong = wrong.to_lowercase();
    let tolerance = (wrong.len() / 3).clamp(1, 4);
    let rate = |candidate: &'a str| {
        let lower = candidate.to_lowercase();
        let distance = strsim::osa_distance(&wrong, &lower);
        let abbreviates = wrong.len().min(lower.len()) >= 3
            && (lower.starts_with(&wrong) || wrong.starts_with(&lower));
        (distance <= tolerance || abbreviates).then_some((distance, candidate))
    };
    let close = candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= MAX_BYTES)
        .take(MAX_CANDIDATES)
        .filter_map(rate);
    Some(close.min_by_key(|&(distance, _)| distance)?.1)
}

/// `; did you mean "x"?`, or nothing.
pub(crate) fn suggestion<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(wrong, candidates).map_or_else(String::new, |name| format!("; did you mean {name:?}?"))
}

/// Whether it is a control character (line breaks included) or changes the direction of text.
pub fn steers_terminal(c: char) -> bool {
    let reorders = matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    c.is_control() || reorders
}

/// Spells out what [steers a terminal](steers_terminal), so that untrusted text cannot do that
/// or pose as another line.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if steers_terminal(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Untrusted text for a message: escaped, in quotes, and cut short if it is long.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text))
}

pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => escape(&text[..end]) + "...",
        None => escape(text),
    }
}

/// The path in a project that `written` names in the file at `referrer`.
///
/// # Errors
/// If it leaves the project: how, as the rest of a sentence.
pub fn path_beside(referrer: &str, written: &str) -> Result<String, &'static str> {
    if written.contains(':') || written.starts_with(['/', '\\']) {
        return Err("is remote or absolute, so it leaves the project");
    }
    let mut parts: Vec<&str> = referrer.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or("leaves the project")?),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}
