//! Facts about variables, and the types and values of expressions.

use std::sync::LazyLock;

use regex::Regex;

use super::classes::{inherited_fields, members};
use super::{Answer, Fact};
use crate::error::{Error, Result};
use crate::operator::value::{Sort, Value};
use crate::symbols::{Class, Symbols, Type};
use crate::syntax::Node;

pub(super) static FACTS: &[Fact] = &[
    Fact {
        name: "has_type",
        parameters: &["value", "class"],
        about: "The type is of this class: `number`, `integer`, `signed`, `unsigned`, `float`, `boolean`, `text`, \
                `pointer`, `array`, `enum`, `object`, `null`, `void` or `unknown`.",
        answer: Answer::Truth(|symbols, a| Some(is_of_class(&a[0].type_of(symbols), a[1].text()))),
    },
    Fact {
        name: "same_type",
        parameters: &["value", "value"],
        about: "Both have the same known type.",
        answer: Answer::Truth(|symbols, a| {
            let first = a[0].type_of(symbols);
            Some(first.is_exact() && first == a[1].type_of(symbols))
        }),
    },
    Fact {
        name: "different_class",
        parameters: &["value", "value"],
        about: "Both types are known, and are neither of one class nor both numbers.",
        answer: Answer::Truth(|symbols, a| {
            let (first, second) = (a[0].type_of(symbols), a[1].type_of(symbols));
            Some(
                first.is_known()
                    && second.is_known()
                    && first.class != second.class
                    && !(first.is_number() && second.is_number()),
            )
        }),
    },
    Fact {
        name: "is_read",
        parameters: &["node"],
        about: "The identifier reads a variable, in a place where any expression may stand.",
        answer: Answer::Truth(|symbols, a| Some(symbols.is_read(a[0].node()?))),
    },
    Fact {
        name: "is_assignable",
        parameters: &["node"],
        about: "The identifier names a variable that is not `const` or `final`, and that no Java lambda captures.",
        answer: Answer::Truth(|symbols, a| symbols.is_assignable(a[0].node()?)),
    },
    Fact {
        name: "returns",
        parameters: &["node", "class"],
        about: "The enclosing function's result is of this class.",
        answer: Answer::Truth(|symbols, a| Some(is_of_class(&symbols.result_type(a[0].node()?), a[1].text()))),
    },
    Fact {
        name: "same_value",
        parameters: &["value", "value"],
        about: "Both spell the same constant, as `NULL`, `false` and `0L` do.",
        answer: Answer::Truth(|symbols, a| {
            Some(a[0].text() == a[1].text() || constant(a[0].text(), symbols)? == constant(a[1].text(), symbols)?)
        }),
    },
    Fact {
        name: "variables_in_scope",
        parameters: &["node"],
        about: "The variables that have a value and can be named here, inherited fields among them.",
        answer: Answer::List(Sort::Variable, |symbols, a| {
            let variables = symbols.variables_in_scope(a[0].node()?).into_iter();
            let (mut found, mut names) = (Vec::new(), Vec::new());
            for variable in variables {
                names.push(variable.name);
                found.extend(variable.initialised.then_some(Value::Variable(variable)));
            }
            let class = symbols.class_around(a[0].node()?).filter(|_| symbols.has_implied_receiver());
            let inherited = members(symbols, class.into_iter().flat_map(|class| inherited_fields(symbols, class)))?;
            found.extend(inherited.into_iter().filter(|field| !names.contains(&field.text())));
            Some(found)
        }),
    },
    Fact {
        name: "result_values",
        parameters: &["node"],
        about: "Plain values of the type that the enclosing function returns, such as 0 and 1, or `null`.",
        answer: Answer::List(Sort::Text, |symbols, a| {
            Some(result_values(a[0].node()?, symbols)?.iter().cloned().map(Value::Text).collect())
        }),
    },
    Fact {
        name: "is_zero_of",
        parameters: &["value", "type"],
        about: "The value is what a field of this type starts with: zero or false for a primitive, and else `null`.",
        answer: Answer::Truth(|symbols, a| match a[1].type_of(symbols).is_primitive() {
            true => Some(constant(a[0].text(), symbols)? == 0.0),
            false => Some(a[0].type_of(symbols).class == Class::Null),
        }),
    },
    Fact {
        name: "nearby_numbers",
        parameters: &["node"],
        about: "For a number literal: 0, 1, and the numbers one below and above it, with its suffix. None is negative.",
        answer: Answer::List(Sort::Text, |_, a| {
            Some(nearby_numbers(a[0].text())?.into_iter().map(Value::Text).collect())
        }),
    },
];

