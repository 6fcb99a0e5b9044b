//! The consolidated listing: each file once, with every mutant under the line that it changes.

use std::collections::BTreeMap;

use console::style;

use super::printable;
use crate::mutant::Mutant;
use crate::text::{self, Edit, Span};

/// The mutants of one file. They are numbered from `first`.
pub fn listing(mutants: &[Mutant], first: usize) -> String {
    let Some(source) = mutants.first().map(|mutant| &mutant.source) else { return String::new() };
    let width = format!("Δ{} ", first + mutants.len() - 1).chars().count();
    // By the last line that they stand for.
    let mut variants: BTreeMap<usize, String> = BTreeMap::new();
    for (number, mutant) in (first..).zip(mutants) {
        let is_near = |a: &Edit, b: &Edit| source.line(b.span.start) <= source.line(a.span.end) + 1;
        for edits in mutant.edits.chunk_by(is_near) {
            let hull = text::hull(edits);
            let (from, to) = (source.line(hull.start), source.line(hull.end));
            let changed = String::from_utf8_lossy(&text::apply_within(&source.bytes, source.whole_lines(hull), edits))
                .into_owned();
            let mut lines: Vec<String> =
                changed.lines().filter(|line| !line.trim().is_empty()).map(|line| printable(line.trim_end())).collect();
            let what = match (lines.is_empty(), from == to) {
                (false, true) => String::new(),
                (false, false) => format!(", for lines {from} to {to}"),
                (true, true) => ", deletes the line".into(),
                (true, false) => format!(", deletes lines {from} to {to}"),
            };
            lines.resize(lines.len().max(1), String::new());
            lines[0] +=
                &style(format!("    [{} {}{what}]", mutant.operators.join(","), &mutant.id[..8])).dim().to_string();
            let mark = style(format!("{:width$}", format!("Δ{number}"))).yellow();
            variants.entry(to).or_default().extend(lines.iter().map(|line| format!("{mark}{line}\n")));
        }
    }
    let whole = String::from_utf8_lossy(&source.bytes[Span::new(source.start(), source.bytes.len()).range()]);
    let mut text = format!("{}\n", style(printable(&source.path)).bold());
    for (number, line) in (1..).zip(whole.lines()) {
        text += format!("{:width$}{}", "", printable(line)).trim_end();
        text += "\n";
        text += &variants.remove(&number).unwrap_or_default();
    }
    text + &variants.into_values().collect::<String>()
}
