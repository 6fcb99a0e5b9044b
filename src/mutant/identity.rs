//! When two sets of edits are one mutant, and the id that it keeps while the file changes around it.

use std::collections::HashMap;

use crate::syntax::{Node, Tree};
use crate::text::{self, Edit, Span};

/// The smallest single edit with some effect, as far right as it can go. Equal files have equal changes.
pub(super) struct Change(Edit);

impl Change {
    /// `None` if the edits change nothing.
    pub fn of(bytes: &[u8], edits: &[Edit]) -> Option<Self> {
        let hull = text::hull(edits);
        let middle = text::apply_within(bytes, hull, edits);
        let (old, new) = (&bytes[hull.start..], || middle.iter().chain(&bytes[hull.end..]));
        let new_length = middle.len() + bytes.len() - hull.end;
        if middle == bytes[hull.range()] {
            return None;
        }
        let prefix = old.iter().zip(new()).take_while(|(a, b)| a == b).count();
        let shared_tail = bytes.len() - hull.end;
        let more = bytes[hull.range()].iter().rev().zip(middle.iter().rev()).take_while(|(a, b)| a == b).count();
        let suffix = (shared_tail + more).min(old.len().min(new_length) - prefix);
        let text: Vec<u8> = new().skip(prefix).take(new_length - suffix - prefix).copied().collect();
        Some(Self(Edit::new(Span::new(hull.start + prefix, bytes.len() - suffix), text)))
    }

    pub fn digest(&self) -> [u8; 32] {
        let Edit { span, text } = &self.0;
        *blake3::Hasher::new()
            .update(&span.start.to_le_bytes())
            .update(&span.end.to_le_bytes())
            .update(text)
            .finalize()
            .as_bytes()
    }
}

pub(super) struct Namer<'t> {
    tree: &'t Tree,
    /// The qualified name of each declaration, made distinct where two share one.
    names: HashMap<u32, String>,
    /// Where each text of one token stands, to count occurrences without a scan for each mutant.
    starts: HashMap<&'t [u8], Vec<usize>>,
}

impl<'t> Namer<'t> {
    pub fn new(tree: &'t Tree) -> Self {
        let mut namer = Self { tree, names: HashMap::new(), starts: HashMap::new() };
        let mut uses: HashMap<String, usize> = HashMap::new();
        let is_anchor =
            |node: &Node<'_>| node.is(&tree.language.kinds.declarations) || node.parent() == Some(tree.root());
        for node in tree.root().subtree().filter(is_anchor).filter(|node| !node.is_comment()) {
            let outer = node.ancestors().find_map(|outer| namer.names.get(&outer.id())).map_or("", String::as_str);
            let name = format!("{outer}/{}", own_name(node));
            let earlier = uses.entry(name.clone()).and_modify(|count| *count += 1).or_default();
            namer.names.insert(node.id(), format!("{name}#{earlier}"));
        }
        for token in tree.tokens(tree.root().span()) {
            namer.starts.entry(&tree.source.bytes[token.range()]).or_default().push(token.start);
        }
        namer
    }

    /// The tokens that a change overlaps, or else one beside it. A prefix such as `static` belongs to the token that
    /// it touches, not to the end of the declaration before.
    fn anchor(&self, span: Span) -> &'t [Span] {
        let Span { start, end } = span;
        let touched = [span, Span::new(start.saturating_sub(1), end), Span::new(start, end + 1)];
        let found = touched.into_iter().map(|span| self.tree.tokens(span)).find(|tokens| !tokens.is_empty());
        found.or_else(|| self.tree.tokens(Span::new(0, start)).last().map(std::slice::from_ref)).unwrap_or_default()
    }

    pub fn id(&self, change: &Change) -> String {
        let (tree, edit) = (self.tree, &change.0);
        let bytes = &tree.source.bytes;
        let tokens = self.anchor(edit.span);
        let (first, last) = (tokens.first().copied().unwrap_or(edit.span), tokens.last().copied().unwrap_or(edit.span));
        let span = Span::new(first.start.min(edit.span.start), last.end.max(edit.span.end));
        let old = &bytes[first.start..last.end];

        let declaration = tree.covering(first).lineage().find(|node| self.names.contains_key(&node.id()));
        let from = declaration.map_or(0, |node| node.span().start);
        let starts = self.starts.get(&bytes[first.range()]).map_or(&[][..], Vec::as_slice);
        let earlier = &starts
            [starts.partition_point(|start| *start < from)..starts.partition_point(|start| *start < first.start)];
        let occurrence = earlier.iter().filter(|start| bytes[**start..].starts_with(old)).count();

        let name = declaration.map_or("", |node| self.names[&node.id()].as_str());
        let new = text::apply_within(bytes, span, std::slice::from_ref(edit));
        let mut hasher = blake3::Hasher::new();
        for part in [
            tree.source.path.as_bytes(),
            name.as_bytes(),
            &bytes[span.range()],
            &new,
            occurrence.to_string().as_bytes(),
        ] {
            // Line endings are not part of a mutant's identity.
            part.split(|byte| *byte == b'\r').fold(&mut hasher, |hasher, piece| hasher.update(piece));
            hasher.update(&[0]);
        }
        hasher.finalize().to_hex()[..16].to_string()
    }
}

/// What tells a declaration from its siblings: its name and parameters, or else all its text.
fn own_name(node: Node<'_>) -> String {
    let declarator = node.field("declarator").map(|declarator| declarator.field("name").unwrap_or(declarator));
    let declarator =
        declarator.map(|one| one.field("declarator").filter(|_| one.field("value").is_some()).unwrap_or(one));
    let head: Vec<Node<'_>> = match node.field("name").or(declarator) {
        Some(name) => [name].into_iter().chain(node.field("parameters")).collect(),
        None if node.field("definition").is_some() => Vec::new(),
        None if node.field("body").is_some() => node.children().filter(|child| child.role() != "body").collect(),
        None => vec![node],
    };
    let tokens = head.iter().flat_map(|part| node.tree.tokens(part.span()));
    let text: Vec<u8> = tokens
        .flat_map(|token| &node.tree.source.bytes[token.range()])
        .copied()
        .filter(|byte| *byte != b'\r')
        .collect();
    blake3::hash(&text).to_hex()[..16].to_string()
}
