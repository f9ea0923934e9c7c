//! Telling stray no-break spaces, joiners and their kin from those that belong to the text.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use canonry_syntax::prose::{Script, is_dash, is_quote};
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, InlineKind};

use crate::code_pages::Garbled;
use crate::edits::Edit;
use crate::language::LanguageCode;
use crate::page::{Neighbour, Page};

const NBSP: char = '\u{a0}';
const SOFT_HYPHEN: char = '\u{ad}';
const REPLACEMENT: char = '\u{fffd}';
const ZERO_WIDTH: [char; 4] = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{feff}'];
const SPACES: [char; 3] = [' ', '\t', NBSP];
/// A word this long may need a place to break.
const LONG_WORD: usize = 12;
/// No word beside a character is read further than this.
const LONGEST_WORD: usize = 40;

/// The stray characters of some text, each with the edit that mends it, in order.
#[derive(Default)]
pub struct Strays {
    pub nbsp: Vec<Edit>,
    pub zero_width: Vec<Edit>,
    pub soft_hyphens: Vec<Edit>,
    pub replacements: Vec<Edit>,
}

impl Strays {
    /// Looks through `parts` of `whole`, which is the body or a front matter value.
    pub fn find(page: &Page, whole: Span, parts: &[Span], garbled: &[Garbled]) -> Self {
        static SUSPECTS: LazyLock<AhoCorasick> = LazyLock::new(|| {
            let all = ZERO_WIDTH.iter().chain(&[NBSP, SOFT_HYPHEN, REPLACEMENT]);
            // Only this kind of match has the vectorised search.
            let mut builder = AhoCorasick::builder();
            builder.match_kind(MatchKind::LeftmostFirst);
            builder.build(all.map(char::to_string)).expect("the patterns are few")
        });
        let (doc, mut strays) = (page.doc, Self::default());
        let mut read_to = 0;
        for &part in parts {
            for found in SUSPECTS.find_iter(doc.source(part)) {
                let span = Span::from(found.range()).shifted(part.start());
                if span.start() < read_to || Garbled::holds(garbled, span.start()) {
                    continue;
                }
                let line = doc.lines().span_at(span.start());
                let line = Span::new(line.start().max(whole.start()), line.end().min(whole.end()));
                read_to = strays.judge(Spot { page, line, span, garbled }).end();
            }
        }
        strays
    }

    /// Returns how much was judged.
    fn judge(&mut self, spot: Spot) -> Span {
        let (spot, list, edit) = match spot.source().chars().next() {
            Some(NBSP) => {
                let run = spot.widened(&SPACES);
                (run, &mut self.nbsp, run.stray_space())
            }
            Some(SOFT_HYPHEN) => {
                (spot, &mut self.soft_hyphens, spot.delete_if(!spot.in_long_word()))
            }
            Some(REPLACEMENT) => {
                let run = spot.widened(&[REPLACEMENT]);
                (run, &mut self.replacements, run.delete_if(!run.is_quoted()))
            }
            _ => {
                let run = spot.widened(&ZERO_WIDTH);
                (run, &mut self.zero_width, run.delete_if(!run.is_spelling()))
            }
        };
        list.extend(edit);
        spot.span
    }
}

/// Some characters within their line.
#[derive(Clone, Copy)]
struct Spot<'a, 'p> {
    page: &'a Page<'p>,
    line: Span,
    span: Span,
    garbled: &'a [Garbled],
}

