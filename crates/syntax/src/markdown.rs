//! Turns the events of CommonMark's parser, run on the masked body, into blocks, inlines and links
//! of the source.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, RefDefs, Tag, TagEnd};

use super::builder::{Builder, Syntax};
use super::scan::Scanner;
use super::{BlockKind, CodeBlock, Document, InlineKind, Link, LinkForm, MAX_DEPTH, Style};
use super::{escape, heading_id};
use crate::text::Span;

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS);

/// Fails, with the limit in words, on nesting that is too deep.
pub(super) fn parse(doc: &mut Document) -> Result<(), String> {
    let (islands, mask) = Scanner::new(doc.text, doc.body, doc.dialect).scan();
    let masked = mask.into_text();
    let mut reader = Reader {
        text: doc.text,
        masked: &masked,
        base: doc.body.start(),
        is_masked: matches!(masked, Cow::Owned(_)),
        out: Builder::new(doc, islands),
        pending: None,
        reached: 0,
        in_bare_text: false,
        is_opaque: false,
        styles: Vec::new(),
        links: Vec::new(),
        depth: 0,
    };
    let mut events = Parser::new_ext(&masked, OPTIONS).into_offset_iter();
    // Moving each event out would stall the processor, which has only just written it piece by piece.
    while let Some((event, range)) = &events.next() {
        reader.read(event, reader.in_source(range), events.reference_definitions());
        if reader.depth > MAX_DEPTH {
            return Err(format!("nesting deeper than {MAX_DEPTH} levels"));
        }
    }
    for (_, definition) in events.reference_definitions().iter() {
        let link = reader.definition(&definition.span);
        reader.out.doc.links.push(link);
    }
    doc.links.sort_by_key(|link| link.span.start());
    Ok(())
}

struct Reader<'m, 'd, 'a> {
    text: &'a str,
    masked: &'m str,
    /// Where `masked` starts in `text`.
    base: usize,
    is_masked: bool,
    out: Builder<'d, 'a>,
    /// Text that the next event may continue.
    pending: Option<(Range<usize>, Syntax)>,
    /// The end of the last inline event, or the start of what is inside a link just opened.
    reached: usize,
    /// The open paragraph is one made for the text of a tight list item.
    in_bare_text: bool,
    /// Within a code block or autolink, whose text events say nothing new.
    is_opaque: bool,
    /// The styles to return to.
    styles: Vec<Style>,
    /// The links that are open, each with the destination of its definition, if it has one.
    links: Vec<(LinkType, Option<Span>)>,
    depth: usize,
}

impl<'a> Reader<'_, '_, 'a> {
    fn in_source(&self, masked: &Range<usize>) -> Range<usize> {
        let (start, end) = (self.base + masked.start, self.base + masked.end);
        if !self.is_masked {
            return start..end;
        }
        self.text.floor_char_boundary(start)..self.text.floor_char_boundary(end)
    }

    fn masked(&self, range: Range<usize>) -> &[u8] {
        self.masked
            .as_bytes()
            .get(range.start - self.base..range.end - self.base)
            .unwrap_or_default()
    }

    fn read(&mut self, event: &Event, range: Range<usize>, definitions: &RefDefs) {
        match event {
            Event::Text(_) if self.is_opaque => self.reached = range.end,
            Event::Text(_) => self.text(range),
            Event::InlineHtml(html) => self.inline_html(html.starts_with("<!--"), range),
            Event::Html(_) => self.extend(range, Syntax::Html),
            Event::Code(_) => self.leaf(InlineKind::CodeSpan, range),
            Event::FootnoteReference(_) => self.leaf(InlineKind::FootnoteMark, range),
            Event::SoftBreak | Event::HardBreak => self.line_break(range),
            Event::Rule => self.rule(range),
            Event::Start(tag) => self.start(tag, range, definitions),
            Event::End(tag) => self.end(*tag, range),
            Event::TaskListMarker(_) | Event::InlineMath(_) | Event::DisplayMath(_) => {}
        }
    }

    fn text(&mut self, mut range: Range<usize>) {
        // The parser leaves out the backslash of an escape.
        let unclaimed = self.reached.max(self.base);
        if range.start > unclaimed && self.masked(range.start - 1..range.start) == b"\\" {
            range.start -= 1;
        }
        self.begin_inline(range.start);
        self.extend(range, Syntax::Markdown);
    }

    /// The scan has found nearly all of these, and knows their attributes.
    fn inline_html(&mut self, is_comment: bool, range: Range<usize>) {
        self.flush();
        if self.out.island_from(range.start).is_some_and(|it| it.span.start() <= range.start) {
            self.text(range);
        } else {
            self.leaf(if is_comment { InlineKind::Comment } else { InlineKind::Tag }, range);
        }
    }

    fn extend(&mut self, range: Range<usize>, syntax: Syntax) {
        self.reached = range.end;
        match &mut self.pending {
            Some((pending, _)) if pending.end == range.start => pending.end = range.end,
            _ => {
                self.flush();
                self.pending = Some((range, syntax));
            }
        }
    }

