//! Weighs the witnesses. Keywords tell a doc's topic rather than its readers, so they accuse only
//! where vocabulary agrees with them or cannot judge.

use serde::Serialize;

use super::vocabulary::Likeness;

/// Fewer distinct keywords than this prove nothing.
const ENOUGH_KEYWORDS: usize = 3;
/// By how much one similarity must exceed another to back keywords up, and to stand alone.
const MARGIN: f64 = 1.25;
const WIDE_MARGIN: f64 = 1.5;
/// A folder with fewer docs resembles nothing, so being unlike it says little.
const ENOUGH_PEERS: usize = 10;

/// Personas are indices, in the order of their names.
pub struct Evidence<'a> {
    pub current: Option<usize>,
    pub declared: &'a [usize],
    /// For each persona, how many distinct keywords count for it.
    pub keywords: Vec<usize>,
    pub likeness: &'a [Option<Likeness<'a>>],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilingVerdict {
    /// Front matter names this persona.
    Declared(usize),
    /// In no persona's folder, with the keywords of this one.
    Unfiled(usize),
    /// Keywords and vocabulary agree on another persona.
    Confirmed(usize),
    /// Keywords point to another persona, and vocabulary cannot judge.
    Unopposed(usize),
    /// Vocabulary alone points to another persona.
    Outlier(usize),
    Mixed {
        current: usize,
        rival: usize,
    },
    /// Enough of its own persona's keywords.
    Sound(usize),
    /// Some of them, or the vocabulary of its folder.
    Likely(usize),
    Unclear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    High,
    Medium,
    Low,
    Mismatch,
}

impl Evidence<'_> {
    pub fn verdict(&self) -> FilingVerdict {
        let declared_here = self.current.filter(|current| self.declared.contains(current));
        if let Some(persona) = declared_here.or(self.declared.first().copied()) {
            return FilingVerdict::Declared(persona);
        }
        let Some((rival, leads)) = self.rival() else { return FilingVerdict::Unclear };
        let accused = leads && self.keywords[rival] >= ENOUGH_KEYWORDS;
        match self.current {
            Some(current) => self.verdict_in_folder(current, rival, accused),
            None if accused
                && (self.nearest() == Some(rival) || self.likeness[rival].is_none()) =>
            {
                FilingVerdict::Unfiled(rival)
            }
            None => FilingVerdict::Unclear,
        }
    }

    fn verdict_in_folder(&self, current: usize, rival: usize, accused: bool) -> FilingVerdict {
        let (own, theirs) = (self.keywords[current], self.keywords[rival]);
        let nearer_by = |margin| {
            self.nearest().filter(|&other| other != current && self.exceeds(other, current, margin))
        };
        let unjudged = self.likeness[rival].is_none() || self.likeness[current].is_none();
        let well_known = self.likeness[current].as_ref().is_some_and(|it| it.peers >= ENOUGH_PEERS);

        if let Some(other) = nearer_by(MARGIN)
            && self.keywords[other] >= ENOUGH_KEYWORDS.max(own + 1)
        {
            FilingVerdict::Confirmed(other)
        } else if unjudged && accused && theirs >= 2 * own {
            FilingVerdict::Unopposed(rival)
        } else if let Some(other) = nearer_by(WIDE_MARGIN)
            && (self.keywords[other] > own || well_known)
        {
            FilingVerdict::Outlier(other)
        } else if theirs >= ENOUGH_KEYWORDS.max(own) && !self.exceeds(current, rival, MARGIN) {
            FilingVerdict::Mixed { current, rival }
        } else if nearer_by(MARGIN).is_some() {
            FilingVerdict::Unclear
        } else if own >= ENOUGH_KEYWORDS {
            FilingVerdict::Sound(current)
        } else if own >= 1 || self.nearest() == Some(current) {
            FilingVerdict::Likely(current)
        } else {
            FilingVerdict::Unclear
        }
    }

    /// The other persona with the most keywords, and whether no third has as many.
    fn rival(&self) -> Option<(usize, bool)> {
        let others = || (0..self.keywords.len()).filter(|&persona| Some(persona) != self.current);
        let rival = others().rev().max_by_key(|&persona| self.keywords[persona])?;
        let level = others().filter(|&persona| self.keywords[persona] == self.keywords[rival]);
        Some((rival, level.count() == 1))
    }

    fn similarity(&self, persona: usize) -> Option<f64> {
        self.likeness[persona].as_ref().map(|likeness| likeness.similarity)
    }

    fn nearest(&self) -> Option<usize> {
        let known =
            (0..self.likeness.len()).filter_map(|each| Some((each, self.similarity(each)?)));
        known.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(persona, _)| persona)
    }

    /// False where either similarity is unknown.
    fn exceeds(&self, persona: usize, other: usize, margin: f64) -> bool {
        let both = self.similarity(persona).zip(self.similarity(other));
        both.is_some_and(|(first, second)| first >= margin * second)
    }
}

impl FilingVerdict {
    pub fn suggested(self) -> Option<usize> {
        use FilingVerdict::*;
        match self {
            Declared(persona)
            | Unfiled(persona)
            | Confirmed(persona)
            | Unopposed(persona)
            | Outlier(persona)
            | Sound(persona)
            | Likely(persona)
            | Mixed { current: persona, .. } => Some(persona),
            Unclear => None,
        }
    }

    pub fn rival(self) -> Option<usize> {
        if let Self::Mixed { rival, .. } = self { Some(rival) } else { None }
    }

    pub fn confidence(self, current: Option<usize>) -> Confidence {
        match self {
            Self::Unclear => Confidence::Low,
            _ if self.suggested() != current => Confidence::Mismatch,
            Self::Mixed { .. } | Self::Likely(_) => Confidence::Medium,
            _ => Confidence::High,
        }
    }
}
