//! The rules, a file for each family, and the order in which they are listed and run.

mod addresses;
mod blocks;
mod brackets;
mod characters;
mod code;
mod completeness;
mod duplicates;
mod emphasis;
mod encoding;
mod front_matter;
mod html;
mod hunspell;
mod lists;
mod misspellings;
mod placeholders;
mod repeated_words;
mod shortcodes;
mod spelling;
mod tables;
mod targets;
mod typography;
mod word_lists;

use canonry_model::{FILE_UNREADABLE, Findings, Rule, Severity};
use canonry_project::Project;
use canonry_syntax::LinkForm;
use canonry_syntax::text::counted;

use super::facts::{
    DistinctWords, Facts, FrontMatterFacts, Lists, Pages, ParagraphHashes, Scanned,
};
use super::file_info::FileInfo;
use super::page::Page;
use super::{links, live};
pub use addresses::JOOMLA_IMAGES;
pub use completeness::{judge_history, judge_orphans};
pub use encoding::RESTORE_GARBLED;
pub use front_matter::DATE_KEYS;

pub static ALL: &[&Rule] = &[
    &encoding::NBSP_PRESENT,
    &encoding::ZERO_WIDTH_PRESENT,
    &encoding::BOM_PRESENT,
    &encoding::MOJIBAKE_DETECTED,
    &encoding::REPLACEMENT_CHAR,
    &encoding::ENCODING_MISMATCH,
    &encoding::SOFT_HYPHEN_PRESENT,
    &emphasis::BROKEN_ITALIC,
    &emphasis::SPLIT_ITALIC,
    &code::ORPHAN_BACKSLASH,
    &code::UNCLOSED_CODE,
    &brackets::MALFORMED_LINK,
    &brackets::MALFORMED_IMAGE,
    &code::UNLABELED_CODE_BLOCK,
    &placeholders::PLACEHOLDER_HIDDEN,
    &tables::TABLE_MALFORMED,
    &lists::LIST_NOT_RENDERED,
    &blocks::BLOCK_UNCLOSED,
    &blocks::CONFLICT_MARKER,
    &addresses::JOOMLA_PATH,
    &shortcodes::WP_SHORTCODE,
    &shortcodes::PHP_TAG,
    &html::LEGACY_HTML,
    &html::WYSIWYG_JUNK,
    &shortcodes::TEMPLATE_UNEXPANDED,
    &addresses::CMS_URL_INTERNAL,
    &front_matter::FM_YAML_MALFORMED,
    &front_matter::FM_TITLE_MISSING,
    &front_matter::FM_DESCRIPTION_MISSING,
    &front_matter::FM_DATE_MISSING,
    &front_matter::FM_DATE_FUTURE,
    &encoding::FM_ENCODING_ARTIFACT,
    &links::IMG_PATH_BROKEN,
    &links::IMG_PATH_RELATIVE_RISK,
    &targets::IMG_ALT_QUALITY,
    &live::IMG_404_LIVE,
    &links::IMG_OVERSIZED,
    &links::IMG_SPACES_IN_PATH,
    &links::IMG_UNUSED,
    &links::LINK_INTERNAL_BROKEN,
    &links::LINK_ANCHOR_BROKEN,
    &live::LINK_EXTERNAL_DEAD,
    &live::LINK_EXTERNAL_REDIRECT,
    &targets::LINK_MAILTO_MALFORMED,
    &targets::LINK_EMPTY_HREF,
    &links::URL_REMOVED,
    &completeness::CONTENT_EMPTY,
    &completeness::CONTENT_DRAFT_COMMITTED,
    &duplicates::CONTENT_DUPLICATE_PARAGRAPH,
    &links::CONTENT_ORPHAN_FILE,
    &completeness::CONTENT_STALE,
    &spelling::TYPO_DIACRITICS,
    &spelling::TYPO_SPELL_CHECK,
    &repeated_words::TYPO_REPEATED_WORD,
    &typography::TYPO_DOUBLE_SPACE,
    &typography::TYPO_DOUBLE_PUNCTUATION,
    &typography::TYPO_INCONSISTENT_QUOTES,
    &FILE_UNREADABLE,
];

