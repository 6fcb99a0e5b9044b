//! Scopes, types, inheritance and overloads in Java.

mod changes;
mod conversions;
mod declarations;
mod expressions;
mod names;
mod places;
mod references;
mod scopes;
mod uses;

pub use declarations::has_modifier;

use super::classes::{Access, ClassId, Classes, MemberId, MemberKind, UnitId, Use, View};
use super::{Class, Hierarchy, Index, Replacement, Resolver, Symbols, Type, Variable, ends_function, initialises};
use crate::syntax::Node;
use references::{CALLS, Choice};

pub(super) struct Java;

impl Resolver for Java {
    fn declare(&self, root: Node<'_>, index: &mut Index) {
        index.classes.add(declarations::unit(root));
    }

    fn bindings<'t>(&self, child: Node<'t>, wanted: Option<&str>, symbols: &Symbols<'_>) -> Vec<Variable<'t>> {
        scopes::bindings(child, wanted, symbols)
    }

    fn type_of(&self, node: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
        expressions::type_of(node, symbols)
    }

    fn result_type(&self, function: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
        match function.kind() {
            "lambda_expression" => None,
            "method_declaration" => {
                Some(declarations::with_dimensions(symbols.type_of_field(function, "type"), function))
            }
            _ => Some(symbols.named("void")),
        }
    }

    fn is_read(&self, identifier: Node<'_>) -> bool {
        uses::names_variable(identifier)
            && !scopes::is_written(identifier)
            && !matches!(
                identifier.parent_kind(),
                "switch_label" | "resource" | "type_pattern" | "record_pattern_component"
            )
    }

    fn is_assignable(&self, identifier: Node<'_>, symbols: &Symbols<'_>) -> Option<bool> {
        Some(match scopes::local(identifier, symbols) {
            Some(variable) => variable.assignable && !places::is_ever_captured(&variable, symbols),
            None => !symbols.classes().member(references::reference(identifier, symbols)?.0.id).modifiers.has("final"),
        })
    }

    fn rejects(&self, operator: &str, left: &Type, right: &Type) -> bool {
        expressions::rejects(operator, left, right)
    }

    fn is_compile_time(&self, expression: Node<'_>, symbols: &Symbols<'_>) -> bool {
        expressions::may_be_constant(expression, symbols)
    }

    fn is_required(&self, node: Node<'_>, symbols: &Symbols<'_>) -> bool {
        match node.kind() {
            "catch_clause" => return changes::stops_checked_exception(node, true, symbols),
            "block" if node.parent_kind() == "catch_clause" => {
                return node.parent().is_some_and(|clause| changes::stops_checked_exception(clause, false, symbols));
            }
            "explicit_constructor_invocation" => {
                return symbols
                    .class_around(node)
                    .is_some_and(|class| matches!(uses::implied_constructor(class, symbols), Choice::None));
            }
            _ => {}
        }
        let sets_final = |part: Node<'_>| {
            let target = part.field("left").filter(|_| part.kind() == "assignment_expression");
            let field = target.and_then(|target| references::reference(target, symbols));
            field.is_some_and(|(field, _)| symbols.classes().member(field.id).modifiers.has("final"))
        };
        let binds_pattern = node.kind().ends_with("_expression")
            && node.subtree().any(|part| part.kind() == "instanceof_expression" && part.field("name").is_some());
        let is_switch_value = node.parent_kind() == "switch_rule"
            && node
                .ancestors()
                .nth(2)
                .is_some_and(|switch| !matches!(switch.parent_kind(), "block" | "constructor_body"));
        let in_void_lambda = node.function().is_some_and(|function| {
            function.kind() == "lambda_expression"
                && !function.subtree().any(|part| part.kind() == "return_statement" && part.inner().is_some())
        });
        binds_pattern
            || is_switch_value
            || ends_function(node, symbols) && !in_void_lambda
            || initialises(node, symbols)
            || node.subtree().any(sets_final)
    }

    fn refuses_items(&self, list: Node<'_>, items: &[Node<'_>], symbols: &Symbols<'_>) -> bool {
        let Some(holder) = list.parent() else { return false };
        if list.kind() == "formal_parameters" {
            return changes::refuses_parameters(holder, items, symbols);
        }
        let (old, new) = (
            references::arguments(holder, symbols),
            items.iter().map(|item| symbols.type_of(*item)).collect::<Vec<_>>(),
        );
        let known = references::receiver(holder, symbols).filter(|receiver| {
            match references::resolve(holder, receiver, &old, symbols) {
                Choice::One(_) => true,
                Choice::None => false,
                Choice::Unknown(possible) => !possible.is_empty(),
            }
        });
        known.is_some_and(|receiver| places::refuses_call(holder, &receiver, &new, symbols))
    }

    fn refuses_modifier(&self, declaration: Node<'_>, word: &str, symbols: &Symbols<'_>) -> bool {
        let holders: Vec<Node<'_>> = declaration.fields("declarator").chain([declaration]).collect();
        holders.into_iter().filter_map(|holder| references::declared(holder, symbols)).any(|id| {
            match Access::named(word) {
                Some(access) => changes::refuses_access(id, access, symbols),
                None => {
                    matches!(word, "static" | "instance")
                        && changes::refuses_static(declaration, id, word == "static", symbols)
                }
            }
        })
    }

    fn refuses_replacement(&self, node: Node<'_>, new: Replacement<'_, '_>, symbols: &Symbols<'_>) -> bool {
        let holder = node
            .parent()
            .map(|parent| if parent.kind() == "catch_type" { parent.parent().unwrap_or(parent) } else { parent });
        match (new, holder) {
            (Replacement::Variable(variable), _) => places::refuses_variable(node, variable, symbols),
            (Replacement::Member(view), _) => places::refuses_member(node, view, symbols),
            (Replacement::Type(new), Some(holder)) if node.role() == "type" || node.parent_kind() == "catch_type" => {
                match holder.kind() {
                    "object_creation_expression" => places::refuses_creation(holder, new, symbols),
                    "cast_expression" => {
                        conversions::are_disjoint(&symbols.type_of_field(holder, "value"), new, symbols)
                            || places::refuses_type(holder, new, symbols)
                    }
                    _ => changes::refuses_declared_type(holder, new, symbols),
                }
            }
            (Replacement::Type(new), _) => places::refuses_type(node, new, symbols),
        }
    }

    fn hierarchy(&self) -> &dyn Hierarchy {
        self
    }
}

