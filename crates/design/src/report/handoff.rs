//! What the next command is handed: the deltas, the directions and the routes.

use canonry_model::Block;

use super::Verification;
use crate::triage::{Track, Triaged};

const LISTED_AT_A_TERMINAL: usize = 20;

impl Verification<'_> {
    pub(super) fn handoff(&self, is_for_terminal: bool) -> Vec<Block> {
        let on = |track| self.conflicts.iter().filter(move |each| each.track == track);
        let mut deltas: Vec<_> = on(Track::ApplyReady).map(|each| each.deltas.concat()).collect();
        deltas.dedup();
        let undecided = on(Track::Direction).map(|each| format!("A: {}", each.deltas.join(" B: ")));
        let most = if is_for_terminal { LISTED_AT_A_TERMINAL } else { usize::MAX };
        let lists = [
            // The deltas are what the next command reads, so they are never cut short.
            ("Apply-ready deltas", deltas),
            ("Directions to decide", shortened(undecided, most)),
            (
                "Authoring routes",
                shortened(
                    on(Track::Authoring).map(|each| route(each, self.commands().explore)),
                    most,
                ),
            ),
        ];
        let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
        let mut blocks: Vec<_> = lists
            .flat_map(|(title, items)| [Block::heading(2, title), Block::List(items)])
            .collect();
        if self.settled.kept.iter().any(|each| !each.is_hidden() && !each.fixes.is_empty()) {
            blocks.push(Block::line(
                "`canonry fix --review` can make the edits that need no words or decision.",
            ));
        }
        blocks
    }
}

fn route(each: &Triaged, explore: &str) -> String {
    let or_explore = if each.needs_decision { format!(" or {explore}") } else { String::new() };
    let owner = each.route.unwrap_or(explore);
    format!("{owner}{or_explore}: {}: {}", each.place, each.reported.message)
}

fn shortened(mut items: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut shown: Vec<String> = items.by_ref().take(most).collect();
    if let more @ 1.. = items.count() {
        shown.push(format!("and {more} more, which `--format markdown` lists"));
    }
    shown
}
