//! The `Label: value` fields in the block quotes that open a document, in any language.

use canonry_syntax::text::Span;
use canonry_syntax::{BlockKind, Document, Plain};

use super::text::live_text;
use crate::status_words::is_on_hold;
use crate::unikit::ids::{self, IdKind};
use crate::unikit::registry::{MODES, SCALES, STAGES};

pub struct Header {
    pub status: Option<HeaderField>,
    pub version: Option<HeaderField>,
    pub mode: Option<HeaderField>,
    pub scale: Option<HeaderField>,
    pub belongs_to: Option<HeaderField>,
}

#[derive(Clone)]
pub struct HeaderField {
    /// Without decoration: in lower case, or a folded id. Empty if the label stands alone.
    pub value: String,
    pub span: Span,
    /// Whether a fix may write over `span`: it is the whole value, outside code, and does not put
    /// the work on hold.
    pub is_editable: bool,
    label: String,
    /// Whether no words follow the value.
    is_whole: bool,
}

impl Header {
    pub(super) fn read(doc: &Document) -> Self {
        let opening = doc.top_level().take_while(|node| node.heading_level() != Some(2));
        let mut fields = Vec::new();
        for quote in opening.filter(|node| node.kind() == BlockKind::Quote) {
            let plain = live_text(doc, quote);
            fields.extend(plain.text.split(['\n', '·']).filter_map(|text| field(&plain, text)));
        }
        let find = |label: &str, fits: &dyn Fn(&str) -> bool| {
            let labelled = fields.iter().find(|field| field.label == label);
            labelled.or_else(|| fields.iter().find(|f| f.is_whole && fits(&f.value))).cloned()
        };
        Self {
            status: find("status", &|value| {
                STAGES.contains(&value) || matches!(value, "deprecated" | "implemented")
            }),
            version: find("version", &|value| value.parse::<u64>().is_ok()),
            mode: find("mode", &|value| MODES.contains(&value)),
            scale: find("scale", &|value| SCALES.contains(&value)),
            belongs_to: find("belongs to", &|value| IdKind::System.admits(value)),
        }
    }
}

fn field(plain: &Plain, text: &str) -> Option<HeaderField> {
    let (label, rest) = text.split_once([':', '：'])?;
    let is_decoration = |c: char| !c.is_alphanumeric();
    let label = label.trim_matches(is_decoration).to_lowercase().replace(['_', '\u{a0}'], " ");
    let rest = rest.trim_matches(is_decoration);
    let word = if label == "belongs to" { first_system(rest) } else { None };
    let word = word.unwrap_or_else(|| first_word(rest));
    let is_whole = word.len() == rest.len();
    let is_numeral = |digits: &&str| digits.starts_with(|c: char| c.is_ascii_digit());
    let word = word.strip_prefix(['v', 'V']).filter(is_numeral).unwrap_or(word);

    let range = Span::of(if word.is_empty() { text.trim() } else { word }, &plain.text).range();
    let is_code = plain.inline_at(range.start).is_some_and(|inline| inline.kind.is_code());
    let span = plain.span(range);
    let value = ids::fold(&word.to_lowercase().replace(' ', "-"));
    Some(HeaderField {
        value,
        span,
        is_editable: is_whole && !is_code && span.len() == word.len() && !is_on_hold(word),
        label,
        is_whole,
    })
}

fn first_system(text: &str) -> Option<&str> {
    let mut tokens = ids::candidates(text).map(|range| &text[range]);
    tokens.find(|token| IdKind::suggested_by(token) == Some(IdKind::System))
}

fn first_word(text: &str) -> &str {
    let two_words = text.get(..11).filter(|words| words.eq_ignore_ascii_case("not started"));
    let mut words = text.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
    two_words.or(words.next()).unwrap_or(text).trim_end_matches(['-', '_', '.'])
}
