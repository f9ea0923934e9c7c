//! Small edits to prose: one finding and one fix for a line, and whether that fix is safe.

use std::borrow::Cow;
use std::mem::discriminant;

use canonry_model::{Change, Finding, Findings, Fix, Location, Rule, Safety};
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, InlineKind, InlineRun, LinkForm, Node, is_visible};

/// A longer block is not parsed again for each of its lines; the line alone is.
const LONGEST_CONTEXT: usize = 2048;
/// Nor is a longer line parsed again for each of its findings; their fixes are left for review.
const LONGEST_LINE: usize = 16 * 1024;

/// Text that should be other text.
#[derive(Clone, Debug)]
pub struct Edit {
    pub span: Span,
    pub text: Cow<'static, str>,
}

/// What edits would do besides mending their defect.
#[derive(Clone, Copy, Default)]
pub struct SideEffects {
    /// Blocks, emphasis, breaks or links would come or go.
    pub reshapes: bool,
    /// A destination, label, attribute or heading anchor would change.
    pub renames: bool,
    /// The site's renderer or a plugin may see a change where the parser here sees none.
    pub is_unsure: bool,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<Cow<'static, str>>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn delete(span: Span) -> Self {
        Self::new(span, "")
    }

    /// One edit of all of `span` that makes `edits`, which lie within it and are in order.
    pub fn joined(doc: &Document, span: Span, edits: &[Self]) -> Self {
        let (mut text, mut copied) = (String::with_capacity(span.len()), span.start());
        for edit in edits {
            text.push_str(&doc.text[copied..edit.span.start()]);
            text.push_str(&edit.text);
            copied = edit.span.end();
        }
        text.push_str(&doc.text[copied..span.end()]);
        Self::new(span, text)
    }

    /// Deletes `span`, and its line too if nothing else is on it. Of two blank lines that would
    /// then meet, one goes.
    pub fn delete_tidily(doc: &Document, span: Span) -> Self {
        let lines = doc.lines();
        let (first, last) = (lines.line(span.start()), lines.line(span.end()));
        let is_blank = |span: Span| doc.source(span).trim_start().is_empty();
        let lead = Span::new(lines.span(first).start().min(span.start()), span.start());
        let trail = Span::new(span.end(), lines.span(last).end().max(span.end()));
        if !is_blank(lead) || !is_blank(trail) {
            return Self::delete(span);
        }
        let is_empty = |line: u32| doc.source(lines.span(line)).trim_ascii().is_empty();
        let stood_apart = first > 1 && is_empty(first - 1) && is_empty(last + 1);
        let next = lines.span(last + 1 + u32::from(stood_apart));
        Self::delete(Span::new(lead.start(), next.start()))
    }
}

pub fn fix(
    doc: &Document,
    safety: Safety,
    description: &'static str,
    edits: impl IntoIterator<Item = Edit>,
) -> Fix {
    let change = |edit: Edit| Change::Edit(Location::in_doc(doc, edit.span), edit.text.into());
    Fix::new(safety, description, edits.into_iter().map(change).collect::<Vec<_>>())
}

/// Items in source order, line by line.
pub fn by_line<'i, T>(
    doc: &'i Document,
    items: &'i [T],
    span_of: impl Fn(&T) -> Span + 'i,
) -> impl Iterator<Item = &'i [T]> {
    items.chunk_by(move |a, b| {
        let between = doc.text.get(span_of(a).start()..span_of(b).start());
        between.is_some_and(|between| !between.contains('\n'))
    })
}

/// Reports the first of a line's edits, with a fix that makes them all and is safe if it can be.
pub fn report_line<'f>(
    doc: &Document,
    out: &'f mut Findings,
    rule: &'static Rule,
    message: impl Into<Cow<'static, str>>,
    description: &'static str,
    edits: &[Edit],
) -> &'f mut Finding {
    let safety = SideEffects::of(doc, edits).safety();
    out.report(rule, Location::in_doc(doc, edits[0].span), message).count(edits.len()).fix(fix(
        doc,
        safety,
        description,
        edits.iter().cloned(),
    ))
}

