//! What ignore comments silence. A comment lists names, and may go on with a reason in free words.

use std::sync::LazyLock;

use canonry_project::Project;
use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{Document, Ignore};
use memchr::memmem::Finder;

use crate::audits;

/// A file's ignore comments: those for all of it, and the others in source order.
#[derive(Default)]
pub struct Ignores<'a> {
    whole_file: Vec<Silence<'a>>,
    blocks: Vec<Silence<'a>>,
    /// The furthest end among the blocks up to each one, which tells when to stop looking back.
    reach: Vec<usize>,
}

struct Silence<'a> {
    /// Rules, groups or audits, mistyped ones too. None means every rule.
    names: Vec<&'a str>,
    span: Span,
}

impl<'a> Ignores<'a> {
    pub fn of(project: &Project, path: &'a RelPath, text: &'a str) -> Self {
        if !may_have_any(text) {
            return Self::default();
        }
        let comments = Document::parse(path, text, project.dialect(path)).ignores().into_iter();
        let all = comments.map(|ignore| Silence { names: names_in(&ignore), span: ignore.span });
        let (whole_file, mut blocks): (Vec<_>, Vec<_>) =
            all.partition(|it| it.span.len() == text.len());
        blocks.sort_by_key(|it| it.span);
        let mut reach = Vec::with_capacity(blocks.len());
        for block in &blocks {
            reach.push(block.span.end().max(reach.last().copied().unwrap_or(0)));
        }
        Self { whole_file, blocks, reach }
    }

    pub fn silence(&self, offset: usize, names_the_rule: impl Fn(&str) -> bool) -> bool {
        let begun = self.blocks.partition_point(|it| it.span.start() <= offset);
        let near = (0..begun).rev().take_while(|&index| self.reach[index] > offset);
        let around = near.map(|index| &self.blocks[index]).filter(|it| it.span.contains(offset));
        let mut in_force = around.chain(&self.whole_file);
        in_force.any(|it| it.names.is_empty() || it.names.iter().any(|name| names_the_rule(name)))
    }
}

/// The line of each name in a file's ignore comments that is no rule's, with what to say of it.
pub fn mistyped(doc: &Document) -> Vec<(u32, String)> {
    let mut faults = Vec::new();
    for name in doc.ignores().iter().flat_map(names_in) {
        if let Err(error) = audits::check_name(name) {
            let line = doc.lines().line(Span::of(name, doc.text).start());
            faults.push((line, format!("in this ignore comment, {error}")));
        }
    }
    faults
}

fn names_in<'a>(ignore: &Ignore<'a>) -> Vec<&'a str> {
    // A word of a sentence can be near a group's name, but hardly near a rule's.
    let is_mistyped = |word: &str| word.contains('-') && audits::nearest_name(word).is_some();
    ignore.names(|word| audits::is_known(word) || is_mistyped(word))
}

fn may_have_any(text: &str) -> bool {
    static SIGN: LazyLock<Finder> = LazyLock::new(|| Finder::new("canonry-ignore"));
    SIGN.find(text.as_bytes()).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_is_no_part_of_the_list() {
        for (words, names) in [
            (" php-tag, CC3 world", &["php-tag", "CC3", "world"][..]),
            (" php-tag because the content team wants it", &["php-tag"]),
            (" php-tag, content team wants it", &["php-tag"]),
            (" php-tag: content", &["php-tag"]),
            (" php-tag links -- by design", &["php-tag", "links"]),
            (" php-tag links (by design)", &["php-tag", "links"]),
            (" php-tags legacy-html", &["php-tags", "legacy-html"]),
            (" old content", &["old"]),
            (" -- content is generated", &[]),
        ] {
            assert_eq!(names_in(&Ignore { words, span: Span::default() }), names, "{words}");
        }
    }
}
