//! The literals of a JavaScript or TypeScript file, read without running it.
//!
//! Strings, numbers, arrays and objects become values, also through a `const` of the same file.
//! Any other expression is *computed*: a map whose one key is `(` and the expression's first name,
//! and whose value lists the literals within it.

use std::sync::LazyLock;

use canonry_syntax::text::{BOM, Span};
use canonry_syntax::{Data, Entry, MAX_DEPTH, Value};
use regex::Regex;
use rustc_hash::FxHashMap;

use super::data::{NOTHING, keyed};
use super::site::base_path;

/// Constants that hold each other can grow without bound, so their copies are counted.
const MAX_COPIED_VALUES: usize = 100_000;

/// The key of a script's default export, which no property has.
const EXPORTED: &str = "export default";

/// A comment, a string, a regular expression after what can only precede one, a word, or a mark.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r#"(?sx) //[^\n]* | /\*.*?\*/
        | "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*' | `(?:[^`\\]|\\.)*`
        | [(,=:][\ ]* /(?:[^/*\\\n]|\\.)(?:[^/\\\n]|\\.)*/
        | [^\s!-\#%-/:-@\[-^`{-~]+ | \.\.\. | \S"#,
    )
    .expect("a valid pattern")
});

/// Every literal of the script, as one list.
pub(super) fn literals(text: &str) -> Value {
    let tokens = TOKEN.find_iter(text.trim_start_matches(BOM)).map(|token| token.as_str());
    let tokens = tokens.filter(|token| !token.starts_with("//") && !token.starts_with("/*"));
    let tokens = tokens.flat_map(|token| match token.split_at_checked(1) {
        Some((mark @ ("(" | "," | "=" | ":"), pattern)) => [mark, pattern],
        _ => [token, ""],
    });
    let tokens = tokens.filter(|token| !token.is_empty()).collect();
    let constants = FxHashMap::default();
    let mut reader = Reader { text, tokens, next: 0, constants, copied: 0, exported: None };
    let mut found = Vec::new();
    while reader.peek().is_some() {
        found.extend(reader.items(0).into_iter().map(|entry| entry.value));
    }
    // What is exported comes last, wherever it is written.
    found.extend(reader.exported.map(|value| keyed(EXPORTED, value)));
    Value { data: Data::List(found), span: Span::new(0, text.len()) }
}

pub(super) fn is_computed(value: &Value) -> bool {
    matches!(value.entries(), [only] if only.key.starts_with('('))
}

/// The first name in a computed value, such as the function that it calls.
pub(super) fn callee(value: &Value) -> Option<&str> {
    value.entries().first()?.key.strip_prefix('(')
}

/// The literals within a computed value, such as the arguments of its call.
pub(super) fn literals_within(value: &Value) -> &[Value] {
    value.entries().first().filter(|_| is_computed(value)).map_or(&[], |only| only.value.items())
}

/// A path, also one that is passed to `require.resolve` or `path.join`.
pub(super) fn path_in(value: &Value) -> Option<&str> {
    value.walk().filter_map(Value::as_str).last()
}

/// The base path that a setting gives, unless it is computed.
pub(super) fn base_in(setting: &Value) -> Option<String> {
    (!is_computed(setting)).then(|| base_path(setting.as_str().unwrap_or_default()))
}

/// The arguments of each call of a function or method, wherever in the script it stands.
pub(super) fn calls(text: &str, name: &str) -> Vec<Vec<Value>> {
    /// No real call is longer, and each is read apart.
    const LONGEST_CALL: usize = 4096;
    let mut calls = Vec::new();
    for (at, opening) in text.match_indices(&format!("{name}(")) {
        let before = text[..at].rsplit('\n').next().unwrap_or_default();
        if before.trim_start().starts_with(['/', '*']) {
            continue;
        }
        let rest = &text[at + opening.len()..];
        // A bracket of any kind ends a list.
        let script = literals(&format!("[{}", &rest[..rest.floor_char_boundary(LONGEST_CALL)]));
        let list = script.items().first().unwrap_or(&NOTHING);
        calls.push(literals_within(list).first().unwrap_or(list).items().to_vec());
    }
    calls
}

/// The modules that a script imports.
pub(super) fn imports(script: &Value) -> impl Iterator<Item = String> {
    let statements = script.items().iter().filter(|statement| callee(statement) == Some("import"));
    statements.filter_map(path_in).map(str::to_lowercase)
}

/// What a script exports by default, or gives to `module.exports`.
pub(super) fn exported(script: &Value) -> Option<&Value> {
    script.items().last()?.get(EXPORTED)
}

/// A script's config: the outermost object with one of `keys` in its default export, however that is
/// wrapped. If there is none, as when a function makes it, the largest such object of the script.
pub(super) fn object_with<'v>(script: &'v Value, keys: &[&str]) -> &'v Value {
    let has_key = |value: &&Value| keys.iter().any(|key| value.get(key).is_some());
    let size = |object: &&Value| object.span.len();
    let mut level: Vec<&Value> = exported(script).into_iter().collect();
    // Only calls are looked into: an object within another is a setting, and no config.
    while !level.is_empty() {
        if let Some(config) = level.iter().copied().filter(has_key).max_by_key(size) {
            return config;
        }
        let within = |value: &'v Value| match &value.data {
            Data::List(items) => items.as_slice(),
            _ => literals_within(value),
        };
        level = level.into_iter().flat_map(within).collect();
    }
    script.walk().filter(has_key).max_by_key(size).unwrap_or(&NOTHING)
}

