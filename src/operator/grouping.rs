//! Turns a replacement into edits that keep the expression's grouping and keep tokens apart.

use super::lists;
use crate::syntax::{Language, Level, Node, Side, Tree};
use crate::text::{self, Edit, Span};

/// A part of a filled template.
pub(super) enum Piece<'t> {
    Text(String),
    Node(Node<'t>),
    /// Its `<` and `*` are no operators.
    Type(String),
    List(Vec<Node<'t>>),
}

/// What a template's token means for grouping.
#[derive(Clone, Copy, PartialEq)]
enum Token {
    Operand,
    /// A copied node, by its index among the pieces.
    Hole(usize),
    Infix(Level),
    Prefix(Level),
    /// `.`, `->`, `++` or `--` after an operand.
    Postfix,
    Open,
    Close,
    Other,
}

impl Token {
    fn ends_operand(self) -> bool {
        matches!(self, Token::Operand | Token::Hole(_) | Token::Close)
    }
}

/// The edits that put `pieces` in the place of `target`.
pub(super) fn replace(target: Node<'_>, pieces: &[Piece<'_>]) -> Vec<Edit> {
    let precedence = &target.tree.language.precedence;
    if let ([Piece::Text(operator)], Some(expression)) = (pieces, target.parent())
        && !target.is_named()
        && expression.operator().is_some()
        && let Some(level) = precedence.infix(operator)
    {
        return replace_operator(expression, target, operator, level);
    }
    match pieces {
        [Piece::List(items)] if items.iter().all(|item| item.parent() == Some(target)) => {
            return lists::rearrange(target, items);
        }
        _ if pieces.iter().all(|piece| matches!(piece, Piece::Text(text) if text.is_empty())) => {
            return vec![lists::delete(target)];
        }
        _ => {}
    }
    let tokens = tokens(pieces, target.tree.language);
    let mut text = Vec::new();
    let mut level = outermost_level(&tokens).unwrap_or(precedence.tightest());
    if let [Token::Open, Token::Operand, Token::Close, Token::Operand | Token::Hole(_), ..] = tokens[..] {
        // A cast.
        level = level.min(precedence.prefix("-").unwrap_or(level));
    }
    for (index, piece) in pieces.iter().enumerate() {
        match piece {
            Piece::Text(literal) | Piece::Type(literal) => append(&mut text, literal.as_bytes()),
            Piece::List(items) => {
                text.extend(items.iter().map(|item| item.bytes()).collect::<Vec<_>>().join(&b", "[..]))
            }
            Piece::Node(node) if node.level() < hole_level(&tokens, index, target.tree.language) => {
                text.extend([b"(", node.bytes(), b")"].concat());
            }
            Piece::Node(node) => {
                append(&mut text, node.bytes());
                level = if tokens.len() == 1 { node.level() } else { level };
            }
        }
    }
    if level < target.needed_level() {
        text = [b"(", &text[..], b")"].concat();
    }
    vec![Edit::new(target.span(), text)]
}

fn replace_operator(expression: Node<'_>, old: Node<'_>, operator: &str, level: Level) -> Vec<Edit> {
    let precedence = &expression.tree.language.precedence;
    let mut bracketed = Vec::new();
    for (operand, side) in [(old.earlier_siblings().last(), Side::Left), (old.later_siblings().next(), Side::Right)] {
        let Some(operand) = operand else { continue };
        let is_regrouped = level != expression.level() && operand.level() < precedence.beside(level, side);
        if is_regrouped || side == Side::Left && precedence.swallows(operand, operator) {
            bracketed.push(operand);
        }
    }
    if level < expression.needed_level() {
        bracketed.push(expression);
    }
    let mut edits = vec![Edit::new(old.span(), operator)];
    for node in bracketed {
        let tokens = node.tree.tokens(node.span());
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { continue };
        // An edit covers whole tokens, so each bracket goes in with its neighbour.
        for (token, opens) in [(first, true), (last, false)] {
            let index = edits.iter().position(|edit| edit.span == *token).unwrap_or_else(|| {
                edits.push(Edit::new(*token, &node.tree.source.bytes[token.range()]));
                edits.len() - 1
            });
            let text = &mut edits[index].text;
            if opens { text.insert(0, b'(') } else { text.push(b')') }
        }
    }
    edits
}

