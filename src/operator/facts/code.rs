//! Facts that need only the text and the tree.

use super::{Answer, Fact, is_among};
use crate::operator::value::{Sort, Value};
use crate::syntax::Node;

pub(super) static FACTS: &[Fact] = &[
    Fact {
        name: "one_of",
        parameters: &["value", "texts"],
        about: "The value's text is among the space-separated texts.",
        answer: Answer::Truth(|_, a| Some(is_among(a[0].text(), &a[1]))),
    },
    Fact {
        name: "starts_with",
        parameters: &["value", "texts"],
        about: "The value's text starts with one of the space-separated texts.",
        answer: Answer::Truth(|_, a| Some(a[1].text().split_whitespace().any(|start| a[0].text().starts_with(start)))),
    },
    Fact {
        name: "same_text",
        parameters: &["value", "value"],
        about: "Both have the same text. That of a variable or a member is its name.",
        answer: Answer::Truth(|_, a| Some(a[0].text() == a[1].text())),
    },
    Fact {
        name: "mentions",
        parameters: &["node", "value"],
        about: "Some name in the node is the value's text.",
        answer: Answer::Truth(|_, a| Some(a[0].node()?.subtree().any(|part| part.text() == a[1].text()))),
    },
    Fact {
        name: "is_kind",
        parameters: &["node", "kinds"],
        about: "The node, without its parentheses, is of one of the space-separated tree-sitter kinds.",
        answer: Answer::Truth(|_, a| Some(is_among(a[0].node()?.unwrapped().kind(), &a[1]))),
    },
    Fact {
        name: "has_sibling",
        parameters: &["node", "kinds"],
        about: "Another child of the node's parent is of one of the kinds.",
        answer: Answer::Truth(|_, a| {
            let node = a[0].node()?;
            Some(node.parent()?.named_children().any(|other| other != node && is_among(other.kind(), &a[1])))
        }),
    },
    Fact {
        name: "has_operator",
        parameters: &["node", "operators"],
        about: "The node, without its parentheses, is an expression with one of the space-separated operators.",
        answer: Answer::Truth(|_, a| {
            Some(is_among(a[0].node()?.unwrapped().children().find(|child| !child.is_named())?.text(), &a[1]))
        }),
    },
    Fact {
        name: "is_discarded",
        parameters: &["node"],
        about: "The expression is a whole statement, or the first or last part of a `for`.",
        answer: Answer::Truth(|_, a| {
            let node = a[0].node()?;
            Some(
                node.parent_kind() == "expression_statement"
                    || matches!(node.role(), "init" | "initializer" | "update"),
            )
        }),
    },
    Fact {
        name: "is_loop_condition",
        parameters: &["node"],
        about: "The expression is the whole condition of a loop.",
        answer: Answer::Truth(|_, a| Some(crate::symbols::is_loop_condition(a[0].node()?))),
    },
    Fact {
        name: "always_jumps",
        parameters: &["node"],
        about: "The statement after this one cannot be reached: it is a `return` or the like, or all its branches are.",
        answer: Answer::Truth(|_, a| Some(crate::symbols::always_jumps(a[0].node()?))),
    },
    Fact {
        name: "words",
        parameters: &["texts"],
        about: "The space-separated texts, one by one.",
        answer: Answer::List(Sort::Text, |_, a| {
            Some(a[0].text().split_whitespace().map(|word| Value::Text(word.into())).collect())
        }),
    },
    Fact {
        name: "children",
        parameters: &["node"],
        about: "The node's named children, such as a call's arguments, without comments.",
        answer: Answer::List(Sort::Node, |_, a| nodes(a[0].node()?.named_children())),
    },
    Fact {
        name: "siblings",
        parameters: &["node", "places"],
        about: "The other children of the node's parent at these places: `first`, `previous`, `next` and `last`.",
        answer: Answer::List(Sort::Node, |_, a| {
            let node = a[0].node()?;
            nodes(a[1].text().split_whitespace().filter_map(|place| match place {
                "first" => node.earlier_siblings().next(),
                "previous" => node.earlier_siblings().last(),
                "next" => node.later_siblings().next(),
                _ => node.later_siblings().last(),
            }))
        }),
    },
    Fact {
        name: "reorderings",
        parameters: &["node"],
        about: "Other orders of these arguments or parameters: all of them for up to three, each exchange of two for up \
                to six, and of neighbours for more. `self`, keyword arguments and the like keep their places.",
        answer: Answer::List(Sort::List, |_, a| Some(reorderings(a[0].node()?).into_iter().map(Value::List).collect())),
    },
    Fact {
        name: "omissions",
        parameters: &["node"],
        about: "These arguments or parameters, with one left out.",
        answer: Answer::List(Sort::List, |_, a| {
            let items: Vec<Node<'_>> = a[0].node()?.named_children().collect();
            Some((0..items.len()).map(|gone| Value::List([&items[..gone], &items[gone + 1..]].concat())).collect())
        }),
    },
    Fact {
        name: "modifiers",
        parameters: &["node", "texts"],
        about: "Those of the declaration's modifiers that are among the texts.",
        answer: Answer::List(Sort::Node, |_, a| nodes(head(a[0].node()?).filter(|word| is_among(word.text(), &a[1])))),
    },
    Fact {
        name: "modifier_place",
        parameters: &["node", "word"],
        about: "The part of the declaration before which this modifier is customarily written.",
        answer: Answer::List(Sort::Node, |asking, a| {
            let earlier: Vec<&String> =
                asking.language.modifiers.iter().take_while(|word| *word != a[1].text()).collect();
            nodes(
                head(a[0].node()?)
                    .find(|part| !part.text().starts_with('@') && !earlier.iter().any(|word| *word == part.text())),
            )
        }),
    },
];

fn nodes<'t>(found: impl IntoIterator<Item = Node<'t>>) -> Option<Vec<Value<'t>>> {
    Some(found.into_iter().map(Value::Node).collect())
}

/// A declaration's parts, with its modifiers one by one.
pub(super) fn head(declaration: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    declaration.children().flat_map(|child| match child.kind() {
        "modifiers" => child.children().collect(),
        _ => vec![child],
    })
}

fn reorderings(list: Node<'_>) -> Vec<Vec<Node<'_>>> {
    let items: Vec<Node<'_>> = list.named_children().collect();
    let is_receiver =
        |place: usize| place == 0 && list.role() == "parameters" && matches!(items[0].text(), "self" | "cls");
    let is_fixed = |place: &usize| {
        let fixed = &list.tree.language.kinds.fixed_items;
        is_receiver(*place)
            || items[*place].is(fixed)
            || list.role() == "parameters" && items[*place].text().starts_with('*')
    };
    let places: Vec<usize> = (0..items.len()).skip_while(is_fixed).take_while(|place| !is_fixed(place)).collect();
    let exchanged = |pairs: &[(usize, usize)]| {
        let mut order = items.clone();
        pairs.iter().for_each(|(one, other)| order.swap(places[*one], places[*other]));
        order
    };
    let reach = if places.len() <= 6 { places.len() } else { 1 };
    let count = places.len();
    let pairs = (0..count).flat_map(|one| (one + 1..count.min(one + reach + 1)).map(move |other| (one, other)));
    let rotations = [[(0, 1), (1, 2)], [(1, 2), (0, 1)]].into_iter().filter(|_| count == 3);
    pairs.map(|pair| exchanged(&[pair])).chain(rotations.map(|pairs| exchanged(&pairs))).collect()
}
