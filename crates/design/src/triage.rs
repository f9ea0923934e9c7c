//! Puts each reported conflict on its track, with the deltas or the route that go with it.

use canonry_model::{Location, Question, Reported};
use canonry_project::Project;
use serde::Serialize;

use super::conflict::{Conflict, Delta, Remedy};
use crate::audit::Layout;
use crate::studio;
use canonry_game::unikit::ids::IdKind;
use canonry_game::unikit::workspace::Workspace;

/// The commands of a layout that a report ends with.
pub struct Commands {
    /// Makes the edits that are settled.
    pub apply: &'static str,
    /// Helps to decide between two sides.
    pub explore: &'static str,
    /// Comes next when nothing is wrong.
    pub review: &'static str,
}

impl Layout {
    pub fn commands(&self) -> &'static Commands {
        match self {
            Self::Unikit { .. } => &Commands {
                apply: "/unikit-gd-apply",
                explore: "/unikit-gd-explore",
                review: "/unikit-gd-review",
            },
            Self::Studio(_) => &Commands {
                apply: "/propagate-design-change",
                explore: "/consistency-check",
                review: "/design-review",
            },
        }
    }
}

/// The owner of `GAME.md`, the roster of systems, and all that no artifact owns.
const SPEC: &str = "/unikit-gd-spec";

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Track {
    ApplyReady,
    Direction,
    Authoring,
}

pub struct Triaged<'a> {
    pub reported: &'a Reported,
    pub conflict: &'a Conflict,
    pub track: Track,
    /// One if it is apply-ready, two while a direction is open, none for an author.
    pub deltas: Vec<String>,
    pub route: Option<&'static str>,
    /// Whether a design decision has to be made first.
    pub needs_decision: bool,
    /// The file and the section.
    pub place: String,
}

pub struct Triage<'a> {
    pub layout: &'a Layout,
    pub project: &'a Project,
    pub workspace: Option<&'a Workspace>,
}

impl Remedy {
    /// The track and the way out, in a line that goes under the finding.
    pub fn advice(&self) -> String {
        match self {
            Self::Apply(delta) => format!("apply-ready: {}", delta.edit),
            Self::Direction([a, b]) if a.at.path == b.at.path => {
                format!("direction: {}; or {}", a.edit, b.edit)
            }
            Self::Direction([a, b]) => {
                let (here, there) = (a.at.path.name(), b.at.path.name());
                format!("direction: in {here}, {}; or in {there}, {}", a.edit, b.edit)
            }
            Self::Author(task) => format!("authoring: {task}"),
            Self::Update(task) => format!("freshness: {task}"),
            Self::Render(_) => {
                "freshness: the map's owner re-renders it on its next write".to_owned()
            }
        }
    }
}

impl Triage<'_> {
    /// `answer` is the index of the choice made in the interview. What is stale is on no track.
    pub fn of<'a>(
        &self,
        reported: &'a Reported,
        conflict: &'a Conflict,
        answer: Option<usize>,
    ) -> Option<Triaged<'a>> {
        let (track, deltas) = match (&conflict.remedy, answer) {
            (Remedy::Render(_) | Remedy::Update(_), _) => return None,
            (Remedy::Apply(delta), _) => (Track::ApplyReady, std::slice::from_ref(delta)),
            (Remedy::Direction(both), None) => (Track::Direction, &both[..]),
            (Remedy::Direction(both), Some(side @ (0 | 1))) => {
                (Track::ApplyReady, &both[side..=side])
            }
            (Remedy::Direction(_) | Remedy::Author(_), _) => (Track::Authoring, &[][..]),
        };
        Some(Triaged {
            deltas: deltas.iter().map(|delta| self.sentence(delta)).collect(),
            route: (track == Track::Authoring).then(|| self.owner(&reported.at)),
            needs_decision: track != Track::ApplyReady
                && matches!(conflict.remedy, Remedy::Direction(_)),
            place: self.place(&reported.at),
            reported,
            conflict,
            track,
        })
    }

    fn sentence(&self, Delta { at, edit }: &Delta) -> String {
        format!("In {} (owner {}), {edit}.", self.place(at), self.owner(at))
    }

    fn owner(&self, at: &Location) -> &'static str {
        if let Layout::Studio(_) = self.layout {
            return studio::owner(&at.path);
        }
        let Some(workspace) = self.workspace else { return SPEC };
        let is_roster = workspace.row_at(at).is_some_and(|row| row.kind == IdKind::System);
        let owner = workspace.owner_at(at).filter(|_| !is_roster).and_then(|row| row.artifact());
        owner.map_or(SPEC, |artifact| artifact.axis.template().owner)
    }

    fn place(&self, at: &Location) -> String {
        let file = self.project.display(&at.path);
        let part = self.workspace.and_then(|workspace| part(workspace, at));
        part.map_or(file.clone(), |part| format!("{file}, {part}"))
    }
}

fn part(workspace: &Workspace, at: &Location) -> Option<String> {
    if let Some(row) = workspace.row_at(at) {
        return Some(format!("row {}", row.id));
    }
    let (page, offset) = (&workspace.doc_at(&at.path)?.page, at.span.start());
    let heading = page.headings.over(offset).find(|heading| heading.level == 2);
    Some(match (page.section_at(offset), heading) {
        (Some(section), _) => format!("section {}", section.letter),
        (None, Some(heading)) => format!("section {}", heading.text),
        (None, None) => "header".to_owned(),
    })
}

impl Triaged<'_> {
    pub fn place_and_line(&self) -> String {
        format!("{}, line {}", self.place, self.reported.start.line)
    }

    pub fn question(&self) -> Option<Question> {
        let [a, b] = &self.deltas[..] else { return None };
        Some(Question {
            key: self.reported.fingerprint.to_string(),
            prompt: format!("{}: {}", self.place_and_line(), self.reported.message),
            choices: vec![
                format!("Fix as A: {a}"),
                format!("Fix as B: {b}"),
                "This is authoring".to_owned(),
            ],
        })
    }
}
