//! `[placement]` of `canonry.toml`, and the personas that it comes to.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use canonry_syntax::prose::{Ending, base_forms};
use canonry_syntax::text::{RelPath, fold_case};
use serde::Deserialize;

/// `[placement]` of `canonry.toml`.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "PlacementSettings")]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The docs folder.
    pub root: String,
    /// The default of `--since`.
    pub since: Option<String>,
    /// Whether the vocabulary of the docs already filed is a witness.
    pub learn: bool,
    /// Globs of files that are not docs.
    pub exclude: Vec<String>,
    /// Any entry replaces all the default personas.
    pub personas: BTreeMap<String, PersonaSettings>,
}

/// A persona with a default's name inherits the keys that are left out.
#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PersonaSettings {
    /// From the project root.
    folder: Option<String>,
    /// Words and phrases that mark a doc as theirs.
    keywords: Option<Vec<String>>,
    /// Everyday words, which count only for a doc that is already in their folder.
    weak_keywords: Option<Vec<String>>,
}

/// A kind of reader, and the folder of the docs written for them.
pub struct Persona {
    pub name: String,
    pub folder: RelPath,
    /// The weak ones last.
    pub keywords: Vec<Keyword>,
}

pub struct Keyword {
    pub text: String,
    pub weak: bool,
}

struct Preset {
    name: &'static str,
    /// Below the docs folder.
    folder: &'static str,
    keywords: &'static str,
    weak_keywords: &'static str,
}

const PRESETS: &[Preset] = &[
    Preset {
        name: "builder",
        folder: "builders",
        keywords: "solder, wiring, GPIO, breadboard, schematic, enclosure, hardware, assemble, \
                   circuit, resistor, LED, button wiring, pin assignment",
        weak_keywords: "build",
    },
    Preset {
        name: "developer",
        folder: "developers",
        keywords: "CMake, PR, architecture, clang, API, contributing, compile, build system, \
                   pull request, merge, branch, repository, version control, debug, unit test, \
                   integration",
        weak_keywords: "code, program, test",
    },
    Preset {
        name: "musician",
        folder: "musicians",
        keywords: "press button, profile, Bluetooth, footswitch, pedal, select profile, \
                   change profile, battery, power on",
        weak_keywords: "play, perform, use, operate, connect, pair",
    },
];

impl Default for Settings {
    fn default() -> Self {
        Self {
            root: "docs".to_owned(),
            since: None,
            learn: true,
            exclude: ["docs/developers/tasks/**", "docs/developers/ideas/**"]
                .map(Into::into)
                .into(),
            personas: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn root(&self) -> Result<RelPath> {
        within_project(&self.root).context("`placement.root`")
    }

    /// Sorted by name.
    pub(super) fn personas(&self) -> Result<Vec<Persona>> {
        let root = self.root()?;
        let personas: Result<Vec<Persona>> = if self.personas.is_empty() {
            PRESETS
                .iter()
                .map(|preset| PersonaSettings::default().named(preset.name, &root))
                .collect()
        } else {
            self.personas.iter().map(|(name, table)| table.named(name, &root)).collect()
        };
        let personas = personas?;
        ensure!(
            personas.len() >= 2,
            "`placement.personas` needs at least two personas to tell apart"
        );
        for (index, Persona { name, folder, .. }) in personas.iter().enumerate() {
            if let Some(other) = personas[..index].iter().find(|other| other.folder == *folder) {
                bail!("the personas `{}` and `{name}` share the folder `{folder}`", other.name);
            }
        }
        Ok(personas)
    }
}

impl PersonaSettings {
    fn named(&self, name: &str, root: &RelPath) -> Result<Persona> {
        let preset = PRESETS.iter().find(|preset| preset.name == name);
        let key = |key| format!("`placement.personas.{name}.{key}`");
        let folder = match (&self.folder, preset) {
            (Some(folder), _) => within_project(folder).with_context(|| key("folder"))?,
            (None, Some(preset)) => root.join(preset.folder),
            (None, None) => bail!("{} is missing", key("folder")),
        };
        let mut keywords: Vec<Keyword> = Vec::new();
        for (own, inherited, weak) in [
            (&self.keywords, preset.map(|preset| preset.keywords), false),
            (&self.weak_keywords, preset.map(|preset| preset.weak_keywords), true),
        ] {
            let inherited =
                || inherited.iter().flat_map(|list| list.split(", ")).map(Into::into).collect();
            for text in own.clone().unwrap_or_else(inherited) {
                ensure!(
                    text.contains(char::is_alphanumeric),
                    "{}: \"{text}\" holds no word",
                    key("keywords")
                );
                if keywords.iter().all(|known| fold_case(&known.text) != fold_case(&text)) {
                    keywords.push(Keyword { text, weak });
                }
            }
        }
        Ok(Persona { name: name.to_owned(), folder, keywords })
    }
}

impl Persona {
    /// In any letter case, singular or plural.
    pub fn is_called(&self, name: &str) -> bool {
        let (own, other) = (fold_case(&self.name), fold_case(name.trim()));
        let is_plural_of = |many: &str, one: &str| {
            base_forms(many, &[Ending::S, Ending::Es, Ending::Ies]).contains(&one.into())
        };
        own == other || is_plural_of(&own, &other) || is_plural_of(&other, &own)
    }
}

fn within_project(path: &str) -> Result<RelPath> {
    let resolved = RelPath::root().resolve(&path.replace('\\', "/"));
    resolved.with_context(|| format!("`{path}` lies outside the project"))
}
