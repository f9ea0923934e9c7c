//! CC3: source that only the old system could run: shortcodes, PHP and template variables.

use std::sync::LazyLock;

use canonry_model::{Findings, Location, Rule, Safety, Severity};
use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, InlineKind, Language};
use regex::Regex;
use rustc_hash::FxHashMap;
use rustc_hash::FxHashSet;

use crate::edits::{self, Edit};
use crate::page::Page;
use crate::paired_tags;

pub static WP_SHORTCODE: Rule = Rule {
    name: "wp-shortcode",
    severity: Severity::Warning,
    group: "CC3",
    concern: None,
    summary: "A WordPress shortcode left in a page",
    why: "Only WordPress expands it. Elsewhere readers see the brackets and their settings.",
    fix: Some("Review: `caption` and `embed` give way to their content, and `gallery` goes."),
    bad: &[("docs/boats.md", "# Boats\n\n[caption width=\"200\"]The ferry[/caption]\n")],
    good: &[("docs/boats.md", "# Boats\n\nSee the [gallery](https://photos.example/boats).\n")],
};

pub static PHP_TAG: Rule = Rule {
    name: "php-tag",
    severity: Severity::Error,
    group: "CC3",
    concern: None,
    summary: "PHP source left in a page",
    why: "Nothing runs it, so what it printed is missing and the source is published.",
    fix: Some("Review: removes the tag, through its `?>`."),
    bad: &[("docs/boats.md", "# Boats\n\nWe have <?php echo count($boats); ?> boats.\n")],
    good: &[("docs/boats.md", "# Boats\n\nThe old site began with `<?php`.\n")],
};

pub static TEMPLATE_UNEXPANDED: Rule = Rule {
    name: "template-unexpanded",
    severity: Severity::Warning,
    group: "CC3",
    concern: None,
    summary: "A template variable, or another generator's tag, that nothing expands",
    why: "Readers see the placeholder and not its value. Where the generator treats Markdown as \
          a template, braces are left alone.",
    fix: None,
    bad: &[("content/boats.md", "# Boats\n\nWelcome aboard, %GUEST_NAME%.\n")],
    good: &[("content/boats.md", "# Boats\n\nThe log is in %APPDATA%.\n")],
};

/// The shortcodes of WordPress itself, which are known even without settings or a partner.
const BUILT_IN: &[&str] = &["caption", "embed", "gallery"];
/// How long one shortcode tag can be, in bytes.
const LONGEST_TAG: usize = 1024;
const WINDOWS_VARIABLES: &str = "\
    ALLUSERSPROFILE APPDATA CLASSPATH COMMONPROGRAMFILES COMPUTERNAME COMSPEC DATE ERRORLEVEL HOME \
    HOMEDRIVE HOMEPATH LOCALAPPDATA LOGONSERVER NUMBER_OF_PROCESSORS PATH PATHEXT \
    PROCESSOR_ARCHITECTURE PROGRAMDATA PROGRAMFILES PROMPT PSMODULEPATH PUBLIC RANDOM SYSTEMDRIVE \
    SYSTEMROOT TEMP TIME TMP USERDOMAIN USERNAME USERPROFILE WINDIR";

/// `[name …]` or `[/name]`, perhaps as an exporter escaped it.
#[derive(Clone, Copy)]
struct Shortcode<'a> {
    span: Span,
    name: &'a str,
    settings: &'a str,
    closing: bool,
}

pub fn check_shortcodes(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    let mut found: Vec<(Shortcode, Option<Shortcode>)> = Vec::new();
    let mut open = FxHashMap::default();
    for tag in shortcodes(doc) {
        if tag.closing
            && let Some(index) = open.remove(tag.name)
        {
            let (_, end): &mut (_, _) = &mut found[index];
            *end = Some(tag);
            continue;
        }
        if !tag.closing {
            open.insert(tag.name, found.len());
        }
        found.push((tag, None));
    }
    for (tag, end) in found.into_iter().filter(|(tag, end)| end.is_some() || tag.is_certain(doc)) {
        let message = format!("WordPress shortcode `{}`", tag.name);
        let finding = out.report(&WP_SHORTCODE, Location::in_doc(doc, tag.span), message);
        if BUILT_IN.contains(&tag.name) {
            let edits = tag.removal(doc, end);
            finding.fix(edits::fix(doc, Safety::Review, "remove the shortcode", edits));
        }
    }
}