/// The runs of a script or template that lie between quotes or braces and hold no white space.
/// Nested quotes, as in `href="{{ "/a/" | relURL }}"`, need no parsing this way.
pub fn quoted_pieces(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(['"', '\'', '`', '{', '}']);
    pieces.filter(|piece| !piece.is_empty() && !piece.contains(char::is_whitespace))
}

struct Reader<'t> {
    text: &'t str,
    tokens: Vec<&'t str>,
    next: usize,
    constants: FxHashMap<&'t str, Value>,
    copied: usize,
    exported: Option<Value>,
}

impl<'t> Reader<'t> {
    fn peek(&self) -> Option<&'t str> {
        self.tokens.get(self.next).copied()
    }

    fn take(&mut self) -> Option<&'t str> {
        self.peek().inspect(|_| self.next += 1)
    }

    fn span_from(&self, first: usize) -> Span {
        let span = |index: usize| self.tokens.get(index).map(|token| Span::of(token, self.text));
        let ends = span(first).zip(span(self.next.saturating_sub(1)));
        ends.map_or(Span::at(0), |(start, end)| start.joined(end))
    }

    /// The elements, properties or statements up to a closing bracket, which is taken too.
    fn items(&mut self, depth: usize) -> Vec<Entry> {
        let mut entries = Vec::new();
        while let Some(token) = self.peek() {
            if matches!(token, "," | ";" | ")" | "]" | "}") {
                self.next += 1;
                if !matches!(token, "," | ";") {
                    break;
                }
            } else {
                self.item(depth, &mut entries);
            }
        }
        entries
    }

    fn item(&mut self, depth: usize, entries: &mut Vec<Entry>) {
        let is_exported = match self.tokens[self.next..] {
            ["export", "default", ..] => true,
            ["module", ".", "exports", "=", ..] => {
                self.next += 4;
                true
            }
            _ => false,
        };
        while matches!(self.peek(), Some("export" | "default" | "async" | "return"))
            && self.tokens.get(self.next + 1) != Some(&":")
        {
            self.next += 1;
        }
        let Some(first) = self.peek() else { return };
        let key_span = Span::of(first, self.text);
        let is_constant = first == "const";
        let name = self.tokens.get(self.next + 1).copied().unwrap_or_default();
        if is_constant && is_word(name) {
            let rest = self.tokens[self.next..].iter().take(32);
            self.next += rest.take_while(|token| **token != "=").count() + 1;
        } else if first == "..." {
            self.next += 1;
        } else if name == ":" && (is_word(first) || string(first).is_some()) {
            self.next += 2;
        }
        let value = self.expression(depth);
        if is_constant {
            self.constants.insert(name, value.clone());
        }
        if is_exported {
            self.exported = Some(value.clone());
        }
        let entry = |key: &str, value| Entry { key: key.to_owned(), key_span, value };
        match value.data {
            Data::Map(spread) if first == "..." && !is_computed(&value) => entries.extend(spread),
            Data::List(spread) if first == "..." => {
                entries.extend(spread.into_iter().map(|value| entry(first, value)));
            }
            _ => entries.push(entry(string(first).as_deref().unwrap_or(first), value)),
        }
    }

    fn expression(&mut self, depth: usize) -> Value {
        let first = self.next;
        let (mut within, mut terms, mut is_type) = (Vec::new(), 0, false);
        while self.continues(first)
            && let Some(token) = self.take()
        {
            is_type |= terms > 0 && matches!(token, "as" | "satisfies");
            let literal = self.term(token, depth);
            if !is_type {
                terms += 1;
                within.extend(literal);
            }
        }
        let span = self.span_from(first);
        if terms == 1
            && let Some(only) = within.pop()
        {
            return only;
        }
        let name = self.tokens.get(first).filter(|token| is_word(token)).unwrap_or(&"");
        keyed(&format!("({name}"), Value { data: Data::List(within), span })
    }

    /// Whether the next token belongs to the expression that began at `first`.
    fn continues(&self, first: usize) -> bool {
        let Some(token) = self.peek() else { return false };
        if matches!(token, "," | ";" | ")" | "]" | "}") {
            return false;
        }
        // Without semicolons, a statement ends where a line that could be whole is followed by a word.
        let Some(&last) = self.tokens[first..self.next].last() else { return true };
        let between = Span::of(last, self.text).end()..Span::of(token, self.text).start();
        let is_whole = is_word(last) || last.ends_with([')', ']', '}', '"', '\'', '`']);
        !(is_whole && is_word(token) && self.text[between].contains('\n'))
    }

    fn term(&mut self, token: &'t str, depth: usize) -> Option<Value> {
        let first = self.next - 1;
        let values = |entries: Vec<Entry>| entries.into_iter().map(|entry| entry.value).collect();
        let data = match token {
            "{" | "[" | "(" if depth >= MAX_DEPTH / 2 => return None,
            "{" => Data::Map(self.items(depth + 1)),
            "[" => Data::List(values(self.items(depth + 1))),
            "(" => {
                let mut inner: Vec<Value> = values(self.items(depth + 1));
                if inner.len() == 1 {
                    return inner.pop();
                }
                Data::List(inner)
            }
            "true" | "false" => Data::Bool(token == "true"),
            "null" | "undefined" => Data::Null,
            _ if token.starts_with(|c: char| c.is_ascii_digit()) => Data::Number(token.to_owned()),
            _ if is_word(token) => return self.constant(token),
            _ => Data::String(string(token)?),
        };
        Some(Value { data, span: self.span_from(first) })
    }

    fn constant(&mut self, name: &str) -> Option<Value> {
        let value = self.constants.get(name).filter(|_| self.copied < MAX_COPIED_VALUES)?;
        self.copied += value.walk().count();
        (nesting(value) < MAX_DEPTH).then(|| value.clone())
    }
}

