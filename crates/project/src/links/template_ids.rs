//! The ids that the text of a shortcode's or component's template shows it to write.

use regex::regex;

use crate::sites::ANY;

#[derive(Default)]
pub(super) struct TemplateIds {
    /// Each as it is written, or with [`ANY`] beside its literal start or end.
    pub ids: Vec<String>,
    /// It makes ids of its arguments.
    pub takes_arguments: bool,
    /// It makes ids of a counter or a hash.
    pub numbers: bool,
    /// It may write any id.
    pub is_open: bool,
}

impl TemplateIds {
    /// Of a template together with all that it calls on.
    pub fn of(texts: &[String]) -> Self {
        let mut found =
            Self { is_open: texts.iter().any(|it| brings_content(it)), ..Self::default() };
        let attribute = regex!(
            r#"(?x) (?:[\s"'}] | (:)) (?:id|a\ name)= (?: \\?"((?:\{\{.*?\}\}|[^"\\])*) | '([^']*)'
            | \{(`[^`]*`|[^{}]*)\} )?"#
        );
        let mut is_computed = false;
        for attribute in texts.iter().flat_map(|text| attribute.captures_iter(text)) {
            let value = attribute.iter().skip(2).flatten().next().map_or("", |it| it.as_str());
            let is_expression = attribute.get(1).or(attribute.get(4)).is_some();
            let literal = if is_expression { string_in(value) } else { Some(value) };
            match literal.and_then(pattern) {
                Some(id) => found.ids.push(id),
                None => is_computed = true,
            }
        }
        if is_computed {
            found.note_computed(&texts.concat());
        }
        found
    }

    /// Tells from what else the templates do where an id comes from that has no literal part.
    fn note_computed(&mut self, text: &str) {
        let counts = regex!(
            r"\.Ordinal\b|\b(?:md5|sha1|sha256|shuffle|UnixNano|Counter|useId|random|nanoid)"
        );
        let loops = regex!(r"\brange\b|\.map\(|\bv-for\b|\{#each\b|\{%-? *for\b");
        let reads =
            regex!(r"\bData\b|\bPage\.(?:Params|Title|File)|\bi18n\b|\bfrontmatter\b|\.json\b");
        let slugs_body = regex!(
            r"(?i)(?:Inner|children|slot)\b.*(?:anchorize|urlize)|slug\w*\(.*(?:children|slot|text)"
        );
        self.takes_arguments = true;
        self.numbers = counts.is_match(text);
        self.is_open |= reads.is_match(text)
            || slugs_body.is_match(text)
            || (loops.is_match(text) && !self.numbers);
    }
}

/// The text of an expression that is one string.
fn string_in(expression: &str) -> Option<&str> {
    let quote = expression.chars().next().filter(|c| matches!(c, '`' | '\'' | '"'))?;
    expression[1..].strip_suffix(quote).filter(|text| !text.contains(quote))
}

/// An id, or the literal start or end of one; `None` if it has neither.
fn pattern(value: &str) -> Option<String> {
    let Some(open) = value.find(['{', '$', '%']) else {
        return if value.is_empty() { None } else { Some(value.to_owned()) };
    };
    let (start, end) = (&value[..open], value.rsplit_once('}').map_or("", |(_, end)| end));
    let is_telling = |part: &str| part.contains(char::is_alphanumeric);
    (is_telling(start) || is_telling(end)).then(|| format!("{start}{ANY}{end}"))
}

/// Whether a template writes a heading that gets an id, or brings in the content of other files.
fn brings_content(text: &str) -> bool {
    let heading = regex!(r#"<Heading|(?m:(?:^\s*|["`])#{1,6} )"#);
    let content = regex!(
        r#"\b(?:include|RenderShortcodes|dangerouslySetInnerHTML|v-html|set:html)\b|\btemplate "|\.Render\b|<(?:Content|Markdown|MDX|ReactMarkdown)"#
    );
    let file = regex!(r"\b[rR]eadFile\b|\.(?:Raw)?Content\b");
    // An icon is read from a file too.
    heading.is_match(text)
        || content.is_match(text)
        || (file.is_match(text) && !text.contains(".svg"))
}
