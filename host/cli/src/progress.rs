//! One line of progress on stderr, if that is a terminal.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar that is wiped when it is dropped. Its messages must be escaped already.
pub fn bar(total: u64) -> ProgressBar {
    styled(total, "[{bar:24}] {wide_msg}")
}

/// As [`bar`], and it shows how many are done.
pub fn counter(total: usize) -> ProgressBar {
    styled(total as u64, "[{bar:24}] {pos}/{len} {wide_msg}")
}

fn styled(total: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    ProgressBar::new(total).with_style(style.progress_chars("= "))
}
