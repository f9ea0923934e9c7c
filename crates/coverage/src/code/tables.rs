//! The enums and the literal tables of a source file, each with the names of its members.

use super::assignment::Assignment;
use super::lexer::{Kind, Token};

/// Members that stand for no thing.
const SENTINELS: [&str; 6] = ["none", "count", "max", "unknown", "invalid", "default"];
/// Between a table's `=` and its bracket: `new Dictionary<string, Foe>()`, `Object.freeze(`.
const LONGEST_LEAD: usize = 12;

pub struct Table<'t> {
    pub name: &'t str,
    pub is_enum: bool,
    /// The names of each member, as slices of the source. A record may have none but its bracket.
    pub members: Vec<Vec<&'t str>>,
}

pub fn tables<'t>(tokens: &[Token<'t>]) -> Vec<Table<'t>> {
    let mut tables = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let Some((name, is_enum, bracket)) = opening(tokens, at) else {
            at += 1;
            continue;
        };
        let (elements, length) = elements(&tokens[bracket + 1..]);
        let members: Option<Vec<_>> = elements.iter().map(|it| member(it, is_enum)).collect();
        if let Some(mut members) = members {
            members.retain(|names| !SENTINELS.iter().any(|it| it.eq_ignore_ascii_case(names[0])));
            tables.push(Table { name, is_enum, members });
        }
        at = bracket + 1 + length;
    }
    tables
}

/// The name of the table that starts at `tokens[at]`, whether it is an enum, and its bracket's index.
fn opening<'t>(tokens: &[Token<'t>], at: usize) -> Option<(&'t str, bool, usize)> {
    let is_enum = tokens[at].is_word(&["enum"]);
    let name = match Assignment::at(tokens, at) {
        Some(assignment) if assignment.is_setup => assignment.name,
        _ if is_enum => tokens.get(at + 1).filter(|name| name.kind == Kind::Name)?.text,
        _ => return None,
    };
    for (index, token) in tokens.iter().enumerate().skip(at + 1).take(LONGEST_LEAD) {
        let is_array = token.is(&["["]) && index == at + 1;
        if is_array || token.is(&["{"]) {
            return Some((name, is_enum, index));
        }
        if token.opens_line || token.is(&[";", "=>"]) || token.is_word(&["function", "func"]) {
            break;
        }
    }
    None
}

/// What stands between the commas up to the closing bracket, and how many tokens that takes.
fn elements<'a, 't>(tokens: &'a [Token<'t>]) -> (Vec<&'a [Token<'t>]>, usize) {
    let (mut elements, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, token) in tokens.iter().enumerate() {
        if depth == 0 && (token.closes() || token.is(&[","])) {
            if at > start {
                elements.push(&tokens[start..at]);
            }
            if token.closes() {
                return (elements, at);
            }
            start = at + 1;
        } else {
            depth += i32::from(token.opens()) - i32::from(token.closes());
        }
    }
    (Vec::new(), tokens.len())
}

/// `None` for what shows that the table is no list of things: `speed: 4`, `...others`, `12`.
fn member<'t>(element: &[Token<'t>], is_enum: bool) -> Option<Vec<&'t str>> {
    let is_text = |token: &&Token| matches!(token.kind, Kind::Name | Kind::String);
    if element[0].is(&["."]) {
        return None;
    }
    let mut depth = 0;
    let colon = element.iter().position(|token| {
        depth += i32::from(token.opens()) - i32::from(token.closes());
        depth == 0 && token.is(&[":", "="])
    });
    let (key, value) = element.split_at(colon.unwrap_or(0));
    if is_enum {
        let name = if key.is_empty() { value } else { key };
        return Some(vec![name.iter().rfind(is_text)?.text]);
    }
    let is_record = value.iter().any(Token::opens);
    if !is_record && !key.is_empty() {
        return None;
    }
    let key = key.iter().rfind(|token| token.kind != Kind::Mark);
    let mut names: Vec<&str> = key.iter().map(|token| token.text).collect();
    for (at, label) in value.iter().enumerate() {
        let is_label = ["id", "name"].iter().any(|it| it.eq_ignore_ascii_case(label.text));
        let named = value[at + 1..].iter().take(3).find(|token| token.kind != Kind::Mark);
        if is_label && let Some(named) = named.filter(|token| token.kind == Kind::String) {
            names.push(named.text);
            break;
        }
    }
    if names.is_empty() {
        let string = value.iter().find(|token| token.kind == Kind::String);
        let bare = if is_record { value.first() } else { value.iter().rfind(is_text) };
        names.push(string.or(bare)?.text);
    }
    Some(names)
}
