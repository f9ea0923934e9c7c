//! Follows a baseline's entries to a file's new name, with no need of git's history.
//!
//! A fingerprint holds the path. So a file that the baseline does not know is taken for one that
//! is gone if, under that old path, its findings would match more than half of the old entries.

use std::collections::BTreeMap;

use canonry_model::{Fingerprint, Reported};
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashMap;

use super::Baseline;
use crate::fingerprint::Identity;

/// Each try is a hash, and every new file could be tried against every old one.
const MOST_TRIES: usize = 2_000_000;

/// How many of a path's last segments must agree, in each round of pairing. Moves of whole folders
/// are so settled first, at one try for each finding.
const ROUNDS: [usize; 4] = [3, 2, 1, 0];

/// A file that has findings and no entries.
struct NewFile<'f> {
    findings: &'f mut [Reported],
    identities: &'f [Identity],
}

impl Baseline {
    pub(super) fn follow_renames(
        &self,
        findings: &mut [Reported],
        mut identities: &[Identity],
        exists: impl Fn(&RelPath) -> bool,
    ) {
        let mut rules_of: BTreeMap<&RelPath, Vec<&str>> = BTreeMap::new();
        for entry in self.entries.values() {
            rules_of.entry(&entry.path).or_default().push(&entry.rule);
        }
        let mut new_files = Vec::new();
        for findings in findings.chunk_by_mut(|a, b| a.at.path == b.at.path) {
            let identities = identities.split_off(..findings.len()).unwrap_or_default();
            if !rules_of.contains_key(&findings[0].at.path) {
                new_files.push(NewFile { findings, identities });
            }
        }
        if new_files.is_empty() {
            return;
        }
        // Entries of another audit, or of a rule that did not run, say nothing here.
        let mut rules: Vec<&str> =
            new_files.iter().flat_map(|it| it.findings.iter().map(|it| it.rule.name)).collect();
        rules.sort_unstable();
        rules.dedup();
        let mut gone: Vec<(&RelPath, usize)> = Vec::new();
        for (path, own) in rules_of {
            let entries = own.iter().filter(|rule| rules.contains(rule)).count();
            if entries > 0 && !exists(path) {
                gone.push((path, entries));
            }
        }

        let mut tries = 0;
        for segments in ROUNDS {
            let mut by_ending: FxHashMap<String, Vec<(&RelPath, usize)>> = FxHashMap::default();
            for old in gone.drain(..) {
                by_ending.entry(ending(old.0, segments)).or_default().push(old);
            }
            new_files.retain_mut(|file| {
                let Some(olds) = by_ending.get_mut(&ending(&file.findings[0].at.path, segments))
                else {
                    return true;
                };
                let is_same_file = |&(old, entries): &(&RelPath, usize)| {
                    tries += file.findings.len();
                    let keys = file.keys_at(old).filter(|key| self.entries.contains_key(key));
                    tries <= MOST_TRIES && keys.count() * 2 > entries
                };
                let Some(index) = olds.iter().position(is_same_file) else {
                    return tries <= MOST_TRIES;
                };
                let keys: Vec<Fingerprint> = file.keys_at(olds.remove(index).0).collect();
                for (finding, key) in file.findings.iter_mut().zip(keys) {
                    if self.hides(key, finding) {
                        finding.baseline_entry = Some(key);
                    }
                }
                false
            });
            gone = by_ending.into_values().flatten().collect();
            gone.sort_unstable();
        }
    }
}

impl NewFile<'_> {
    /// The fingerprints that its findings would have at `path`.
    fn keys_at(&self, path: &RelPath) -> impl Iterator<Item = Fingerprint> {
        let findings = self.findings.iter().zip(self.identities);
        findings.map(move |(finding, identity)| identity.fingerprint(finding.rule.name, path))
    }
}

fn ending(path: &RelPath, segments: usize) -> String {
    path.segments().rev().take(segments).collect::<Vec<_>>().join("/")
}
