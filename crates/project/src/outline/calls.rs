//! Shortcodes, template tags and components: the ids that they are given, and those they may add.

use std::sync::LazyLock;

use canonry_syntax::text::{RelPath, Span, SpanSet};
use canonry_syntax::{Document, InlineKind, Language, LinkContext};
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{AnchorKind, Builder, Dependency, Form};

/// So much of an argument is enough to know an id that is made of it.
const MAX_ARGUMENT: usize = 48;

/// Tags that only steer a template.
const CONTROL: &[&str] = &[
    "assign", "break", "case", "continue", "cycle", "else", "elif", "elsif", "for", "if", "import",
    "from", "raw", "seo", "set", "unless", "when",
];

static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?:([\w-]+)\s*=\s*)?(?:"([^"]*)"|'([^']*)'|`([^`]*)`|(\S+))"#)
        .expect("a valid pattern")
});

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^\s*import\s*([^'";]+?)\s*from\s*['"]([^'"]+)['"]"#).expect("a valid pattern")
});

/// `{{< name … >}}`, `{{% name … %}}`, `{% name … %}`, `{{#name … }}`, or `{{ name … }}`.
pub struct Call<'t> {
    pub name: &'t str,
    /// All that follows the name.
    pub rest: &'t str,
    /// It is `{{ name }}`, which shows a value.
    pub is_output: bool,
    /// It is `{% name %}`, which `{% endname %}` closes.
    is_statement: bool,
}

impl<'t> Call<'t> {
    /// `None` for any other template, and for a shortcode that is shown and not run.
    pub fn parse(source: &'t str) -> Option<Self> {
        const DELIMITERS: &[(&str, &str)] =
            &[("{{<", ">}}"), ("{{%", "%}}"), ("{%", "%}"), ("{{#", "}}"), ("{{", "}}")];
        let (opener, inner) = DELIMITERS.iter().find_map(|&(opener, closer)| {
            Some((opener, source.strip_prefix(opener)?.strip_suffix(closer)?))
        })?;
        let inner = inner.trim_matches('-').trim();
        let (name, rest) = inner.split_once(char::is_whitespace).unwrap_or((inner, ""));
        let call = Self {
            name,
            rest: rest.trim(),
            is_output: opener == "{{",
            is_statement: opener == "{%",
        };
        (!inner.starts_with("/*")).then_some(call)
    }

    /// Each argument's key, which is empty for a positional one, and its value without quotes.
    pub fn arguments(&self) -> impl Iterator<Item = (&'t str, &'t str)> + use<'t> {
        ARGUMENT.captures_iter(self.rest).filter_map(|found| {
            let value = found.iter().skip(2).flatten().next()?;
            Some((found.get(1).map_or("", |key| key.as_str()), value.as_str()))
        })
    }

    pub fn argument(&self, key: &str) -> Option<&'t str> {
        self.arguments().find(|&(own, _)| own == key).map(|(_, value)| value)
    }

    /// The name of the call that this one ends.
    fn closes(&self) -> Option<&'t str> {
        let slashed = self.name.strip_prefix('/');
        slashed
            .map(|name| if name.is_empty() { self.rest } else { name })
            .or(self.name.strip_prefix("end").filter(|_| self.is_statement))
    }
}

