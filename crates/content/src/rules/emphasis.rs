//! CC2: stars and underscores that were meant as emphasis, and that the parser left as text.

use canonry_model::{Findings, Location, Rule, Safety, Severity};
use canonry_syntax::prose::{is_cjk, is_quote};
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, InlineKind, Node};

use crate::edits::{self, Edit, SideEffects};
use crate::page::Page;
use crate::text::blocks_showing;

pub static BROKEN_ITALIC: Rule = Rule {
    name: "broken-italic",
    severity: Severity::Warning,
    group: "CC2",
    concern: None,
    summary: "Emphasis that is opened and never closed",
    why: "Readers see the star or underscore, and no emphasis. Names, globs, arithmetic and \
          footnote stars are left alone.",
    fix: Some(
        "Review: closes the bold of a heading or a short label, or in a list makes the star an item.",
    ),
    bad: &[("docs/tides.md", "# Tides\n\nNever sail **at low water.\n")],
    good: &[("docs/tides.md", "# Tides\n\nThe log_book files match *.log, at 2 * 3 a day.\n")],
};

pub static SPLIT_ITALIC: Rule = Rule {
    name: "split-italic",
    severity: Severity::Warning,
    group: "CC2",
    concern: None,
    summary: "A pair of emphasis markers that does not take",
    why: "White space just inside a marker, or punctuation inside and a letter outside, makes \
          Markdown show both markers as they are. Converters from HTML often write this.",
    fix: Some(
        "Safe: moves white space out of what can only be bold markers. Review: the other cases.",
    ),
    bad: &[("docs/tides.md", "# Tides\n\n**High water: **noon\n")],
    good: &[("docs/tides.md", "# Tides\n\n**High water:** noon\n")],
};

/// Words that programmers write with stars in front.
const STARRED_NAMES: &[&str] = &["nix", "nixes", "BSD", "BSDs", "args", "argv", "kwargs", "kw"];
/// And with an underscore: C's keywords.
const UNDERSCORED_NAMES: &[&str] = &["Atomic", "Bool", "Complex", "Generic", "Noreturn", "Pragma"];
const C_TYPES: &[&str] = &["char", "const", "int", "unsigned", "void", "FILE"];
/// No word beside a marker is read further than this many bytes.
const LONGEST_WORD: usize = 80;

/// A run of `*` or `_` that shows as text.
#[derive(Clone, Copy)]
struct Marker<'a> {
    span: Span,
    text: &'a str,
    /// The rest of its block on either side.
    before: &'a str,
    after: &'a str,
    starts_line: bool,
}

/// Why two markers that belong together are no emphasis.
#[derive(Clone, Copy, PartialEq)]
enum Split {
    Space,
    Punctuation,
    /// There is only white space between them.
    Empty,
}

pub fn check(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    let mut footnote = 0;
    for block in blocks_showing(doc, *b"*_") {
        let markers = markers(doc, block);
        let mut rest = markers.as_slice();
        while let [marker, later @ ..] = rest {
            rest = later;
            if let Some(second) = later.first()
                && let Some(split) = split(*marker, *second)
            {
                report_split(doc, [*marker, *second], split, markers.len() == 2, out);
                rest = &later[1..];
            } else if marker.is_gap_before_emphasis(doc) {
                report_gap(doc, *marker, out);
            } else if marker.is_opener() && !marker.is_footnote(footnote) {
                let partner = later.first().filter(|it| it.could_close(*marker));
                // A template tag is parsed as a word, which the renderer never meets there.
                if !partner.is_some_and(|it| doc.dialect.lenient || it.after.starts_with('{')) {
                    report_unclosed(doc, block, *marker, later.is_empty(), out);
                }
            }
            if marker.text.starts_with('*') && (marker.ends_word() || marker.ends_clause()) {
                footnote = footnote.max(marker.text.len());
            }
        }
        if block.inlines().iter().any(|it| is_escaped_star(doc, it.kind, it.span)) {
            footnote = footnote.max(1);
        }
    }
}

fn is_escaped_star(doc: &Document, kind: InlineKind, span: Span) -> bool {
    kind == InlineKind::Escape
        && doc.source(span) == "\\*"
        && !doc.text[..span.start()].ends_with(char::is_whitespace)
}

