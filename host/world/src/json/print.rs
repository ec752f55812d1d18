//! Scalars in the trace's form.

pub(crate) fn integer(out: &mut String, value: impl itoa::Integer) {
    out.push_str(itoa::Buffer::new().format(value));
}

/// The fewest digits that read back at the value's own width. What is not finite is a string.
pub(crate) fn float<F: ryu::Float + Into<f64>>(out: &mut String, value: F) {
    let wide: f64 = value.into();
    let magnitude = wide.abs();
    if magnitude < 1e7 && f64::from(magnitude as u32) == magnitude {
        if wide.is_sign_negative() {
            out.push('-');
        }
        return integer(out, magnitude as u32);
    }
    if !wide.is_finite() {
        let text = if wide > 0.0 { "\"+Inf\"" } else { "\"-Inf\"" };
        return out.push_str(if wide.is_nan() { "\"NaN\"" } else { text });
    }
    let mut buffer = ryu::Buffer::new();
    let text = buffer.format_finite(value);
    match text.bytes().position(|byte| byte == b'e') {
        Some(at) => scientific(out, &text[..at], text[at + 1..].parse().unwrap_or(0)),
        None => out.push_str(text.strip_suffix(".0").unwrap_or(text)),
    }
}

/// Ryu turns to exponents sooner than a trace does, which is below 1e-6 and from 1e21.
fn scientific(out: &mut String, mantissa: &str, exponent: i32) {
    if !(-6..21).contains(&exponent) {
        out.push_str(mantissa);
        out.push_str(if exponent < 0 { "e" } else { "e+" });
        return integer(out, exponent);
    }
    if mantissa.starts_with('-') {
        out.push('-');
    }
    let mut digits = mantissa.chars().filter(char::is_ascii_digit).peekable();
    if exponent < 0 {
        out.push_str(&"0.00000"[..1 + exponent.unsigned_abs() as usize]);
    } else {
        out.extend((0..=exponent).map(|_| digits.next().unwrap_or('0')));
        out.extend(digits.peek().map(|_| '.'));
    }
    out.extend(digits);
}

pub(crate) fn vec3(out: &mut String, vector: [f32; 3]) {
    for (separator, value) in ['[', ',', ','].into_iter().zip(vector) {
        out.push(separator);
        float(out, value);
    }
    out.push(']');
}

/// A string escaped as Go's `encoding/json` does it.
pub(crate) fn string(out: &mut String, text: &str) {
    out.push('"');
    let mut copied = 0;
    for (at, c) in text.char_indices() {
        let short = match c {
            '"' | '\\' => Some(c),
            '\u{8}' => Some('b'),
            '\u{c}' => Some('f'),
            '\n' => Some('n'),
            '\r' => Some('r'),
            '\t' => Some('t'),
            ..' ' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => None,
            _ => continue,
        };
        out.push_str(&text[copied..at]);
        out.extend(['\\', short.unwrap_or('u')]);
        if short.is_none() {
            let digit = |shift: u32| char::from_digit(c as u32 >> shift & 15, 16);
            out.extend([12, 8, 4, 0].into_iter().filter_map(digit));
        }
        copied = at + c.len_utf8();
    }
    out.push_str(&text[copied..]);
    out.push('"');
}

/// Appends the elements with commas between them.
pub(crate) fn separated<T>(
    out: &mut String,
    elements: impl IntoIterator<Item = T>,
    mut print: impl FnMut(&mut String, T),
) {
    for (index, element) in elements.into_iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        print(out, element);
    }
}

/// A field of a built-in event.
#[derive(Clone, Copy)]
pub enum Scalar<'a> {
    /// A string.
    Text(&'a str),
    /// A number that is not negative.
    Count(u64),
    /// Any whole number.
    Integer(i64),
    /// A number, printed with the fewest digits.
    Number(f64),
    /// True or false.
    Bool(bool),
    /// A list of two whole numbers.
    Pair([i32; 2]),
}

/// A JSON object in the trace's form. Its `fields` are already sorted by key.
pub fn print_object(fields: &[(&str, Scalar<'_>)]) -> String {
    let mut text = String::new();
    object(&mut text, fields);
    text
}

/// An object whose `fields` are already sorted by key.
pub(crate) fn object(out: &mut String, fields: &[(&str, Scalar<'_>)]) {
    debug_assert!(fields.is_sorted_by_key(|(key, _)| key));
    out.push('{');
    separated(out, fields, |out, &(key, value)| {
        out.extend(["\"", key, "\":"]);
        match value {
            Scalar::Text(text) => string(out, text),
            Scalar::Count(count) => integer(out, count),
            Scalar::Integer(number) => integer(out, number),
            Scalar::Number(number) => float(out, number),
            Scalar::Bool(value) => out.push_str(if value { "true" } else { "false" }),
            Scalar::Pair(pair) => {
                out.push('[');
                separated(out, pair, integer);
                out.push(']');
            }
        }
    });
    out.push('}');
}
