//! Links that are dead in Obsidian, or do not lead where they seem to.

use canonry_model::{Change, Concern, Findings, Fix, Location, Rule, Severity};
use canonry_project::Outline;
use canonry_project::file_names::{fold, is_attachment};
use canonry_project::links::{Edge, NoteLink, VaultSpace, Verdict};
use canonry_syntax::LinkContext;
use canonry_syntax::text::RelPath;
use canonry_syntax::text::Span;
use canonry_syntax::{Document, Value};
use rayon::prelude::*;

use super::base::WARNING;
use super::repair::{self, Repairs};
use crate::canvas::Canvas;
use crate::graph::{LinkEnd, NoteGraph};

const LINK: Rule = Rule { group: "links", concern: Some(Concern::Links), ..WARNING };
const ADVICE: Rule = Rule { severity: Severity::Advice, ..LINK };
const BELL: (&str, &str) = ("Harbor Bell.md", "---\naliases: [Big Tom]\n---\n## Cracks\nThree.\n");

pub static BROKEN: Rule = Rule {
    name: "wikilink-broken",
    summary: "A link to a note that does not exist",
    why: "Clicking it makes an empty note. Obsidian finds a note by its file name, in any letter \
          case; a folder in the link has to be the right one. In a free vault that plans ten or \
          more notes this way it is advice, unless something shows a mistake.",
    fix: Some(
        "Review: mends a slip of the keys where the link then reads the same, or creates a stub.",
    ),
    bad: &[BELL, ("Log.md", "We rang the [[Harbour Bell]].\n")],
    good: &[BELL, ("Log.md", "We rang the [[harbor bell]].\n")],
    ..LINK
};

pub static ALIAS_ONLY: Rule = Rule {
    name: "wikilink-alias-only",
    summary: "A link to a note's alias or `name`, and not to its file",
    why: "Obsidian offers aliases while you type, but follows only file names: the link is dead.",
    fix: Some("Safe: links to the file, and keeps the alias as the text that is shown."),
    bad: &[BELL, ("Log.md", "We rang [[Big Tom]].\n")],
    good: &[BELL, ("Log.md", "We rang [[Harbor Bell|Big Tom]].\n")],
    ..LINK
};

pub static ATTACHMENT_MISSING: Rule = Rule {
    name: "attachment-missing",
    summary: "A picture, recording or PDF that is not in the vault",
    why: "The note shows a gap. It is only advice, since large files are often kept out of git.",
    bad: &[("Log.md", "![[chart.svg]]\n")],
    good: &[("Log.md", "![[chart.svg]]\n"), ("Maps/chart.svg", "<svg/>\n")],
    ..ADVICE
};

pub static ANCHOR_BROKEN: Rule = Rule {
    name: "wikilink-anchor-broken",
    summary: "A link to a heading or block that the note does not have",
    why: "The link opens the top of the note, and an embed shows an error.",
    fix: Some("Review: links to the note that the heading has become."),
    bad: &[BELL, ("Log.md", "See [[Harbor Bell#Dents]].\n")],
    good: &[BELL, ("Log.md", "See [[Harbor Bell#Cracks]].\n")],
    ..LINK
};

pub static TABLE_PIPE: Rule = Rule {
    name: "wikilink-table-pipe",
    summary: "A wikilink in a table whose pipe is not escaped",
    why: "The pipe ends the cell, which cuts the link in two and shifts the rest of the row.",
    fix: Some("Safe: puts a backslash before the pipe."),
    bad: &[BELL, ("Log.md", "| Rung |\n|---|\n| [[Harbor Bell|twice]] |\n")],
    good: &[BELL, ("Log.md", "| Rung |\n|---|\n| [[Harbor Bell\\|twice]] |\n")],
    ..LINK
};

pub static AMBIGUOUS: Rule = Rule {
    name: "wikilink-ambiguous",
    summary: "A link that fits several files",
    why: "Obsidian opens the one with the shortest path, which changes when a file is moved.",
    bad: &[("East/Pier.md", "Oak.\n"), ("West/Pier.md", "Stone.\n"), ("Log.md", "[[Pier]]\n")],
    good: &[
        ("East/Pier.md", "Oak.\n"),
        ("West/Pier.md", "Stone.\n"),
        ("Log.md", "[[West/Pier]]\n"),
    ],
    ..ADVICE
};

const ONLY_FEN: (&str, &str) = ("canonry.toml", "[world]\nroot = \"Worlds/Fen\"\n");

