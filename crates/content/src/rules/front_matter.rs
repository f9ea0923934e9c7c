//! CC4: front matter that does not parse, lacks a field that its neighbours have, or lies ahead.

use canonry_model::{Concern, Findings, Location, Rule, Severity};
use canonry_syntax::text::{RelPath, Span, commonest, holds_template};
use canonry_syntax::{BlockKind, Document, Entry, FrontMatter, Inline, InlineKind, Node};
use jiff::civil::Date;

use crate::facts::{self, Facts, FrontMatterFacts, Pages};
use crate::page::Page;

pub static FM_YAML_MALFORMED: Rule = Rule {
    name: "fm-yaml-malformed",
    severity: Severity::Error,
    group: "CC4",
    concern: Some(Concern::FrontMatterSyntax),
    summary: "Front matter that does not parse, repeats a key, or holds an impossible date",
    why: "A generator stops the build, or publishes the page without its title and settings. \
          The rule covers YAML, TOML and JSON.",
    fix: None,
    bad: &[("docs/crew.md", "---\ntitle: Crew: who does what\n---\n\nText.\n")],
    good: &[("docs/crew.md", "---\ntitle: \"Crew: who does what\"\n---\n\nText.\n")],
};

pub static FM_TITLE_MISSING: Rule = Rule {
    name: "fm-title-missing",
    severity: Severity::Advice,
    group: "CC4",
    concern: None,
    summary: "A site page with no title",
    why: "Tabs, menus and search results then show a file name or nothing. A level-1 heading at \
          the top will do.",
    fix: None,
    bad: &[("content/crew.md", "---\nweight: 2\n---\n\nText.\n")],
    good: &[("content/crew.md", "---\nweight: 2\n---\n\n# Crew\n")],
};

pub static FM_DESCRIPTION_MISSING: Rule = Rule {
    name: "fm-description-missing",
    severity: Severity::Advice,
    group: "CC4",
    concern: None,
    summary: "A site page with no description, summary or excerpt",
    why: "Search results and link previews fall back on whatever text comes first. A section in \
          which most pages have none is left alone.",
    fix: None,
    bad: &[("content/crew.md", "---\ntitle: Crew\n---\n\nText.\n")],
    good: &[("content/crew.md", "---\ntitle: Crew\nsummary: Who does what\n---\n\nText.\n")],
};

pub static FM_DATE_MISSING: Rule = Rule {
    name: "fm-date-missing",
    severity: Severity::Advice,
    group: "CC4",
    concern: None,
    summary: "A site page with no date",
    why: "Lists and feeds sort it first or last. A date in the file's name will do, and a \
          section in which most pages have none is left alone.",
    fix: None,
    bad: &[("content/launch.md", "---\ntitle: Launch\n---\n\nText.\n")],
    good: &[("content/2021-05-04-launch.md", "---\ntitle: Launch\n---\n\nText.\n")],
};

pub static FM_DATE_FUTURE: Rule = Rule {
    name: "fm-date-future",
    severity: Severity::Advice,
    group: "CC4",
    concern: None,
    summary: "A page dated after today",
    why: "Some generators hold such a page back, so a mistyped year hides it. Drafts are left alone.",
    fix: None,
    bad: &[("content/launch.md", "---\ntitle: Launch\ndate: 2921-05-04\n---\n\nText.\n")],
    good: &[("content/launch.md", "---\ntitle: Launch\ndate: 2021-05-04\n---\n\nText.\n")],
};

pub const DATE_KEYS: &[&str] = &["date", "publishDate", "pubDate", "created"];
pub const UPDATE_KEYS: &[&str] = &["lastmod", "updated", "last_modified_at"];
pub const DESCRIPTION_KEYS: &[&str] = &["description", "summary", "excerpt"];

/// The entries with one of `keys`, in any letter case.
fn entries<'d>(doc: &'d Document, keys: &'d [&str]) -> impl Iterator<Item = &'d Entry> {
    let all = doc.fields().into_iter().flat_map(|fields| fields.entries());
    all.filter(|entry| keys.iter().any(|key| key.eq_ignore_ascii_case(&entry.key)))
}

/// The day that `text` begins with as `YYYY-MM-DD`; the error is that there is no such day.
fn leading_day(text: &str) -> Option<Result<Date, jiff::Error>> {
    let (day, rest) = text.split_at_checked("YYYY-MM-DD".len())?;
    let fits = |(at, byte): (usize, u8)| match at {
        4 | 7 => byte == b'-',
        _ => byte.is_ascii_digit(),
    };
    let is_shaped = day.bytes().enumerate().all(fits) && !rest.starts_with(char::is_numeric);
    is_shaped.then(|| day.parse())
}

fn day_of(entry: &Entry) -> Option<Date> {
    leading_day(entry.value.as_str()?.trim())?.ok()
}

/// Why the front matter cannot be used, and where.
pub fn fault(doc: &Document) -> Option<(Span, String)> {
    if let Err(error) = &doc.front_matter.as_ref()?.value {
        return Some((error.span, format!("the front matter does not parse: {}", error.message)));
    }
    entries(doc, DATE_KEYS).find_map(|entry| {
        let text = entry.value.as_str()?.trim();
        let is_impossible = leading_day(text)?.is_err();
        is_impossible.then(|| (entry.value.span, format!("`{text}` is not a day of the calendar")))
    })
}