fn shortcodes<'a>(doc: &'a Document) -> impl Iterator<Item = Shortcode<'a>> {
    let bracketed = doc.shown_holding(|text| memchr::memchr(b'[', text));
    bracketed.flat_map(move |inline| {
        let brackets = memchr::memchr_iter(b'[', doc.source(inline.span).as_bytes());
        brackets.filter_map(move |at| Shortcode::at(doc, inline.span.start() + at))
    })
}

impl<'a> Shortcode<'a> {
    fn at(doc: &Document<'a>, bracket: usize) -> Option<Self> {
        let rest = &doc.text[bracket + 1..];
        let named = rest.strip_prefix('/').unwrap_or(rest);
        if !named.starts_with(|c: char| c.is_ascii_lowercase()) {
            return None;
        }
        let near = &named[..named.floor_char_boundary(LONGEST_TAG)];
        let inner = &near[..memchr::memchr3(b']', b'[', b'\n', near.as_bytes())?];
        let after = named[inner.len()..].strip_prefix(']').filter(|it| !it.starts_with('('))?;
        let inner = inner.trim_end_matches('\\');
        let (name, settings) = inner.split_once(' ').unwrap_or((inner, ""));
        let start = bracket - usize::from(doc.text[..bracket].ends_with('\\'));
        name.chars().all(|c| c.is_ascii_alphanumeric() || "-_\\".contains(c)).then_some(Self {
            span: Span::new(start, doc.text.len() - after.len()),
            name,
            settings: settings.trim(),
            closing: named.len() < rest.len(),
        })
    }

    /// Whether this is a shortcode even with no partner.
    fn is_certain(self, doc: &Document) -> bool {
        let is_key = |key: &str| {
            key.starts_with(char::is_alphabetic)
                && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_\\".contains(c))
        };
        match self.settings.split_once('=') {
            _ if self.closing => BUILT_IN.contains(&self.name),
            Some((key, value)) => {
                is_key(key) && !value.starts_with([' ', '=']) && !value.is_empty()
            }
            None => {
                let block = doc.node_at(self.span.start());
                self.name == "gallery"
                    && block.is_some_and(|block| block.source().trim() == doc.source(self.span))
            }
        }
    }

    fn removal(self, doc: &Document, end: Option<Self>) -> Vec<Edit> {
        // Early versions of WordPress kept the caption itself among the settings.
        let caption = self.settings.split_once("caption=\"").and_then(|(_, it)| it.split_once('"'));
        let close = end.map(|end| match caption.filter(|(text, _)| !text.is_empty()) {
            Some((text, _)) => Edit::new(end.span, format!(" {text}")),
            None => Edit::delete_tidily(doc, end.span),
        });
        std::iter::once(Edit::delete_tidily(doc, self.span)).chain(close).collect()
    }
}

pub fn check_php(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    let opens = |at: usize| {
        let is_php = || regex::regex!(r"^(?i-u:php\b|=)").is_match(&doc.text[at + 1..]);
        doc.text[..at].ends_with('<') && is_php()
    };
    let starts: Vec<usize> = memchr::memchr_iter(b'?', doc.source(doc.body).as_bytes())
        .map(|at| doc.body.start() + at)
        .filter(|&at| opens(at))
        .map(|at| at - "<".len())
        .filter(|&start| !doc.is_code(start) && !doc.text[..start].ends_with('\\'))
        .filter(|&start| !is_in_expression(doc, start))
        .collect();
    for (index, &start) in starts.iter().enumerate() {
        let limit = starts.get(index + 1).copied().unwrap_or(doc.text.len());
        let whole = doc.text[start..limit].find("?>").map(|at| Span::new(start, start + at + 2));
        let shown = whole.unwrap_or(Span::new(start, start + "<?".len()));
        let finding = out.report(&PHP_TAG, Location::in_doc(doc, shown), "PHP tag in content");
        if let Some(whole) = whole.filter(|&whole| !holds_code(doc, whole)) {
            let remove = [Edit::delete_tidily(doc, whole)];
            finding.fix(edits::fix(doc, Safety::Review, "remove the tag", remove));
        }
    }
}

