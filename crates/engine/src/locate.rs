//! Reads the files that have findings once more: for ignore comments, lines, columns, fingerprints
//! and excerpts.

use std::collections::BTreeMap;

use canonry_model::{AuditKind, CodeScanning, Excerpt, Finding, Fingerprint, Related, Reported};
use canonry_syntax::text::{LineIndex, Position, RelPath, Span};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::code_scanning::{edits, line_hashes};
use super::fingerprint::{Identity, evidence};
use super::ignores::Ignores;
use super::round::Round;

#[derive(Default)]
pub struct Located {
    /// Sorted by path, line, column and rule.
    pub kept: Vec<Reported>,
    pub silenced: Vec<Finding>,
    /// Whether a file is no longer as it was scanned.
    pub changed: bool,
}

const FILES_PER_TASK: usize = 64;
const START: Position = Position { line: 1, column: 1 };
/// How many bytes of a long line an excerpt shows on each side, and of the finding itself.
const EXCERPT_REACH: usize = 160;

pub fn locate(round: &Round, kind: &'static AuditKind, mut found: Vec<Finding>) -> Located {
    fn order(finding: &Finding) -> impl Ord {
        (
            &finding.at.path,
            finding.at.span.start(),
            finding.rule.name,
            finding.at.span.end(),
            &finding.message,
            &finding.help,
        )
    }
    found.par_sort_unstable_by(|a, b| order(a).cmp(&order(b)));
    let mut all: Vec<Reported> = found.into_iter().map(unlocated).collect();
    let by_file: Vec<_> = all.chunk_by_mut(|a, b| a.at.path == b.at.path).collect();
    let by_file = by_file.into_par_iter().with_max_len(FILES_PER_TASK);
    let (identities, changed): (Vec<Vec<Option<Identity>>>, Vec<bool>) =
        by_file.map(|findings| locate_in_file(round, kind, findings)).unzip();
    let mut is_silenced = identities.iter().flatten().map(Option::is_none);
    let silenced = all.extract_if(.., |_| is_silenced.next().unwrap_or(false));
    let silenced = silenced.map(|each| each.finding).collect();
    if let Some(baseline) = &round.request.baseline {
        let identities: Vec<Identity> = identities.into_iter().flatten().flatten().collect();
        let tree = &round.project.tree;
        let exists = |path: &RelPath| tree.find(path).is_some() || tree.is_absent(path);
        baseline.mark(&mut all, &identities, exists);
    }
    locate_related(round, &mut all);
    Located { kept: all, silenced, changed: changed.contains(&true) }
}

fn unlocated(finding: Finding) -> Reported {
    let related = finding.related.iter();
    Reported {
        severity: finding.default_severity(),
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
        baseline_entry: None,
        is_older: false,
        fails_the_run: false,
        excerpt: None,
        code_scanning: None,
        finding,
    }
}

/// The identity of each of one file's findings, `None` for a silenced one; and whether the file has changed.
fn locate_in_file(
    round: &Round,
    kind: &AuditKind,
    findings: &mut [Reported],
) -> (Vec<Option<Identity>>, bool) {
    let path = findings[0].at.path.clone();
    // A picture may be large, and has no lines.
    let is_picture = path.is_image() && !path.has_extension(&["svg"]);
    let text = if is_picture { None } else { round.project.text(&path) };
    let changed = round.scan_log.has_changed(round.project.tree.id(&path), text.as_deref());
    let text = text.as_deref().unwrap_or_default();
    let lines = LineIndex::new(text);
    let ignores = Ignores::of(round.project, &path, text);
    let levels = round.policy.levels_at(&path);
    let mut occurrences = FxHashMap::default();
    let lasting_path = round.request.renamed.get(&path).unwrap_or(&path);
    let line_hashes = round.request.extras.code_scanning.then(|| line_hashes(text));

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
        let severity = levels.severity(kind, reported)?;
        if ignores.silence(span.start(), |name| rule.answers_to(name, kind)) {
            return None;
        }
        (reported.severity, reported.start, reported.end) =
            (severity, lines.position(span.start()), lines.position(span.end()));

        reported.fails_the_run = round.request.fail_on.is_reached_by(severity);

        let evidence = evidence(&text[span], &reported.message);
        let occurrence: &mut u32 = occurrences.entry((rule.name, evidence.clone())).or_default();
        *occurrence += 1;
        let identity = Identity { evidence: evidence.into_owned(), occurrence: *occurrence };
        reported.fingerprint = identity.fingerprint(rule.name, lasting_path);
        reported.is_older = round.request.earlier.as_ref().is_some_and(|it| it.had(reported));
        if round.request.extras.excerpts && span != Span::at(0) {
            reported.excerpt = Some(Box::new(excerpt(text, lines.span_at(span.start()), span)));
        }
        if let Some(line_hashes) = &line_hashes {
            reported.code_scanning = Some(Box::new(CodeScanning {
                edits: edits(reported, text, &lines).unwrap_or_default(),
                line_hash: line_hashes.get(reported.start.line as usize - 1).copied(),
            }));
        }
        // Only a baseline needs more than the fingerprint, and a large site has very many findings.
        Some(if round.request.baseline.is_some() { identity } else { Identity::default() })
    };
    (findings.iter_mut().map(place).collect(), changed)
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
