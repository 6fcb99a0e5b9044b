//! From a file's bytes to a [`Tree`].

use std::collections::HashMap;
use std::sync::Arc;

use super::tree::Entry;
use super::{Language, Node, Tree, preprocessor};
use crate::text::{Source, Span};

/// Types are worked out by recursion, which this bounds.
const MAX_DEPTH: usize = 20_000;

impl Tree {
    /// Fails, with the reason, on a file that is not text or is nested past the limit.
    pub fn parse(language: &'static Language, source: Arc<Source>) -> Result<Tree, String> {
        if source.bytes.starts_with(b"\xff\xfe") || source.bytes.starts_with(b"\xfe\xff") {
            return Err("it is UTF-16; save it as UTF-8".into());
        }
        let mut view = source.text.clone().into_bytes();
        let (directives, hidden) =
            if language.preprocessor { preprocessor::blank(&mut view, source.start()) } else { Default::default() };
        let mut tree = read(language, &source, &view)?;
        if exchange_misgrouped(&tree, &mut view) {
            tree = read(language, &source, &view)?;
        }
        Ok(Tree { directives, hidden, ..tree })
    }
}

/// Where the grammar has two operators' precedence the wrong way round, shows it each as the other.
fn exchange_misgrouped(tree: &Tree, view: &mut [u8]) -> bool {
    let Some([first, second]) = tree.language.precedence.exchanged else { return false };
    let sign = |node: Node<'_>| {
        let operator = node.operator()?;
        operator.text().parse::<char>().ok().filter(|sign| [first, second].contains(sign))
    };
    let mut changed = false;
    for top in tree.root().subtree().filter(|node| sign(*node).is_some() && node.parent().and_then(sign).is_none()) {
        let mut chain = vec![top];
        let mut next = 0;
        while let Some(&node) = chain.get(next) {
            chain.extend(node.named_children().filter(|child| sign(*child).is_some()));
            next += 1;
        }
        if chain.iter().any(|node| sign(*node) != sign(top)) {
            for operator in chain.into_iter().filter_map(Node::operator) {
                let at = operator.span().start;
                view[at] = if view[at] == first as u8 { second } else { first } as u8;
            }
            changed = true;
        }
    }
    changed
}

fn read(language: &'static Language, source: &Arc<Source>, view: &[u8]) -> Result<Tree, String> {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&language.grammar().parser).map_err(|error| error.to_string())?;
    let parsed = parser.parse(view, None).ok_or("the parser gave up")?;
    let (mut nodes, mut tokens, mut by_parser_id) = (Vec::<Entry>::new(), Vec::new(), HashMap::new());
    let mut open: Vec<u32> = Vec::new();
    let mut cursor = parsed.walk();
    'walk: loop {
        let (node, index) = (cursor.node(), nodes.len() as u32);
        let span = Span::new(node.start_byte(), node.end_byte());
        let comment = node.is_extra() && !node.is_error();
        by_parser_id.insert(node.id(), index);
        nodes.push(Entry {
            span,
            kind: node.kind_id(),
            field: cursor.field_id().map_or(0, u16::from),
            parent: open.last().copied().unwrap_or(0),
            after: index + 1,
            named: node.is_named(),
            comment,
            error: node.is_error() || node.is_missing(),
            holds_error: node.has_error(),
        });
        if !comment && cursor.goto_first_child() {
            open.push(index);
            if open.len() > MAX_DEPTH {
                return Err(format!("it is nested more than {MAX_DEPTH} deep"));
            }
            continue;
        }
        if !comment && span.len() > 0 {
            tokens.push(span);
        }
        while !cursor.goto_next_sibling() {
            let Some(finished) = open.pop() else { break 'walk };
            nodes[finished as usize].after = nodes.len() as u32;
            cursor.goto_parent();
        }
    }
    drop(cursor);
    let (directives, hidden) = Default::default();
    Ok(Tree { source: source.clone(), language, directives, hidden, parsed, nodes, by_parser_id, tokens })
}
