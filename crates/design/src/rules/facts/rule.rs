//! The rule that both prose and formulas can break.

use canonry_model::{Rule, Severity};

use crate::rules::base::{GENERAL, TIDE};

pub static FACT_MISMATCH: Rule = Rule {
    name: "gd-fact-mismatch",
    severity: Severity::Error,
    summary: "A stat, formula or count that differs from the registry's",
    why: "The game can be built with only one of the two values. A number that describes a \
          situation, a change or a variant is no claim.",
    bad: &[(TIDE, "A crab has 8 HP.\n")],
    good: &[(TIDE, "A crab has 2 HP left after one wave. A king crab has 8 HP.\n")],
    ..GENERAL
};
