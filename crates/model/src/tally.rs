//! The one way in which findings are counted by severity, for every audit and format.

use std::fmt;

use canonry_syntax::text::counted;

use super::{Reported, Severity};

/// Shown as `2 errors, 14 advice`, or as `no findings`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeverityCounts([usize; 3]);

impl Severity {
    pub const GRAVEST_FIRST: [Self; 3] = [Self::Error, Self::Warning, Self::Advice];
}

impl SeverityCounts {
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Reported>) -> Self {
        let mut counts = [0; 3];
        for finding in findings {
            counts[finding.severity as usize] += 1;
        }
        Self(counts)
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Each severity that occurs, with its count in words.
    pub fn parts(self) -> Vec<(Severity, String)> {
        let mut parts = Vec::new();
        for severity in Severity::GRAVEST_FIRST {
            match (self.0[severity as usize], severity) {
                (0, _) => {}
                (count, Severity::Advice) => parts.push((severity, format!("{count} advice"))),
                (count, _) => parts.push((severity, counted(count, severity.name()))),
            }
        }
        parts
    }
}

impl fmt::Display for SeverityCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("no findings");
        }
        let words: Vec<String> = self.parts().into_iter().map(|(_, words)| words).collect();
        f.write_str(&words.join(", "))
    }
}
