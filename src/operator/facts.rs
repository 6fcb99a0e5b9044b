//! Facts: the general questions that a rule may ask about a program. Each is true only where the sources show it.

use std::sync::LazyLock;

use regex::Regex;

use super::value::{Sort, Value};
use crate::error::{Error, Result};
use crate::symbols::{Class, Symbols, Type, initialises, is_loop_condition};
use crate::syntax::Node;

pub struct Fact {
    pub name: &'static str,
    /// One called `node` takes only a place in the code, and one called `class` only a class of types.
    pub parameters: &'static [&'static str],
    pub about: &'static str,
    pub(super) answer: Answer,
}

/// `None` is "not known", which counts as false or empty.
pub(super) enum Answer {
    Truth(fn(&Symbols<'_>, &[Value<'_>]) -> Option<bool>),
    List(Sort, for<'t> fn(&Symbols<'_>, &[Value<'t>]) -> Option<Vec<Value<'t>>>),
}

impl Fact {
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }
}

pub static FACTS: &[Fact] = &[
    Fact {
        name: "one_of",
        parameters: &["value", "texts"],
        about: "The value's text is among the space-separated texts.",
        answer: Answer::Truth(|_, a| Some(a[1].text().split_whitespace().any(|text| text == a[0].text()))),
    },
    Fact {
        name: "is_kind",
        parameters: &["node", "kinds"],
        about: "The node, without its parentheses, is of one of the space-separated tree-sitter kinds.",
        answer: Answer::Truth(|_, a| {
            Some(
                a[1].text()
                    .split_whitespace()
                    .any(|kind| Some(kind) == a[0].node().map(|node| node.unwrapped().kind())),
            )
        }),
    },
    Fact {
        name: "has_operator",
        parameters: &["node", "operators"],
        about: "The node, without its parentheses, is an expression with one of the space-separated operators.",
        answer: Answer::Truth(|_, a| {
            let operator = a[0].node()?.unwrapped().children().find(|child| !child.is_named())?;
            Some(a[1].text().split_whitespace().any(|text| text == operator.text()))
        }),
    },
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
        name: "operands_reject",
        parameters: &["node", "operator"],
        about: "The operands of this infix expression or compound assignment do not take the operator.",
        answer: Answer::Truth(|symbols, a| Some(symbols.operands_reject(a[0].node()?, a[1].text()))),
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
        about: "The identifier names a variable that is not `const` or `final`.",
        answer: Answer::Truth(|symbols, a| Some(symbols.variable(a[0].node()?)?.assignable)),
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
        answer: Answer::Truth(|_, a| Some(is_loop_condition(a[0].node()?))),
    },
    Fact {
        name: "is_compile_time",
        parameters: &["node"],
        about: "The compiler works the expression out: a case label, an array size or a static initialiser in C; \
                a `const` or `static` in Rust; what may be a constant expression in Java.",
        answer: Answer::Truth(|symbols, a| Some(symbols.is_compile_time(a[0].node()?))),
    },
    Fact {
        name: "is_required",
        parameters: &["node"],
        about: "The compiler needs this statement or condition: for a function's result, a variable's first value, \
                a label, or a pattern's variable.",
        answer: Answer::Truth(|symbols, a| Some(symbols.is_required(a[0].node()?))),
    },
    Fact {
        name: "initialises",
        parameters: &["node"],
        about: "The code writes to a local that is declared without a value, and that nothing is sure to have \
                set before.",
        answer: Answer::Truth(|symbols, a| Some(initialises(a[0].node()?, symbols))),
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
        answer: Answer::Truth(|symbols, a| Some(constant(a[0].text(), symbols)? == constant(a[1].text(), symbols)?)),
    },
    Fact {
        name: "variables_in_scope",
        parameters: &["node"],
        about: "The variables that have a value and can be named here. Each has a `name` and a `type`.",
        answer: Answer::List(Sort::Variable, |symbols, a| {
            let variables = symbols.variables_in_scope(a[0].node()?).into_iter();
            Some(variables.filter(|variable| variable.initialised).map(Value::Variable).collect())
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
        name: "nearby_numbers",
        parameters: &["node"],
        about: "For a number literal: 0, 1, and the numbers one below and above it, with its suffix. None is negative.",
        answer: Answer::List(Sort::Text, |_, a| {
            Some(nearby_numbers(a[0].text())?.into_iter().map(Value::Text).collect())
        }),
    },
    Fact {
        name: "children",
        parameters: &["node"],
        about: "The node's named children, such as a call's arguments, without comments.",
        answer: Answer::List(Sort::Node, |_, a| Some(a[0].node()?.named_children().map(Value::Node).collect())),
    },
];

pub(super) fn check_class(class: &str) -> Result<()> {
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