fn markers<'a>(doc: &Document<'a>, block: Node) -> Vec<Marker<'a>> {
    let (inlines, whole, mut found) = (block.inlines(), block.span(), Vec::<Marker>::new());
    for (index, inline) in inlines.iter().enumerate() {
        // Alt text is plain text, so no emphasis is lost in it.
        if inline.kind != InlineKind::Text || inline.style.image {
            continue;
        }
        let (source, mut read_to) = (doc.source(inline.span).as_bytes(), 0);
        for at in memchr::memchr2_iter(b'*', b'_', source) {
            if at < read_to {
                continue;
            }
            read_to = at + source[at..].iter().take_while(|&&byte| byte == source[at]).count();
            let span = Span::new(at, read_to).shifted(inline.span.start());
            let follows_break = |previous: usize| {
                matches!(inlines[previous].kind, InlineKind::SoftBreak | InlineKind::HardBreak)
            };
            let marker = Marker {
                span,
                text: doc.source(span),
                before: &doc.text[whole.start().min(span.start())..span.start()],
                after: &doc.text[span.end()..whole.end().max(span.end())],
                starts_line: at == 0 && index.checked_sub(1).is_none_or(follows_break),
            };
            if span.len() <= 3 && !marker.is_within_name() {
                found.push(marker);
            }
        }
    }
    found
}

impl<'a> Marker<'a> {
    fn is_within_name(self) -> bool {
        let is_plain = |c: char| c.is_ascii_alphanumeric();
        self.text.starts_with('_')
            && self.before.ends_with(is_plain)
            && self.after.starts_with(is_plain)
    }

    fn word_before(self) -> &'a str {
        let before = self.before.trim_end();
        let near = &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_WORD))..];
        near.rsplit(char::is_whitespace).next().unwrap_or_default()
    }

    fn word_after(self) -> &'a str {
        let after = self.after.trim_start();
        let near = &after[..after.floor_char_boundary(LONGEST_WORD)];
        near.split(char::is_whitespace).next().unwrap_or_default()
    }

    fn follows_gap(self) -> bool {
        self.starts_line || self.before.ends_with(|c: char| c.is_whitespace() || "([{".contains(c))
    }

    fn is_on_known_name(self) -> bool {
        let name = self.word_after().split(|c: char| !c.is_alphanumeric()).next();
        let names = if self.text.starts_with('*') { STARRED_NAMES } else { UNDERSCORED_NAMES };
        name.is_some_and(|name| names.contains(&name))
    }

    /// As in `char *name` or `last = *node`.
    fn is_pointer(self) -> bool {
        let before = self.word_before().trim_start_matches('(');
        let is_type = C_TYPES.contains(&before) || before.contains('_');
        self.text.starts_with('*')
            && !self.starts_line
            && self.after.starts_with(|c: char| c.is_ascii_lowercase())
            && (is_type || before.ends_with('='))
    }

    fn is_opener(self) -> bool {
        if !self.follows_gap() || self.after.starts_with(char::is_whitespace) {
            return false;
        }
        let word = self.word_after();
        let name = word.trim_start_matches(is_quote);
        let mut letters = name.chars();
        let Some(first) = letters.next().filter(|c| c.is_alphabetic()) else { return false };
        let is_code = name.contains('(')
            || name
                .trim_end_matches(|c: char| !c.is_alphanumeric())
                .contains(['.', '/', '\\', '_']);
        let is_capitalised = first.is_uppercase()
            && letters.take_while(|c| c.is_alphanumeric()).all(char::is_lowercase);
        let suits_marker = self.text.starts_with('*') || name != word || is_capitalised;
        suits_marker
            && !is_code
            && !self.is_pointer()
            && !self.is_factor()
            && !self.is_on_known_name()
    }

    /// `footnote` is the most stars that an earlier word ends in.
    fn is_footnote(self, footnote: usize) -> bool {
        self.starts_line && self.text.starts_with('*') && self.text.len() <= footnote
    }

    fn ends_word(self) -> bool {
        !self.follows_gap() && !self.after.starts_with(char::is_alphanumeric)
    }

    /// As a footnote's star does that a space parts from its word.
    fn ends_clause(self) -> bool {
        let next = self.after.trim_start_matches(' ').chars().next();
        !self.starts_line && next.is_none_or(|c| "\r\n.,;:)".contains(c))
    }

    /// As in `2 *width` or `(a + b) *c`.
    fn is_factor(self) -> bool {
        let before = self.word_before();
        let is_number = !before.is_empty() && before.bytes().all(|byte| byte.is_ascii_digit());
        let is_variable = self.word_after().trim_end_matches(is_punctuation).len() == 1;
        self.text == "*"
            && !self.starts_line
            && self.after.starts_with(char::is_lowercase)
            && (is_number || (is_variable && before.ends_with(')')))
    }

    fn could_close(self, opener: Self) -> bool {
        self.text == opener.text && !self.follows_gap()
    }

    /// Between two words and apart from both, as an operator is.
    fn stands_apart(self) -> bool {
        !self.starts_line
            && self.before.ends_with(' ')
            && self.after.starts_with(' ')
            && self.after.trim_start().starts_with(char::is_alphanumeric)
    }

    /// Between two numbers or one-letter names, or with spaces around it before a number.
    fn is_operator(self) -> bool {
        let is_operand = |word: &str| {
            let word = word.trim_matches(|c: char| !c.is_alphanumeric());
            let is_letter = word.len() == 1;
            let is_number = word.starts_with(|c: char| c.is_ascii_digit())
                && word.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
            is_letter || is_number
        };
        let is_power = self.before.ends_with(' ')
            && self
                .after
                .strip_prefix(' ')
                .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        !self.starts_line
            && (is_power || is_operand(self.word_before()))
            && is_operand(self.word_after())
    }

    /// The first star of `* *text*`.
    fn is_gap_before_emphasis(self, doc: &Document) -> bool {
        let opener = self.span.end() + " ".len();
        self.text == "*"
            && !self.starts_line
            && self.follows_gap()
            && self.after.strip_prefix(" *").is_some_and(|it| it.starts_with(char::is_alphabetic))
            && doc.inline_at(opener).is_none()
            && !self.is_operator()
    }
}

fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric() && !c.is_whitespace()
}

fn split(first: Marker, second: Marker) -> Option<Split> {
    let inner = &first.after[..second.span.start() - first.span.end()];
    let is_bold = first.text == "**" && second.text == "**";
    if is_bold && inner.trim_matches([' ', '\u{a0}']).is_empty() && !first.follows_gap() {
        return Some(Split::Empty);
    }
    if first.text != second.text
        || !inner.contains(char::is_alphanumeric)
        || first.is_operator()
        || second.is_operator()
    {
        return None;
    }
    let spaces = (inner.starts_with(char::is_whitespace), inner.ends_with(char::is_whitespace));
    let is_plausible = first.is_opener()
        || match (first.text, spaces) {
            ("*" | "_", _) => false,
            _ if inner.contains('\n') => false,
            (text, (true, true)) => text == "**",
            (_, (true, false)) => true,
            // Not a glob, nor a name such as `__init`.
            (text, (false, _)) => {
                text.starts_with('*')
                    && !inner.starts_with(['/', '\\', '.', '*', ',', ')'])
                    && !first.is_on_known_name()
            }
        };
    let is_glob =
        second.after.starts_with('/') || second.before.ends_with('/') && !first.is_opener();
    if !is_plausible || is_glob {
        return None;
    }
    if spaces != (false, false) {
        return Some(Split::Space);
    }
    (opens_against_letter(first) || closes_against_letter(second)).then_some(Split::Punctuation)
}

fn opens_against_letter(marker: Marker) -> bool {
    marker.before.ends_with(char::is_alphanumeric) && marker.after.starts_with(is_punctuation)
}

fn closes_against_letter(marker: Marker) -> bool {
    marker.before.ends_with(is_punctuation) && marker.after.starts_with(char::is_alphanumeric)
}

/// `is_only_pair` says that the block shows no other marker, which either could belong to instead.
fn report_split(
    doc: &Document,
    [first, second]: [Marker; 2],
    split: Split,
    is_only_pair: bool,
    out: &mut Findings,
) {
    let inner = &doc.text[first.span.end()..second.span.start()];
    let is_breaking = |c: char| c.is_whitespace() && c != '\u{a0}';
    let renders = match split {
        Split::Space | Split::Empty => {
            doc.dialect.nbsp_is_letter && inner.trim_matches(is_breaking) == inner
        }
        Split::Punctuation => doc.dialect.lenient,
    };
    if renders {
        return;
    }
    let (cause, description, edits) = match split {
        Split::Space => (
            "white space just inside",
            "move the space outside the markers",
            spaces_moved_out(doc, first, second, inner),
        ),
        Split::Empty => (
            "nothing but white space inside",
            "remove the markers",
            vec![Edit::delete(first.span), Edit::delete(second.span)],
        ),
        Split::Punctuation => (
            "punctuation inside and a letter outside",
            "put a space outside the markers",
            spaces_put_in(first, second),
        ),
    };
    let message = format!("`{}` shows as text: it has {cause}", first.text);
    let finding =
        out.report(&SPLIT_ITALIC, Location::in_doc(doc, first.span.joined(second.span)), message);
    let touches_cjk = first.before.ends_with(is_cjk) || second.after.starts_with(is_cjk);
    if edits.is_empty() || touches_cjk || (first.stands_apart() && second.stands_apart()) {
        return;
    }
    if split == Split::Space && edits::can_parse_again(doc, first.span) {
        // One edit for the pair and its text, since all that a safe fix leaves must keep its style.
        let whole = Edit::joined(doc, first.span.joined(second.span), &edits);
        if !edits::hides_markers(doc, &whole, 2 * first.text.len()) {
            return;
        }
        let is_sure =
            is_surely_bold(first, second, inner) && (is_only_pair || !doc.dialect.lenient);
        if is_sure && !SideEffects::of(doc, &edits).renames {
            finding.fix(edits::fix(doc, Safety::Safe, description, [whole]));
            return;
        }
    }
    finding.fix(edits::fix(doc, Safety::Review, description, edits));
}

