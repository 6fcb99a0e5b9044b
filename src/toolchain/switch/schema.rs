//! One file with its switches. They are only ever inserted, so the original code stays as the last arm.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::{Dialect, Placement, enclosing_unit};
use crate::process::Workspace;
use crate::syntax::Tree;
use crate::text::{Source, Span};

pub struct Schema {
    pub source: Arc<Source>,
    pub dialect: &'static dyn Dialect,
    /// The switch of the first arm; the others follow.
    pub first: usize,
    pub arms: Vec<Arm>,
    /// The statements that count a step, each with its unit.
    steps: Vec<(Span, Span)>,
    /// Units whose steps are not counted, because counting may be what the compiler refused.
    pub uncounted: HashSet<Span>,
}

pub struct Arm {
    /// The mutant's index in the run.
    pub mutant: usize,
    pub placement: Placement,
    pub is_included: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Every line keeps its number.
    Faithful,
    /// Every arm has a line of its own, so that an error's line tells the arm.
    Spread,
}

pub struct Rendered {
    pub bytes: Vec<u8>,
    lines_before: usize,
    /// In the spread layout: the line of each arm, rising, with the arm's index.
    arm_lines: Vec<(usize, usize)>,
}

/// Text to insert, and the arm that it is, if any.
type Part = (Vec<u8>, Option<usize>);

impl Schema {
    pub fn new(tree: &Tree, dialect: &'static dyn Dialect, first: usize, arms: Vec<Arm>) -> Self {
        let steps = tree.root().subtree().filter(|node| dialect.is_step(*node)).map(|node| node.span());
        let steps = steps.map(|span| (span, enclosing_unit(tree, span))).collect();
        Self { source: tree.source.clone(), dialect, first, arms, steps, uncounted: HashSet::new() }
    }

    /// The innermost unit that a line of the original lies in.
    pub fn unit_at(&self, line: usize) -> Option<Span> {
        let units = self.arms.iter().map(|arm| arm.placement.unit).chain(self.steps.iter().map(|(_, unit)| *unit));
        let holds_line = |unit: &Span| (self.source.line(unit.start)..=self.source.line(unit.end)).contains(&line);
        units.filter(holds_line).min_by_key(|unit| unit.len())
    }

    /// The original file, if no arm is included.
    pub fn render(&self, layout: Layout, workspace: &Workspace) -> Rendered {
        let source = &self.source;
        if !self.arms.iter().any(|arm| arm.is_included) {
            return Rendered { bytes: source.bytes.clone(), lines_before: 0, arm_lines: Vec::new() };
        }
        let (mut body, mut arm_lines, mut done) = (Vec::new(), Vec::new(), source.start());
        for (at, (text, arm)) in self.insertions() {
            body.extend_from_slice(&source.bytes[done..at]);
            done = at;
            match arm.filter(|_| layout == Layout::Spread) {
                Some(arm) => {
                    arm_lines.push((source.line(at) + 2 * arm_lines.len() + 1, arm));
                    body.extend([b"\n", &text[..], b"\n"].concat());
                }
                None => body.extend(text),
            }
        }
        body.extend_from_slice(&source.bytes[done..]);
        let (bytes, lines_before) = self.dialect.file(self, &body, layout, workspace);
        Rendered { bytes, lines_before, arm_lines }
    }

    /// In the order in which they go into the file.
    fn insertions(&self) -> Vec<(usize, Part)> {
        // Outermost first; a step, which has no form, goes round the switches of the same statement.
        let mut anchors: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (span, _) in self.steps.iter().filter(|(_, unit)| !self.uncounted.contains(unit)) {
            anchors.insert((span.start, Reverse(span.end), None), Vec::new());
        }
        for (index, arm) in self.arms.iter().enumerate().filter(|(_, arm)| arm.is_included) {
            let Placement { span, form, .. } = &arm.placement;
            anchors.entry((span.start, Reverse(span.end), Some(form))).or_default().push(index);
        }
        let calls = self.dialect.calls(self);
        let plain = |text: String| (text.into_bytes(), None);
        let mut insertions = Vec::new();
        let mut open: Vec<(usize, Part)> = Vec::new();
        for ((start, Reverse(end), form), arms) in anchors {
            insertions.extend(std::iter::from_fn(|| open.pop_if(|(end, _)| *end <= start)));
            let Some(form) = form else {
                insertions.push((start, plain(format!("{{ {} ", calls.step))));
                open.push((end, plain(" }".into())));
                continue;
            };
            let wrapping = self.dialect.wrapping(form, self);
            insertions.push((start, plain(wrapping.open)));
            for index in arms {
                let [before_test, after_test] = wrapping.test;
                let head = format!("{before_test}{}({}){after_test}{}", calls.on, self.first + index, wrapping.arm[0]);
                let text = [head.as_bytes(), &self.arms[index].placement.copy, wrapping.arm[1].as_bytes()].concat();
                insertions.push((start, (text, Some(index))));
            }
            let [before, after] = wrapping.original;
            insertions.push((start, plain(before)));
            open.push((end, plain(after)));
        }
        insertions.extend(open.into_iter().rev());
        insertions
    }
}

impl Rendered {
    /// For a line of the spread layout: the arm that it is, or else the original's line.
    pub fn locate(&self, line: usize) -> Result<usize, usize> {
        let line = line.saturating_sub(self.lines_before);
        match self.arm_lines.binary_search_by_key(&line, |(line, _)| *line) {
            Ok(found) => Ok(self.arm_lines[found].1),
            Err(arms_before) => Err(line.saturating_sub(2 * arms_before)),
        }
    }
}
