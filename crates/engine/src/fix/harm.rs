//! Tells when fixes have made a project worse, and which of them did.

use std::collections::BTreeMap;
use std::mem::{Discriminant, discriminant};

use anyhow::Result;
use canonry_model::{Fix, Report, Safety, Severity};
use canonry_project::Project;
use canonry_syntax::text::{RelPath, Span};
use canonry_syntax::{BlockKind, Document, Inline, InlineKind};
use rayon::prelude::*;

use super::batch::{self, Edit, Texts};

/// The files that got worse, each with what a fix would have done to it.
pub type Harm = BTreeMap<RelPath, String>;

/// How many errors of each rule each file has.
pub struct Errors(BTreeMap<(RelPath, &'static str), usize>);

impl Errors {
    pub fn of(report: &Report) -> Self {
        let mut counts = BTreeMap::new();
        for finding in report.findings().filter(|finding| finding.severity == Severity::Error) {
            *counts.entry((finding.at.path.clone(), finding.rule.name)).or_default() += 1;
        }
        Self(counts)
    }

    pub fn added_in(&self, later: &Report) -> Harm {
        let more = |(key, count): &(_, usize)| self.0.get(key).is_none_or(|before| before < count);
        let added = Self::of(later).0.into_iter().filter(more);
        added.map(|((path, rule), _)| (path, format!("it would add the error `{rule}`"))).collect()
    }
}

/// The files that `fixes` turn from `before` into an `after` that a parser reads wrongly.
pub fn misread(project: &Project, fixes: &[&Fix], before: &Texts, after: &Texts) -> Harm {
    let edits = batch::edits(fixes.iter().copied(), before);
    let safe = fixes.iter().copied().filter(|fix| fix.safety == Safety::Safe);
    let safe_edits = batch::edits(safe, before);
    let harmed = edits.par_iter().filter_map(|(&path, edits)| {
        let (before, after) = (before.get(path)?.as_deref()?, after.get(path)?.as_deref()?);
        let dialect = project.dialect(path);
        let [before, after] = [before, after].map(|text| Document::parse(path, text, dialect));
        let reason = if before.fields().is_some() && after.fields().is_none() {
            "it would make the front matter unparsable"
        } else if !code_stays_code(&before, edits, &after) {
            "it would turn code into prose"
        } else if safe_edits.get(path)?.len() == edits.len() {
            reshaping(&before, edits, &after)?
        } else {
            // The fixes for review may reshape the page, so the safe ones are tried without them.
            let edits = &safe_edits[path];
            let text = batch::splice(before.text, edits);
            reshaping(&before, edits, &Document::parse(path, &text, dialect))?
        };
        Some((path.clone(), reason.to_owned()))
    });
    harmed.collect()
}

/// What is read differently in `after`, beyond the text that `edits` replace.
fn reshaping(before: &Document, edits: &[Edit], after: &Document) -> Option<&'static str> {
    if blocks(before, edits) != blocks(after, &[]) {
        return Some("it would split or join paragraphs, or make another kind of block");
    }
    let replaced: Vec<Span> = edits.iter().map(|&(span, _)| span).collect();
    if before.inline_runs(&replaced) != after.inline_runs(&batch::spans_after(edits)) {
        return Some("it would change the emphasis, code, links or line breaks around it");
    }
    None
}

/// An edit beside code can unmake its fence or indentation, and the next round would then fix it.
fn code_stays_code(before: &Document, edits: &[Edit], after: &Document) -> bool {
    let is_code = |inline: &&Inline| matches!(inline.kind, InlineKind::CodeSpan | InlineKind::Code);
    let mut edits = edits.iter().peekable();
    let (mut added, mut removed) = (0, 0);
    before.inlines.iter().filter(is_code).all(|code| {
        while let Some((span, new)) = edits.next_if(|(span, _)| span.end() <= code.span.start()) {
            (added, removed) = (added + new.len(), removed + span.len());
        }
        // Such as a table row that goes, code and all.
        let is_edited = edits.peek().is_some_and(|(span, _)| span.start() < code.span.end());
        let text = before.source(code.span);
        let blank = text.len() - text.trim_start().len();
        is_edited
            || blank == text.len()
            || after.is_code(code.span.start() + blank + added - removed)
    })
}

/// The kind and depth of each block that `edits` do not take away whole. Two fixes that are each
/// safe can together lay bare a mark, or leave a line blank.
fn blocks(doc: &Document, edits: &[Edit]) -> Vec<(Discriminant<BlockKind>, usize)> {
    let is_removed = |block: Span| {
        let begun = edits.partition_point(|(span, _)| span.start() <= block.start());
        edits[..begun].last().is_some_and(|(span, new)| span.covers(block) && new.trim().is_empty())
    };
    let kept =
        doc.nodes().filter(|node| node.kind() != BlockKind::Cell && !is_removed(node.span()));
    kept.map(|node| (discriminant(&node.kind()), node.ancestors().count())).collect()
}

/// The fixes that do no harm together, and the others with their reasons; both as indices.
#[derive(Default)]
pub struct Sifted {
    pub kept: Vec<usize>,
    pub dropped: Vec<(usize, String)>,
}

/// Sorts out fixes, given the files that each touches and a way to `try_out` any set of them.
///
/// A trial costs a whole audit, so the fixes of every harmed file are halved in the same trial.
/// Where no fix does harm, there is one trial.
pub fn sift(
    touched: &[Vec<&RelPath>],
    mut try_out: impl FnMut(&[usize]) -> Result<Harm>,
) -> Result<Sifted> {
    let mut by_file: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, paths) in touched.iter().enumerate() {
        by_file.entry(paths.first()).or_default().push(index);
    }
    // For each file, the sets of its fixes that are yet to be tried, the next one last.
    let mut stacks: Vec<Vec<Vec<usize>>> = by_file.into_values().map(|set| vec![set]).collect();
    let mut sifted = Sifted::default();
    let mut width = stacks.len();
    while !stacks.is_empty() {
        width = width.min(stacks.len());
        let tried = &mut stacks[..width];
        let next = tried.iter().filter_map(|stack| stack.last()).flatten();
        let harm = try_out(&sifted.kept.iter().chain(next).copied().collect::<Vec<_>>())?;
        let mut blamed = false;
        for stack in tried {
            let Some(set) = stack.pop() else { continue };
            let mut files = set.iter().flat_map(|&index| &touched[index]);
            let own = files.find_map(|&path| harm.get(path));
            let reason = own.or(harm.values().next().filter(|_| width == 1));
            blamed |= reason.is_some();
            match (reason, set.as_slice()) {
                (Some(reason), &[only]) => sifted.dropped.push((only, reason.clone())),
                (Some(_), _) => {
                    let (first, second) = set.split_at(set.len() / 2);
                    stack.extend([second.to_vec(), first.to_vec()]);
                }
                (None, _) if harm.is_empty() => sifted.kept.extend(set),
                (None, _) => stack.push(set),
            }
        }
        // Harm to a file that no fix touches is traced by trying fewer files at once.
        width = if harm.is_empty() || blamed { width * 2 } else { width / 2 };
        stacks.retain(|stack| !stack.is_empty());
    }
    sifted.kept.sort_unstable();
    Ok(sifted)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sifts eight fixes in each of 50 files, of which the `bad` harm the file that `victim` gives.
    fn sift_out(bad: &[usize], victim: fn(usize) -> usize) -> (Vec<usize>, usize) {
        let files: Vec<RelPath> = (0..=50).map(|n| RelPath::new(format!("{n:02}.md"))).collect();
        let touched: Vec<_> = (0..400).map(|index| vec![&files[index / 8]]).collect();
        let mut trials = 0;
        let sifted = sift(&touched, |set| {
            trials += 1;
            let guilty = set.iter().filter(|index| bad.contains(index));
            Ok(guilty.map(|&index| (files[victim(index)].clone(), String::new())).collect())
        });
        let Sifted { kept, dropped } = sifted.unwrap();
        assert_eq!(kept.len() + dropped.len(), 400);
        let mut dropped: Vec<usize> = dropped.into_iter().map(|(index, _)| index).collect();
        dropped.sort_unstable();
        (dropped, trials)
    }

    #[test]
    fn harmless_fixes_take_one_trial() {
        assert_eq!(sift_out(&[], |_| 0), (vec![], 1));
    }

    #[test]
    fn a_culprit_in_every_file_is_found_in_a_few_trials() {
        let bad: Vec<usize> = (0..50).map(|file| file * 8 + file % 8).collect();
        let (dropped, trials) = sift_out(&bad, |index| index / 8);
        assert_eq!(dropped, bad);
        assert!(trials <= 16, "{trials}");
    }

    #[test]
    fn harm_to_a_file_that_no_fix_touches_is_traced() {
        assert_eq!(sift_out(&[77, 399], |_| 50).0, [77, 399]);
    }
}