pub fn check_class(class: &str) -> Result<()> {
    let classes = || Class::NAMED.iter().map(|(name, _)| *name).chain(["number", "integer"]);
    if classes().any(|name| name == class) { Ok(()) } else { Err(Error::unknown("class of types", class, classes())) }
}

fn is_of_class(found: &Type, class: &str) -> bool {
    match class {
        "number" => found.is_number(),
        "integer" => found.is_integer(),
        _ => found.class.name() == class,
    }
}

fn result_values<'s>(node: Node<'_>, symbols: &Symbols<'s>) -> Option<&'s Vec<String>> {
    let result = symbols.result_type(node);
    let by_first_argument = result.arguments.first().map(|first| format!("{}<{first}>", result.name));
    let keys =
        [Some(result.to_string()), by_first_argument, Some(result.name.clone()), Some(result.class.name().into())];
    keys.into_iter().flatten().find_map(|key| symbols.language.defaults.get(&key))
}

fn constant(text: &str, symbols: &Symbols<'_>) -> Option<f64> {
    let literal = |text: &str| match text.trim_matches(['(', ')', ' ']) {
        "NULL" | "nullptr" | "false" | "False" | r"'\0'" => Some(0.0),
        "true" | "True" => Some(1.0),
        other => other
            .trim_end_matches(['u', 'U', 'l', 'L', 'f', 'F', 'd', 'D'])
            .parse()
            .ok()
            .filter(|n: &f64| n.is_finite()),
    };
    literal(text).or_else(|| literal(symbols.index.macro_value(text)?))
}

fn nearby_numbers(literal: &str) -> Option<Vec<String>> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        let digits =
            r"0x(?<hex>[\da-f]+)|0b(?<binary>[01]+)|0o?(?<octal>[0-7]+)|(?<whole>\d+)|(?<real>[\d.]+(e[-+]?\d+)?)";
        Regex::new(&format!(r"(?i)^(?<minus>-)?({digits})(?<suffix>[iuf]\d+|[iu]size|[ulfdj]*)$")).expect("a regex")
    });
    let bare = literal.replace(['_', '\''], "");
    let parts = NUMBER.captures(&bare)?;
    let (suffix, is_negative) = (&parts["suffix"], parts.name("minus").is_some());
    if let Some(real) = parts.name("real") {
        let value: f64 = real.as_str().parse().ok()?;
        let value = if is_negative { -value } else { value };
        let near = [0.0, 1.0, value - 1.0, value + 1.0].into_iter().filter(|other| *other >= 0.0 && *other != value);
        return Some(near.map(|other| format!("{other:?}{suffix}")).collect());
    }
    let radixes = [("hex", 16), ("binary", 2), ("octal", 8), ("whole", 10)];
    let (digits, radix) = radixes.into_iter().find_map(|(name, radix)| Some((parts.name(name)?.as_str(), radix)))?;
    let value = i128::from_str_radix(digits, radix).ok()? * if is_negative { -1 } else { 1 };
    // One past the largest value of a type does not compile.
    let above = value.checked_add(1).filter(|above| ![31, 32, 63, 64].iter().any(|bits| *above == 1 << bits));
    let near =
        [Some(0), Some(1), Some(value - 1), above].into_iter().flatten().filter(|other| *other >= 0 && *other != value);
    Some(
        near.map(
            |other| if radix == 16 && other > 9 { format!("{other:#x}{suffix}") } else { format!("{other}{suffix}") },
        )
        .collect(),
    )
}
