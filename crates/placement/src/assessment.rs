//! One doc's verdict with its evidence, and the words in which that is given.

use canonry_syntax::text::{RelPath, Span};

use super::facts::Facts;
use super::settings::Persona;
use super::verdict::{Confidence, Evidence, FilingVerdict};
use super::vocabulary::Likeness;

/// How many keywords a reason quotes.
const QUOTED: usize = 3;

/// Personas are indices, in the order of their names.
pub struct Assessment {
    pub path: RelPath,
    pub current: Option<usize>,
    pub verdict: FilingVerdict,
    /// For each persona, the keywords that count for it, in its order, each with its first use.
    pub keywords: Vec<Vec<(String, Span)>>,
    pub similarity: Vec<Option<f64>>,
    pub reason: String,
    /// The reason in short, as it follows a proposed move.
    pub motive: String,
    pub misdeclared: Option<String>,
}

impl Assessment {
    pub fn new(
        path: &RelPath,
        facts: &Facts,
        current: Option<usize>,
        likeness: &[Option<Likeness>],
        personas: &[Persona],
    ) -> Self {
        let mut keywords = vec![Vec::new(); personas.len()];
        for (id, &span) in &facts.keywords {
            let keyword = &personas[id.persona].keywords[id.keyword];
            if !keyword.weak || current == Some(id.persona) {
                keywords[id.persona].push((keyword.text.clone(), span));
            }
        }
        let (key, declared) =
            facts.declared.as_ref().map_or(("", &[][..]), |(key, named)| (key, named));
        let counts = keywords.iter().map(Vec::len).collect();
        let verdict = Evidence { current, declared, keywords: counts, likeness }.verdict();
        let (reason, motive) = Wording { personas, keywords: &keywords, likeness, key }.of(verdict);
        let similarity = likeness.iter().map(|each| Some(each.as_ref()?.similarity)).collect();
        let (path, misdeclared) = (path.clone(), facts.misdeclared.clone());
        Self { path, current, verdict, keywords, similarity, reason, motive, misdeclared }
    }

    pub fn confidence(&self) -> Confidence {
        self.verdict.confidence(self.current)
    }

    pub fn is_correctly_placed(&self) -> bool {
        matches!(self.confidence(), Confidence::High | Confidence::Medium)
            && self.verdict.rival().is_none()
    }

    /// The persona to whose folder it should move.
    pub fn belongs_with(&self) -> Option<usize> {
        self.verdict.suggested().filter(|_| self.confidence() == Confidence::Mismatch)
    }

    /// The keywords that the reason quotes, each with its persona.
    pub fn quoted(&self) -> impl Iterator<Item = (usize, &(String, Span))> {
        let by_keywords =
            !matches!(self.verdict, FilingVerdict::Declared(_) | FilingVerdict::Outlier(_));
        let personas = self.verdict.suggested().into_iter().chain(self.verdict.rival());
        personas.filter(move |_| by_keywords).flat_map(|persona| {
            self.keywords[persona].iter().take(QUOTED).map(move |keyword| (persona, keyword))
        })
    }
}

struct Wording<'a> {
    personas: &'a [Persona],
    keywords: &'a [Vec<(String, Span)>],
    likeness: &'a [Option<Likeness<'a>>],
    /// The front matter key that names a persona.
    key: &'a str,
}

impl Wording<'_> {
    /// The reason, and the motive of a move.
    fn of(&self, verdict: FilingVerdict) -> (String, String) {
        let Some(persona) = verdict.suggested() else {
            return (
                "No clear sign of its readers; it needs a manual review".to_owned(),
                String::new(),
            );
        };
        let (name, key) = (&self.personas[persona].name, self.key);
        let terms = self.likeness[persona].as_ref().map_or(&[][..], |likeness| &likeness.terms);
        let by_keywords = format!("Contains {}", self.keywords_of(persona));
        let keywords_match =
            format!("content keywords match {name} ({})", self.first(persona).join(", "));
        match verdict {
            FilingVerdict::Declared(_) => {
                (format!("Front matter says {key}: {name}"), format!("front matter names {name}"))
            }
            FilingVerdict::Confirmed(_) => {
                (format!("{by_keywords}; its vocabulary agrees: {}", quoted(terms)), keywords_match)
            }
            FilingVerdict::Mixed { current, rival } if !self.keywords[current].is_empty() => {
                (format!("{by_keywords} and {}", self.keywords_of(rival)), String::new())
            }
            FilingVerdict::Mixed { rival, .. } => (
                format!("Contains {} and no {name} keywords", self.keywords_of(rival)),
                String::new(),
            ),
            _ if matches!(verdict, FilingVerdict::Outlier(_))
                || self.keywords[persona].is_empty() =>
            {
                (
                    format!("Its vocabulary is that of the {name} docs: {}", quoted(terms)),
                    format!("vocabulary matches {name} ({})", terms.join(", ")),
                )
            }
            _ => (by_keywords, keywords_match),
        }
    }

    fn first(&self, persona: usize) -> Vec<&str> {
        self.keywords[persona].iter().take(QUOTED).map(|(text, _)| text.as_str()).collect()
    }

    fn keywords_of(&self, persona: usize) -> String {
        format!("{} keywords: {}", self.personas[persona].name, quoted(&self.first(persona)))
    }
}

fn quoted(words: &[&str]) -> String {
    words.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(", ")
}
