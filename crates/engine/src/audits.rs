//! The five audits, and the names by which users select their rules.

use canonry_model::AuditKind;

/// In the order of reports.
pub static KINDS: [&AuditKind; 5] = [
    &canonry_content::KIND,
    &canonry_world::KIND,
    &canonry_design::KIND,
    &canonry_coverage::KIND,
    &canonry_placement::KIND,
];

/// Checks that `name` is a rule, a group or an audit, since a misspelt one would select nothing.
pub fn check_name(name: &str) -> anyhow::Result<()> {
    let known = || {
        KINDS.iter().flat_map(|kind| {
            kind.rules.iter().flat_map(|rule| [rule.name, rule.group]).chain([kind.name])
        })
    };
    if known().any(|other| other.eq_ignore_ascii_case(name)) {
        return Ok(());
    }
    let hint = match canonry_syntax::text::nearest(name, known()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "`canonry explain` lists them".to_owned(),
    };
    anyhow::bail!("no rule, group or audit is called `{name}`; {hint}")
}