/// All that `--quick` runs.
pub static QUICK: &[&Rule] = &[
    &encoding::NBSP_PRESENT,
    &encoding::ZERO_WIDTH_PRESENT,
    &encoding::MOJIBAKE_DETECTED,
    &emphasis::BROKEN_ITALIC,
    &addresses::JOOMLA_PATH,
    &shortcodes::WP_SHORTCODE,
    &shortcodes::PHP_TAG,
    &links::IMG_PATH_BROKEN,
    &links::LINK_INTERNAL_BROKEN,
    &FILE_UNREADABLE,
];

/// The rules whose fixes tidy spacing, punctuation and markers, all of which mean something in code.
pub static TYPOGRAPHY: &[&Rule] = &[
    &encoding::NBSP_PRESENT,
    &encoding::ZERO_WIDTH_PRESENT,
    &encoding::REPLACEMENT_CHAR,
    &encoding::SOFT_HYPHEN_PRESENT,
    &emphasis::BROKEN_ITALIC,
    &emphasis::SPLIT_ITALIC,
    &code::ORPHAN_BACKSLASH,
    &typography::TYPO_DOUBLE_SPACE,
    &typography::TYPO_DOUBLE_PUNCTUATION,
];

/// The rules that judge by likelihood.
pub static UNCERTAIN: &[&Rule] = &[
    &spelling::TYPO_DIACRITICS,
    &spelling::TYPO_SPELL_CHECK,
    &duplicates::CONTENT_DUPLICATE_PARAGRAPH,
    &links::CONTENT_ORPHAN_FILE,
    &links::IMG_UNUSED,
];

/// Advice that a reader would notice, and that the screen therefore lists. The faults of rendering
/// are no warnings since a plugin or an old renderer can make any of them right.
pub static LISTED_ADVICE: &[&Rule] = &[
    &spelling::TYPO_SPELL_CHECK,
    &repeated_words::TYPO_REPEATED_WORD,
    &placeholders::PLACEHOLDER_HIDDEN,
    &tables::TABLE_MALFORMED,
    &lists::LIST_NOT_RENDERED,
];

/// They hold in every file.
static TYPOS: &[&Rule] = &[&spelling::TYPO_SPELL_CHECK, &repeated_words::TYPO_REPEATED_WORD];

/// The rules for text that readers never get to see. They hold in every README.
static LOST_TEXT: &[&Rule] =
    &[&placeholders::PLACEHOLDER_HIDDEN, &tables::TABLE_MALFORMED, &blocks::BLOCK_UNCLOSED];

/// The rules that need the files of a site, and not only the pages that it serves.
pub static NEED_SOURCES: &[&Rule] = &[
    &links::IMG_PATH_BROKEN,
    &links::IMG_PATH_RELATIVE_RISK,
    &links::IMG_OVERSIZED,
    &links::IMG_SPACES_IN_PATH,
    &links::IMG_UNUSED,
    &links::CONTENT_ORPHAN_FILE,
    &completeness::CONTENT_DRAFT_COMMITTED,
    &completeness::CONTENT_STALE,
];

pub fn applies(rule: &Rule, file: &FileInfo) -> bool {
    file.section.is_some()
        || holds_for_repository_docs(rule)
        || (file.is_readme && LOST_TEXT.contains(&rule))
}

/// Whether a rule also holds outside the content roots: errors, typos, and what is broken or unread.
pub fn holds_for_repository_docs(rule: &Rule) -> bool {
    let broken = [
        &links::URL_REMOVED,
        &links::LINK_INTERNAL_BROKEN,
        &links::LINK_ANCHOR_BROKEN,
        &links::IMG_PATH_BROKEN,
        &links::IMG_SPACES_IN_PATH,
        &links::IMG_UNUSED,
        &blocks::CONFLICT_MARKER,
        &live::LINK_EXTERNAL_DEAD,
        &encoding::ENCODING_MISMATCH,
        &FILE_UNREADABLE,
    ];
    rule.severity == Severity::Error || broken.contains(&rule) || TYPOS.contains(&rule)
}

