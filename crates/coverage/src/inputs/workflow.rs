//! The workflow tier of the project, and of each GDD that overrides it.

use canonry_syntax::Value;
use canonry_syntax::text::RelPath;

use crate::Tier;

pub struct Workflow {
    pub tier: Tier,
    /// Whether `standard` audits Tuning Knobs too.
    pub tuning_knobs: bool,
    overrides: Vec<(String, Tier)>,
}

impl Workflow {
    /// `settings` is `project.yaml`. A value there that is no tier is passed over with a note.
    pub fn resolve(asked: Option<Tier>, settings: Option<&Value>, notes: &mut Vec<String>) -> Self {
        let at = |keys: &[&str]| settings?.at(keys).filter(|value| !value.is_blank());
        let tuning_knobs =
            at(&["workflow_overrides", "tuning_knobs"]).and_then(Value::as_bool) == Some(true);
        if let Some(tier) = asked {
            return Self { tier, tuning_knobs, overrides: Vec::new() };
        }
        let mut tier_at = |keys: &[&str]| {
            let tier = at(keys)?.as_str().and_then(Tier::named);
            if tier.is_none() {
                notes.push(format!(
                    "`{}` of `project.yaml` is passed over: it is not full, standard or minimal",
                    keys.join(".")
                ));
            }
            tier
        };
        let tier = tier_at(&["modes", "workflow"]).or_else(|| tier_at(&["modes", "rigor"]));
        let overrides = at(&["workflow_overrides", "system_overrides"])
            .map_or(&[][..], Value::entries)
            .iter()
            .filter_map(|entry| {
                let tier = tier_at(&["workflow_overrides", "system_overrides", &entry.key])?;
                Some((entry.key.clone(), tier))
            })
            .collect();
        Self { tier: tier.unwrap_or(Tier::Full), tuning_knobs, overrides }
    }

    pub fn tier_of(&self, gdd: &RelPath) -> Tier {
        let own = self.overrides.iter().find(|(stem, _)| stem.eq_ignore_ascii_case(gdd.stem()));
        own.map_or(self.tier, |&(_, tier)| tier)
    }
}
