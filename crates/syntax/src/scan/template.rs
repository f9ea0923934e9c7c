//! Template tags, shortcodes, JSX expressions and attribute lists. One that is never closed is text.

use std::ops::Range;

use super::{Scanner, script};
use crate::InlineKind;

/// Opening and closing delimiters; the first that fits is taken.
pub(super) const DELIMITERS: &[(&str, &str)] =
    &[("{{<", ">}}"), ("{{%", "%}}"), ("{{{", "}}}"), ("{{", "}}"), ("{%", "%}"), ("<%", "%>")];

/// What lies between a pair of tags, where it is not ordinary text.
#[derive(Clone, Copy)]
enum Body {
    Code,
    Comment,
    /// Markdown without templates.
    Raw,
}

/// By the name of the opening tag, be it Liquid's or a shortcode.
const PAIRS: &[(&str, Body)] = &[
    ("raw", Body::Raw),
    ("comment", Body::Comment),
    ("highlight", Body::Code),
    ("code", Body::Code),
    ("code-toggle", Body::Code),
    ("codeblock", Body::Code),
    ("katex", Body::Code),
    ("math", Body::Code),
    ("mermaid", Body::Code),
];

impl Scanner<'_> {
    pub(super) fn template(&mut self, at: usize) -> Option<usize> {
        if at < self.raw_end || (self.has_jsx() && self.byte(at) == b'{') {
            return None;
        }
        let rest = &self.text[at..];
        let (opener, end) = (DELIMITERS.iter().filter(|(opener, _)| rest.starts_with(opener)))
            .find_map(|&(opener, closer)| Some((opener, self.template_end(at, opener, closer)?)))?;
        let Some((body, end_tag)) = self.pair(opener, at..end) else {
            return Some(self.island(InlineKind::Template, at..end));
        };
        Some(match body {
            Body::Comment => {
                let closer = if opener == "{%" { "%}" } else { "}}" };
                let end = self.search.next(closer, end_tag).map_or(end_tag, |close| close + 2);
                self.island(InlineKind::Comment, at..end)
            }
            Body::Code => {
                self.island(InlineKind::Template, at..end);
                self.island(InlineKind::Code, end..end_tag)
            }
            Body::Raw => {
                self.raw_end = end_tag;
                self.island(InlineKind::Template, at..end)
            }
        })
    }

    fn template_end(
        &mut self,
        at: usize,
        opener: &'static str,
        closer: &'static str,
    ) -> Option<usize> {
        let inside = at + opener.len();
        let close = self.search.next(closer, inside)?;
        // Bare braces are common enough in prose that their partner must be near.
        let is_astray = self.search.occurs(opener, inside..close)
            || (opener == "{{" && close > self.paragraph_end(at))
            || (self.in_markdown && self.text[inside..close].matches('`').count() % 2 == 1);
        (!is_astray).then_some(close + closer.len())
    }

    /// The kind of body that `tag` opens, and where the tag that ends it starts.
    fn pair(&mut self, opener: &'static str, tag: Range<usize>) -> Option<(Body, usize)> {
        let end_mark = match opener {
            "{%" => "end",
            "{{<" | "{{%" => "/",
            _ => return None,
        };
        let inner = &self.text[tag.start + opener.len()..tag.end];
        let &(name, body) = PAIRS.iter().find(|(name, _)| *name == tag_name(inner))?;
        if inner.trim_end_matches(['}', '>', '%', ' ']).ends_with('/') {
            return None;
        }
        let end_tag = self.search.attempt(tag.end, |text, from| {
            for at in
                memchr::memmem::find_iter(&text.as_bytes()[from..], opener).map(|it| from + it)
            {
                let found = tag_name(&text[at + opener.len()..]);
                if found.strip_prefix(end_mark) == Some(name) {
                    return Ok(at);
                } else if found == name && !matches!(body, Body::Raw) {
                    return Err(at);
                }
            }
            Err(text.len())
        })?;
        Some((body, end_tag))
    }

    /// A JSX expression or an attribute list.
    pub(super) fn braces(&mut self, at: usize) -> Option<usize> {
        if self.has_jsx() {
            let end = self.search.attempt(at, script::expression_end)?;
            let inner = self.text[at + 1..end - 1].trim();
            let is_comment = inner.starts_with("/*") && inner.ends_with("*/");
            let kind = if is_comment { InlineKind::Comment } else { InlineKind::Template };
            return Some(self.island(kind, at..end));
        }
        if !self.in_markdown || (self.line_is(b'#') && !self.dialect.heading_ids) {
            return None;
        }
        let close = self.search.next("}", at)?;
        if self.search.occurs("{", at + 1..close) || self.search.occurs("\n", at..close) {
            return None;
        }
        let inner = self.text[at + 1..close].trim_start();
        let is_pair = inner.split_once('=').is_some_and(|(key, _)| {
            !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        });
        let is_named = inner.strip_prefix(['#', '.']).is_some_and(|name| name.starts_with(is_name));
        let is_list = inner.starts_with(':')
            || is_named
            || (is_pair && (self.dialect.lenient || self.dialect.heading_ids));
        (is_list && !inner.contains('`')).then(|| self.island(InlineKind::Template, at..close + 1))
    }
}

fn tag_name(inner: &str) -> &str {
    let inner = inner.trim_start_matches(['-', ' ']);
    inner[..inner.find(|it| !is_name(it) && it != '/').unwrap_or(inner.len())].trim_end_matches('-')
}

fn is_name(first: char) -> bool {
    first.is_alphanumeric() || matches!(first, '_' | '-')
}
