//! The rules that only the layout of Claude Code Game Studios has. [`crate::studio`] checks them.

use canonry_game::studio::INDEX;
use canonry_model::{Rule, Severity};

use super::base::STUDIO;

const CONFIG: (&str, &str) = ("canonry.toml", "[design]\nroot = \"design/gdd\"\n");
const SYSTEMS: (&str, &str) =
    (INDEX, "| System | Priority | Status |\n|---|---|---|\n| Tide | MVP | Designed |\n");
const GDD: &str = "design/gdd/tide.md";
const EPIC: &str = "production/epics/tide/EPIC.md";
const STORY: &str = "production/epics/tide/story-001-ebb.md";
const DONE_STORY: (&str, &str) =
    (STORY, "> Status: Complete\n\n## Test Evidence\n\n`tests/ebb_test.gd`\n");

pub static SECTION_MISSING: Rule = Rule {
    name: "gd-section-missing",
    summary: "A finished GDD that lacks a section which its workflow tier requires",
    why: "The index says that the system can be built from its document.",
    bad: &[
        CONFIG,
        SYSTEMS,
        (
            GDD,
            "## Overview\n## Player Fantasy\n## Detailed Rules\n## Formulas\n## Dependencies\n## Tuning Knobs\n## Acceptance Criteria\n",
        ),
    ],
    good: &[
        CONFIG,
        SYSTEMS,
        (
            GDD,
            "## Overview\n## Player Fantasy\n## Detailed Rules\n## Formulas and Edge Cases\n## Dependencies\n## Tuning Knobs\n## Acceptance Criteria\n",
        ),
    ],
    ..STUDIO
};

pub static STATUS_DRIFT: Rule = Rule {
    name: "gd-status-drift",
    severity: Severity::Advice,
    summary: "A system whose status in the index is not that in its GDD's header",
    why: "One of the two was updated and the other forgotten.",
    fix: Some("Review: writes the later of the two statuses over the earlier."),
    bad: &[CONFIG, SYSTEMS, (GDD, "> Status: In Design\n")],
    good: &[CONFIG, SYSTEMS, (GDD, "> Status: Implemented\n")],
    ..STUDIO
};

pub static EPIC_STALE: Rule = Rule {
    name: "gd-epic-stale",
    severity: Severity::Advice,
    summary: "An epic whose table of stories disagrees with them on which are done",
    why: "A story is closed in its own file, and whoever plans from the epic does not see it.",
    fix: Some("Review: writes each story's status in the table."),
    bad: &[
        CONFIG,
        SYSTEMS,
        DONE_STORY,
        (EPIC, "| # | Story | Status |\n|---|---|---|\n| 001 | Ebb | Ready |\n"),
    ],
    good: &[
        CONFIG,
        SYSTEMS,
        DONE_STORY,
        (EPIC, "| # | Story | Status |\n|---|---|---|\n| 001 | Ebb | Done |\n"),
    ],
    ..STUDIO
};

pub static EVIDENCE_MISSING: Rule = Rule {
    name: "gd-evidence-missing",
    severity: Severity::Advice,
    summary: "A story that is done, and whose test is not where it says",
    why: "The test was renamed, moved or never written, and the story no longer shows that it is met.",
    bad: &[CONFIG, SYSTEMS, DONE_STORY],
    good: &[CONFIG, SYSTEMS, DONE_STORY, ("tests/ebb_test.gd", "extends Node\n")],
    ..STUDIO
};