pub static OTHER_WORLD: Rule = Rule {
    name: "wikilink-other-world",
    summary: "A link that leads into another world",
    why: "More likely than a crossover, this world lacks the note and another happens to have one.",
    bad: &[ONLY_FEN, ("Worlds/Fen/Log.md", "[[Pier]]\n"), ("Worlds/Mere/Pier.md", "Oak.\n")],
    good: &[ONLY_FEN, ("Worlds/Fen/Log.md", "[[Pier]]\n"), ("Worlds/Fen/Pier.md", "Oak.\n")],
    ..ADVICE
};

pub static UNQUOTED: Rule = Rule {
    name: "wikilink-unquoted",
    summary: "A wikilink in front matter without quotes",
    why: "YAML reads it as a list within a list, so Obsidian does not show it as a link.",
    fix: Some("Review: puts the link in double quotes."),
    bad: &[BELL, ("Log.md", "---\nheard: [[Harbor Bell]]\n---\n")],
    good: &[BELL, ("Log.md", "---\nheard: \"[[Harbor Bell]]\"\n---\n")],
    ..ADVICE
};

pub static FRONT_MATTER_INVALID: Rule = Rule {
    name: "note-front-matter-invalid",
    concern: Some(Concern::FrontMatterSyntax),
    summary: "Front matter that is not valid YAML",
    why: "Obsidian then ignores all of the note's properties, its tags and aliases among them.",
    fix: Some("Review: quotes the values that open with a link, if that is all that is wrong."),
    bad: &[("Log.md", "---\nship: \"Petrel\" (hired)\n---\n")],
    good: &[("Log.md", "---\nship: \"Petrel (hired)\"\n---\n")],
    ..LINK
};

pub fn check_front_matter(doc: &Document, out: &mut Findings) {
    let Some(front_matter) = &doc.front_matter else { return };
    if let Err(error) = &front_matter.value {
        let fence = Location::in_doc(doc, doc.lines().span_at(front_matter.span.start()));
        let line = doc.lines().line(error.span.start());
        let message = format!("the properties cannot be read at line {line}: {}", error.message);
        out.report(&FRONT_MATTER_INVALID, fence, message)
            .related(Location::in_doc(doc, error.span), "reading stops here")
            .help("give each key once, and put a value with `:`, `[`, `!` or `\"` in quotes as a whole")
            .fixes
            .extend(repair::quote_values(doc, front_matter.content));
    }
    for value in doc.fields().into_iter().flat_map(Value::walk) {
        let Some(inside) = doc.unquoted_wikilink(value) else { continue };
        let target = inside.split(['|', '#']).next().unwrap_or_default().trim();
        if !is_attachment(target) && !target.contains(['{', '<']) {
            let at = Location::in_doc(doc, value.span);
            let quoted = serde_json::Value::from(doc.source(value.span)).to_string();
            out.report(
                &UNQUOTED,
                at.clone(),
                format!("without quotes, `[[{inside}]]` is a list to YAML"),
            )
            .fix(Fix::review(format!("quote [[{inside}]]"), [Change::Edit(at, quoted)]));
        }
    }
}

pub fn check_table_pipes(doc: &Document, outline: &Outline, out: &mut Findings) {
    let in_tables = outline.links().filter(|link| link.context == LinkContext::Table);
    for link in in_tables.filter_map(NoteLink::of) {
        let (source, target) = (doc.source(link.span()), &link.target);
        let mut escapes = Vec::new();
        for (pipe, _) in source.match_indices('|') {
            if !source[..pipe].ends_with('\\') {
                let at = Location::in_doc(doc, Span::at(link.span().start() + pipe));
                escapes.push(Change::Edit(at, "\\".to_owned()));
            }
        }
        if !escapes.is_empty() {
            let message = format!("the `|` in this link to `{target}` ends the cell");
            out.report(&TABLE_PIPE, Location::in_doc(doc, link.span()), message)
                .help("write `\\|` in a table")
                .fix(Fix::safe(format!("escape the pipe in a link to {target}"), escapes));
        }
    }
}

