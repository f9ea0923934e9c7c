//! Rosters: the tables, subheadings or list items that name the pieces below a title.

use canonry_syntax::{BlockKind, Node, Table, TableRow};

use super::context::SectionContext;
use super::evidence::Ownership;
use super::names::{Name, can_be_name};
use super::passage::{Passage, ends_title, first_milestone, without_numbering};
use super::reader::Reader;
use crate::words::{ContentType, Milestone, Role, Token, TokenKind, Usage};

/// A title of more words than this is a sentence that happens to mention a list.
const LONGEST_TITLE: usize = 8;

/// Which column is shown where a table has several that name its rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NameColumn {
    Name,
    Noun,
    Id,
}

impl<'d> Reader<'d> {
    /// The type whose roster a title without a number announces, such as `Enemy Roster`.
    pub(super) fn announced(&self, title: &[Token], has_colon: bool) -> Option<ContentType> {
        let words: Vec<&Token> = (without_numbering(title).iter())
            .take_while(|word| !ends_title(word))
            .filter(|word| word.meaning.milestone.is_none() && !word.is(Role::Slight))
            .collect();
        let owned = |content: &ContentType| self.ownership(*content) == Ownership::Owner;
        match words[..] {
            _ if words.len() > LONGEST_TITLE => None,
            [word] if word.is(Role::BareRoster) => self.owned.first().copied(),
            [word] => {
                let noun = word.noun().filter(|noun| noun.plural || noun.usage == Usage::Mass)?;
                Some(noun.content).filter(owned)
            }
            [noun, kind] | [kind, _, noun] if kind.is(Role::Kind) && noun.noun().is_some() => {
                let noun = noun.noun().filter(|noun| !noun.content.is_learned())?;
                let is_plain = has_colon && noun.usage != Usage::Ambiguous;
                Some(noun.content).filter(|content| is_plain || owned(content))
            }
            [.., list, of, noun] if list.is(Role::Roster) && of.is(Role::Of) => {
                Some(noun.noun()?.content)
            }
            [.., noun, list] | [.., noun, list, _] if list.is(Role::Roster) => {
                Some(noun.noun()?.content)
            }
            _ => None,
        }
    }

    /// The names below `title`, which is a heading or a lead-in. Of the forms that a roster takes,
    /// the first that has the `stated` number of names is read, or else the first that has any.
    pub(super) fn roster(
        &self,
        title: Node<'d>,
        content: ContentType,
        stated: Option<u32>,
        context: &SectionContext,
    ) -> Vec<Name> {
        let body = self.body(title, context);
        let tables: Vec<Vec<Name>> = (body.iter().filter_map(|node| node.as_table()))
            .map(|table| self.table_names(&table, content, context.milestone))
            .filter(|names| !names.is_empty())
            .collect();
        let has_stated = |names: &Vec<Name>| stated == Some(names.len() as u32);
        if let Some(first) = tables.first().filter(|first| has_stated(first)) {
            return first.clone();
        }
        let forms =
            [tables.concat(), self.subheading_names(&body), self.item_names(&body, context)];
        let forms = forms.map(without_repeats);
        let usable = forms.iter().filter(|names| names.len() >= 2);
        usable.min_by_key(|names| !has_stated(names)).cloned().unwrap_or_default()
    }

    /// The blocks that `title` stands over, but for those put off to a later milestone or unread.
    fn body(&self, title: Node<'d>, context: &SectionContext) -> Vec<Node<'d>> {
        let mut body = Vec::new();
        let mut skipped_level = None;
        let mut skips_next = false;
        for node in below(title) {
            let is_put_off = || is_put_off(&self.passage(node), context.milestone);
            if let Some(level) = node.heading_level()
                && skipped_level.is_none_or(|skipped| node.ends_section(skipped))
            {
                skipped_level = is_put_off().then_some(level);
            }
            let skips = std::mem::take(&mut skips_next) && !node.is_text();
            if node.kind() == BlockKind::Paragraph {
                skips_next = self.leads_in(&self.passage(node)).is_some() && is_put_off();
            } else if skipped_level.is_none() && !skips && !self.is_ignored(node) {
                body.push(node);
            }
        }
        body
    }

    pub(super) fn table_names(
        &self,
        table: &Table<Node<'d>>,
        content: ContentType,
        due: Milestone,
    ) -> Vec<Name> {
        // `weapon_id` is a column's title as often as `Weapon ID` is.
        let naming = |cell: Node| {
            let title = cell.plain().text;
            naming(&self.lexicon.name_words(title.split(['(', '（']).next()?), content)
        };
        let mut columns: Vec<(NameColumn, usize)> = (table.header.cells.iter().enumerate())
            .filter_map(|(at, &cell)| Some((naming(cell)?, at)))
            .collect();
        columns.sort_unstable();
        let name_of = |row: &TableRow<Node<'d>>| {
            let cells: Vec<_> = row.cells.iter().map(|&cell| self.passage(cell)).collect();
            let mut naming = columns.iter().filter_map(|&(_, at)| row.cells.get(at));
            if naming.any(|&cell| self.is_struck(cell))
                || cells.iter().any(|cell| rules_out(&cell.tokens, due))
            {
                return None;
            }
            let naming = columns.iter().filter_map(|&(_, at)| cells.get(at));
            let mut naming =
                naming.filter(|cell| cell.tokens.iter().any(|word| word.shape != TokenKind::Mark));
            let shown = naming.next()?;
            let is_placeholder = [shown, &cells[0]]
                .iter()
                .any(|cell| cell.tokens.first().is_some_and(|word| word.is(Role::Placeholder)));
            let mut name = Name::of(shown, &shown.tokens);
            name.aliases.extend(naming.flat_map(|cell| Name::of(cell, &cell.tokens).aliases));
            (!is_placeholder).then_some(name)
        };
        table.rows.iter().filter_map(name_of).collect()
    }