impl SideEffects {
    /// Found by parsing the edited block again. `edits` are in source order.
    pub fn of(doc: &Document, edits: &[Edit]) -> Self {
        if edits.first().is_some_and(|edit| !can_parse_again(doc, edit.span)) {
            return Self { reshapes: true, renames: true, is_unsure: true };
        }
        let block_of = |edit: &Edit| doc.node_at(edit.span.start()).filter(|node| node.is_text());
        let mut effects = Self {
            // Together with another rule's edits, these could leave a blank line.
            reshapes: doc.dialect.is_markdown()
                && edits.iter().any(|it| is_on_unseen_line(doc, it) || bares_quote_mark(doc, it)),
            renames: edits.iter().any(|it| is_in_name(doc, it.span)),
            is_unsure: edits.iter().any(|it| joins_marks(doc, it)),
        };
        if !doc.dialect.is_markdown() {
            return effects;
        }
        for edits in edits.chunk_by(|a, b| block_of(a) == block_of(b)) {
            let Some(block) = block_of(&edits[0]) else {
                effects.renames = true;
                continue;
            };
            if block.heading_level().is_none() && edits.iter().all(|it| is_harmless(doc, it)) {
                continue;
            }
            effects.is_unsure |=
                doc.dialect.lenient && edits.iter().any(|it| may_regroup_markers(doc, block, it));
            // White space that comes to start a block decides which list it is in, or makes it code.
            effects.reshapes |= edits[0].span.start() == block.span().start()
                && doc.text[edits[0].span.end()..].starts_with([' ', '\t']);
            let (old, new) = context(doc, block, edits);
            let (old, new) = (Shape::of(doc, &old), Shape::of(doc, &new));
            effects.reshapes |= old.blocks != new.blocks || old.inlines != new.inlines;
            effects.renames |= old.names != new.names;
        }
        effects
    }

    pub fn safety(self) -> Safety {
        if self.reshapes || self.renames || self.is_unsure { Safety::Review } else { Safety::Safe }
    }
}

/// Whether the line of `span` is short enough to be parsed again for each of its findings.
pub fn can_parse_again(doc: &Document, span: Span) -> bool {
    doc.lines().span_at(span.start()).len() <= LONGEST_LINE
}

/// Whether after `edit` the page shows `markers` characters fewer, and all else as before.
pub fn hides_markers(doc: &Document, edit: &Edit, markers: usize) -> bool {
    let Some(block) = doc.node_at(edit.span.start()) else { return false };
    let shown = |text: &str| -> usize {
        Shape::of(doc, text).inlines.iter().map(|run| run.visible.len()).sum()
    };
    let (old, new) = context(doc, block, std::slice::from_ref(edit));
    shown(&old) == shown(&new) + markers
}

/// Whether the edit's line shows nothing, but for the marks of the quotes that it is in.
pub fn is_on_unseen_line(doc: &Document, edit: &Edit) -> bool {
    !doc.source(doc.lines().span_at(edit.span.start())).contains(|c| is_visible(c) && c != '>')
}

/// Whether a `>` would come to start its line. Parsing again misses this, as it drops such marks.
fn bares_quote_mark(doc: &Document, edit: &Edit) -> bool {
    let lead = || &doc.text[doc.lines().span_at(edit.span.start()).start()..edit.span.start()];
    doc.text[edit.span.end()..].starts_with('>') && !lead().contains(|c| is_visible(c) && c != '>')
}

/// Whether a deletion would join what its author may have parted on purpose, so that no dash, emoji,
/// mention or plugin's syntax is made of it.
fn joins_marks(doc: &Document, edit: &Edit) -> bool {
    let (before, after) = (&doc.text[..edit.span.start()], &doc.text[edit.span.end()..]);
    let is_doubled = before
        .chars()
        .next_back()
        .is_some_and(|mark| mark.is_ascii_punctuation() && after.starts_with(mark));
    let is_named = before.ends_with(['@', '#', ':', '$'])
        && after.starts_with(|c: char| c.is_ascii_alphanumeric());
    edit.text.is_empty() && (is_doubled || is_named)
}

