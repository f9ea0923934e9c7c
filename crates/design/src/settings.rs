//! What the config and the command line say to the design audit.

use std::collections::BTreeMap;

use serde::Deserialize;

/// `[design]` of `canonry.toml`.
#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "DesignSettings")]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The folder that holds `GD-IDS.yaml`, if it is not `.unikit/gamedesign`; or `design/gdd`, to
    /// audit that layout in a project that has both.
    pub root: Option<String>,
}

/// What the command line adds. The default is what `check` and `fix` use.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub scope: Vec<String>,
    pub since: Option<String>,
    /// For each question of the interview, by its key, the index of the choice made.
    pub answers: BTreeMap<String, usize>,
}
