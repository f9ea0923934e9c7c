//! The grammar of a count (`5 main quests`, `五种敌人`), and the signs that make one a rule of play.

use canonry_syntax::prose::singular;

use super::passage::first_milestone;
use crate::words::{ContentType, Milestone, Noun, Role, Token, TokenKind, Usage, has};

/// Between a number and its noun: three words, or four characters of an unspaced script.
const MODIFIER_ROOM: usize = 12;

#[derive(Clone, Copy)]
pub struct Count<'s> {
    /// The sentence, in three parts.
    pub before: &'s [Token],
    pub phrase: &'s [Token],
    pub after: &'s [Token],
    /// `None` for `a handful of`.
    pub number: Option<u32>,
    pub exact: bool,
    pub noun: Noun,
    pub has_kind_word: bool,
    modifiers: &'s [Token],
}

/// The counts of a sentence that are no rule of play. `in_plan` says that it is in a place that
/// exists to count content, whose style is terse.
pub fn counts(sentence: &[Token], in_plan: bool) -> Vec<Count<'_>> {
    let mut kept: Vec<Count> = Vec::new();
    let mut played: Option<Count> = None;
    let mut at = 0;
    while at < sentence.len() {
        let Some(count) = count_at(sentence, at, in_plan) else {
            at += quantity(&sentence[at..]).map_or(1, |(length, _)| length);
            continue;
        };
        at += count.phrase.len();
        // In `spawns 4 bats and 2 bosses` the verb takes both.
        if count.is_object_of_play() || played.is_some_and(|earlier| count.continues(&earlier)) {
            played = Some(count);
        } else if !count.is_rule_of_play(in_plan)
            && !kept.last().is_some_and(|whole| count.breaks_down(whole))
        {
            kept.push(count);
        }
    }
    kept
}

/// How many tokens the quantity at the start takes, and its number: the low end of a range.
pub fn quantity(tokens: &[Token]) -> Option<(usize, Option<u32>)> {
    let (first, rest) = tokens.split_first().filter(|(first, _)| !first.quoted)?;
    if first.is(Role::Vague) {
        return Some((1, None));
    }
    let number = first.meaning.number?;
    let length = match rest {
        [joint, high, ..] if joint.is(Role::Range) && high.meaning.number > Some(number) => 3,
        _ => 1,
    };
    let is_open = tokens.get(length).is_some_and(|next| next.glued && next.is_mark("+"));
    Some((length + usize::from(is_open), Some(number)))
}

/// Whether a count after these words is an entry of a list, and no part of a description.
pub fn is_listed(before: &[Token]) -> bool {
    let last = before.iter().rfind(|word| !word.is_any(&[Role::About, Role::All]));
    let follows_count = before.iter().take(2).any(|word| word.meaning.number.is_some());
    last.is_none_or(|last| {
        last.is_mark(";:")
            || follows_count && (last.is_mark(",") || last.is_any(&[Role::And, Role::With]))
    })
}

fn count_at(sentence: &[Token], start: usize, in_plan: bool) -> Option<Count<'_>> {
    let (before, tokens) = sentence.split_at(start);
    let (length, number) = quantity(tokens).filter(|&(_, number)| number != Some(0))?;
    let measure = tokens.get(length).filter(|token| token.is(Role::Measure));
    let first = length + usize::from(measure.is_some());
    let mut has_kind_word = measure.is_some_and(|measure| measure.is(Role::Kind));
    let mut room = MODIFIER_ROOM;
    for (at, word) in tokens.iter().enumerate().skip(first) {
        let next = tokens.get(at + 1);
        let is_kind = |word: &Token| {
            word.is(Role::Kind) && !word.is(Role::Measure)
                || number == Some(1) && word.is(Role::OneKind)
        };
        let kind_follows = next.is_some_and(is_kind);
        let takes_singular = number == Some(1) || measure.is_some() || has_kind_word;
        if let Some(noun) = word.noun()
            && (kind_follows || heads_phrase(word, noun, next, takes_singular))
            && (word.shape == TokenKind::Word || measure.is_some() || in_plan)
        {
            let (phrase, after) = tokens.split_at(at + 1 + usize::from(kind_follows));
            let exact = length == 1 && !before.last().is_some_and(|word| word.is(Role::About));
            let (has_kind_word, modifiers) = (has_kind_word || kind_follows, &tokens[first..at]);
            let count =
                Count { before, phrase, after, number, exact, noun, has_kind_word, modifiers };
            return Some(count);
        }
        // `4 kinds of enemy`.
        let of_kind = word.is(Role::Of) && is_kind(&tokens[at - 1]);
        has_kind_word |= of_kind;
        if !of_kind && !is_kind(word) {
            room = room.checked_sub(modifier_width(word)?)?;
        }
    }
    None
}