    fn flush(&mut self) {
        if let Some((range, syntax)) = self.pending.take() {
            self.out.text(range, syntax);
        }
    }

    #[inline]
    fn begin_inline(&mut self, start: usize) {
        if self.out.current().is_some_and(|block| matches!(block.kind, BlockKind::Item)) {
            self.out.open(BlockKind::Paragraph, start);
            self.in_bare_text = true;
        }
    }

    fn end_inlines(&mut self) {
        self.flush();
        if std::mem::take(&mut self.in_bare_text) {
            self.out.close(self.reached);
        }
    }

    fn leaf(&mut self, kind: InlineKind, range: Range<usize>) {
        self.flush();
        self.begin_inline(range.start);
        self.reached = range.end;
        self.out.push(kind, range);
    }

    /// Masking can move a line end, so the source says where the break is and of which kind.
    fn line_break(&mut self, range: Range<usize>) {
        let start = self.reached.max(self.out.cursor()).min(range.start);
        let gap = &self.text[start..range.end];
        let gap = gap.find('\n').map_or(gap, |line_end| &gap[..=line_end]);
        let is_hard = gap.starts_with('\\') || gap.trim_end_matches(['\r', '\n']).ends_with("  ");
        let kind = if is_hard { InlineKind::HardBreak } else { InlineKind::SoftBreak };
        self.leaf(kind, start..start + gap.len());
    }

    /// A thematic break, or a line of markup that was masked as one.
    fn rule(&mut self, range: Range<usize>) {
        self.end_inlines();
        let is_markup =
            self.out.island_from(range.start).is_some_and(|it| it.span.start() < range.end);
        self.out.open(if is_markup { BlockKind::Html } else { BlockKind::Rule }, range.start);
        if is_markup {
            self.out.text(range.start..self.trimmed(range.clone()).end, Syntax::Html);
        }
        self.out.close(range.end);
    }

    fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        Span::of(self.text[range].trim_ascii(), self.text).range()
    }

    fn start(&mut self, tag: &Tag, range: Range<usize>, definitions: &RefDefs) {
        let style = self.out.style;
        let kind = match tag {
            Tag::Emphasis => return self.start_style(Style { emphasis: true, ..style }, range),
            Tag::Strong => return self.start_style(Style { strong: true, ..style }, range),
            Tag::Strikethrough => return self.start_style(Style { struck: true, ..style }, range),
            Tag::Link { link_type, id, .. } => {
                self.start_link(*link_type, id, definitions);
                return self.start_style(Style { link: true, ..style }, range);
            }
            Tag::Image { link_type, id, .. } => {
                self.start_link(*link_type, id, definitions);
                return self.start_style(Style { image: true, ..style }, range);
            }
            // The head of a `!!!` block is only masked as a heading.
            Tag::Heading { .. }
                if self.masked(range.clone()).starts_with(b"#")
                    && !self.text[range.clone()].starts_with('#') =>
            {
                BlockKind::Paragraph
            }
            Tag::Heading { level, .. } => {
                BlockKind::Heading { level: *level as u8, explicit_id: None }
            }
            Tag::BlockQuote(_) => BlockKind::Quote,
            Tag::HtmlBlock => BlockKind::Html,
            Tag::List(_) => BlockKind::List,
            Tag::Item => BlockKind::Item,
            Tag::FootnoteDefinition(_) => BlockKind::Footnote,
            Tag::Table(_) => BlockKind::Table,
            Tag::TableHead | Tag::TableRow => BlockKind::Row,
            Tag::TableCell => BlockKind::Cell,
            _ => BlockKind::Paragraph,
        };
        self.end_inlines();
        let start = self.block_start(kind, range.clone());
        self.out.open(kind, start);
        self.reached = start;
        self.depth +=
            usize::from(matches!(kind, BlockKind::Quote | BlockKind::Item | BlockKind::Footnote));
        if kind == BlockKind::Quote {
            self.styles.push(style);
            self.out.style.quoted = true;
        }
        if let Tag::CodeBlock(form) = tag {
            self.is_opaque = true;
            self.start_code(matches!(form, CodeBlockKind::Fenced(_)), start..range.end);
        }
    }

    fn block_start(&self, kind: BlockKind, range: Range<usize>) -> usize {
        let source = &self.text[range.clone()];
        match source.trim_ascii_start() {
            // The cells that fill up a short row are placed after its line end.
            "" if kind == BlockKind::Cell => {
                let before = &self.text[self.out.cursor().min(range.start)..range.start];
                range.start - (before.len() - before.trim_end_matches(['\r', '\n']).len())
            }
            "" => range.start,
            rest => range.end - rest.len(),
        }
    }

    fn start_style(&mut self, style: Style, range: Range<usize>) {
        self.flush();
        self.begin_inline(range.start);
        self.reached = range.start;
        self.styles.push(std::mem::replace(&mut self.out.style, style));
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough => self.end_style(range.end),
            TagEnd::Link | TagEnd::Image => {
                self.flush();
                let end = self.end_link(tag == TagEnd::Image, range);
                self.end_style(end);
            }
            _ => {
                self.end_inlines();
                match tag {
                    TagEnd::Heading(_) => heading_id::split_off(&mut self.out),
                    TagEnd::CodeBlock => self.end_code(range.end),
                    TagEnd::BlockQuote(_) => self.end_style(self.reached),
                    _ => {}
                }
                let nests = matches!(
                    tag,
                    TagEnd::BlockQuote(_) | TagEnd::Item | TagEnd::FootnoteDefinition
                );
                self.depth -= usize::from(nests);
                self.out.close(range.end);
            }
        }
    }

    fn end_style(&mut self, end: usize) {
        self.flush();
        self.reached = end;
        self.out.style = self.styles.pop().unwrap_or_default();
    }

    fn start_code(&mut self, is_fenced: bool, range: Range<usize>) {
        let source = &self.text[range.clone()];
        let mut code = CodeBlock {
            fence: None,
            info: Span::at(range.start),
            content: self.trimmed(range.clone()).into(),
            closed: true,
        };
        if is_fenced && let Some(marker) = source.chars().next() {
            let first_line = source.split_inclusive('\n').next().unwrap_or(source);
            let info = first_line.trim_start_matches(marker);
            code.fence = Some(Span::new(range.start, range.start + first_line.len() - info.len()));
            code.info = Span::of(info.trim(), self.text);
            code.content = Span::new(range.start + first_line.len(), range.end);
            self.reached = code.content.start();
        }
        if let Some(block) = self.out.current() {
            block.kind = BlockKind::Code(code);
        }
    }

    fn end_code(&mut self, end: usize) {
        self.is_opaque = false;
        let (text, reached) = (self.text, self.reached);
        let Some(BlockKind::Code(code)) = self.out.current().map(|block| &mut block.kind) else {
            return;
        };
        if code.fence.is_some() {
            // Only a closing fence is in the block and yet no part of its text.
            code.closed = text.get(reached..end).is_some_and(|rest| rest.contains(['`', '~']));
            let lines = text[code.content].trim_ascii_end();
            let length =
                if code.closed { lines.rfind('\n').map_or(0, |it| it + 1) } else { lines.len() };
            code.content = Span::new(code.content.start(), code.content.start() + length);
        }
        let content = code.content.range();
        self.out.push(InlineKind::Code, content);
    }

    fn start_link(&mut self, link_type: LinkType, label: &str, definitions: &RefDefs) {
        self.is_opaque = matches!(link_type, LinkType::Autolink | LinkType::Email);
        let definition = (!label.is_empty()).then(|| definitions.get(label)).flatten();
        self.links.push((link_type, definition.map(|it| self.definition(&it.span).destination)));
    }

    /// Records the link that ends here, and returns its true end.
    fn end_link(&mut self, is_image: bool, mut range: Range<usize>) -> usize {
        let Some((link_type, defined)) = self.links.pop() else { return range.end };
        if std::mem::take(&mut self.is_opaque) {
            self.out.push(InlineKind::Url, range.clone());
            let address = self.text[range.clone()].trim_matches(['<', '>']);
            self.out.autolink(range.clone().into(), Span::of(address, self.text));
            return range.end;
        }
        let start = self.text.ceil_char_boundary(range.start + 1 + usize::from(is_image));
        let inside = self.reached.max(start);
        let close = inside + memchr::memchr(b']', self.masked(inside..range.end)).unwrap_or(0);
        if link_type == LinkType::Collapsed && self.masked(range.end..range.end + 2) == b"[]" {
            range.end += 2;
        }
        let destination = defined.unwrap_or_else(|| self.destination(close + 2..range.end - 1));
        self.out.doc.links.push(Link {
            form: if defined.is_some() { LinkForm::Reference } else { LinkForm::Inline },
            is_image,
            span: range.clone().into(),
            text: Span::new(start, close),
            destination,
            url: escape::unescape(&self.text[destination]),
        });
        range.end
    }

    fn definition(&self, masked_range: &Range<usize>) -> Link<'a> {
        let range = self.trimmed(self.in_source(masked_range));
        let label = memchr::memmem::find(self.masked(range.clone()), b"]:").unwrap_or(1);
        let destination = self.destination(range.start + label + 2..range.end);
        Link {
            form: LinkForm::Definition,
            is_image: false,
            span: range.clone().into(),
            text: Span::new(range.start + 1, range.start + label),
            destination,
            url: escape::unescape(&self.text[destination]),
        }
    }

    /// The destination with which `range` starts, before any title.
    fn destination(&self, range: Range<usize>) -> Span {
        let bytes = self.masked(range.clone());
        let mut rest = bytes.trim_ascii_start();
        while bytes[..bytes.len() - rest.len()].contains(&b'\n') && rest.starts_with(b">") {
            rest = rest[1..].trim_ascii_start();
        }
        let start = range.start.min(range.end) + bytes.len() - rest.len();
        let (skipped, length) = match rest {
            [b'<', inner @ ..] => (1, memchr::memchr(b'>', inner).unwrap_or(inner.len())),
            _ => (0, rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len())),
        };
        let boundary = |offset| self.text.floor_char_boundary(offset);
        Span::new(boundary(start + skipped), boundary(start + skipped + length))
    }
}
