//! From the rules that passed to a score for each dimension, a grade and a result.

use canonry_model::{Check, Reported, Safety, Settled, Severity, SeverityCounts, Status, Tone};
use rustc_hash::FxHashSet;

const DIMENSIONS: [(&str, &str); 8] = [
    ("CC1", "Encoding Quality"),
    ("CC2", "Markdown Syntax"),
    ("CC3", "Migration Artifacts"),
    ("CC4", "Frontmatter Quality"),
    ("CC5", "Image Integrity"),
    ("CC6", "Link Integrity"),
    ("CC7", "Content Completeness"),
    ("CC8", "Spelling/Typography"),
];

/// Each grade with the least score that earns it.
const GRADES: [(f64, &str, Tone); 3] =
    [(90.0, "A", Tone::Good), (75.0, "B", Tone::Notable), (50.0, "C", Tone::Doubtful)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DimensionStatus {
    Pass,
    Partial,
    Fail,
    InsufficientData,
    NotApplicable,
}

pub struct Dimension {
    pub id: &'static str,
    pub title: &'static str,
    pub passed: usize,
    pub counted: usize,
    /// The rules that do not count, since they ran in part or held back their findings.
    pub incomplete: usize,
    pub status: DimensionStatus,
    pub findings: SeverityCounts,
}

pub struct Score {
    pub dimensions: Vec<Dimension>,
    /// The mean of the dimensions that have a score.
    pub overall: Option<f64>,
    /// With the tone to show it in. There is none if nothing counted.
    pub grade: Option<(&'static str, Tone)>,
    /// An error holds the grade down, whatever the score.
    pub is_capped: bool,
    pub result: &'static str,
}

/// The findings that are shown, by weight and by what it takes to mend them.
#[derive(Default)]
pub struct Counts {
    pub blocking: usize,
    pub scored: usize,
    pub advisory: usize,
    pub safe_fixes: usize,
    pub review_fixes: usize,
}

impl DimensionStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "PASS",
            Self::Partial => "PARTIAL",
            Self::Fail => "FAIL",
            Self::InsufficientData => "INSUFFICIENT DATA",
            Self::NotApplicable => "N/A",
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Pass => Tone::Good,
            Self::Partial => Tone::Doubtful,
            Self::Fail => Tone::Bad,
            Self::InsufficientData | Self::NotApplicable => Tone::Neutral,
        }
    }
}

impl Dimension {
    fn of((id, title): (&'static str, &'static str), settled: &Settled) -> Self {
        let checks = || settled.checks.iter().filter(|check| check.rule.group == id);
        let findings = || settled.kept.iter().filter(|finding| finding.rule.group == id);
        let costly = findings().filter(|finding| finding.severity > Severity::Advice);
        let failed: FxHashSet<&str> = costly.map(|finding| finding.rule.name).collect();
        let counted =
            checks().filter(|it| matches!(it.status, Status::Pass | Status::Fail)).count();
        let passed = counted.saturating_sub(failed.len());
        let status = match counted {
            0 if checks().any(|it| it.status == Status::NotAssessed) => {
                DimensionStatus::InsufficientData
            }
            0 => DimensionStatus::NotApplicable,
            _ if passed * 2 < counted || findings().any(is_error) => DimensionStatus::Fail,
            _ if passed == counted => DimensionStatus::Pass,
            _ => DimensionStatus::Partial,
        };
        let incomplete =
            checks().filter(|it| it.is_incomplete && it.status != Status::Fail).count();
        let findings = SeverityCounts::of(findings());
        Self { id, title, passed, counted, incomplete, status, findings }
    }

    pub fn score(&self) -> Option<f64> {
        (self.counted > 0).then(|| 100.0 * self.passed as f64 / self.counted as f64)
    }
}

fn is_error(finding: &Reported) -> bool {
    finding.severity == Severity::Error
}

impl Score {
    pub fn of(settled: &Settled) -> Self {
        /// Sums of sevenths and ninths can fall a hair short of the whole number that they are.
        const SLACK: f64 = 1e-9;
        let dimensions: Vec<Dimension> = DIMENSIONS.map(|it| Dimension::of(it, settled)).into();
        let scores: Vec<f64> = dimensions.iter().filter_map(Dimension::score).collect();
        let overall =
            (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64);
        let is_capped = settled.kept.iter().any(is_error);
        let grade = overall.map(|score| {
            let earned = GRADES.iter().find(|(least, ..)| score + SLACK >= *least && !is_capped);
            earned.map_or(("D", Tone::Bad), |&(_, letter, tone)| (letter, tone))
        });
        let is_open = |gate: &Check| !gate.enabled || gate.status == Status::NotAssessed;
        let result = match grade {
            Some(("D", _)) => "FAIL",
            _ if gates(settled).any(is_open) => "PROVISIONAL",
            _ => "PASS",
        };
        Self { dimensions, overall, grade, is_capped, result }
    }

    pub fn letter(&self) -> Option<&'static str> {
        self.grade.map(|(letter, _)| letter)
    }
}

/// The checks of the rules whose findings are errors by default.
pub fn gates<'s>(settled: &Settled<'s>) -> impl Iterator<Item = &'s Check> {
    settled.checks.iter().filter(|check| check.rule.severity == Severity::Error)
}

/// To one decimal, and as an integer if it is whole.
pub fn rounded(score: Option<f64>) -> serde_json::Value {
    match score.map(|score| (score * 10.0).round() / 10.0) {
        Some(score) if score.fract() == 0.0 => (score as u64).into(),
        score => score.into(),
    }
}

impl Counts {
    pub fn of(findings: &[&Reported]) -> Self {
        let mut counts = Self::default();
        for finding in findings {
            *match finding.severity {
                Severity::Error => &mut counts.blocking,
                Severity::Warning => &mut counts.scored,
                Severity::Advice => &mut counts.advisory,
            } += 1;
            match finding.sole_fix().map(|fix| fix.safety) {
                Some(Safety::Safe) => counts.safe_fixes += 1,
                Some(_) => counts.review_fixes += 1,
                None => {}
            }
        }
        counts
    }

    pub fn total(&self) -> usize {
        self.blocking + self.scored + self.advisory
    }

    pub fn fixable(&self) -> usize {
        self.safe_fixes + self.review_fixes
    }
}
