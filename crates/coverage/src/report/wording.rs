//! The phrases about a row that findings, the terminal and the report file share.

use canonry_project::Project;

use crate::matching::Row;
use crate::pieces::ObstacleKind;
use crate::statements::Remark;
use crate::words::Lexicon;
use canonry_game::SourceLine;

pub const COLUMNS: [&str; 6] = ["System", "Content Type", "Specified", "Found", "Gap", "Status"];

pub struct Wording<'a> {
    pub project: &'a Project,
    pub lexicon: &'a Lexicon,
}

impl Wording<'_> {
    pub fn content(&self, row: &Row) -> &str {
        self.lexicon.name(row.planned.content)
    }

    /// `path:line`.
    pub fn place(&self, source: &SourceLine) -> String {
        format!("{}:{}", self.project.display(&source.at.path), source.line)
    }

    /// One for each of [`COLUMNS`].
    pub fn cells(&self, row: &Row) -> Vec<String> {
        let found = match row.not_taken {
            Some(reason) => format!("NOT ASSESSED — {}", reason.name()),
            None => row.pieces.len().to_string(),
        };
        vec![
            row.planned.system.name.clone(),
            self.content(row).to_owned(),
            row.specified().to_string(),
            found,
            row.gap().map_or("—".to_owned(), |gap| gap.to_string()),
            row.status().name().to_owned(),
        ]
    }

    /// Why a row is HIGH PRIORITY.
    pub fn urgency(&self, row: &Row) -> String {
        let system = &row.planned.system;
        let priority = system.priority.as_ref().map(|priority| format!("priority {priority}"));
        let blocks =
            (!system.blocks.is_empty()).then(|| format!("blocks {}", system.blocks.join(", ")));
        let reasons = [Some(row.status().name().to_owned()), priority, blocks];
        reasons.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }

    pub fn sought_in(&self, row: &Row) -> String {
        match &row.sought_in[..] {
            [] => format!(
                "the whole project, for folders and data files named for {}",
                self.content(row)
            ),
            places => places.join(", "),
        }
    }

    /// What a reader must know before trusting the row's Found.
    pub fn caveats(&self, row: &Row) -> Vec<String> {
        let files = row.obstacles.iter().map(|obstacle| {
            let path = self.project.display(&obstacle.path);
            match &obstacle.kind {
                ObstacleKind::BinaryTable => {
                    format!("`{path}` is a binary table, whose rows are not read")
                }
                ObstacleKind::Unreadable(why) => format!("`{path}` could not be read: {why}"),
                ObstacleKind::NoRecords => format!("`{path}` has nothing that reads as a record"),
                ObstacleKind::Malformed(why) => {
                    format!("`{path}` is counted as one piece, but could not be read: {why}")
                }
                ObstacleKind::Code => format!("`{path}` may hold them as code"),
            }
        });
        let names = "design and data use different names, so only their numbers are compared";
        files.chain(row.names_differ.then(|| names.to_owned())).collect()
    }

    pub fn conflicts(&self, row: &Row) -> impl Iterator<Item = String> {
        row.planned.conflicts.iter().map(|conflict| {
            format!("conflict: {} says {}", self.place(&conflict.source), conflict.stated)
        })
    }

    pub fn unspecified(&self, remark: &Remark) -> String {
        let said =
            if remark.text.is_empty() { String::new() } else { format!(": `{}`", remark.text) };
        format!("{} at {}{said}", self.lexicon.name(remark.content), self.place(&remark.source))
    }

    pub fn not_audited(&self, remark: &Remark) -> String {
        let section =
            remark.section.as_ref().map(|title| format!(" in {title}")).unwrap_or_default();
        format!("`{}`{section}, at {}", remark.text, self.place(&remark.source))
    }
}
