//! How far a system, a document or a story has got, from the words that people use for it.

use canonry_model::Location;
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, Node, Plain};
use regex::regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    NotStarted,
    /// Being written, revised or worked on.
    Draft,
    Designed,
    Approved,
    /// Built; or finished, where the word does not say in what sense.
    Done,
    /// Cut, or merged into something else.
    Dropped,
}

#[derive(Clone, Debug)]
pub struct Status {
    pub stage: Stage,
    /// The words that give the stage, without any remark after them.
    pub written: String,
    pub at: Location,
}

impl Stage {
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Designed | Self::Approved | Self::Done)
    }
}

impl Status {
    /// The status that a cell opens with.
    pub(super) fn in_cell(doc: &Document, cell: Node) -> Option<Self> {
        let plain = cell.plain_unstruck();
        Self::opening(doc, &plain, &plain.text)
    }

    /// The labelled field before the first `##`.
    pub(super) fn in_header(doc: &Document) -> Option<Self> {
        let field =
            regex!(r"(?im)(?:^|[|·])\W*(?:status|状态|狀態|estado|상태|статус)\s*[:：](.*)");
        let opening = doc.nodes().take_while(|node| node.heading_level() != Some(2));
        opening.filter(|node| node.kind() == BlockKind::Paragraph).find_map(|node| {
            let plain = node.plain_unstruck();
            Self::opening(doc, &plain, field.captures(&plain.text)?.get(1)?.as_str())
        })
    }

    /// `text` is a slice of `plain`. Words that are not known give no status, and so no finding.
    fn opening(doc: &Document, plain: &Plain, text: &str) -> Option<Self> {
        // One group for each stage, in their order.
        let words = regex!(
            r"(?ix)^\W*(?:
              (not\ started|not\ designed|undesigned|to\ ?do|backlog|planned|未开始|未開始|no\ iniciado|미착수)
            | (draft|stub|skeleton|in\ design|in\ progress|needs\ revision|ready|blocked|草稿|设计中|进行中|borrador|초안)
            | (designed|design\ complete|in\ review|已设计|设计完成|diseñado|설계\ 완료)
            | (approved|已批准|aprobado|승인)
            | (implemented|completed?|done|已实现|已完成|implementado|완료)
            | (cut|deprecated|superseded|removed|merged|已废弃)
            )(?:$|[^a-z])"
        );
        use Stage::*;
        let found = words.captures(text)?;
        let mut stages =
            [NotStarted, Draft, Designed, Approved, Done, Dropped].into_iter().zip(1..);
        let (stage, word) = stages.find_map(|(stage, group)| Some((stage, found.get(group)?)))?;
        let span = plain.span(Span::of(word.as_str(), &plain.text).range());
        Some(Self { stage, written: word.as_str().to_owned(), at: Location::in_doc(doc, span) })
    }
}

pub(super) fn is_status_title(title: &str) -> bool {
    regex!(r"(?i)^(?:(?:design |gdd |设计)?(?:status|状态)|狀態|estado|상태|статус)$")
        .is_match(title.trim())
}