pub fn check_syntax(page: &Page, out: &mut Findings) {
    // Where no generator reads it, front matter with a template tag is that of a scaffold.
    let is_templated = |front: &FrontMatter| holds_template(page.doc.source(front.span));
    let is_scaffold =
        || !page.info.is_site_page && page.doc.front_matter.as_ref().is_some_and(is_templated);
    if let Some((span, message)) = fault(page.doc).filter(|_| !is_scaffold()) {
        out.report(&FM_YAML_MALFORMED, Location::in_doc(page.doc, span), message);
    }
}

impl FrontMatterFacts {
    pub fn of(doc: &Document, today: Date) -> Self {
        let date_key = filled_key(doc, DATE_KEYS);
        let is_ahead = |entry: &&Entry| day_of(entry).is_some_and(|day| day > today);
        Self {
            is_present: doc.front_matter.is_some(),
            is_malformed: fault(doc).is_some(),
            has_title: doc
                .field("title")
                .map_or_else(|| opens_with_title(doc), |it| !it.is_blank()),
            has_date: date_key.is_some() || is_named_for_day(doc.path),
            description_key: filled_key(doc, DESCRIPTION_KEYS),
            date_key,
            future: entries(doc, DATE_KEYS).find(is_ahead).map(|entry| entry.key_span),
            updated: entries(doc, UPDATE_KEYS).filter_map(day_of).max(),
            draft: draft_key(doc),
        }
    }
}

/// The index of one of `keys` that has a value.
fn filled_key(doc: &Document, keys: &[&str]) -> Option<u8> {
    let entry = entries(doc, keys).find(|entry| !entry.value.is_blank())?;
    keys.iter().position(|key| key.eq_ignore_ascii_case(&entry.key)).map(|index| index as u8)
}

/// Comments, imports and scripts may come first. In HTML, a `title` or `h1` may be anywhere.
fn opens_with_title(doc: &Document) -> bool {
    let is_text =
        |it: &Inline| it.kind == InlineKind::Text && !doc.source(it.span).trim().is_empty();
    let is_shown = |node: &Node| match node.kind() {
        BlockKind::Html | BlockKind::Paragraph => node.inlines().iter().any(is_text),
        _ => true,
    };
    doc.top_level().find(is_shown).is_some_and(|first| first.heading_level() == Some(1))
        || doc.tags.iter().any(|tag| tag.is(doc, "h1") || tag.is(doc, "title"))
}

pub fn draft_key(doc: &Document) -> Option<Span> {
    entries(doc, &["draft"]).find(|it| it.value.as_bool() == Some(true)).map(|it| it.key_span)
}

fn is_named_for_day(path: &RelPath) -> bool {
    path.segments().rev().take(2).any(|name| leading_day(name).is_some())
}

/// `blog/index.md` is the front page of the posts, while `blog/launch/index.md` is one of them.
fn heads_section(path: &RelPath, facts: &Facts) -> bool {
    let is_index = path.stem().split('.').next() == Some("index");
    is_index && facts.info.section == Some(path.parent())
}

pub fn judge(pages: &Pages, out: &mut Findings) {
    type Lacks = fn(&RelPath, &Facts) -> bool;
    type Key = fn(&FrontMatterFacts) -> Option<&'static str>;
    let missing: [(&'static Rule, &str, Lacks, Key); 3] = [
        (&FM_TITLE_MISSING, "the page has no title", |_, it| !it.fields.has_title, |_| None),
        (
            &FM_DESCRIPTION_MISSING,
            "the page has no description",
            |_, it| it.fields.description_key.is_none(),
            |it| Some(DESCRIPTION_KEYS[usize::from(it.description_key?)]),
        ),
        (
            &FM_DATE_MISSING,
            "the page has no date",
            |path, it| {
                !it.fields.has_date && !facts::is_list_page(path) && !heads_section(path, it)
            },
            |it| Some(DATE_KEYS[usize::from(it.date_key?)]),
        ),
    ];
    let mut sections = pages.sections(|place| place.is_site_page);
    sections.retain(|section| section.iter().any(|(_, facts)| facts.fields.is_present));
    if !sections.iter().flatten().any(|(path, _)| out.reports(path)) {
        for (rule, ..) in missing {
            out.not_applicable(rule, "no site page has front matter");
        }
    }
    for section in sections {
        for (rule, message, lacks, key_of) in missing {
            let key = commonest(section.iter().filter_map(|(_, facts)| key_of(&facts.fields)));
            let fires = |path: &RelPath, it: &Facts| {
                // HTML without front matter is served as it is.
                let is_built = it.fields.is_present || path.is_markdown();
                is_built && !it.fields.is_malformed && lacks(path, it)
            };
            for (path, _) in facts::exceptions(rule, &section, fires, out) {
                out.report(rule, Location::file(path), message).help =
                    key.map(|key| format!("its neighbours have `{key}` in their front matter"));
            }
        }
    }
    for (path, facts) in pages.all {
        if let Some(key) = facts.fields.future
            && !facts.fields.is_malformed
            && !pages.is_draft(path, facts)
        {
            out.report(&FM_DATE_FUTURE, Location::new(path, key), "this date is after today");
        }
    }
}
