//! The rules. All are advice: a progress report fails a build only with `--fail-on advice`.

use canonry_game::Blueprint;
use canonry_model::{Example, Findings, Location, Rule, Severity};

use super::matching::{Reason, Row, Status};
use super::report::{Outcome, Wording};
use super::values::{Mismatch, Values};

const GDD: &str = "design/gdd/enemies.md";

pub const SMALLEST_PROJECT: Example = &[
    (
        "design/gdd/systems-index.md",
        "# Systems\n\n| System | Priority |\n| --- | --- |\n| Enemies | MVP |\n",
    ),
    (GDD, "# Enemies\n\n## Overview\n\nThe game has 2 enemies.\n"),
    ("assets/data/enemies/gull.json", "{}\n"),
    ("assets/data/enemies/eel.json", "{}\n"),
];

const ADVICE: Rule = Rule::base(Severity::Advice, "coverage");

pub static HIGH_PRIORITY: Rule = Rule {
    name: "coverage-high-priority",
    summary: "Less than half is built of content that is needed soon",
    why: "Its system belongs to the MVP or the vertical slice, or another system depends on it.",
    bad: &[(GDD, "# Enemies\n\nThe game has 9 enemies.\n")],
    good: &[(GDD, "# Enemies\n\nThe game has 2 enemies. A nest spawns 9 enemies.\n")],
    ..ADVICE
};

pub static GAP: Rule = Rule {
    name: "coverage-gap",
    summary: "Fewer pieces are built than the design plans",
    why: "Either there is work left, or the design promises more than the game will have.",
    bad: &[(GDD, "# Enemies\n\nThe game has 3 enemies.\n")],
    good: &[(GDD, "# Enemies\n\nThe MVP has 2 enemies. The full game has 3 enemies.\n")],
    ..ADVICE
};

pub static NOT_ASSESSED: Rule = Rule {
    name: "coverage-not-assessed",
    summary: "Content that could not be counted, or a registry that could not be read",
    why: "Pieces in source code, in a binary table or in a file that does not parse would be \
          taken for work not yet begun, so no number is given.",
    bad: &[
        (GDD, "# Enemies\n\nThe game has 3 enemies.\n"),
        ("assets/data/cave_enemies.json", "[{ \"id\": \"crab\" }\n"),
    ],
    good: &[
        (GDD, "# Enemies\n\nThe game has 3 enemies.\n"),
        ("assets/data/cave_enemies.json", "[{ \"id\": \"crab\" }]\n"),
    ],
    ..ADVICE
};

pub static MISSING: Rule = Rule {
    name: "coverage-missing",
    summary: "A piece that the design names and the game does not have",
    why: "No data file, record or scene has its name. It is not built, or is built under another.",
    bad: &[(GDD, "# Enemies\n\nEnemy types: Gull, Crab\n")],
    good: &[(GDD, "# Enemies\n\nEnemy types: Gull, Eel\n")],
    ..ADVICE
};

pub static COUNT_CONFLICT: Rule = Rule {
    name: "coverage-count-conflict",
    summary: "A design document gives two numbers for the same content",
    why: "One of them is out of date, and a reader cannot tell which.",
    bad: &[(GDD, "# Enemies\n\nThe game has 2 enemies.\n\nAll 3 enemies can swim.\n")],
    good: &[(GDD, "# Enemies\n\nThe game has 2 enemies.\n\nAll 2 enemies can swim.\n")],
    ..ADVICE
};

const KNOBS: (&str, &str) = (
    "design/gdd/harpoons.md",
    "## Tuning Knobs\n\n| Knob | Default |\n| --- | --- |\n| `harpoon_speed` | 28 |\n",
);

pub static VALUE_MISMATCH: Rule = Rule {
    name: "coverage-value-mismatch",
    summary: "A tuning knob or a registered value that the game has another number for",
    why: "The game was tuned and the design not updated, or the design was never built as written. \
          Whoever balances the game from the design works with the wrong number.",
    bad: &[KNOBS, ("src/harpoon.gd", "const HARPOON_SPEED := 40.0\n")],
    good: &[
        KNOBS,
        ("src/harpoon.gd", "@export var speed := 40.0\n"),
        ("assets/data/harpoon_config.tres", "[resource]\nspeed = 28.0\n"),
    ],
    ..ADVICE
};

pub static UNSPECIFIED: Rule = Rule {
    name: "coverage-unspecified",
    summary: "A kind of content that the design never puts a number on",
    why: "Work without a size cannot be scheduled, and its progress cannot be measured.",
    bad: &[("design/gdd/quests.md", "# Quests\n\nThe game has several quests.\n")],
    good: &[("design/gdd/quests.md", "# Quests\n\nThe game has 4 quests.\n")],
    ..ADVICE
};

