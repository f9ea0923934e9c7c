//! The numbers that source code gives to names: `const SPEED := 4.0`, `{ speed: 4 }`.

use super::assignment::Assignment;
use super::lexer::{Kind, Token};

pub struct Constant<'t> {
    pub name: &'t str,
    /// The names of the literals that it is in, the innermost first.
    pub owners: Vec<&'t str>,
    /// A slice of the source, without any sign.
    pub written: &'t str,
    /// The minus before it, as a slice of the source.
    pub sign: Option<&'t str>,
    pub value: f64,
    /// See [`Assignment::is_setup`].
    pub is_setup: bool,
}

/// So many brackets out, a name no longer says whose a number is.
const MOST_OWNERS: usize = 4;

/// An open bracket.
#[derive(Clone, Copy, Default)]
struct Bracket<'t> {
    name: Option<&'t str>,
    is_setup: bool,
}

pub fn constants<'t>(tokens: &[Token<'t>]) -> Vec<Constant<'t>> {
    let mut constants = Vec::new();
    let mut open: Vec<Bracket> = Vec::new();
    // What the next bracket would be the value of.
    let mut pending: Option<Bracket> = None;
    for (at, token) in tokens.iter().enumerate() {
        let in_setup = open.last().is_some_and(|bracket| bracket.is_setup);
        let named = match Assignment::at(tokens, at) {
            Some(it) => Some((it.name, it.is_setup || in_setup)),
            None => key_before(tokens, at).map(|key| (key, in_setup)),
        };
        if let Some((name, is_setup)) = named {
            pending = Some(Bracket { name: Some(name), is_setup });
            let value = &tokens[at + 1..];
            let sign = value.first().filter(|token| token.is(&["-"])).map(|token| token.text);
            if let Some((written, value)) = sole_number(value) {
                let owners = open.iter().rev().take(MOST_OWNERS).filter_map(|it| it.name).collect();
                constants.push(Constant { name, owners, written, sign, value, is_setup });
            } else if let (Some(record), Some(id)) = (open.last_mut(), value.first())
                && id.kind == Kind::String
                && name.eq_ignore_ascii_case("id")
            {
                record.name = Some(id.text);
            }
        } else if token.opens() {
            // A brace after a list of parameters opens a function's body.
            let is_body = at > 0 && tokens[at - 1].is(&[")", "=>"]);
            let inherited = Bracket { name: None, is_setup: in_setup && !is_body };
            open.push(pending.take().filter(|_| !is_body).unwrap_or(inherited));
        } else if token.closes() {
            open.pop();
            pending = None;
        } else if token.opens_line || token.is(&[";", ",", "=>"]) {
            pending = None;
        }
    }
    constants
}

/// The key of an object's entry, if `tokens[at]` is its colon.
fn key_before<'t>(tokens: &[Token<'t>], at: usize) -> Option<&'t str> {
    let [.., opener, key] = &tokens[..at] else { return None };
    let is_key = matches!(key.kind, Kind::Name | Kind::String) && opener.is(&["{", ",", "&"]);
    (is_key && tokens[at].is(&[":"])).then_some(key.text)
}

/// The number that `tokens` start with, unless it is a part of a sum.
fn sole_number<'t>(tokens: &[Token<'t>]) -> Option<(&'t str, f64)> {
    let unsigned = if tokens.first()?.is(&["-"]) { &tokens[1..] } else { tokens };
    let (number, after) = unsigned.split_first()?;
    let ends = after.first().is_none_or(|next| {
        next.is(&[";", ",", "}", ")", ":"])
            || next.is_word(&["as", "setget"])
            || next.opens_line && !next.is(&["*", "/", "+", "-"])
    });
    if number.kind != Kind::Number || !ends {
        return None;
    }
    let digits = number.text.trim_end_matches(['f', 'F', 'd', 'D', 'm', 'M', 'L', 'u', 'U']);
    Some((number.text, digits.replace('_', "").parse().ok()?))
}
