//! What a section of a design document is for. One layout marks that with a letter, and the others
//! with a title in any of several languages.

use canonry_syntax::text::fold_case;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionRole {
    Overview,
    Fantasy,
    Rules,
    Formulas,
    EdgeCases,
    Dependencies,
    Knobs,
    Criteria,
    /// Of a flow.
    Goals,
    Events,
    /// Of a content type.
    Schema,
    Scale,
    /// Has a place in the template, and no rule reads it.
    Extra,
    /// Changelogs and open questions.
    History,
}

use SectionRole::*;

/// Each role's usual title, and the signs by which a title in lower case is of that role.
const TITLES: &[(SectionRole, &str, &str)] = &[
    (
        Overview,
        "Overview",
        "overview|summary|purpose|概述|概要|概览|總覽|摘要|resumen|visión general|descripción|개요|обзор",
    ),
    (Fantasy, "Player Fantasy", "fantas|player experience|幻想|体验|體驗|판타지|фантази"),
    (
        Rules,
        "Detailed Rules",
        "detailed|rules|core design|mechanics|specification|详细|詳細|规则|規則|detallad|reglas|상세|규칙|правила|детальн",
    ),
    (Formulas, "Formulas", "formula|math|公式|fórmula|공식|수식|формул"),
    (
        EdgeCases,
        "Edge Cases",
        "edge case|edge-case|边界|邊界|边缘|邊緣|casos|엣지|예외|경계|граничн|крайн",
    ),
    (Dependencies, "Dependencies", "dependenc|interdependenc|依赖|依賴|相依|의존|зависимост"),
    (
        Knobs,
        "Tuning Knobs",
        "tuning|knob|tunable|调优|调参|調參|调节|可调|旋钮|旋鈕|ajuste|튜닝|조정|настройк",
    ),
    (
        Criteria,
        "Acceptance Criteria",
        "acceptance|验收|驗收|aceptación|수용|인수|완료 기준|приёмк|приемк",
    ),
    (
        History,
        "Changelog",
        "changelog|change log|revision|^history|version history|change history|document history|review history|update history|open questions|变更|修订|待解决|开放问题|preguntas abiertas",
    ),
];

/// A sign in Latin letters must start a word, for `Aftermath` holds no `math`; after `^`, the first.
fn has_sign(title: &str, sign: &str) -> bool {
    if let Some(first) = sign.strip_prefix('^') {
        return title.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(first);
    }
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let mut places = title.match_indices(sign);
    places.any(|(at, _)| !sign.starts_with(is_letter) || !title[..at].ends_with(is_letter))
}

impl SectionRole {
    /// The roles of a section with this title: `Formulas and Tuning` has two.
    pub fn of_title(title: &str) -> Vec<Self> {
        let title = fold_case(title);
        let fitting =
            TITLES.iter().filter(|row| row.2.split('|').any(|sign| has_sign(&title, sign)));
        fitting.map(|row| row.0).collect()
    }

    pub fn title(self) -> &'static str {
        TITLES.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }

    /// Whether other systems build on what it says.
    pub fn lays_down_rules(self) -> bool {
        matches!(self, Rules | Formulas | EdgeCases | Knobs | Criteria)
    }

    /// Whether it describes situations, so that a number there is no claim.
    pub fn is_situational(self) -> bool {
        matches!(self, EdgeCases | Criteria)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_within_a_word_or_a_topic_gives_no_role() {
        assert_eq!(SectionRole::of_title("4. Math and fine-tuning"), [Formulas, Knobs]);
        assert_eq!(SectionRole::of_title("9. History"), [History]);
        assert_eq!(SectionRole::of_title("Version History"), [History]);
        assert_eq!(SectionRole::of_title("Aftermath"), []);
        assert_eq!(SectionRole::of_title("Threat History"), []);
    }
}