/// Which files a check reads.
#[derive(Clone, Copy)]
enum Reads {
    Markdown,
    /// Markdown and HTML, even if some of it is not UTF-8.
    Documents,
    /// Markdown and HTML that is all UTF-8.
    LegibleDocuments,
    /// Any kind of file that is all UTF-8.
    Legible,
}

/// One pass over a file, and the rules that it serves.
type Check = (Reads, fn(&Page, &mut Findings), &'static [&'static Rule]);

static CHECKS: &[Check] = {
    use Reads::{Documents, Legible, LegibleDocuments, Markdown};
    use encoding::{NBSP_PRESENT, REPLACEMENT_CHAR, SOFT_HYPHEN_PRESENT, ZERO_WIDTH_PRESENT};
    use targets::{IMG_ALT_QUALITY, LINK_EMPTY_HREF, LINK_MAILTO_MALFORMED};
    &[
        (Legible, encoding::check_mojibake, &[&encoding::MOJIBAKE_DETECTED]),
        (
            Legible,
            encoding::check_characters,
            &[&NBSP_PRESENT, &ZERO_WIDTH_PRESENT, &REPLACEMENT_CHAR, &SOFT_HYPHEN_PRESENT],
        ),
        (Markdown, emphasis::check, &[&emphasis::BROKEN_ITALIC, &emphasis::SPLIT_ITALIC]),
        (
            Markdown,
            code::check,
            &[&code::ORPHAN_BACKSLASH, &code::UNCLOSED_CODE, &code::UNLABELED_CODE_BLOCK],
        ),
        (Markdown, brackets::check, &[&brackets::MALFORMED_LINK, &brackets::MALFORMED_IMAGE]),
        (Markdown, placeholders::check, &[&placeholders::PLACEHOLDER_HIDDEN]),
        (Markdown, tables::check, &[&tables::TABLE_MALFORMED]),
        (Markdown, lists::check, &[&lists::LIST_NOT_RENDERED]),
        (Markdown, blocks::check, &[&blocks::BLOCK_UNCLOSED]),
        (Markdown, blocks::check_conflicts, &[&blocks::CONFLICT_MARKER]),
        (
            Markdown,
            targets::check_schemes,
            &[&brackets::MALFORMED_LINK, &brackets::MALFORMED_IMAGE],
        ),
        (Markdown, shortcodes::check_foreign_tags, &[&shortcodes::TEMPLATE_UNEXPANDED]),
        (Documents, addresses::check_joomla, &[&addresses::JOOMLA_PATH]),
        (Documents, addresses::check_hosts, &[&addresses::CMS_URL_INTERNAL]),
        (Documents, shortcodes::check_shortcodes, &[&shortcodes::WP_SHORTCODE]),
        (Documents, shortcodes::check_php, &[&shortcodes::PHP_TAG]),
        (Documents, shortcodes::check_variables, &[&shortcodes::TEMPLATE_UNEXPANDED]),
        (Documents, html::check, &[&html::LEGACY_HTML, &html::WYSIWYG_JUNK]),
        (Documents, front_matter::check_syntax, &[&front_matter::FM_YAML_MALFORMED]),
        (LegibleDocuments, encoding::check_front_matter, &[&encoding::FM_ENCODING_ARTIFACT]),
        (Documents, targets::check, &[&IMG_ALT_QUALITY, &LINK_MAILTO_MALFORMED, &LINK_EMPTY_HREF]),
        (Documents, |page, out| links::scan(page.doc, out), &[&links::IMG_SPACES_IN_PATH]),
        (Legible, spelling::check_diacritics, &[&spelling::TYPO_DIACRITICS]),
        (Legible, spelling::check_english, &[&spelling::TYPO_SPELL_CHECK]),
        (Legible, repeated_words::check, &[&repeated_words::TYPO_REPEATED_WORD]),
        (LegibleDocuments, typography::check_spaces, &[&typography::TYPO_DOUBLE_SPACE]),
        (Legible, typography::check_punctuation, &[&typography::TYPO_DOUBLE_PUNCTUATION]),
        (Legible, typography::check_quotes, &[&typography::TYPO_INCONSISTENT_QUOTES]),
    ]
};

