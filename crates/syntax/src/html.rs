//! HTML, components and plain text, as a flat list of blocks: one for each stretch between
//! block-level tags, or in plain text between blank lines.

use super::builder::{Builder, Syntax};
use super::scan::{Island, Scanner};
use super::{BlockKind, Dialect, Document, InlineKind, Language, Tag, is_phrasing};
use crate::text::Span;

/// Where one block ends and the next starts.
struct Border {
    at: usize,
    next: BlockKind,
    quoted: bool,
}

pub(super) fn parse(doc: &mut Document) {
    let is_script =
        doc.dialect.language == Language::Component && !doc.path.has_extension(&["astro"]);
    let scanner = Scanner::new(doc.text, doc.body, doc.dialect);
    let islands = if is_script { scanner.scan_script() } else { scanner.scan().0 };
    let (borders, syntax) = match doc.dialect.language {
        Language::Text => (blank_lines(doc), Syntax::Plain),
        _ => (block_tags(doc, &islands), Syntax::Html),
    };
    let last = Border { at: doc.body.end(), next: BlockKind::Paragraph, quoted: false };
    let mut current = Border { at: doc.body.start(), ..last };
    let mut out = Builder::new(doc, islands);
    for border in borders.into_iter().chain([last]) {
        out.style.quoted = current.quoted;
        add_block(&mut out, current.next, Span::new(current.at, border.at), syntax);
        current = border;
    }
}

impl Document<'_> {
    /// The tags within `pre`, `code` and the like. Their text is code, but to a browser they are tags.
    pub fn tags_in_code(&self) -> Vec<Tag> {
        /// As in `<pre><code>`.
        const MOST_NESTED: usize = 3;
        let dialect = Dialect { language: Language::Html, ..Dialect::GITHUB };
        let (mut found, mut parts) = (Vec::new(), self.marked_up_code());
        for _ in 0..MOST_NESTED {
            for part in std::mem::take(&mut parts) {
                let inner = Document::parse_part(self.path, self.text, part, dialect);
                parts.extend(inner.marked_up_code());
                found.extend(inner.tags);
            }
        }
        found
    }

    fn marked_up_code(&self) -> Vec<Span> {
        let holds_tags = |tag: &&Tag| {
            !tag.closing && ["pre", "code", "kbd", "samp", "tt"].iter().any(|it| tag.is(self, it))
        };
        let next =
            self.tags.iter().filter(holds_tags).filter_map(|it| self.inline_at(it.span.end()));
        let code = next.filter(|inline| inline.kind == InlineKind::Code).map(|inline| inline.span);
        code.filter(|&span| self.source(span).contains('<')).collect()
    }
}

fn add_block(out: &mut Builder, kind: BlockKind, stretch: Span, syntax: Syntax) {
    let text = out.doc.text;
    let mut span = Span::of(text[stretch].trim_ascii(), text);
    // Script starts where its island does, white space or not.
    if let Some(island) = out.island_from(stretch.start())
        && island.span.start() < span.start()
    {
        span = Span::new(island.span.start(), span.end());
    }
    if span.is_empty() {
        return;
    }
    out.open(kind, span.start());
    out.text(span.range(), syntax);
    let has_prose = out.current_inlines().iter().any(|inline| inline.kind == InlineKind::Text);
    if let Some(block) = out.current().filter(|_| kind == BlockKind::Paragraph && !has_prose) {
        block.kind = BlockKind::Html;
    }
    out.close(span.end());
}

fn blank_lines(doc: &Document) -> Vec<Border> {
    let blanks = doc.source(doc.body).split('\n').filter(|line| line.trim_ascii().is_empty());
    let border = |at| Border { at, next: BlockKind::Paragraph, quoted: false };
    blanks.map(|line| border(Span::of(line, doc.text).start())).collect()
}

fn block_tags(doc: &Document, islands: &[Island]) -> Vec<Border> {
    let mut quotes = 0_usize;
    let tags = islands.iter().filter_map(|island| island.tag.as_ref());
    tags.filter(|tag| !is_phrasing(doc.source(tag.name)))
        .map(|tag| {
            if tag.is(doc, "blockquote") {
                quotes = if tag.closing { quotes.saturating_sub(1) } else { quotes + 1 };
            }
            let next = match doc.source(tag.name).as_bytes() {
                &[b'h' | b'H', digit @ b'1'..=b'6'] if !tag.closing => {
                    BlockKind::Heading { level: digit - b'0', explicit_id: None }
                }
                _ => BlockKind::Paragraph,
            };
            let at = if tag.closing { tag.span.end() } else { tag.span.start() };
            Border { at, next, quoted: quotes > 0 }
        })
        .collect()
}
