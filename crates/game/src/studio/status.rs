//! How far a system, a document or a story has got, from the words that people use for it.

use canonry_model::Location;
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, Node, Plain};
use regex::regex;

use crate::status_words::{self, DROPPED, ON_HOLD};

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

const STAGES: &[(Stage, &str)] = &[
    (Stage::NotStarted, "not started, not designed, undesigned, to do, todo, backlog, planned"),
    (Stage::NotStarted, "未开始, 未開始, no iniciado, 미착수"),
    (Stage::Draft, "draft, stub, skeleton, in design, in progress, ready"),
    (Stage::Draft, "草稿, 设计中, 进行中, borrador, 초안"),
    (Stage::Draft, ON_HOLD),
    (
        Stage::Designed,
        "designed, design complete, in review, 已设计, 设计完成, diseñado, 설계 완료",
    ),
    (Stage::Approved, "approved, 已批准, aprobado, 승인"),
    (Stage::Done, "implemented, complete, completed, done, 已实现, 已完成, implementado, 완료"),
    (Stage::Dropped, DROPPED),
];

/// What may lead from a finished status to a remark on it: `Approved with notes`.
const LINKING: &str = "with, for, by, on, in, at, as, after, since, and, but, except, pending, per, \
    via, to, from, con, por, en, el";

#[derive(Clone, Debug)]
pub struct Status {
    pub stage: Stage,
    /// The words that give the stage, without any remark after them.
    pub written: String,
    pub at: Location,
    /// Whether a fix may write over it: it is the whole value, and does not put the work on hold.
    pub is_editable: bool,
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
            regex!(r"(?im)(?:^|[|·])\W*(?:status|状态|狀態|estado|상태|статус)\s*[:：]([^|·\n]*)");
        let opening = doc.nodes().take_while(|node| node.heading_level() != Some(2));
        opening.filter(|node| node.kind() == BlockKind::Paragraph).find_map(|node| {
            let plain = node.plain_unstruck();
            Self::opening(doc, &plain, field.captures(&plain.text)?.get(1)?.as_str())
        })
    }

    /// `text` is a slice of `plain`. Words that are not known give no status, and so no finding.
    fn opening(doc: &Document, plain: &Plain, text: &str) -> Option<Self> {
        let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let (stage, word) = STAGES
            .iter()
            .find_map(|&(stage, list)| Some((stage, status_words::opening(text, list)?)))?;
        let rest = &text[word.len()..];
        if stage.is_finished() && goes_on_as_phrase(rest) {
            return None;
        }
        let span = plain.span(Span::of(word, &plain.text).range());
        let is_whole = !rest.contains(char::is_alphanumeric) && doc.source(span) == word;
        Some(Self {
            stage,
            written: word.to_owned(),
            at: Location::in_doc(doc, span),
            is_editable: is_whole && !status_words::is_on_hold(word),
        })
    }
}

/// Whether `rest` makes the word before it a part of something else: `Complete rewrite pending`.
fn goes_on_as_phrase(rest: &str) -> bool {
    regex!(r"^ +[a-z]{2}").is_match(rest)
        && status_words::opening(rest.trim_start(), LINKING).is_none()
}

pub(super) fn is_status_title(title: &str) -> bool {
    regex!(r"(?i)^(?:(?:design |gdd |设计)?(?:status|状态)|狀態|estado|상태|статус)$")
        .is_match(title.trim())
}