impl Hierarchy for Java {
    fn root(&self) -> &'static str {
        "java.lang.Object"
    }

    fn has_overloads(&self) -> bool {
        true
    }

    fn link(
        &self,
        classes: &Classes,
        unit: UnitId,
        within: Option<ClassId>,
        variables: &[Type],
        written: &Type,
    ) -> Type {
        names::link(classes, unit, within, variables, written)
    }

    fn member_of(&self, node: Node<'_>, symbols: &Symbols<'_>) -> Option<View> {
        if node.kind().ends_with("_declaration") || node.kind() == "variable_declarator" {
            return references::declared(node, symbols).map(|id| symbols.classes().view(id));
        }
        let is_name = node.kind() != "identifier" || uses::names_variable(node);
        references::reference(node, symbols).filter(|_| is_name).map(|(view, _)| view)
    }

    fn receiver(&self, node: Node<'_>, symbols: &Symbols<'_>) -> Option<Type> {
        references::receiver(node, symbols).filter(|_| node.is(&CALLS)).map(|receiver| receiver.owner)
    }

    fn is_call_on_self(&self, node: Node<'_>) -> bool {
        node.kind() == "method_invocation" && matches!(node.field_text("object"), "" | "this")
    }

    fn spelt(&self, found: &Type, place: Node<'_>, symbols: &Symbols<'_>) -> Option<String> {
        names::spelt(found, place, symbols)
    }

    fn can_see(&self, class: ClassId, symbols: &Symbols<'_>) -> bool {
        symbols
            .unit
            .is_some_and(|unit| names::share_source_root(symbols.classes(), unit, symbols.classes().class(class).unit))
    }

    fn fits(&self, from: &Type, to: &Type, symbols: &Symbols<'_>) -> Option<bool> {
        conversions::fits(from, to, symbols)
    }

    fn are_disjoint(&self, one: &Type, other: &Type, symbols: &Symbols<'_>) -> bool {
        conversions::are_disjoint(one, other, symbols)
    }

    fn overload_for(&self, wanted: &View, arguments: &[Type], symbols: &Symbols<'_>) -> Option<MemberId> {
        let member = symbols.classes().member(wanted.id);
        let overloads = symbols.classes().members(&wanted.through, member.kind, Some(&member.name));
        references::choose(&overloads, arguments, &wanted.through, symbols).one().map(|view| view.id)
    }

    fn hidden_field(&self, identifier: Node<'_>, symbols: &Symbols<'_>) -> Option<View> {
        scopes::local(identifier, symbols).filter(|_| uses::names_variable(identifier))?;
        let own = symbols.classes().type_of(symbols.class_around(identifier)?);
        symbols.classes().members(&own, MemberKind::Field, Some(identifier.text())).into_iter().next()
    }

    fn is_static_context(&self, node: Node<'_>, symbols: &Symbols<'_>) -> bool {
        changes::is_static_context(node, symbols)
    }

    fn is_needed(&self, member: MemberId, symbols: &Symbols<'_>) -> bool {
        changes::is_needed(member, symbols)
    }

    fn uses(&self, root: Node<'_>, symbols: &Symbols<'_>) -> Vec<(MemberId, Use)> {
        uses::uses(root, symbols)
    }
}
