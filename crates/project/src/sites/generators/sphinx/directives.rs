//! What MyST adds to Markdown: labels, roles, and directives, whose fences may hold more Markdown.

use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, InlineKind, LinkForm};
use regex::regex;

use crate::outline::{AnchorKind, Builder, Dependency, Form};
use crate::sites::{Algorithm, slug};

/// Directives whose bodies are Markdown.
const PROSE: &str = "admonition attention card caution danger deprecated div dropdown error figure \
    grid grid-item grid-item-card hint important list-table margin note only seealso sidebar \
    tab-item tab-set tip todo toggle topic versionadded versionchanged warning";

/// Directives that give a page no id but their `name`.
const PLAIN: &str = "code code-block code-cell contents csv-table image include literalinclude math \
    mermaid sourcecode table toctree";

/// No real page has more directives within one another.
const MAX_NESTING: usize = 6;

pub(super) fn read(outline: &mut Builder) {
    let doc = outline.doc;
    read_part(outline, doc, 0);
}

/// `part` is the page or a directive's body, so its text is a slice of the page's.
fn read_part(outline: &mut Builder, part: &Document, depth: usize) {
    let body = part.source(part.body);
    let is_prose = |piece: &str| !part.is_code(Span::of(piece, part.text).start());
    if body.contains(")=") {
        for found in regex!(r"(?m)^[ \t]*\(([^()\n]+)\)=[ \t\r]*$").captures_iter(body) {
            let (_, [name]) = found.extract();
            if is_prose(name) {
                label(outline, name);
            }
        }
    }
    if !body.contains('{') {
        return;
    }
    for inline in part.inlines.iter().filter(|inline| inline.kind == InlineKind::CodeSpan) {
        role(outline, &part.text[..inline.span.start()], part.source(inline.span));
    }
    for node in part.nodes() {
        let BlockKind::Code(code) = node.kind() else { continue };
        let content = part.source(code.content);
        let name = directive(outline, part.source(code.info), content);
        if depth < MAX_NESTING && PROSE.split(' ').any(|it| Some(it) == name) {
            read_body(outline, &Document::parse(part.path, content, part.dialect), depth + 1);
        }
    }
    // The parser takes the body of a colon fence for Markdown already.
    for found in regex!(r"(?m)^[ \t]*:{3,}(\{.*)\n").captures_iter(body) {
        let rest = &body[found.get_match().end()..];
        let (_, [info]) = found.extract();
        if is_prose(info) {
            directive(outline, info.trim(), rest.split(":::").next().unwrap_or(rest));
        }
    }
}

fn read_body(outline: &mut Builder, body: &Document, depth: usize) {
    for link in body.links.iter().filter(|link| link.form == LinkForm::Inline) {
        let at = Span::of(body.source(link.destination), outline.doc.text);
        outline.link(at, &link.url, Form::Markdown, link.is_image);
    }
    read_part(outline, body, depth);
}

fn label(outline: &mut Builder, name: &str) {
    for id in [name, &name.to_lowercase(), &slug(Algorithm::Docutils, name)] {
        outline.id_named(name, id);
    }
}

/// The target of `Title <target>`, or all of a text that has no title.
fn target_in(text: &str) -> &str {
    let titled = text.strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
    titled.map_or(text, |(_, target)| target).trim()
}

/// Takes in a code span, if what comes `before` it makes it a role that links.
fn role(outline: &mut Builder, before: &str, code: &str) {
    let target = target_in(code.trim_matches('`'));
    // With a colon it names something of another project.
    if target.contains([':', '#', '?', '\n']) {
        return;
    }
    if before.ends_with("{doc}") || before.ends_with("{download}") {
        let has_others = outline.site.is_some_and(|it| it.has_plugin_like(&["intersphinx"]));
        let form = if has_others && !target.starts_with(['/', '.']) {
            Form::Markdown
        } else {
            Form::Source
        };
        outline.link_at(target, form, false);
    } else if before.ends_with("{ref}") {
        outline.link_at(target, Form::Component, false);
    }
}

/// Takes in a fence whose `info` is `{name} argument`, and gives that name.
fn directive<'t>(outline: &mut Builder, info: &'t str, content: &str) -> Option<&'t str> {
    let (name, argument) = info.strip_prefix('{')?.split_once('}')?;
    let argument = argument.trim();
    let (options, lines) = split_options(content);
    let option = |key: &str| options.iter().find(|(own, _)| *own == key).map(|(_, value)| *value);
    if let Some(own) = option("name").or(option("label")) {
        label(outline, own);
    }
    if let (Some(document), Some("doc")) = (option("link"), option("link-type")) {
        outline.link_at(document, Form::Source, false);
    }
    match name {
        "image" | "figure" => outline.link_at(argument, Form::Markdown, true),
        "literalinclude" => outline.link_at(argument, Form::Source, false),
        "include" if option("literal").or(option("code")).is_none() => {
            let is_partial =
                options.iter().any(|(key, _)| key.starts_with("start") || key.starts_with("end"));
            let keeps_folder = options.iter().any(|(key, _)| key.starts_with("relative"));
            outline.depend_on(Dependency::Include { is_partial, keeps_folder }, argument);
        }
        "toctree" => {
            for entry in lines.iter().map(|line| target_in(line)) {
                if entry != "self"
                    && !entry.starts_with(['%', '>'])
                    && !entry.contains(['*', '?', '['])
                {
                    outline.link_at(entry, Form::Source, false);
                }
            }
        }
        _ if PROSE.split(' ').chain(PLAIN.split(' ')).any(|it| it == name) => {
            // The headings in a body that is fenced as code.
            for heading in lines.iter().filter(|line| line.starts_with("##")) {
                outline.anchor(AnchorKind::LooseId, Span::of(heading, outline.doc.text), heading);
            }
        }
        _ => {
            outline.is_open = true;
            for found in regex!(r"(?m)^\s*\.\. _([^:\n]+):").captures_iter(content) {
                label(outline, found.extract::<1>().1[0]);
            }
        }
    }
    Some(name)
}

/// The options that open a body, as `:key: value` or as YAML between dashes, and its other lines.
fn split_options(content: &str) -> (Vec<(&str, &str)>, Vec<&str>) {
    let (mut options, mut lines, mut in_yaml) = (Vec::new(), Vec::new(), false);
    for line in content.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if lines.is_empty() && line == "---" {
            in_yaml = !in_yaml;
        } else if in_yaml || (lines.is_empty() && line.starts_with(':')) {
            let pair = line.trim_start_matches(':').split_once(':');
            options.extend(pair.map(|(key, value)| (key, value.trim().trim_matches(['"', '\'']))));
        } else {
            lines.push(line);
        }
    }
    (options, lines)
}