/// Runs the rules that need the text of a file.
pub fn scan(page: &Page, out: &mut Findings) {
    encoding::check_file(page, out);
    if page.doc.is_wide {
        return;
    }
    let (is_document, is_legible) = (page.is_document(), page.doc.bad_byte.is_none());
    for (reads, check, rules) in CHECKS {
        let is_read = match reads {
            Reads::Markdown => page.doc.dialect.is_markdown(),
            Reads::Documents => is_document,
            Reads::LegibleDocuments => is_document && is_legible,
            Reads::Legible => is_legible,
        };
        let runs = |rule: &&Rule| page.audit.runs(rule, out) && applies(rule, &page.info);
        if is_read && rules.iter().any(runs) {
            check(page, out);
        }
    }
}

/// The rules about characters and words skip a file that is not UTF-8, and so have not passed.
pub fn judge_illegible(project: &Project, reported: &[&Scanned], out: &mut Findings) {
    let illegible: Vec<_> = reported.iter().filter(|(_, facts)| !facts.is_legible).collect();
    if illegible.is_empty() {
        return;
    }
    for (path, _) in &illegible {
        encoding::judge_illegible(project, path, out);
    }
    let reason = format!("skipped {} not in UTF-8", counted(illegible.len(), "file"));
    for (reads, _, rules) in CHECKS {
        if matches!(reads, Reads::Legible | Reads::LegibleDocuments) {
            rules.iter().for_each(|rule| out.partly_assessed(rule, &reason));
        }
    }
}

/// What the rules that compare files need of this one.
pub fn facts_of(page: &Page, out: &Findings) -> Facts {
    let doc = page.doc;
    let unread = Facts { info: page.info.clone(), ..Facts::default() };
    if doc.is_wide {
        return unread;
    }
    let mut facts = Facts {
        language: page.language,
        lacks_language: spelling::lacks_language(page),
        is_legible: doc.bad_byte.is_none(),
        ..unread
    };
    let mut lists = Lists { words: DistinctWords::of(page, out), ..Lists::default() };
    if page.audit.runs(&links::IMG_UNUSED, out) {
        lists.images = page.audit.image_names.in_page(doc);
    }
    if page.is_document() {
        let links = || doc.links.iter().filter(|link| link.form != LinkForm::Wiki);
        let has_tag = |name| doc.tags.iter().any(|tag| tag.is(doc, name));
        facts.is_document = true;
        facts.has_links = links().any(|link| !link.is_image) || has_tag("a");
        facts.has_images = links().any(|link| link.is_image) || has_tag("img");
        facts.includes = page.audit.include_texts.of(doc);
        facts.is_empty = completeness::is_empty(doc);
        facts.fields = FrontMatterFacts::of(doc, page.audit.invocation.today);
        facts.paragraphs = ParagraphHashes::of(page, out);
        if page.audit.options.prober.is_some() {
            lists.remote = live::scan(page).into();
        }
    }
    Facts { lists: lists.unless_empty(), ..facts }
}

/// Runs the rules that compare the text of files. Returns the names of the dictionaries used.
pub fn judge(pages: &Pages, out: &mut Findings) -> Vec<String> {
    let runs = |group: &str, out: &Findings| {
        ALL.iter().any(|rule| rule.group == group && pages.audit.runs(rule, out))
    };
    if runs("CC4", out) {
        front_matter::judge(pages, out);
    }
    if runs("CC7", out) {
        completeness::judge_empty(pages, out);
        duplicates::judge(pages, out);
    }
    if runs("CC8", out) { hunspell::judge(pages, out) } else { Vec::new() }
}
