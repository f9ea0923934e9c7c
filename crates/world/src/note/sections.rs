//! A note's headings, and the places at which a fix can add to their sections.

use canonry_syntax::prose::folded_words;
use canonry_syntax::{BlockKind, Document, Heading, Headings, InlineKind, Node};

use crate::relations::stem;

pub const CONNECTIONS: &str = "Connections";

pub struct Sections {
    pub headings: Headings,
    /// One for each heading.
    bodies: Vec<SectionBody>,
    /// The index of the heading `Connections`.
    connections: Option<usize>,
    /// The end of the last line that has content.
    pub end: usize,
    /// Whether there is no such line.
    pub is_blank: bool,
    /// Whether the note ends inside a code fence or a comment, which would swallow whatever is added there.
    pub ends_unclosed: bool,
}

/// What is under a heading.
pub struct SectionBody {
    /// Whether the section holds nothing but headings.
    pub is_empty: bool,
    pub tail: Tail,
    /// The end of the section's last list.
    pub list_end: Option<usize>,
}

/// The end of the last line that has content, before its line break.
#[derive(Clone, Copy)]
pub struct Tail {
    pub offset: usize,
    /// Whether a list item can go on the very next line.
    pub takes_item: bool,
}

impl Sections {
    pub fn of(doc: &Document, is_structured: bool) -> Self {
        let blocks: Vec<Node> = doc.top_level().filter(|it| it.kind() != BlockKind::Rule).collect();
        let lists: Vec<Node> = blocks.iter().copied().filter(|&block| is_list(block)).collect();
        let headings = Headings::of(doc, Node::plain);
        let bodies = headings.iter().map(|it| SectionBody::of(doc, it, &blocks, &lists)).collect();
        let is_open =
            |kind| matches!(kind, BlockKind::Code(it) if it.fence.is_some() && !it.closed);
        // Only the bare word shows that a free vault has taken up the convention.
        let is_connections = |it: &Heading| {
            it.text.eq_ignore_ascii_case(CONNECTIONS) || is_structured && it.is(CONNECTIONS)
        };
        Self {
            connections: headings.iter().position(is_connections),
            headings,
            bodies,
            end: last_line_end(doc, doc.text.len()),
            is_blank: doc.front_matter.is_none() && doc.source(doc.body).trim().is_empty(),
            ends_unclosed: blocks.last().is_some_and(|last| is_open(last.kind()))
                || ends_in_comment(doc),
        }
    }

    pub fn connections(&self) -> Option<&Heading> {
        self.connections.map(|index| &self.headings[index])
    }

    /// `heading` is one of this outline's.
    pub fn body(&self, heading: &Heading) -> &SectionBody {
        &self.bodies[self.headings.index_at(heading.span.start()).unwrap_or_default()]
    }

    /// The nearest subheading of Connections above `offset`, if that is in the section.
    pub fn connections_subheading(&self, offset: usize) -> Option<&Heading> {
        let below =
            self.headings.below(self.connections().filter(|it| it.section.contains(offset))?);
        below[..below.partition_point(|heading| heading.span.start() <= offset)].last()
    }

    /// The headings below the title that hold the words of `phrase`, singular or plural.
    pub fn called(&self, phrase: &str) -> impl Iterator<Item = &Heading> {
        let stems =
            |text: &str| -> Vec<_> { folded_words(text).iter().map(|it| stem(it)).collect() };
        let wanted = stems(phrase);
        self.headings.iter().filter(move |heading| {
            heading.level > 1
                && !wanted.is_empty()
                && stems(&heading.text).windows(wanted.len()).any(|run| run == wanted)
        })
    }

    /// Whether the section of `heading` runs on into the fence or comment that the note ends in.
    pub fn runs_into_unclosed(&self, heading: &Heading) -> bool {
        self.ends_unclosed && self.body(heading).tail.offset == self.end
    }

    /// The level-2 headings.
    pub fn main(&self) -> impl Iterator<Item = &Heading> {
        self.headings.iter().filter(|heading| heading.level == 2)
    }
}

impl SectionBody {
    fn of(doc: &Document, heading: &Heading, blocks: &[Node], lists: &[Node]) -> Self {
        let section = heading.section;
        let tail = match last_before(blocks, section.end()) {
            Some(last) => Tail {
                offset: last_line_end(doc, last.span().end()),
                takes_item: is_list(last) || last.heading_level().is_some(),
            },
            None => Tail { offset: last_line_end(doc, heading.span.end()), takes_item: true },
        };
        let list_end = match last_before(lists, section.end()) {
            Some(list) if section.contains(list.span().start()) => {
                Some(last_line_end(doc, list.span().end()))
            }
            _ => None,
        };
        let is_filler = |kind| matches!(kind, BlockKind::Heading { .. } | BlockKind::Rule);
        Self { is_empty: doc.nodes_in(section).all(|node| is_filler(node.kind())), tail, list_end }
    }
}

fn ends_in_comment(doc: &Document) -> bool {
    let is_open = |text: &str, opener, closer| {
        text.trim_start().strip_prefix(opener).is_some_and(|rest| !rest.contains(closer))
    };
    let comment = doc.inlines.iter().rfind(|inline| inline.kind == InlineKind::Comment);
    // Without its end, a comment of HTML is read as a block of HTML.
    let html = doc.top_level().last().filter(|block| block.kind() == BlockKind::Html);
    comment.is_some_and(|comment| is_open(doc.source(comment.span), "%%", "%%"))
        || html.is_some_and(|html| is_open(html.source(), "<!--", "-->"))
}

fn is_list(block: Node) -> bool {
    matches!(block.kind(), BlockKind::List)
}

fn last_before<'d>(blocks: &[Node<'d>], end: usize) -> Option<Node<'d>> {
    blocks[..blocks.partition_point(|block| block.span().start() < end)].last().copied()
}

fn last_line_end(doc: &Document, end: usize) -> usize {
    let content = doc.text[..end].trim_end().len();
    let rest = &doc.text[content..];
    content + rest.len() - rest.trim_start_matches([' ', '\t']).len()
}
