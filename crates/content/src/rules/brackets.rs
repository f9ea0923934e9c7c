//! CC2: brackets that were meant as a link or an image, and that the parser left as text.

use std::cell::LazyCell;

use canonry_model::{Findings, Location, Rule, Severity};
use canonry_syntax::Language;
use canonry_syntax::text::{Span, holds_template};
use canonry_syntax::{BlockKind, Document, InlineKind, LinkForm, Node};
use regex::regex;

use crate::page::Page;
use crate::text::blocks_showing;

pub static MALFORMED_LINK: Rule = Rule {
    name: "malformed-link",
    severity: Severity::Warning,
    group: "CC2",
    concern: None,
    summary: "Link syntax that makes no link",
    why: "With a bracket missing or swapped, a gap before the URL, a label that nothing defines, \
          or in a block of HTML, readers see the source. A link with no text cannot be seen at \
          all, and one with a mistyped scheme leads nowhere.",
    fix: None,
    bad: &[("docs/tides.md", "# Tides\n\nSee [the table] (https://tides.example/today).\n")],
    good: &[("docs/tides.md", "# Tides\n\nSee table [2] (below), and depth[x][y].\n")],
};

pub static MALFORMED_IMAGE: Rule = Rule {
    name: "malformed-image",
    severity: Severity::Warning,
    group: "CC2",
    concern: None,
    summary: "Image syntax that shows no image",
    why: "Readers see the source, or an empty box where the destination is missing.",
    fix: None,
    bad: &[("docs/tides.md", "# Tides\n\n![The bay at dusk](https://img.example/bay.png\n")],
    good: &[("docs/tides.md", "# Tides\n\n![The bay at dusk](https://img.example/bay.png)\n")],
};

/// How far a closing bracket is looked for, in bytes.
const LONGEST_DESTINATION: usize = 1024;

/// A literal `]`, and the literal `[` that it closes.
struct Brackets<'a> {
    /// The block's text before the `[`; `None` if there is no `[`.
    before: Option<&'a str>,
    text: &'a str,
    after: &'a str,
}

pub fn check(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    check_parsed(doc, out);
    check_html_blocks(page, out);
    let labels = LazyCell::new(|| Labels::of(page));
    for block in blocks_showing(doc, *b"[]") {
        let mut reported_to = 0;
        // To a lenient renderer, a line that looks like a list item can go on with a paragraph.
        let may_run_on =
            doc.dialect.lenient && block.parent().is_some_and(|it| it.kind() == BlockKind::Item);
        for (span, brackets) in literal_brackets(doc, block) {
            if span.end() > reported_to
                && (brackets.before.is_some() || !may_run_on)
                && let Some((fault, length)) = brackets.fault(doc, &labels)
            {
                let (rule, mark) = match brackets.is_image() {
                    true => (&MALFORMED_IMAGE, "!".len()),
                    false => (&MALFORMED_LINK, 0),
                };
                reported_to = span.end() + length;
                out.report(rule, Location::in_doc(doc, span.start() - mark..reported_to), fault);
            }
        }
        check_swapped(doc, block, out);
    }
}

fn check_parsed(doc: &Document, out: &mut Findings) {
    for link in doc.links.iter().filter(|link| link.form == LinkForm::Inline) {
        let at = || Location::in_doc(doc, link.span);
        // With an attribute list, an empty link is how Python-Markdown writes an anchor.
        let is_anchor = doc.text[link.span.end()..].starts_with('{');
        let needs_text = !link.is_image && !is_anchor && !doc.dialect.fills_link_text;
        if link.is_image && link.url.trim().is_empty() {
            out.report(&MALFORMED_IMAGE, at(), "the image has no destination");
        } else if needs_text && doc.source(link.text).trim().is_empty() {
            out.report(&MALFORMED_LINK, at(), "the link has no text, so nobody can see it");
        }
    }
}

/// Where the labels of a file's references are defined.
#[derive(Clone, Copy)]
enum Labels {
    Here,
    Nowhere,
    PerhapsElsewhere,
}

impl Labels {
    fn of(page: &Page) -> Self {
        let doc = page.doc;
        let includes = doc.inlines.iter().any(|inline| {
            matches!(inline.kind, InlineKind::Template | InlineKind::Comment)
                && doc.source(inline.span).contains("include")
        });
        if includes || doc.dialect.shares_definitions || doc.text.contains("--8<--") {
            Self::PerhapsElsewhere
        } else if doc.links.iter().any(|link| link.form == LinkForm::Definition) {
            Self::Here
        } else if page.info.has_generator && !page.info.is_site_page {
            // A partial has the definitions of the page that includes it.
            Self::PerhapsElsewhere
        } else {
            Self::Nowhere
        }
    }
}