/// A lenient renderer pairs emphasis markers by rules of its own. They agree with CommonMark's where
/// each marker has text on one side, and none is left over.
fn may_regroup_markers(doc: &Document, block: Node, edit: &Edit) -> bool {
    const MARKERS: [char; 2] = ['*', '_'];
    let follows = doc.text[..edit.span.start()].ends_with(MARKERS);
    let precedes = doc.text[edit.span.end()..].starts_with(MARKERS);
    let shows_marker = || {
        let mut prose = block.inlines().iter().filter(|inline| inline.kind == InlineKind::Text);
        block.span().len() > LONGEST_CONTEXT
            || prose.any(|inline| doc.source(inline.span).contains(MARKERS))
    };
    (follows && precedes) || ((follows || precedes) && shows_marker())
}

/// Fewer plain spaces between two words, which is most edits, can change nothing else.
fn is_harmless(doc: &Document, edit: &Edit) -> bool {
    edit.text == " "
        && doc.source(edit.span).bytes().all(|byte| byte == b' ')
        && doc.text[..edit.span.start()].ends_with(char::is_alphabetic)
}

/// Whether `span` is in something that a program looks up, and that no reader sees.
fn is_in_name(doc: &Document, span: Span) -> bool {
    use InlineKind::{FootnoteMark, Tag, Template, Url, Wikilink};
    let kind = doc.inline_at(span.start()).map(|inline| inline.kind);
    let earlier = &doc.links[..doc.links.partition_point(|it| it.span.start() <= span.start())];
    let in_label = earlier.last().is_some_and(|link| {
        let text_is_label = link.span.len() <= link.text.len() + "![][]".len();
        link.form == LinkForm::Reference
            && link.span.covers(span)
            && (text_is_label || !link.text.covers(span))
    });
    in_label || matches!(kind, Some(FootnoteMark | Tag | Template | Url | Wikilink))
}

/// The text around `edits` without the marks of the quotes and lists that it is in: as it is, and
/// as it would be.
fn context(doc: &Document, block: Node, edits: &[Edit]) -> (String, String) {
    let edited = edits[0].span.joined(edits[edits.len() - 1].span);
    let mut around = block.span();
    if around.len() > LONGEST_CONTEXT {
        let line = doc.lines().span_at(edited.start());
        around = Span::new(line.start().max(around.start()), line.end().min(around.end()));
    }
    let around = around.joined(edited);
    let new = Edit::joined(doc, around, edits).text;
    let marks: &[char] = if block.parent().is_some() { &[' ', '\t', '>'] } else { &[] };
    let bare = |text: &str| -> String {
        // The line end in front keeps a leading U+FEFF from passing for a BOM.
        let lines = text.split_inclusive('\n').map(|line| line.trim_start_matches(marks));
        std::iter::once("\n").chain(lines).collect()
    };
    (bare(doc.source(around)), bare(&new))
}

/// All of a parse but its spacing.
#[derive(Default)]
struct Shape {
    blocks: Vec<std::mem::Discriminant<BlockKind>>,
    inlines: Vec<InlineRun>,
    /// Destinations, and what anchors are made from.
    names: Vec<String>,
}

impl Shape {
    fn of(host: &Document, text: &str) -> Self {
        let doc = Document::parse_part(host.path, text, Span::new(0, text.len()), host.dialect);
        let mut shape = Self::default();
        for node in doc.nodes() {
            shape.blocks.push(discriminant(&node.kind()));
            if let BlockKind::Heading { explicit_id: None, .. } = node.kind() {
                let mut anchor = node.plain().text;
                anchor.retain(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
                shape.names.push(anchor);
            }
        }
        shape.inlines = doc.inline_runs(&[]);
        shape.names.extend(doc.links.iter().map(|link| link.url.to_string()));
        shape
    }
}
