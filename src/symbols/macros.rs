//! What C's macros can do to the code around them.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::Index;
use crate::syntax::Directive;

pub(super) struct Macro {
    parameters: Option<String>,
    body: String,
}

static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[A-Za-z_]\w*").expect("a regex"));

impl Macro {
    pub fn read(directive: &Directive) -> Option<(String, Macro)> {
        let name = WORD.find(&directive.rest).filter(|_| directive.name == "define")?;
        let rest = &directive.rest[name.end()..];
        let (parameters, body) = match rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
            Some((parameters, body)) => (Some(parameters.trim().to_string()), body),
            None => (None, rest),
        };
        Some((name.as_str().into(), Macro { parameters, body: body.trim().into() }))
    }

    /// The body without literals and without the insides of brackets; `None` if those do not balance.
    fn outline(&self) -> Option<String> {
        static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#""(\\.|[^"\\])*"|'(\\.|[^'\\])*'|\b\d[\w.]*([eE][-+]\d+)?"#).expect("a regex")
        });
        let (mut outline, mut depth) = (String::new(), 0_usize);
        for sign in LITERAL.replace_all(&self.body, "0").chars() {
            match sign {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.checked_sub(1)?,
                _ if depth == 0 => outline.push(sign),
                _ => {}
            }
        }
        (depth == 0).then(|| outline.replace("->", "."))
    }
}

impl Index {
    /// Whether parentheses or braces round a use of `name` could change its meaning, as with `#define TWO 1+1`.
    pub fn is_loose_macro(&self, name: &str) -> bool {
        let (mut waiting, mut seen) = (vec![name.to_string()], HashSet::new());
        while let Some(name) = waiting.pop() {
            for definition in self.macros.get(&name).into_iter().flatten() {
                let Some(outline) = definition.outline() else { return true };
                let operand = outline.trim_start_matches(['-', '~', '!', ' ']);
                if operand.contains(|sign| "+-*/%&|^<>=?,;".contains(sign)) {
                    return true;
                }
                for word in WORD.find_iter(&outline).map(|word| word.as_str().to_string()) {
                    let is_parameter = |list: &String| list.split(',').any(|parameter| parameter.trim() == word);
                    if definition.parameters.as_ref().is_some_and(is_parameter) || word == "if" {
                        return true;
                    }
                    if seen.insert(word.clone()) {
                        waiting.push(word);
                    }
                }
            }
        }
        false
    }

    /// The text of a macro that has one definition and no parameters.
    pub fn macro_value(&self, name: &str) -> Option<&str> {
        let (first, others) = self.macros.get(name)?.split_first()?;
        let is_plain = first.parameters.is_none() && others.iter().all(|other| other.body == first.body);
        is_plain.then_some(first.body.as_str())
    }

    /// Whether `name(T)` is the type `T` with attributes, as export macros are.
    pub(super) fn is_type_wrapper(&self, name: &str) -> bool {
        self.macros.get(name).is_some_and(|all| all.iter().all(|definition| !definition.body.contains('*')))
    }
}