pub static NOT_AUDITED: Rule = Rule {
    name: "coverage-not-audited",
    summary: "A planned count that the workflow tier leaves out",
    why: "The `standard` tier audits only the required sections of a design document, and \
          `minimal` none. The count has no row, so nothing tracks it.",
    bad: &[
        ("project.yaml", "modes:\n  workflow: standard\n"),
        ("design/gdd/quests.md", "# Quests\n\n## Ideas\n\nThe game has 4 quests.\n"),
    ],
    good: &[
        ("project.yaml", "modes:\n  workflow: standard\n"),
        ("design/gdd/quests.md", "# Quests\n\n## Overview\n\nThe game has 4 quests.\n"),
    ],
    ..ADVICE
};

pub fn report(outcome: &Outcome, blueprint: &Blueprint, wording: &Wording, out: &mut Findings) {
    for row in &outcome.rows {
        progress(row, wording, out);
        missing_names(row, wording, out);
        conflicts(row, wording, out);
    }
    if let Some((at, why)) = &blueprint.registry_problem {
        out.report(&NOT_ASSESSED, at.clone(), format!("the registry is passed over: {why}"))
            .help("the content that only it names is not counted");
    }
    values(&outcome.values, wording, out);
    for each in &outcome.unspecified {
        let content = wording.lexicon.name(each.content);
        let message = format!("no GDD says how many {content} there are");
        out.report(&UNSPECIFIED, each.source.at.clone(), message)
            .help(format!("write a count, such as `The MVP has 6 {content}.`"));
    }
    for each in &outcome.not_audited {
        let message = format!("`{}` is not audited at this tier", each.text);
        out.report(&NOT_AUDITED, each.source.at.clone(), message)
            .help("`--workflow full` audits every count");
    }
    if let Some(reason) = why_not_counted(&outcome.rows) {
        for rule in [&HIGH_PRIORITY, &GAP, &MISSING] {
            out.not_assessed(rule, &reason);
        }
    }
}

fn values(values: &Values, wording: &Wording, out: &mut Findings) {
    if values.stated == 0 {
        out.not_applicable(&VALUE_MISMATCH, "the design has no tuning knob or registered value");
    } else if values.compared == 0 {
        out.not_assessed(&VALUE_MISMATCH, "the game has a number for no name of the design");
    }
    for mismatch in &values.mismatches {
        let Mismatch { design, game } = mismatch;
        let mut message = format!(
            "`{}` is {} in the design, and {} in {}",
            design.full_name(),
            design.written,
            game.written,
            wording.project.display(&game.source.at.path)
        );
        if let Some([low, high]) = mismatch.broken_range() {
            message += &format!(", outside its safe range of {low} to {high}");
        }
        out.report(&VALUE_MISMATCH, design.source.at.clone(), message)
            .related(game.source.at.clone(), format!("`{}` in the game", game.name));
    }
}

fn why_not_counted(rows: &[Row]) -> Option<String> {
    if rows.iter().all(|row| row.found().is_none()) {
        return Some("no planned content could be counted".to_owned());
    }
    let reason = rows.iter().find_map(|row| row.not_taken)?;
    Some(format!("some content was not counted: {}", reason.name()))
}

fn progress(row: &Row, wording: &Wording, out: &mut Findings) {
    let (at, content) = (row.planned.source.at.clone(), wording.content(row));
    let built = format!("{} of {} {content} built", row.pieces.len(), row.specified());
    if let Some(reason) = row.not_taken {
        let help = match reason {
            Reason::NoCodeRoot => "set `engine.name` in `project.yaml`".to_owned(),
            Reason::BinaryTable => "export the table as CSV or JSON beside it".to_owned(),
            Reason::Unreadable => wording.caveats(row).join("; "),
            Reason::InCode | Reason::NoneNamedSo => {
                format!("give `paths`, and for code a `pattern`, under [coverage.types.{content}]")
            }
        };
        let message = format!("{content} are not counted: {}", reason.name());
        let finding = out.report(&NOT_ASSESSED, at, message).help(help);
        for obstacle in &row.obstacles {
            finding.related(Location::file(&obstacle.path), "may hold them");
        }
    } else if row.is_high_priority() {
        out.report(&HIGH_PRIORITY, at, built).help(wording.urgency(row));
    } else if row.status() != Status::Complete {
        out.report(&GAP, at, built);
    }
}

fn missing_names(row: &Row, wording: &Wording, out: &mut Findings) {
    for name in &row.missing {
        let message = format!("`{}` is not among the built {}", name.shown, wording.content(row));
        out.report(&MISSING, name.source.at.clone(), message);
    }
}

fn conflicts(row: &Row, wording: &Wording, out: &mut Findings) {
    let (content, specified) = (wording.content(row), row.specified());
    for conflict in &row.planned.conflicts {
        let message = match conflict.listed {
            Some(listed) => format!("says {} {content} and lists {listed}", conflict.stated),
            None => format!("says {} {content}, where the plan is {specified}", conflict.stated),
        };
        let finding = out.report(&COUNT_CONFLICT, conflict.source.at.clone(), message);
        if conflict.source.at != row.planned.source.at {
            finding.related(row.planned.source.at.clone(), format!("{specified} are planned here"));
        }
    }
}
