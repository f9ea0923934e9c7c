//! Findings that a project has accepted for now.
//!
//! The file is one JSON object with a line for each finding, sorted by path. The version comes
//! last, so every entry ends in a comma: a change touches no other line, and any mix of two
//! branches' lines is a valid file.

mod applying;
mod renames;

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use anyhow::{Context, Result, bail};
use canonry_model::{Fingerprint, Reported};
use canonry_syntax::text::{BOM, RelPath, nfc};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::fingerprint::Identity;

const VERSION_KEY: &str = "canonry-baseline";
const VERSION: u64 = 1;

#[derive(Clone, Default)]
pub struct Baseline {
    entries: BTreeMap<Fingerprint, Entry>,
}

#[derive(Clone, Deserialize)]
struct Entry {
    #[serde(deserialize_with = "path_from")]
    path: RelPath,
    rule: String,
    /// The faults on the line, for a rule that counts them. Without it, any number is hidden.
    count: Option<NonZeroU32>,
}

fn path_from<'de, D: serde::Deserializer<'de>>(text: D) -> Result<RelPath, D::Error> {
    String::deserialize(text).map(RelPath::new)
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
            Ok((fingerprint, serde_json::from_value(value).with_context(fault)?))
        });
        Ok(Self { entries: entries.collect::<Result<_>>()? })
    }

    /// Whether the entry with this key covers `finding`, and all the faults that it stands for.
    fn hides(&self, key: Fingerprint, finding: &Reported) -> bool {
        self.entries
            .get(&key)
            .is_some_and(|entry| entry.count.is_none() || finding.count <= entry.count)
    }

    /// Marks those of one audit's `findings` that are recorded. They are sorted by path, and each has
    /// its identity at the same index.
    pub(crate) fn mark(
        &self,
        findings: &mut [Reported],
        identities: &[Identity],
        exists: impl Fn(&RelPath) -> bool,
    ) {
        for finding in findings.iter_mut() {
            if self.hides(finding.fingerprint, finding) {
                finding.baseline_entry = Some(finding.fingerprint);
            }
        }
        self.follow_renames(findings, identities, exists);
    }

    /// Each entry's fingerprint, rule name and path.
    pub fn entries(&self) -> impl Iterator<Item = (Fingerprint, &str, &RelPath)> {
        self.entries
            .iter()
            .map(|(fingerprint, entry)| (*fingerprint, entry.rule.as_str(), &entry.path))
    }

    pub fn insert(&mut self, finding: &Reported) {
        let entry = Entry {
            path: finding.at.path.clone(),
            rule: finding.rule.name.to_owned(),
            count: finding.count,
        };
        self.entries.insert(finding.fingerprint, entry);
    }

    pub fn remove(&mut self, fingerprint: Fingerprint) {
        self.entries.remove(&fingerprint);
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let row = |(key, entry): (&Fingerprint, &Entry)| {
            (nfc(&entry.path).into_owned(), entry.rule.clone(), *key, entry.count)
        };
        let mut entries: Vec<_> = self.entries.iter().map(row).collect();
        entries.sort_unstable();
        let lines = entries.into_iter().map(|(path, rule, fingerprint, count)| {
            let (path, rule) = (Value::from(path), Value::from(rule));
            let count = count.map(|count| format!(", \"count\": {count}")).unwrap_or_default();
            format!("  \"{fingerprint}\": {{ \"path\": {path}, \"rule\": {rule}{count} }},\n")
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
