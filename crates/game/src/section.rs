//! What a section of a design document is for. One layout marks that with a letter, and the others
//! with a title in any of several languages.

use std::sync::LazyLock;

use canonry_syntax::text::fold_case;
use regex::Regex;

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
];

/// The titles of changelogs and open questions, as patterns in lower case. Words may stand on both
/// sides of these, as in `Risks and Open Questions for the Demo`.
const HISTORY_TITLES: &str = "change ?logs?|revision (?:log|notes|summary)|open questions?|\
    (?:version|revision|change|document|review|update|edit) history|history of changes|\
    preguntas abiertas|historial de cambios|история изменений|открытые вопросы|변경 이력|\
    变更(?:记录|日志|历史)|變更(?:記錄|紀錄)|修订(?:记录|日志|历史|说明)|待解决|开放问题|未决问题";
/// With one of these next, the title is about a part of the game: `Changelog screen`.
const INTERFACE: &str = "screen|panel|menu|popup|window|viewer|ui|界面|面板";
/// After any other word, `Revision` is about that word: `Revision Mechanics`.
const AFTER_REVISION: &str = "and|for|from|to|in|on|since|after|made|applied|needed|v[0-9]+";

/// Whether a heading or a lead-in stands over a changelog or open questions, which no audit reads.
pub fn is_history_title(title: &str) -> bool {
    static TITLE: LazyLock<Regex> = LazyLock::new(|| {
        let (word_start, numbering) = ("(?:^|[^-a-z])", r"^[^\p{L}]*(?:[a-z][.)][^\p{L}]*)?");
        let named = format!(r"{word_start}(?:{HISTORY_TITLES})(\s*(?:{INTERFACE})s?(?:$|[^a-z]))?");
        let ending = format!(r"\s*$|\s*[^\s\p{{L}}-]|\s+-|\s+(?:{AFTER_REVISION})(?-u:\b)");
        let revision = format!("{word_start}revisions?(?:{ending})");
        // With other words these are lore, as in `Threat History` and `History and Factions`.
        let alone = format!(r"{numbering}(?:history|变更|修订)\s*(?:[^\p{{L}}]*$|[(（]|v[0-9])");
        Regex::new(&format!("{named}|{revision}|{alone}")).expect("the pattern is fixed")
    });
    let title = fold_case(title);
    TITLE.captures(&title).is_some_and(|found| found.get(1).is_none())
}

/// A sign in Latin letters must start a word, for `Aftermath` holds no `math`.
fn has_sign(title: &str, sign: &str) -> bool {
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
        fitting.map(|row| row.0).chain(is_history_title(&title).then_some(History)).collect()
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

    #[test]
    fn a_title_is_history_unless_it_is_about_something_else() {
        for title in [
            "Change Log",
            "K. History",
            "Revision History (old)",
            "Open Questions & Risks",
            "Open questions for the demo",
            "Open Questions Requiring Playtest",
            "Changelog Entries",
            "History (2031)",
            "Revision 2",
            "9. 变更记录",
        ] {
            assert!(is_history_title(title), "{title}");
        }
        for title in [
            "Changelog screen",
            "Revision Mechanics",
            "History of the Isles",
            "History & Factions",
            "History: The Flood",
            "状态变更",
        ] {
            assert!(!is_history_title(title), "{title}");
        }
    }
}
