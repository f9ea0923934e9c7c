//! What became of each Markdown file: it was read, or left out for a reason.

use std::collections::BTreeMap;

use canonry_project::{LeftOut, Omission};
use canonry_syntax::text::counted;

/// Of the files within the `PATH`s of a run.
#[derive(Clone, Debug, Default)]
pub struct FileAccount {
    pub read: usize,
    /// Sorted by path.
    pub left_out: Vec<LeftOut>,
}

impl FileAccount {
    /// `Read 12 Markdown files; left out 3 (2 test input, 1 vendored); did not enter 1 folder.`
    pub fn line(&self) -> String {
        let mut by_reason: BTreeMap<Omission, usize> = BTreeMap::new();
        for file in self.left_out.iter().filter(|each| !each.is_folder) {
            *by_reason.entry(file.reason).or_default() += 1;
        }
        let files: usize = by_reason.values().sum();
        let folders = self.left_out.len() - files;

        let mut line = format!("Read {}", counted(self.read, "Markdown file"));
        if files > 0 {
            let reasons: Vec<String> =
                by_reason.iter().map(|(why, count)| format!("{count} {}", why.words())).collect();
            line += &format!("; left out {files} ({})", reasons.join(", "));
        }
        if folders > 0 {
            line += &format!("; did not enter {}", counted(folders, "folder"));
        }
        line + "."
    }
}
