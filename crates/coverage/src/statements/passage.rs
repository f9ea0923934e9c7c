//! The readable text of one block, as sentences of tokens that know their place in the file.

use canonry_syntax::prose::{Stops, ends_sentence};
use canonry_syntax::text::Span;
use canonry_syntax::{Document, Node, Plain};

use crate::words::{Lexicon, Milestone, Role, Token, TokenKind, has};
use canonry_game::{SourceLine, is_history_title};

/// Each count looks over its whole sentence, so text without full stops is cut at this length.
const LONGEST_SENTENCE: usize = 600;
/// The most tokens in the label of a line such as `**Enemy count**: 5`.
const LONGEST_LABEL: usize = 8;

pub struct Passage<'d> {
    doc: &'d Document<'d>,
    pub lexicon: &'d Lexicon,
    plain: Plain,
    pub tokens: Vec<Token>,
}

impl<'d> Passage<'d> {
    /// Struck text is left out.
    pub fn of(doc: &'d Document<'d>, node: Node<'d>, lexicon: &'d Lexicon) -> Self {
        let plain = node.plain_unstruck();
        let mut tokens = lexicon.tokens(&plain.text);
        mark_quoted(&mut tokens);
        Self { doc, lexicon, plain, tokens }
    }

    /// Without their closing marks.
    pub fn sentences(&self) -> impl Iterator<Item = &[Token]> {
        let mut start = 0;
        (1..=self.tokens.len()).filter_map(move |end| {
            let stops = self.is_full_stop(end - 1);
            let ends = stops
                || end == self.tokens.len()
                || end - start == LONGEST_SENTENCE
                || self.opens_labelled_line(end);
            let first = if ends { std::mem::replace(&mut start, end) } else { return None };
            Some(&self.tokens[first..end - usize::from(stops)]).filter(|words| !words.is_empty())
        })
    }

    fn is_full_stop(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        if !token.is_mark(".。!?") {
            return false;
        }
        let abbreviates = at > 0 && self.tokens[at - 1].is(Role::Abbreviation);
        // In `3. Enemies` the stop belongs to the numbering.
        let numbers = at == 1 && self.tokens[0].range.len() <= 2;
        if token.is_mark(".") && (abbreviates || numbers) {
            return false;
        }
        ends_sentence(&self.plain.text, token.range.start, Stops::Anywhere)
    }

    /// Lines of `**Label**: value` follow one another without full stops.
    fn opens_labelled_line(&self, at: usize) -> bool {
        let gap = self.tokens[at - 1].range.end..self.tokens[at].range.start;
        self.plain.text[gap].contains('\n')
            && self.is_bold(&self.tokens[at])
            && self.tokens[at].meaning.number.is_none()
            && self.tokens[at..].iter().take(LONGEST_LABEL).any(|token| token.is_mark(":"))
    }

    pub fn is_bold(&self, token: &Token) -> bool {
        self.plain.inline_at(token.range.start).is_some_and(|inline| inline.style.strong)
    }

    /// Some of this passage's tokens as they are written, on one line.
    pub fn text(&self, tokens: &[Token]) -> String {
        self.plain.text[range(tokens)].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Whether `title`, some of its tokens, stands over history or what is out of scope.
    pub fn is_unread_title(&self, title: &[Token]) -> bool {
        has(title, Role::Unread) || is_history_title(&self.text(title))
    }

    pub fn span_of(&self, token: &Token) -> Span {
        self.plain.span(token.range.clone())
    }

    pub fn source(&self, tokens: &[Token]) -> SourceLine {
        SourceLine::new(self.doc.path, &self.doc.lines(), self.plain.span(range(tokens)))
    }
}

fn range(tokens: &[Token]) -> std::ops::Range<usize> {
    let start = tokens.iter().map(|token| token.range.start).min().unwrap_or(0);
    start..tokens.iter().map(|token| token.range.end).max().unwrap_or(0)
}

fn mark_quoted(tokens: &mut [Token]) {
    let mut open = None;
    for at in 0..tokens.len() {
        match open {
            Some(start) if tokens[at].is_mark("\"”」»") => {
                tokens[start..at].iter_mut().for_each(|token: &mut Token| token.quoted = true);
                open = None;
            }
            None if tokens[at].is_mark("\"“「«") => open = Some(at),
            _ => {}
        }
    }
}

pub fn first_milestone(tokens: &[Token]) -> Option<Milestone> {
    tokens.iter().find_map(|token| token.meaning.milestone)
}

/// A colon, an opening parenthesis or a dash: what ends a name or a title.
pub fn ends_title(token: &Token) -> bool {
    token.is_mark(":(—–") || token.is_mark("-") && !token.glued
}

/// Without `3.`, `C.2` or `12)` at the start, and without any emoji there.
pub fn without_numbering(tokens: &[Token]) -> &[Token] {
    let is_number = |token: &Token| {
        token.shape == TokenKind::Digits
            || token.text.contains('.') && token.text.ends_with(|c: char| c.is_ascii_digit())
    };
    let numbering = tokens.iter().enumerate().take_while(|&(at, token)| {
        let is_letter =
            token.text.len() == 1 && tokens.get(at + 1).is_some_and(|next| next.is_mark(".)"));
        !token.is_word() || is_number(token) && token.meaning.milestone.is_none() || is_letter
    });
    &tokens[numbering.count()..]
}
