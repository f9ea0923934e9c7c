//! Walks a GDD block by block, and keeps what each sentence plans.

use std::cell::{Cell, RefCell};

use canonry_game::DocumentKind;
use canonry_syntax::text::SpanSet;
use canonry_syntax::{BlockKind, Document, Node, Table, TableRow};

use super::context::SectionContext;
use super::counts::{Count, counts};
use super::evidence::{BlockRole, Evidence, Ownership};
use super::names::{is_taxonomy, run_on_list};
use super::passage::{Passage, first_milestone, without_numbering};
use super::statement::{Precision, Statement};
use super::sums::add_up;
use super::{nouns, rosters};
use crate::words::{ContentType, Lexicon, Milestone, Role, Token, has};

pub struct Reader<'d> {
    doc: &'d Document<'d>,
    pub lexicon: &'d Lexicon,
    pub owned: &'d [ContentType],
    kind: DocumentKind,
    ignored: SpanSet,
    /// Where the last roster ended. A title within a roster heads a part of it.
    roster_end: Cell<usize>,
    /// The nouns that places which count content have, and the lexicon lacks.
    unknown_nouns: RefCell<Vec<String>>,
}

/// A sentence, and all that bears on how it is read.
#[derive(Clone, Copy)]
struct Sentence<'a, 'd> {
    passage: &'a Passage<'d>,
    words: &'a [Token],
    context: &'a SectionContext,
    role: BlockRole,
    /// Its block, if a roster may follow it.
    title: Option<Node<'d>>,
}

impl<'d> Reader<'d> {
    pub fn statements(
        doc: &'d Document<'d>,
        kind: DocumentKind,
        lexicon: &'d Lexicon,
        owned: &'d [ContentType],
    ) -> Vec<Statement> {
        let mut statements = Self::new(doc, kind, lexicon, owned).read();
        statements.sort_by_key(|statement| statement.source.at.span.start());
        statements
    }

    pub fn unknown_nouns(
        doc: &'d Document<'d>,
        kind: DocumentKind,
        lexicon: &'d Lexicon,
    ) -> Vec<String> {
        let reader = Self::new(doc, kind, lexicon, &[]);
        reader.read();
        reader.unknown_nouns.into_inner()
    }

    fn new(
        doc: &'d Document<'d>,
        kind: DocumentKind,
        lexicon: &'d Lexicon,
        owned: &'d [ContentType],
    ) -> Self {
        let ignores = doc.ignores().into_iter();
        let ignores = ignores.filter(|each| {
            each.names(may_be_name).is_empty() || each.names(may_be_name).contains(&"coverage")
        });
        let ignored = ignores.map(|each| each.span).collect();
        let (roster_end, unknown_nouns) = Default::default();
        Self { doc, lexicon, owned, kind, ignored, roster_end, unknown_nouns }
    }

    fn read(&self) -> Vec<Statement> {
        self.blocks(self.doc.top_level(), &SectionContext::default(), BlockRole::Paragraph)
    }

