//! A flow has the form of its mode, and its goals are the steps that the other flow rules judge.

pub mod funnel;
pub mod outcomes;

use canonry_model::{Location, Rule};
use regex::regex;
use rustc_hash::FxHashMap;

use super::base::{FLOW, REGISTRY};
use super::headers::{HEADER_FIX, MirroredField};
use crate::conflict::Conflicts;
use canonry_game::SectionRole;
use canonry_game::unikit::ids;
use canonry_game::unikit::page::Table;
use canonry_game::unikit::registry::{Goal, MODES, Row};
use canonry_game::unikit::workspace::{DocumentedArtifact, Workspace};

const DOCK: &str = "flows/FLOW-dock.md";
const WITH_FLOW: (&str, &str) = (
    REGISTRY,
    "version: 2\nflows:\n- id: FLOW-dock\n  mode: linear\n  doc_status: detailed\n  \
     goals: [{ id: GOAL-dock-1, terminal: true, critical: true }]\n\
     events: [{ id: boat_tied, flow: FLOW-dock }]\n",
);

pub static MODE_MISMATCH: Rule = Rule {
    name: "gd-mode-mismatch",
    summary: "A flow whose header or goal table is that of another mode",
    why: "A chain of triggers and a set of affordances are built in different ways.",
    fix: HEADER_FIX,
    bad: &[WITH_FLOW, (DOCK, "## B. Goals\n\n| Goal | Affordance |\n|---|---|\n")],
    good: &[WITH_FLOW, (DOCK, "## B. Goals\n\n| Goal | Trigger |\n|---|---|\n")],
    ..FLOW
};

static MODE: MirroredField = MirroredField { rule: &MODE_MISMATCH, label: "Mode", key: "mode" };

/// Words of a slug that mark a flow as a new player's first.
const OPENING_FLOWS: &[&str] = &["first", "onboarding", "tutorial", "ftue"];

pub(super) fn mode(it: &DocumentedArtifact, out: &mut Conflicts) {
    let Some(mode) = it.artifact.class() else { return };
    let (id, page) = (it.row.id.as_str(), &it.doc.page);
    MODE.check_choice(it, page.header.mode.as_ref(), mode, MODES, out);

    let Some(section) = page.written(SectionRole::Goals) else { return };
    let (own, other, other_mode) = match mode {
        "emergent" => ("affordance", "trigger", "`linear` or `conditional`"),
        _ => ("trigger", "affordance", "`emergent`"),
    };
    let with_column = |word: &str| {
        let has_it = |table: &&Table| page.text_in(table.header.span).to_lowercase().contains(word);
        page.tables_in(section.span).iter().find(has_it)
    };
    if let (None, Some(table)) = (with_column(own), with_column(other)) {
        let message = format!(
            "{id} is `{mode}`, but its goals are in the {other} table of {other_mode} flows"
        );
        let there = it.workspace.in_registry(it.row.span_of("mode"));
        let edits = [
            format!("recast the goals with a column for each one's {own}"),
            format!("make {id} {other_mode}"),
        ];
        out.report(&MODE_MISMATCH, page.at(table.header.span), id, message)
            .against(there, "its mode", edits);
    }
}

/// A live goal, with its row in section B if it has one.
struct Step<'w> {
    row: &'w Row,
    goal: &'w Goal,
    at: Location,
    words: String,
}

fn steps<'w>(workspace: &'w Workspace, flow: &'w Row) -> impl Iterator<Item = Step<'w>> {
    let doc = workspace.doc_of(&flow.id);
    let declared = doc.iter().flat_map(|doc| doc.mentions.iter().rev()).filter(|m| m.declares);
    let rows: FxHashMap<_, _> =
        declared.filter_map(|m| Some((&m.id, (m.span, m.opens?.span)))).collect();
    workspace.owned_by(&flow.id).filter_map(move |row| {
        let (at, words) = match doc.zip(rows.get(&row.id)) {
            Some((doc, &(id, whole))) => (doc.page.at(id), doc.page.text_in(whole)),
            None => (workspace.in_registry(row.written.span), String::new()),
        };
        Some(Step { row, goal: row.goal()?, at, words })
    })
}

impl Step<'_> {
    fn is_critical(&self) -> bool {
        let Goal { flow, is_first, summary, critical, .. } = self.goal;
        let opens_the_game =
            *is_first && ids::slug(flow).split('-').any(|word| OPENING_FLOWS.contains(&word));
        let mark = regex!("(?i-u)(?:retention|conversion)-critical");
        let says_so = || summary.iter().chain([&self.words]).any(|words| mark.is_match(words));
        !self.row.is_invalid("critical") && critical.unwrap_or_else(|| opens_the_game || says_so())
    }

    fn is_terminal(&self) -> bool {
        let mark = regex!(r"(?i-u)[(\[]\s*(?:win|lose|terminal)\s*[)\]]");
        !self.row.is_invalid("terminal")
            && self.goal.terminal.unwrap_or_else(|| mark.is_match(&self.words))
    }
}
