//! A parsed file. Nodes are stored in document order, so a parent or a subtree costs nothing to find.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Directive, Language};
use crate::text::{Source, Span};

pub struct Tree {
    pub source: Arc<Source>,
    pub language: &'static Language,
    /// Preprocessor lines, which the parser saw as blanks.
    pub directives: Vec<Directive>,
    /// Conditional branches that the parser could not be shown beside their alternative.
    pub(super) hidden: Vec<Span>,
    pub(super) parsed: tree_sitter::Tree,
    pub(super) nodes: Vec<Entry>,
    pub(super) by_parser_id: HashMap<usize, u32>,
    /// The leaves that are not comments.
    pub(super) tokens: Vec<Span>,
}

pub(super) struct Entry {
    pub span: Span,
    pub kind: u16,
    pub field: u16,
    pub parent: u32,
    /// The index after this node's last descendant.
    pub after: u32,
    pub named: bool,
    pub comment: bool,
    /// The parser gave up on this node, or invented it.
    pub error: bool,
    pub holds_error: bool,
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    pub tree: &'t Tree,
    pub(super) index: u32,
}

impl Tree {
    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    /// The tokens that overlap `span`.
    pub fn tokens(&self, span: Span) -> &[Span] {
        let first = self.tokens.partition_point(|token| token.end <= span.start);
        let last = self.tokens.partition_point(|token| token.start < span.end);
        &self.tokens[first..last.max(first)]
    }

    /// The smallest named node that holds `span`.
    pub fn covering(&self, span: Span) -> Node<'_> {
        let last = self.nodes.partition_point(|entry| entry.span.start <= span.start).saturating_sub(1);
        let from = Node { tree: self, index: last as u32 };
        from.lineage().find(|node| node.is_named() && node.span().contains(span)).unwrap_or(self.root())
    }

    pub fn holds_directive(&self, span: Span) -> bool {
        let next = self.directives.partition_point(|directive| directive.span.end <= span.start);
        self.directives.get(next).is_some_and(|directive| directive.span.overlaps(span))
    }

    /// Code that is never mutated, such as tests and type annotations.
    pub fn skipped(&self) -> Vec<Span> {
        let query = self.language.skip_query();
        let mut spans = Vec::new();
        for found in query.matches(self) {
            spans.extend(found.get("skip").map(Node::span));
            if let Some(marker) = found.get("skip.next") {
                spans.extend(marker.later_siblings().find(|next| next.kind() != marker.kind()).map(Node::span));
            }
        }
        spans
    }

    /// Where each stretch that the grammar could not read starts.
    pub fn unparsed(&self) -> Vec<usize> {
        // Outside a function's body, one stray word in C is an attribute macro, and hides nothing.
        let is_harmless = |node: &Node<'_>| {
            self.language.preprocessor
                && self.tokens(node.span()).len() <= 1
                && !node.ancestors().any(|outer| outer.is(&self.language.kinds.blocks))
        };
        let errors =
            self.root().subtree().filter(|node| node.entry().error && !is_harmless(node)).map(|node| node.span().start);
        let mut starts: Vec<usize> = errors.chain(self.hidden.iter().map(|span| span.start)).collect();
        starts.sort_unstable();
        starts
    }
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Entry {
        &self.tree.nodes[self.index as usize]
    }

    /// The node of the same tree with this id.
    pub fn at(self, index: u32) -> Self {
        Self { tree: self.tree, index }
    }

    /// Unique within the tree, and rising in document order.
    pub fn id(self) -> u32 {
        self.index
    }

    pub fn kind(self) -> &'t str {
        self.tree.language.grammar().kinds.get(usize::from(self.entry().kind)).map_or("ERROR", String::as_str)
    }

    pub fn is(self, kinds: &[impl AsRef<str>]) -> bool {
        let kind = self.kind();
        self.is_named() && kinds.iter().any(|other| other.as_ref() == kind)
    }

    /// The field that this node fills in its parent; empty if none.
    pub fn role(self) -> &'t str {
        &self.tree.language.grammar().fields[usize::from(self.entry().field)]
    }

    pub fn is_named(self) -> bool {
        self.entry().named
    }

    pub fn is_comment(self) -> bool {
        self.entry().comment
    }

    pub fn span(self) -> Span {
        self.entry().span
    }

    pub fn text(self) -> &'t str {
        self.tree.source.text.get(self.span().range()).unwrap_or_default()
    }

    pub fn bytes(self) -> &'t [u8] {
        &self.tree.source.bytes[self.span().range()]
    }

    pub fn parent(self) -> Option<Self> {
        (self.index != 0).then(|| self.at(self.entry().parent))
    }

    /// The parent's kind; empty at the root.
    pub fn parent_kind(self) -> &'t str {
        self.parent().map_or("", Node::kind)
    }

    /// This node, then its ancestors.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.lineage().skip(1)
    }

    /// The innermost function at or around this node.
    pub fn function(self) -> Option<Self> {
        self.lineage().find(|node| node.is(&self.tree.language.kinds.functions))
    }

    fn siblings_from(self, first: u32, after: u32) -> impl Iterator<Item = Self> {
        let within = move |index: u32| (index < after).then(|| self.at(index));
        std::iter::successors(within(first), move |node| within(node.entry().after)).filter(|node| !node.is_comment())
    }

    /// All children but comments.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.siblings_from(self.index + 1, self.entry().after)
    }

    pub fn named_children(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is_named())
    }

    /// The first named child.
    pub fn inner(self) -> Option<Self> {
        self.named_children().next()
    }

    pub fn later_siblings(self) -> impl Iterator<Item = Self> {
        let after = self.parent().map_or(0, |parent| parent.entry().after);
        self.siblings_from(self.entry().after, after).filter(|node| node.is_named())
    }

    pub fn earlier_siblings(self) -> impl Iterator<Item = Self> {
        self.parent().into_iter().flat_map(Node::named_children).take_while(move |node| node.index < self.index)
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.role() == name)
    }

    pub fn fields(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.role() == name)
    }

    /// A field's text; empty if it is absent.
    pub fn field_text(self, name: &str) -> &'t str {
        self.field(name).map_or("", Node::text)
    }

    pub fn child_of_kind(self, kind: &str) -> Option<Self> {
        self.children().find(|child| child.kind() == kind)
    }

    /// This node and everything below it, in document order.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().after).map(move |index| self.at(index))
    }

    /// The expression inside any parentheses.
    pub fn unwrapped(self) -> Self {
        let inside = |node: &Self| node.inner().filter(|_| node.kind() == "parenthesized_expression");
        std::iter::successors(Some(self), inside).last().unwrap_or(self)
    }

    /// The outermost parentheses round this expression, or itself.
    pub fn wrapped(self) -> Self {
        self.ancestors().take_while(|node| node.kind() == "parenthesized_expression").last().unwrap_or(self)
    }

    /// Whether the grammar understood this node and the statement that it is part of.
    pub fn is_sound(self) -> bool {
        if !self.tree.root().entry().holds_error {
            return true;
        }
        let kinds = &self.tree.language.kinds;
        let is_container = |node: Self| node.is(&kinds.blocks) || node.is(&kinds.functions);
        let mut statement = self.ancestors().take_while(|node| !is_container(*node) && node.index != 0);
        let is_broken = |node: Self| node.entry().error || node.children().any(|child| child.entry().error);
        !self.entry().holds_error && !statement.any(is_broken)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && std::ptr::eq(self.tree, other.tree)
    }
}
