//! Hides C's directives from the parser, which stumbles on them inside statements.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::text::Span;

#[derive(Clone, Debug)]
pub struct Directive {
    /// From the `#` to the end of its last line, without the line break.
    pub span: Span,
    /// `if`, `define`, …
    pub name: String,
    /// The rest, on one line and without comments.
    pub rest: String,
}

impl Directive {
    pub fn opens(&self) -> bool {
        self.name.starts_with("if")
    }

    /// `#else` and the kinds of `#elif`.
    pub fn continues(&self) -> bool {
        self.name.starts_with("el")
    }

    pub fn closes(&self) -> bool {
        self.name == "endif"
    }
}

/// Blanks the directives in `view`. Returns them, and the branches of code that had to be blanked too.
pub(super) fn blank(view: &mut [u8], start: usize) -> (Vec<Directive>, Vec<Span>) {
    let mut code = bare_code(view);
    let directives = find(&code, view, start);
    for directive in &directives {
        erase(view, directive.span);
        erase(&mut code, directive.span);
    }
    let mut hidden = Vec::new();
    let mut open: Vec<Vec<(&Directive, Span)>> = Vec::new();
    for directive in &directives {
        if directive.opens() {
            open.push(Vec::new());
        }
        let Some(branches) = open.last_mut() else { continue };
        if (directive.continues() || directive.closes())
            && let Some((_, body)) = branches.last_mut()
        {
            body.end = directive.span.start;
        }
        if directive.opens() || directive.continues() {
            branches.push((directive, Span::new(directive.span.end, directive.span.end)));
        } else if directive.closes() {
            for (span, is_code) in clashing(&open.pop().unwrap_or_default(), &code) {
                if is_code && !code[span.range()].trim_ascii().is_empty() {
                    hidden.push(span);
                }
                erase(view, span);
                erase(&mut code, span);
            }
        }
    }
    (directives, hidden)
}

/// Branches are parsed one after another where each is whole statements; otherwise only one can be.
/// Returns those to hide, and whether each could be live C.
fn clashing(branches: &[(&Directive, Span)], code: &[u8]) -> Vec<(Span, bool)> {
    let is_dead = |directive: &Directive| {
        matches!(
            (directive.name.as_str(), directive.rest.replace(['(', ')', ' '], "").as_str()),
            ("if", "0" | "defined__cplusplus") | ("ifdef", "__cplusplus")
        )
    };
    if branches.iter().all(|(_, body)| is_whole(&code[body.range()])) {
        return Vec::new();
    }
    let kept = branches.iter().position(|(directive, _)| !is_dead(directive));
    let others = branches.iter().enumerate().filter(|(index, _)| Some(*index) != kept);
    others.map(|(_, (directive, body))| (*body, !is_dead(directive))).collect()
}

fn is_whole(code: &[u8]) -> bool {
    let count = |signs: &[u8]| code.iter().filter(|byte| signs.contains(byte)).count();
    count(b"({[") == count(b")}]") && code.trim_ascii().last().is_none_or(|last| b";},".contains(last))
}

/// `view` with comments blanked and the insides of literals filled, so that punctuation is real.
fn bare_code(view: &[u8]) -> Vec<u8> {
    static OPAQUE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s-u)/\*.*?\*/|//(\\\r?\n|[^\n])*|"(\\\r\n|\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'"#).expect("a regex")
    });
    let mut code = view.to_vec();
    for found in OPAQUE.find_iter(view) {
        code[found.range()].fill(if view[found.start()] == b'/' { b' ' } else { b'_' });
    }
    code
}

fn find(code: &[u8], view: &[u8], start: usize) -> Vec<Directive> {
    static LINE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m-u)^[ \t]*(#)[ \t]*(\w*)((?:\\\r?\n|[^\n])*)").expect("a regex"));
    let read = |found: regex::bytes::Captures<'_>| {
        let (hash, rest) = (found.get(1)?, found.get(3)?);
        let visible = |at: usize| match code[start + at] {
            b' ' | b'\\' | b'\r' | b'\n' | b'\t' => b' ',
            _ => view[start + at],
        };
        let text: Vec<u8> = rest.range().map(visible).collect();
        Some(Directive {
            span: Span::new(start + hash.start(), start + rest.end()),
            name: String::from_utf8_lossy(&found[2]).into_owned(),
            rest: String::from_utf8_lossy(&text).trim().to_string(),
        })
    };
    LINE.captures_iter(&code[start..]).filter_map(read).collect()
}

fn erase(bytes: &mut [u8], span: Span) {
    bytes[span.range()].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}