/// Not `char** a, int** b`, `pass **this and **that`, or two footnotes.
fn is_surely_bold(first: Marker, second: Marker, inner: &str) -> bool {
    if first.text.len() != 2 || inner.contains(['\n', '*']) {
        return false;
    }
    if inner.starts_with(char::is_whitespace) {
        return (first.follows_gap() && second.ends_word())
            || (first.starts_line && second.after.trim().is_empty());
    }
    let is_label = inner.trim_end().ends_with([':', '.', '!', '?']);
    let may_open = second.after.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    first.follows_gap() && (is_label || !may_open)
}

fn spaces_moved_out(doc: &Document, first: Marker, second: Marker, inner: &str) -> Vec<Edit> {
    let text = Span::of(inner.trim(), doc.text);
    let opening = Span::new(first.span.start(), text.start());
    let closing = Span::new(text.end(), second.span.end());
    if second.starts_line || doc.source(opening).contains('\n') {
        return Vec::new();
    }
    let space_unless = |is_spaced: bool| if is_spaced { "" } else { " " };
    let mut edits = Vec::new();
    if opening != first.span {
        edits.push(Edit::new(opening, [space_unless(first.follows_gap()), first.text].concat()));
    }
    if closing != second.span {
        let is_spaced = second
            .after
            .chars()
            .next()
            .is_none_or(|c| c.is_whitespace() || matches!(c, '.' | ',' | ')' | ']'));
        edits.push(Edit::new(closing, [second.text, space_unless(is_spaced)].concat()));
    }
    edits
}

fn spaces_put_in(first: Marker, second: Marker) -> Vec<Edit> {
    let before = opens_against_letter(first).then_some(first.span.start());
    let after = closes_against_letter(second).then_some(second.span.end());
    before.into_iter().chain(after).map(|at| Edit::new(Span::at(at), " ")).collect()
}

fn report_gap(doc: &Document, marker: Marker, out: &mut Findings) {
    let stray = [Edit::delete(Span::new(marker.span.start(), marker.span.end() + " ".len()))];
    out.report(&SPLIT_ITALIC, Location::in_doc(doc, marker.span), "a stray `*` before emphasis")
        .fix(edits::fix(doc, Safety::Review, "remove the stray star", stray));
}

fn report_unclosed(doc: &Document, block: Node, marker: Marker, is_last: bool, out: &mut Findings) {
    let message = format!("`{}` opens emphasis that is never closed", marker.text);
    let finding = out.report(&BROKEN_ITALIC, Location::in_doc(doc, marker.span), message);
    let style = doc.inline_at(marker.span.start()).map(|inline| inline.style).unwrap_or_default();
    let is_bullet = marker.starts_line
        && marker.text == "*"
        && !marker.before.is_empty()
        && block.parent().is_some_and(|parent| parent.kind() == BlockKind::Item);
    if is_bullet {
        let space = [Edit::new(Span::at(marker.span.end()), " ")];
        finding.fix(edits::fix(doc, Safety::Review, "make it a list item", space));
    } else if is_last
        && !(style.link || style.image || style.emphasis || style.strong)
        && is_bold_to_the_end(block, marker)
    {
        let close = [Edit::new(Span::at(end_of_text(doc, block)), marker.text.to_owned())];
        finding.fix(edits::fix(doc, Safety::Review, "close it at the end of the block", close));
    }
}

/// A lone star is more often a footnote, a bullet or a glob, and in a sentence nothing tells where
/// bold should end.
fn is_bold_to_the_end(block: Node, marker: Marker) -> bool {
    const LONGEST_LABEL: usize = 5;
    let words = marker.after.trim_end().trim_end_matches(':');
    let is_label = marker.before.is_empty()
        && marker.after.trim_end().ends_with(':')
        && words.split_whitespace().count() <= LONGEST_LABEL;
    marker.text == "**"
        && !words.contains([':', '.', '*', '\n'])
        && (is_label || block.heading_level().is_some())
}

/// Before a heading's closing marks or id, and after all that closes a link or other emphasis.
fn end_of_text(doc: &Document, block: Node) -> usize {
    let is_attribute_list = |source: &str| source.starts_with("{:") || source.starts_with("{#");
    let shown = block.inlines().iter().rfind(|inline| {
        let source = doc.source(inline.span);
        !source.trim().is_empty()
            && inline.kind != InlineKind::Comment
            && !is_attribute_list(source)
    });
    let ends = shown
        .map(|it| it.span.end())
        .into_iter()
        .chain(block.links().iter().map(|it| it.span.end()));
    let end = ends.max().unwrap_or(block.span().end());
    let end = doc.text.len() - doc.text[end..].trim_start_matches(['*', '_', '~']).len();
    doc.text[..end].trim_end().len()
}
