//! What is kept of a note once its text is dropped.

mod claims;
mod labelled;

mod outline;
mod prompts;
mod properties;

use std::sync::Arc;

use canonry_project::ParsedFile;
use canonry_project::links::NoteLink;
use canonry_syntax::text::{Span, SpanSet};

use super::category::Category;
use super::stats::BlockSummary;
use super::vault::Vault;
pub use claims::{Claim, Object};
use labelled::LabelledLines;
pub use outline::{CONNECTIONS, Outline, Tail};
pub use properties::{Field, FrontMatter, Properties};

/// Notes that are about the vault, and not about anything in the world.
const HOUSEKEEPING: [&str; 7] =
    ["readme", "index", "changelog", "license", "contributing", "claude", "agents"];

pub struct Note {
    /// Whether the note describes something in the world.
    pub is_entity: bool,
    /// Only for an entity of a structured world.
    pub category: Option<Category>,
    pub properties: Properties,
    pub outline: Outline,

    /// The project's own outline of the note, for its links.
    pub links: Arc<canonry_project::Outline>,
    pub claims: Vec<Claim>,
    pub labelled_lines: LabelledLines,
    /// The labels of the image prompts that are still to be written; `None` without the section.
    pub unfilled_prompts: Option<Vec<Span>>,
    pub stat_blocks: Vec<BlockSummary>,
    pub has_unread_block: bool,
    /// What ignore comments cover.
    pub ignored: SpanSet,
}

impl Note {
    pub fn read(file: &ParsedFile, vault: &Vault) -> Self {
        let doc = file.doc;
        let is_drawing = doc.field("excalidraw-plugin").is_some();
        let is_entity = !is_drawing
            && !vault.is_overview(doc.path)
            && !HOUSEKEEPING.iter().any(|name| name.eq_ignore_ascii_case(doc.path.stem()));
        let outline = Outline::of(doc, vault.is_structured());
        let links = file.outline().clone();
        Self {
            is_entity,
            category: vault.category(doc.path).filter(|_| is_entity),
            properties: Properties::of(doc),

            claims: if is_entity { claims::read(doc, &outline, &links) } else { Vec::new() },
            labelled_lines: LabelledLines::of(doc, &outline),
            unfilled_prompts: vault
                .is_structured()
                .then(|| prompts::unfilled(doc, &outline))
                .flatten(),
            stat_blocks: Vec::new(),
            has_unread_block: false,
            ignored: doc.ignores().iter().map(|ignore| ignore.span).collect(),
            outline,
            links,
        }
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
