//! What the declarations of the rules share: their groups, and the files of their examples.

use canonry_model::{Rule, Severity};

/// What the declarations of each group have in common.
pub const GENERAL: Rule = Rule::base(Severity::Warning, "gd-general");
pub const FLOW: Rule = Rule { group: "gd-flow", ..GENERAL };
pub const CONTENT: Rule = Rule { group: "gd-content", ..GENERAL };
pub const STUDIO: Rule = Rule { group: "gd-studio", ..GENERAL };
pub const REGISTRY: &str = "GD-IDS.yaml";
pub const TIDE: &str = "systems/SYS-tide.md";
