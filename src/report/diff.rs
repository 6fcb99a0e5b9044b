//! A mutant as a difference.

use console::style;
use similar::{ChangeTag, TextDiff};

use super::printable;
use crate::mutant::Mutant;
use crate::text::Span;

/// A side of a diff that is longer is cut.
const MOST_LINES: usize = 8;
const LONGEST_EXCERPT: usize = 60;

/// `a + b → a - b`, on one line.
pub fn change(mutant: &Mutant) -> String {
    let hull = mutant.hull();
    let mut span = Span::new(hull.start.min(mutant.site.start), hull.end.max(mutant.site.end));
    if span.len() > LONGEST_EXCERPT {
        span = hull;
    }
    let excerpt = |bytes: &[u8]| {
        let text = String::from_utf8_lossy(bytes).split_whitespace().collect::<Vec<_>>().join(" ");
        if text.is_empty() {
            "(nothing)".into()
        } else {
            printable(&console::truncate_str(&text, LONGEST_EXCERPT, "…"))
        }
    };
    format!("{} → {}", excerpt(&mutant.source.bytes[span.range()]), excerpt(&mutant.within(span)))
}

/// The changed lines, without their common indentation.
pub fn lines(mutant: &Mutant, is_cut: bool) -> String {
    let span = mutant.source.whole_lines(mutant.hull());
    let mutated = mutant.within(span);
    let (old, new) = (String::from_utf8_lossy(&mutant.source.bytes[span.range()]), String::from_utf8_lossy(&mutated));
    let diff = TextDiff::from_lines(&*old, &*new);
    let changes: Vec<(ChangeTag, &str)> = diff
        .iter_all_changes()
        .map(|change| (change.tag(), change.value().trim_end()))
        .filter(|(_, line)| !line.is_empty())
        .collect();
    let indent =
        changes.iter().map(|(_, line)| line.len() - line.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0);
    let mut text = String::new();
    for run in changes.chunk_by(|a, b| a.0 == b.0) {
        let shown = if is_cut && run.len() > MOST_LINES { MOST_LINES - 1 } else { run.len() };
        for (tag, line) in &run[..shown] {
            let line = printable(&console::truncate_str(&line[indent..], if is_cut { 200 } else { usize::MAX }, "…"));
            text += &match tag {
                ChangeTag::Delete => format!("  {}\n", style(format!("- {line}")).red()),
                ChangeTag::Insert => format!("  {}\n", style(format!("+ {line}")).green()),
                ChangeTag::Equal => format!("    {line}\n"),
            };
        }
        if shown < run.len() {
            text += &format!("    … {} more lines\n", run.len() - shown);
        }
    }
    text
}

/// A unified diff that `patch -p1` and `git apply` take, in the file's own encoding and line endings.
pub fn patch(mutant: &Mutant) -> Vec<u8> {
    const CONTEXT: usize = 3;
    let source = &mutant.source;
    let changed = source.whole_lines(mutant.hull());
    // The first line's byte-order mark is part of it here.
    let changed = Span::new(if changed.start == source.start() { 0 } else { changed.start }, changed.end);
    let split = |bytes: &[u8]| bytes.split_inclusive(|byte| *byte == b'\n').map(<[u8]>::to_vec).collect::<Vec<_>>();
    let mut before: Vec<&[u8]> =
        source.bytes[..changed.start].split_inclusive(|byte| *byte == b'\n').rev().take(CONTEXT).collect();
    before.reverse();
    let after: Vec<&[u8]> = source.bytes[changed.end..].split_inclusive(|byte| *byte == b'\n').take(CONTEXT).collect();
    let (old, new) = (split(&source.bytes[changed.range()]), split(&mutant.within(changed)));
    let (first, context) = (source.line(changed.start) - before.len(), before.len() + after.len());
    let path = &source.path;
    // A tab ends a name that has spaces.
    let end = if path.contains(' ') { "\t" } else { "" };
    let mut text = format!(
        "--- a/{path}{end}\n+++ b/{path}{end}\n@@ -{first},{} +{first},{} @@\n",
        old.len() + context,
        new.len() + context
    )
    .into_bytes();
    let mut add = |sign: u8, line: &[u8]| {
        text.push(sign);
        text.extend(line);
        if !line.ends_with(b"\n") {
            text.extend(b"\n\\ No newline at end of file\n");
        }
    };
    before.iter().for_each(|line| add(b' ', line));
    old.iter().for_each(|line| add(b'-', line));
    new.iter().for_each(|line| add(b'+', line));
    after.iter().for_each(|line| add(b' ', line));
    text
}
