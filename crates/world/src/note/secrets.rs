//! The sections and callouts of a note that are marked as not for players.

use canonry_syntax::text::{Span, starting_in};
use canonry_syntax::{BlockKind, Document};
use regex::regex;

use super::Sections;

/// Each one's first line, and its title.
pub fn read(doc: &Document, sections: &Sections) -> Vec<(Span, Box<str>)> {
    let mut secrets = Vec::new();
    for heading in &sections.headings {
        let is_title = heading.level == 1 && heading.is(doc.path.stem());
        if !is_title && is_secret(&heading.text) && shows_text(doc, heading.span, heading.section) {
            secrets.push((heading.span, heading.text.as_str().into()));
        }
    }
    for quote in doc.nodes().filter(|node| node.kind() == BlockKind::Quote) {
        let first = quote.source().lines().next().unwrap_or_default().trim_end();
        let Some((_, rest)) = first.split_once("[!") else { continue };
        let Some((kind, title)) = rest.split_once(']') else { continue };
        let kind = kind.split('|').next().unwrap_or(kind);
        let title = title.trim_start_matches(['+', '-', ' ']);
        let line = Span::of(first, doc.text);
        if (is_secret(kind) || is_secret(title)) && shows_text(doc, line, quote.span()) {
            secrets.push((line, if is_secret(title) { title } else { kind }.into()));
        }
    }
    secrets
}

/// Whether `whole` has words after its `title`, other than in comments.
fn shows_text(doc: &Document, title: Span, whole: Span) -> bool {
    let rest = Span::new(title.end(), whole.end().max(title.end()));
    let inlines = starting_in(&doc.inlines, rest, |inline| inline.span);
    inlines.iter().any(|it| !it.kind.is_code() && doc.source(it.span).contains(char::is_alphabetic))
}

fn is_secret(title: &str) -> bool {
    let secret = regex!(
        r"(?ix) ^\PL* (?: secrets? (?:\ (?:and|&)\ clues)? | gm | dm
            | (?:for\ (?:the\ )?)? (?:gm|dm|keeper|referee|(?:game|dungeon)\ ?master) (?:['’]?s)?
              [-\ _]? (?:notes?|only|secrets?|info|information|eyes\ only) (?:\ only)?
            | for\ the\ (?:gm|dm) ) \PL*$
            | \( (?: secret | [gd]m (?:[-\ ]only)? ) \)"
    );
    secret.is_match(title)
}