/// Within a longer template tag or expression, where it is a string and no source.
fn is_in_expression(doc: &Document, offset: usize) -> bool {
    doc.inline_at(offset).is_some_and(|inline| {
        let is_jsx = inline.kind == InlineKind::Tag && doc.dialect.language == Language::Mdx;
        (inline.kind == InlineKind::Template || is_jsx) && inline.span.start() < offset
    })
}

fn holds_code(doc: &Document, span: Span) -> bool {
    let later = &doc.inlines[doc.inlines.partition_point(|it| it.span.end() <= span.start())..];
    let mut within = later.iter().take_while(|inline| inline.span.start() < span.end());
    within.any(|inline| matches!(inline.kind, InlineKind::Code | InlineKind::CodeSpan))
}

pub fn check_variables(page: &Page, out: &mut Findings) {
    static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
        let braces = r"\{\{ *\.?[A-Za-z_][A-Za-z0-9_.]* *\}\}";
        let joomla = r"\{component\}|\{load(?:position|module) [^{}\n]{1,80}\}";
        Regex::new(&format!(r"{braces}|{joomla}|%[A-Z_]{{3,}}%")).unwrap()
    });
    let (doc, body) = (page.doc, page.doc.source(page.doc.body));
    if !page.info.is_site_page || memchr::memchr2(b'{', b'%', body.as_bytes()).is_none() {
        return;
    }
    let is_mdx = doc.dialect.language == Language::Mdx;
    // A file with statements is a template, unless a known generator makes it a page without one.
    let may_be_template = !page.info.has_generator || doc.dialect.language == Language::Html;
    // The body of Hugo's inline shortcode is a template too.
    let has_statements = (may_be_template && body.contains("{% ")) || body.contains(".inline >}}");
    for found in VARIABLE.find_iter(body) {
        let span = Span::from(found.range()).shifted(doc.body.start());
        let (before, after) = (&doc.text[..span.start()], &doc.text[span.end()..]);
        let is_left = match found.as_str() {
            name if name.starts_with('%') => is_placeholder(name.trim_matches('%'), after),
            name if name.starts_with("{{") => {
                let is_expanded = is_mdx || has_statements || is_templated(page, name);
                !is_expanded && !before.ends_with(['$', '\\'])
            }
            _ => !is_mdx,
        };
        // A fence's title is no prose either.
        let is_code = || {
            let block = doc.node_at(span.start()).map(|node| node.kind());
            doc.is_code(span.start()) || matches!(block, Some(BlockKind::Code(_)))
        };
        if is_left && !is_code() && !is_in_expression(doc, span.start()) {
            let message = format!("nothing expands `{}`", found.as_str());
            out.report(&TEMPLATE_UNEXPANDED, Location::in_doc(doc, span), message);
        }
    }
}

pub fn check_foreign_tags(page: &Page, out: &mut Findings) {
    let doc = page.doc;
    if doc.dialect.foreign_tags.is_empty() || !page.info.is_site_page {
        return;
    }
    let mut reported = FxHashSet::default();
    for tag in doc.inlines.iter().filter(|inline| inline.kind == InlineKind::Template) {
        let source = doc.source(tag.span);
        if doc.dialect.foreign_tags.iter().any(|opener| source.starts_with(opener))
            && let Some(name) = paired_tags::name_of(source)
            && name.starts_with(char::is_alphabetic)
            && !page.is_in_tag_body(tag.span.start())
            // An end tag is mended with the tag that it ends.
            && reported.insert(name.strip_prefix("end").unwrap_or(name))
        {
            let message = format!("`{name}` is another generator's tag, and nothing expands it");
            out.report(&TEMPLATE_UNEXPANDED, Location::in_doc(doc, tag.span), message).cause(name);
        }
    }
}

/// Jekyll's own variables speak for a Jekyll whose config is elsewhere.
fn is_templated(page: &Page, variable: &str) -> bool {
    let name = variable.trim_matches(['{', '}', ' ']);
    let is_liquid = ["site.", "page.", "post."].iter().any(|start| name.starts_with(start));
    page.doc.dialect.expands_templates || (is_liquid && !page.info.has_generator)
}

fn is_placeholder(name: &str, after: &str) -> bool {
    let is_hex = |text: &str| text.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    let is_percent_encoding = is_hex(name) && is_hex(after);
    let is_windows = after.starts_with('\\')
        || name.ends_with("_HOME")
        || WINDOWS_VARIABLES.split(' ').any(|variable| variable == name);
    !is_percent_encoding && !is_windows
}