impl Builder<'_> {
    pub(super) fn add_calls(&mut self) {
        let doc = self.doc;
        let (calls, closed) = calls_in(doc);
        let mut noted = FxHashSet::default();
        for (span, call) in &calls {
            if call.closes().is_some() || (self.forms().call)(call, self) {
                continue;
            }
            let mut is_bare = !closed.contains(call.name) && stands_alone(doc, *span);
            for (key, value) in call.arguments() {
                is_bare &= !matches!(key, "href" | "to" | "src");
                if matches!(key, "id" | "anchor") {
                    self.id(Span::of(value, doc.text), value);
                } else if !call.is_output && !CONTROL.contains(&call.name) {
                    self.argument(key, value);
                }
            }
            if call.is_output {
                // What an include is given stands in the page that calls it.
                let is_parameter = call.name.starts_with("include.");
                self.is_open |= is_bare && !is_parameter && doc.dialect.expands_templates;
            } else if !CONTROL.contains(&call.name) && noted.insert((call.name, is_bare)) {
                self.depend_on(Dependency::Call { is_bare }, call.name);
            }
        }
        self.add_components();
    }

    /// Takes in a value that a shortcode or component is given. It is a slice of the document.
    pub(super) fn argument(&mut self, key: &str, value: &str) {
        if key == "name" && !value.contains(['{', '<']) {
            // A name is no id, but most templates that have one make an id of it.
            self.anchor(AnchorKind::LooseId, Span::of(value, self.doc.text), value);
        } else if !matches!(key, "href" | "to" | "src" | "alt" | "class" | "className" | "style") {
            self.depend_on(Dependency::Argument, &value[..value.floor_char_boundary(MAX_ARGUMENT)]);
        }
    }

    /// Marks the Markdown links that lie right within a call whose body `is_rendered_apart`.
    pub fn detach_links(&mut self, is_rendered_apart: impl Fn(&str) -> bool) {
        let (calls, closed) = calls_in(self.doc);
        let (mut open, mut bodies) = (Vec::new(), Vec::new());
        for ((span, call), (next, _)) in calls.iter().zip(calls.iter().skip(1)) {
            if call.closes().is_some() {
                open.pop();
            } else if closed.contains(call.name) && !call.rest.ends_with('/') {
                open.push(is_rendered_apart(call.name));
            }
            bodies.extend((open.last() == Some(&true)).then_some(span.joined(*next)));
        }
        let bodies = SpanSet::from_iter(bodies);
        for link in self.links.iter_mut().filter(|it| it.form == Form::Markdown && !it.is_image) {
            if bodies.contains(link.at.start()) && link.context != LinkContext::UnusedDefinition {
                link.context = LinkContext::Detached;
            }
        }
    }

    fn add_components(&mut self) {
        let doc = self.doc;
        let mut imports = None;
        let mut required = FxHashSet::default();
        let mut noted = FxHashSet::default();
        for (index, tag) in doc.tags.iter().enumerate() {
            if tag.closing || !tag.is_component(doc) {
                continue;
            }
            let name = doc.source(tag.name);
            let end = match doc.tags.get(index + 1) {
                _ if tag.self_closing => Some(tag.span),
                Some(next) if next.closing && next.span.start() == tag.span.end() => {
                    Some(next.span)
                }
                _ => None,
            };
            let leads = ["href", "to", "src"].iter().any(|key| tag.attribute(doc, key).is_some());
            let is_bare = !leads && end.is_some_and(|end| stands_alone(doc, tag.span.joined(end)));
            if noted.insert((name, is_bare)) {
                match imports.get_or_insert_with(|| imports_in(doc.source(doc.body))).get(name) {
                    Some(&path) if RelPath::new(path).is_markdown() => {
                        if path.starts_with(['.', '@']) && required.insert(path) {
                            self.require(path);
                        }
                        self.depend_on(
                            Dependency::Include { is_partial: false, keeps_folder: true },
                            path,
                        );
                    }
                    path => self.depend_on(Dependency::Call { is_bare }, path.unwrap_or(&name)),
                }
            }
        }
        // An expression on a line of its own, such as a loop over data, can render anything.
        let is_block = |span| doc.source(span).contains("=>") && stands_alone(doc, span);
        let mut templates = doc.inlines.iter().filter(|it| it.kind == InlineKind::Template);
        self.is_open |= doc.dialect.language == Language::Mdx
            && templates.any(|it| doc.source(it.span).starts_with('{') && is_block(it.span));
    }
}

/// Every call, and the names of those that some call closes.
fn calls_in<'d>(doc: &Document<'d>) -> (Vec<(Span, Call<'d>)>, FxHashSet<&'d str>) {
    let templates = doc.inlines.iter().filter(|inline| inline.kind == InlineKind::Template);
    let calls: Vec<(Span, Call)> =
        templates.filter_map(|it| Some((it.span, Call::parse(doc.source(it.span))?))).collect();
    let closed = calls.iter().filter_map(|(_, call)| call.closes()).collect();
    (calls, closed)
}

/// Each imported name, with the path that it comes from.
pub(crate) fn imports_in(code: &str) -> FxHashMap<&str, &str> {
    let mut imports = FxHashMap::default();
    for found in IMPORT.captures_iter(code) {
        let (_, [names, path]) = found.extract();
        let names = names.split(|c: char| !c.is_alphanumeric() && c != '_');
        for name in names {
            imports.entry(name).or_insert(path);
        }
    }
    imports
}

fn stands_alone(doc: &Document, span: Span) -> bool {
    let before = doc.text[doc.body.start()..span.start()].trim_end_matches([' ', '\t', '>']);
    let after = doc.text[span.end()..].trim_start_matches([' ', '\t', '\r']);
    (before.is_empty() || before.ends_with('\n')) && (after.is_empty() || after.starts_with('\n'))
}
