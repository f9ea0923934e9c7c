//! The ways to win and lose in `GAME.md` and the goals that end the game cite each other.

use canonry_model::{Rule, Severity};
use canonry_syntax::Heading;
use canonry_syntax::text::Span;
use regex::regex;
use rustc_hash::FxHashSet;

use super::{FLOW, WITH_FLOW, steps};
use crate::conflict::{Conflicts, Delta, Remedy};
use canonry_game::unikit::axis::GAME_FILE;
use canonry_game::unikit::ids::IdKind;
use canonry_game::unikit::page::{Page, Passage, PassageKind};
use canonry_game::unikit::workspace::{Doc, Workspace};

const UNLINKED_WIN: (&str, &str) = (GAME_FILE, "## Win and Lose\n\n- Win: tie up by dusk.\n");
const LINKED_WIN: (&str, &str) =
    (GAME_FILE, "## Win and Lose\n\n- Win: tie up by dusk (GOAL-dock-1).\n- Lose: none.\n");

pub static OUTCOME_ORPHAN: Rule = Rule {
    name: "gd-outcome-orphan",
    severity: Severity::Error,
    summary: "A win or lose condition that cites no goal",
    why: "No flow is known to bring the game to that end.",
    bad: &[WITH_FLOW, UNLINKED_WIN],
    good: &[WITH_FLOW, LINKED_WIN],
    ..FLOW
};

pub static GOAL_ORPHAN: Rule = Rule {
    name: "gd-goal-orphan",
    summary: "A terminal goal that no win or lose condition cites",
    why: "A flow ends the game in a way that GAME.md does not know of.",
    bad: &[WITH_FLOW, UNLINKED_WIN],
    good: &[WITH_FLOW, LINKED_WIN],
    ..FLOW
};

pub fn check(workspace: &Workspace, out: &mut Conflicts) {
    let Some(game) = workspace.game() else { return };
    let flows = workspace.registry.live_rows().filter(|row| row.kind == IdKind::Flow);
    let steps: Vec<_> = flows.flat_map(|flow| steps(workspace, flow)).collect();
    if steps.is_empty() {
        return;
    }
    let is_on_outcomes =
        |it: &&Heading| it.level == 2 && regex!(r"(?i-u)\b(?:win|lose)\b").is_match(&it.text);
    let parts: Vec<_> = game.page.headings.iter().filter(is_on_outcomes).collect();
    for part in &parts {
        orphan_outcomes(workspace, game, part.section, out);
    }

    let in_parts = parts.iter().flat_map(|part| game.mentions_in(part.section));
    let anywhere = game.mentions.iter().filter(|_| parts.is_empty());
    let cited: FxHashSet<_> = in_parts.chain(anywhere).map(|mention| &mention.id).collect();
    let conditions = game.page.at(parts.first().map_or(Span::at(0), |part| part.span));
    for step in steps.into_iter().filter(|it| it.is_terminal() && !cited.contains(&it.row.id)) {
        let (id, row) = (step.row.id.as_str(), workspace.in_registry(step.row.written.span));
        let message =
            format!("{id} ends the game, but no win or lose condition of GAME.md cites it");
        let conflict = out.report(&GOAL_ORPHAN, step.at, id, message);
        conflict.related(conditions.clone(), "the conditions").remedy = Remedy::Direction([
            Delta::new(conditions.clone(), format!("cite {id} in the condition that it realizes")),
            Delta::new(row, format!("set `terminal: false` on {id}")),
        ]);
    }
}

fn orphan_outcomes(workspace: &Workspace, game: &Doc, part: Span, out: &mut Conflicts) {
    let page = &game.page;
    let denial = regex!(r"(?i-u)^(?:none\b|n/a\b|not applicable|no fail)");
    for (span, statement) in page.passages_in(part).iter().flat_map(|it| conditions(page, it)) {
        let statement = statement.trim_matches(|c: char| c.is_whitespace() || ":.-–—".contains(c));
        let cites_goal = game.mentions_in(span).iter().any(|mention| mention.kind == IdKind::Goal);
        if cites_goal || statement.is_empty() || denial.is_match(statement) {
            continue;
        }
        let first_line = page.text[span].lines().next().unwrap_or_default().trim_end();
        let at = page.at(Span::new(span.start(), span.start() + first_line.len()));
        let message = "this win or lose condition cites no GOAL id";
        out.report(&OUTCOME_ORPHAN, at, None, message).either(
            "cite the goal that realizes the condition",
            workspace.registry_file(),
            "add a terminal goal for the condition to a flow",
        );
    }
}

/// A top-level item, a table row or each bold-led line, with its text after the label.
fn conditions(page: &Page, passage: &Passage) -> Vec<(Span, String)> {
    let (text, leads) = (passage.text(), &passage.bold_leads);
    match (passage.form, passage.depth) {
        (PassageKind::Item, 1) | (PassageKind::FirstCell(_), 0) => {
            let bold = leads.first().filter(|lead| lead.start == 0).map(|lead| lead.end);
            let label_end =
                if passage.is_cell() { Some(text.len()) } else { bold.or(text.find(':')) };
            let whole = page.text_in(passage.whole);
            let rest = whole.get(label_end.unwrap_or(0)..).filter(|rest| !rest.trim().is_empty());
            vec![(passage.whole, rest.unwrap_or(&whole).to_owned())]
        }
        (PassageKind::Paragraph, 0) => {
            let lines = leads.iter().enumerate().map(|(index, lead)| {
                let line = passage.led_by(index);
                let rest = text[lead.end.min(line.end)..line.end].to_owned();
                (passage.plain.span(line), rest)
            });
            lines.collect()
        }
        _ => Vec::new(),
    }
}