fn tokens(pieces: &[Piece<'_>], language: &Language) -> Vec<Token> {
    let precedence = &language.precedence;
    let mut tokens: Vec<Token> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let Piece::Text(text) = piece else {
            tokens.push(if let Piece::Node(_) = piece { Token::Hole(index) } else { Token::Operand });
            continue;
        };
        let mut rest = text.trim_start();
        while let Some(first) = rest.chars().next() {
            let follows_operand = tokens.last().is_some_and(|last| last.ends_operand());
            let length = match first {
                '"' | '\'' => rest[1..].find(first).map_or(rest.len(), |end| end + 2),
                _ if first.is_alphanumeric() || first == '_' => {
                    rest.find(|sign: char| !sign.is_alphanumeric() && sign != '_').unwrap_or(rest.len())
                }
                _ if rest.starts_with("->") => 2,
                _ => precedence.leading_operator(rest).map_or(first.len_utf8(), str::len),
            };
            let word = &rest[..length];
            tokens.push(match (word, precedence.infix(word), precedence.prefix(word)) {
                ("(" | "[" | "{", ..) => Token::Open,
                (")" | "]" | "}", ..) => Token::Close,
                ("." | "->" | "++" | "--", ..) if follows_operand => Token::Postfix,
                (_, Some(level), _) if follows_operand => Token::Infix(level),
                (_, _, Some(level)) => Token::Prefix(level),
                _ if first.is_ascii_punctuation() && !"\"'_".contains(first) => Token::Other,
                _ => Token::Operand,
            });
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// The loosest operator outside all brackets.
fn outermost_level(tokens: &[Token]) -> Option<Level> {
    let mut depth = 0;
    let levels = tokens.iter().filter_map(|token| {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        match token {
            Token::Infix(level) | Token::Prefix(level) if depth == 0 => Some(*level),
            _ => None,
        }
    });
    levels.min()
}

/// The level that the node copied into a hole needs to stand there bare.
fn hole_level(tokens: &[Token], piece: usize, language: &Language) -> Level {
    let precedence = &language.precedence;
    let at = tokens.iter().position(|token| *token == Token::Hole(piece)).unwrap_or(0);
    let after_left = match at.checked_sub(1).map(|before| tokens[before]) {
        Some(Token::Infix(level)) => precedence.beside(level, Side::Right),
        Some(Token::Prefix(level)) => level,
        // A cast.
        Some(Token::Close) => precedence.prefix("-").unwrap_or(0),
        _ => 0,
    };
    let before_right = match tokens.get(at + 1) {
        Some(Token::Infix(level)) => precedence.beside(*level, Side::Left),
        Some(Token::Postfix | Token::Open) => precedence.tightest(),
        _ => 0,
    };
    after_left.max(before_right)
}

/// Whether two characters side by side would be read as one token, or open a comment.
fn fuses(left: u8, right: u8) -> bool {
    const PAIRS: &str = "++ -- // /* */ && || << >> <= >= == != += -= *= /= %= &= |= ^= -> <- => ** .. ::";
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    is_word(left) && (is_word(right) || right == b'"' || right == b'\'')
        || PAIRS.split(' ').any(|pair| pair.as_bytes() == [left, right])
}

fn append(text: &mut Vec<u8>, more: &[u8]) {
    // Words that a template joins on purpose, as in `${name}_copy`, stay joined.
    if text
        .last()
        .zip(more.first())
        .is_some_and(|(left, right)| left.is_ascii_punctuation() && *left != b'_' && fuses(*left, *right))
    {
        text.push(b' ');
    }
    text.extend_from_slice(more);
}

/// Orders the edits, joins those that touch, and adds a space wherever one would fuse with its neighbour.
/// `None` if two of them overlap, or if they change only the layout.
pub(super) fn finish(mut edits: Vec<Edit>, tree: &Tree) -> Option<Vec<Edit>> {
    edits.sort();
    edits.dedup();
    let mut joined: Vec<Edit> = Vec::new();
    for edit in edits {
        match joined.last_mut() {
            Some(last) if edit.span.start < last.span.end => return None,
            Some(last) if edit.span.start == last.span.end => {
                last.span = Span::new(last.span.start, edit.span.end);
                if last.text.last().zip(edit.text.first()).is_some_and(|(left, right)| fuses(*left, *right)) {
                    last.text.push(b' ');
                }
                last.text.extend(edit.text);
            }
            _ => joined.push(edit),
        }
    }
    let bytes = &tree.source.bytes;
    for edit in &mut joined {
        let before = bytes[tree.source.start().min(edit.span.start)..edit.span.start].last();
        let after = bytes.get(edit.span.end);
        if before.zip(edit.text.first().or(after)).is_some_and(|(left, right)| fuses(*left, *right)) {
            edit.text.insert(0, b' ');
        }
        if edit.text.last().zip(after).is_some_and(|(left, right)| fuses(*left, *right)) {
            edit.text.push(b' ');
        }
    }
    Some(joined).filter(|edits| !keeps_tokens(edits, tree))
}

fn keeps_tokens(edits: &[Edit], tree: &Tree) -> bool {
    let (hull, bytes) = (text::hull(edits), &tree.source.bytes);
    let new = text::apply_within(bytes, hull, edits);
    let rest = tree
        .tokens(hull)
        .iter()
        .try_fold(&new[..], |rest, token| rest.trim_ascii_start().strip_prefix(&bytes[token.range()]));
    // Blanks in a string count, and the grammar may have it as several tokens.
    rest.is_some_and(|rest| rest.trim_ascii().is_empty())
        && !bytes[hull.range()].iter().any(|byte| b"\"'".contains(byte))
}
