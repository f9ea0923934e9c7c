//! What the audit says besides its findings: `details`, the text around them, and the report.

use canonry_model::{Bar, Block, Figure, Reported, Settled, SeverityCounts, Status, Summary, Tone};
use canonry_project::Project;
use canonry_project::sites::GENERIC;
use canonry_syntax::text::counted;
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::audit::Content;
use super::rules;
use super::run::{Outcome, Run};
use super::score::{Dimension, rounded};
use super::{exports, links};

pub fn summarize(
    project: &Project,
    audit: &Content,
    outcome: &Outcome,
    settled: &Settled,
) -> Summary {
    let run = Run::new(project, audit, outcome, settled);
    let (reports, mut notes) = (exports::reports(&run), Vec::new());
    let report_paths: Vec<String> = reports.iter().map(|it| project.display(&it.path)).collect();
    let backlog = exports::backlog(&run).unwrap_or_else(|why| {
        notes.push(why);
        None
    });
    if run.files == 0 && run.shown.is_empty() {
        let named: Vec<String> =
            audit.invocation.paths.iter().map(|it| project.display(it)).collect();
        let summary = run.not_assessed(format!("no content files in `{}`", named.join("`, `")));
        // Under `check`, another audit may have read those paths.
        return if audit.invocation.alone {
            summary
        } else {
            Summary { not_assessed: None, ..summary }
        };
    }
    Summary {
        details: run.details(&report_paths),
        files: Some(run.files),
        unmet: outcome.unmet.clone(),
        partial: audit.options.quick,
        headline: vec![Block::Lines(run.headline())],
        terminal: vec![Block::Lines(run.discovery()), Block::Findings, Block::Lines(run.closing())],
        document: if settled.prints_document || !reports.is_empty() {
            run.document()
        } else {
            Vec::new()
        },
        figures: run.figures(),
        listed_advice: rules::LISTED_ADVICE,
        exports: reports.into_iter().chain(backlog).collect(),
        notes,
        ..Summary::default()
    }
}

/// For a site whose content is in a CMS.
pub fn inaccessible(project: &Project, audit: &Content, reason: String) -> Summary {
    let links = links::Outcome { framework: framework(project), ..Default::default() };
    let outcome = Outcome { links, ..Outcome::default() };
    let run = Run::new(
        project,
        audit,
        &outcome,
        &Settled {
            kept: &[],
            silenced: &[],
            checks: &[],
            prints_document: true,
            prints_details: true,
        },
    );
    run.not_assessed(reason)
}

pub fn framework(project: &Project) -> &'static str {
    project.sites.all().first().map_or(GENERIC, |site| site.framework())
}

pub fn roots(project: &Project, audit: &Content) -> Vec<String> {
    audit.discovered.roots.iter().map(|root| project.display(root)).collect()
}