/// CommonMark reads no Markdown from a line that opens with a block's tag to the next blank line.
fn check_html_blocks(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    // The others do read it, in some elements or under some settings.
    if doc.dialect.lenient || doc.dialect.language == Language::Mdx {
        return;
    }
    for block in doc.nodes().filter(|node| node.kind() == BlockKind::Html) {
        // A component renders what it holds as it likes.
        if !regex!(r"^</?[a-z][a-z0-9]*[\s/>]").is_match(block.source()) {
            continue;
        }
        let is_shown = |link: &Span| {
            doc.inline_at(link.start()).is_some_and(|inline| inline.kind == InlineKind::Text)
        };
        let links = regex!(r"!?\[[^\[\]\n]+\]\([^\s()]*[./#][^\s()]*\)").find_iter(block.source());
        if let Some(link) = links.map(|it| Span::of(it.as_str(), doc.text)).find(is_shown)
            && !page.is_in_tag_body(link.start())
        {
            let rule =
                if doc.source(link).starts_with('!') { &MALFORMED_IMAGE } else { &MALFORMED_LINK };
            out.report(
                rule,
                Location::in_doc(doc, link),
                "in a block of HTML, Markdown shows as text",
            )
            .help("put a blank line between the tag and the text");
        }
    }
}

/// Where any of two bytes stands in the block's prose.
fn literal<'d>(doc: &'d Document, block: Node<'d>, a: u8, b: u8) -> impl Iterator<Item = usize> {
    let texts = block.inlines().iter().filter(|inline| inline.kind == InlineKind::Text);
    texts.flat_map(move |inline| {
        let found = memchr::memchr2_iter(a, b, doc.source(inline.span).as_bytes());
        found.map(|at| inline.span.start() + at)
    })
}

fn literal_brackets<'d>(
    doc: &'d Document,
    block: Node<'d>,
) -> impl Iterator<Item = (Span, Brackets<'d>)> {
    let (whole, mut open) = (block.span(), Vec::new());
    literal(doc, block, b'[', b']').filter_map(move |at| {
        if doc.text.as_bytes()[at] == b'[' {
            open.push(at);
            return None;
        }
        let start = open.pop();
        let text = start.map_or("", |start| &doc.text[start + 1..at]);
        let after = doc.text.get(at + 1..whole.end())?;
        let brackets = Brackets {
            before: start.and_then(|start| doc.text.get(whole.start()..start)),
            text: &text[..text.floor_char_boundary(LONGEST_DESTINATION)],
            after: &after[..after.floor_char_boundary(LONGEST_DESTINATION)],
        };
        Some((Span::new(start.unwrap_or(at), at + 1), brackets))
    })
}

