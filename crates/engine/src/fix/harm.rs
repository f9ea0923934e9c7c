//! Tells when fixes have made a project worse.

use std::collections::BTreeMap;
use std::mem::{Discriminant, discriminant};

use canonry_model::{Change, Fix, Report, Safety, Severity};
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

/// How often a report asks for each addition of lines to a file. Lines that are asked for again
/// once they are there have landed where they do not count, and would pile up round after round.
pub struct Additions<'r>(BTreeMap<Addition<'r>, usize>);

/// A file, and the texts that one fix inserts in it.
type Addition<'f> = (&'f RelPath, Vec<&'f str>);

impl<'r> Additions<'r> {
    pub fn of(report: &'r Report) -> Self {
        let mut counts = BTreeMap::new();
        for added in report.findings().filter_map(|finding| addition(finding.sole_fix()?)) {
            *counts.entry(added).or_default() += 1;
        }
        Self(counts)
    }

    /// The files to which `fixes` have added lines that `later` asks for as often as before.
    pub fn repeated_in(&self, later: &Report, fixes: &[&Fix]) -> Harm {
        let later = Additions::of(later);
        let mut harm = Harm::new();
        for added in fixes.iter().filter_map(|fix| addition(fix)) {
            let (Some(before), Some(after)) = (self.0.get(&added), later.0.get(&added)) else {
                continue;
            };
            if after >= before {
                harm.insert(added.0.clone(), "what it adds would not mend the fault".to_owned());
            }
        }
        harm
    }
}

/// What `fix` adds, if it only inserts, and more than blank lines or a part of a line.
fn addition(fix: &Fix) -> Option<Addition<'_>> {
    let mut texts = Vec::new();
    for change in &fix.changes {
        match change {
            Change::Edit(at, text) if at.span.is_empty() => texts.push(text.as_str()),
            _ => return None,
        }
    }
    let adds_lines = texts.iter().any(|text| text.contains('\n') && !text.trim().is_empty());
    adds_lines.then_some((batch::paths(fix).next()?, texts))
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
