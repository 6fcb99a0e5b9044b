//! Edits that keep a list whole: an item goes with its comma, and a word with its space.

use crate::syntax::Node;
use crate::text::{Edit, Span};

/// The edit that deletes `span` with the blanks after it. An edit covers whole tokens, so it takes in the next one.
fn with_blanks(span: Span, node: Node<'_>) -> Edit {
    let (tree, bytes) = (node.tree, &node.tree.source.bytes);
    let next = tree.tokens(Span::new(span.end, bytes.len())).first();
    match next.filter(|next| next.start > span.end && bytes[span.end..next.start].iter().all(|byte| *byte == b' ')) {
        Some(next) => Edit::new(Span::new(span.start, next.end), &bytes[next.range()]),
        None => Edit::new(span, ""),
    }
}

fn comma(item: Node<'_>, after: bool) -> Option<Node<'_>> {
    let mut siblings = item.parent()?.children();
    let beside = if after {
        siblings.find(|other| other.id() > item.id())
    } else {
        siblings.take_while(|other| *other != item).last()
    };
    beside.filter(|token| token.kind() == "," || token.kind() == "|" && token.parent_kind() == "catch_type")
}

pub(super) fn delete(node: Node<'_>) -> Edit {
    let span = node.span();
    match (comma(node, false), comma(node, true)) {
        (Some(before), _) => Edit::new(Span::new(before.span().start, span.end), ""),
        (_, Some(after)) => with_blanks(Span::new(span.start, after.span().end), node),
        _ if node.parent().is_some_and(|parent| parent.kind() == "modifiers")
            || node.tree.language.modifiers.iter().any(|word| node.text().split('(').next() == Some(word)) =>
        {
            with_blanks(span, node)
        }
        _ => Edit::new(span, ""),
    }
}

/// The edits that leave `list` with these of its own items, in this order.
pub(super) fn rearrange(list: Node<'_>, items: &[Node<'_>]) -> Vec<Edit> {
    let old: Vec<Node<'_>> = list.named_children().collect();
    let (kept, gone): (Vec<Node<'_>>, Vec<Node<'_>>) = old.iter().partition(|item| items.contains(item));
    let moved = kept.iter().zip(items).filter(|(place, item)| place != item);
    let mut edits: Vec<Edit> = moved.map(|(place, item)| Edit::new(place.span(), item.bytes())).collect();
    let leading = gone.iter().zip(&old).take_while(|(gone, item)| gone == item).count();
    match (old.first().filter(|_| leading > 0), kept.first()) {
        (Some(first), Some(stays)) => {
            let text = edits
                .iter()
                .position(|edit| edit.span == stays.span())
                .map_or(stays.bytes().to_vec(), |at| edits.remove(at).text);
            edits.push(Edit::new(Span::new(first.span().start, stays.span().end), text));
        }
        (Some(first), None) => {
            let last = old[old.len() - 1];
            edits.push(Edit::new(Span::new(first.span().start, comma(last, true).unwrap_or(last).span().end), ""));
        }
        (None, _) => {}
    }
    edits.extend(gone[leading..].iter().map(|item| delete(*item)));
    edits
}
