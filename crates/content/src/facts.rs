//! What is kept of each file once its text is gone, and the sections that the files form.

use std::collections::BTreeMap;
use std::sync::Arc;

use canonry_model::Findings;
use canonry_project::Project;
use canonry_syntax::LinkForm;
use canonry_syntax::text::RelPath;

use super::Content;
use super::language::Code;
use super::live;
use super::page::{Page, Place};
use super::rules::{Fields, Paragraphs, Vocabulary, is_empty};

/// With fewer pages than this, a section has no conventions.
const SMALLEST_SECTION: usize = 5;

#[derive(Default)]
pub struct Facts {
    pub place: Arc<Place>,
    pub language: Option<Code>,
    /// Whether all of it is UTF-8, so that its words could be checked.
    pub is_legible: bool,
    /// Whether it is Markdown or HTML.
    pub is_document: bool,
    pub has_links: bool,
    pub has_images: bool,
    pub is_empty: bool,
    pub fields: Fields,
    pub paragraphs: Paragraphs,
    pub vocabulary: Vocabulary,
    /// What there is to probe, if anything may be.
    pub remote: Vec<live::Remote>,
}

pub type Scanned = (RelPath, Facts);

/// The facts of every file, for the rules that compare them.
pub struct Pages<'a> {
    pub project: &'a Project,
    pub audit: &'a Content,
    /// Sorted by path.
    pub all: &'a [Scanned],
}

impl Facts {
    pub fn of(page: &Page, out: &Findings) -> Self {
        let doc = page.doc;
        let unread = Self { place: page.place.clone(), ..Self::default() };
        if doc.is_wide {
            return unread;
        }
        let mut facts = Self {
            language: page.language,
            is_legible: doc.bad_byte.is_none(),
            vocabulary: Vocabulary::of(page, out),
            ..unread
        };
        if page.is_document() {
            let links = || doc.links.iter().filter(|link| link.form != LinkForm::Wiki);
            let has_tag = |name| doc.tags.iter().any(|tag| tag.is(doc, name));
            facts.is_document = true;
            facts.has_links = links().any(|link| !link.is_image) || has_tag("a");
            facts.has_images = links().any(|link| link.is_image) || has_tag("img");
            facts.is_empty = is_empty(doc);
            facts.fields = Fields::of(doc, page.audit.call.today);
            facts.paragraphs = Paragraphs::of(page, out);
            if page.audit.options.prober.is_some() {
                facts.remote = live::scan(page);
            }
        }
        facts
    }
}

impl<'a> Pages<'a> {
    /// The Markdown and HTML files of each section, as far as `counts` takes them.
    pub fn sections(&self, counts: impl Fn(&Place) -> bool) -> Vec<Vec<&'a Scanned>> {
        let mut sections: BTreeMap<&RelPath, Vec<&Scanned>> = BTreeMap::new();
        for page in self.all.iter().filter(|(_, facts)| facts.is_document) {
            let place = &page.1.place;
            if let Some(section) = place.section.as_ref().filter(|_| counts(place)) {
                sections.entry(section).or_default().push(page);
            }
        }
        sections.into_values().collect()
    }

    pub fn is_draft(&self, path: &RelPath, facts: &Facts) -> bool {
        facts.fields.draft.is_some() || self.project.outline(path).is_some_and(|it| it.is_draft())
    }
}

/// The pages of a section on which a rule fires; none if that is how the section works.
pub fn exceptions<'a>(
    section: &[&'a Scanned],
    fires: impl Fn(&RelPath, &Facts) -> bool,
) -> Vec<&'a Scanned> {
    let mut found = section.to_vec();
    found.retain(|(path, facts)| fires(path, facts));
    if is_convention(found.len(), section.len()) { Vec::new() } else { found }
}

/// Whether what holds for `count` pages of a section of this `size` is how the section works.
pub fn is_convention(count: usize, size: usize) -> bool {
    size >= SMALLEST_SECTION && count * 2 > size
}

/// A page whose body the generator fills with a list of others.
pub fn is_list_page(path: &RelPath) -> bool {
    path.stem().split('.').next() == Some("_index")
}
