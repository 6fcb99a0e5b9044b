//! Facts about inheritance and members. A `member` may be given as a node that declares, names or calls one, and a
//! `type` as any value that has one.

use super::{Answer, Asking, Fact, code, is_among};
use crate::operator::value::{Sort, Value};
use crate::symbols::classes::{MemberKind, View};
use crate::symbols::{Class, Origin, Type};

pub(super) static FACTS: &[Fact] = &[
    Fact {
        name: "supertypes",
        parameters: &["type"],
        about: "The classes and interfaces above the type, nearest first.",
        answer: Answer::List(Sort::Type, |asking, a| types(asking, asking.classes().supertypes(&a[0].type_of(asking)))),
    },
    Fact {
        name: "subtypes",
        parameters: &["type"],
        about: "The project's classes and interfaces below the type, without those of tests.",
        answer: Answer::List(Sort::Type, |asking, a| types(asking, asking.subtypes(&a[0].type_of(asking)))),
    },
    Fact {
        name: "lineage",
        parameters: &["type"],
        about: "The project's own supertypes and subtypes of the type.",
        answer: Answer::List(Sort::Type, |asking, a| {
            let found = a[0].type_of(asking);
            types(asking, [own_supertypes(asking, &found), asking.subtypes(&found)].concat())
        }),
    },
    Fact {
        name: "relatives",
        parameters: &["type"],
        about: "Its lineage, and the other subtypes of the project's own supertypes of it.",
        answer: Answer::List(Sort::Type, |asking, a| {
            let found = a[0].type_of(asking);
            let mut all = own_supertypes(asking, &found);
            all.extend(all.iter().chain([&found]).flat_map(|above| asking.subtypes(above)).collect::<Vec<_>>());
            let mut seen = std::collections::HashSet::from([found.declaration()]);
            all.retain(|other| seen.insert(other.declaration()));
            types(asking, all)
        }),
    },
    Fact {
        name: "is_own",
        parameters: &["type"],
        about: "The project declares this class. A library's is not its own, and neither is one that is not known.",
        answer: Answer::Truth(|asking, a| Some(asking.classes().is_own(&a[0].type_of(asking)))),
    },
    Fact {
        name: "has_unknown_supertype",
        parameters: &["node"],
        about: "The enclosing class has a supertype whose members are not all known, such as a library's.",
        answer: Answer::Truth(|asking, a| {
            Some(!asking.classes().is_closed(&asking.classes().raw(asking.class_of(a[0].node()?)?)))
        }),
    },
    Fact {
        name: "is_reference",
        parameters: &["type"],
        about: "The type is known, and its values are objects. That of `null` is not such a type.",
        answer: Answer::Truth(|asking, a| {
            let found = a[0].type_of(asking);
            Some(found.is_known() && found.is_exact() && !found.is_primitive() && found.class != Class::Void)
        }),
    },
    Fact {
        name: "fits",
        parameters: &["type", "type"],
        about: "A value of the first type can be assigned to the second.",
        answer: Answer::Truth(|asking, a| asking.fits(&a[0].type_of(asking), &a[1].type_of(asking))),
    },
    Fact {
        name: "redeclared",
        parameters: &["type", "type", "sorts"],
        about: "Where one class is below the other: its members that override or hide the other's. The sorts are \
                `field` and `method`.",
        answer: Answer::List(Sort::Member, |asking, a| {
            let (one, other) = (a[0].type_of(asking).declaration()?, a[1].type_of(asking).declaration()?);
            let mut found = asking.classes().redeclared(one, other);
            found.retain(|view| is_among(if is_field(asking, view) { "field" } else { "method" }, &a[2]));
            members(asking, found)
        }),
    },
    Fact {
        name: "keeps_default",
        parameters: &["type", "name"],
        about: "The type's method of this name is the one that every object has, in its subtypes too.",
        answer: Answer::Truth(|asking, a| {
            let (classes, found) = (asking.classes(), a[0].type_of(asking));
            let is_default = |found: &Type| {
                classes
                    .members(found, MemberKind::Method, Some(a[1].text()))
                    .iter()
                    .all(|view| classes.is_root(view.id.class))
            };
            let is_known = classes.is_closed(&found)
                || matches!(found.class, Class::Array | Class::Enum)
                || found.origin == Origin::Variable(None);
            Some(is_known && is_default(&found) && asking.subtypes(&found).iter().all(is_default))
        }),
    },
    Fact {
        name: "member",
        parameters: &["node"],
        about: "The field, method or constructor that the node declares, names or calls.",
        answer: Answer::List(Sort::Member, |asking, a| members(asking, a[0].member(asking))),
    },
    Fact {
        name: "is_field",
        parameters: &["member"],
        about: "It is a field.",
        answer: Answer::Truth(|asking, a| Some(is_field(asking, &a[0].member(asking)?))),
    },
    Fact {
        name: "has_modifier",
        parameters: &["member", "texts"],
        about: "It has one of these modifiers, written or implied. `package` is the lack of another access, `instance` \
                that of `static`, and `override` the annotation.",
        answer: Answer::Truth(|asking, a| {
            let is_written = a[0].node().is_some_and(|node| code::head(node).any(|word| is_among(word.text(), &a[1])));
            let modifiers = a[0].member(asking).map(|view| asking.classes().member(view.id).modifiers);
            Some(is_written || a[1].text().split_whitespace().any(|word| modifiers.is_some_and(|all| all.has(word))))
        }),
    },
    Fact {
        name: "inherited_fields",
        parameters: &["node"],
        about: "The fields that this class, or the one round the node, inherits and does not hide.",
        answer: Answer::List(Sort::Member, |asking, a| {
            members(asking, inherited_fields(asking, asking.class_of(a[0].node()?)?))
        }),
    },
    Fact {
        name: "overridden",
        parameters: &["member"],
        about: "The inherited members that it overrides or hides, nearest first.",
        answer: Answer::List(Sort::Member, |asking, a| {
            members(asking, asking.classes().overridden(a[0].member(asking)?.id))
        }),
    },
    Fact {
        name: "inherited_body",
        parameters: &["member"],
        about: "The member that its class would inherit in its place, unless that is abstract.",
        answer: Answer::List(Sort::Member, |asking, a| {
            members(asking, asking.classes().inherited_body(a[0].member(asking)?.id))
        }),
    },
    Fact {
        name: "overriders",
        parameters: &["member"],
        about: "The members of subclasses that override or hide it, without those of tests.",
        answer: Answer::List(Sort::Member, |asking, a| {
            let (classes, id) = (asking.classes(), a[0].member(asking)?.id);
            let is_real = |view: &View| {
                !classes.unit_of(view.id.class).is_test
                    && classes.overridden(view.id).iter().any(|other| other.id == id)
            };
            members(asking, classes.overriders(id).into_iter().filter(is_real))
        }),
    },
    Fact {
        name: "own_version",
        parameters: &["member"],
        about: "The member of the enclosing class that it is, or that overrides or hides it.",
        answer: Answer::List(Sort::Member, |asking, a| {
            let (view, class) = (a[0].member(asking)?, asking.class_around(asking.site)?);
            members(
                asking,
                if view.id.class == class { Some(view) } else { asking.classes().redeclaration(class, view.id) },
            )
        }),
    },
    Fact {
        name: "overloads",
        parameters: &["member"],
        about: "The other methods of that name, or the other constructors, that its class or the call's receiver has.",
        answer: Answer::List(Sort::Member, |asking, a| members(asking, asking.overloads(&a[0].member(asking)?))),
    },
    Fact {
        name: "methods",
        parameters: &["node", "texts"],
        about: "The methods of a call's receiver, or of any other expression, whose names start with one of the texts.",
        answer: Answer::List(Sort::Member, |asking, a| {
            let owner = asking.receiver(a[0].node()?).unwrap_or_else(|| a[0].type_of(asking));
            let starts: Vec<&str> = a[1].text().split_whitespace().collect();
            members(asking, asking.classes().methods_starting(&owner, &starts))
        }),
    },
    Fact {
        name: "hidden_field",
        parameters: &["node"],
        about: "The field of the enclosing class that has the name of the local or parameter which this identifier names.",
        answer: Answer::List(Sort::Member, |asking, a| members(asking, asking.hidden_field(a[0].node()?))),
    },
    Fact {
        name: "self_calls",
        parameters: &["node"],
        about: "The names in the calls of this method that the rest of its class makes on the object at hand.",
        answer: Answer::List(Sort::Node, |asking, a| {
            Some(asking.self_calls(a[0].node()?).into_iter().map(Value::Node).collect())
        }),
    },
    Fact {
        name: "is_inside",
        parameters: &["node", "member"],
        about: "The node is in the declaration of this method.",
        answer: Answer::Truth(|asking, a| {
            let (wanted, functions) = (a[1].member(asking)?.id, &asking.language.kinds.functions);
            Some(
                a[0].node()?
                    .ancestors()
                    .filter(|outer| outer.is(functions))
                    .any(|outer| asking.member_of(outer).is_some_and(|own| own.id == wanted)),
            )
        }),
    },
    Fact {
        name: "is_static_context",
        parameters: &["node"],
        about: "There is no `this` here.",
        answer: Answer::Truth(|asking, a| Some(asking.is_static_context(a[0].node()?))),
    },
    Fact {
        name: "same_signature",
        parameters: &["member", "member"],
        about: "Both take and return the same types.",
        answer: Answer::Truth(|asking, a| {
            let (one, other) = (a[0].member(asking)?, a[1].member(asking)?);
            Some(one.result.is_exact() && one.result == other.result && one.parameters == other.parameters)
        }),
    },
    Fact {
        name: "takes_calls",
        parameters: &["member", "member"],
        about: "Each parameter of the first takes all that the second's does.",
        answer: Answer::Truth(|asking, a| {
            let (wide, narrow) = (a[0].member(asking)?.parameters, a[1].member(asking)?.parameters);
            Some(
                wide.len() == narrow.len()
                    && narrow.iter().zip(&wide).all(|(from, to)| asking.fits(from, to) == Some(true)),
            )
        }),
    },
    Fact {
        name: "arguments_for",
        parameters: &["member", "node"],
        about: "The ways to call this overload with some of these arguments or parameters, each at most once. The \
                first 24, from the written order on.",
        answer: Answer::List(Sort::List, |asking, a| {
            let named = |item| asking.parameter_name(item).unwrap_or(item);
            let items: Vec<_> = a[1].node()?.named_children().collect();
            let lists = asking.arrangements(&a[0].member(asking)?, &items).into_iter();
            Some(lists.map(|list| Value::List(list.into_iter().map(named).collect())).collect())
        }),
    },
];

fn is_field(asking: &Asking<'_, '_>, view: &View) -> bool {
    asking.classes().member(view.id).kind == MemberKind::Field
}

fn own_supertypes(asking: &Asking<'_, '_>, found: &Type) -> Vec<Type> {
    asking.classes().supertypes(found).into_iter().filter(|above| asking.classes().is_own(above)).collect()
}

pub(super) fn inherited_fields(asking: &Asking<'_, '_>, class: u32) -> Vec<View> {
    let mut fields = asking.classes().members(&asking.classes().type_of(class), MemberKind::Field, None);
    fields.retain(|field| field.id.class != class);
    fields
}

/// Those that can be named at the site.
fn types<'t>(asking: &Asking<'_, 't>, found: Vec<Type>) -> Option<Vec<Value<'t>>> {
    Some(found.into_iter().filter_map(|one| Value::of_type(one, asking)).collect())
}

pub(super) fn members<'t>(asking: &Asking<'_, 't>, found: impl IntoIterator<Item = View>) -> Option<Vec<Value<'t>>> {
    Some(found.into_iter().map(|view| Value::Member(asking.classes().member(view.id).name.clone(), view)).collect())
}
