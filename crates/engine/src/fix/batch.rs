//! Fixes as changes to text: which of them can be made together, and what they then give.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use canonry_model::{Change, Fix};
use canonry_syntax::text::{RelPath, Span, with_line_ends};
use rustc_hash::FxHashMap;

/// Files by path. `None` is a file that does not exist.
pub type Texts = BTreeMap<RelPath, Option<Arc<str>>>;

/// A part of a file, and what takes its place.
pub type Edit<'a> = (Span, Cow<'a, str>);

/// The parts of files that the fixes of one round have taken.
#[derive(Default)]
pub struct Claims {
    /// The end of each part, by its start.
    taken: FxHashMap<RelPath, BTreeMap<usize, usize>>,
}

const WHOLE_FILE: Span = Span::new(0, u32::MAX as usize);

impl Claims {
    /// Takes all that `fix` needs, unless an earlier fix has some of it.
    pub fn claim(&mut self, fix: &Fix) -> bool {
        if parts(fix).any(|(path, span)| self.is_taken(path, span)) {
            return false;
        }
        // Whole files last, since they replace what the same fix has taken of them.
        for whole in [false, true] {
            for (path, span) in parts(fix).filter(|&(_, span)| (span == WHOLE_FILE) == whole) {
                let taken = self.taken.entry(path.clone()).or_default();
                if whole {
                    taken.clear();
                }
                let end = taken.entry(span.start()).or_default();
                *end = span.end().max(*end);
            }
        }
        true
    }

    /// An insertion also clashes with whatever it touches: either order of the two would be a guess.
    fn is_taken(&self, path: &RelPath, span: Span) -> bool {
        let Some(taken) = self.taken.get(path) else { return false };
        let near = taken.range(..=span.end()).rev().take_while(|&(_, &end)| end >= span.start());
        near.map(|(&start, &end)| Span::new(start, end))
            .any(|other| other.overlaps(span) || other.is_empty() || span.is_empty())
    }
}

fn parts(fix: &Fix) -> impl Iterator<Item = (&RelPath, Span)> {
    fix.changes.iter().map(|change| match change {
        Change::Edit(at, _) => (&at.path, at.span),
        Change::Create(path, _) | Change::Delete(path) => (path, WHOLE_FILE),
    })
}

/// The files that `fix` touches, once for each change.
pub fn paths(fix: &Fix) -> impl Iterator<Item = &RelPath> {
    parts(fix).map(|(path, _)| path)
}

/// Whether `fix` would change anything in `texts`, or why it cannot be made to them.
pub fn check(fix: &Fix, texts: &Texts) -> Result<bool, &'static str> {
    let text =
        |path| texts.get(path).ok_or("the file is not UTF-8, or has changed since it was read");
    let present = |path| text(path)?.as_deref().ok_or("a file that it changes is gone");
    let absent = |path| text(path)?.is_none().then_some(true).ok_or("it would overwrite a file");
    let mut edits: Vec<_> = parts(fix).filter(|&(_, span)| span != WHOLE_FILE).collect();
    edits.sort();
    if edits.array_windows().any(|[a, b]| a.0 == b.0 && a.1.end() > b.1.start()) {
        return Err("its edits overlap");
    }
    let mut has_effect = false;
    for change in &fix.changes {
        has_effect |= match change {
            Change::Edit(at, new) => {
                let text = present(&at.path)?;
                let old = text.get(at.span.range()).ok_or("it does not fit the file's text")?;
                old != with_line_ends(new, text, at.span.start())
            }
            Change::Create(path, _) => absent(path)?,
            Change::Delete(path) => present(path).map(|_| true)?,
        };
    }
    Ok(has_effect)
}

/// The edits that `fixes` make to each file, in order, with the file's own line ends.
pub fn edits<'a>(
    fixes: impl Iterator<Item = &'a Fix>,
    texts: &Texts,
) -> BTreeMap<&'a RelPath, Vec<Edit<'a>>> {
    let mut edits: BTreeMap<_, Vec<Edit>> = BTreeMap::new();
    for change in fixes.flat_map(|fix| &fix.changes) {
        if let Change::Edit(at, new) = change
            && let Some(Some(text)) = texts.get(&at.path)
        {
            let new = with_line_ends(new, text, at.span.start());
            edits.entry(&at.path).or_default().push((at.span, new));
        }
    }
    edits.values_mut().for_each(|edits| edits.sort_by_key(|&(span, _)| span));
    edits
}