fn nesting(value: &Value) -> usize {
    let deepest = match &value.data {
        Data::List(items) => items.iter().map(nesting).max(),
        _ => value.entries().iter().map(|entry| nesting(&entry.value)).max(),
    };
    deepest.map_or(0, |depth| depth + 1)
}

fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphanumeric() || c == '_' || c == '$')
}

/// The text of a string token, unless it has a `${placeholder}`.
fn string(token: &str) -> Option<String> {
    let quote = token.chars().next().filter(|c| matches!(c, '"' | '\'' | '`'))?;
    let inner = token.strip_prefix(quote)?.strip_suffix(quote)?;
    let unescaped = || inner.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>();
    (quote != '`' || !inner.contains("${")).then(|| unescaped().join("\\"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn base_of(script: &str) -> Value {
        object_with(&literals(script), &["title"]).get("base").expect("a base").clone()
    }

    #[test]
    fn a_setting_is_read_through_constants_and_wrappers() {
        let script = "const base = '/pond/' as const\nconst shared = { base }\n\
                      export default wrap(define({ title: `Pond`, test: /['(]/, ...shared }))";
        assert_eq!(base_of(script).as_str(), Some("/pond/"));
    }

    #[test]
    fn an_expression_is_computed() {
        for value in ["env.BASE || '/a/'", "`/${name}/`", "live ? '/a/' : '/'", "elsewhere"] {
            assert!(is_computed(&base_of(&format!("x = {{ title: 'T', base: {value} }}"))));
        }
    }

    #[test]
    fn constants_that_double_stay_small() {
        let doubling = (0..200).map(|n| format!("const c{} = [c{n}, c{n}];", n + 1));
        let script: String = std::iter::once("const c0 = 1;".to_owned()).chain(doubling).collect();
        assert!(literals(&script).walk().count() < 3 * MAX_COPIED_VALUES);
    }

    proptest::proptest! {
        #[test]
        fn any_text_is_read(text in r#"(const |[a=:,;(){}\[\]'"`/é\n ]|\.\.\.|export ){0,40}"#) {
            proptest::prop_assert_eq!(literals(&text).span.len(), text.len());
        }
    }
}
