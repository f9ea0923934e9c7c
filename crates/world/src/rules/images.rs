//! Prompts for illustrations that are still to be written.

use canonry_model::{Findings, Location, Rule, Severity};

use super::base::{FREE_VAULT, OVERVIEW, WARNING, set_aside};
use crate::graph::NoteGraph;

const IMAGE: Rule = Rule { severity: Severity::Advice, group: "images", ..WARNING };
const READY: &str = "## Image Prompts\n**Prompt:**\n> A split oar, half buried in grey shingle.\n";

pub static UNFILLED: Rule = Rule {
    name: "image-prompt-unfilled",
    summary: "An image prompt that is empty, or still the template's instruction",
    why: "A batch of illustrations would draw the instruction, or nothing.",
    bad: &[OVERVIEW, ("Items/Oar.md", "## Image Prompts\n**Prompt:** [the item, up close]\n")],
    good: &[OVERVIEW, ("Items/Oar.md", READY)],
    ..IMAGE
};

pub static MISSING: Rule = Rule {
    name: "image-prompts-missing",
    summary: "An entity without image prompts, in a world that has them",
    why: "It will be passed over when the others are illustrated.",
    bad: &[OVERVIEW, ("Items/Oar.md", READY), ("Items/Net.md", "Torn.\n")],
    good: &[OVERVIEW, ("Items/Oar.md", READY), ("Items/Net.md", READY)],
    ..IMAGE
};

pub fn check(graph: &NoteGraph, out: &mut Findings) {
    if !graph.vault.is_structured() {
        return set_aside([&UNFILLED, &MISSING], FREE_VAULT, out);
    }
    if graph.entities().all(|id| graph.note(id).unfilled_prompts.is_none()) {
        return set_aside([&UNFILLED, &MISSING], "no entity has an Image Prompts section", out);
    }
    for id in graph.entities() {
        let note = graph.note(id);
        for &label in note.unfilled_prompts.iter().flatten() {
            out.report(&UNFILLED, graph.at(id, label), "this prompt is not written yet");
        }
        if note.unfilled_prompts.is_none() && note.category.is_some() {
            out.report(&MISSING, Location::file(graph.path(id)), "no `Image Prompts` section");
        }
    }
}
