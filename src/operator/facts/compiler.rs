//! Facts that foresee the compiler. Each is false where a type is unknown, and the compiler then decides.

use super::{Answer, Asking, Fact};
use crate::operator::value::Value;
use crate::symbols::{Replacement, initialises};

pub(super) const FROM_USES: [&str; 4] = ["is_needed", "modifier_rejected", "list_rejected", "type_rejected"];

pub(super) static FACTS: &[Fact] = &[
    Fact {
        name: "operands_reject",
        parameters: &["node", "operator"],
        about: "The operands of this infix expression or compound assignment do not take the operator.",
        answer: Answer::Truth(|asking, a| Some(asking.operands_reject(a[0].node()?, a[1].text()))),
    },
    Fact {
        name: "are_disjoint",
        parameters: &["type", "type"],
        about: "No value has both types, so neither a cast nor `==` compiles.",
        answer: Answer::Truth(|asking, a| Some(asking.are_disjoint(&a[0].type_of(asking), &a[1].type_of(asking)))),
    },
    Fact {
        name: "place_rejects",
        parameters: &["node", "value"],
        about: "This expression's place does not take a value of that type, or that variable or field. For a method: \
                this call cannot call it instead, this other expression cannot be its receiver, or this body cannot \
                be a call of it. Access, `static`, `final` and checked exceptions count.",
        answer: Answer::Truth(refuses),
    },
    Fact {
        name: "type_rejected",
        parameters: &["node", "type"],
        about: "The type that is written here, in a declaration, a cast or a `new`, cannot be that one: the value, the \
                variable's uses or the method's callers do not fit.",
        answer: Answer::Truth(refuses),
    },
    Fact {
        name: "list_rejected",
        parameters: &["node", "list"],
        about: "These arguments or parameters cannot be that list: no overload takes it, or the body or a caller breaks.",
        answer: Answer::Truth(|asking, a| Some(asking.refuses_items(a[0].node()?, a[1].items()?))),
    },
    Fact {
        name: "modifier_rejected",
        parameters: &["node", "word"],
        about: "The declaration cannot be `public`, `protected`, `package`, `private`, `static` or `instance`, given \
                its code, its uses and what overrides it.",
        answer: Answer::Truth(|asking, a| Some(asking.refuses_modifier(a[0].node()?, a[1].text()))),
    },
    Fact {
        name: "is_needed",
        parameters: &["member"],
        about: "The program or its tests do not compile without it: nothing else would take its uses, or implement an \
                abstract method.",
        answer: Answer::Truth(|asking, a| Some(asking.is_needed(a[0].member(asking)?.id))),
    },
    Fact {
        name: "is_required",
        parameters: &["node"],
        about: "The compiler needs this statement or condition: for a function's result, a variable's first value, a \
                label, a pattern's variable, or the parent's constructor. Or it needs this handler, or the handler's \
                body, to stop a checked exception.",
        answer: Answer::Truth(|asking, a| Some(asking.is_required(a[0].node()?))),
    },
    Fact {
        name: "initialises",
        parameters: &["node"],
        about: "The code writes to a local that is declared without a value, and that nothing is sure to have set before.",
        answer: Answer::Truth(|asking, a| Some(initialises(a[0].node()?, asking))),
    },
    Fact {
        name: "is_out_of_scope",
        parameters: &["node", "node"],
        about: "The first node names a variable that cannot be named at the second.",
        answer: Answer::Truth(|asking, a| {
            let (moved, there) = (a[0].node()?, asking.variables_in_scope(a[1].node()?));
            let mut named = moved.subtree().filter_map(|part| asking.variable(part));
            Some(named.any(|variable| {
                !moved.span().contains(variable.identifier.span())
                    && !there.iter().any(|other| other.identifier == variable.identifier)
            }))
        }),
    },
    Fact {
        name: "is_compile_time",
        parameters: &["node"],
        about: "The compiler works the expression out: a case label, an array size or a static initialiser in C; \
                a `const` or `static` in Rust; what may be a constant expression in Java.",
        answer: Answer::Truth(|asking, a| Some(asking.is_compile_time(a[0].node()?))),
    },
];

fn refuses(asking: &Asking<'_, '_>, a: &[Value<'_>]) -> Option<bool> {
    let node = a[0].node()?;
    Some(match &a[1] {
        Value::Variable(variable) => asking.refuses_replacement(node, Replacement::Variable(variable)),
        Value::Member(_, view) => asking.refuses_replacement(node, Replacement::Member(view)),
        other => asking.refuses_replacement(node, Replacement::Type(&other.type_of(asking))),
    })
}
