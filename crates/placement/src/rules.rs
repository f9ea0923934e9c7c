//! The verdicts that are findings.

use canonry_model::{Findings, Location, Rule, Severity};
use canonry_project::Project;

use super::assessment::Assessment;
use super::command::move_by_canonry;
use super::settings::Persona;
use super::verdict::FilingVerdict;

pub static MISMATCH: Rule = Rule {
    name: "placement-mismatch",
    severity: Severity::Warning,
    group: "placement",
    concern: None,
    summary: "A doc in the folder of other readers than its own",
    why: "Its readers will not look there. Either its front matter names another persona, or its \
          keywords do and the vocabulary of the docs already filed does not object.",
    fix: None,
    bad: &[(
        "docs/developers/knobs.md",
        "# Knobs\n\nSolder a resistor where the schematic has R4.\n",
    )],
    good: &[(
        "docs/builders/knobs.md",
        "# Knobs\n\nSolder a resistor where the schematic has R4.\n",
    )],
};

pub static OUTLIER: Rule = Rule {
    name: "placement-outlier",
    severity: Severity::Advice,
    group: "placement",
    concern: None,
    summary: "A doc that reads like those of another folder",
    why: "It shares far more words with another persona's docs than with its neighbours. \
          Vocabulary is judged once ten filed docs have fifty words each.",
    fix: None,
    bad: &with_ten_filed_docs("docs/developers/lid.md"),
    good: &with_ten_filed_docs("docs/builders/lid.md"),
};

pub static MIXED: Rule = Rule {
    name: "placement-mixed",
    severity: Severity::Advice,
    group: "placement",
    concern: None,
    summary: "A doc that speaks to two kinds of reader",
    why: "Each must skip half of it, and one of them will not find it. It may be two docs.",
    fix: None,
    bad: &[(
        "docs/builders/start.md",
        "# Start\n\nSolder the wiring.\n\nThen fork the repository, make a branch and compile.\n",
    )],
    good: &[("docs/builders/start.md", "# Start\n\nSolder the wiring, then compile.\n")],
};

pub static UNFILED: Rule = Rule {
    name: "placement-unfiled",
    severity: Severity::Advice,
    group: "placement",
    concern: None,
    summary: "A doc for one persona that is in no persona's folder",
    why: "Readers who keep to their own folder never meet it.",
    fix: None,
    bad: &[("docs/knobs.md", "# Knobs\n\nSolder a resistor where the schematic has R4.\n")],
    good: &[("docs/history.md", "# History\n\nThe first pedal was a doorbell.\n")],
};

const fn with_ten_filed_docs(path: &'static str) -> [(&'static str, &'static str); 10] {
    const WORKSHOP: &str = "# Drilling\n\nClamp the enclosure to the bench, mark each hole with a punch, and \
        drill it slowly with a drop of oil on the bit. File the burr from every edge, brush the chips off \
        the bench, and try each screw in its hole before you paint the metal and leave it overnight to dry.\n";
    const SOFTWARE: &str = "# Threads\n\nOne thread owns the queue, and every other thread sends it a message \
        through a channel. A message that arrives while the queue is full is counted and then dropped, so \
        that no sender ever has to wait for a lock and no callback can stall the loop that reads the clock.\n";
    [
        (path, WORKSHOP),
        ("docs/builders/base.md", WORKSHOP),
        ("docs/builders/side.md", WORKSHOP),
        ("docs/builders/back.md", WORKSHOP),
        ("docs/builders/front.md", WORKSHOP),
        ("docs/developers/audio.md", SOFTWARE),
        ("docs/developers/clock.md", SOFTWARE),
        ("docs/developers/input.md", SOFTWARE),
        ("docs/developers/power.md", SOFTWARE),
        ("docs/developers/radio.md", SOFTWARE),
    ]
}

pub fn report(project: &Project, doc: &Assessment, personas: &[Persona], out: &mut Findings) {
    let rule = match doc.verdict {
        FilingVerdict::Mixed { .. } => &MIXED,
        FilingVerdict::Unfiled(_) => &UNFILED,
        FilingVerdict::Outlier(_) => &OUTLIER,
        _ if doc.belongs_with().is_some() => &MISMATCH,
        _ => return,
    };
    let name = |persona: Option<usize>| persona.map(|persona| &personas[persona].name);
    let (motive, command) = (&doc.motive, move_by_canonry(project, &doc.path));
    let (message, help) = match (name(doc.current), name(doc.verdict.rival())) {
        (Some(current), Some(rival)) => (
            format!("in the {current} folder, but it speaks to the {rival} too"),
            format!("split it, or settle it with `persona: {current}` in the front matter"),
        ),
        (Some(current), None) => (
            format!("in the {current} folder, but {motive}"),
            format!(
                "move it with `{command}`, or keep it here with `persona: {current}` in the \
                 front matter"
            ),
        ),
        (None, _) => (
            format!("in no persona's folder, but {motive}"),
            format!("move it with `{command}`; `persona` in the front matter says whom it is for"),
        ),
    };
    let finding = out.report(rule, Location::file(&doc.path), message).help(help);
    for (persona, (keyword, span)) in doc.quoted() {
        let message = format!("{} keyword \"{keyword}\"", personas[persona].name);
        finding.related(Location::new(&doc.path, *span), message);
    }
}