fn heads_phrase(word: &Token, noun: Noun, next: Option<&Token>, takes_singular: bool) -> bool {
    let goes_on = next.is_some_and(|next| {
        next.shape == TokenKind::Word && next.is_content_word() && !next.may_trail()
    });
    match word.shape {
        TokenKind::Unspaced => next.is_none_or(|next| next.noun().is_none()),
        _ => noun.plural || !goes_on && (takes_singular || noun.usage == Usage::Mass),
    }
}

/// The room that a word takes as a modifier, if it can be one. A plural is a head of its own.
fn modifier_width(word: &Token) -> Option<usize> {
    let fits = word.is_content_word()
        && word.meaning.number.is_none()
        && singular(&word.text).is_none()
        && !word.is_any(&[Role::Play, Role::Condition]);
    fits.then(|| if word.shape == TokenKind::Word { 4 } else { 3 * word.text.split(' ').count() })
}

impl<'s> Count<'s> {
    fn is_rule_of_play(&self, in_plan: bool) -> bool {
        let content = self.noun.content;
        let led_by = |role| self.leading_words().any(|word| word.is(role));
        let is_hypothetical = has(self.before, Role::Condition)
            || has(self.after, Role::Condition)
            || has(self.before, Role::Example);
        if led_by(Role::Limit) || self.is_label() || self.is_rate() || self.has_other_sense() {
            return true;
        }
        // In prose `one boss` is nearly always `a boss`.
        let is_article = self.number == Some(1) && !self.is_said_of_the_game();
        let counts_classes = self.has_kind_word && content.is_learned();
        !in_plan && (is_article || counts_classes || led_by(Role::AtLeast) || is_hypothetical)
    }

    /// `The game has 1 boss`, `MVP: 1 boss`.
    fn is_said_of_the_game(&self) -> bool {
        let mut lead = self.before.iter().rev().filter(|word| !word.is(Role::Slight)).take(2);
        lead.any(|word| word.is(Role::WholeGame) || word.meaning.milestone.is_some())
    }

