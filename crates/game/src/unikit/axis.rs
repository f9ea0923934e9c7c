//! The fixed names of a workspace, and what sets systems, flows and content types apart.

use crate::SectionRole::{self, *};
use canonry_syntax::text::RelPath;

pub const REGISTRY_FILE: &str = "GD-IDS.yaml";
pub const GAME_FILE: &str = "GAME.md";
pub const USUAL_ROOT: &str = ".unikit/gamedesign";

/// The three kinds of artifact, each of which has documents of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    System,
    Flow,
    Content,
}

impl Axis {
    pub const ALL: [Self; 3] = [Self::System, Self::Flow, Self::Content];

    pub fn template(self) -> &'static Template {
        match self {
            Self::System => &Template {
                folder: "systems",
                sections: &[
                    Overview,
                    Fantasy,
                    Rules,
                    Formulas,
                    EdgeCases,
                    Dependencies,
                    Knobs,
                    Criteria,
                    Extra,
                    Extra,
                    History,
                ],
                core: &[Overview, Fantasy, Rules, Formulas, Criteria],
                owner: "/unikit-gd-system",
                verb: "depends on",
            },
            Self::Flow => &Template {
                folder: "flows",
                sections: &[Overview, Goals, Extra, Dependencies, Events, History],
                core: &[Overview, Goals],
                owner: "/unikit-gd-flow",
                verb: "exercises",
            },
            Self::Content => &Template {
                folder: "content-types",
                sections: &[Overview, Schema, Scale, Dependencies, EdgeCases, History],
                core: &[Overview, Schema, Scale],
                owner: "/unikit-gd-content",
                verb: "feeds",
            },
        }
    }

    /// The axis in whose folder `path` is a design document.
    pub fn of_file(root: &RelPath, path: &RelPath) -> Option<Self> {
        let (folder, _) = path.below(root)?.split_once('/')?;
        let is_index =
            ["README.md", "INDEX.md"].iter().any(|n| path.name().eq_ignore_ascii_case(n));
        let axis = Self::ALL.into_iter().find(|axis| axis.template().folder == folder);
        axis.filter(|_| path.has_extension(&["md"]) && !is_index)
    }
}

pub struct Template {
    pub folder: &'static str,
    /// In the order of their letters, from A.
    pub sections: &'static [SectionRole],
    /// Those that may not be deferred.
    pub core: &'static [SectionRole],
    /// The command that writes these documents.
    pub owner: &'static str,
    /// What such an artifact does to a system that it has an edge to.
    pub verb: &'static str,
}

impl Template {
    pub fn role_of(&self, letter: char) -> Option<SectionRole> {
        ('A'..).zip(self.sections).find(|&(own, _)| own == letter).map(|(_, &role)| role)
    }

    /// The letters of the sections that may be deferred.
    pub fn deferrable(&self) -> impl Iterator<Item = char> {
        let lettered = ('A'..).zip(self.sections);
        lettered.filter(|(_, role)| **role != History && !self.core.contains(role)).map(|it| it.0)
    }
}
