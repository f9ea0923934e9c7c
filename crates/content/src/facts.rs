//! What is kept of each file once its text is gone, and the sections that the files form.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use canonry_model::{Findings, Rule};
use canonry_project::Project;
use canonry_syntax::text::{RelPath, Span};
use jiff::civil::Date;

use super::audit::Content;
use super::file_info::FileInfo;
use super::language::LanguageCode;
use super::live;

/// With fewer pages than this, a section has no conventions.
const SMALLEST_SECTION: usize = 5;

pub const CONVENTION: &str = "it fires on most pages of a section, which is taken as a convention";

#[derive(Default)]
pub struct Facts {
    pub info: Arc<FileInfo>,
    pub language: Option<LanguageCode>,
    /// Whether some of its words went unchecked for want of a language.
    pub lacks_language: bool,
    /// Whether all of it is UTF-8, so that its words could be checked.
    pub is_legible: bool,
    /// Whether it is Markdown or HTML.
    pub is_document: bool,
    pub has_links: bool,
    pub has_images: bool,
    pub is_empty: bool,
    pub fields: FrontMatterFacts,
    /// What it writes in anything like an include.
    pub includes: Option<Arc<str>>,
    pub paragraphs: Option<Box<ParagraphHashes>>,
    /// `None` if all of them are empty, as they are for most pages.
    pub lists: Option<Box<Lists>>,
}

#[derive(Default)]
pub struct Lists {
    pub words: DistinctWords,
    /// The images whose names it has, by their numbers.
    pub images: Box<[u32]>,
    /// What there is to probe, if anything may be.
    pub remote: Box<[live::Remote]>,
}

impl Facts {
    pub fn lists(&self) -> &Lists {
        static EMPTY: LazyLock<Lists> = LazyLock::new(Lists::default);
        self.lists.as_deref().unwrap_or(&EMPTY)
    }
}

impl Lists {
    pub fn unless_empty(self) -> Option<Box<Self>> {
        if self.words.spans.is_empty() && self.images.is_empty() && self.remote.is_empty() {
            return None;
        }
        Some(Box::new(self))
    }
}

pub type Scanned = (RelPath, Facts);

/// The facts of every file, for the rules that compare them.
pub struct Pages<'a> {
    pub project: &'a Project,
    pub audit: &'a Content,
    /// Sorted by path.
    pub all: &'a [Scanned],
}

impl<'a> Pages<'a> {
    /// The Markdown and HTML files of each section, as far as `counts` takes them.
    pub fn sections(&self, counts: impl Fn(&FileInfo) -> bool) -> Vec<Vec<&'a Scanned>> {
        let mut sections: BTreeMap<&RelPath, Vec<&Scanned>> = BTreeMap::new();
        for page in self.all.iter().filter(|(_, facts)| facts.is_document) {
            let info = &page.1.info;
            if let Some(section) = info.section.as_ref().filter(|_| counts(info)) {
                sections.entry(section).or_default().push(page);
            }
        }
        sections.into_values().collect()
    }

    pub fn is_draft(&self, path: &RelPath, facts: &Facts) -> bool {
        facts.fields.draft.is_some() || self.project.outline(path).is_some_and(|it| it.is_draft())
    }
}

/// The pages of a section on which `rule` fires; none if that is how the section works.
pub fn exceptions<'a>(
    rule: &'static Rule,
    section: &[&'a Scanned],
    fires: impl Fn(&RelPath, &Facts) -> bool,
    out: &mut Findings,
) -> Vec<&'a Scanned> {
    let mut found = section.to_vec();
    found.retain(|(path, facts)| fires(path, facts));
    if !is_convention(found.len(), section.len()) {
        return found;
    }
    if found.iter().any(|(path, _)| out.reports(path)) {
        out.held_back(rule, CONVENTION);
    }
    Vec::new()
}

/// Whether what holds for `count` pages of a section of this `size` is how the section works.
pub fn is_convention(count: usize, size: usize) -> bool {
    size >= SMALLEST_SECTION && count * 2 > size
}

/// A page whose body the generator fills with a list of others.
pub fn is_list_page(path: &RelPath) -> bool {
    path.stem().split('.').next() == Some("_index")
}

/// What a page's front matter says of it.
#[derive(Clone, Copy, Default)]
pub struct FrontMatterFacts {
    pub is_present: bool,
    pub is_malformed: bool,
    pub has_title: bool,
    pub has_date: bool,
    /// Which of the keys for a description it fills in, and which of those for a date.
    pub description_key: Option<u8>,
    pub date_key: Option<u8>,
    /// The key of a date after today.
    pub future: Option<Span>,
    pub updated: Option<Date>,
    /// The key of `draft: true`.
    pub draft: Option<Span>,
}

/// The long top-level paragraphs of a file.
pub struct ParagraphHashes {
    /// Each with where its triples end.
    pub spans: Box<[(Span, u32)]>,
    /// For each paragraph in turn, sorted and distinct.
    pub triples: Box<[u32]>,
}

/// A file's distinct words and where each first stands, if a Hunspell dictionary is to check them.
#[derive(Default)]
pub struct DistinctWords {
    /// Parted by spaces.
    pub words: Box<str>,
    pub spans: Box<[Span]>,
}
