//! Reads the files that have findings once more: for ignore comments, lines, columns, fingerprints
//! and excerpts.

use std::borrow::Cow;
use std::collections::BTreeMap;

use canonry_model::{AuditKind, Change, Edit, Excerpt, Finding, Fingerprint, Related, Reported};
use canonry_syntax::text::{LineIndex, Position, RelPath, Span, nfc, with_line_ends};
use canonry_syntax::{Document, Ignore};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::round::Round;

#[derive(Default)]
pub struct Located {
    /// Sorted by path, line, column and rule.
    pub kept: Vec<Reported>,
    pub silenced: Vec<Finding>,
    /// Whether a file is no longer as it was scanned.
    pub changed: bool,
}

const START: Position = Position { line: 1, column: 1 };
/// How many bytes of a long line an excerpt shows on each side, and of the finding itself.
const EXCERPT_REACH: usize = 160;
/// So many bytes tell two findings apart, and a huge span then costs no more than a small one.
const FINGERPRINT_REACH: usize = 1024;

pub fn locate(round: &Round, kind: &'static AuditKind, mut found: Vec<Finding>) -> Located {
    fn order(finding: &Finding) -> impl Ord {
        (
            &finding.at.path,
            finding.at.span.start(),
            finding.rule.name,
            finding.at.span.end(),
            &finding.message,
        )
    }
    found.par_sort_by(|a, b| order(a).cmp(&order(b)));
    let mut all: Vec<Reported> = found.into_iter().map(unlocated).collect();
    let by_file = all.par_chunk_by_mut(|a, b| a.at.path == b.at.path);
    let (silenced, changed): (Vec<Vec<bool>>, Vec<bool>) =
        by_file.map(|findings| locate_in_file(round, kind, findings)).unzip();

    let mut is_silenced = silenced.into_iter().flatten();
    let silenced = all
        .extract_if(.., |_| is_silenced.next().unwrap_or(false))
        .map(|each| each.finding)
        .collect();
    locate_related(round, &mut all);
    Located { kept: all, silenced, changed: changed.contains(&true) }
}

fn unlocated(finding: Finding) -> Reported {
    let related = finding.related.iter();
    Reported {
        severity: finding.rule.severity,
        start: START,
        end: START,
        related: related
            .map(|(at, message)| Related {
                path: at.path.clone(),
                start: START,
                message: message.clone(),
            })
            .collect(),
        fingerprint: Fingerprint(0),
        in_baseline: false,
        excerpt: None,
        edits: Box::default(),
        finding,
    }
}

/// Says which of one file's findings are silenced, and whether the file has changed.
fn locate_in_file(round: &Round, kind: &AuditKind, findings: &mut [Reported]) -> (Vec<bool>, bool) {
    let path = findings[0].at.path.clone();
    let text = round.project.text(&path);
    let changed = round.scan_log.has_changed(round.project.tree.id(&path), text.as_deref());
    let text = text.as_deref().unwrap_or_default();
    let lines = LineIndex::new(text);
    let ignores = Ignores::of(round, &path, text);
    let mut occurrences = FxHashMap::default();

    let place = |reported: &mut Reported| {
        let rule = reported.rule;
        // A file that changes twice under us still must not cause a panic.
        let span = Span::new(
            text.floor_char_boundary(reported.at.span.start()),
            text.ceil_char_boundary(reported.at.span.end()),
        );
        debug_assert!(
            changed || text.is_empty() || span == reported.at.span,
            "{} splits a character",
            rule.name
        );
        let Some(severity) = round.policy.severity(kind, rule, &path) else { return true };
        if ignores.silence(span.start(), |name| rule.answers_to(name, kind)) {
            return true;
        }
        (reported.severity, reported.start, reported.end) =
            (severity, lines.position(span.start()), lines.position(span.end()));

        let evidence = evidence(&text[span], &reported.message);
        let occurrence: &mut u32 = occurrences.entry((rule.name, evidence.clone())).or_default();
        *occurrence += 1;
        reported.fingerprint = fingerprint(rule.name, &path, &evidence, *occurrence);
        reported.in_baseline = round
            .request
            .baseline
            .as_ref()
            .is_some_and(|known| known.contains(reported.fingerprint));

        if round.request.extras.excerpts && span != Span::at(0) {
            reported.excerpt = Some(Box::new(excerpt(text, lines.span_at(span.start()), span)));
        }
        if round.request.extras.edits {
            reported.edits = edits(reported, text, &lines).unwrap_or_default();
        }
        false
    };
    (findings.iter_mut().map(place).collect(), changed)
}