    /// The word that governs the number, and the slight ones between them, nearest first.
    fn leading_words(&self) -> impl Iterator<Item = &'s Token> {
        // A word of an unspaced script that no table lists is a token for each character.
        let is_unknown =
            |word: &Token| word.shape == TokenKind::Unspaced && !word.meaning.has_roles();
        let passed = (self.before.iter().rev().take(2))
            .take_while(|word| word.is_any(&[Role::Slight, Role::About]) || is_unknown(word));
        self.before.iter().rev().take(passed.count() + 1)
    }

    fn is_object_of_play(&self) -> bool {
        self.leading_words().any(|word| word.is(Role::Play))
    }

    /// `Chapter 2 enemies`, `CAP=15 heroes`, `+3 levels`.
    fn is_label(&self) -> bool {
        let Some((last, earlier)) = self.before.split_last() else { return false };
        let is_sign = self.phrase[0].glued && last.is_mark("+-−=/.");
        // Unspaced text has no room around a `+` that joins two counts.
        let joins = last.is_mark("+") && last.glued;
        let is_constant = last.is_mark("=") && earlier.last().is_some_and(|x| x.text.contains('_'));
        let is_singular =
            last.shape == TokenKind::Word && last.meaning.noun.is_some_and(|x| !x.plural);
        let in_digits = self.phrase[0].shape == TokenKind::Digits;
        is_sign && !joins || is_constant || in_digits && (last.is(Role::Label) || is_singular)
    }

    fn is_rate(&self) -> bool {
        let next = self.after.iter().find(|word| !word.is(Role::Slight));
        next.is_some_and(|next| next.is(Role::Rate) || next.glued && next.is_mark("/"))
    }

    /// `5 difficulty levels`; and `10 skill levels`, where another noun takes an ambiguous one over.
    fn has_other_sense(&self) -> bool {
        let has_ranks = self.noun.content == ContentType::Levels
            && self.modifiers.last().and_then(Token::noun).is_some_and(|noun| {
                !noun.content.is_learned() && noun.content != ContentType::Bosses
            });
        has_ranks || has(self.modifiers, Role::OtherSense)
    }

    /// The tokens between an earlier count of the sentence and this one.
    fn since(&self, earlier: &Count) -> &'s [Token] {
        &self.before[earlier.before.len() + earlier.phrase.len()..]
    }

    fn continues(&self, earlier: &Count) -> bool {
        self.since(earlier).iter().all(|word| word.is(Role::And) || word.is_mark(","))
    }

    /// `8 enemies (2 bosses)`, `8 enemies, including 2 bosses`.
    fn breaks_down(&self, whole: &Count) -> bool {
        let between = self.since(whole);
        let marks = |mark| between.iter().filter(|token| token.is_mark(mark)).count();
        let is_part = marks("(") > marks(")")
            || marks(")") == 0 && has(between, Role::Breakdown)
            || between.first().is_some_and(|token| token.is_mark(":"));
        is_part && marks(";") == 0 && first_milestone(between).is_none() && !self.is_total()
    }

    /// Whether it sums up the other counts of its sentence or list.
    pub fn is_total(&self) -> bool {
        let mut near = self.before.iter().rev().take(2).chain(self.after.first());
        self.before.last().is_some_and(|last| last.is_mark("="))
            || has(self.modifiers, Role::Total)
            || near.any(|word| word.is(Role::Total))
    }

    /// The words that narrow the noun, such as `side` in `12 unique side quests`.
    pub fn narrowed_by(&self) -> String {
        let narrows = |word: &&Token| {
            word.meaning.milestone.is_none() && !word.is_any(&[Role::Plan, Role::Kind, Role::Of])
        };
        let words = self.modifiers.iter().filter(narrows);
        words.map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// An adjective after the noun, as in `3 stages navales`.
    pub fn trailing_word(&self) -> Option<&'s str> {
        let (word, rest) = self.after.split_first()?;
        let ends = rest.first().is_none_or(|next| next.is(Role::And) || next.is_mark(",;("));
        (ends && word.is_content_word()).then_some(&word.text)
    }

    /// The milestone in its own words, or in those just after it: `4 levels for the MVP`.
    pub fn own_milestone(&self) -> Option<Milestone> {
        let leads_on = |word: &&Token| word.is_mark("(") || word.is(Role::Function);
        let next = self.after.iter().take(4).find(|word| !leads_on(word));
        first_milestone(self.modifiers).or_else(|| next?.meaning.milestone)
    }

    pub fn milestone(&self) -> Option<Milestone> {
        // The milestone of a later clause is that clause's own.
        let clause = self.after.split(|token| token.is_mark(",;(")).next().unwrap_or_default();
        (self.own_milestone())
            .or_else(|| self.before.iter().rev().find_map(|word| word.meaning.milestone))
            .or_else(|| first_milestone(clause))
    }

    /// Whether a word of `role` comes before the noun, or just after it.
    pub fn is_near(&self, role: Role) -> bool {
        let next = self.after.iter().find(|word| !word.is(Role::Function));
        has(self.before, role)
            || has(self.modifiers, role)
            || next.is_some_and(|next| next.is(role))
    }

    pub fn follows_all(&self) -> bool {
        self.leading_words().any(|word| word.is(Role::All))
    }

    pub fn opens_sentence(&self) -> bool {
        self.before.iter().all(|word| word.is(Role::About))
    }

    /// Whether it is a whole sentence, clause or list item.
    pub fn stands_alone(&self) -> bool {
        let last = self.before.iter().rfind(|word| !word.is(Role::About));
        let follows_count = self.before.iter().take(2).any(|word| word.meaning.number.is_some());
        let has_label = has(self.before, Role::CountColumn) || has(self.before, Role::ScopeSection);
        let opens_clause = last.is_none_or(|last| {
            last.is_mark(";")
                || follows_count && (last.is_mark(",") || last.is(Role::And))
                || has_label && last.is_mark(":")
        });
        opens_clause
            && self.after.first().is_none_or(|next| next.is_mark(",;:(—–") || next.is(Role::And))
    }
}
