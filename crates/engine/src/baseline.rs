//! Findings that a project has accepted for now.
//!
//! The file is one JSON object with a line for each finding, sorted by path. The version comes
//! last, so every entry ends in a comma: a change touches no other line, and any mix of two
//! branches' lines is a valid file.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use canonry_model::{Fingerprint, Reported};
use canonry_syntax::text::{BOM, RelPath, nfc};
use serde::Deserialize;
use serde_json::{Map, Value};

const VERSION_KEY: &str = "canonry-baseline";
const VERSION: u64 = 1;

#[derive(Clone, Default)]
pub struct Baseline {
    entries: BTreeMap<Fingerprint, (String, RelPath)>,
}

#[derive(Deserialize)]
struct Entry {
    path: String,
    rule: String,
}

impl Baseline {
    pub fn parse(text: &str) -> Result<Self> {
        if text.lines().any(|line| line.starts_with("<<<<<<<")) {
            bail!("it holds a merge conflict; keep the lines of both sides and drop the markers");
        }
        let mut object: Map<String, Value> =
            serde_json::from_str(text.trim_start_matches(BOM)).context("this is no baseline")?;
        match object.swap_remove(VERSION_KEY) {
            Some(version) if version == VERSION => {}
            Some(version) => bail!("its version is {version}, and this Canonry reads {VERSION}"),
            None => bail!("this is no baseline: it has no `{VERSION_KEY}` key"),
        }
        let entries = object.into_iter().map(|(key, value)| {
            let fault = || format!("the entry {key:?} is malformed");
            let fingerprint = Fingerprint(u64::from_str_radix(&key, 16).with_context(fault)?);
            let Entry { path, rule } = serde_json::from_value(value).with_context(fault)?;
            Ok((fingerprint, (rule, RelPath::new(path))))
        });
        Ok(Self { entries: entries.collect::<Result<_>>()? })
    }

    pub fn contains(&self, fingerprint: Fingerprint) -> bool {
        self.entries.contains_key(&fingerprint)
    }

    /// Each entry's fingerprint, rule name and path.
    pub fn entries(&self) -> impl Iterator<Item = (Fingerprint, &str, &RelPath)> {
        self.entries.iter().map(|(fingerprint, (rule, path))| (*fingerprint, rule.as_str(), path))
    }

    pub fn insert(&mut self, finding: &Reported) {
        let entry = (finding.rule.name.to_owned(), finding.at.path.clone());
        self.entries.insert(finding.fingerprint, entry);
    }

    pub fn remove(&mut self, fingerprint: Fingerprint) {
        self.entries.remove(&fingerprint);
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let mut entries: Vec<_> = self
            .entries()
            .map(|(fingerprint, rule, path)| (nfc(path), rule, fingerprint))
            .collect();
        entries.sort_unstable();
        let lines = entries.into_iter().map(|(path, rule, fingerprint)| {
            let (path, rule) = (Value::from(path), Value::from(rule));
            format!("  \"{fingerprint}\": {{ \"path\": {path}, \"rule\": {rule} }},\n")
        });
        format!("{{\n{}  \"{VERSION_KEY}\": {VERSION}\n}}\n", lines.collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SORTED: &str = r#"{
  "ff00000000000001": { "path": "a \"b\".md", "rule": "php-tag" },
  "0000000000000002": { "path": "z.md", "rule": "legacy-html" },
  "canonry-baseline": 1
}
"#;

    fn fault(text: &str) -> String {
        Baseline::parse(text).err().unwrap().to_string()
    }

    #[test]
    fn lines_in_any_order_and_repeated_are_read_and_written_sorted() {
        let lines: Vec<&str> = SORTED.lines().collect();
        let merged = [0, 2, 1, 2, 3, 4].map(|index| lines[index]).join("\r\n");
        assert_eq!(Baseline::parse(&format!("{BOM}{merged}")).unwrap().to_json(), SORTED);
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        assert!(fault(r#"{"canonry-baseline": 2}"#).contains("version is 2"));
        assert!(fault(r#"{"name": "pears"}"#).contains("no baseline"));
        assert!(fault("{\n<<<<<<< HEAD\n").contains("merge conflict"));
        assert!(fault(&SORTED.replace("ff00", "zz")).contains("zz000000000001"));
    }
}
