//! Spanish. Words that are English too, with another meaning (`once`), are left out.

use super::ContentType::*;
use super::language::{Language, Milestone, Role::*, Usage::*};

pub const SPANISH: Language = Language {
    nouns: &[
        (Dialogue, Anywhere, "diálogo"),
        (Quests, Anywhere, "misión"),
        (Achievements, Anywhere, "logro"),
        (Upgrades, Anywhere, "mejora"),
        (Abilities, Anywhere, "habilidad, hechizo"),
        (Weapons, Anywhere, "arma"),
        (Items, Anywhere, "objeto"),
        (Bosses, Anywhere, "jefe"),
        (Enemies, Anywhere, "enemigo"),
        (Characters, Anywhere, "personaje"),
        (Characters, Ambiguous, "unidad"),
        (Levels, Anywhere, "nivel, mapa"),
    ],
    plural,
    numbers: &[
        (2, "dos"),
        (3, "tres"),
        (4, "cuatro"),
        (5, "cinco"),
        (6, "seis"),
        (7, "siete"),
        (8, "ocho"),
        (9, "nueve"),
        (10, "diez"),
        (12, "doce"),
        (20, "veinte"),
    ],
    milestones: &[(Milestone::Later, "juego completo, versión completa, visión completa")],
    words: &[
        (About, "unos, unas, al menos"),
        (Vague, "varios, varias, muchos, muchas, cientos de"),
        (Kind, "tipos, variantes"),
        (OneKind, "tipo"),
        (Of, "de"),
        (And, "y"),
        (Function, "o, el, la, los, las, un, una, del, al, en, con, sin, para, por, entre, que"),
        (Slight, "el, la, los, las, sus, solo"),
        (Limit, "hasta, máximo, mínimo, más de, menos de, cada, primeros, primeras, otros, otras"),
        (AtLeast, "al menos"),
        (Label, "capítulo, oleada, fase"),
        (Rate, "por, cada, a la vez, simultáneos, activos, activas, vivos, equipados, equipadas"),
        (Play, "genera, derrota, derrotar, completa, completar, elige, equipa, equipar, muestra"),
        (Condition, "si, cuando, mientras"),
        (Example, "cada, ejemplo, ej"),
        (Abbreviation, "ej"),
        (Uncounted, "hora, horas, minutos, semana, semanas, meses, días, jugador, jugadores"),
        (With, "con"),
        (Breakdown, "incluyendo"),
        (Plan, "incluye, catálogo, únicos, únicas"),
        (WholeGame, "el juego tiene"),
        (Unread, "fuera de alcance, fuera del mvp"),
        (SideSection, "fantasía del jugador, casos límite, dependencias, criterios de aceptación"),
        (RequiredSection, "diseño detallado, casos límite, dependencias, criterios de aceptación"),
        (SummarySection, "resumen"),
        (ScopeSection, "alcance, contenido"),
        (Roster, "lista, catálogo"),
        (NameColumn, "nombre"),
        (ContentColumn, "contenido"),
        (CountColumn, "cantidad"),
        (Filler, "sistema, datos"),
    ],
    inflected: &[],
    inflections: |_| Vec::new(),
};

fn plural(noun: &str) -> String {
    let ending = if noun.ends_with(['a', 'e', 'o']) { "s" } else { "es" };
    format!("{noun}{ending}")
}
