//! Where front matter ends and the body starts. A body is left even if the front matter is faulty.

use super::{Data, DataError, DataFormat, Dialect, FrontMatter, Value, data};
use crate::text::{Span, trimmed_lines};

/// The front matter at `start`, if any, and the offset of the body.
pub(super) fn split(text: &str, start: usize, dialect: Dialect) -> (Option<FrontMatter>, usize) {
    // Hugo, which alone has JSON front matter, also passes over leading blank lines.
    let rest =
        if dialect.json_front_matter { text[start..].trim_ascii_start() } else { &text[start..] };
    let found = match trimmed_lines(rest).next() {
        Some("---") => fenced(text, rest, DataFormat::Yaml, dialect),
        Some("+++") => fenced(text, rest, DataFormat::Toml, dialect),
        // Hugo also takes a key on the line of the fence.
        Some(line) if dialect.json_front_matter && line.starts_with("+++ ") => {
            fenced(text, rest, DataFormat::Toml, dialect)
        }
        _ if dialect.json_front_matter => json(text, rest),
        _ => None,
    };
    let body = found.as_ref().map_or(start, |found| after_line(text, found.span.end()));
    (found, body)
}

/// The end of the script between `---` with which an Astro component may start.
pub(super) fn script_end(text: &str, start: usize) -> usize {
    let mut lines = trimmed_lines(text[start..].trim_ascii_start());
    let close = (lines.next() == Some("---")).then(|| lines.find(|line| *line == "---")).flatten();
    close.map_or(start, |close| after_line(text, Span::of(close, text).end()))
}

/// The start of the next line, if only white space is left of this one.
fn after_line(text: &str, at: usize) -> usize {
    let rest = text[at..].trim_start_matches([' ', '\t', '\r']);
    text.len() - rest.strip_prefix('\n').unwrap_or(rest).len()
}

fn fenced(text: &str, rest: &str, format: DataFormat, dialect: Dialect) -> Option<FrontMatter> {
    let closers: &[&str] = if format == DataFormat::Yaml { &["---", "..."] } else { &["+++"] };
    let opener = Span::of(&rest[..3], text);
    let start = after_line(text, opener.end());
    let lines = || trimmed_lines(&text[start..]);
    let close = lines().find(|line| closers.contains(line)).map(|line| Span::of(line, text));
    let content = Span::new(start, close.map_or(text.len(), Span::start));
    let first = trimmed_lines(&text[content])
        .map(str::trim)
        .find(|it| !it.is_empty() && !it.starts_with('#'));
    let is_data = match first {
        Some(line) => format == DataFormat::Toml || starts_with_key(line, close.is_some()),
        None => close.is_some(),
    };
    if !is_data {
        return None;
    }
    let parse = if dialect.repeats_keys { Value::parse_tolerant } else { Value::parse_part };
    let Some(close) = close else {
        if dialect.open_front_matter
            && let Ok(value @ Value { data: Data::Map(_), .. }) = parse(format, text, content)
        {
            return Some(FrontMatter {
                format,
                span: opener.joined(content),
                content,
                value: Ok(value),
            });
        }
        let filled = lines().skip_while(|line| line.is_empty()).take_while(|line| !line.is_empty());
        let end = filled.last().map_or(start, |line| Span::of(line, text).end());
        let message = format!("the opening `{}` is never closed", &text[opener]);
        let (span, content) = (Span::new(opener.start(), end), Span::new(start, end));
        return Some(FrontMatter {
            format,
            span,
            content,
            value: Err(DataError::new(message, opener)),
        });
    };
    let value = parse(format, text, content).and_then(|value| match value.data {
        Data::Map(_) | Data::Null => Ok(value),
        _ => Err(DataError::new("expected `key: value`, with a space after the colon", value.span)),
    });
    Some(FrontMatter { format, span: opener.joined(close), content, value })
}

/// Whether `line` starts with `key:`. A key of several words could as well be a sentence, so it
/// counts only in front matter that is closed.
fn starts_with_key(line: &str, is_closed: bool) -> bool {
    let Some((key, value)) = line.split_once(':') else { return false };
    let is_word = key.chars().all(|it| it.is_alphanumeric() || "_-.$\"'".contains(it));
    let is_spaced = value.is_empty() || value.starts_with([' ', '\t']);
    let is_markdown = key.starts_with(['-', '*', '>', '[', '!', '`', '|']) && !is_word;
    !key.is_empty()
        && !is_markdown
        && if is_word { !value.starts_with("//") } else { is_spaced && is_closed }
}

fn json(text: &str, rest: &str) -> Option<FrontMatter> {
    if !rest.strip_prefix('{')?.trim_ascii_start().starts_with(['"', '}']) {
        return None;
    }
    let whole = Span::of(rest, text);
    let value = data::leading_json(text, whole);
    let span = value.as_ref().map(|value| value.span).unwrap_or_else(|_| {
        let lines = || trimmed_lines(rest);
        let last = lines().find(|line| *line == "}");
        let last = last.or_else(|| lines().take_while(|line| !line.is_empty()).last());
        Span::new(whole.start(), Span::of(last.unwrap_or(rest), text).end())
    });
    Some(FrontMatter { format: DataFormat::Json, span, content: span, value })
}