/// The files that `fixes` change, as they then are. Each must have passed [`check`] and a claim.
pub fn apply<'a>(fixes: impl Iterator<Item = &'a Fix> + Clone, texts: &Texts) -> Texts {
    let current = |path: &RelPath| texts.get(path).cloned().flatten();
    let mut changed: Texts = edits(fixes.clone(), texts)
        .into_iter()
        .map(|(path, edits)| (path.clone(), current(path).map(|text| splice(&text, &edits).into())))
        .collect();
    for change in fixes.flat_map(|fix| &fix.changes) {
        match change {
            Change::Edit(..) => {}
            Change::Create(path, text) => _ = changed.insert(path.clone(), Some((**text).into())),
            Change::Delete(path) => _ = changed.insert(path.clone(), None),
        }
    }
    changed
}

pub fn splice(text: &str, edits: &[Edit]) -> String {
    let mut spliced = String::with_capacity(text.len());
    let mut copied = 0;
    for (span, new) in edits {
        spliced.push_str(&text[copied..span.start()]);
        spliced.push_str(new);
        copied = span.end();
    }
    spliced + &text[copied..]
}

/// Where the new texts of `edits` are once they are made.
pub fn spans_after(edits: &[Edit]) -> Vec<Span> {
    let (mut added, mut removed) = (0, 0);
    let mut spans = Vec::with_capacity(edits.len());
    for (span, new) in edits {
        spans.push(Span::new(0, new.len()).shifted(span.start() + added - removed));
        (added, removed) = (added + new.len(), removed + span.len());
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::*;
    use canonry_model::Location;

    fn edit(range: std::ops::Range<usize>, new: &str) -> Change {
        Change::Edit(Location::new(&RelPath::new("a.md"), range.into()), new.to_owned())
    }

    fn texts(text: &str) -> Texts {
        Texts::from([(RelPath::new("a.md"), Some(text.into())), (RelPath::new("b.md"), None)])
    }

    fn one_round(text: &str, changes: Vec<Change>) -> String {
        let mut claims = Claims::default();
        let fixes = changes.into_iter().map(|change| Fix::safe("", [change]));
        let fixes: Vec<Fix> = fixes.filter(|fix| claims.claim(fix)).collect();
        apply(fixes.iter(), &texts(text))["a.md"].as_deref().unwrap().to_owned()
    }

    #[test]
    fn neighbours_go_together_and_the_later_of_two_that_overlap_waits() {
        let changes = vec![edit(2..4, "X"), edit(0..2, "Y"), edit(3..5, "Z"), edit(0..6, "")];
        assert_eq!(one_round("abcdef", changes), "YXef");
    }

    #[test]
    fn an_insertion_waits_for_whatever_it_touches() {
        let changes = vec![edit(1..1, "X"), edit(1..1, "Y"), edit(1..2, "Z"), edit(3..4, "V")];
        assert_eq!(one_round("abcd", [changes, vec![edit(4..4, "W")]].concat()), "aXbcV");
    }

    #[test]
    fn new_lines_end_like_their_neighbours() {
        let changes = vec![edit(1..1, "\nx"), edit(4..4, "\ny"), edit(6..6, "\nz")];
        assert_eq!(one_round("a\r\nb\nc", changes), "a\r\nx\r\nb\ny\nc\r\nz");
    }

    #[test]
    fn a_fix_that_does_not_fit_is_refused() {
        let verdict = |changes: Vec<Change>| check(&Fix::safe("", changes), &texts("été"));
        assert_eq!(verdict(vec![edit(0..2, "e")]), Ok(true));
        assert_eq!(verdict(vec![edit(0..2, "é")]), Ok(false));
        assert!(verdict(vec![edit(0..1, "e")]).is_err());
        assert!(verdict(vec![edit(5..9, "e")]).is_err());
        assert!(verdict(vec![edit(0..3, "e"), edit(2..3, "t")]).is_err());
        assert!(verdict(vec![Change::Create(RelPath::new("a.md"), String::new())]).is_err());
    }
}
