//! Applies the selected rules to one tree.

use std::collections::HashMap;

use super::expression::Call;
use super::facts::Asking;
use super::grouping::{self, Piece};
use super::value::{Bindings, Value};
use super::{Rule, Selection};
use crate::symbols::Symbols;
use crate::syntax::{Match, Node, Tree};
use crate::text::{Edit, Span};

/// One application of a rule.
pub struct Rewrite<'s> {
    pub operator: &'s str,
    pub site: Span,
    /// In order, and apart.
    pub edits: Vec<Edit>,
}

impl<'s> Selection<'s> {
    pub fn rewrites<'y>(&self, tree: &Tree, symbols: &'y Symbols<'y>) -> Vec<Rewrite<'s>> {
        let skipped = outermost(tree.skipped());
        let is_skipped = |span: Span| {
            let next = skipped.partition_point(|other| other.end < span.end);
            skipped.get(next).is_some_and(|other| other.contains(span))
        };
        let mut matches: HashMap<&str, Vec<Match<'_, '_>>> = HashMap::new();
        let mut rewrites = Vec::new();
        for chosen in self.rules.iter().filter(|chosen| chosen.rule.language == tree.language) {
            let rule = chosen.rule;
            for found in matches.entry(&rule.query).or_insert_with(|| self.query(rule).matches(tree)) {
                let Some(site) = found.get("site").filter(|site| !is_skipped(site.span())) else { continue };
                let bindings = Bindings(found.0.iter().map(|(name, node)| (*name, Value::Node(*node))).collect());
                let asking = Asking { symbols, site };
                let variants = rule.apply(bindings.clone(), &asking);
                if variants.is_empty()
                    || !site.is_sound()
                    || chosen.unless.iter().any(|call| call.holds(&bindings, &asking))
                {
                    continue;
                }
                let finished = variants.into_iter().filter_map(|edits| grouping::finish(edits, tree));
                // Deleting half of an `#if` would change what the rest of the file means.
                let whole = finished.filter(|edits| !edits.iter().any(|edit| tree.holds_directive(edit.span)));
                rewrites.extend(whole.map(|edits| Rewrite { operator: chosen.operator, site: site.span(), edits }));
            }
        }
        rewrites
    }
}

fn outermost(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    spans.dedup_by(|inner, outer| outer.contains(*inner));
    spans
}

fn expand<'r, 't>(
    start: Vec<Bindings<'r, 't>>,
    lists: &'r [(String, Call)],
    asking: &Asking<'_, 't>,
) -> Vec<Bindings<'r, 't>> {
    lists.iter().fold(start, |all, (name, call)| {
        all.iter().flat_map(|one| call.list(one, asking).into_iter().map(|value| one.with(name, value))).collect()
    })
}

impl Rule {
    /// The edits of each mutant that one match gives.
    fn apply<'r, 't>(&'r self, captures: Bindings<'r, 't>, asking: &Asking<'_, 't>) -> Vec<Vec<Edit>> {
        let swapped = match &self.swap {
            None => vec![captures.clone()],
            Some((capture, table)) => {
                let old = captures.get(capture).map_or("", Value::text);
                let others = table.get(old).into_iter().flatten().filter(|new| *new != old);
                others.map(|new| captures.with("new", Value::Text(new.clone()))).collect()
            }
        };
        // Conditions that need no listed value come first, so that no list is made in vain.
        let needs_list = |call: &Call| self.each.iter().chain(&self.all).any(|(name, _)| call.uses(name));
        let passes = |bindings: &Bindings<'_, 't>, late: bool| {
            self.when.iter().all(|call| needs_list(call) != late || call.holds(bindings, asking))
                && !self.unless.iter().any(|call| needs_list(call) == late && call.holds(bindings, asking))
        };
        let swapped = swapped.into_iter().filter(|bindings| passes(bindings, false)).collect();
        let mut mutants = Vec::new();
        for one in expand(swapped, &self.each, asking) {
            let mut together = expand(vec![one], &self.all, asking);
            together.retain(|bindings| passes(bindings, true));
            for choice in 0..self.replace.iter().map(|(_, templates)| templates.len()).product() {
                let edits: Option<Vec<Vec<Edit>>> =
                    together.iter().map(|bindings| self.edits(bindings, choice, asking)).collect();
                mutants.extend(edits.map(|edits| edits.concat()).filter(|edits| !edits.is_empty()));
            }
        }
        mutants
    }

    /// `choice` counts through every combination of one template for each target.
    fn edits<'t>(&self, bindings: &Bindings<'_, 't>, mut choice: usize, asking: &Asking<'_, 't>) -> Option<Vec<Edit>> {
        let node = |name: &str| -> Option<Node<'_>> { bindings.get(name)?.node() };
        let mut edits = Vec::new();
        for (target, templates) in &self.replace {
            let pieces = templates[choice % templates.len()].fill(bindings, asking)?;
            choice /= templates.len();
            edits.extend(grouping::replace(node(target)?, &pieces));
        }
        if let Some((capture, _)) = &self.swap {
            let swapped = node(capture)?;
            // A template for a node that holds the swapped one places `$new` itself.
            if !self
                .replace
                .iter()
                .filter_map(|(target, _)| node(target))
                .any(|target| target.span().contains(swapped.span()))
            {
                edits.extend(grouping::replace(swapped, &[Piece::Text(bindings.get("new")?.text().into())]));
            }
        }
        Some(edits)
    }
}
