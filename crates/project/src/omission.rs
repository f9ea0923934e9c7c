//! Why a Markdown file is not read.

use canonry_syntax::text::RelPath;
use serde::Serialize;

use crate::Workdir;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LeftOut {
    pub path: RelPath,
    /// A folder that was not entered, so that what it holds is not known.
    pub is_folder: bool,
    pub reason: Omission,
}

/// In the order in which reports list them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Omission {
    Unreadable,
    /// A symlink leads out of the project.
    Outside,
    /// A sparse checkout leaves it out.
    NotCheckedOut,
    /// By the config's `exclude`.
    Excluded,
    /// Git ignores it and does not track it.
    Ignored,
    Hidden,
    /// Submodules, themes and installed packages too.
    Vendored,
    BuildOutput,
    TestInput,
    Template,
    /// A template or an excluded file of an Obsidian vault.
    SetAside,
    OwnReport,
    /// A symlink gives the file two names, and it is read under the other.
    SameFile,
    /// No audit of this run is for it.
    OtherAudit,
}

impl LeftOut {
    /// The path as the user would type it. A folder's ends in `/`.
    pub fn shown(&self, workdir: &Workdir) -> String {
        workdir.display(&self.path) + if self.is_folder { "/" } else { "" }
    }
}

impl Omission {
    /// Whether it is something that Canonry could not do, and not something that it chose.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Unreadable | Self::Outside)
    }

    /// Words that can follow a number or a path.
    pub fn words(self) -> &'static str {
        match self {
            Self::Unreadable => "unreadable",
            Self::Outside => "outside the project",
            Self::NotCheckedOut => "not checked out",
            Self::Excluded => "excluded by the config",
            Self::Ignored => "ignored by git",
            Self::Hidden => "in a hidden folder",
            Self::Vendored => "vendored",
            Self::BuildOutput => "build output",
            Self::TestInput => "test input",
            Self::Template => "used as a template",
            Self::SetAside => "set aside in Obsidian",
            Self::OwnReport => "written by Canonry",
            Self::SameFile => "read under another name",
            Self::OtherAudit => "outside this audit",
        }
    }
}