impl<'a> Spot<'a, '_> {
    fn source(self) -> &'a str {
        self.page.doc.source(self.span)
    }

    fn before(self) -> &'a str {
        &self.page.doc.text[self.line.start()..self.span.start()]
    }

    fn after(self) -> &'a str {
        &self.page.doc.text[self.span.end()..self.line.end()]
    }

    fn widened(self, chars: &[char]) -> Self {
        let mut start = self.line.start() + self.before().trim_end_matches(chars).len();
        // The no-break space that ends a garbled character stays with it.
        while start < self.span.start() && Garbled::holds(self.garbled, start) {
            start = self.page.doc.text.ceil_char_boundary(start + 1);
        }
        let end = self.line.end() - self.after().trim_start_matches(chars).len();
        Self { span: Span::new(start, end), ..self }
    }

    fn delete_if(self, is_stray: bool) -> Option<Edit> {
        is_stray.then(|| Edit::delete(self.span))
    }

    fn in_long_word(self) -> bool {
        fn letters(chars: impl Iterator<Item = char>) -> usize {
            let is_of_word = |&c: &char| c.is_alphabetic() || Script::of(c) == Script::Latin;
            let word =
                chars.take(LONGEST_WORD).filter(|&c| c != SOFT_HYPHEN).take_while(is_of_word);
            word.filter(|c| c.is_alphabetic()).count()
        }
        let (before, after) = (letters(self.before().chars().rev()), letters(self.after().chars()));
        before > 0 && after > 0 && before + after >= LONG_WORD
    }

    fn is_quoted(self) -> bool {
        self.source().chars().count() == 1
            && self.before().ends_with(|c| is_quote(c) || "([{<「".contains(c))
            && self.after().starts_with(|c| is_quote(c) || ")]}>」".contains(c))
    }

    /// Whether zero-width characters are part of how the text beside them is written.
    fn is_spelling(self) -> bool {
        let sides = [self.before().chars().next_back(), self.after().chars().next()];
        let is_beside =
            |wanted: [Script; 2]| sides.iter().flatten().any(|&c| wanted.contains(&Script::of(c)));
        // A colon ends or begins an emoji's short name.
        let is_emoji = |c: char| c == ':' || Script::of(c) == Script::Emoji;
        match self.source() {
            "\u{200b}" => is_beside([Script::Unspaced, Script::Cjk]),
            "\u{200d}" if sides.iter().all(|side| side.is_some_and(is_emoji)) => true,
            run => {
                run.contains(['\u{200c}', '\u{200d}'])
                    && is_beside([Script::Joining, Script::Unspaced])
            }
        }
    }

    /// The edit for a run of white space that holds a no-break space, unless that is meant.
    fn stray_space(self) -> Option<Edit> {
        let doc = self.page.doc;
        let nbsp = self.span.start() + self.source().find(NBSP)?;
        let block = doc.node_at(nbsp).filter(|node| node.is_text());
        let starts_line = self.before().trim_start_matches(['>', ' ', '\t']).is_empty();
        if starts_line && self.after().is_empty() {
            return Some(Edit::delete(self.span));
        }
        let is_indentation =
            starts_line || block.is_some_and(|it| it.span().start() >= self.span.start());
        if is_indentation || self.is_all_of_element() || self.is_just_inside_emphasis(nbsp) {
            return None;
        }
        if self.after().is_empty() {
            let hard_break = if self.source().ends_with("  ") { "  ".len() } else { 0 };
            return Some(Edit::delete(Span::new(self.span.start(), self.span.end() - hard_break)));
        }
        let is_single = self.span.len() == NBSP.len_utf8();
        if is_single && self.is_typography() {
            return None;
        }
        let ends_cell =
            block.is_some_and(|it| it.kind() == BlockKind::Cell) && self.after().starts_with('|');
        if ends_cell {
            let length = self.source().trim_end_matches([' ', '\t']).len();
            return Some(Edit::delete(Span::new(0, length).shifted(self.span.start())));
        }
        // Where a no-break space belongs, it is the others beside it that are stray.
        let belongs = self.is_typography() && !self.follows_block_marker();
        Some(Edit::new(self.span, if belongs { "\u{a0}" } else { " " }))
    }

    /// Whether a plain space here would make a list item or a heading of the line.
    fn follows_block_marker(self) -> bool {
        regex::regex!(r"^[ \t>]*(?:[-+*]|#+|[0-9]+[.)])$").is_match(self.before())
    }

    fn is_all_of_element(self) -> bool {
        let doc = self.page.doc;
        let earlier =
            &doc.tags[..doc.tags.partition_point(|it| it.span.end() <= self.span.start())];
        let opens =
            earlier.last().is_some_and(|it| it.span.end() == self.span.start() && !it.closing);
        (opens && self.after().starts_with("</")) || self.before().ends_with('|')
    }

    /// A marker beside the run is literal because of it, or else the run lies within the emphasis.
    fn is_just_inside_emphasis(self, nbsp: usize) -> bool {
        let doc = self.page.doc;
        let style = doc.inline_at(nbsp).map(|inline| inline.style).unwrap_or_default();
        let is_inside = |marker: usize| {
            style.emphasis
                || style.strong
                || doc.inline_at(marker).is_some_and(|inline| inline.kind == InlineKind::Text)
        };
        (self.before().ends_with(['*', '_'])
            && self.source().starts_with(NBSP)
            && is_inside(self.span.start() - 1))
            || (self.after().starts_with(['*', '_'])
                && self.source().ends_with(NBSP)
                && is_inside(self.span.end()))
    }

    /// Whether one no-break space does what a typesetter would use it for.
    fn is_typography(self) -> bool {
        let in_prose = self.page.doc.inline_at(self.span.start());
        let (before, after) = match in_prose.map(|inline| inline.kind) {
            Some(InlineKind::Text) => {
                (self.page.before(self.span.start()), self.page.after(self.span.end()))
            }
            _ => (Neighbour::Text(self.before()), Neighbour::Text(self.after())),
        };
        let as_text = |side| match side {
            Neighbour::Text(text) => Some(text),
            Neighbour::Other(InlineKind::CodeSpan | InlineKind::Code | InlineKind::Url) => {
                Some("word")
            }
            Neighbour::Other(_) | Neighbour::Nothing => None,
        };
        let (Some(before), Some(after)) = (as_text(before), as_text(after)) else { return true };
        let binds = |c: char| !c.is_alphabetic() && !is_quote(c) && !".,:;!?()[]… ".contains(c);
        let last_word =
            || before.chars().rev().take(LONGEST_WORD).take_while(|c| !c.is_whitespace());
        let letters = || last_word().filter(|c| c.is_alphabetic());
        let is_name = letters().last().is_some_and(char::is_uppercase)
            && after.starts_with(char::is_uppercase);
        let is_short = (1..=2).contains(&letters().count());
        // Pandoc's editors put one after `e.g.`, as typesetters do.
        let is_abbreviation = is_short && last_word().filter(|&c| c == '.').count() == 2;
        before.ends_with(|c| binds(c) || is_dash(c) || "«‹".contains(c))
            || after.starts_with(|c| binds(c) || ":;!?»›".contains(c))
            || is_name
            || is_abbreviation
            || (is_short && !self.page.language.is_some_and(LanguageCode::is_english))
    }
}
