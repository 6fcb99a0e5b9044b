//! Results as text for people and as JSON for programs. It fills strings and writers, and never prints.

pub mod catalogue;
pub mod delta;
mod diff;
pub mod json;
mod progress;
pub mod terminal;

pub use diff::{change, patch};
pub use progress::Progress;

/// Users' text without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.chars()
        .filter(|sign| *sign != '\r')
        .map(|sign| if sign.is_control() && !"\n\t".contains(sign) { '\u{fffd}' } else { sign })
        .collect()
}
