//! Types, as far as operators need to tell them apart.

use super::classes::ClassId;
use crate::syntax::Language;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Class {
    #[default]
    Unknown,
    Void,
    /// The type of `null` and `None`.
    Null,
    Boolean,
    Signed,
    Unsigned,
    Float,
    Text,
    /// A pointer, or a Rust reference.
    Pointer,
    Array,
    Enum,
    /// A class or struct.
    Object,
}

impl Class {
    pub const NAMED: [(&str, Class); 12] = [
        ("unknown", Class::Unknown),
        ("void", Class::Void),
        ("null", Class::Null),
        ("boolean", Class::Boolean),
        ("signed", Class::Signed),
        ("unsigned", Class::Unsigned),
        ("float", Class::Float),
        ("text", Class::Text),
        ("pointer", Class::Pointer),
        ("array", Class::Array),
        ("enum", Class::Enum),
        ("object", Class::Object),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, class)| *class == self).map_or("", |(name, _)| name)
    }
}

/// What a type's name stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A built-in type, or one whose declaration is not known.
    #[default]
    Plain,
    Declared(ClassId),
    /// A type variable, with the class that bounds it. One of unknown class is still to be inferred.
    Variable(Option<ClassId>),
    /// A lambda, whose type is what its place asks for.
    Function,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Type {
    pub class: Class,
    /// Empty where the class is all that is known, as for a literal that adapts to its place.
    pub name: String,
    /// Generic arguments, or what a pointer or an array holds.
    pub arguments: Vec<Type>,
    pub origin: Origin,
}

impl Type {
    pub(super) fn of(class: Class) -> Self {
        Self { class, ..Self::default() }
    }

    /// Of unknown class unless the language has it built in.
    pub(super) fn named(language: &Language, name: &str) -> Self {
        let is_listed = |class: &str| language.types.get(class).is_some_and(|names| names.iter().any(|n| n == name));
        let class = Class::NAMED.iter().find(|(class, _)| is_listed(class)).map_or(Class::Unknown, |(_, class)| *class);
        Self { class, name: name.to_string(), ..Self::default() }
    }

    /// This type, taken to be of `class` if its own is unknown.
    pub(super) fn or_class(self, class: Class) -> Self {
        if self.is_known() { self } else { Self { class, ..self } }
    }

    pub(super) fn pointer(self) -> Self {
        Self { class: Class::Pointer, name: "*".into(), arguments: vec![self], ..Self::default() }
    }

    pub(super) fn array(self) -> Self {
        Self { class: Class::Array, name: "[]".into(), arguments: vec![self], ..Self::default() }
    }

    pub(super) fn element(&self) -> Option<Type> {
        self.arguments.first().cloned()
    }

    pub(super) fn variable(name: &str, bound: Option<ClassId>) -> Self {
        Self { name: name.into(), origin: Origin::Variable(bound), ..Self::of(Class::Object) }
    }

    pub(super) fn with_arguments(&self, change: impl FnMut(&Type) -> Type) -> Self {
        Self { name: self.name.clone(), arguments: self.arguments.iter().map(change).collect(), ..*self }
    }

    pub fn declaration(&self) -> Option<ClassId> {
        if let Origin::Declared(class) = self.origin { Some(class) } else { None }
    }

    pub(super) fn depth(&self) -> usize {
        self.arguments.iter().map(|argument| argument.depth() + 1).max().unwrap_or(0)
    }

    pub(super) fn is_wildcard(&self) -> bool {
        self.name.starts_with('?')
    }

    /// A number or a truth value that is no object.
    pub fn is_primitive(&self) -> bool {
        (self.is_number() || self.class == Class::Boolean) && self.name.starts_with(char::is_lowercase)
    }

    pub fn is_known(&self) -> bool {
        self.class != Class::Unknown
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.class, Class::Signed | Class::Unsigned)
    }

    pub fn is_number(&self) -> bool {
        self.is_integer() || self.class == Class::Float
    }

    pub fn is_address(&self) -> bool {
        matches!(self.class, Class::Pointer | Class::Array | Class::Null)
    }

    /// Whether the type is known by name throughout, so that equal types are the same type.
    pub fn is_exact(&self) -> bool {
        let is_free = matches!(self.origin, Origin::Variable(_)) && !self.is_known();
        !self.name.is_empty() && !is_free && self.arguments.iter().all(Type::is_exact)
    }

    /// The type of arithmetic on two numbers: the wider one's class, and its name if they share it.
    pub(super) fn combined(self, other: Type) -> Type {
        match (self.class, other.class) {
            _ if self == other => self,
            (Class::Float, _) | (_, Class::Float) => Type::of(Class::Float),
            _ if self.is_integer() && other.is_integer() => Type::of(Class::Signed),
            _ => Type::default(),
        }
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let arguments = self.arguments.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
        match self.name.as_str() {
            name if arguments.is_empty() => f.write_str(name),
            name @ ("*" | "[]") => write!(f, "{arguments}{name}"),
            name if name.starts_with('&') => write!(f, "{name}{arguments}"),
            name => write!(f, "{name}<{arguments}>"),
        }
    }
}

pub(super) fn is_comparison(operator: &str) -> bool {
    matches!(operator, "==" | "!=") || is_ordering(operator)
}

pub(super) fn is_ordering(operator: &str) -> bool {
    matches!(operator, "<" | "<=" | ">" | ">=")
}

pub(super) fn is_arithmetic(operator: &str) -> bool {
    matches!(operator, "+" | "-" | "*" | "/" | "%" | "//" | "**")
}

pub(super) fn is_bitwise(operator: &str) -> bool {
    matches!(operator, "&" | "|" | "^") || is_shift(operator)
}

pub(super) fn is_shift(operator: &str) -> bool {
    matches!(operator, "<<" | ">>" | ">>>")
}
