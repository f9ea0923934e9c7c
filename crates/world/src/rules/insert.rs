//! Adding lines to a note without disturbing those that it has.

use std::collections::BTreeMap;

use canonry_model::{Change, Finding, Fix, Location};
use canonry_syntax::text::{RelPath, Span};

use crate::note::{Sections, Tail};

/// Edits to one file. Those at one place become one, in the order in which they were made.
#[derive(Default)]
pub struct Edits(BTreeMap<Span, String>);

impl Edits {
    pub fn write(&mut self, at: Span, text: &str) {
        self.0.entry(at).or_default().push_str(text);
    }

    pub fn insert(&mut self, offset: usize, text: &str) {
        self.write(Span::at(offset), text);
    }

    /// List items after the last line of a section.
    pub fn add_items(&mut self, tail: Tail, items: &str) {
        self.insert(tail.offset, if tail.takes_item { "\n" } else { "\n\n" });
        self.insert(tail.offset, items);
    }

    /// Sections at the end of the note. `None` where they would land in a code fence or a comment.
    pub fn append(&mut self, sections: &Sections, added: &str) -> Option<()> {
        let text = if sections.is_blank { format!("{added}\n") } else { format!("\n\n{added}") };
        (!sections.ends_unclosed).then(|| self.insert(sections.end, &text))
    }

    pub fn into_fix(self, path: &RelPath, description: String) -> Fix {
        let edits =
            self.0.into_iter().map(|(span, text)| Change::Edit(Location::new(path, span), text));
        Fix::review(description, edits.collect::<Vec<_>>())
    }
}

/// A finding that a fix would mend by adding `item` to some note.
pub struct Pending<T> {
    pub finding: Finding,
    /// `None` if there is no fix for it.
    pub item: Option<T>,
    /// Whether the user will see the finding; see `NoteGraph::shows`.
    pub is_shown: bool,
}

/// Gives each finding its fix. Insertions at one place would have to wait for each other, a round
/// each, so the fix of the first finding also mends all the others that are shown.
pub fn with_fixes<T>(group: Vec<Pending<T>>, fix: impl Fn(&[&T]) -> Option<Fix>) -> Vec<Finding> {
    let is_joined = |it: &&Pending<T>| it.is_shown && it.item.is_some();
    let first = group.iter().position(|it| is_joined(&it));
    let joined: Vec<&T> = group.iter().filter(is_joined).flat_map(|it| &it.item).collect();
    let fixes = group.iter().enumerate().map(|(index, pending)| {
        if Some(index) == first { fix(&joined) } else { fix(&[pending.item.as_ref()?]) }
    });
    let fixes: Vec<_> = fixes.collect();
    let findings = group.into_iter().zip(fixes);
    findings.map(|(it, fix)| Finding { fixes: fix.into_iter().collect(), ..it.finding }).collect()
}

/// `text` as a YAML value, in quotes if it would otherwise mean something else.
pub fn yaml_string(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && !text.contains([':', '#'])
        && !["null", "true", "false"].iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}