impl Brackets<'_> {
    fn is_image(&self) -> bool {
        self.before.is_some_and(|before| before.ends_with('!'))
    }

    /// As in `grid[i]` or `rows()[0]`.
    fn is_index(&self) -> bool {
        let is_operand = |c: char| c.is_ascii_alphanumeric() || "])_".contains(c);
        self.before.is_some_and(|before| before.ends_with(is_operand))
    }

    /// Several words inside a sentence, and then a label that is no name from a program. Tags such
    /// as `[docs][urgent]` are not.
    fn reads_as_link(&self) -> bool {
        let label = self.after.split(']').next().unwrap_or_default();
        let follows_word = |before: &str| before.trim_end().ends_with(char::is_alphabetic);
        self.text.trim().contains(' ')
            && self.before.is_some_and(follows_word)
            && !label.contains(|c: char| c.is_uppercase() || c == '_')
    }

    /// What is wrong, and how much of the text after the `]` belongs to it.
    fn fault(
        &self,
        doc: &Document,
        labels: &LazyCell<Labels, impl FnOnce() -> Labels>,
    ) -> Option<(&'static str, usize)> {
        match self.after.chars().next()? {
            '(' => self.bad_destination(doc),
            '[' if self.has_glued_definition(doc) => None,
            '[' => match **labels {
                Labels::Here => self.undefined_label(),
                Labels::Nowhere if self.reads_as_link() => self.undefined_label(),
                Labels::Nowhere | Labels::PerhapsElsewhere => None,
            },
            _ => self.gap(),
        }
    }

    fn bad_destination(&self, doc: &Document) -> Option<(&'static str, usize)> {
        let rest = &self.after["(".len()..];
        let closed = rest.split_once(')').map(|(destination, _)| destination);
        let destination = closed.unwrap_or_else(|| rest.lines().next().unwrap_or_default());
        let first_word = destination.split(char::is_whitespace).next().unwrap_or_default();
        if holds_template(destination) || (self.is_index() && !is_url(first_word)) {
            return None;
        }
        let fault = match (self.before, closed) {
            (None, _) => "no `[` opens this link",
            (_, None) => "no `)` closes the destination",
            _ if doc.dialect.lenient => return None,
            _ if !destination.trim().contains(char::is_whitespace) => {
                "the brackets make no link: they hold another, or the destination is unbalanced"
            }
            _ if self.is_image() && is_local_path_with_space(destination) => return None,
            _ => "the destination holds a space",
        };
        Some((fault, "(".len() + first_word.len()))
    }

    fn gap(&self) -> Option<(&'static str, usize)> {
        let rest = self.after.trim_start().strip_prefix('(')?;
        let url = rest.split_once(')')?.0.split(" \"").next()?;
        let is_text = self.text.contains(|c: char| !c.is_ascii_digit() && !c.is_whitespace());
        let length = self.after.len() - rest.len() + url.len();
        (is_text && is_url(url.trim()))
            .then_some(("a gap between `]` and `(` keeps this from being a link", length))
    }

    /// Older renderers also take a definition that is the last line of its paragraph.
    fn has_glued_definition(&self, doc: &Document) -> bool {
        if !doc.dialect.lenient {
            return false;
        }
        let Some((label, rest)) = self.after.split_once(']') else { return false };
        let definition = format!("{label}]:");
        rest.lines().any(|line| line.trim_start().starts_with(&definition))
    }

    fn undefined_label(&self) -> Option<(&'static str, usize)> {
        let written = self.after["[".len()..].split_once(']')?.0;
        let label = if written.is_empty() { self.text } else { written };
        let is_citation = |text: &str| text.starts_with('^') || !text.contains(char::is_alphabetic);
        // Documentation tools resolve the names of a program's items themselves.
        let is_item = !label.contains(' ') && label.contains(['.', ':', '`']);
        let is_link = self.before.is_some()
            && !self.is_index()
            && !is_citation(self.text)
            && !label.starts_with('^')
            && !label.contains('[')
            && !is_item
            && !holds_template(label);
        is_link.then_some(("no definition has this label", written.len() + "[]".len()))
    }
}

/// Such an image is reported as `img-spaces-in-path`.
fn is_local_path_with_space(destination: &str) -> bool {
    !destination.contains("//") && !destination.contains(['"', '='])
}

/// `(text)[URL]`.
fn check_swapped(doc: &Document, block: Node, out: &mut Findings) {
    for at in literal(doc, block, b'[', b'[').filter(|&at| doc.text[..at].ends_with(')')) {
        let rest = doc.text.get(at + 1..block.span().end()).unwrap_or_default();
        let near = &rest[..rest.floor_char_boundary(LONGEST_DESTINATION)];
        let Some((url, after)) = near.split_once(']') else { continue };
        let before = &doc.text[block.span().start().min(at)..at];
        let before =
            &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_DESTINATION))..];
        if is_url(url)
            && !after.starts_with(['(', '['])
            && let Some(open) = before.rfind('(')
        {
            let is_image = before[..open].ends_with('!');
            let span = Span::of(&before[open..], doc.text).joined(Span::at(at + url.len() + 2));
            let rule = if is_image { &MALFORMED_IMAGE } else { &MALFORMED_LINK };
            out.report(rule, Location::in_doc(doc, span), "the brackets are the wrong way round")
                .help("write `[text](URL)`");
        }
    }
}

fn is_url(text: &str) -> bool {
    let path = text.split('#').next().unwrap_or_default();
    let has_scheme = text.starts_with("mailto:")
        || text
            .split_once("://")
            .is_some_and(|(scheme, _)| scheme.chars().all(char::is_alphabetic));
    let is_path = text.starts_with('/') || text.starts_with("./") || text.starts_with("../");
    (has_scheme || is_path || path.ends_with(".md")) && !text.contains(char::is_whitespace)
}
