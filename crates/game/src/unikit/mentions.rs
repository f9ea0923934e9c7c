//! The ids in a page's live text: where each stands, what it opens, and whether it declares.

use canonry_syntax::text::Span;

use super::ids::{self, IdKind};
use super::page::{Page, Passage, PassageKind};
use super::registry::Registry;
use crate::SectionRole;

pub struct Mention {
    /// Folded.
    pub id: String,
    pub kind: IdKind,
    pub span: Span,
    /// The spelling, where it is not that of `id`.
    pub slip: Option<String>,
    /// Whether a fix may replace `span`: it is the token alone, outside code.
    pub is_editable: bool,
    /// An index of the page's passages.
    pub passage: usize,
    pub opens: Option<OpenedBlock>,
    pub declares: bool,
}

/// What an id comes first in. A line that opens in bold has the form of a paragraph.
#[derive(Clone, Copy)]
pub struct OpenedBlock {
    pub form: PassageKind,
    pub span: Span,
}

/// Every token of `page` that may be an id. [`Mention::resolve`] tells which are.
pub fn find(page: &Page, artifact: Option<&str>, registry: &Registry) -> Vec<Mention> {
    let is_foreign = |criterion: &str| {
        let system = format!("SYS-{}", ids::slug(criterion));
        artifact != Some(&system) && registry.get(&system).is_some()
    };
    let mut mentions = Vec::new();
    for (index, passage) in page.passages.iter().enumerate() {
        let mut first_word = None;
        for range in ids::candidates(passage.text()) {
            let token = &passage.text()[range.clone()];
            let Some(kind) = IdKind::suggested_by(token) else { continue };
            let id = ids::fold(token);
            let is_first = *first_word.get_or_insert_with(|| passage.first_word(0)) == range.start;
            let opens = opened(passage, range.start, is_first);
            let span = passage.plain.span(range.clone());
            let declares = opens
                .is_some_and(|opened| is_declared_by(kind, opened.form, page, span))
                && !(kind == IdKind::Criterion && is_foreign(&id));
            mentions.push(Mention {
                slip: (id != token).then(|| token.to_owned()),
                is_editable: !passage.is_code(range.start)
                    && page.text.get(span.range()) == Some(token),
                passage: index,
                id,
                kind,
                span,
                opens,
                declares,
            });
        }
    }
    mentions
}

fn opened(passage: &Passage, offset: usize, is_first: bool) -> Option<OpenedBlock> {
    if is_first
        && matches!(
            passage.form,
            PassageKind::Heading | PassageKind::Item | PassageKind::FirstCell(_)
        )
    {
        return Some(OpenedBlock { form: passage.form, span: passage.whole });
    }
    let index = passage.bold_leads.partition_point(|lead| lead.start <= offset).checked_sub(1)?;
    let lead = &passage.bold_leads[index];
    (lead.contains(&offset) && passage.first_word(lead.start) == offset).then(|| OpenedBlock {
        form: PassageKind::Paragraph,
        span: passage.plain.span(passage.led_by(index)),
    })
}

fn is_declared_by(kind: IdKind, form: PassageKind, page: &Page, span: Span) -> bool {
    let role = page.section_at(span.start()).and_then(|section| section.role);
    matches!(
        (role, kind, form),
        (Some(SectionRole::Criteria), IdKind::Criterion, _)
            | (Some(SectionRole::Formulas), IdKind::Formula, PassageKind::Heading)
            | (Some(SectionRole::Goals), IdKind::Goal, PassageKind::FirstCell(_))
            | (Some(SectionRole::Scale), IdKind::Unit, PassageKind::FirstCell(_))
    )
}

impl Mention {
    /// Settles which id this names, and says whether it names one at all.
    pub fn resolve(&mut self, is_known: impl Fn(&str) -> bool) -> bool {
        if self.declares {
            return true;
        }
        if let Some(slip) = &self.slip {
            return is_known(&self.id) && !ids::is_code_name(slip);
        }
        if is_known(&self.id) {
            return true;
        }
        match ids::without_adjective_ending(&self.id).filter(|id| is_known(id)) {
            Some(id) => self.id = id.to_owned(),
            None => return self.kind.admits(&self.id),
        }
        true
    }

    pub fn spelling(&self) -> &str {
        self.slip.as_deref().unwrap_or(&self.id)
    }
}
