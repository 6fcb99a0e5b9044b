//! Questions about classes and members, from a place in one file.

use super::classes::{ClassId, Classes, MemberId, MemberKind, Use, View};
use super::{Symbols, Type};
use crate::syntax::Node;

/// The most lists that are made for one overload. Eight arguments of one type have 40,320 orders.
const MOST_ARRANGEMENTS: usize = 24;
/// Bounds the search for them.
const MOST_STEPS: usize = 2000;

impl<'a> Symbols<'a> {
    pub fn classes(&self) -> &'a Classes {
        &self.index.classes
    }

    pub(super) fn class_with_body(&self, body: Node<'_>) -> Option<ClassId> {
        self.classes()
            .class_at(self.unit?, body.span().start)
            .filter(|_| body.role() == "body" || body.kind() == "class_body")
    }

    /// The innermost class whose body holds `node`.
    pub fn class_around(&self, node: Node<'_>) -> Option<ClassId> {
        node.ancestors().find_map(|outer| self.class_with_body(outer))
    }

    /// The class that `node` declares or is the body of, or else the one round it.
    pub fn class_of(&self, node: Node<'_>) -> Option<ClassId> {
        self.class_with_body(node.field("body").unwrap_or(node)).or_else(|| self.class_around(node))
    }

    pub fn member_of(&self, node: Node<'_>) -> Option<View> {
        if let Some(known) = self.members.borrow().get(&node.id()) {
            return known.clone();
        }
        let found = self.resolver.hierarchy().member_of(node.unwrapped(), self);
        self.members.borrow_mut().insert(node.id(), found.clone());
        found
    }

    pub fn receiver(&self, call: Node<'_>) -> Option<Type> {
        self.resolver.hierarchy().receiver(call, self)
    }

    pub fn spelt(&self, found: &Type, place: Node<'_>) -> Option<String> {
        self.resolver.hierarchy().spelt(found, place, self)
    }

    pub fn fits(&self, from: &Type, to: &Type) -> Option<bool> {
        self.resolver.hierarchy().fits(from, to, self)
    }

    pub fn are_disjoint(&self, one: &Type, other: &Type) -> bool {
        self.resolver.hierarchy().are_disjoint(one, other, self)
    }

    /// Whether a member can be named without its object.
    pub fn has_implied_receiver(&self) -> bool {
        self.resolver.hierarchy().has_overloads()
    }

    /// If `item` is a parameter.
    pub fn parameter_name<'t>(&self, item: Node<'t>) -> Option<Node<'t>> {
        let holder = item.child_of_kind("variable_declarator").unwrap_or(item);
        holder.field("name").filter(|_| item.parent().is_some_and(|list| list.role() == "parameters"))
    }

    pub fn hidden_field(&self, identifier: Node<'_>) -> Option<View> {
        self.resolver.hierarchy().hidden_field(identifier, self)
    }

    pub fn is_static_context(&self, node: Node<'_>) -> bool {
        self.resolver.hierarchy().is_static_context(node, self)
    }

    pub fn is_needed(&self, member: MemberId) -> bool {
        self.resolver.hierarchy().is_needed(member, self)
    }

    pub fn uses(&self, root: Node<'_>) -> Vec<(MemberId, Use)> {
        self.resolver.hierarchy().uses(root, self)
    }

    /// The project's classes below this type that have a name and are built with this file.
    pub fn subtypes(&self, found: &Type) -> Vec<Type> {
        let classes = self.classes();
        let is_usable = |id: &ClassId| {
            !classes.class(*id).name.is_empty()
                && !classes.unit_of(*id).is_library
                && !classes.unit_of(*id).is_test
                && self.resolver.hierarchy().can_see(*id, self)
        };
        let below = found
            .declaration()
            .filter(|id| !classes.is_root(*id))
            .map(|id| classes.descendants(id))
            .unwrap_or_default();
        below.into_iter().filter(is_usable).map(|id| classes.as_descendant(found, id)).collect()
    }

    /// The other members of that name and kind which the type has.
    pub fn overloads(&self, view: &View) -> Vec<View> {
        let member = self.classes().member(view.id);
        let mut all = self.classes().members(&view.through, member.kind, Some(&member.name));
        all.retain(|other| other.id != view.id && member.kind != MemberKind::Field);
        all
    }

    /// The calls of a method that the other code of its class makes on the object at hand.
    pub fn self_calls<'t>(&self, declaration: Node<'t>) -> Vec<Node<'t>> {
        let Some((own, body)) = self.member_of(declaration).zip(declaration.parent()) else { return Vec::new() };
        let name = &self.classes().member(own.id).name;
        let callee = |token: &Node<'t>| {
            let call = token.ancestors().take(2).find(|outer| outer.field("arguments").is_some())?;
            let is_callee =
                matches!(token.role(), "name" | "attribute") && self.resolver.hierarchy().is_call_on_self(call);
            self.member_of(call).filter(|_| is_callee && self.class_around(call) == Some(own.id.class))
        };
        let named = body.subtree().filter(|token| token.text() == name && !declaration.span().contains(token.span()));
        named.filter(|token| callee(token).is_some_and(|view| view.id == own.id)).collect()
    }

    /// The lists of some of `items`, each used once, that would call this overload, or an override of it.
    pub fn arrangements<'t>(&self, wanted: &View, items: &[Node<'t>]) -> Vec<Vec<Node<'t>>> {
        let types: Vec<Type> = items.iter().map(|item| self.type_of(*item)).collect();
        let (mut found, mut waiting) = (Vec::new(), vec![Vec::<usize>::new()]);
        for _ in 0..if wanted.parameters.len() <= items.len() { MOST_STEPS } else { 0 } {
            let Some(chosen) = waiting.pop().filter(|_| found.len() < MOST_ARRANGEMENTS) else { break };
            let Some(parameter) = wanted.parameters.get(chosen.len()) else {
                let arguments: Vec<Type> = chosen.iter().map(|item| types[*item].clone()).collect();
                let called = self.resolver.hierarchy().overload_for(wanted, &arguments, self);
                let overrides = |id| self.classes().overridden(id).iter().any(|parent| parent.id == wanted.id);
                if called.is_some_and(|id| id == wanted.id || overrides(id)) {
                    found.push(chosen.iter().map(|item| items[*item]).collect());
                }
                continue;
            };
            let fitting = (0..items.len())
                .rev()
                .filter(|item| !chosen.contains(item) && self.fits(&types[*item], parameter) == Some(true));
            waiting.extend(fitting.map(|item| [&chosen[..], &[item]].concat()).collect::<Vec<_>>());
        }
        found
    }
}
