//! The results as JUnit XML.

use crate::suite::Outcome;

/// The report of a suite of this name.
pub fn xml(suite: &str, outcomes: &[Outcome]) -> String {
    let suite = escape(suite);
    let tests = outcomes.len();
    let errors = outcomes.iter().filter(|one| one.is_error).count();
    let failures = outcomes.iter().filter(|one| !one.passed()).count() - errors;
    let cases: String = outcomes.iter().map(|one| case(&suite, one)).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="{suite}" tests="{tests}" failures="{failures}" errors="{errors}">
{cases}  </testsuite>
</testsuites>
"#
    )
}

fn case(suite: &str, outcome: &Outcome) -> String {
    let name = escape(&outcome.name);
    let time = outcome.seconds;
    let open = format!(r#"    <testcase classname="{suite}" name="{name}" time="{time:.3}""#);
    let Some(first) = outcome.failures.first() else {
        return open + "/>\n";
    };
    let tag = if outcome.is_error { "error" } else { "failure" };
    let message = escape(first.lines().next().unwrap_or_default());
    let text = escape(&outcome.to_string());
    format!("{open}>\n      <{tag} message=\"{message}\">{text}</{tag}>\n    </testcase>\n")
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            // XML has no way to write these.
            '\0'..='\t' | '\u{b}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => escaped.push('\u{fffd}'),
            _ => escaped.push(c),
        }
    }
    escaped
}
