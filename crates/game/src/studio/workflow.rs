//! The workflow tier of the project, and of each GDD that overrides it.

use canonry_project::Project;
use canonry_syntax::text::RelPath;
use canonry_syntax::{DataFormat, Value};

use crate::parse_data;

/// How much of a design is audited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    Full,
    Standard,
    Minimal,
}

impl Tier {
    pub const ALL: [Self; 3] = [Self::Full, Self::Standard, Self::Minimal];

    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Standard => "standard",
            Self::Minimal => "minimal",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tier| tier.name().eq_ignore_ascii_case(name.trim()))
    }
}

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

/// A YAML file of project settings. One that is there and cannot be used leaves a note.
pub fn project_settings(project: &Project, name: &str, notes: &mut Vec<String>) -> Option<Value> {
    let path = project.tree.file(name)?;
    let text = project.tree.read(&path).map_err(|error| error.to_string());
    let parsed =
        text.and_then(|text| parse_data(DataFormat::Yaml, &text).map_err(|error| error.message));
    parsed.map_err(|why| notes.push(format!("`{name}` is passed over: {why}"))).ok()
}
