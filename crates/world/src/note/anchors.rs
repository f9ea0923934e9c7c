//! The headings and block ids that a link can name after `#`.

use canonry_syntax::Document;
use canonry_syntax::prose::folded_words;

use super::Outline;

pub struct Anchors {
    /// Each heading's letters and digits, with its index and level; sorted. A heading whose source
    /// differs from what is displayed is here twice.
    headings: Vec<(Box<str>, u32, u8)>,
    /// In lower case; sorted.
    block_ids: Vec<Box<str>>,
}

impl Anchors {
    pub fn of(doc: &Document, outline: &Outline) -> Self {
        let spellings = (0..).zip(&outline.headings).flat_map(|(index, heading)| {
            [&heading.text, doc.source(heading.span)].map(|it| (key(it), index, heading.level))
        });
        let mut headings: Vec<_> = spellings.collect();
        headings.sort_unstable();
        headings.dedup();
        headings.shrink_to_fit();
        let mut block_ids: Vec<_> = doc.source(doc.body).lines().filter_map(block_id).collect();
        block_ids.sort_unstable();
        Self { headings, block_ids }
    }

    /// `anchor` is `^id`, or headings parted by `#`, each later and deeper than the last.
    pub fn has(&self, anchor: &str) -> bool {
        let mut parts = anchor.split('#').map(str::trim).filter(|part| !part.is_empty());
        if let Some(id) = parts.clone().next_back().and_then(|last| last.strip_prefix('^')) {
            return self.block_ids.binary_search(&id.to_ascii_lowercase().into()).is_ok();
        }
        let reached = parts.try_fold((0, 0), |(from, above), part| {
            let wanted = key(part);
            let first = self.headings.partition_point(|it| (&it.0, it.1) < (&wanted, from));
            let mut alike = self.headings[first..].iter().take_while(|it| it.0 == wanted);
            alike.find(|it| it.2 > above).map(|&(_, index, level)| (index + 1, level))
        });
        reached.is_some()
    }
}

/// Obsidian drops punctuation when it writes a link, so only letters and digits are compared.
fn key(heading: &str) -> Box<str> {
    folded_words(heading).concat().into()
}

fn block_id(line: &str) -> Option<Box<str>> {
    let line = line.trim_end();
    let before = line.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
    before.ends_with('^').then(|| line[before.len()..].to_ascii_lowercase().into())
}
