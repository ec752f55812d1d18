//! The source text around an error.

/// How many characters are kept on each side of the place.
const BEFORE: usize = 60;
const AFTER: usize = 40;

/// The line that an error points into, cut in two at that place. It is not escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snippet {
    /// The text up to the place; it starts with `...` if the line was cut short.
    pub before: String,
    /// The text from the place on; it ends with `...` if the line was cut short.
    pub after: String,
}

impl Snippet {
    /// The text around a byte `offset`, unless the line is blank. Long lines cost nothing more.
    pub(crate) fn around(text: &str, offset: usize) -> Option<Box<Self>> {
        let (head, tail) = text.split_at_checked(offset)?;
        let in_line = |c: &char| !matches!(c, '\n' | '\r');
        let before = shortened(head.chars().rev().take_while(in_line), BEFORE);
        let after = shortened(tail.chars().take_while(in_line), AFTER);
        (!before.trim().is_empty() || !after.trim().is_empty()).then(|| {
            Box::new(Self {
                before: before.chars().rev().collect(),
                after,
            })
        })
    }
}

fn shortened(mut chars: impl Iterator<Item = char>, most: usize) -> String {
    let kept: String = chars.by_ref().take(most).collect();
    let is_cut = kept.chars().count() == most && chars.next().is_some();
    if is_cut { kept + "..." } else { kept }
}
