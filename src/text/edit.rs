//! Byte ranges and replacements of them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A range of bytes; `end` is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    pub span: Span,
    pub text: Vec<u8>,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<Vec<u8>>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<Vec<u8>>) -> Self {
        Self::new(Span::new(at, at), text)
    }
}

/// Applies edits that are in order and do not overlap.
pub fn apply(bytes: &[u8], edits: &[Edit]) -> Vec<u8> {
    apply_within(bytes, Span::new(0, bytes.len()), edits)
}

/// The part `span` of `bytes`, after edits that all lie inside it.
pub fn apply_within(bytes: &[u8], span: Span, edits: &[Edit]) -> Vec<u8> {
    let mut result = Vec::with_capacity(span.len());
    let mut done = span.start;
    for edit in edits {
        result.extend_from_slice(&bytes[done..edit.span.start]);
        result.extend_from_slice(&edit.text);
        done = edit.span.end;
    }
    result.extend_from_slice(&bytes[done..span.end]);
    result
}

/// The smallest span that holds all of the ordered `edits`.
pub fn hull(edits: &[Edit]) -> Span {
    match (edits.first(), edits.last()) {
        (Some(first), Some(last)) => Span::new(first.span.start, last.span.end),
        _ => Span::default(),
    }
}