    pub fn passage(&self, node: Node<'d>) -> Passage<'d> {
        Passage::of(self.doc, node, self.lexicon)
    }

    pub fn ownership(&self, content: ContentType) -> Ownership {
        match self.kind {
            _ if self.owned.iter().any(|owned| owned.covers(content)) => Ownership::Owner,
            DocumentKind::Concept => Ownership::Concept,
            DocumentKind::General => Ownership::General,
            DocumentKind::System => Ownership::Other,
        }
    }

    pub fn is_ignored(&self, node: Node) -> bool {
        self.ignored.contains(node.span().start())
    }

    /// The last sentence of a paragraph, if it introduces the block after it.
    pub fn leads_in<'p>(&self, passage: &'p Passage) -> Option<&'p [Token]> {
        let last = passage.sentences().last()?;
        (last.last()?.is_mark(":") || passage.is_bold(&last[0])).then_some(last)
    }

    /// Sibling blocks, whose paragraphs are at `spot`.
    fn blocks(
        &self,
        nodes: impl Iterator<Item = Node<'d>>,
        outer: &SectionContext,
        role: BlockRole,
    ) -> Vec<Statement> {
        let mut found = Vec::new();
        let mut headings: Vec<(u8, SectionContext)> = Vec::new();
        let mut led_in: Option<SectionContext> = None;
        for node in nodes {
            let led = led_in.take();
            if let Some(level) = node.heading_level() {
                headings.retain(|&(above, _)| !node.ends_section(above));
                let above = headings.last().map_or(outer, |(_, context)| context);
                headings.push((level, above.under_heading(level, &self.passage(node))));
            }
            let context = headings.last().map_or(outer, |(_, context)| context);
            if context.unread || self.is_ignored(node) {
                continue;
            }
            match node.kind() {
                BlockKind::Heading { .. } => {
                    found.extend(self.text(node, &self.passage(node), context, BlockRole::Heading));
                }
                BlockKind::Paragraph => {
                    let passage = self.passage(node);
                    found.extend(self.text(node, &passage, context, role));
                    let item = (role == BlockRole::Item).then_some(&passage.tokens[..]);
                    led_in = self
                        .leads_in(&passage)
                        .or(item)
                        .map(|x| context.under_lead_in(&passage, x));
                }
                BlockKind::List => found.extend(self.list(node, led.as_ref().unwrap_or(context))),
                _ => {
                    let context = led.as_ref().unwrap_or(context);
                    if !context.unread
                        && let Some(table) = node.as_table()
                    {
                        found.extend(self.table(&table, context));
                        found.extend(self.untitled_roster(&table, context));
                    }
                }
            }
        }
        found
    }

    fn list(&self, list: Node<'d>, context: &SectionContext) -> Vec<Statement> {
        let (mut openers, mut others) = (Vec::new(), Vec::new());
        for item in list.children() {
            for mut statement in self.blocks(item.children(), context, BlockRole::Item) {
                let opens = std::mem::take(&mut statement.opens_item);
                if opens { &mut openers } else { &mut others }.push(statement);
            }
        }
        others.extend(add_up(openers));
        others
    }

    fn table(&self, table: &Table<Node<'d>>, context: &SectionContext) -> Vec<Statement> {
        let passages = table.map(|&cell| self.passage(cell));
        let header = &passages.header.cells;
        let rows = table.rows.iter().zip(passages.rows.iter().map(|row| &row.cells));
        let rows: Vec<_> = rows.filter(|(_, cells)| !cells.is_empty()).collect();
        let is_tally = header.first().is_some_and(|first| has(&first.tokens, Role::ContentColumn));
        let has_tiers = context.in_scope
            && !is_tally
            && rows.iter().any(|(_, cells)| first_milestone(&cells[0].tokens).is_some());
        let content_column =
            header.iter().skip(1).position(|it| has(&it.tokens, Role::ScopeSection));
        let content_column = content_column.map_or(1, |at| at + 1);
        let mut found = Vec::new();
        for (row, cells) in &rows {
            let label = &cells[0].tokens;
            let tier = first_milestone(label).or(has_tiers.then_some(Milestone::Later));
            for (column, (cell, title)) in cells.iter().zip(header).enumerate() {
                let heads = first_milestone(&title.tokens);
                let context = &context.at(tier.or(heads));
                let role = match column {
                    _ if has(label, Role::ContentVolume) => BlockRole::Volume,
                    1.. if is_tally
                        && (heads.is_some() || has(&title.tokens, Role::CountColumn)) =>
                    {
                        found.extend(self.tally(row, column, context));
                        BlockRole::SecondColumn
                    }
                    _ if has_tiers && column == content_column => BlockRole::Tier,
                    1 => BlockRole::SecondColumn,
                    _ => BlockRole::OtherCell,
                };
                for words in cell.sentences() {
                    let sentence = Sentence { passage: cell, words, context, role, title: None };
                    found.extend(self.sentence(sentence));
                }
            }
        }
        found
    }

    /// Reads the row `| Side quests | 12 |` as `12 Side quests`.
    fn tally(
        &self,
        row: &TableRow<Node<'d>>,
        column: usize,
        context: &SectionContext,
    ) -> Vec<Statement> {
        let Some(line) = row.cells[0].parent() else { return Vec::new() };
        let passage = &self.passage(line);
        let within = |column: usize| {
            let cell = row.cells[column].span();
            passage.tokens.iter().filter(move |&token| cell.covers(passage.span_of(token)))
        };
        let number = within(column).take_while(|token| !token.is_mark("("));
        let words: &Vec<Token> = &number.chain(within(0)).cloned().collect();
        self.sentence(Sentence { passage, words, context, role: BlockRole::Tally, title: None })
    }

    fn text(
        &self,
        node: Node<'d>,
        passage: &Passage<'d>,
        context: &SectionContext,
        mut role: BlockRole,
    ) -> Vec<Statement> {
        let mut found = Vec::new();
        let mut sentences = passage.sentences().peekable();
        let may_head = !context.is_side() && node.heading_level() != Some(1);
        while let Some(words) = sentences.next() {
            let label = words.iter().position(|word| word.is_mark(":")).map(|at| &words[..at]);
            if label.is_some_and(|label| passage.is_unread_title(label)) {
                continue;
            }
            if self.kind != DocumentKind::System
                && label.and_then(<[Token]>::first).is_some_and(|x| x.is(Role::ContentVolume))
            {
                role = BlockRole::Volume;
            }
            let title = (may_head && sentences.peek().is_none()).then_some(node);
            found.extend(self.sentence(Sentence { passage, words, context, role, title }));
        }
        found
    }

    fn sentence(&self, sentence: Sentence<'_, 'd>) -> Vec<Statement> {
        let sums_up = self.kind != DocumentKind::System;
        if sums_up && sentence.role.counts_content(sentence.context) {
            self.unknown_nouns
                .borrow_mut()
                .extend(nouns::counted_in(sentence.words, sentence.role));
        }
        let in_plan = sums_up && (sentence.context.in_scope || sentence.role == BlockRole::Volume);
        let counts = counts(sentence.words, in_plan);
        if counts.is_empty() {
            return self.bare_list(sentence).into_iter().collect();
        }
        // Only the last count of a title can head the roster.
        let untitled = Sentence { title: None, ..sentence };
        let planned = counts.iter().enumerate().filter_map(|(at, count)| {
            self.planned(count, if at + 1 == counts.len() { sentence } else { untitled })
        });
        add_up(planned.collect())
    }

    fn planned(&self, count: &Count, sentence: Sentence<'_, 'd>) -> Option<Statement> {
        let Sentence { passage, context, role, .. } = sentence;
        let content = count.noun.content;
        let context = &context.at(count.milestone());
        let list = run_on_list(passage, count.after, count.number).unwrap_or_default();
        let (mut number, mut names) = (count.number.unwrap_or(0), list.names);
        if let Some(title) = sentence.title.filter(|_| names.is_empty()) {
            names = self.roster(title, content, count.number, context);
        }
        if is_taxonomy(&names, content) {
            return None;
        }
        let listed = names.len() as u32;
        let ownership = self.ownership(content);
        // Elsewhere than in an owner, what stands in parentheses is mostly an aside.
        let is_aside = ownership == Ownership::Other && list.is_in_parentheses;
        let evidence = Evidence::of(count, listed > 0 && listed == number && !is_aside);
        if !evidence.shows_plan(count, ownership, context, role) {
            return None;
        }
        let precision = match count.number {
            None => Precision::Vague,
            Some(_) if count.exact => Precision::Exact,
            Some(_) => Precision::Inexact,
        };
        let contradicted =
            (precision == Precision::Exact && list.is_closed && listed != number).then_some(number);
        if list.is_closed && precision != Precision::Vague {
            number = number.max(listed);
        }
        if listed > number {
            names.clear();
        }
        if let Some(title) = sentence.title.filter(|_| listed == number) {
            self.close_roster(title);
        }
        let narrowed_by = count.narrowed_by();
        Some(Statement {
            number,
            names,
            role,
            has_cue: evidence.has_cue(),
            counts_kinds: count.has_kind_word,
            contradicted,
            is_narrowed: !narrowed_by.is_empty(),
            part: narrowed_by + count.trailing_word().unwrap_or_default(),
            is_total: count.is_total(),
            opens_item: role == BlockRole::Item && count.opens_sentence(),
            ..Statement::new(content, precision, passage, count.phrase, context)
        })
    }

    /// A list of names that has no number: `Enemy types: Bat, Newt`, or a roster under its title.
    fn bare_list(&self, sentence: Sentence<'_, 'd>) -> Option<Statement> {
        let Sentence { passage, words, context, role, title } = sentence;
        let colon = words.iter().position(|word| word.is_mark(":"));
        let label = &words[..colon.unwrap_or(words.len())];
        let content = self.announced(label, colon.is_some())?;
        let may_plan = match self.ownership(content) {
            Ownership::Concept => context.in_scope,
            Ownership::Owner => true,
            Ownership::General | Ownership::Other => {
                !context.is_side() && (!content.is_learned() || has(label, Role::BareRoster))
            }
        };
        if !may_plan || !matches!(role, BlockRole::Heading | BlockRole::Paragraph | BlockRole::Item)
        {
            return None;
        }
        let context = &context.at(first_milestone(label));
        let rest = &words[label.len()..];
        let names = match run_on_list(passage, rest, None) {
            Some(list) => list.is_closed.then_some(list.names)?,
            None => {
                let title = title.filter(|title| title.span().start() >= self.roster_end.get());
                let title = title.filter(|_| rest.len() <= 1 || role == BlockRole::Heading)?;
                let names = self.roster(title, content, None, context);
                (!names.is_empty()).then(|| self.close_roster(title))?;
                names
            }
        };
        let list =
            Statement::new(content, Precision::List, passage, without_numbering(label), context);
        (!is_taxonomy(&names, content)).then_some(Statement {
            number: names.len() as u32,
            names,
            ..list
        })
    }

    /// In the document of a type, a table whose first column is headed by its noun lists its pieces.
    fn untitled_roster(
        &self,
        table: &Table<Node<'d>>,
        context: &SectionContext,
    ) -> Option<Statement> {
        if context.is_side() || context.is_example || table.span.start() < self.roster_end.get() {
            return None;
        }
        let title = self.passage(*table.header.cells.first()?);
        let content = self.lexicon.name_words(&title.text(&title.tokens)).first()?.noun()?.content;
        // `| Level | XP |` is a curve.
        if self.ownership(content) != Ownership::Owner || content == ContentType::Levels {
            return None;
        }
        let names = rosters::without_repeats(self.table_names(table, content, context.milestone));
        if names.len() < 2 || is_taxonomy(&names, content) {
            return None;
        }
        let list = Statement::new(content, Precision::Rows, &title, &title.tokens, context);
        Some(Statement { number: names.len() as u32, names, ..list })
    }

    fn close_roster(&self, title: Node) {
        let end = rosters::below(title).last().map_or(0, |last| last.span().end());
        self.roster_end.set(end.max(self.roster_end.get()));
    }
}

/// Other audits' names are not known here, but all their rules have a hyphen.
fn may_be_name(word: &str) -> bool {
    word.contains('-') || word.eq_ignore_ascii_case("coverage")
}
