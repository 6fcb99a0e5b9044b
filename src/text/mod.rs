//! Bytes and places in them. Knows nothing of languages.

mod edit;
mod source;
mod toml_file;

pub use edit::{Edit, Span, apply, apply_within, hull};
pub use source::Source;
pub use toml_file::{OneOrMany, TomlFile};

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The last `lines` lines of a command's output.
pub fn tail(text: &str, lines: usize) -> &str {
    let text = text.trim_end();
    let start = text.rmatch_indices('\n').nth(lines - 1).map_or(0, |(at, _)| at + 1);
    &text[start..]
}

/// `bytes` with every `from` replaced by `to`.
pub fn replace(bytes: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let edits: Vec<Edit> =
        memchr::memmem::find_iter(bytes, from).map(|at| Edit::new(Span::new(at, at + from.len()), to)).collect();
    apply(bytes, &edits)
}