impl Run<'_> {
    fn not_assessed(&self, reason: String) -> Summary {
        let mut details = self.details(&[]);
        for key in ["score", "grade", "result"] {
            details[key] = Value::Null;
        }
        let said = Block::line(format!("Not assessed: {reason}"));
        let terminal = vec![Block::Lines(self.discovery()), said];
        Summary { details, not_assessed: Some(reason), terminal, ..Summary::default() }
    }

    fn root_source(&self) -> &'static str {
        if self.audit.discovered.roots_are_given { "override" } else { "auto-detected" }
    }

    fn details(&self, reports: &[String]) -> Value {
        let Self { audit, outcome, score, counts, .. } = self;
        let languages =
            outcome.languages.iter().map(|(code, &files)| (code.to_string(), files.into()));
        let dimensions = score.dimensions.iter().map(|it| {
            let (status, score) = (it.status.name(), rounded(it.score()));
            let shown = json!({ "status": status, "score": score, "passed": it.passed, "counted": it.counted });
            (it.id.to_owned(), shown)
        });
        json!({
            "framework": outcome.links.framework,
            "content_paths": roots(self.project, audit),
            "content_path_source": self.root_source(),
            "cms": audit.discovered.cms.map(|cms| cms.id),
            "language": self.language(),
            "languages": languages.collect::<Map<_, _>>(),
            "profile": audit.thresholds.name,
            "quick": audit.options.quick,
            "live_url": audit.options.live_url.as_ref().map(url::Url::as_str),
            "skipped": self.skipped,
            "score": rounded(score.overall),
            "grade": score.letter(),
            "result": score.result,
            "pages": { "total": self.files, "clean": self.clean_files },
            "dimensions": dimensions.collect::<Map<_, _>>(),
            "counts": {
                "blocking": counts.blocking,
                "scored": counts.scored,
                "advisory": counts.advisory,
                "fixable": counts.fixable(),
            },
            "unprobed": outcome.unprobed,
            "reports": reports,
            "sites": outcome.links.sites.as_array().cloned().unwrap_or_default(),
            "links": outcome.links.counts,
            "built": outcome.links.built,
        })
    }

    fn discovery(&self) -> Vec<String> {
        let Self { audit, outcome, .. } = self;
        let roots = roots(self.project, audit);
        let roots = if roots.is_empty() { "none".to_owned() } else { roots.join(", ") };
        let others = match outcome.languages.len() {
            0 | 1 => String::new(),
            all => format!(" (and {})", counted(all - 1, "other")),
        };
        let live = match audit.options.prober.as_ref().map(|prober| prober.live_url()) {
            Some(Some(url)) => format!("enabled ({url})"),
            Some(None) => "disabled (outside links are probed)".to_owned(),
            None => "disabled".to_owned(),
        };
        let files = counted(self.files, "content file");
        let mut lines = vec![
            "DISCOVERY:".to_owned(),
            format!("  Framework: {}", outcome.links.framework),
            format!("  Content path: {roots} ({})", self.root_source()),
            format!("  Language: {}{others}", self.language()),
            format!("  Files found: {files} ({} skipped binary)", self.skipped.len()),
            format!("  Live mode: {live}"),
            format!("  Quick mode: {}", if audit.options.quick { "yes" } else { "no" }),
            format!("  Profile: {}", audit.thresholds.name),
        ];
        lines.extend(outcome.dictionaries.iter().map(|files| format!("  Dictionary: {files}")));
        if audit.discovered.unread > 0 && audit.invocation.paths.is_empty() {
            let unread = counted(audit.discovered.unread, "Markdown file");
            lines
                .push(format!("  Outside the content path: {unread}, which `canonry check` reads"));
        }
        lines
    }

    fn grade_line(&self) -> String {
        match self.score.letter() {
            Some(letter) => format!(
                "Grade: {letter} ({}%); {}% of pages ({} of {}) have no error or warning",
                rounded(self.score.overall),
                self.clean_percent(),
                self.clean_files,
                self.files
            ),
            None => "Grade: none, since no rule had anything to check".to_owned(),
        }
    }

    fn dimension_lines(&self) -> impl Iterator<Item = String> {
        self.score.dimensions.iter().map(|dimension| {
            let title = format!("{}:", dimension.title);
            format!("{} — {title:<22}{}", dimension.id, caption(dimension))
        })
    }

    /// What was looked at and could not be decided.
    fn caveats(&self) -> impl Iterator<Item = String> {
        let unprobed = self.outcome.unprobed.len();
        let unprobed = (unprobed > 0).then(|| {
            format!("{} gave no answer; `--format json` lists them", counted(unprobed, "URL"))
        });
        self.outcome.links.lines.iter().cloned().chain(unprobed)
    }

    fn headline(&self) -> Vec<String> {
        self.caveats().chain([self.grade_line()]).collect()
    }

    fn closing(&self) -> Vec<String> {
        let unmet = self.outcome.unmet.iter().map(|reason| format!("Not assessed: {reason}"));
        unmet.chain(self.headline()).chain(self.dimension_lines()).collect()
    }

    fn document(&self) -> Vec<Block> {
        let counts = &self.counts;
        let head = vec![
            format!("CONTENT AUDIT REPORT -- {}", self.project.name()),
            "----".to_owned(),
            self.grade_line(),
            format!(
                "Files scanned: {} | Findings: {} total ({})",
                self.files,
                counts.total(),
                SeverityCounts::of(self.shown.iter().copied())
            ),
            format!(
                "  BLOCKING: {}  SCORED: {}  ADVISORY: {}",
                counts.blocking, counts.scored, counts.advisory
            ),
            format!("  Auto-fixable: {} (run canonry fix)", counts.fixable()),
            "----".to_owned(),
        ];
        let numbered = self.shown.par_iter().enumerate();
        let findings = numbered.flat_map_iter(|(index, it)| self.entry(it, index + 1));
        let steps =
            self.next_steps().into_iter().zip(1..).map(|(step, it)| format!("{it}. {step}"));
        vec![
            Block::Lines(head),
            Block::Lines(self.dimension_lines().collect()),
            part("FINDINGS:", findings.collect()),
            part("SKIPPED FILES:", self.skipped.clone()),
            part("NEXT STEPS:", steps.collect()),
        ]
    }

    fn entry(&self, finding: &Reported, number: usize) -> impl Iterator<Item = String> + use<> {
        let (path, line) = (self.project.display(&finding.at.path), finding.start.line);
        let fix =
            exports::fix_kind(finding).map(|(kind, safety)| format!("    Fix: {kind} ({safety})"));
        let lines = [
            format!("F{number}: [{}] {path}:{line}", exports::check_id(finding.rule)),
            format!("    Evidence: {}", finding.message),
        ];
        lines.into_iter().chain(fix)
    }

    fn next_steps(&self) -> Vec<String> {
        let counts = &self.counts;
        let work = [
            (counts.safe_fixes, "Run `canonry fix` to apply", "safe fix"),
            (counts.review_fixes, "Run `canonry fix --review` to decide on", "review fix"),
            (counts.total() - counts.fixable(), "Mend by hand", "manual finding"),
        ];
        let mut steps: Vec<String> = (work.into_iter().filter(|(count, ..)| *count > 0))
            .map(|(count, action, noun)| format!("{action} {}", counted(count, noun)))
            .collect();
        let mut unassessed: Vec<(&str, Vec<&str>)> = Vec::new();
        for check in self.settled.checks.iter().filter(|it| it.status == Status::NotAssessed) {
            let reason = check.reason.as_deref().unwrap_or_default();
            match unassessed.iter_mut().find(|(known, _)| *known == reason) {
                Some((_, rules)) => rules.push(check.rule.name),
                None => unassessed.push((reason, vec![check.rule.name])),
            }
        }
        let unassessed =
            unassessed.iter().map(|(why, it)| format!("Not assessed: {} ({why})", it.join(", ")));
        steps.extend(unassessed.chain(self.caveats()));
        steps
    }

    fn figures(&self) -> Vec<Figure> {
        let cap = if self.score.is_capped { "; any error makes it D" } else { "" };
        let badge = self.score.grade.map(|(letter, tone)| Figure::Badge {
            label: format!("Grade ({}%{cap})", rounded(self.score.overall)),
            value: letter.to_owned(),
            tone,
        });
        let bars = self.score.dimensions.iter().map(|dimension| Bar {
            label: format!("{} {}", dimension.id, dimension.title),
            share: dimension.score().map(|score| score / 100.0),
            caption: caption(dimension),
            tone: dimension.status.tone(),
        });
        let bars = Figure::Bars { title: "Dimensions".to_owned(), bars: bars.collect() };
        let clean = Figure::Badge {
            label: format!(
                "of pages ({} of {}) have no error or warning",
                self.clean_files, self.files
            ),
            value: format!("{}%", self.clean_percent()),
            tone: if self.clean_files == self.files { Tone::Good } else { Tone::Neutral },
        };
        badge.into_iter().chain([clean, bars]).collect()
    }
}

fn caption(dimension: &Dimension) -> String {
    let mut caption = dimension.status.name().to_owned();
    let Dimension { passed, counted, incomplete, .. } = *dimension;
    if incomplete > 0 && counted > 0 && passed == counted {
        // A full score would speak for the rules that did not run in full, too.
        caption += &format!(" ({counted} of {} rules ran in full)", counted + incomplete);
    } else if let score @ Some(_) = dimension.score() {
        caption += &format!(" ({}%)", rounded(score));
    }
    if !dimension.findings.is_empty() {
        caption += &format!(", {}", dimension.findings);
    }
    caption
}

/// A titled, indented part of the report.
fn part(title: &str, mut lines: Vec<String>) -> Block {
    if lines.is_empty() {
        lines.push("none".to_owned());
    }
    lines.par_iter_mut().for_each(|line| line.insert_str(0, "  "));
    lines.insert(0, title.to_owned());
    Block::Lines(lines)
}
