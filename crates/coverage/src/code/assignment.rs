//! The left side of an `=`: which name gets the value, and whether that is a part of the program's
//! fixed setup or a step in its running.

use super::lexer::{Kind, Token};

/// No declaration has more tokens before its `=`.
const LONGEST: usize = 32;
const DECLARING: [&str; 5] = ["const", "var", "let", "val", "local"];
const OF_MEMBERS: [&str; 9] = [
    "export",
    "Export",
    "SerializeField",
    "readonly",
    "static",
    "public",
    "private",
    "protected",
    "internal",
];

/// Godot has `@export_range` and its like too.
fn is_modifier(token: &Token) -> bool {
    token.is_word(&OF_MEMBERS) || token.kind == Kind::Name && token.text.starts_with("export_")
}

pub struct Assignment<'t> {
    pub name: &'t str,
    /// It declares a constant, a field or a name of the whole file.
    pub is_setup: bool,
}

impl<'t> Assignment<'t> {
    /// The assignment whose `=` is `tokens[at]`, if that is one.
    pub fn at(tokens: &[Token<'t>], at: usize) -> Option<Self> {
        if !tokens[at].is(&["=", ":="]) {
            return None;
        }
        let mut before = &tokens[at.saturating_sub(LONGEST)..at];
        // `float Speed { get; set; } = 3`.
        if before.last()?.is(&["}"]) {
            before = &before[..before.iter().rposition(|token| token.is(&["{"]))?];
        }
        let after_mark = before.iter().rposition(|it| it.is(&[";", "{", "}", "=", ":="]));
        let on_line = before.iter().rposition(|token| token.opens_line);
        let start = after_mark.map(|mark| mark + 1).max(on_line).unwrap_or(0);
        let statement = &before[start..];

        let keyword = statement.iter().rposition(|token| token.is_word(&DECLARING));
        // The type follows the name after a colon, and otherwise stands before it.
        let name = match statement.iter().rposition(|token| token.is(&[":"])) {
            Some(colon) => statement[..colon].last()?,
            None => statement.last()?,
        };
        let count = |mark| statement.iter().filter(|token| token.is(&[mark])).count();
        let is_parameter = count("(") > count(")");
        let is_of_object = keyword.is_none() && matches!(statement, [.., dot, _] if dot.is(&["."]));
        // A plain variable of a script holds its state.
        let is_variable = keyword.is_some_and(|at| statement[at].is_word(&["var", "let"]));
        let is_setup = statement[0].at_margin && !is_variable
            || statement.iter().any(is_modifier)
            || !name.text.contains(char::is_lowercase)
            || keyword.is_some() && name.text.starts_with(char::is_uppercase);
        if name.kind != Kind::Name {
            return None;
        }
        Some(Self { name: name.text, is_setup: is_setup && !is_parameter && !is_of_object })
    }
}
