//! What is kept of a note once its text is dropped.

mod claims;
pub mod echoes;
mod kind;
mod labelled;
mod passages;
mod prompts;
mod properties;
pub mod secrets;
mod sections;
mod words;

use std::sync::Arc;

use canonry_project::links::NoteLink;
use canonry_project::{ParsedFile, obsidian};
use canonry_syntax::text::{Span, SpanSet};
use canonry_syntax::{BlockKind, DRAWING_PLUGINS, Document, InlineKind};

use super::category::Category;
use super::stats::BlockSummary;
use super::vault::Vault;
pub use claims::{Claim, Object};
pub use echoes::Echo;
pub use kind::Kind;
use labelled::LabelledLines;
pub use passages::Passage;
pub use properties::{Field, FrontMatter, Properties};
pub use sections::{CONNECTIONS, Sections, Tail};
pub use words::{Name, WordHash, Words, word_hash};

/// Notes that are about the vault, and not about anything in the world.
const HOUSEKEEPING: [&str; 4] = ["readme", "index", "changelog", "contributing"];
/// The same, in capitals or at the top of the vault. Elsewhere a person or a guild may be called so.
const TOOL_NOTES: [&str; 3] = ["CLAUDE", "AGENTS", "LICENSE"];

pub struct Note {
    /// Whether the note describes something in the world.
    pub is_entity: bool,
    /// Only for an entity of a structured world.
    pub category: Option<Category>,
    /// What a note of a free vault seems to be.
    pub kind: Kind,
    /// It is this audit's own report, saved in the vault.
    pub is_report: bool,
    pub is_drawing: bool,
    pub properties: Properties,
    pub sections: Sections,
    /// The project's own outline of the note, for its links.
    pub links: Arc<canonry_project::Outline>,
    pub claims: Vec<Claim>,
    pub labelled_lines: LabelledLines,
    /// The labels of the image prompts that are still to be written; `None` without the section.
    pub unfilled_prompts: Option<Vec<Span>>,
    pub stat_blocks: Vec<BlockSummary>,
    pub has_unread_block: bool,
    /// It has stats, and names a `system` that is not the fifth edition.
    pub has_foreign_block: bool,
    /// What ignore comments cover.
    pub ignored: SpanSet,
    /// Where a plugin shows what a hidden link names, so that it is as good as any other.
    drawn: SpanSet,
    /// These four are read only if a rule wants them.
    pub words: Words,
    pub passages: Vec<Passage>,
    pub echoes: Vec<Echo>,
    pub secrets: Vec<(Span, Box<str>)>,
}

impl Note {
    pub fn read(file: &ParsedFile, vault: &Vault) -> Self {
        let doc = file.doc;
        let is_drawing = doc.field("excalidraw-plugin").is_some();
        let is_report = obsidian::is_report(doc);
        let is_called = |name: &&str| name.eq_ignore_ascii_case(doc.path.stem());
        let is_at_top = doc.path.folder() == vault.folder.as_str();
        let is_housekeeping = HOUSEKEEPING.iter().any(is_called)
            || TOOL_NOTES.contains(&doc.path.stem())
            || is_at_top && TOOL_NOTES.iter().any(is_called);
        let is_entity =
            !(is_drawing || is_report || is_housekeeping || vault.is_overview(doc.path));
        let sections = Sections::of(doc, vault.is_structured());
        let links = file.outline().clone();
        let properties = Properties::of(doc);
        let kind =
            if vault.is_structured() { Kind::Unknown } else { kind::of(doc.path, &properties) };
        let reads_widely = !vault.is_structured() && kind != Kind::Play;
        Self {
            is_entity,
            kind,
            is_report,
            is_drawing,
            category: vault.category(doc.path).filter(|_| is_entity),
            properties,
            claims: if is_entity {
                claims::read(doc, &sections, &links, reads_widely)
            } else {
                Vec::new()
            },
            labelled_lines: LabelledLines::of(doc, &sections),
            unfilled_prompts: vault
                .is_structured()
                .then(|| prompts::unfilled(doc, &sections))
                .flatten(),
            stat_blocks: Vec::new(),
            has_unread_block: false,
            has_foreign_block: false,
            ignored: doc.ignores().iter().map(|ignore| ignore.span).collect(),
            drawn: if is_drawing { SpanSet::from_iter([]) } else { drawn_by_plugins(doc) },
            words: Words::default(),
            passages: Vec::new(),
            echoes: Vec::new(),
            secrets: Vec::new(),
            sections,
            links,
        }
    }

    /// Whether a reader meets this link of the note, or what it names.
    pub fn shows(&self, link: &NoteLink) -> bool {
        // A map gives its bounds as `[[0, 40]]`.
        let is_name = || link.target.contains(char::is_alphabetic) && !link.is_markdown();
        !link.is_hidden() || self.drawn.contains(link.span().start()) && is_name()
    }

    /// The link with this index in the outline, if Obsidian takes it for one.
    pub fn link(&self, index: usize) -> Option<NoteLink<'_>> {
        NoteLink::of(self.links.link(index))
    }

    /// The target of that link, as it is written.
    pub fn target_of(&self, index: usize) -> String {
        self.link(index).map(|link| link.target.into_owned()).unwrap_or_default()
    }

    /// Whether the note is in `category` and of one of these kinds.
    pub fn is(&self, category: Category, kinds: &[&str]) -> bool {
        self.category == Some(category) && self.properties.is_any(kinds)
    }
}

fn drawn_by_plugins(doc: &Document) -> SpanSet {
    let mut spans = Vec::from_iter(doc.field("banner").map(|banner| banner.span));
    for node in doc.nodes() {
        if let BlockKind::Code(code) = node.kind()
            && DRAWING_PLUGINS.contains(&doc.source(code.info))
        {
            // Their blocks are YAML, and often keep a template's examples as comments.
            let is_live = |line: &&str| !line.trim_start_matches(['>', ' ']).starts_with('#');
            let lines = doc.source(code.content).lines().filter(is_live);
            spans.extend(lines.map(|line| Span::of(line, doc.text)));
        }
    }
    let rolls = doc.inlines.iter().filter(|inline| inline.kind == InlineKind::CodeSpan);
    spans
        .extend(rolls.map(|inline| inline.span).filter(|&it| doc.source(it).starts_with("`dice:")));
    spans.into_iter().collect()
}