/// A file's ignore comments: those for all of it, and the others in source order.
#[derive(Default)]
struct Ignores<'a> {
    whole_file: Vec<Ignore<'a>>,
    blocks: Vec<Ignore<'a>>,
    /// The furthest end among the blocks up to each one, which tells when to stop looking back.
    reach: Vec<usize>,
}

impl<'a> Ignores<'a> {
    fn of(round: &Round, path: &'a RelPath, text: &'a str) -> Self {
        if memchr::memmem::find(text.as_bytes(), b"canonry-ignore").is_none() {
            return Self::default();
        }
        let all = Document::parse(path, text, round.project.dialect(path)).ignores();
        let (whole_file, mut blocks): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|ignore| ignore.span.len() == text.len());
        blocks.sort_by_key(|ignore| ignore.span);
        let reach = blocks.iter().scan(0, |furthest, ignore| {
            *furthest = ignore.span.end().max(*furthest);
            Some(*furthest)
        });
        Self { whole_file, reach: reach.collect(), blocks }
    }

    fn silence(&self, offset: usize, names_the_rule: impl Fn(&str) -> bool) -> bool {
        let begun = self.blocks.partition_point(|ignore| ignore.span.start() <= offset);
        let near = (0..begun)
            .rev()
            .take_while(|&index| self.reach[index] > offset)
            .map(|index| &self.blocks[index]);
        let mut in_force =
            near.filter(|ignore| ignore.span.contains(offset)).chain(&self.whole_file);
        in_force.any(|ignore| {
            ignore.names.is_empty() || ignore.names.iter().any(|name| names_the_rule(name))
        })
    }
}

/// The offending text, however the file is saved. A finding that marks none has its message stand
/// in, less the digits, which may be counts or dates that move by themselves.
fn evidence<'t>(marked: &'t str, message: &str) -> Cow<'t, str> {
    if marked.is_empty() {
        return message.chars().filter(|c| !c.is_ascii_digit()).collect();
    }
    let head = |text: &str, reach| text.floor_char_boundary(reach);
    let marked = &marked[..head(marked, 4 * FINGERPRINT_REACH)];
    match if marked.contains('\r') {
        Cow::Owned(nfc(&marked.replace('\r', "")).into_owned())
    } else {
        nfc(marked)
    } {
        long if long.len() > FINGERPRINT_REACH => {
            Cow::Owned(long[..head(&long, FINGERPRINT_REACH)].to_owned())
        }
        short => short,
    }
}

fn fingerprint(rule: &str, path: &RelPath, evidence: &str, occurrence: u32) -> Fingerprint {
    let mut hasher = Sha256::new();
    for part in [rule, &nfc(path), evidence] {
        hasher.update(part);
        hasher.update([0]);
    }
    hasher.update(occurrence.to_be_bytes());
    Fingerprint(
        hasher.finalize().iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte)),
    )
}

fn excerpt(text: &str, line: Span, span: Span) -> Excerpt {
    let start = span.start().clamp(line.start(), line.end());
    let end =
        text.floor_char_boundary(span.end().clamp(start, line.end().min(start + EXCERPT_REACH)));
    let from = text.ceil_char_boundary(start.saturating_sub(EXCERPT_REACH).max(line.start()));
    let to = text.floor_char_boundary((end + EXCERPT_REACH).min(line.end()));
    let cut = |is_cut: bool| if is_cut { "…" } else { "" };
    let (before, after) = (cut(from > line.start()), cut(to < line.end()));
    Excerpt {
        text: [before, &text[from..to], after].concat(),
        mark: Span::new(start - from, end - from).shifted(before.len()),
    }
}

/// The finding's one fix, if all that it does is edit the finding's own file.
fn edits(finding: &Finding, text: &str, lines: &LineIndex) -> Option<Box<[Edit]>> {
    let edits = finding.sole_fix()?.changes.iter().map(|change| match change {
        Change::Edit(at, new) if at.path == finding.at.path => Some(Edit {
            start: lines.position(at.span.start()),
            end: lines.position(at.span.end()),
            text: with_line_ends(new, text, at.span.start()).into_owned(),
        }),
        _ => None,
    });
    edits.collect()
}

fn locate_related(round: &Round, findings: &mut [Reported]) {
    let mut by_file: BTreeMap<&RelPath, Vec<(usize, &mut Position)>> = BTreeMap::new();
    for Reported { finding, related, .. } in findings {
        for ((at, _), related) in finding.related.iter().zip(related) {
            by_file.entry(&at.path).or_default().push((at.span.start(), &mut related.start));
        }
    }
    by_file.into_par_iter().for_each(|(path, places)| {
        let text = round.project.text(path).unwrap_or_default();
        let lines = LineIndex::new(&text);
        places.into_iter().for_each(|(offset, position)| *position = lines.position(offset));
    });
}