    fn subheading_names(&self, body: &[Node<'d>]) -> Vec<Name> {
        let level = body.iter().filter_map(|node| node.heading_level()).min();
        let headings = body.iter().filter(|node| level.is_some() && node.heading_level() == level);
        let headings = headings.filter(|&&node| !self.is_struck(node));
        let titles: Vec<Option<Name>> = headings.map(|&node| self.titled(node, false)).collect();
        let mostly_names = titles.iter().flatten().count() * 2 > titles.len();
        titles.into_iter().flatten().filter(|_| mostly_names).collect()
    }

    fn item_names(&self, body: &[Node<'d>], context: &SectionContext) -> Vec<Name> {
        let mut blocks = body.iter().take_while(|node| node.heading_level().is_none());
        let list = blocks.find(|node| matches!(node.kind(), BlockKind::List));
        let lines = list.into_iter().flat_map(|list| list.children());
        let lines = lines.filter_map(|item| item.children().next()).filter(|&line| {
            let words = self.passage(line).tokens;
            !self.is_struck(line)
                && !words.split(|x| x.is_mark("()—")).any(|x| rules_out(x, context.milestone))
        });
        lines.map(|line| self.titled(line, true)).collect::<Option<_>>().unwrap_or_default()
    }

    /// `~~Toad~~ (merged)` is struck out, and `~~Toad~~ Newt` is renamed.
    fn is_struck(&self, node: Node<'d>) -> bool {
        node.inlines().first().is_some_and(|inline| inline.style.struck)
            && title_of(&self.passage(node).tokens).is_empty()
    }

    /// The name that a heading or a list item opens with: `Reed Witch` of `Enemy 2 — Reed Witch`.
    fn titled(&self, node: Node<'d>, must_be_short: bool) -> Option<Name> {
        let passage = self.passage(node);
        let words = match without_numbering(&passage.tokens) {
            [label, number, mark, rest @ ..]
                if (label.noun().is_some() || label.is(Role::Label) || label.is(Role::OneKind))
                    && (number.shape == TokenKind::Digits || number.text.len() == 1)
                    && mark.is_mark(":—–-.")
                    && can_be_name(title_of(rest)) =>
            {
                rest
            }
            // `- 5 bats` is a count.
            _ if must_be_short && passage.tokens.first()?.shape == TokenKind::Digits => {
                return None;
            }
            words => words,
        };
        let title = title_of(words);
        let is_aspect = title.last()?.is(Role::Aspect);
        if is_aspect || must_be_short && !can_be_name(title) {
            return None;
        }
        let mut name = Name::of(&passage, title);
        let closing = words.iter().position(|word| word.is_mark(")"));
        name.aliases.extend(closing.map_or(vec![], |at| Name::of(&passage, &words[..=at]).aliases));
        Some(name)
    }
}

/// The blocks of a heading's section, or the tables and lists straight after a lead-in.
pub fn below(title: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let following = std::iter::successors(title.next_sibling(), |node| node.next_sibling());
    following.take_while(move |node| match title.heading_level() {
        Some(level) => !node.ends_section(level),
        None => matches!(node.kind(), BlockKind::Table | BlockKind::List),
    })
}

fn title_of(words: &[Token]) -> &[Token] {
    let title = words.split(ends_title).next().unwrap_or_default();
    let end = title.iter().rposition(|word| word.shape != TokenKind::Mark);
    &title[..end.map_or(0, |at| at + 1)]
}

fn naming(title: &[Token], content: ContentType) -> Option<NameColumn> {
    let is_noun = |word: &Token| word.noun().is_some_and(|noun| noun.content.is_related(content));
    let (last, earlier) = title.split_last()?;
    match earlier {
        [] | [_] if !earlier.iter().all(is_noun) => None,
        [] | [_] if last.is(Role::NameColumn) => Some(NameColumn::Name),
        [] | [_] if last.is(Role::IdColumn) => Some(NameColumn::Id),
        [] if is_noun(last) => Some(NameColumn::Noun),
        [_] if last.is_any(&[Role::OneKind, Role::Kind]) => Some(NameColumn::Noun),
        _ => None,
    }
}

fn is_later(milestone: Milestone, due: Milestone) -> bool {
    milestone > due.max(Milestone::Unstated)
}

fn is_put_off(passage: &Passage, due: Milestone) -> bool {
    let title = &passage.tokens;
    // `Alpha Wolf` is a name, and `Alpha Enemies` a milestone.
    let next = without_numbering(title).get(1).filter(|next| next.capital);
    let is_name = next.is_some_and(|next| next.noun().is_none() && !next.meaning.has_roles());
    passage.is_unread_title(title)
        || !is_name && first_milestone(title).is_some_and(|x| is_later(x, due))
}

/// Whether a cell says that its row is cut, or is for a later milestone.
fn rules_out(cell: &[Token], due: Milestone) -> bool {
    let title = title_of(&cell[cell.iter().take_while(|x| x.shape == TokenKind::Mark).count()..]);
    matches!(title, [word] if word.is(Role::Dropped)
        || word.meaning.milestone.is_some_and(|milestone| is_later(milestone, due)))
}

/// A second table about the same pieces adds none.
pub fn without_repeats(mut names: Vec<Name>) -> Vec<Name> {
    let mut seen = rustc_hash::FxHashSet::default();
    names.retain(|name| seen.insert(name.shown.to_lowercase()));
    names
}
