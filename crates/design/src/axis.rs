//! The fixed names of a workspace, and what sets systems, flows and content types apart.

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
                core: "ABCDH",
                deferrable: "EFGIJ",
                closing: 'K',
                situations: "EH",
                owner: "/unikit-gd-system",
                verb: "depends on",
            },
            Self::Flow => &Template {
                folder: "flows",
                core: "AB",
                deferrable: "CDE",
                closing: 'F',
                situations: "",
                owner: "/unikit-gd-flow",
                verb: "exercises",
            },
            Self::Content => &Template {
                folder: "content-types",
                core: "ABC",
                deferrable: "DE",
                closing: 'F',
                situations: "E",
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

/// Sections are given by their letters.
pub struct Template {
    pub folder: &'static str,
    pub core: &'static str,
    pub deferrable: &'static str,
    pub closing: char,
    /// Sections that describe situations, so that a number there is no claim.
    pub situations: &'static str,
    /// The command that writes these documents.
    pub owner: &'static str,
    /// What such an artifact does to a system that it has an edge to.
    pub verb: &'static str,
}