pub fn check(graph: &NoteGraph, out: &mut Findings) {
    if !super::in_group("links").any(|rule| out.wants(rule)) {
        return;
    }
    let on_canvases = canvas_links(graph, out);
    let repairs = Repairs::new(graph, &on_canvases, out.hurried);
    let by_note = graph.ids().into_par_iter().filter(|&id| out.reports(graph.path(id))).map(|id| {
        let checker = Checker::new(graph, &repairs, graph.path(id));
        let mut found = out.fork();
        for (link, edge) in graph.edges(id).filter(|(link, _)| graph.note(id).shows(link)) {
            checker.link(&link, edge, &mut found);
        }
        found
    });
    for found in by_note.collect::<Vec<_>>() {
        out.absorb(found);
    }
    for canvas in &on_canvases {
        let checker = Checker::new(graph, &repairs, canvas.path);
        canvas.links().for_each(|(link, edge)| checker.link(&link, edge, out));
    }
}

fn canvas_links<'a>(graph: &NoteGraph<'a>, out: &Findings) -> Vec<Canvas<'a>> {
    let paths = graph.vault.canvases.iter().filter(|path| !out.hurried || out.reports(path));
    paths.filter_map(|path| Canvas::read(graph, path)).collect()
}

/// Checks the links of one note or canvas.
struct Checker<'a> {
    graph: &'a NoteGraph<'a>,
    repairs: &'a Repairs<'a>,
    path: &'a RelPath,
    space: VaultSpace<'a>,
}

impl<'a> Checker<'a> {
    fn new(graph: &'a NoteGraph<'a>, repairs: &'a Repairs<'a>, path: &'a RelPath) -> Self {
        Self { graph, repairs, path, space: graph.space(path) }
    }

    fn link(&self, link: &NoteLink, edge: &Edge, out: &mut Findings) {
        let (graph, target) = (self.graph, &link.target);
        let at = Location::new(self.path, link.span());
        let end = graph.end(link, edge);
        match end {
            LinkEnd::Broken => {
                let finding = out.report(&BROKEN, at, format!("no note is named `{target}`"));
                self.repairs.offer(link, finding);
            }
            LinkEnd::Alias(note) => {
                let name = graph.name(note);
                let message =
                    format!("`{target}` is only an alias of `{name}`, so the link is dead");
                let finding = out.report(&ALIAS_ONLY, at, message);
                finding.cause(fold(target)).help(format!("write `[[{name}|{target}]]`"));
                finding.fixes.extend(repair::through_file_name(graph, self.path, link, note));
            }
            LinkEnd::MissingAttachment => {
                out.report(&ATTACHMENT_MISSING, at, format!("no file is named `{target}`"))
                    .cause(fold(target));
            }
            LinkEnd::File(file) => {
                self.destination(&at, target, &graph.project.tree.path(file), edge, out)
            }
            LinkEnd::SameNote | LinkEnd::Elsewhere => {}
        }
        self.anchor(link, edge, end, out);
    }

    fn destination(
        &self,
        at: &Location,
        target: &str,
        winner: &RelPath,
        edge: &Edge,
        out: &mut Findings,
    ) {
        let NoteGraph { vault, project, .. } = self.graph;
        if edge.is_ambiguous
            && let Some(found) = self.space.find(target)
        {
            let message = format!(
                "`{target}` fits several files; Obsidian opens `{}`",
                project.display(winner)
            );
            let finding = out.report(&AMBIGUOUS, at.clone(), message);
            finding.cause(fold(target)).help("add the folder to the link");
            finding.related(Location::file(winner), "this one is opened");
            for rival in found.rivals {
                finding.related(Location::file(rival), "this one fits too");
            }
        }
        if let Some(world) = vault.other_world(winner) {
            out.report(
                &OTHER_WORLD,
                at.clone(),
                format!("`{target}` is in another world, {world}"),
            )
            .related(Location::file(winner), "the link leads here");
        }
    }

    fn anchor(&self, link: &NoteLink, edge: &Edge, end: LinkEnd, out: &mut Findings) {
        let Some(anchor) = &link.anchor else { return };
        let (path, verdict) = match (end, edge.target) {
            // The link is dead as it stands, and its anchor still has to fit once that is mended.
            (LinkEnd::Alias(note), _) => {
                let path = self.graph.path(note);
                (path.clone(), self.space.find_anchor(path, anchor).0)
            }
            (_, Some(file)) => (self.graph.project.tree.path(file), edge.verdict),
            (_, None) => return,
        };
        if verdict == Verdict::MissingId {
            let kind = if anchor.starts_with('^') { "block" } else { "heading" };
            let message = format!("`{}` has no {kind} `{anchor}`", path.stem());
            let finding =
                out.report(&ANCHOR_BROKEN, Location::new(self.path, link.span()), message);
            finding.cause(format!("{path}#{}", fold(anchor)));
            self.repairs.offer_own_note(link, &path, finding);
        }
    }
}
